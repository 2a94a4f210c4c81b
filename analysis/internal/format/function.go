package format

import "tua/parser"

// function adds what follows a function's name. A method has braces where others have `end`.
func (r *row) function(f *parser.Function, braces bool) {
	r.typeParams(f.Generics)
	params := r.params(f)
	if r.anyGap(params, gap.commented) && params.count > 0 || r.anyGap(params, gap.breaks) || r.paramsOver(f, params) {
		r.node(f.ParamSpan, r.stacked(params, r.here(), false))
	} else {
		r.node(f.ParamSpan, r.bracketed(params, r.here(), empty))
	}
	if f.Results != nil {
		r.words(":")
		r.node(f.Results, r.results(f.Results, r.here()))
	}
	switch {
	case f.Body == nil:
	case braces:
		r.put(space)
		r.word("{")
		if !r.isEmpty(f.Body) {
			r.block(f.Body)
		}
		r.word("}")
	case r.isEmpty(f.Body) && !r.multiline(r.doc):
		r.put(space)
		r.word("end")
	default:
		r.put(r.room(r.src.trailingWidth(r.offset)))
		r.block(f.Body)
		r.word("end")
	}
}

func (l *layout) isEmpty(b *parser.Block) bool {
	return len(b.Stmts) == 0 && !l.src.commentIn(b.Start, b.End)
}

func (l *layout) params(f *parser.Function) list {
	params := f.Params
	if f.Vararg != nil {
		params = append(params[:len(params):len(params)], f.Vararg)
	}
	items := l.bindings(params)
	items.Span = f.ParamSpan
	return items
}

// paramsOver reports whether the signature's first line would cross the margin.
func (r *row) paramsOver(f *parser.Function, params list) bool {
	if params.count == 0 {
		return false
	}
	whole := r.bracketed(params, anywhere, empty)
	if r.multiline(whole) && params.count > 1 {
		return true
	}
	var rest int32
	if f.Results != nil {
		rest += int32(len(": ")) + r.extent(r.results(f.Results, anywhere)).first
	}
	if f.Body != nil && r.isEmpty(f.Body) {
		rest += int32(len(" end"))
	}
	if r.multiline(whole) {
		rest = 0
	}
	return r.overFirst(r.here().plus(rest), whole)
}

func (l *layout) bindings(names []*parser.Binding) list {
	return list{
		count: len(names),
		span:  func(i int) parser.Span { return names[i].Span },
		item:  func(i int, at place) doc { return l.binding(names[i], at) },
	}
}

func (l *layout) binding(b *parser.Binding, at place) doc {
	if b.Span == b.Name.Span {
		return l.tokenOf(b.Span)
	}
	r := l.row(b.Start, at)
	if b.Start < b.Name.Start {
		r.word("...") // Lua 5.5's `...name`
	}
	r.node(b.Name, l.tokenOf(b.Name.Span))
	if r.offset < b.End && r.peek() == '<' {
		r.put(space)
		r.attribute()
	}
	r.annotation(b.Optional, b.Type)
	if b.Default != nil {
		r.infix("=")
		r.put(l.stackedValue(b.Default, r.here()))
	}
	return r.doc
}

// attribute takes `<const>` or `<close>`, which are equally long.
func (r *row) attribute() {
	r.word("<")
	r.word("const")
	r.word(">")
}

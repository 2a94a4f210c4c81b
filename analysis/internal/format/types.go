package format

import "tua/parser"

// typ lays out a type. Each choice in it looks only at the layout with no margin, which is computed once.
func (l *layout) typ(t parser.TypeExpr, at place) doc {
	if !at.free {
		return l.compoundType(t, at)
	}
	d, ok := l.freeTypes[t]
	if !ok {
		d = l.compoundType(t, anywhere)
		l.freeTypes[t] = d
	}
	return d
}

func (l *layout) compoundType(t parser.TypeExpr, at place) doc {
	r := l.row(t.Extent().Start, at)
	switch t := t.(type) {
	case *parser.NamedType:
		r.namedType(t)
	case *parser.StringType:
		return l.str(t.Span)
	case *parser.OptionalType:
		r.node(t.Inner, l.typ(t.Inner, at))
		r.word("?")
	case *parser.ArrayType:
		r.node(t.Element, l.typ(t.Element, at))
		r.word("[")
		r.word("]")
	case *parser.UnionType:
		return l.union(t, at)
	case *parser.ParenType:
		return l.wrapped(l.typeList(t.Span, []parser.TypeExpr{t.Inner}), at, 0)
	case *parser.ShapeType:
		return l.braced(list{
			Span:  t.Span,
			count: len(t.Members),
			span:  func(i int) parser.Span { return t.Members[i].Span },
			item:  func(i int, at place) doc { return l.shapeMember(&t.Members[i], at) },
		}, at)
	case *parser.FunctionType:
		r.functionType(t)
	default:
		return l.verbatim(t.Extent())
	}
	return r.doc
}

func (r *row) namedType(t *parser.NamedType) {
	if t.Qualifier.Text != "" {
		r.word(t.Qualifier.Text)
		r.word(".")
	}
	r.word(t.Name.Text)
	if len(t.Args) > 0 {
		r.put(r.wrapped(r.typeList(parser.Span{Start: r.src.next(r.offset), End: t.End}, t.Args), r.here(), 0))
	}
}

func (l *layout) typeList(span parser.Span, types []parser.TypeExpr) list {
	return list{
		Span:  span,
		count: len(types),
		span:  func(i int) parser.Span { return types[i].Extent() },
		item:  func(i int, at place) doc { return l.typ(types[i], at) },
	}
}

// wrapped stacks a list in parentheses or angle brackets if it does not fit with rest more columns after it.
// A lone shape hugs the brackets instead.
func (l *layout) wrapped(items list, at place, rest int32) doc {
	if l.anyGap(items, gap.breaks) {
		return l.stacked(items, at, false)
	}
	free := l.bracketed(items, anywhere, empty)
	if items.count == 0 || items.count == 1 && l.src.at(items.span(0).Start) == '{' && l.src.at(items.span(0).End-1) == '}' {
		return l.bracketed(items, at, empty)
	}
	if l.multiline(free) || l.overFirst(at.plus(rest), free) {
		return l.stacked(items, at, false)
	}
	return free
}

// braced lays out a shape or a list of imported names as a table would be.
func (l *layout) braced(items list, at place) doc {
	if l.bracesOpen(items, at) {
		return l.stacked(items, at, true)
	}
	return l.bracketed(items, at, space)
}

func (l *layout) shapeMember(m *parser.ShapeMember, at place) doc {
	r := l.row(m.Start, at)
	if m.Key == nil {
		r.word(m.Name.Text)
	} else {
		r.word("[")
		r.node(m.Key, l.typ(m.Key, r.here()))
		r.word("]")
	}
	r.annotation(m.Optional, m.Type)
	return r.doc
}

// annotation adds `: T` or `?: T`, if there is a type.
func (r *row) annotation(optional bool, t parser.TypeExpr) {
	if optional {
		r.word("?")
	}
	if t != nil {
		r.word(":")
		r.typeAfter(t)
	}
}

// typeAfter adds the type that follows a `:` or `=`. A union that starts with `|` and breaks starts below it.
func (r *row) typeAfter(t parser.TypeExpr) {
	u, ok := t.(*parser.UnionType)
	if ok && r.src.at(u.Start) == '|' && r.unionBreaks(u, r.here().plus(1)) || r.src.gapAfter(r.offset).breaks() {
		r.typeBelow(t)
		return
	}
	r.put(space)
	r.node(t, r.typ(t, r.here()))
}

func (r *row) typeBelow(t parser.TypeExpr) {
	at := r.start.below(1)
	if u, ok := t.(*parser.UnionType); ok {
		r.node(t, r.nest(1, r.join(line, r.members(u, at, line, 0))))
	} else {
		r.node(t, r.nest(1, r.join(line, r.typ(t, at))))
	}
}

func (l *layout) union(u *parser.UnionType, at place) doc {
	if l.unionBreaks(u, at) {
		return l.members(u, at, line, min(at.column, 1)) // a union that starts a line needs no indentation
	}
	return l.members(u, at, space, 0)
}

// unionBreaks reports whether u takes a line for each member. A `|` that starts both it and a line asks for that.
// One shape among short members opens up where it stands instead.
func (l *layout) unionBreaks(u *parser.UnionType, at place) bool {
	if _, leads := l.src.lineStart(u.Start); leads && l.src.at(u.Start) == '|' {
		return true
	}
	shapes, whole, others := 0, int32(0), int32(0)
	for i, member := range u.Members {
		if i > 0 && l.src.commentIn(u.Members[i-1].Extent().End, member.Extent().Start) {
			return true
		}
		width := l.extent(l.typ(member, anywhere)).size + int32(min(i, 1)*len(" | "))
		whole += width
		if _, ok := member.(*parser.ShapeType); ok {
			shapes++
		} else {
			others += width
		}
	}
	if shapes == 1 {
		return l.over(at.plus(others + int32(len(" | {"))))
	}
	return l.over(at.plus(whole))
}

// members parts the members of u with a space or a line. A `|` before the first goes when others share its line.
func (l *layout) members(u *parser.UnionType, at place, part doc, levels int32) doc {
	r := l.row(u.Start, at)
	if (part == line || len(u.Members) == 1) && r.peek() == '|' {
		r.words("|")
	}
	r.node(u.Members[0], l.typ(u.Members[0], r.here()))
	for _, member := range u.Members[1:] {
		next := l.row(r.offset, r.here().plus(1))
		if part == line {
			next.start = at.below(levels)
		}
		next.words("|")
		r.node(member, l.nest(levels, l.concat(part, next.doc, l.typ(member, next.here()))))
	}
	return r.doc
}

func (r *row) functionType(t *parser.FunctionType) {
	params := list{
		count: len(t.Params),
		span:  func(i int) parser.Span { return t.Params[i].Span },
		item:  func(i int, at place) doc { return r.functionTypeParam(&t.Params[i], at) },
	}
	params = r.withRest(params, t.Start, t.Vararg)
	rest := int32(len(" -> ")) + r.extent(r.results(t.Results, anywhere)).first
	r.node(params.Span, r.wrapped(params, r.start, rest))
	r.infix("->")
	r.put(r.results(t.Results, r.here()))
}

func (l *layout) functionTypeParam(p *parser.FunctionTypeParam, at place) doc {
	if p.Name.Text == "" {
		return l.typ(p.Type, at)
	}
	r := l.row(p.Start, at)
	r.word(p.Name.Text)
	r.annotation(p.Optional, p.Type)
	return r.doc
}

// withRest completes a list that opens at start: it adds any final `...T`, and finds the closing parenthesis.
func (l *layout) withRest(fixed list, start int32, rest parser.TypeExpr) list {
	all, end := fixed, start+1
	if fixed.count > 0 {
		end = fixed.span(fixed.count - 1).End
	}
	if rest != nil {
		dots := l.src.next(end)
		if fixed.count > 0 {
			dots = l.src.next(dots + 1)
		}
		last := parser.Span{Start: dots, End: rest.Extent().End}
		all.count, end = all.count+1, last.End
		all.span = func(i int) parser.Span {
			if i == fixed.count {
				return last
			}
			return fixed.span(i)
		}
		all.item = func(i int, at place) doc {
			if i == fixed.count {
				return l.join(l.token(dots, len("...")), l.typ(rest, at.plus(int32(len("...")))))
			}
			return fixed.item(i, at)
		}
	}
	all.Span = parser.Span{Start: start, End: l.src.next(end) + 1}
	return all
}

func (l *layout) results(results *parser.Results, at place) doc {
	if !results.Parenthesized {
		return l.typ(results.Types[0], at)
	}
	return l.wrapped(l.withRest(l.typeList(results.Span, results.Types), results.Start, results.Rest), at, 0)
}

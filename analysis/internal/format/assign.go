package format

import (
	"slices"

	"tua/parser"
)

func (r *row) declaration(keyword string, names []*parser.Binding, values []parser.Expr) {
	r.words(keyword)
	if r.peek() == '<' { // Lua 5.5's attribute for all the names
		r.attribute()
		r.put(space)
	}
	switch {
	case len(names) == 0:
		r.word("*")
	case len(values) == 0:
		r.put(r.series(r.bindings(names), r.here()))
	default:
		r.assignment(r.bindings(names), "=", values)
	}
}

func (r *row) assignment(targets list, operator string, values []parser.Expr) {
	free, last := *r, targets.span(targets.count-1)
	free.node(last, r.series(targets, anywhere))
	free.infix(operator)
	list := r.exprList(parser.Span{}, values)
	lead := r.src.gapAfter(free.offset)
	commented := lead.commented() || r.brokenBetween(list) || slices.ContainsFunc(values, r.mustHang)
	free.put(r.inline(list, anywhere))
	if !commented && !r.overWhole(r.start, free.doc) {
		*r = free
		return
	}
	r.node(last, r.series(targets, r.here()))
	r.infix(operator)
	switch {
	case len(values) > 1:
		r.put(r.nest(1, r.join(line, r.manyValues(values, r.start.below(1)))))
	case lead.commented():
		r.put(r.nest(1, r.join(line, r.fitted(values[0], r.start.below(1), 0))))
	default:
		r.put(r.oneValue(values[0], r.here()))
	}
}

// manyValues puts the values on one line if they fit there, and else on one each.
func (l *layout) manyValues(values []parser.Expr, at place) doc {
	items := l.exprList(parser.Span{}, values)
	if !l.brokenBetween(items) && !slices.ContainsFunc(values, l.mustHang) {
		if free := l.inline(items, anywhere); !l.overFirst(at, free) {
			if l.multiline(free) {
				return l.inline(items, at)
			}
			return free
		}
	}
	items.item = func(i int, at place) doc { return l.fitted(values[i], at, hangLevels(values[i])) }
	return l.continued(items, at, 0)
}

// fitted hangs e if its plain layout will not do.
func (l *layout) fitted(e parser.Expr, at place, levels int32) doc {
	if d := l.expr(e, at); !l.mustHang(e) && !l.overFirst(at, d) {
		return d
	}
	return l.hang(e, at, levels)
}

// oneValue lays out the value of an assignment that does not fit on a line.
func (l *layout) oneValue(e parser.Expr, at place) doc {
	if canHang(l.bare(e, standalone)) {
		return l.narrower(e, at)
	}
	beside := l.expr(e, at)
	if l.staysBeside(e) {
		return beside
	}
	// Moving to the next line helps only if it saves more lines than it costs, and then the value had few to lose.
	over := l.overFirst(at, beside)
	if !over && l.extent(l.expr(e, anywhere)).breaks+1 >= l.extent(beside).breaks {
		return beside
	}
	below := l.expr(e, at.below(1))
	if over || !l.overFirst(at.below(1), below) && l.extent(below).breaks+1 < l.extent(beside).breaks {
		return l.nest(1, l.join(line, below))
	}
	return beside
}

// staysBeside reports whether a value never moves below its `=`: a function, or a call given one or several tables.
func (l *layout) staysBeside(e parser.Expr) bool {
	e = l.bare(e, standalone)
	if _, ok := e.(*parser.Call); !ok {
		_, ok = e.(*parser.Function)
		return ok
	}
	for ; e != nil; e = inside(e) {
		call, ok := e.(*parser.Call)
		if !ok {
			continue
		}
		tables := 0
		for _, arg := range call.Args {
			switch l.bare(arg, standalone).(type) {
			case *parser.Function:
				return true
			case *parser.Table:
				tables++
			}
		}
		if tables > 1 {
			return true
		}
	}
	return false
}

// narrower returns the hanging layout of e if its first line is shorter than that of the plain one.
func (l *layout) narrower(e parser.Expr, at place) doc {
	plain, hung := l.expr(e, at), l.hang(e, at, hangLevels(e))
	if l.mustHang(e) || l.extent(hung).first < l.extent(plain).first {
		return hung
	}
	return plain
}

func (r *row) returns(values []parser.Expr) {
	r.word("return")
	if len(values) == 0 {
		return
	}
	items := r.exprList(parser.Span{}, values)
	items.item = func(i int, at place) doc { return r.fitted(values[i], at, hangLevels(values[i])) }
	if r.src.gapAfter(r.offset).breaks() {
		r.put(r.nest(1, r.join(line, r.continued(items, r.start.below(1), 0))))
		return
	}
	r.put(space)
	at, plain := r.here(), r.exprList(parser.Span{}, values)
	if !r.brokenBetween(items) && !slices.ContainsFunc(values, r.mustHang) {
		if !slices.ContainsFunc(values, func(e parser.Expr) bool { return !isFunctionOrTable(e) }) {
			r.put(r.inline(plain, at))
			return
		}
		if free := r.inline(plain, anywhere); !r.overWhole(at, free) {
			r.put(free)
			return
		}
	}
	if len(values) == 1 {
		r.put(r.narrower(values[0], at))
	} else {
		r.put(r.continued(items, at, 1))
	}
}

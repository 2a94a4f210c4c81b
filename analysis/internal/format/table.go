package format

import "tua/parser"

func (l *layout) table(t *parser.Table, at place) doc {
	entries := list{
		Span:  t.Span,
		count: len(t.Entries),
		span:  func(i int) parser.Span { return t.Entries[i].Span },
		item:  func(i int, at place) doc { return l.entry(&t.Entries[i], at, l.expr) },
	}
	if !l.bracesOpen(entries, at) && !l.holdsTallFunction(t) {
		d := l.bracketed(entries, at, space)
		if l.writtenWidth(t.Span) > l.extent(d).size {
			l.padded++
		}
		return d
	}
	entries.item = func(i int, at place) doc { return l.entry(&t.Entries[i], at.plus(1), l.stackedValue) }
	return l.stacked(entries, at, true)
}

// bracesOpen reports whether a list in braces takes a line for each item: it has comments, its author broke the line
// after the opening brace, or it is too wide. As in StyLua, the width is that of the list as written.
func (l *layout) bracesOpen(items list, at place) bool {
	if l.src.commentIn(items.Start, items.End) {
		return true
	}
	if items.count == 0 {
		return false
	}
	if l.src.gapAfter(items.Start + 1).newline {
		return true
	}
	width := l.writtenWidth(items.Span)
	if _, leads := l.src.lineStart(items.Start); !leads {
		width--
	}
	return l.over(at.plus(width))
}

// writtenWidth is the length of a list in braces, with a space inside each brace.
func (l *layout) writtenWidth(span parser.Span) int32 {
	width := span.End - span.Start
	if width > 2 && !isBlank(l.src.at(span.Start+1)) {
		width++
	}
	if width > 2 && !isBlank(l.src.at(span.End-2)) {
		width++
	}
	return width
}

func (l *layout) holdsTallFunction(t *parser.Table) bool {
	for i := range t.Entries {
		if l.isTallFunction(t.Entries[i].Key) || l.isTallFunction(t.Entries[i].Value) {
			return true
		}
	}
	return false
}

func (l *layout) isTallFunction(e parser.Expr) bool {
	f, ok := l.bare(e, standalone).(*parser.Function)
	return ok && len(f.Body.Stmts) > 0
}

func (l *layout) entry(e *parser.Entry, at place, value func(parser.Expr, place) doc) doc {
	r := l.row(e.Start, at)
	switch {
	case e.Key == nil:
		return value(e.Value, at)
	case e.Named:
		r.node(e.Key, l.tokenOf(e.Key.Extent()))
	default:
		brackets := parser.Span{Start: e.Start, End: l.src.next(e.Key.Extent().End) + 1}
		r.node(brackets, l.index(brackets, e.Key, at))
	}
	r.infix("=")
	if l.src.gapAfter(r.offset).breaks() {
		return l.join(r.doc, l.nest(1, l.join(line, value(e.Value, at.below(1)))))
	}
	return l.join(r.doc, value(e.Value, r.here()))
}

// stackedValue hangs a table's value if it is too wide, or if that makes it shorter.
func (l *layout) stackedValue(e parser.Expr, at place) doc {
	plain := l.expr(e, at)
	if !canHang(e) || !l.mustHang(e) && !l.multiline(plain) && !l.overFirst(at, plain) {
		return plain
	}
	hung := l.hang(e, at, 1)
	if l.mustHang(e) || l.overAny(at, plain) || l.extent(hung).breaks < l.extent(plain).breaks {
		return hung
	}
	return plain
}

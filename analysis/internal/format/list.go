package format

import "tua/parser"

// list is a sequence of items, usually between brackets and parted by commas.
type list struct {
	parser.Span // from the opening bracket through the closing one
	count       int
	span        func(i int) parser.Span
	item        func(i int, at place) doc
}

// inline puts the items on one line.
func (l *layout) inline(items list, at place) doc {
	r := l.row(0, at)
	for i := range items.count {
		if i > 0 {
			r.offset = items.span(i - 1).End
			r.comma()
			r.put(space)
		}
		r.put(items.item(i, r.here()))
	}
	return r.doc
}

// comma takes a comma, or a semicolon that stands for one.
func (r *row) comma() {
	if g := r.src.gapAfter(r.offset); g.commented() || r.src.at(g.end) != ',' {
		r.put(r.separator(r.offset, comma))
		r.offset = g.end + 1
		return
	}
	r.word(",")
}

// bracketed puts the items and their brackets on one line, with pad inside each bracket.
func (l *layout) bracketed(items list, at place, pad doc) doc {
	if items.count == 0 {
		pad = empty
	}
	open := l.join(l.token(items.Start, 1), pad)
	return l.concat(open, l.inline(items, l.after(at, open)), pad, l.token(items.End-1, 1))
}

// stacked gives each item a line, and the closing bracket another.
func (l *layout) stacked(items list, at place, finalComma bool) doc {
	body, skip := empty, l.ignorer()
	for i := range items.count {
		span := items.span(i)
		var item doc
		if from, ignored := skip.next(span.Start); ignored {
			item = l.verbatim(parser.Span{Start: from, End: span.End})
		} else {
			item = items.item(i, at.below(1))
		}
		body = l.concat(body, looseLine, item)
		if finalComma || i < items.count-1 {
			body = l.join(body, l.separator(span.End, comma))
		}
		if next := l.src.next(span.End); l.src.at(next) == ',' {
			span.End = next + 1
		}
		body = l.join(body, l.room(l.src.trailingWidth(span.End)))
	}
	return l.enclose(items.Span, body)
}

// enclose indents body between the brackets at the ends of span, along with any comments after it.
func (l *layout) enclose(span parser.Span, body doc) doc {
	body = l.concat(body, l.dangling(span.End-1, body != empty))
	return l.concat(l.token(span.Start, 1), l.room(l.src.trailingWidth(span.Start+1)), l.nest(1, body), line, l.token(span.End-1, 1))
}

// dangling places the comments that come before a closing token.
func (l *layout) dangling(closer int32, loose bool) doc {
	if !l.src.gapBefore(closer).leading {
		return empty
	}
	if loose {
		return l.join(looseLine, l.commentsBefore(closer, allComments))
	}
	return l.join(line, l.commentsBefore(closer, allComments))
}

// anyGap reports whether test holds for a gap beside one of the list's brackets or separators.
func (l *layout) anyGap(items list, test func(gap) bool) bool {
	if !l.src.commentIn(items.Start, items.End) {
		return false
	}
	if test(l.src.gapAfter(items.Start + 1)) {
		return true
	}
	for i := range items.count {
		g := l.src.gapAfter(items.span(i).End)
		if test(g) || g.end < items.End-1 && test(l.src.gapAfter(g.end+1)) {
			return true
		}
	}
	return false
}

// exprList lists expressions in their plain layout.
func (l *layout) exprList(span parser.Span, exprs []parser.Expr) list {
	return list{
		Span:  span,
		count: len(exprs),
		span:  func(i int) parser.Span { return exprs[i].Extent() },
		item:  func(i int, at place) doc { return l.expr(exprs[i], at) },
	}
}

// brokenBetween reports whether a comment between two items needs a line break.
func (l *layout) brokenBetween(items list) bool {
	for i := range items.count - 1 {
		if g := l.src.gapAfter(items.span(i).End); g.breaks() || l.src.gapAfter(g.end+1).breaks() {
			return true
		}
	}
	return false
}

// continued gives each item after the first a line of its own, some levels deeper.
func (l *layout) continued(items list, at place, levels int32) doc {
	whole := items.item(0, at)
	for i := 1; i < items.count; i++ {
		item := l.nest(levels, l.join(line, items.item(i, at.below(levels))))
		whole = l.concat(whole, l.separator(items.span(i-1).End, comma), item)
	}
	return whole
}

// series puts items on one line, unless comments part them.
func (l *layout) series(items list, at place) doc {
	if l.brokenBetween(items) {
		return l.continued(items, at, 1)
	}
	return l.inline(items, at)
}

package format

import "tua/parser"

// Hanging breaks an expression before its operators. All operators of the loosest level break together. A tighter
// level breaks, one step deeper, only if it is too wide or has comments. Parentheses that do not fit open up.
//
// The leftmost operand starts on the first line, so whatever it holds is indented from that line and not from the
// hanging ones. The argument `back` is the number of levels between the two, or noBack off the left edge.

const noBack = -1

// hang lays e out with its continuation lines the given number of levels deeper.
func (l *layout) hang(e parser.Expr, at place, levels int32) doc {
	e = l.bare(e, standalone)
	if levels == 0 {
		return l.hanging(e, at, noBack)
	}
	return l.nest(levels, l.hanging(e, at.deeper(levels), levels))
}

// canHang reports whether hanging can give e a layout other than its plain one.
func canHang(e parser.Expr) bool {
	switch e := e.(type) {
	case *parser.Paren, *parser.Binary:
		return true
	case *parser.Unary:
		return canHang(e.Operand)
	case *parser.Field, *parser.Index, *parser.Call:
		_, ok := chainBase(e).(*parser.Paren)
		return ok
	}
	return false
}

// hangLevels is how far the continuation lines of e go in. Parentheses indent their own contents.
func hangLevels(e parser.Expr) int32 {
	for {
		switch inner := e.(type) {
		case *parser.Paren:
			return 0
		case *parser.Unary:
			e = inner.Operand
		default:
			return 1
		}
	}
}

func (l *layout) hanging(e parser.Expr, at place, back int32) doc {
	switch e := e.(type) {
	case *parser.Unary:
		return l.unary(e, at, func(operand parser.Expr, at place) doc { return l.hanging(operand, at, noBack) })
	case *parser.Binary:
		return l.memoized(e, request{at, modeHang, back}, func(at place) result { return l.hangTop(e, at, back) }).doc
	}
	if back > 0 {
		return l.nest(-back, l.hanging(e, at.deeper(-back), noBack))
	}
	p, ok := e.(*parser.Paren)
	if !ok {
		return l.plain(e, at)
	}
	return l.memoized(e, request{at, modeHang, noBack}, func(at place) result {
		if d := l.plain(p, at); !l.src.commentIn(p.Start, p.End) && !l.overWhole(at, d) {
			return result{doc: d}
		}
		return result{doc: l.hangParen(p, at)}
	}).doc
}

func (l *layout) memoized(e parser.Expr, r request, lay func(place) result) result {
	r.at = l.clamp(r.at)
	if res, ok := l.recall(e, r); ok {
		return res
	}
	return l.remember(e, r, lay(r.at))
}

func (l *layout) hangParen(e *parser.Paren, at place) doc {
	return l.enclose(e.Span, l.join(line, l.hang(e.Inner, at.below(1), 0)))
}

// hangTop breaks the outermost operator if an operand broke, or if it must.
func (l *layout) hangTop(e *parser.Binary, at place, back int32) result {
	opWidth := int32(len(e.Op.String()))
	left := l.hangOperand(l.hungLeft(e), e.Op, at, back)
	right, end := l.bare(e.Right, standalone), l.after(at, left.doc)
	rest := l.src.withTrivia(parser.Span{Start: e.OpStart, End: e.End})
	if !left.hung && !l.commentedOperator(e) && !l.over(end.plus(rest.End-rest.Start)) {
		if beside := l.hangOperand(right, e.Op, end.plus(opWidth+2), noBack); !beside.hung {
			return result{doc: l.concat(left.doc, space, l.operator(e), space, beside.doc)}
		}
	}
	below := l.hangOperand(right, e.Op, at.below(0).plus(opWidth+1), noBack)
	return result{l.concat(left.doc, l.hungOperator(e), below.doc), true}
}

// hungLeft is left for a hanging expression, where StyLua lets go of the parentheses around a `not`.
func (l *layout) hungLeft(e *parser.Binary) parser.Expr {
	if e.Op == parser.Power {
		return l.left(e)
	}
	return l.bare(e.Left, standalone)
}

// hungOperator starts a line with the operator of e. The comments on both sides of it go before it.
func (l *layout) hungOperator(e *parser.Binary) doc {
	start := line
	if after := l.src.gapAfter(e.OpStart + int32(len(e.Op.String()))); after.commented() {
		start = l.join(line, l.commentsBefore(after.end, allComments))
	}
	return l.concat(start, l.operator(e), space)
}

func (l *layout) commentedOperator(e *parser.Binary) bool {
	return l.src.commentIn(e.Left.Extent().End, e.Right.Extent().Start)
}

// hangOperand lays out an operand of the operator outer.
func (l *layout) hangOperand(e parser.Expr, outer parser.Op, at place, back int32) result {
	b, ok := e.(*parser.Binary)
	if !ok {
		return result{doc: l.hanging(e, at, back)}
	}
	if precedence[b.Op] == precedence[outer] {
		return l.memoized(b, request{at, modeHangSameLevel, back}, func(at place) result { return l.hangLevel(b, at, back) })
	}
	return l.memoized(b, request{at, modeHangOtherLevel, back}, func(at place) result {
		test, deeperBack := at.deeper(1), back
		if back != noBack {
			test, deeperBack = at.deeper(-back), back+1
		}
		if l.over(test.plus(b.End-b.Start)) || l.commentedLevel(b, b.Op) {
			return result{l.nest(1, l.hangLevel(b, at.deeper(1), deeperBack).doc), true}
		}
		left := l.quietOperand(l.hungLeft(b), b.Op, at, back)
		right := l.quietOperand(l.bare(b.Right, standalone), b.Op, at, noBack)
		return result{doc: l.concat(left, space, l.operator(b), space, right)}
	})
}

// hangLevel breaks the operator of e, and goes on along the side where its level continues.
func (l *layout) hangLevel(e *parser.Binary, at place, back int32) result {
	left, right := l.hungLeft(e), l.bare(e.Right, standalone)
	below := at.below(0).plus(int32(len(e.Op.String())) + 1)
	if e.Op == parser.Concat || e.Op == parser.Power {
		first := l.quietOperand(left, e.Op, at, back)
		return result{l.concat(first, l.hungOperator(e), l.hangOperand(right, e.Op, below, noBack).doc), true}
	}
	first := l.hangOperand(left, e.Op, at, back).doc
	return result{l.concat(first, l.hungOperator(e), l.quietOperand(right, e.Op, below, noBack)), true}
}

// quietOperand hangs an operand only for the sake of its comments.
func (l *layout) quietOperand(e parser.Expr, outer parser.Op, at place, back int32) doc {
	if l.src.touchesComment(e) {
		return l.hangOperand(e, outer, at, back).doc
	}
	return l.plain(e, at)
}

// commentedLevel reports whether a comment lies beside any operator of e that is on the level of op.
func (l *layout) commentedLevel(e parser.Expr, op parser.Op) bool {
	b, ok := e.(*parser.Binary)
	if !ok || precedence[b.Op] != precedence[op] || !l.src.commentIn(b.Start, b.End) {
		return false
	}
	return l.commentedOperator(b) || l.commentedLevel(b.Left, op) || l.commentedLevel(b.Right, op)
}

// mustHang reports whether e has comments among its operators and parentheses.
func (l *layout) mustHang(e parser.Expr) bool {
	for {
		switch inner := e.(type) {
		case *parser.Binary:
			if l.src.commentIn(inner.Start, inner.Right.Extent().Start) {
				return true
			}
			e = inner.Right
		case *parser.Unary:
			e = inner.Operand
		case *parser.Paren:
			return l.src.commentIn(inner.Start, inner.End)
		default:
			return false
		}
	}
}

var precedence = [...]uint8{
	parser.Or: 1, parser.And: 2,
	parser.Less: 3, parser.Greater: 3, parser.LessEqual: 3, parser.GreaterEqual: 3, parser.NotEqual: 3, parser.Equal: 3,
	parser.BitOr: 4, parser.BitXor: 5, parser.BitAnd: 6, parser.ShiftLeft: 7, parser.ShiftRight: 7, parser.Concat: 8,
	parser.Add: 9, parser.Subtract: 9,
	parser.Multiply: 10, parser.Divide: 10, parser.FloorDivide: 10, parser.Modulo: 10, parser.Power: 12,
}

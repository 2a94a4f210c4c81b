package format

import (
	"strings"

	"tua/parser"
)

// expr lays e out in the plain way: lists may break, but only a comment makes an operator start a line.
func (l *layout) expr(e parser.Expr, at place) doc { return l.plain(l.bare(e, standalone), at) }

// margin is the most room that any choice asks for beyond the end of a one-line layout.
const margin = 2

// plain is expr for an expression whose outer parentheses are settled.
func (l *layout) plain(e parser.Expr, at place) doc {
	switch e := e.(type) {
	case *parser.Name:
		return l.tokenOf(e.Span)
	case *parser.Nil, *parser.Bool, *parser.Vararg:
		return l.tokenOf(e.Extent())
	case *parser.Number:
		return l.number(e.Span)
	case *parser.String:
		return l.str(e.Span)
	}
	m := &l.memos[e.ExprID()]
	if at.free && m.free == empty {
		before := l.padded
		m.free = l.compound(e, anywhere)
		m.padded = l.padded != before
	}
	if at.free && m.padded {
		l.padded++
	}
	if at.free || m.free != empty && !m.padded && !l.multiline(m.free) && !l.overFirst(at.plus(margin), m.free) {
		return m.free
	}
	r := request{at: l.clamp(at)}
	if res, ok := l.recall(e, r); ok {
		return res.doc
	}
	return l.remember(e, r, result{doc: l.compound(e, r.at)}).doc
}

func (l *layout) compound(e parser.Expr, at place) doc {
	switch e := e.(type) {
	case *parser.Field, *parser.Index, *parser.Call:
		return l.chain(e, at)
	case *parser.Paren:
		return l.paren(e, at)
	case *parser.Unary:
		return l.unary(e, at, l.plain)
	case *parser.Binary:
		r := l.row(e.Start, at)
		r.node(e.Left, l.plain(l.left(e), at))
		if l.src.gapAfter(r.offset).breaks() || l.src.gapAfter(e.OpStart+int32(len(e.Op.String()))).breaks() {
			r.put(l.nest(1, l.hungOperator(e)))
		} else {
			r.put(space, l.operator(e), space)
		}
		return l.join(r.doc, l.expr(e.Right, r.here()))
	case *parser.Is:
		r := l.row(e.Start, at)
		r.node(e.Subject, l.plain(e.Subject, at))
		r.infix("is")
		return l.join(r.doc, l.typ(e.Type, anywhere))
	case *parser.Table:
		return l.table(e, at)
	case *parser.Function:
		r := l.row(e.Start, at)
		r.word("function")
		r.function(e, false)
		return r.doc
	}
	return l.verbatim(e.Extent())
}

func (l *layout) operator(e *parser.Binary) doc { return l.token(e.OpStart, len(e.Op.String())) }

func (l *layout) paren(e *parser.Paren, at place) doc {
	if l.src.gapAfter(e.Start+1).breaks() || l.src.gapAfter(e.Inner.Extent().End).breaks() {
		return l.hangParen(e, at)
	}
	return l.concat(l.token(e.Start, 1), l.expr(e.Inner, at.plus(1)), l.token(e.End-1, 1))
}

func (l *layout) unary(e *parser.Unary, at place, operand func(parser.Expr, place) doc) doc {
	op := l.token(e.Start, len(e.Op.String()))
	if e.Op == parser.Not {
		op = l.join(op, space)
	}
	inner := l.bare(e.Operand, standalone)
	if negation, ok := inner.(*parser.Unary); ok && e.Op == parser.Negate && negation.Op == parser.Negate {
		// Two minus signs side by side would start a comment.
		return l.concat(op, l.text("("), operand(inner, at.plus(2)), l.text(")"))
	}
	return l.join(op, operand(inner, l.after(at, op)))
}

// position says what the parentheses around an expression may be needed for.
type position uint8

const (
	standalone position = iota
	leftOperand
	powerBase
	condition
)

// left returns the left operand of e without redundant parentheses.
func (l *layout) left(e *parser.Binary) parser.Expr {
	if e.Op == parser.Power {
		return l.bare(e.Left, powerBase)
	}
	return l.bare(e.Left, leftOperand)
}

// bare returns e without redundant parentheses. A pair with a comment just inside it stays, to hold that comment.
func (l *layout) bare(e parser.Expr, where position) parser.Expr {
	for {
		p, ok := e.(*parser.Paren)
		if !ok || !redundant(p.Inner, where) || l.commentedInside(p) {
			return e
		}
		e = p.Inner
	}
}

func (l *layout) commentedInside(p *parser.Paren) bool {
	inner := p.Inner.Extent()
	return l.src.commentIn(p.Start, inner.Start) || l.src.commentIn(inner.End, p.End)
}

// redundant reports whether parentheses around e neither change its meaning nor help its reader.
func redundant(e parser.Expr, where position) bool {
	if where == condition {
		return true
	}
	switch e := e.(type) {
	case *parser.Unary:
		if where == powerBase || where == leftOperand && e.Op == parser.Not {
			return false
		}
		return redundant(e.Operand, where)
	case *parser.Binary, *parser.Is, *parser.Call, *parser.Vararg:
		return false
	}
	return true
}

// index is `[key]`, with the brackets at the ends of span.
func (l *layout) index(span parser.Span, key parser.Expr, at place) doc {
	if l.src.gapAfter(span.Start+1).breaks() || l.src.gapAfter(key.Extent().End).breaks() {
		return l.enclose(span, l.join(line, l.expr(key, at.below(1))))
	}
	pad := empty
	if l.startsWithLongString(key) {
		pad = space // `[[[` would open a different string
	}
	open := l.join(l.token(span.Start, 1), pad)
	return l.concat(open, l.expr(key, l.after(at, open)), pad, l.token(span.End-1, 1))
}

func (l *layout) startsWithLongString(e parser.Expr) bool {
	for e = l.bare(e, standalone); ; {
		b, ok := e.(*parser.Binary)
		if !ok {
			return strings.HasPrefix(l.src.text[e.Extent().Start:], "[")
		}
		e = l.left(b)
	}
}

package format

import "tua/parser"

// Layout follows StyLua, which does not fill groups as Wadler's printers do: for each construct it tries a few
// candidate layouts and compares their first lines or their heights. Done naively that is exponential in the depth of
// nesting. Three things make it linear here:
//
//   - A block is laid out once, when it is printed. Until then an estimate stands in for it.
//   - Each expression remembers its layouts by place.
//   - An expression is laid out in at most maxTrials places. After that its latest layout is reused, which is safe
//     because any doc can be printed anywhere.
type layout struct {
	arena
	src         *source
	options     Options
	newline     string
	indentWidth int32
	width       int32
	memos       []memo // by expression ID
	padded      int    // counts the padded tables met, so that a caller can tell whether it holds one
	trials      []trial
	freeTypes   map[parser.TypeExpr]doc
}

const maxTrials = 48

// place is where a doc would start.
type place struct {
	indent, column int32 // column is counted from the end of the indentation
	free           bool  // there is no right margin
}

var anywhere = place{free: true}

func (p place) plus(width int32) place {
	p.column += width
	return p
}

// below is the start of a new line that is some levels deeper.
func (p place) below(levels int32) place { return place{indent: p.indent + levels, free: p.free} }

func (p place) deeper(levels int32) place {
	p.indent += levels
	return p
}

func (l *layout) used(p place) int32 { return p.indent*l.indentWidth + p.column }

func (l *layout) over(p place) bool { return !p.free && l.used(p) > l.width }

// overFirst reports whether the first line of d would cross the margin.
func (l *layout) overFirst(p place, d doc) bool { return l.over(p.plus(l.extent(d).first)) }

// overAny reports whether any line of d would cross the margin.
func (l *layout) overAny(p place, d doc) bool {
	return l.overFirst(p, d) || l.over(p.below(0).plus(l.extent(d).widest))
}

// overWhole reports whether d would cross the margin if all its lines were put end to end.
func (l *layout) overWhole(p place, d doc) bool {
	e := l.extent(d)
	return l.over(p.plus(e.size + min(e.breaks, l.width)*p.indent*l.indentChars))
}

// after returns the place where d ends. As in StyLua, the last line of several counts its indentation twice.
func (l *layout) after(p place, d doc) place {
	e := l.extent(d)
	if e.breaks == 0 {
		return p.plus(e.last)
	}
	p.column = e.last
	if !e.raw {
		p.column += (p.indent + int32(e.depth)) * l.indentChars
	}
	return p
}

type memo struct {
	free   doc   // the layout with no margin
	padded bool  // a table in it is written wider than it is laid out
	latest int32 // one more than the index of the newest trial
}

// trial is one remembered layout of an expression.
type trial struct {
	request
	result
	earlier, count int32
}

// request is everything that a layout depends on beside its expression.
type request struct {
	at   place
	mode mode
	back int32 // see hang
}

type mode uint8

const (
	modePlain mode = iota
	modeHang
	modeHangSameLevel
	modeHangOtherLevel
)

type result struct {
	doc  doc
	hung bool // the expression's own operator starts a line
}

// recall returns the layout of e for r, if it has one or may have no more.
func (l *layout) recall(e parser.Expr, r request) (result, bool) {
	latest := l.memos[e.ExprID()].latest
	var fallback *trial
	for i := latest; i > 0; i = l.trials[i-1].earlier {
		t := &l.trials[i-1]
		if t.request == r {
			return t.result, true
		}
		if fallback == nil && t.mode == r.mode {
			fallback = t
		}
	}
	if fallback != nil && l.trials[latest-1].count >= maxTrials {
		return fallback.result, true
	}
	return result{}, false
}

func (l *layout) remember(e parser.Expr, r request, res result) result {
	m := &l.memos[e.ExprID()]
	t := trial{request: r, result: res, earlier: m.latest, count: 1}
	if m.latest > 0 {
		t.count += l.trials[m.latest-1].count
	}
	l.trials = append(l.trials, t)
	m.latest = int32(len(l.trials))
	return res
}

// clamp makes all places past the margin one, since nothing fits at any of them.
func (l *layout) clamp(p place) place {
	p.column = min(p.column, l.width+1)
	return p
}

// token is the source text of the given length at offset.
func (l *layout) token(offset int32, length int) doc {
	end := offset + int32(length)
	return l.source(kindToken, parser.Span{Start: offset, End: end}, oneLine(int32(length)+l.src.inlineWidth(end)))
}

func (l *layout) tokenOf(n parser.Span) doc { return l.token(n.Start, int(n.End-n.Start)) }

// row builds a doc from left to right, while following the source and the place it has reached.
type row struct {
	*layout
	doc    doc
	offset int32 // the end of the last token taken
	start  place
}

func (l *layout) row(offset int32, at place) row { return row{layout: l, offset: offset, start: at} }

// here is the place where the next doc would start.
func (r *row) here() place { return r.after(r.start, r.doc) }

func (r *row) put(parts ...doc) {
	for _, part := range parts {
		r.doc = r.join(r.doc, part)
	}
}

// node adds the layout of n.
func (r *row) node(n parser.Node, d doc) {
	r.doc, r.offset = r.join(r.doc, d), n.Extent().End
}

// word takes the next token, which the tree says is spelled w.
func (r *row) word(w string) {
	start := r.src.next(r.offset)
	r.doc, r.offset = r.join(r.doc, r.token(start, len(w))), start+int32(len(w))
}

// words takes tokens, and puts a space after each.
func (r *row) words(ws ...string) {
	for _, w := range ws {
		r.word(w)
		r.put(space)
	}
}

// infix takes a token with a space on each side.
func (r *row) infix(w string) {
	r.put(space)
	r.words(w)
}

// peek returns the first byte of the next token.
func (r *row) peek() byte { return r.src.at(r.src.next(r.offset)) }

// separator is the comma or semicolon after an item that ends at offset. Line comments wait until it is written.
func (l *layout) separator(offset int32, mark doc) doc {
	g := l.src.gapAfter(offset)
	if !g.trailing {
		return mark
	}
	return l.join(l.commentsBefore(g.end, inlineComments), mark)
}

package format

import "tua/parser"

// A doc is a piece of layout whose line breaks are already chosen. Docs are immutable, live in one arena, and carry
// their own measurements, so that comparing two layouts costs nothing. Their indentation is relative: any doc can be
// printed at any depth.
//
// A doc never holds a comment. It holds source offsets, and the printer weaves the comments in between them.
type doc int32

// The docs that every arena starts with.
const (
	empty     doc = iota
	space         // one space, unless a line break comes first
	line          // a line break
	looseLine     // a line break that keeps a blank line, if the source has one there
	comma
)

type docKind uint8

const (
	kindEmpty docKind = iota
	kindSpace
	kindLine
	kindLooseLine
	kindToken     // the source text a to b
	kindRespelled // texts[b], in place of the token that doc a holds
	kindText      // texts[b], which the source does not have
	kindVerbatim  // the source text a to b, with its comments and its own indentation
	kindInline    // the source text a to b, with its comments
	kindComments  // the comments before offset a; b is a commentFilter
	kindConcat    // a, then b
	kindNest      // a, with every line after its first b levels deeper
	kindLazy      // lazy[a], laid out only when printed
)

// A commentFilter says how far a kindComments doc goes.
type commentFilter int32

const (
	allComments    commentFilter = iota
	inlineComments               // stop at the first comment that starts or ends a line
)

// extent is what layout decisions know about a doc. Widths count bytes.
type extent struct {
	first, last int32 // the widths of the first and last lines
	size        int32 // the length of the whole, line breaks included, when printed at depth zero
	breaks      int32
	widest      int32 // of the lines after the first, when printed at depth zero
	depth       int16 // the indentation of the last line, in levels
	raw         bool  // the last line belongs to a long string, so it is not indented
}

type docNode struct {
	extent
	kind docKind
	a, b int32
}

// arena owns docs. It is used as a stack: what a statement needs is released once the statement is printed.
type arena struct {
	chunks      []*[chunkSize]docNode // so that growing copies nothing
	nodes       int
	texts       []string
	lazy        []func(indent int32) doc
	indentChars int32 // the bytes in one level of indentation
}

const chunkSize = 1 << 10

type arenaMark struct{ nodes, texts, lazy int }

func (a *arena) reset(indentChars int32) {
	a.release(arenaMark{})
	a.indentChars = indentChars
	a.add(docNode{kind: kindEmpty})
	a.add(docNode{kind: kindSpace, extent: oneLine(1)})
	a.add(docNode{kind: kindLine, extent: extent{size: 1, breaks: 1}})
	a.add(docNode{kind: kindLooseLine, extent: extent{size: 1, breaks: 1}})
	a.text(",")
}

func (a *arena) mark() arenaMark { return arenaMark{a.nodes, len(a.texts), len(a.lazy)} }

func (a *arena) release(m arenaMark) {
	clear(a.texts[m.texts:])
	clear(a.lazy[m.lazy:])
	a.nodes, a.texts, a.lazy = m.nodes, a.texts[:m.texts], a.lazy[:m.lazy]
}

func (a *arena) add(n docNode) doc {
	if a.nodes == len(a.chunks)*chunkSize {
		a.chunks = append(a.chunks, new([chunkSize]docNode))
	}
	d := doc(a.nodes)
	*a.get(d) = n
	a.nodes++
	return d
}

func (a *arena) get(d doc) *docNode { return &a.chunks[uint32(d)/chunkSize][uint32(d)%chunkSize] }

func (a *arena) extent(d doc) extent { return a.get(d).extent }

func (a *arena) multiline(d doc) bool { return a.get(d).breaks > 0 }

func oneLine(width int32) extent { return extent{first: width, last: width, size: width} }

// measure returns the extent of text that is printed as it stands.
func measure(text string) extent {
	e := extent{size: int32(len(text)), first: int32(len(text))}
	lineStart := 0
	for i := range len(text) {
		if text[i] == '\n' {
			if e.breaks == 0 {
				e.first = int32(i)
			}
			if e.breaks > 0 {
				e.widest = max(e.widest, int32(i-lineStart))
			}
			e.breaks++
			lineStart = i + 1
		}
	}
	e.last, e.raw = int32(len(text)-lineStart), e.breaks > 0
	return e
}

func (a *arena) text(s string) doc {
	a.texts = append(a.texts, s)
	return a.add(docNode{kind: kindText, extent: oneLine(int32(len(s))), b: int32(len(a.texts) - 1)})
}

func (a *arena) respelled(token doc, s string) doc {
	a.texts = append(a.texts, s)
	return a.add(docNode{kind: kindRespelled, extent: measure(s), a: int32(token), b: int32(len(a.texts) - 1)})
}

func (a *arena) source(kind docKind, span parser.Span, e extent) doc {
	return a.add(docNode{kind: kind, extent: e, a: span.Start, b: span.End})
}

// room prints nothing. It stands for a comment whose width counts in a decision.
func (a *arena) room(width int32) doc {
	if width == 0 {
		return empty
	}
	return a.add(docNode{kind: kindEmpty, extent: oneLine(width)})
}

func (a *arena) commentsBefore(offset int32, filter commentFilter) doc {
	return a.add(docNode{kind: kindComments, a: offset, b: int32(filter)})
}

// later defers a layout until its depth is known. The estimate stands in for it until then.
func (a *arena) later(estimate extent, layout func(indent int32) doc) doc {
	a.lazy = append(a.lazy, layout)
	return a.add(docNode{kind: kindLazy, extent: estimate, a: int32(len(a.lazy) - 1)})
}

func (a *arena) nest(levels int32, d doc) doc {
	e := a.extent(d)
	e.size += levels * e.breaks * a.indentChars
	if e.breaks > 0 {
		e.depth += int16(levels)
		e.widest += levels * a.indentChars
	}
	return a.add(docNode{kind: kindNest, extent: e, a: int32(d), b: levels})
}

func (a *arena) concat(parts ...doc) doc {
	whole := empty
	for _, part := range parts {
		whole = a.join(whole, part)
	}
	return whole
}

func (a *arena) join(left, right doc) doc {
	if left == empty {
		return right
	}
	if right == empty {
		return left
	}
	l, r := &a.get(left).extent, &a.get(right).extent
	e := extent{first: l.first, last: r.last, size: l.size + r.size, breaks: l.breaks + r.breaks, depth: r.depth, raw: r.raw}
	if l.breaks == 0 {
		e.first += r.first
	}
	if r.breaks == 0 {
		e.last, e.depth, e.raw = l.last+r.last, l.depth, l.raw
	}
	e.widest = max(l.widest, r.widest)
	if l.breaks > 0 {
		e.widest = max(e.widest, int32(l.depth)*a.indentChars+l.last+r.first)
	}
	return a.add(docNode{kind: kindConcat, extent: e, a: int32(left), b: int32(right)})
}

package format

import (
	"strings"

	"tua/parser"
)

// block adds the indented statements of b, and the line break before the token that closes it.
func (r *row) block(b *parser.Block) { r.blockWith(b, r.dangling(b.End, len(b.Stmts) > 0)) }

func (r *row) blockWith(b *parser.Block, comments doc) {
	body := comments
	if l := r.layout; len(b.Stmts) > 0 {
		body = l.concat(line, l.later(l.estimate(b), func(int32) doc { return l.statements(b.Stmts) }), comments)
	}
	r.node(b, r.join(r.nest(1, body), line))
}

// estimate guesses the extent of a block from its text. It is exact enough for a small block that is already
// formatted, and all that matters about a large one is that it is large.
func (l *layout) estimate(b *parser.Block) extent {
	const large = 1000
	text := l.src.text[b.Stmts[0].Extent().Start:b.Stmts[len(b.Stmts)-1].Extent().End]
	if len(text) > large {
		return extent{size: large}
	}
	e := extent{breaks: -1, size: -1}
	for row := range strings.Lines(text) {
		e.breaks++
		e.size += int32(len(strings.TrimSpace(row))) + 1
	}
	return e
}

// statements lays each statement out only when it is printed, so that the arena never holds more than a few.
func (l *layout) statements(stmts []parser.Stmt) doc {
	return l.lines(len(stmts), func(i int) parser.Span { return stmts[i].Extent() }, func(i int) doc {
		return l.later(extent{}, func(indent int32) doc {
			d := l.stmt(stmts[i], place{indent: indent})
			if i+1 < len(stmts) && l.src.at(stmts[i+1].Extent().Start) == '(' && l.needsSemicolon(stmts[i]) {
				return l.join(d, l.separator(stmts[i].Extent().End, l.text(";")))
			}
			return d
		})
	})
}

// lines gives each item a line, and keeps ignored runs of them as written.
func (l *layout) lines(count int, span func(int) parser.Span, item func(int) doc) doc {
	whole, skip := empty, l.ignorer()
	var kept parser.Span
	for i := range count {
		from, ignored := skip.next(span(i).Start)
		if ignored && kept.End > 0 {
			kept.End = span(i).End
			continue
		}
		if kept.End > 0 {
			whole, kept = l.join(whole, l.verbatimLine(kept)), parser.Span{}
		}
		if i > 0 {
			whole = l.join(whole, looseLine)
		}
		if ignored {
			kept = parser.Span{Start: from, End: span(i).End}
		} else {
			whole = l.join(whole, item(i))
		}
	}
	if kept.End > 0 {
		whole = l.join(whole, l.verbatimLine(kept))
	}
	return whole
}

// needsSemicolon reports whether s has a `;`, without which a `(` on the next line could be read as part of it.
func (l *layout) needsSemicolon(s parser.Stmt) bool {
	switch s.(type) {
	case *parser.Local, *parser.Global, *parser.Assign, *parser.CompoundAssign, *parser.CallStmt, *parser.Repeat,
		*parser.TypeAlias, *parser.TypeImport:
		return l.src.at(l.src.next(s.Extent().End)) == ';'
	}
	return false
}

// branch adds a block that `else` or `elseif` closes. Comments before that keyword describe the next branch, and so
// line up with it, unless they are written deeper than it will be.
func (r *row) branch(b *parser.Block) {
	g := r.src.gapBefore(b.End)
	for _, c := range r.src.comments[r.src.firstComment(g.trailingEnd):r.src.firstComment(b.End)] {
		if start, leads := r.src.lineStart(c.Start); leads && r.levels(r.src.text[start:c.Start]) > r.start.indent {
			r.block(b)
			return
		}
	}
	r.blockWith(b, r.nest(-1, r.dangling(b.End, len(b.Stmts) > 0)))
}

func (l *layout) levels(indentation string) int32 {
	tabs := strings.Count(indentation, "\t")
	return int32(tabs) + int32(len(indentation)-tabs)/l.indentWidth
}

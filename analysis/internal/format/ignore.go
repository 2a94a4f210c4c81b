package format

import (
	"strings"

	"tua/parser"
)

// ignorer follows the `stylua: ignore` directives through the items of one block or list.
type ignorer struct {
	src     *source
	enabled bool // the file has a directive somewhere
	inRun   bool // between `ignore start` and `ignore end`
}

func (l *layout) ignorer() ignorer { return ignorer{src: l.src, enabled: l.src.directives} }

// next reads the comments that lead the item at offset. If the item is to stay as written, it also returns where the
// kept text starts.
func (g *ignorer) next(offset int32) (from int32, ignored bool) {
	if !g.enabled {
		return offset, false
	}
	start := g.src.gapStart(offset)
	if start > g.src.start {
		start = g.src.gapAfter(start).trailingEnd
	}
	from = offset
	for _, c := range g.src.comments[g.src.firstComment(start):g.src.firstComment(offset)] {
		from = min(from, c.Start)
		switch directive(g.src.commentText(c), c.Long) {
		case "stylua: ignore":
			ignored = true
		case "stylua: ignore start":
			g.inRun = true
		case "stylua: ignore end":
			g.inRun = false
		}
	}
	return from, ignored || g.inRun
}

// directive returns the text of a comment without its delimiters.
func directive(comment string, long bool) string {
	comment = strings.TrimPrefix(comment, "--")
	if long {
		comment = strings.Trim(comment, "[=]")
	}
	return strings.TrimSpace(comment)
}

func (l *layout) verbatim(span parser.Span) doc {
	return l.source(kindVerbatim, span, measure(l.src.text[span.Start:span.End]))
}

// verbatimLine keeps a statement or member as written, with its separator and the comments that trail it.
func (l *layout) verbatimLine(span parser.Span) doc {
	if next := l.src.next(span.End); l.src.at(next) == ';' || l.src.at(next) == ',' {
		span.End = next + 1
	}
	span.End = l.src.gapAfter(span.End).trailingEnd
	for isBlank(l.src.text[span.End-1]) {
		span.End--
	}
	return l.verbatim(span)
}

package api

import (
	"fmt"
	"unicode/utf8"

	"tua/analysis"
	"tua/parser"
)

// encoding names the unit that a position's character is counted in.
type encoding string

// utf32 counts code points, and is in force unless a client asks for another.
const utf32 encoding = "utf-32"

var encodings = map[encoding]parser.Encoding{"utf-8": parser.UTF8, "utf-16": parser.UTF16, utf32: parser.UTF32}

type position struct {
	Line      int `json:"line"`
	Character int `json:"character"`
}

// String gives line:column, counted from 1 as compilers do.
func (p position) String() string { return fmt.Sprintf("%d:%d", p.Line+1, p.Character+1) }

// textRange is half-open.
type textRange struct {
	Start position `json:"start"`
	End   position `json:"end"`
}

func (c *call) linesOf(document *analysis.Document) *parser.Lines {
	if c.lines == nil {
		c.lines = map[*analysis.Document]*parser.Lines{}
	}
	if c.lines[document] == nil {
		c.lines[document] = parser.NewLines(document.Text)
	}
	return c.lines[document]
}

func (c *call) positionOf(document *analysis.Document, offset int32) position {
	line, character := c.linesOf(document).Position(offset, encodings[c.encoding])
	return position{line, character}
}

func (c *call) rangeOf(document *analysis.Document, span analysis.Span) textRange {
	return textRange{c.positionOf(document, span.Start), c.positionOf(document, span.End)}
}

// visibleRange widens an empty range over the next character, or by one past the end of its line.
func (c *call) visibleRange(document *analysis.Document, span analysis.Span) textRange {
	r := c.rangeOf(document, span)
	if r.Start != r.End {
		return r
	}
	start, _ := c.offsetOf(document, r.Start)
	_, size := utf8.DecodeRuneInString(document.Text[start:])
	if r.End = c.positionOf(document, start+int32(size)); r.End.Line != r.Start.Line || r.End == r.Start {
		r.End = position{r.Start.Line, r.Start.Character + 1}
	}
	return r
}

// offsetOf finds a client's position. A character past the end of its line means that end.
// A line past the last gives the end of the text, and false.
func (c *call) offsetOf(document *analysis.Document, p position) (offset int32, inText bool) {
	lines := c.linesOf(document)
	return lines.Offset(p.Line, p.Character, encodings[c.encoding]), p.Line < lines.Count()
}

package format

import (
	"strings"

	"tua/parser"
)

const (
	byteOrderMark = "\xef\xbb\xbf"
	blanks        = " \t\f\v"
)

// source answers questions about the gaps between tokens. A comment trails the token before it when no line break
// parts them. Otherwise it leads the token after it.
type source struct {
	text       string
	comments   []parser.Comment
	start      int32 // past the byte-order mark and any `#!` line
	shebang    string
	directives bool // some comment may be a `stylua: ignore`
}

func newSource(file *parser.File) *source {
	s := &source{text: file.Text, comments: file.Comments}
	if strings.HasPrefix(s.text, byteOrderMark) {
		s.start = int32(len(byteOrderMark))
	}
	if rest := s.text[s.start:]; strings.HasPrefix(rest, "#") {
		if end := strings.IndexAny(rest, "\r\n"); end >= 0 {
			rest = rest[:end]
		}
		s.shebang = strings.TrimRight(rest, blanks)
		s.start += int32(len(rest))
	}
	s.directives = strings.Contains(s.text, "stylua: ignore")
	return s
}

func isBlank(b byte) bool   { return b == ' ' || b == '\t' || b == '\f' || b == '\v' }
func isNewline(b byte) bool { return b == '\n' || b == '\r' }

// at returns the byte at offset, or zero past the end.
func (s *source) at(offset int32) byte {
	if int(offset) >= len(s.text) {
		return 0
	}
	return s.text[offset]
}

// firstComment returns the index of the first comment that starts at or after offset.
func (s *source) firstComment(offset int32) int {
	low, high := 0, len(s.comments)
	for low < high {
		if mid := (low + high) / 2; s.comments[mid].Start < offset {
			low = mid + 1
		} else {
			high = mid
		}
	}
	return low
}

// commentAt returns the comment that starts at offset, which must not lie inside a token.
func (s *source) commentAt(offset int32) (parser.Comment, bool) {
	if s.at(offset) != '-' || s.at(offset+1) != '-' {
		return parser.Comment{}, false
	}
	return s.comments[s.firstComment(offset)], true
}

func (s *source) skipBlanks(offset int32) int32 {
	for isBlank(s.at(offset)) {
		offset++
	}
	return offset
}

func (s *source) skipSpace(offset int32) int32 {
	for b := s.at(offset); isBlank(b) || isNewline(b); b = s.at(offset) {
		offset++
	}
	return offset
}

// next returns the start of the first token at or after offset.
func (s *source) next(offset int32) int32 {
	for {
		offset = s.skipSpace(offset)
		c, ok := s.commentAt(offset)
		if !ok {
			return offset
		}
		offset = c.End
	}
}

// lineStart returns the start of offset's line, if only blanks come between.
func (s *source) lineStart(offset int32) (int32, bool) {
	for offset > s.start && isBlank(s.text[offset-1]) {
		offset--
	}
	return offset, offset == s.start || isNewline(s.text[offset-1])
}

// leads reports whether the comment with this index is the first thing on its line.
func (s *source) leads(index int) bool {
	_, ok := s.lineStart(s.comments[index].Start)
	return ok
}

// isInline reports whether c is a long comment with more text after it on its line.
func (s *source) isInline(c parser.Comment) bool {
	next := s.at(s.skipBlanks(c.End))
	return c.Long && next != 0 && !isNewline(next)
}

func (s *source) commentText(c parser.Comment) string {
	return strings.TrimRight(s.text[c.Start:c.End], blanks)
}

// blankLineIn reports whether a line between the two offsets is blank.
func (s *source) blankLineIn(from, to int32) bool {
	bare := false
	for i := from; i < to; i++ {
		switch b := s.text[i]; {
		case isNewline(b):
			if bare {
				return true
			}
			bare = true
			i += int32(terminatorLength(s.text[i:])) - 1
		case !isBlank(b):
			bare = false
		}
	}
	return false
}

// commentIn reports whether a comment starts between the two offsets.
func (s *source) commentIn(from, to int32) bool {
	i := s.firstComment(from)
	return i < len(s.comments) && s.comments[i].Start < to
}

// gap describes the comments between two tokens.
type gap struct {
	trailing     bool  // some comment trails the first token
	trailingLine bool  // a line comment does
	leading      bool  // some comment leads the second token
	leadingLine  bool  // a line comment does
	newline      bool  // the gap holds a line break outside comments
	trailingEnd  int32 // the end of the first token and the comments that trail it
	end          int32 // the start of the second token
}

func (g gap) commented() bool { return g.trailing || g.leading }

// breaks reports whether the gap's comments need a line break.
func (g gap) breaks() bool { return g.trailingLine || g.leadingLine }

// gapAfter describes the gap that starts at offset.
func (s *source) gapAfter(offset int32) gap {
	g := gap{trailingEnd: offset}
	for {
		offset = s.skipBlanks(offset)
		if isNewline(s.at(offset)) {
			g.newline, offset = true, s.skipSpace(offset)
		}
		c, ok := s.commentAt(offset)
		switch {
		case !ok:
			g.end = offset
			return g
		case g.newline:
			g.leading, g.leadingLine = true, g.leadingLine || !c.Long
		default:
			g.trailing, g.trailingLine, g.trailingEnd = true, !c.Long, c.End
		}
		offset = c.End
	}
}

// gapStart returns the end of the last token before offset.
func (s *source) gapStart(offset int32) int32 {
	for i := s.firstComment(offset) - 1; ; i-- {
		limit := s.start
		if i >= 0 {
			limit = s.comments[i].End
		}
		for offset > limit && (isBlank(s.text[offset-1]) || isNewline(s.text[offset-1])) {
			offset--
		}
		if offset > limit || i < 0 {
			return offset
		}
		offset = s.comments[i].Start
	}
}

func (s *source) gapBefore(offset int32) gap { return s.gapAfter(s.gapStart(offset)) }

// withTrivia widens span by the white space and comments that lead and trail it, its line's terminator included.
func (s *source) withTrivia(span parser.Span) parser.Span {
	if before := s.gapBefore(span.Start); before.newline {
		span.Start = s.skipBlanks(before.trailingEnd) + 1
	}
	span.End = s.skipBlanks(s.gapAfter(span.End).trailingEnd)
	if isNewline(s.at(span.End)) {
		span.End++
	}
	return span
}

// touchesComment reports whether a comment leads n, trails it or lies inside it.
func (s *source) touchesComment(n parser.Node) bool {
	span := s.withTrivia(n.Extent())
	return s.commentIn(span.Start, span.End)
}

// trailingWidth returns the room that the comments which trail the token before offset take.
func (s *source) trailingWidth(offset int32) int32 {
	if g := s.gapAfter(offset); g.trailing {
		return 1 + g.trailingEnd - s.skipBlanks(offset)
	}
	return 0
}

// inlineWidth returns the room that the long comments after offset take in the middle of a line.
func (s *source) inlineWidth(offset int32) (width int32) {
	for {
		c, ok := s.commentAt(s.skipBlanks(offset))
		if !ok || !s.isInline(c) {
			return width
		}
		width, offset = width+1+c.End-c.Start, c.End
	}
}

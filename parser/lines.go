package parser

import (
	"slices"
	"sort"
	"strings"
	"unicode/utf8"
)

// Encoding is the unit that columns are counted in. A byte that is not valid UTF-8 is one unit in each.
type Encoding uint8

// The encodings.
const (
	UTF32 Encoding = iota // code points
	UTF16
	UTF8
)

// Lines converts between byte offsets and zero-based lines and columns. LF, CRLF and a lone CR each end a line, and a
// byte-order mark takes no column. It is safe for concurrent use.
type Lines struct {
	text   string
	starts []int32
	// milestones count the units before a character every so many bytes, so a column on a long line costs no long walk.
	// A text of ASCII alone has none.
	milestones []milestone
}

type milestone struct {
	offset int32
	units  [2]int32 // by Encoding
}

const milestoneGap = 256

// NewLines indexes a text.
func NewLines(text string) *Lines {
	l := &Lines{text: text, starts: make([]int32, 1, strings.Count(text, "\n")+1)}
	if strings.HasPrefix(text, byteOrderMark) {
		l.starts[0] = int32(len(byteOrderMark))
	}
	var seen byte
	for i := range len(text) {
		c := text[i]
		seen |= c
		if c <= '\r' && (c == '\n' || c == '\r' && byteAt(text, i+1) != '\n') {
			l.starts = append(l.starts, int32(i+1))
		}
	}
	if seen >= utf8.RuneSelf {
		l.placeMilestones()
	}
	return l
}

func (l *Lines) placeMilestones() {
	var units [2]int32
	for at, r := range l.text {
		if at >= len(l.milestones)*milestoneGap {
			l.milestones = append(l.milestones, milestone{int32(at), units})
		}
		units[UTF32]++
		units[UTF16] += width(r, UTF16)
	}
}

func width(r rune, encoding Encoding) int32 {
	if r > 0xFFFF && encoding == UTF16 {
		return 2
	}
	return 1
}

// Count returns the number of lines. A text that ends in a line break has an empty last line.
func (l *Lines) Count() int { return len(l.starts) }

// Line returns the line that holds an offset.
func (l *Lines) Line(offset int32) int {
	line, found := slices.BinarySearch(l.starts, offset)
	if found {
		return line
	}
	return max(line-1, 0)
}

// Span returns the text of a line without its line break. A line out of range is taken as the first or the last.
func (l *Lines) Span(line int) Span {
	line = max(line, 0)
	if line >= len(l.starts)-1 {
		return Span{l.starts[len(l.starts)-1], int32(len(l.text))}
	}
	span := Span{l.starts[line], l.starts[line+1] - 1}
	if strings.HasSuffix(l.text[span.Start:span.End+1], "\r\n") {
		span.End--
	}
	return span
}

// Position returns the line and column of an offset, which is first moved into the text and out of any line break or,
// unless the encoding is UTF8, any character.
func (l *Lines) Position(offset int32, encoding Encoding) (line, column int) {
	line = l.Line(offset)
	span := l.Span(line)
	offset = min(max(offset, span.Start), span.End)
	return line, int(l.unitsBefore(offset, encoding) - l.unitsBefore(span.Start, encoding))
}

// Offset returns the offset of a line and column. A column past the end of its line is that end, a line past the last
// is the end of the text, and a column inside a character is the start of that character.
func (l *Lines) Offset(line, column int, encoding Encoding) int32 {
	if line < 0 {
		return l.starts[0]
	}
	span := l.Span(line)
	if line >= len(l.starts) || column >= int(span.End-span.Start) {
		return span.End
	}
	if l.milestones == nil {
		return span.Start + int32(max(column, 0))
	}
	if encoding == UTF8 {
		return l.offsetAfter(l.unitsBefore(span.Start+int32(max(column, 0)), UTF32), UTF32)
	}
	return min(l.offsetAfter(l.unitsBefore(span.Start, encoding)+int32(max(column, 0)), encoding), span.End)
}

// unitsBefore counts the units of the whole characters before an offset.
func (l *Lines) unitsBefore(offset int32, encoding Encoding) int32 {
	if l.milestones == nil || encoding == UTF8 {
		return offset
	}
	nearest := min(int(offset/milestoneGap), len(l.milestones)-1)
	if l.milestones[nearest].offset > offset {
		nearest--
	}
	at, units := l.milestones[nearest].offset, l.milestones[nearest].units[encoding]
	for at < offset {
		r, size := utf8.DecodeRuneInString(l.text[at:])
		if at += int32(size); at <= offset {
			units += width(r, encoding)
		}
	}
	return units
}

// offsetAfter is the inverse of unitsBefore.
func (l *Lines) offsetAfter(units int32, encoding Encoding) int32 {
	from := l.milestones[sort.Search(len(l.milestones), func(i int) bool { return l.milestones[i].units[encoding] > units })-1]
	units -= from.units[encoding]
	for at, r := range l.text[from.offset:] {
		if units -= width(r, encoding); units < 0 {
			return from.offset + int32(at)
		}
	}
	return int32(len(l.text))
}

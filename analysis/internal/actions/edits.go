package actions

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"tua/parser"
)

func insertion(at int32, text string) parser.Edit {
	return replacement(parser.Span{Start: at, End: at}, text)
}

func replacement(node parser.Node, text string) parser.Edit {
	return parser.Edit{Span: node.Extent(), Text: text}
}

func deletion(from, to int32) parser.Edit {
	return parser.Edit{Span: parser.Span{Start: from, End: to}}
}

func compareEdits(a, b parser.Edit) int {
	return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.End, b.End))
}

func sortEdits(edits []parser.Edit) { slices.SortStableFunc(edits, compareEdits) }

// overlapsAny reports whether a span shares text with one of some edits, which are in order and apart.
func overlapsAny(edits []parser.Edit, span parser.Span) bool {
	at := sort.Search(len(edits), func(i int) bool { return edits[i].End > span.Start })
	return at < len(edits) && edits[at].Start < span.End
}

// Apply returns a text with edits made, which must be in order and apart.
func Apply(text string, edits []parser.Edit) string {
	var changed strings.Builder
	changed.Grow(len(text))
	done := int32(0)
	for _, edit := range edits {
		changed.WriteString(text[done:edit.Start])
		changed.WriteString(edit.Text)
		done = edit.End
	}
	changed.WriteString(text[done:])
	return changed.String()
}

// origins leads from offsets in an edited text back to the text before.
type origins struct {
	edits  []parser.Edit
	starts []int32 // where the text of each edit starts afterwards
}

func newOrigins(edits []parser.Edit) origins {
	o, shift := origins{edits, make([]int32, len(edits))}, int32(0)
	for i, edit := range edits {
		o.starts[i] = edit.Start + shift
		shift += int32(len(edit.Text)) - (edit.End - edit.Start)
	}
	return o
}

// of returns where an offset was. All of the new text of an edit was at its start.
func (o origins) of(offset int32) int32 {
	i := sort.Search(len(o.starts), func(i int) bool { return o.starts[i] > offset }) - 1
	if i < 0 {
		return offset
	}
	if beyond := offset - o.starts[i] - int32(len(o.edits[i].Text)); beyond >= 0 {
		return o.edits[i].End + beyond
	}
	return o.edits[i].Start
}

// anchor returns what `of` gives for whatever takes the place of an old offset.
func (o origins) anchor(offset int32) int32 {
	if i := sort.Search(len(o.edits), func(i int) bool { return o.edits[i].End > offset }); i < len(o.edits) {
		return min(offset, o.edits[i].Start)
	}
	return offset
}

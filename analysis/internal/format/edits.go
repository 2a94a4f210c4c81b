package format

import (
	"unicode/utf8"

	"tua/parser"
)

// Edits returns the small changes that turn a text into its formatted form, in order and never touching one another.
//
// The two texts hold the same tokens, give or take punctuation, so one walk pairs them up. What differs is then a
// stretch between two tokens that are spelled alike, and that is trimmed to the bytes that change.
func Edits(before, after string) []parser.Edit {
	var edits []parser.Edit
	var doneBefore, doneAfter int32
	beforeScanner, afterScanner := parser.NewScanner(before), parser.NewScanner(after)
	for a, b := beforeScanner.Next(), afterScanner.Next(); ; {
		atEnd := a.Kind == parser.TokenEOF && b.Kind == parser.TokenEOF
		if atEnd || before[a.Start:a.End] == after[b.Start:b.End] {
			if before[doneBefore:a.Start] != after[doneAfter:b.Start] {
				edits = append(edits, trimmed(before, parser.Span{Start: doneBefore, End: a.Start}, after[doneAfter:b.Start]))
			}
			doneBefore, doneAfter = a.End, b.End
		}
		if atEnd {
			return edits
		}
		// The side that holds the more expendable token moves on alone.
		rankBefore, rankAfter := permanence(a.Kind), permanence(b.Kind)
		if rankBefore <= rankAfter {
			a = beforeScanner.Next()
		}
		if rankAfter <= rankBefore {
			b = afterScanner.Next()
		}
	}
}

// permanence ranks tokens by how surely the other text has them at the same point.
func permanence(kind parser.TokenKind) int {
	switch {
	case kind == parser.TokenEOF:
		return 5
	case kind == parser.TokenSemicolon:
		return 0
	case kind == parser.TokenLeftParen || kind == parser.TokenRightParen:
		return 1
	case kind == parser.TokenComma:
		return 2
	case kind >= parser.TokenPlus || kind == parser.TokenAnd || kind == parser.TokenOr:
		return 3 // a comment may move past an operator
	}
	return 4
}

// trimmed replaces span with text, less what the two start and end with. It splits no character and no CRLF.
func trimmed(before string, span parser.Span, text string) parser.Edit {
	old := before[span.Start:span.End]
	head, tail := 0, 0
	for head < min(len(old), len(text)) && old[head] == text[head] {
		head++
	}
	for splits(old, head) || splits(text, head) {
		head--
	}
	for head+tail < min(len(old), len(text)) && old[len(old)-1-tail] == text[len(text)-1-tail] {
		tail++
	}
	for splits(old, len(old)-tail) || splits(text, len(text)-tail) {
		tail--
	}
	return parser.Edit{Span: parser.Span{Start: span.Start + int32(head), End: span.End - int32(tail)}, Text: text[head : len(text)-tail]}
}

func splits(text string, at int) bool {
	return 0 < at && at < len(text) && (!utf8.RuneStart(text[at]) || text[at-1] == '\r' && text[at] == '\n')
}

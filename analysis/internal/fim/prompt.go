package fim

// A prompt is notes, as comments, and then the source before the cursor. The notes are given room in order of how well
// they predict the next token, and are printed in order of how seldom they change, so that a model server can reuse
// its cache of the start. Whatever room they leave goes to the source.

import (
	"context"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"tua"
)

// The budgets for a prompt and its suffix together, in bytes.
const (
	LeastBudget   = 1024
	DefaultBudget = 12288
	MostBudget    = 32768
)

// Prompt returns the text that a model is to see before and after the cursor, within budget bytes of valid UTF-8.
func (s *Site) Prompt(ctx context.Context, budget int) (prompt, suffix string) {
	suffix = head(wellFormed(head(s.suffix(), budget/4)), budget/4)
	room := budget - len(suffix)
	source := wellFormed(tail(strings.TrimPrefix(s.prefix(), "\ufeff"), room+1))
	mostNotes := room - min(len(source), room/3)
	opening := s.opening(mostNotes)
	allowance := min(max(room*2/5, room-len(source)-len(opening)), mostNotes-len(opening))
	notes := opening + s.gather(ctx, tail(source, room-len(opening)-allowance-longLine)+" "+suffix).write(allowance)
	return notes + window(source, room-len(notes)), suffix
}

// opening names the language. The core of the contract comes whole or not at all.
func (s *Site) opening(room int) string {
	if !s.File.Source.IsTua() {
		return comment("Plain Lua (" + s.Project.Setup.Target + "). Write only the code that belongs at the cursor.")
	}
	title := comment("TUA INLINE COMPLETION HARNESS: write only the code that belongs at the cursor.")
	core := "-- " + strings.ReplaceAll(strings.TrimSuffix(tua.ContractCore(), "\n"), "\n", "\n-- ") + "\n"
	if len(title)+len(core) > room {
		return title
	}
	return title + core
}

// comment returns one line of notes, whatever text holds.
func comment(text string) string {
	return "-- " + strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || r == utf8.RuneError {
			return ' '
		}
		return r
	}, text) + "\n"
}

// longLine is the most source that is given up so that the window starts with a line.
const longLine = 160

func window(source string, room int) string {
	if len(source) <= room {
		return source
	}
	shown := tail(source, room)
	if end := strings.IndexByte(head(shown, longLine), '\n'); end >= 0 && source[len(source)-len(shown)-1] != '\n' {
		return shown[end+1:]
	}
	return shown
}

// wellFormed replaces what JSON would, so that the budget holds on the wire.
func wellFormed(text string) string { return strings.ToValidUTF8(text, "\ufffd") }

// head returns at most the first n bytes of text, without splitting a character.
func head(text string, n int) string {
	if n >= len(text) {
		return text
	}
	for back := 0; back < utf8.UTFMax-1 && n > 0 && !utf8.RuneStart(text[n]); back++ {
		n--
	}
	return text[:n]
}

// tail returns at most the last n bytes of text, without splitting a character.
func tail(text string, n int) string {
	start := len(text) - min(max(n, 0), len(text))
	for on := 0; on < utf8.UTFMax-1 && start > 0 && start < len(text) && !utf8.RuneStart(text[start]); on++ {
		start++
	}
	return text[start:]
}

// clip shortens a text that is over n bytes.
func clip(text string, n int) string {
	if len(text) <= n {
		return text
	}
	return head(text, n) + "..."
}

// place orders the notes in a prompt, the steadiest first.
type place uint8

const (
	placeFile place = iota
	placeExports
	placeShapes
	placeGlobals
	placeScope
	placeBindings
	placeVocabulary
	placeCall
	placeExpected
	placeMembers
)

// note is a line, or a title with a list.
type note struct {
	place place
	title string
	items []item // the best first
	// percent is how much of the whole allowance it may take; zero for any.
	percent int
}

// item is an entry of a list. It is shown by name alone when there is no room for its line, which may be nil.
type item struct {
	name string
	line func() string
}

// notes are in the order that they are given room.
type notes []note

func (n *notes) line(at place, text string) { *n = append(*n, note{place: at, title: text}) }

func (n *notes) list(at place, percent int, title string, items []item) {
	if len(items) > 0 {
		*n = append(*n, note{at, title, items, percent})
	}
}

func (n *notes) write(allowance int) string {
	var written [placeMembers + 1]string
	left := allowance
	for _, note := range *n {
		room := left
		if note.percent > 0 {
			room = min(left, allowance*note.percent/100)
		}
		text := note.write(room)
		written[note.place] += text
		left -= len(text)
	}
	return strings.Join(written[:], "")
}

// The bounds on the lines of a list.
const (
	mostLines   = 24
	longestItem = 240
)

// write fits as many names as it can, and then spends what is left on the lines of the first.
func (n note) write(room int) string {
	const bullet, separator = "- ", ", "
	text := comment(n.title)
	if n.items == nil && len(text) <= room {
		return text
	}
	room -= len(text) + len(comment(bullet))
	fitting := 0
	for ; fitting < len(n.items) && len(n.items[fitting].name+separator) <= room; fitting++ {
		room -= len(n.items[fitting].name + separator)
	}
	if fitting == 0 {
		return ""
	}
	var names []string
	lines := []string{text}
	for i, item := range n.items[:fitting] {
		if item.line != nil && i < mostLines && room > 0 {
			line := comment(bullet + clip(item.line(), longestItem))
			if room -= len(line) - len(item.name+separator); room >= 0 {
				lines = append(lines, line)
				continue
			}
		}
		names = append(names, item.name)
	}
	if names != nil {
		lines = append(lines, comment(bullet+strings.Join(names, separator)))
	}
	return strings.Join(lines, "")
}

func bare(names []string) []item {
	items := make([]item, len(names))
	for i, name := range names {
		items[i].name = name
	}
	return items
}

// matchesFirst moves the items that continue a half-typed word to the front.
func matchesFirst(items []item, word string) []item {
	if word == "" {
		return items
	}
	matches := func(i item) bool { return strings.HasPrefix(i.name, word) }
	return append(slices.DeleteFunc(slices.Clone(items), func(i item) bool { return !matches(i) }), slices.DeleteFunc(items, matches)...)
}

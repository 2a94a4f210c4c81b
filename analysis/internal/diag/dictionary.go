package diag

import (
	"cmp"
	"iter"
	"slices"
	"strings"
)

// Dictionary is Nearest for a list too long to go through for each name. A slip leaves much of a name's start or much
// of its end alone, so only the neighbours in two sorted lists are compared. It is immutable.
type Dictionary struct {
	forwards, backwards []entry
}

type entry struct{ key, word string }

// neighbours is how many words are compared on each side of a name.
const neighbours = 128

// NewDictionary collects words, whose order does not matter.
func NewDictionary(words iter.Seq[string]) *Dictionary {
	d := &Dictionary{}
	for word := range words {
		key := strings.ToLower(word)
		d.forwards = append(d.forwards, entry{key, word})
	}
	slices.SortFunc(d.forwards, compareEntries)
	if len(d.forwards) > neighbours {
		for _, e := range d.forwards {
			d.backwards = append(d.backwards, entry{reversed(e.key), e.word})
		}
		slices.SortFunc(d.backwards, compareEntries)
	}
	return d
}

func compareEntries(a, b entry) int {
	return cmp.Or(strings.Compare(a.key, b.key), strings.Compare(a.word, b.word))
}

func reversed(text string) string {
	data := []byte(text)
	slices.Reverse(data)
	return string(data)
}

// Nearest returns the word that name is most likely a slip for, or "".
func (d *Dictionary) Nearest(name string) string {
	key := strings.ToLower(name)
	return Nearest(name, func(yield func(string) bool) {
		for _, near := range [][]entry{around(d.forwards, key), around(d.backwards, reversed(key))} {
			for _, e := range near {
				if !yield(e.word) {
					return
				}
			}
		}
	})
}

func around(entries []entry, key string) []entry {
	at, _ := slices.BinarySearchFunc(entries, entry{key: key}, compareEntries)
	return entries[max(at-neighbours, 0):min(at+neighbours, len(entries))]
}

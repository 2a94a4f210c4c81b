package docs

import (
	"iter"
	"strings"
	"sync"
)

// Index is the entries of one file, ready to be searched. It is safe for concurrent use.
type Index struct {
	Entries []Entry
	words   func() []words
}

// NewIndex takes over entries.
func NewIndex(entries []Entry) *Index {
	return &Index{Entries: entries, words: sync.OnceValue(func() []words {
		prepared := make([]words, len(entries))
		for i := range entries {
			prepared[i] = wordsOf(&entries[i])
		}
		return prepared
	})}
}

// handicap is taken from the score of what is less often wanted, without outweighing a better match.
const handicap = 8

// Search yields each entry that matches, with its score. Comments count only when comments is set.
func (x *Index) Search(q Query, comments bool) iter.Seq2[*Entry, int] {
	return func(yield func(*Entry, int) bool) {
		prepared := x.words()
		for i := range x.Entries {
			entry, score := &x.Entries[i], q.score(&prepared[i], comments)
			if score == 0 {
				continue
			}
			if entry.Local || entry.Deprecated {
				score -= 2 * handicap
			}
			if entry.Kind == Method || entry.Kind == Diagnostic || entry.Kind == Value && strings.Contains(entry.Name, ".") {
				score -= handicap
			}
			if !yield(entry, score) {
				return
			}
		}
	}
}

// Find returns the first entry that matches, or nil.
func (x *Index) Find(matches func(*Entry) bool) *Entry {
	for i := range x.Entries {
		if matches(&x.Entries[i]) {
			return &x.Entries[i]
		}
	}
	return nil
}

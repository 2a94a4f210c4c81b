// Package overlays holds unsaved documents in memory. It never touches the disk.
package overlays

import (
	"iter"
	"slices"
	"strings"
)

// Set maps paths to unsaved text. It is immutable, so snapshots share it freely. The zero value is empty.
type Set struct {
	documents []document // sorted by path
}

type document struct{ path, text string }

func (s Set) find(path string) (int, bool) {
	return slices.BinarySearchFunc(s.documents, path, func(d document, path string) int { return strings.Compare(d.path, path) })
}

// Text returns the unsaved text of path, if it has any.
func (s Set) Text(path string) (string, bool) {
	if at, ok := s.find(path); ok {
		return s.documents[at].text, true
	}
	return "", false
}

// With returns a set in which path holds text.
func (s Set) With(path, text string) Set {
	at, found := s.find(path)
	rest := s.documents[at:]
	if found {
		rest = rest[1:]
	}
	return Set{slices.Concat(s.documents[:at], []document{{path, text}}, rest)}
}

// Without returns a set in which path holds nothing.
func (s Set) Without(path string) Set {
	at, found := s.find(path)
	if !found {
		return s
	}
	return Set{slices.Concat(s.documents[:at], s.documents[at+1:])}
}

// Paths yields the paths that hold text, in order.
func (s Set) Paths() iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, d := range s.documents {
			if !yield(d.path) {
				return
			}
		}
	}
}

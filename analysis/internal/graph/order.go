package graph

import (
	"iter"
	"slices"
)

type (
	pathsKey   struct{}
	sourcesKey struct{}
)

// paths returns every path, sorted. An edit that adds or removes no file leaves the list alone.
func (g *Graph) paths() []string {
	return Derive(g.ofPaths, pathsKey{}, func() []string {
		var paths []string
		for path := range g.sources.all() {
			paths = append(paths, path)
		}
		slices.Sort(paths)
		return paths
	})
}

// Sources returns every file, type libraries included, in path order. The caller must not change the slice.
func (g *Graph) Sources() []*Source {
	return Derive(&g.Memo, sourcesKey{}, func() []*Source {
		paths := g.paths()
		sources := make([]*Source, len(paths))
		for i, path := range paths {
			sources[i] = g.Source(path)
		}
		return sources
	})
}

// Around yields every file but the one at path, first those whose paths share the longest start with it.
// A search that stops early thus costs nothing for the rest of the project.
func (g *Graph) Around(path string) iter.Seq[*Source] {
	return func(yield func(*Source) bool) {
		paths := g.paths()
		at, present := slices.BinarySearch(paths, path)
		before, after := paths[:at], paths[at:]
		if present {
			after = after[1:]
		}
		for len(before)+len(after) > 0 {
			var next string
			if last := len(before) - 1; last < 0 || len(after) > 0 && sharedStart(after[0], path) > sharedStart(before[last], path) {
				next, after = after[0], after[1:]
			} else {
				next, before = before[last], before[:last]
			}
			if !yield(g.Source(next)) {
				return
			}
		}
	}
}

func sharedStart(a, b string) int {
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}

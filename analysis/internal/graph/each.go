package graph

import "iter"

// Unsorted yields every file in no order. It spares a query that merges its findings the cost of Sources.
func (g *Graph) Unsorted() iter.Seq[*Source] {
	return func(yield func(*Source) bool) {
		for _, source := range g.sources.all() {
			if !yield(source) {
				return
			}
		}
	}
}

package infer

import (
	"slices"
	"sync"

	"tua/analysis/internal/types"
)

// scratch is the room for the tables of a check that its result does not keep. All of it is zero between checks.
type scratch struct {
	vars           []variable
	latest         []flowAnswer
	joins          []flowAnswer
	exprs, symbols []types.Type // of a summary
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

// borrow returns zeros in some room, which it enlarges if need be.
func borrow[T any](room *[]T, length int) []T {
	*room = slices.Grow((*room)[:0], length)[:length]
	return *room
}

// release ends a check. Nothing of it but the Result may be used afterwards, and of a summary only the Interface.
func (c *checker) release() {
	clear(c.vars)
	clear(c.flow.latest)
	clear(c.room.joins)
	if c.Input.Summary {
		clear(c.exprs)
		clear(c.symbols)
		c.exprs, c.symbols = nil, nil
	}
	scratches.Put(c.room)
	c.room, c.vars, c.flow = nil, nil, flowState{}
}

// spares are values whose use is over, kept to save allocating the next.
type spares[T any] []*T

func (s *spares[T]) take() *T {
	last := len(*s) - 1
	if last < 0 {
		return new(T)
	}
	value := (*s)[last]
	*s = (*s)[:last]
	return value
}

func (s *spares[T]) put(value *T) { *s = append(*s, value) }

package parser

import (
	"slices"

	"tua/internal/prefetch"
)

// slab hands out values of one type from a few large allocations.
type slab[T any] struct {
	free []T
	used int
}

// prefetcher is the room of a slab of any type.
type prefetcher interface{ prefetch() }

type room[T any] []T

func (r room[T]) prefetch() { prefetch.Slice(r) }

// expect makes room for about as many values as will be taken.
func (s *slab[T]) expect(count int) prefetcher {
	if count > 0 {
		s.free = slices.Grow(s.free, count)
		s.free = s.free[:cap(s.free)]
	}
	return room[T](s.free)
}

// new returns a pointer to a copy of value.
func (s *slab[T]) new(value T) *T {
	item := &s.take(1)[0]
	*item = value
	return item
}

func (s *slab[T]) take(count int) []T {
	if len(s.free) < count {
		// Growing slowly keeps what a small file wastes small.
		size := min(max(s.used/4, 4), 256)
		if count > size/2 {
			s.used += count
			return make([]T, count)
		}
		s.free = make([]T, size)
	}
	items := s.free[:count:count]
	s.free, s.used = s.free[count:], s.used+count
	return items
}

// lists builds slices of one type that may nest: an inner list is finished before the outer one goes on.
type lists[T any] struct {
	slab[T]
	pending []T
}

// recycled keeps only the room for pending items, emptied so that it holds on to no tree.
func (l *lists[T]) recycled() lists[T] {
	return lists[T]{pending: emptied(l.pending)}
}

func emptied[T any](buffer []T) []T {
	clear(buffer[:cap(buffer)])
	return buffer[:0]
}

func (l *lists[T]) start() int { return len(l.pending) }

func (l *lists[T]) add(item T) { l.pending = append(l.pending, item) }

func (l *lists[T]) finish(start int) []T {
	if start == len(l.pending) {
		return nil
	}
	items := l.take(len(l.pending) - start)
	copy(items, l.pending[start:])
	l.pending = l.pending[:start]
	return items
}

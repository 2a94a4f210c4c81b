package parser

// slab hands out values of one type from a few large allocations.
type slab[T any] struct {
	free []T
	used int
}

// new returns a pointer to a copy of value.
func (s *slab[T]) new(value T) *T {
	item := &s.take(1)[0]
	*item = value
	return item
}

func (s *slab[T]) take(count int) []T {
	if len(s.free) < count {
		// Growing by half keeps what a small file wastes small.
		size := min(max(s.used/2, 4), 512)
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

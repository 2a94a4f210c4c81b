package pointsto

// slab hands out values of one type from larger allocations, which is quicker and keeps them near each other.
type slab[T any] []T

func (s *slab[T]) new() *T {
	const size = 64
	if len(*s) == 0 {
		*s = make([]T, size)
	}
	value := &(*s)[0]
	*s = (*s)[1:]
	return value
}

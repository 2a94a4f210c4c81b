package graph

import (
	"context"
	"sync"
)

// lazy is a value that is computed once. A computation that fails, as a cancelled one does, leaves nothing behind, and
// the next caller tries again.
type lazy[T any] struct {
	mu      sync.Mutex
	value   T
	done    bool
	running chan struct{} // closed when the attempt under way ends
}

func (l *lazy[T]) peek() (T, bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.value, l.done
}

func (l *lazy[T]) get(ctx context.Context, compute func() (T, error)) (T, error) {
	for {
		l.mu.Lock()
		value, done, running := l.value, l.done, l.running
		if !done && running == nil {
			l.running = make(chan struct{})
		}
		l.mu.Unlock()
		switch {
		case done:
			return value, nil
		case running == nil:
			return l.attempt(compute)
		}
		select {
		case <-running:
		case <-ctx.Done():
			return value, ctx.Err()
		}
	}
}

func (l *lazy[T]) attempt(compute func() (T, error)) (value T, err error) {
	returned := false
	defer func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		if returned && err == nil {
			l.value, l.done = value, true
		}
		close(l.running)
		l.running = nil
	}()
	value, err = compute()
	returned = true
	return value, err
}

// Memo keeps values derived from the immutable thing that embeds it.
type Memo struct{ values sync.Map }

// Derive returns what compute gave for this key, calling it if need be. Racing callers all get the same value.
func Derive[T any](m *Memo, key any, compute func() T) T {
	kept, ok := m.values.Load(key)
	if !ok {
		kept, _ = m.values.LoadOrStore(key, compute())
	}
	value, _ := kept.(T)
	return value
}

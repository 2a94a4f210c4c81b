package graph

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"runtime"
	"strings"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"tua/internal/deepstack"
)

// Panic is a bug of ours that was caught.
type Panic struct {
	Value string
	Where string // the file and line of our code
}

func (p *Panic) Error() string { return "internal error: " + p.Value + " (" + p.Where + ")" }

// Guard runs work, and returns a *Panic if it panics.
func Guard(work func()) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = &Panic{fmt.Sprint(value), panicSite()}
		}
	}()
	work()
	return nil
}

func panicSite() string {
	const toPanic = 3 // past Callers, this function and the deferred one
	callers := make([]uintptr, 16)
	frames := runtime.CallersFrames(callers[:runtime.Callers(toPanic, callers)])
	for {
		frame, more := frames.Next()
		if !more || strings.HasPrefix(frame.Function, "tua/") {
			return fmt.Sprintf("%s:%d", path.Base(frame.File), frame.Line)
		}
	}
}

// Parallel calls work for 0 to count-1, starting each in that order, and stops at the first error or panic.
func (s *Setup) Parallel(ctx context.Context, count int, work func(i int) error) error {
	// Files often wait for the same summary or declarations, and a spare worker then keeps the core busy.
	workers, hasSpare := min(s.Workers, count), s.Workers > 1 && count > 2*s.Workers
	if hasSpare {
		workers++
	}
	var next atomic.Int64
	drain := func() (err error) {
		deepstack.Reserve()
		for err == nil {
			i := int(next.Add(1) - 1)
			if i >= count {
				return nil
			}
			if err = ctx.Err(); err == nil {
				if panicked := Guard(func() { err = work(i) }); panicked != nil {
					err = panicked
				}
			}
			if hasSpare {
				runtime.Gosched() // so that a worker whose wait is over goes on soon
			}
		}
		next.Store(int64(count))
		return err
	}
	var group errgroup.Group
	for range workers - 1 {
		group.Go(drain)
	}
	return cmp.Or(drain(), group.Wait())
}

package report

import (
	"fmt"
	"io"
	"iter"
	"runtime"
	"slices"
	"sync/atomic"
	"time"

	"tua/analysis"
)

const (
	progressDelay    = 500 * time.Millisecond // a shorter run shows nothing
	progressInterval = 100 * time.Millisecond
	filesPerCoreStep = 32 // enough that cores seldom idle at the end of a step
	eraseLine        = "\r\x1b[K"
)

// Progress keeps one line of a terminal up to date during a long run. A nil Progress does nothing.
type Progress struct {
	done, total   atomic.Int64
	stop, stopped chan struct{}
}

// StartProgress returns nil unless w is a terminal.
func StartProgress(w io.Writer) *Progress {
	if !takesEscapes(w) {
		return nil
	}
	return startProgress(w)
}

func startProgress(w io.Writer) *Progress {
	p := &Progress{stop: make(chan struct{}), stopped: make(chan struct{})}
	go p.show(w)
	return p
}

func (p *Progress) show(w io.Writer) {
	defer close(p.stopped)
	for wait := progressDelay; ; wait = progressInterval {
		select {
		case <-p.stop:
			if wait != progressDelay {
				fmt.Fprint(w, eraseLine)
			}
			return
		case <-time.After(wait):
		}
		if total := p.total.Load(); total > 0 {
			fmt.Fprintf(w, "%schecking %d/%d files", eraseLine, p.done.Load(), total)
		} else {
			fmt.Fprint(w, eraseLine+"reading the project")
		}
	}
}

// Steps yields documents in pieces, and counts each piece as done when the loop comes back for the next.
func (p *Progress) Steps(documents []*analysis.Document) iter.Seq[[]*analysis.Document] {
	if p == nil {
		return slices.Values([][]*analysis.Document{documents})
	}
	return func(yield func([]*analysis.Document) bool) {
		p.total.Store(int64(len(documents)))
		for step := range slices.Chunk(documents, filesPerCoreStep*runtime.GOMAXPROCS(0)) {
			if !yield(step) {
				return
			}
			p.done.Add(int64(len(step)))
		}
	}
}

// Stop erases the line.
func (p *Progress) Stop() {
	if p != nil {
		close(p.stop)
		<-p.stopped
	}
}

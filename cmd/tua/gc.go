package main

import (
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// Go collects whenever the heap has doubled. That suits neither half of an analysis. While a project loads, nearly all
// that is allocated stays live, so the heap should end little larger than that. While someone types, nearly nothing
// does, and each collection delays a reply, so they should be rare.

// pace says how much the heap may grow between collections, at least.
type pace struct {
	by, to uint64
	// huge is how much of it gets huge pages. The first use of one takes milliseconds, which a keystroke would feel.
	huge uint64
}

var (
	// batchSlack lets a command on most projects end before its first collection.
	batchSlack  = pace{by: 192 << 20, to: 192 << 20, huge: 192 << 20}
	serverSlack = pace{by: 16 << 20, to: 80 << 20, huge: 16 << 20}
)

const (
	// steadyAfter is the number of collections in a row without growth that makes a heap steady.
	steadyAfter = 3
	// These bound the room of a steady heap, which may otherwise double.
	leastSteadySlack, largestSlack = 64 << 20, 256 << 20
)

// pacer remembers the last collections.
type pacer struct {
	pace
	live      uint64
	unchanged int // collections in a row that found little growth
}

// slack takes what a collection found live, and returns how much the heap may grow before the next.
func (p *pacer) slack(live uint64) uint64 {
	if live <= p.live+p.live/16 {
		p.unchanged++
	} else if p.unchanged < steadyAfter || live > p.live+p.live/2 {
		p.unchanged = 0
	}
	p.live = live
	growth := live / 4
	if p.unchanged >= steadyAfter {
		growth = max(growth, min(live, largestSlack), leastSteadySlack)
	}
	return max(growth, p.by, p.to-min(live, p.to))
}

func userPacesCollector() bool { return os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" }

// paceCollector sets the slack after every collection, unless the user has tuned the collector.
func paceCollector(pace pace) {
	if userPacesCollector() {
		return
	}
	debug.SetGCPercent(-1) // until adjust, so that the advice starts no collection of its own
	preferHugePages(pace.huge)
	(&pacer{pace: pace}).adjust()
}

func (p *pacer) adjust() {
	const smallestHeap = 4 << 20 // what the runtime takes the live heap to be at least
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	live := max(sample[0].Value.Uint64(), smallestHeap)
	debug.SetGCPercent(int(100 * p.slack(live) / live))
	// The sentinel is garbage at once, so its cleanup runs after the next collection.
	runtime.AddCleanup(new(*byte), (*pacer).adjust, p)
}

// quietFor is how long a server has said nothing when its client is taken to be between two keystrokes.
const quietFor = 30 * time.Millisecond

// replies is a server's output. When that goes quiet, a collection that is nearly due runs early, where it delays nobody.
type replies struct {
	io.Writer
	quiet *time.Timer
}

// paceServer is paceCollector for a server, which must write to the result.
func paceServer(out io.Writer) io.Writer {
	if paceCollector(serverSlack); userPacesCollector() {
		return out
	}
	return replies{out, time.AfterFunc(quietFor, collectIfNearlyDue)}
}

func (r replies) Write(reply []byte) (int, error) {
	r.quiet.Reset(quietFor)
	return r.Writer.Write(reply)
}

func collectIfNearlyDue() {
	heap := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/memory/classes/heap/objects:bytes"}, {Name: "/gc/heap/goal:bytes"}}
	metrics.Read(heap)
	if live, now, goal := heap[0].Value.Uint64(), heap[1].Value.Uint64(), heap[2].Value.Uint64(); now > (live+goal)/2 {
		runtime.GC()
	}
}

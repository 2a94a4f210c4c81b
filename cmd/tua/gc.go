package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// Nearly all that an analysis allocates stays live, so Go's habit of collecting whenever the heap doubles wastes time
// on a small heap and memory on a large one. The heap may grow between collections by:
const (
	batchSlack  = 192 << 20 // at least this in a command, which on most projects then never collects
	serverSlack = 64 << 20  // at least this in a server
	largeSlack  = 256 << 20 // four times what is live, up to this; or a quarter of what is live if that is more
)

// paceCollector sets the slack after every collection, unless the user has tuned the collector.
func paceCollector(least uint64) {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	const smallestHeap = 4 << 20 // what the runtime takes the live heap to be at least
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	live := max(sample[0].Value.Uint64(), smallestHeap)
	slack := max(least, min(4*live, largeSlack), live/4)
	debug.SetGCPercent(int(100 * slack / live))
	// The sentinel is garbage at once, so its cleanup runs after the next collection.
	runtime.AddCleanup(new(*byte), paceCollector, least)
}

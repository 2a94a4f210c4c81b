package main

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
)

const (
	// freeHeapBytes is how far a batch run's heap grows before it first collects. Most projects never get there.
	freeHeapBytes = 192 << 20
	// largeRunGCPercent applies from then on. Nearly all that is live stays live, so doubling the heap would be waste.
	largeRunGCPercent = 60
)

// tuneForBatch trades a bounded amount of memory for time, unless the user has tuned the collector.
func tuneForBatch() {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	debug.SetGCPercent(-1)
	debug.SetMemoryLimit(freeHeapBytes)
	// The sentinel is garbage at once, so its cleanup runs after the first collection.
	runtime.AddCleanup(new(*byte), func(percent int) {
		debug.SetGCPercent(percent)
		debug.SetMemoryLimit(math.MaxInt64)
	}, largeRunGCPercent)
}

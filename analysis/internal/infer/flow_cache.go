package infer

import (
	"math/bits"

	"tua/analysis/internal/bind"
	"tua/analysis/internal/types"
)

type flowKey struct {
	path bind.PathID
	flow bind.FlowID
	base uint64
}

type flowAnswer struct {
	flowKey
	typ types.Type
}

// flowCache holds the types of paths at flow nodes. It is the checker's busiest table, and so is not a Go map.
type flowCache struct {
	// entries is open-addressed. Its length is a power of two, and it is never full. A free entry has no path.
	entries []flowAnswer
	used    int
}

// cacheSizeFor returns a number of entries that mostly does for a file.
func cacheSizeFor(file *bind.File) int { return 1 << bits.Len(uint(len(file.Flow))) }

// place returns the entry of a key, or the free one where it belongs.
func (c *flowCache) place(key flowKey) *flowAnswer {
	const scatter = 0x9E3779B97F4A7C15
	for at, mask := ((uint64(key.path)<<32|uint64(key.flow))*scatter>>32+key.base)*scatter>>32, uint64(len(c.entries)-1); ; at++ {
		if entry := &c.entries[at&mask]; entry.flowKey == key || entry.path == 0 {
			return entry
		}
	}
}

// get returns nil when there is no answer.
func (c *flowCache) get(key flowKey) types.Type { return c.place(key).typ }

// set with nil takes an answer back.
func (c *flowCache) set(key flowKey, t types.Type) {
	entry := c.place(key)
	if entry.path == 0 {
		c.used++
	}
	if *entry = (flowAnswer{key, t}); 2*c.used < len(c.entries) {
		return
	}
	old := c.entries
	c.entries, c.used = make([]flowAnswer, 4*len(old)), 0
	for _, entry := range old {
		if entry.typ != nil {
			c.set(entry.flowKey, entry.typ)
		}
	}
}

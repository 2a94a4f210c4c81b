// Package deepstack readies a new goroutine for walking syntax trees.
package deepstack

import "runtime"

// Reserve grows the caller's stack in one step, while it is cheap to move. Go would otherwise double it again and again,
// deep inside a walk, which takes a fiftieth of the time of an edit.
//
//go:noinline
func Reserve() {
	var frame [40 << 10]byte
	runtime.KeepAlive(&frame)
}

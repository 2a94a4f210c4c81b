// Package prefetch brings lists into the processor's cache. One sweep in order costs far less than the misses of a
// walk that jumps about in them, as a walk of a tree that was parsed a while ago does.
package prefetch

import (
	"runtime"
	"unsafe"
)

const cacheLine = 64

// Slice reads through a list, which nobody may be changing.
func Slice[T any](list []T) {
	var item T
	Text(unsafe.String((*byte)(unsafe.Pointer(unsafe.SliceData(list))), len(list)*int(unsafe.Sizeof(item)))) //nolint:gosec // It is only read.
}

// Text reads through a string.
func Text(text string) {
	var sum byte
	for at := 0; at < len(text); at += cacheLine {
		sum += text[at]
	}
	runtime.KeepAlive(sum)
}

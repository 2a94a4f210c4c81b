// Package src compiles the parser that tree-sitter generates from grammar.js, in the folder where editors look for it.
package src

// #cgo CFLAGS: -std=c11
// const void *tree_sitter_tua(void);
import "C"

import "unsafe"

// Language returns the generated TSLanguage.
func Language() unsafe.Pointer { return C.tree_sitter_tua() }

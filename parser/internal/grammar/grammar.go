// Package grammar runs the tree-sitter grammar of Tua and Lua.
//
// Tree-sitter is given tokens, not text: each byte of its input is one terminal, so the offsets of its nodes are
// token indexes. That leaves one lexer to know about encodings and line breaks, and lets recovery add or drop a token
// without moving any text.
package grammar

//go:generate tree-sitter generate --abi 14

// #cgo CFLAGS: -std=c11
// #include "bridge.h"
import "C"

import (
	"context"
	"errors"
	"sync"
	"unsafe"

	sitter "github.com/smacker/go-tree-sitter"
)

// Terminal is a token of the grammar. The zero value is the end of the input.
type Terminal uint8

// Node is a use of a rule. It has the layout of TuaNode in bridge.h.
type Node struct {
	Rule       Rule
	Depth      uint16 // 1 for a statement at the top level; it stops growing at the largest value
	First, End int32  // a half-open range of tokens
}

// Grammar is the loaded grammar. It is safe for concurrent use.
type Grammar struct {
	table
	terminals map[string]Terminal
	rules     []Rule // by symbol
	parsers   sync.Pool
}

// Load returns the grammar.
var Load = sync.OnceValue(load)

// Terminal returns the token that grammar.js calls name.
func (g *Grammar) Terminal(name string) (Terminal, bool) {
	terminal, ok := g.terminals[name]
	return terminal, ok
}

// Byte returns the terminal as it is written in the input of Parse.
func (t Terminal) Byte() byte { return byte(t) + C.TUA_TERMINAL_BASE }

// Parse reads a chunk, which must be one that Stacks has taken whole:
// tree-sitter's own error recovery can take quadratic time.
func (g *Grammar) Parse(input []byte) (Tree, error) {
	parser := g.parsers.Get().(*sitter.Parser)
	defer g.parsers.Put(parser)
	tree, err := parser.ParseCtx(context.Background(), nil, input)
	if err != nil {
		parser.Reset()
		return Tree{}, err
	}
	defer tree.Close()
	if tree.RootNode().HasError() {
		return Tree{}, errors.New("tree-sitter refused what its table takes")
	}
	root := *(*C.TSNode)(unsafe.Pointer(tree.RootNode())) // A sitter.Node starts with its TSNode.
	nodes := make([]Node, C.ts_node_descendant_count(root)-1)
	C.tua_flatten(root, (*C.TuaNode)(unsafe.Pointer(unsafe.SliceData(nodes))))
	for i := range nodes {
		nodes[i].Rule = g.rules[nodes[i].Rule]
	}
	return Tree{input, nodes}, nil
}

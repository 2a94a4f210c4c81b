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
	"runtime"
	"slices"
	"sync"
	"unsafe"

	sitter "github.com/smacker/go-tree-sitter"
)

// Terminal is a token of the grammar. The zero value is the end of the input.
type Terminal uint8

// Node is a use of a rule. It has the layout of TuaNode in bridge.h.
type Node struct {
	Rule       Rule
	Depth      uint16 // 1 for a statement at the top level; it stops growing at maxNodeDepth
	First, End int32  // a half-open range of tokens
}

const maxNodeDepth = 1<<16 - 1

// Grammar is the loaded grammar. It is safe for concurrent use.
type Grammar struct {
	table
	pinned    runtime.Pinner // the table, which C reads too
	terminals map[string]Terminal
	rules     []Rule // by symbol
	abridger  abridger
	splitter  splitter
	known     knownForms
	parsers   sync.Pool // of *parser
}

// parser is tree-sitter's, with the buffers of one Parse.
type parser struct {
	*sitter.Parser
	short abridged
	split split
	batch []byte
	nodes []Node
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

// Parse returns the nodes of a chunk in preorder, in the room of an old list. The chunk must be one that Stacks has
// taken whole: tree-sitter's own error recovery can take quadratic time.
func (g *Grammar) Parse(input []byte, room []Node) ([]Node, error) {
	p := g.parsers.Get().(*parser)
	defer g.parsers.Put(p)
	g.abridger.abridge(input, &p.short)
	g.splitter.split(p.short.input, &p.split)
	if err := g.findForms(p); err != nil {
		return nil, err
	}
	p.nodes, _ = p.split.join(p.nodes[:0], 0, 0)
	return p.short.restore(p.nodes, room), nil
}

// parse leaves the nodes of an input in p.
func (g *Grammar) parse(p *parser, input []byte) error {
	tree, err := p.ParseCtx(context.Background(), nil, input)
	if err != nil {
		p.Reset()
		return err
	}
	defer tree.Close()
	if tree.RootNode().HasError() {
		return errors.New("tree-sitter refused what its table takes")
	}
	root := *(*C.TSNode)(unsafe.Pointer(tree.RootNode())) // A sitter.Node starts with its TSNode.
	count := int(C.ts_node_descendant_count(root) - 1)
	p.nodes = slices.Grow(p.nodes[:0], count)[:count]
	C.tua_flatten(root, (*C.TuaNode)(unsafe.Pointer(unsafe.SliceData(p.nodes))))
	for i := range p.nodes {
		p.nodes[i].Rule = g.rules[p.nodes[i].Rule]
	}
	return nil
}

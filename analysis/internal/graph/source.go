package graph

import (
	"slices"
	"sync"
	"sync/atomic"

	"tua/analysis/internal/bind"
	"tua/analysis/internal/pointsto"
	"tua/parser"
	"tua/workspace"
)

// Source is one text of one file.
type Source struct {
	workspace.File
	Library  bool // part of a type library
	Vendored bool
	Test     bool // sees Busted
	// TextMemo is for values that others derive from the text alone. They outlast the tree, so they must hold no node
	// or symbol. See TreeMemo.
	TextMemo Memo

	options parser.Options
	special map[string]string // as in workspace.Config

	tree   evictable[tree]
	usage  usage
	digest atomic.Pointer[digest]
	input  atomic.Pointer[pointsto.Input]
	lines  func() *parser.Lines

	// kept holds the last outcome of each stage, apart for lasting graphs and trials.
	kept [stages][2]atomic.Pointer[validated]
}

// tree is a parsed and bound text. Both files are inside it, so that whoever holds either keeps all of it alive.
type tree struct {
	syntax   parser.File
	bound    bind.File
	panicked error
	Memo
}

// digest is what other files ask of a tree. It outlasts the tree.
type digest struct {
	kind            parser.Kind
	broken, refused bool
	defines         []bind.Definition
	requires        []bind.Require // without their nodes
}

func newSource(file *workspace.File, options parser.Options, special map[string]string) *Source {
	text := file.Text
	return &Source{File: *file, options: options, special: special, lines: sync.OnceValue(func() *parser.Lines { return parser.NewLines(text) })}
}

func (s *Source) parse() *tree {
	t, options := &tree{}, s.options
	options.AbridgeData = true
	t.panicked = Guard(func() {
		t.syntax = *parser.Parse(s.Text, options)
		t.bound = *bind.WithSpecial(&t.syntax, s.special)
	})
	if t.panicked != nil {
		t.syntax = parser.File{Text: s.Text, Options: options, Body: &parser.Block{}, Refused: true}
		t.bound = *bind.Bind(&t.syntax)
	}
	requires := slices.Clone(t.bound.Requires)
	for i := range requires {
		requires[i].Node = nil
	}
	s.digest.Store(&digest{t.syntax.Options.Kind, len(t.syntax.Errors) > 0, t.syntax.Refused, t.bound.Defines, requires})
	return t
}

// keptTree returns the tree, and keeps it until the file has gone unused for a while.
func (s *Source) keptTree() *tree {
	s.usage.markUsed()
	return s.tree.get(s.parse, true)
}

// peekTree returns the tree. If the file is evicted, it stays so, and the tree lasts only while someone holds it.
func (s *Source) peekTree() *tree { return s.tree.get(s.parse, !s.usage.evicted.Load()) }

func (s *Source) digested() *digest {
	if s.digest.Load() == nil {
		s.peekTree()
	}
	return s.digest.Load()
}

// IsTua reports whether the file is named as a Tua file, even if it is generated and so parsed as Lua.
func (s *Source) IsTua() bool { return s.options.Kind != parser.Lua }

// Reported reports whether the file's findings are shown.
func (s *Source) Reported() bool { return !s.Library && !s.Vendored }

// Syntax returns the tree, which is empty for a file that could not be read, and lacks the bulk of a tile map.
func (s *Source) Syntax() *parser.File { return &s.keptTree().syntax }

// Bound returns the names and flow graph.
func (s *Source) Bound() *bind.File { return &s.keptTree().bound }

// Peek is Bound for a pass over many files, which should not bring them all back into memory. Its nodes are those of
// later calls only while the caller holds the result.
func (s *Source) Peek() *bind.File { return &s.peekTree().bound }

// TreeMemo is for values that others derive from the text alone, and that hold nodes or symbols. It is evicted with the tree.
func (s *Source) TreeMemo() *Memo { return &s.keptTree().Memo }

// Reparse returns a new and whole tree that the source does not keep. It is cheaper than Syntax for a caller that needs no names.
func (s *Source) Reparse() *parser.File { return parser.Parse(s.Text, s.options) }

// Kind returns the language that the text is parsed as. It needs no tree.
func (s *Source) Kind() parser.Kind { return s.digested().kind }

// Defines returns bind.File.Defines. It needs no tree.
func (s *Source) Defines() []bind.Definition { return s.digested().defines }

// Panicked returns the *Panic that left the tree empty, or nil.
func (s *Source) Panicked() error { return s.peekTree().panicked }

// Lines returns the line index.
func (s *Source) Lines() *parser.Lines { return s.lines() }

// opaque reports whether nothing is known of what the file holds.
func (s *Source) opaque() bool { return s.Fault != "" || s.digested().refused }

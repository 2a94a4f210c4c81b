// Package parser turns the text of one Tua or Lua file into a syntax tree, its comments and its syntax errors.
// It knows no other file. Trees are immutable once Parse returns, and positions are byte offsets into the text.
package parser

import (
	"slices"

	"tua/internal/prefetch"
)

// Span is a half-open range of byte offsets.
type Span struct{ Start, End int32 }

// Extent returns s, so that every node that embeds a Span is a Node.
func (s Span) Extent() Span { return s }

// Contains reports whether offset lies in s, both ends included, as a cursor does.
func (s Span) Contains(offset int32) bool { return s.Start <= offset && offset <= s.End }

// Kind says which language a file is written in.
type Kind uint8

// The kinds of source file.
const (
	Lua          Kind = iota // plain Lua, or a Tua file marked `--!tua generated`
	Tua                      // Tua source
	Declarations             // a .d.tua file
)

// Dialect is the Lua compiler whose syntax a plain Lua file must suit.
type Dialect uint8

// The supported compilers.
const (
	LuaJIT Dialect = iota
	Lua51
	Lua52
	Lua53
	Lua54
	Lua55
)

// Options are all that a parse depends on beside the text.
type Options struct {
	Kind    Kind
	Dialect Dialect
	// Compounds are the assignments such as `+=` that plain Lua may have, as it does in some hosts.
	Compounds Compounds
	// AbridgeData leaves most of a tile map out of the tree, for callers that want its types and not its values.
	// Once a file's tables have started with 4,096 plain numbers in all, each further run of them keeps about 16.
	AbridgeData bool
}

// Compounds is a set of compound assignments.
type Compounds uint32

// CompoundsOf returns the set of some signs, such as "+=". It leaves out any that the grammar lacks.
func CompoundsOf(signs ...string) (set Compounds) {
	for op := Concat; op <= Power; op++ {
		if slices.Contains(signs, op.String()+"=") {
			set |= 1 << op
		}
	}
	return set
}

// File is a parsed file. It has a tree however broken its text is.
type File struct {
	Text     string
	Options  Options // Kind is Lua for a generated Tua file
	Body     *Block
	Comments []Comment // all of them, in source order
	Docs     []*Doc    // the runs of `---` comments that hold a tag, in source order
	Errors   []Error   // in source order
	IDs      int32     // every ID in the tree is below this
	// Skipped lists the text that recovery could not turn into nodes. Names in it may be definitions or uses.
	// Like Repaired, it is in source order, and no two of its spans touch.
	Skipped []Span
	// Repaired lists the places where recovery added or dropped text. What touches one is not to be trusted.
	Repaired []Span
	// Refused is set when the file is over a limit or is not source text. Body is then empty.
	Refused bool

	slabs        []prefetcher // hold most of the tree
	docsByTarget []*Doc
	docTargets   []int32 // of those, for a quick search
}

// Prefetch speeds a walk of the whole tree that is about to begin, by bringing it into the processor's cache.
func (f *File) Prefetch() {
	prefetch.Text(f.Text)
	for _, slab := range f.slabs {
		slab.prefetch()
	}
}

// Source returns the text of a node or span.
func (f *File) Source(n Node) string {
	s := n.Extent()
	return f.Text[s.Start:s.End]
}

// Comment is one comment, from its `--` to the end of its line (terminator excluded) or its closing bracket.
type Comment struct {
	Span
	Long bool // written with long brackets
}

// Error is a syntax error, or a construct that the file's kind or dialect does not allow.
type Error struct {
	Span
	Code    string // TL0001, TL0002, TL0004, or TL1008 for a malformed class or protocol
	Message string
	Repair  []Edit // when not empty, edits that should mend it
}

// Edit replaces a span of the text.
type Edit struct {
	Span
	Text string
}

package bind

// The flow graph points backwards: each node names the nodes that control can come from, so the type of a variable
// at a use is found by walking back to the assignments and guards that reach it. Nodes are numbered in source order,
// and only the back edges of a Loop point to a higher number. A declaration has no node: a walk that gets below
// Symbol.Born has passed it.

import (
	"slices"
	"strconv"

	"tua/parser"
)

// FlowID names a node of the flow graph.
type FlowID uint32

// Unreachable is the flow of code that no path reaches.
const Unreachable FlowID = 0

// FlowKind says what happens at a flow node.
type FlowKind uint8

// The kinds of flow node.
const (
	FlowStart  FlowKind = iota + 1 // a function begins; Prev is where it was created
	FlowAssign                     // Node, the target, is assigned; Path is zero when it is no path
	FlowGuard                      // Node, a test of Path, came out as Holds
	FlowCall                       // Node is called: every call in Tua, only call statements in Lua
	FlowCast                       // Node, a *Cast, retypes Path
	FlowJoin                       // Inputs meet
	FlowLoop                       // Inputs meet: first the entry, then the back edges
)

// Flow is a node of the flow graph.
type Flow struct {
	Kind  FlowKind
	Holds bool
	Prev  FlowID
	Path  PathID
	meets uint32 // one more than its place in File.inputs, or zero
	Node  parser.Node
}

// Inputs returns the nodes that meet at a join or a loop, and nil for any other node.
func (f *File) Inputs(node *Flow) []FlowID {
	if node.meets == 0 {
		return nil
	}
	return f.inputs[node.meets-1]
}

// Cast is a `---@cast` comment.
type Cast struct {
	parser.Span
	Parts []parser.CastPart
}

// PathID names a variable, or a chain of fields on one, that is assigned or guarded somewhere. Zero is none.
type PathID uint32

// Path describes a PathID.
type Path struct {
	Root    SymbolID
	Parent  PathID // zero for the variable itself
	Name    string // the last field's name; empty for a variable and for a key that is no string
	First   FlowID // no node below this concerns the path
	Guarded bool   // it, or one of its fields, is tested
	// Retyped is set when a cast, or a test of its type, may tell what an unknown value is.
	Retyped bool
}

type pathKey struct {
	parent PathID
	name   string
	key    SymbolID
}

// longestPath bounds the fields in a path, which keeps long chains linear.
const longestPath = 8

// PathOf returns the path that e reads, or zero when nothing in the file assigns or guards it.
func (f *File) PathOf(e parser.Expr) PathID {
	switch e := e.(type) {
	case *parser.Name:
		return f.Symbols[f.slots[e.ID]].Path
	case *parser.Field:
		return PathID(f.slots[e.ID])
	case *parser.Index:
		return PathID(f.slots[e.ID])
	case *parser.Paren:
		return f.PathOf(e.Inner)
	}
	return 0
}

// access is a field or an index, and what it is applied to.
type access struct{ expr, object parser.Expr }

// findPaths gives each access its path, once all the paths are known.
func (b *binder) findPaths() {
	for _, a := range b.accesses { // An object comes before what is applied to it.
		if parent := b.PathOf(a.object); parent != 0 {
			if _, key, ok := b.step(a.expr); ok {
				key.parent = parent
				b.slots[a.expr.ExprID()] = uint32(b.pathIDs[key])
			}
		}
	}
}

// step splits the last key off a path. A key may be a name, a string, a number or a variable.
func (f *File) step(e parser.Expr) (object parser.Expr, key pathKey, ok bool) {
	if object, name, ok := Member(e); ok {
		return object, pathKey{name: name}, true
	}
	index, ok := e.(*parser.Index)
	if !ok {
		return nil, key, false
	}
	switch k := index.Key.(type) {
	case *parser.Name:
		return index.Object, pathKey{key: f.SymbolOf(k)}, true
	case *parser.Number:
		return index.Object, pathKey{name: strconv.FormatFloat(k.Value, 'g', -1, 64), key: ^SymbolID(0)}, true
	case *parser.Field:
		if s := f.Symbol(k.Object); s != nil {
			return index.Object, pathKey{name: k.Name.Text, key: f.SymbolOf(k.Object.(*parser.Name))}, true
		}
	}
	return nil, key, false
}

// Within reports whether path is ancestor or a chain of fields on it.
func (f *File) Within(path, ancestor PathID) bool {
	for ; path != 0; path = f.Paths[path].Parent {
		if path == ancestor {
			return true
		}
	}
	return false
}

// internPath returns the path that e reads, creating it if need be, or zero when e is no path.
func (b *binder) internPath(e parser.Expr, room int) PathID {
	e = parser.Unparen(e)
	if name, ok := e.(*parser.Name); ok {
		return b.symbolPath(b.SymbolOf(name))
	}
	object, key, ok := b.step(e)
	if !ok || room == 0 {
		return 0
	}
	if key.parent = b.internPath(object, room-1); key.parent == 0 {
		return 0
	}
	id := b.pathIDs[key]
	if id == 0 {
		id = PathID(len(b.Paths))
		path := Path{Root: b.Paths[key.parent].Root, Parent: key.parent, First: FlowID(len(b.Flow))}
		if key.key == 0 {
			path.Name = key.name
		}
		b.Paths = append(b.Paths, path)
		b.pathIDs[key] = id
	}
	return id
}

func (b *binder) symbolPath(id SymbolID) PathID {
	s := &b.Symbols[id]
	if s.Path == 0 && id != 0 {
		s.Path = PathID(len(b.Paths))
		b.Paths = append(b.Paths, Path{Root: id, First: FlowID(len(b.Flow))})
	}
	return s.Path
}

func (b *binder) newFlow(node Flow) FlowID {
	b.Flow = append(b.Flow, node)
	return FlowID(len(b.Flow) - 1)
}

func (b *binder) newMeeting(kind FlowKind, inputs []FlowID) FlowID {
	b.inputs = append(b.inputs, inputs)
	return b.newFlow(Flow{Kind: kind, meets: uint32(len(b.inputs))})
}

// after returns a new node that follows prev. Nothing follows Unreachable.
func (b *binder) after(prev FlowID, node Flow) FlowID {
	if prev == Unreachable {
		return Unreachable
	}
	node.Prev = prev
	return b.newFlow(node)
}

// join returns the flow where control from any of inputs meets.
func (b *binder) join(inputs ...FlowID) FlowID {
	if len(inputs) == 2 && (inputs[0] == inputs[1] || min(inputs[0], inputs[1]) == Unreachable) {
		return max(inputs[0], inputs[1])
	}
	live := slices.Clone(inputs)
	slices.Sort(live)
	live = slices.Compact(live)
	if len(live) > 0 && live[0] == Unreachable {
		live = live[1:]
	}
	switch len(live) {
	case 0:
		return Unreachable
	case 1:
		return live[0]
	}
	return b.newMeeting(FlowJoin, live)
}

func (b *binder) beginLoop() FlowID {
	if b.flow != Unreachable {
		b.flow = b.newMeeting(FlowLoop, []FlowID{b.flow})
	}
	return b.flow
}

func (b *binder) loopBack(head, from FlowID) {
	if head != Unreachable && from != Unreachable && from != head {
		inputs := &b.inputs[b.Flow[head].meets-1]
		*inputs = append(*inputs, from)
	}
}

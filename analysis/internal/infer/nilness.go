package infer

// A test of nil speaks of a Lua field, global or captured variable only until the next call, which may set it, as in
// `if not self.image then self:load() end`. In return, a test that has just failed shows even an untyped value to be nil.

import (
	"slices"

	"tua/analysis/internal/bind"
	"tua/analysis/internal/types"
	"tua/parser"
)

// nearbyNodes bounds the search for the test or assignment that a use follows.
const nearbyNodes = 12

// lastWord returns the guard or assignment of e that every path to it passes last, when there is one close by.
func (c *checker) lastWord(e parser.Expr, path bind.PathID) *bind.Flow {
	id := c.FlowAt(e)
	for range nearbyNodes {
		switch node := &c.Flow[id]; {
		case id == bind.Unreachable || node.Kind == bind.FlowStart || c.Inputs(node) != nil:
			return nil
		case node.Path == path && node.Kind != bind.FlowCast:
			return node
		case node.Kind == bind.FlowCast || node.Kind == bind.FlowAssign && (c.Symbol(e) == nil || c.Symbol(e).Kind == bind.Global):
			return nil // It may be to this field under another name.
		default:
			id = node.Prev
		}
	}
	return nil
}

// mayHaveChanged reports whether code that cannot be followed may have assigned e since node, which may be nil.
func (c *checker) mayHaveChanged(e parser.Expr, node *bind.Flow) bool {
	if s := c.Symbol(e); s != nil && s.Kind != bind.Global && !s.WrittenInClosure {
		return false
	}
	if node == nil {
		return true
	}
	next, _ := slices.BinarySearch(c.CallEnds, node.Node.Extent().End+1)
	return next < len(c.CallEnds) && c.CallEnds[next] <= e.Extent().Start
}

// unlessStale returns the narrowed type of e, or `any` in place of a nil that may no longer hold.
func (c *checker) unlessStale(e parser.Expr, path bind.PathID, t, declared types.Type) types.Type {
	if (t == types.Nil || t == types.False) && !c.tua && c.mayHaveChanged(e, c.lastWord(e, path)) {
		return types.Loose(declared)
	}
	return t
}

// justFoundNil reports whether the test that e follows has shown it to be nil or false.
func (c *checker) justFoundNil(e parser.Expr) bool {
	path := c.PathOf(e)
	if path == 0 || !c.Paths[path].Guarded {
		return false
	}
	node := c.lastWord(e, path)
	if node == nil || node.Kind != bind.FlowGuard {
		return false
	}
	absent := !node.Holds
	switch test := node.Node.(type) {
	case *parser.Binary:
		absent = bind.KindOf(test.Right) == bind.NilValue && c.PathOf(test.Left) == path && node.Holds == (test.Op == parser.Equal)
	case *parser.Call:
		absent = false
	}
	return absent && !c.mayHaveChanged(e, node)
}

// justFoundString reports whether the test that a Lua variable follows has shown it to equal a string.
func (c *checker) justFoundString(e parser.Expr) bool {
	s := c.Symbol(e)
	if c.tua || s == nil || s.Path == 0 {
		return false
	}
	node := c.lastWord(e, s.Path)
	if node == nil || node.Kind != bind.FlowGuard {
		return false
	}
	tag, equal := c.comparedTag(node)
	return tag != nil && equal && !c.mayHaveChanged(e, node)
}

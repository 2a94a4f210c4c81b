package infer

// Whether control can get to the end of a function.

import (
	"tua/analysis/internal/bind"
	"tua/analysis/internal/types"
	"tua/parser"
)

// isDeadEnd reports whether a Lua function is not meant to get past a node: a call that raises an error, or the failed
// test of the last case that a value can be.
func (c *checker) isDeadEnd(node bind.Flow) bool {
	if call, ok := node.Node.(*parser.Call); ok && node.Kind == bind.FlowCall {
		f, ok := types.Likely(c.TypeOf(call.Callee)).(*types.Func)
		return ok && f.Raises
	}
	if c.contradictsPrevious(node) {
		return true
	}
	comparison, ok := node.Node.(*parser.Binary)
	if !ok || node.Kind != bind.FlowGuard || bind.KindOf(comparison.Right) == bind.NilValue {
		return false
	}
	test := (&walk{checker: c}).test(&node)
	for _, subject := range c.Subjects(comparison) {
		if subject == nil || c.PathOf(subject) != node.Path {
			continue
		}
		if cases := c.sys.CountNumbers(c.TypeOf(subject)); cases > 1 {
			return node.Holds != (comparison.Op == parser.Equal) && c.timesTested(node.Path) >= cases
		}
		return test != nil && test(c.sys.Expand(c.TypeOf(subject))) == types.Never
	}
	return false
}

// contradictsPrevious reports whether a guard and the one just before it rule out both values of a boolean, as the
// failures of `if b` and `elseif not b` do.
func (c *checker) contradictsPrevious(node bind.Flow) bool {
	previous := c.Flow[node.Prev]
	if node.Kind != bind.FlowGuard || previous.Kind != bind.FlowGuard || previous.Path != node.Path {
		return false
	}
	first, firstKnown := truthShown(previous)
	second, secondKnown := truthShown(node)
	return firstKnown && secondKnown && first != second
}

// truthShown returns the value that a guard shows a boolean to have.
func truthShown(guard bind.Flow) (value, known bool) {
	comparison, ok := guard.Node.(*parser.Binary)
	if !ok {
		_, isProbe := guard.Node.(*parser.Call)
		return guard.Holds, !isProbe
	}
	constant, ok := comparison.Right.(*parser.Bool)
	return ok && constant.Value == (guard.Holds == (comparison.Op == parser.Equal)), ok
}

// timesTested counts the tests of a path in the function being checked.
func (c *checker) timesTested(path bind.PathID) (n int) {
	for _, node := range c.Flow[c.fn.bound.Start : max(c.fn.bound.Start, c.fn.bound.End)+1] {
		if node.Kind == bind.FlowGuard && node.Path == path && !node.Holds {
			n++
		}
	}
	return n
}

// startReaches reports whether control can get from the start of the function to one of exits without passing a node
// that blocks, which may be nil, holds for.
func (c *checker) startReaches(exits []bind.FlowID, blocks func(bind.Flow) bool) bool {
	var seen map[bind.FlowID]bool
	for len(exits) > 0 {
		id := exits[len(exits)-1]
		exits = exits[:len(exits)-1]
		for id != bind.Unreachable {
			node := &c.Flow[id]
			if node.Kind == bind.FlowStart {
				return true
			}
			if call, ok := node.Node.(*parser.Call); ok && node.Kind == bind.FlowCall && c.exprs[call.ID] == types.Never || blocks != nil && blocks(*node) {
				break
			}
			if c.Inputs(node) != nil && !seen[id] {
				if seen == nil {
					seen = map[bind.FlowID]bool{}
				}
				seen[id] = true
				exits = append(exits, c.Inputs(node)...)
			}
			id = node.Prev
		}
	}
	return false
}

package grammar

import "sort"

// Tree is an input and its nodes in preorder. It never changes, and holds no memory of C's.
type Tree struct {
	Input []byte
	Nodes []Node
}

// Reparse is Parse for an input that may differ little from an old one, and gives the same nodes.
//
// It finds two statements of one block of the old tree that have the change between their starts, and parses only
// from the first up to the second. That stretch must be a chunk by itself; if it is not, a block further out is tried.
func (g *Grammar) Reparse(old Tree, input []byte) (Tree, error) {
	shared, before, after := min(len(old.Input), len(input)), 0, 0
	for before < shared && old.Input[before] == input[before] {
		before++
	}
	if before == len(input) && before == len(old.Input) && old.Input != nil {
		return old, nil
	}
	for after < shared-before && old.Input[len(old.Input)-1-after] == input[len(input)-1-after] {
		after++
	}
	const attempts = 4
	change, growth := Node{First: int32(before), End: int32(len(old.Input) - after)}, int32(len(input)-len(old.Input))
	left, depth := sort.Search(len(old.Nodes), func(i int) bool { return old.Nodes[i].First >= change.First }), uint16(1<<16-1)
	for tried := 0; tried < attempts; {
		if left = old.statementBefore(left, depth); left < 0 {
			break
		}
		depth = old.Nodes[left].Depth - 1
		right, end := g.statementAfter(old, left, change.End)
		if right < 0 {
			continue
		}
		tried++
		if stretch := input[old.Nodes[left].First : end+growth]; g.isChunk(stretch) {
			part, err := g.Parse(stretch)
			if err != nil || !part.endsInReturn() || right == len(old.Nodes) {
				return Tree{input, old.replace(left, right, part.Nodes, growth)}, err
			}
		}
	}
	return g.Parse(input)
}

// isStatement reports whether a node is surely a statement. A call below the top level may be a value.
func (n Node) isStatement() bool {
	switch n.Rule {
	case LocalStatement, LocalFunction, FunctionStatement, Assignment, CompoundAssignment, DoStatement, WhileStatement,
		RepeatStatement, IfStatement, NumericFor, GenericFor:
		return true
	}
	return n.Depth == 1
}

// statementBefore returns the last statement before a node that is no deeper than depth, or -1.
func (t Tree) statementBefore(at int, depth uint16) int {
	for at--; at >= 0 && (t.Nodes[at].Depth > depth || !t.Nodes[at].isStatement()); {
		at--
	}
	return at
}

// statementAfter returns the first statement from a token on that shares its block with another, and where it starts.
// The end of the input counts as one at the top level. One that starts with `(` does not: it could become a call.
func (g *Grammar) statementAfter(t Tree, sibling int, token int32) (at int, first int32) {
	depth, paren := t.Nodes[sibling].Depth, g.terminals["("].Byte()
	for at = sibling + 1; at < len(t.Nodes) && t.Nodes[at].Depth >= depth; at++ {
		if n := t.Nodes[at]; n.Depth == depth && n.First >= token && n.isStatement() && t.Input[n.First] != paren {
			return at, n.First
		}
	}
	if depth > 1 {
		return -1, 0
	}
	return at, int32(len(t.Input))
}

func (g *Grammar) isChunk(input []byte) bool {
	var stacks Stacks
	stacks.Reset(g)
	stack, ok := Start, true
	for i := 0; ok && i < len(input); i++ {
		stack, ok = stacks.Shift(stack, Terminal(input[i]-Terminal(0).Byte()))
	}
	return ok && stacks.Takes(stack, 0)
}

// endsInReturn reports whether what comes after a chunk could become the value of its last statement.
func (t Tree) endsInReturn() bool {
	last := t.statementBefore(len(t.Nodes), 1)
	return last >= 0 && t.Nodes[last].Rule == ReturnStatement
}

// replace returns the nodes with those from left up to right replaced by a chunk's.
func (t Tree) replace(left, right int, part []Node, growth int32) []Node {
	start := t.Nodes[left]
	nodes := append(make([]Node, 0, len(t.Nodes)-(right-left)+len(part)), t.Nodes[:left]...)
	for i := range nodes {
		if nodes[i].End > start.First {
			nodes[i].End += growth
		}
	}
	for _, n := range part {
		depth := min(int(n.Depth)+int(start.Depth)-1, 1<<16-1)
		nodes = append(nodes, Node{n.Rule, uint16(depth), n.First + start.First, n.End + start.First})
	}
	for _, n := range t.Nodes[right:] {
		nodes = append(nodes, Node{n.Rule, n.Depth, n.First + growth, n.End + growth})
	}
	return nodes
}

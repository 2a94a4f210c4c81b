package grammar

// table is the LR table that tree-sitter generated.
type table struct {
	width   int
	cells   []uint16 // by state and symbol: for a terminal, its entry in actions; for a rule, the next state
	actions []action // each entry is a header, whose kind is a count, and then its actions
	shifts  int      // the entries from here on each shift to one state, in the order of the states
}

// action has the layout of TSParseAction.
type action struct {
	kind     uint8
	children uint8  // of a reduction
	target   uint16 // the state after a shift, or the symbol of a reduction
	extra    bool   // of a shift: the token is a comment
	_        [3]uint8
}

func (a action) isExtra() bool { return a.kind == shiftAction && a.extra }

const (
	shiftAction = iota
	reduceAction
	acceptAction
)

// Stacks runs the grammar's table without building a tree, to learn whether a token can come next.
// A Stack never changes, so trying several continuations of one costs no copy.
type Stacks struct {
	table
	frames []frame
}

type frame struct {
	below        Stack
	state, depth uint16
}

// Stack is the state of a parse after some tokens.
type Stack int32

// Start is the Stack before the first token.
const Start Stack = 0

// MaxDepth is the most symbols that a Stack holds. Shift refuses a token that would pass it.
const MaxDepth = 4000

// Reset forgets every Stack but Start.
func (s *Stacks) Reset(g *Grammar) {
	s.table, s.frames = g.table, append(s.frames[:0], frame{state: 1})
}

// Mark returns a point that Release can go back to.
func (s *Stacks) Mark() int { return len(s.frames) }

// Release forgets the stacks made since a Mark.
func (s *Stacks) Release(mark int) { s.frames = s.frames[:mark] }

// Depth returns how many symbols a stack holds.
func (s *Stacks) Depth(stack Stack) int { return int(s.frames[stack].depth) }

// Shift returns the stack after one more token, or false if the token cannot come next.
func (s *Stacks) Shift(stack Stack, terminal Terminal) (Stack, bool) {
	top, last, ok := s.reduce(stack, terminal)
	if !ok || last.kind == acceptAction {
		return stack, ok
	}
	if top != s.frames[stack] {
		stack = Stack(len(s.frames))
		s.frames = append(s.frames, top)
	}
	s.frames = append(s.frames, frame{stack, last.target, top.depth + 1})
	return Stack(len(s.frames) - 1), true
}

// Advance is Shift for a caller that needs no other stack afterwards. It reuses their room.
func (s *Stacks) Advance(stack Stack, terminal Terminal) (Stack, bool) {
	top, last, ok := s.reduce(stack, terminal)
	if !ok || last.kind == acceptAction {
		return stack, ok
	}
	if top != s.frames[stack] {
		stack = top.below + 1
		s.frames = append(s.frames[:stack], top)
	}
	s.frames = append(s.frames[:stack+1], frame{stack, last.target, top.depth + 1})
	return stack + 1, true
}

// Takes reports whether a token can come next.
func (s *Stacks) Takes(stack Stack, terminal Terminal) bool {
	_, _, ok := s.reduce(stack, terminal)
	return ok
}

// reduce makes the reductions that a token calls for. They replace frames only at the top, so one value holds them.
func (s *Stacks) reduce(stack Stack, terminal Terminal) (top frame, last action, ok bool) {
	top = s.frames[stack]
	for {
		entry := s.cells[int(top.state)*s.width+int(terminal)]
		if entry == 0 {
			return top, last, false
		}
		last = s.actions[entry+1]
		if last.kind != reduceAction {
			return top, last, top.depth < MaxDepth
		}
		if last.children == 0 {
			top.below = stack // Only an empty chunk has no children.
		}
		for range int(last.children) - 1 {
			top.below = s.frames[top.below].below
		}
		below := s.frames[top.below]
		top.state, top.depth = s.cells[int(below.state)*s.width+int(last.target)], below.depth+1
	}
}

// Same reports whether two stacks take the same tokens from here on.
func (s *Stacks) Same(a, b Stack) bool {
	for a != b {
		if s.frames[a].state != s.frames[b].state || s.frames[a].depth != s.frames[b].depth {
			return false
		}
		a, b = s.frames[a].below, s.frames[b].below
	}
	return true
}

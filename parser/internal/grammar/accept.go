package grammar

import "sort"

// Acceptor tells whether an input is a chunk. It is Stacks for the usual case, in which nothing is wrong. It remembers
// the last input that it accepted, and after an edit reads only the top-level statements that differ.
type Acceptor struct {
	accepted    []byte
	marks, room []mark
}

// mark is a token that was shifted onto just one symbol. The state of that symbol says all about the tokens before.
type mark struct{ at, state int }

// Accepts reports whether the grammar takes an input whole.
func (a *Acceptor) Accepts(g *Grammar, input []byte) bool {
	before, after := sharedEnds(a.accepted, input)
	marks := a.room[:0]
	marks = append(marks, a.marks[:a.marksBefore(before)]...)
	growth := len(input) - len(a.accepted)
	var from mark
	if len(marks) > 0 {
		from, marks = marks[len(marks)-1], marks[:len(marks)-1]
	}
	ok := g.read(input, from, func(m mark) (known bool) {
		if m.at >= len(input)-after {
			if rest := a.marks[a.marksBefore(m.at-growth):]; len(rest) > 0 && rest[0] == (mark{m.at - growth, m.state}) {
				for _, old := range rest {
					marks = append(marks, mark{old.at + growth, old.state})
				}
				return true
			}
		}
		marks = append(marks, m)
		return false
	})
	if a.room = marks; ok {
		a.accepted, a.marks, a.room = append(a.accepted[:0], input...), marks, a.marks
	}
	return ok
}

func (a *Acceptor) marksBefore(at int) int {
	return sort.Search(len(a.marks), func(i int) bool { return a.marks[i].at >= at })
}

// sharedEnds returns the lengths of the start and the end that two inputs have in common.
func sharedEnds(a, b []byte) (before, after int) {
	shorter := min(len(a), len(b))
	for before < shorter && a[before] == b[before] {
		before++
	}
	for after < shorter-before && a[len(a)-1-after] == b[len(b)-1-after] {
		after++
	}
	return before, after
}

// read runs the table from a mark, or from the start if that is zero. It ends early at a mark whose rest is known to be good.
func (t *table) read(input []byte, from mark, isKnown func(mark) bool) bool {
	stack, depth := [MaxDepth + 1]uint16{1, uint16(from.state)}, min(from.at, 1)
	for at, state := from.at, int(stack[depth]); ; at++ {
		terminal := 0
		if at < len(input) {
			terminal = int(input[at] - Terminal(0).Byte())
		}
		entry := int(t.cells[state*t.width+terminal])
		for ; entry < t.shifts; entry = int(t.cells[state*t.width+terminal]) {
			next := &t.actions[entry+1]
			if entry == 0 || next.kind != reduceAction {
				return entry != 0 && next.kind == acceptAction
			}
			depth += 1 - int(next.children)
			state = int(t.cells[int(stack[depth-1])*t.width+int(next.target)])
			stack[depth] = uint16(state)
		}
		if depth >= MaxDepth || depth == 1 && isKnown(mark{at, state}) {
			return depth == 1
		}
		depth, state = depth+1, (entry-t.shifts)/2
		stack[depth] = uint16(state)
	}
}

package grammar

import "iter"

// packedTable is the table as tree-sitter generates it.
type packedTable struct {
	width, terminals, states int
	dense                    []uint16 // the rows of the first few states
	// small holds each later state as a count of groups, and then each group as a cell, a count and the symbols.
	small   []uint16
	starts  []uint32 // of each state in small
	actions []action
}

// group is the symbols that share a cell in one state.
type group struct {
	cell    uint16
	symbols []uint16
}

func (t *packedTable) isTerminal(g group) bool { return int(g.symbols[0]) < t.terminals }

func (t *packedTable) groups(state int) iter.Seq[group] {
	return func(yield func(group) bool) {
		if large := t.states - len(t.starts); state >= large {
			rest := t.small[t.starts[state-large]:]
			for count, rest := rest[0], rest[1:]; count > 0 && yield(group{rest[0], rest[2:][:rest[1]]}); count-- {
				rest = rest[2+rest[1]:]
			}
			return
		}
		var alone [1]uint16
		for symbol, cell := range t.dense[state*t.width:][:t.width] {
			if alone[0] = uint16(symbol); cell != 0 && !yield(group{cell, alone[:]}) {
				return
			}
		}
	}
}

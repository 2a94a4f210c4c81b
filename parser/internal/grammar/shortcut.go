package grammar

// shortcut makes a dense table that takes the same input with about half the reductions.
//
// A hidden rule with one child, as `_expression` has, costs tree-sitter a node that nobody sees: a name passes through
// two on its way to being an argument. So wherever a state leads to one that would make such a reduction, it is led
// straight to where the reduction would go. If only some tokens call for the reduction, the way leads to a new state,
// a blend that acts as the first for the other tokens and as the second for those.
func shortcut(packed packedTable, hidden []bool) table {
	s := shortcutter{packedTable: packed, hidden: hidden, blendOf: map[blend]uint16{}}
	s.findUnits()
	rows := s.states + maxBlends
	s.cells = make([]uint16, rows*s.width)
	for state := range s.states {
		s.fill(state)
	}
	for i, b := range s.blends {
		s.fillBlend(s.states+i, b)
	}
	rows = s.states + len(s.blends)
	actions := make([]action, len(s.actions)+2*rows)
	for state := range rows {
		entry := actions[s.shiftTo(uint16(state)):]
		entry[0].kind, entry[1] = 1, action{kind: shiftAction, target: uint16(state)}
	}
	copy(actions, s.actions)
	return table{s.width, s.cells[:rows*s.width], actions, len(s.actions)}
}

const maxBlends = 500 // Past this, a reduction is left as it is.

type shortcutter struct {
	packedTable
	hidden  []bool // by symbol
	cells   []uint16
	units   []unit // by state
	blends  []blend
	blendOf map[blend]uint16
}

// unit is the hidden rule with one child that a state may reduce.
type unit struct {
	symbol uint16 // 0 for none
	always bool   // it does nothing else
}

type blend struct{ first, second uint16 }

func (s *shortcutter) shiftTo(state uint16) uint16 { return uint16(len(s.actions)) + 2*state }

// unitOf returns the hidden rule with one child that an entry reduces, or 0.
func (s *shortcutter) unitOf(entry uint16) uint16 {
	if int(entry) < len(s.actions) && entry != 0 {
		if a := s.actions[entry+1]; a.kind == reduceAction && a.children == 1 && s.hidden[a.target] {
			return a.target
		}
	}
	return 0
}

func (s *shortcutter) findUnits() {
	s.units = make([]unit, s.states)
	for state := range s.states {
		found := unit{always: true}
		for g := range s.groups(state) {
			if !s.isTerminal(g) {
				found.always = false
			} else if symbol := s.unitOf(g.cell); symbol != 0 && (found.symbol == 0 || found.symbol == symbol) {
				found.symbol = symbol
			} else if !s.actions[g.cell+1].isExtra() {
				found.always = false
			}
		}
		s.units[state] = found
	}
}

// fill writes the row of a generated state.
func (s *shortcutter) fill(state int) {
	row := s.cells[state*s.width:][:s.width]
	var gotos [256]uint16
	for g := range s.groups(state) {
		for _, symbol := range g.symbols {
			if int(symbol) >= s.terminals {
				gotos[symbol] = g.cell
			}
		}
	}
	for g := range s.groups(state) {
		cell := g.cell
		if !s.isTerminal(g) {
			cell = s.leadPast(cell, &gotos)
		} else if a := s.actions[cell+1]; a.kind == shiftAction && !a.isExtra() {
			cell = s.shiftTo(s.leadPast(a.target, &gotos))
		}
		for _, symbol := range g.symbols {
			row[symbol] = cell
		}
	}
}

// leadPast returns the state to enter in place of another, given where rules lead from the state before it.
func (s *shortcutter) leadPast(state uint16, gotos *[256]uint16) uint16 {
	unit := s.units[state]
	if unit.symbol == 0 || gotos[unit.symbol] == 0 {
		return state
	}
	b := blend{state, s.leadPast(gotos[unit.symbol], gotos)}
	if unit.always {
		return b.second
	}
	if _, ok := s.blendOf[b]; !ok {
		if len(s.blends) == maxBlends {
			return state
		}
		s.blendOf[b], s.blends = uint16(s.states+len(s.blends)), append(s.blends, b)
	}
	return s.blendOf[b]
}

func (s *shortcutter) fillBlend(state int, b blend) {
	row := s.cells[state*s.width:][:s.width]
	copy(row, s.cells[int(b.second)*s.width:])
	for symbol, cell := range s.cells[int(b.first)*s.width:][:s.width] {
		switch {
		case symbol < s.terminals && s.unitOf(cell) == s.units[b.first].symbol:
		case symbol < s.terminals || cell != 0:
			row[symbol] = cell
		}
	}
}

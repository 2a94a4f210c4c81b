package rules

import "tua/analysis/internal/bind"

// flowSearch walks the flow graph backwards. The walks of one search share the nodes they have passed, so all the reads
// of a variable together cost no more than its scope.
type flowSearch struct {
	passed  []uint32 // by FlowID, the search that last passed the node
	current uint32
	pending []bind.FlowID
	steps   int
}

// searchSteps bounds the searches of one file. A rule reports nothing that rests on a search beyond it.
const searchSteps = 2_000_000

func (p *pass) beginSearch() {
	if p.search.passed == nil {
		p.search.passed = make([]uint32, len(p.Flow))
	}
	p.search.current++
}

func (p *pass) overBudget() bool { return p.search.steps > searchSteps }

// escapes reports whether some way back from a node gets to the start of the function, or below floor, without meeting
// one that stops it.
func (p *pass) escapes(from, floor bind.FlowID, stops func(*bind.Flow) bool) (escaped bool) {
	s := &p.search
	for s.pending = append(s.pending[:0], from); len(s.pending) > 0 && !p.overBudget(); s.steps++ {
		id := s.pending[len(s.pending)-1]
		s.pending = s.pending[:len(s.pending)-1]
		switch node := &p.Flow[id]; {
		case id == bind.Unreachable:
		case id < floor || node.Kind == bind.FlowStart:
			escaped = true
		case s.passed[id] == s.current || stops(node):
		case p.Inputs(node) != nil:
			s.passed[id], s.pending = s.current, append(s.pending, p.Inputs(node)...)
		default:
			s.passed[id], s.pending = s.current, append(s.pending, node.Prev)
		}
	}
	return escaped
}

// readUnassigned returns the first of some reads of a variable that no assignment in its function surely comes before.
func (p *pass) readUnassigned(s *bind.Symbol, reads []read, counts func(read) bool) (first read, found bool) {
	p.beginSearch()
	assigns := func(node *bind.Flow) bool { return node.Kind == bind.FlowAssign && node.Path == s.Path && s.Path != 0 }
	for _, r := range reads {
		if counts(r) && p.escapes(p.FlowAt(r.name), s.Born, assigns) {
			return r, true
		}
	}
	return read{}, false
}

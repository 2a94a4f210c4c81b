package pointsto

import (
	"slices"
)

// Summary is all that other files can feel of one file. It holds no position, and nothing of the tree.
type Summary struct {
	shared *code // the effects, and the terms that they need
	// plain are the stores of primitives in self. The solver needs only those whose names some effect mentions, so
	// typing a new field needs no new solution.
	plain []plainStore
	// needs holds what each function's body proves of its parameters.
	needs [][]Need
	// words are the names that the file has in strings and declared types, sorted.
	words []string
	// patterns are the computed keys that it writes under, such as "on_*".
	patterns []string
}

type plainStore struct {
	name     string
	function int32
	kinds    Flags
}

func (s *Summary) equal(other *Summary) bool {
	return s.shared.equal(other.shared) && slices.Equal(s.plain, other.plain) && slices.Equal(s.words, other.words) &&
		slices.Equal(s.patterns, other.patterns) && slices.EqualFunc(s.needs, other.needs, slices.Equal)
}

// slicer copies the effects of a code, with the terms and locals that they need, and numbers them anew. Two versions of
// a file that differ only in the rest thus give equal slices.
type slicer struct {
	from                 *code
	to                   code    // in room that the next slice uses again
	terms, locals, names []int32 // the new number of each, or zero
	pending              []int32 // the locals, in the order that their assignments are copied
	last                 *code   // the slice before, which most keystrokes give again
}

// slice leaves new lists in locals and names, which the caller may keep.
func (s *slicer) slice(c *code) *code {
	*s = slicer{
		from: c, last: s.last,
		to: code{
			terms: append(slices.Grow(s.to.terms[:0], len(c.terms)), term{}), operands: s.to.operands[:0], names: append(s.to.names[:0], ""),
			assigned: append(s.to.assigned[:0], 0), effects: s.to.effects[:0], sites: c.sites, functions: append(s.to.functions[:0], c.functions...),
		},
		terms: zeroed(s.terms, len(c.terms)), locals: make([]int32, len(c.assigned)), names: make([]int32, len(c.names)), pending: s.pending[:0],
	}
	for _, e := range c.effects {
		if c.terms[e.term].op != opAssign {
			s.term(e.term)
		}
	}
	for i := range s.to.functions {
		s.function(&s.to.functions[i])
	}
	for next := 0; next < len(s.pending); next++ { //nolint:intrange // The list grows.
		local := s.pending[next]
		for id := c.assigned[local]; id != 0; id = c.terms[id].c {
			copied := s.term(id)
			s.to.terms[copied].c, s.to.assigned[s.locals[local]] = s.to.assigned[s.locals[local]], copied
		}
	}
	for _, e := range c.effects {
		if copied := s.terms[e.term]; copied != 0 {
			s.to.effects = append(s.to.effects, effect{copied, e.function})
		}
	}
	if s.last == nil || !s.last.equal(&s.to) {
		s.last = s.to.clone()
	}
	clear(s.to.names)
	clear(s.to.functions)
	s.from, s.to.sites = nil, nil
	return s.last
}

func (s *slicer) function(f *function) {
	f.returned, f.delegates, f.keeps = slices.Clone(f.returned), slices.Clone(f.delegates), slices.Clone(f.keeps)
	for _, list := range [2][]termID{f.returned, f.delegates} {
		for i, id := range list {
			list[i] = s.term(id)
		}
	}
	for i := range f.keeps {
		f.keeps[i].name = s.name(f.keeps[i].name)
	}
}

func (s *slicer) term(id termID) termID {
	if id == 0 || s.terms[id] != 0 {
		return s.terms[id]
	}
	t := s.from.terms[id]
	for i, value := range [3]*int32{&t.a, &t.b, &t.c} {
		switch layouts[t.op][i] {
		case isTerm:
			*value = s.term(*value)
		case isLocal:
			*value = s.local(*value)
		case isName:
			*value = s.name(*value)
		}
	}
	if t.op == opCall {
		arguments := s.from.argumentsOf(&t)
		for _, argument := range arguments {
			s.term(argument)
		}
		t.b = int32(len(s.to.operands))
		for _, argument := range arguments {
			s.to.operands = append(s.to.operands, s.terms[argument])
		}
	}
	s.terms[id] = termID(len(s.to.terms))
	s.to.terms = append(s.to.terms, t)
	return s.terms[id]
}

func (s *slicer) local(local int32) int32 {
	if s.locals[local] == 0 {
		s.locals[local] = int32(len(s.to.assigned))
		s.to.assigned, s.pending = append(s.to.assigned, 0), append(s.pending, local)
	}
	return s.locals[local]
}

func (s *slicer) name(name int32) int32 {
	if name != 0 && s.names[name] == 0 {
		s.names[name] = int32(len(s.to.names))
		s.to.names = append(s.to.names, s.from.names[name])
	}
	return s.names[name]
}

package pointsto

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"tua/analysis/internal/diag"
)

// Project is the values of all the files at one revision. It is safe for concurrent use.
type Project struct {
	// ID differs between projects that may give different answers.
	ID uint64

	solved *solution
	inputs []Input
	late   func() *lateStores
}

var lastID atomic.Uint64

// Solve works out the values of some files, which are in path order. It keeps what it can of earlier projects, which
// must have been solved with the same resolver.
func Solve(ctx context.Context, inputs []Input, resolve Resolver, earlier ...*Project) (*Project, error) {
	p := &Project{inputs: inputs}
	for _, previous := range earlier {
		if slices.EqualFunc(inputs, previous.inputs, sameInput) {
			return previous, nil
		}
		if p.solved == nil && slices.EqualFunc(inputs, previous.inputs, previous.solved.solvesAlike) {
			p.solved = previous.solved
		}
	}
	if p.solved == nil {
		var err error
		if p.solved, err = solve(ctx, inputs, resolve); err != nil {
			return nil, err
		}
		p.solved.dictionary = dictionaryOf(p.solved.names)
	}
	p.ID, p.late = lastID.Add(1), sync.OnceValue(p.findLateStores)
	return p, nil
}

func sameInput(a, b Input) bool {
	return a == b || a.Path == b.Path && a.Library == b.Library && a.Summary.equal(b.Summary)
}

// solvesAlike reports whether two versions of a file differ in nothing that the solver was given.
func (s *solution) solvesAlike(a, b Input) bool {
	given := func(input Input) []plainStore {
		return slices.DeleteFunc(slices.Clone(input.Summary.plain), func(store plainStore) bool { return !s.mentions(store.name) })
	}
	return a == b || a.Path == b.Path && a.Library == b.Library && a.Summary.shared.equal(b.Summary.shared) && slices.Equal(given(a), given(b))
}

func (s *solution) mentions(text string) bool {
	n := s.names[text]
	return n != nil && n.mentioned
}

// IsComplete reports whether the work ended by itself, and not at its limit. If not, no set is certain.
func (p *Project) IsComplete() bool { return !p.solved.exhausted }

// lateStores are the plain stores that the solver did not need.
type lateStores struct {
	names      map[string]*name
	byOwner    map[*Object][]*slot
	dictionary func() *diag.Dictionary // of names
}

func (p *Project) findLateStores() *lateStores {
	late := &lateStores{names: map[string]*name{}, byOwner: map[*Object][]*slot{}}
	e := evaluator{solution: p.solved}
	for i, u := range p.solved.order {
		for _, store := range p.inputs[i].Summary.plain {
			if !p.solved.mentions(store.name) {
				late.add(p.solved, u, e.self(&u.functions[store.function]), store)
			}
		}
	}
	late.dictionary = dictionaryOf(late.names)
	return late
}

func (l *lateStores) add(solved *solution, writer *unit, tables Set, store plainStore) {
	n := l.names[store.name]
	if n == nil {
		if n = (&name{text: store.name, late: true}); solved.names[n.text] != nil {
			n.slots = slices.Clone(solved.names[n.text].slots)
		}
		l.names[n.text] = n
	}
	if n.loose = n.loose || tables.Flags&Doubts != 0; tables.Flags&unknown != 0 {
		n.stray.Flags |= store.kinds
	}
	for _, v := range tables.Values {
		if v.shape == nil || v.Object == solved.globals {
			continue
		}
		at := slices.IndexFunc(l.byOwner[v.Object], func(s *slot) bool { return s.name == n })
		if at < 0 {
			added := &slot{name: n, owner: v.Object, isInstance: true}
			at, n.slots, l.byOwner[v.Object] = len(l.byOwner[v.Object]), append(n.slots, added), append(l.byOwner[v.Object], added)
		}
		stored := l.byOwner[v.Object][at]
		if stored.instance.Flags |= store.kinds; !slices.Contains(stored.writers, writer) {
			stored.writers = append(stored.writers, writer)
		}
	}
}

// name returns nil for one that the project never mentions.
func (p *Project) name(text string) *name {
	solved := p.solved.names[text]
	if solved != nil && solved.mentioned {
		return solved
	}
	return cmp.Or(p.late().names[text], solved)
}

package pointsto

import (
	"context"
	"path"
	"strings"
	"sync"
	"sync/atomic"

	"tua/analysis/internal/bind"
	"tua/analysis/internal/diag"
)

// Input is one file of a project.
type Input struct {
	Path    string
	Summary *Summary
	Library *Library
}

// Resolver returns the file that a module name means in the file at from, or "".
type Resolver func(from, name string, kind bind.RequireKind) string

// solution is what the effects of all files come to. Once solved, it is immutable but for its caches.
type solution struct {
	solver     *solver // nil once solved
	resolve    Resolver
	units      map[string]*unit
	order      []*unit
	names      map[string]*name
	dictionary func() *diag.Dictionary // of names, once solved
	classes    map[string]*Object      // the LuaCATS classes, each of which several files may add to

	globals *Object
	// standIn is the value of opStandIn, until a callee takes its own file's instead.
	standIn *Object
	// globalPatterns holds what is stored in globals whose names cannot be seen, by the pattern of those names.
	globalPatterns map[string]Set
	library        *Library // as the first file sees it
	strings        Set      // the string library
	// These stand for what is stored under computed keys, for those keys, for what is stored under any name, and for the names.
	elements, keys, anyName, allNames *name
	indexName, callName               *name
	operators                         [3]*name

	lastLookups atomic.Pointer[keptLookups] // see AskAgain

	mu       sync.Mutex
	declared map[uint64]*Object // what libraries declare, by the ID of its type
	// exhausted is set when the work was cut short, so that no set is complete.
	exhausted bool
}

// solver is the state of a solution in the making.
type solver struct {
	evaluator
	tasks         []task
	declaring     taskID // the tasks up to this one may make a class, and so go before the others
	urgent, queue queue  // those that declare, and the rest
	visited       *unit  // of the latest task from queue
	links         []link
	freeLinks     readers
	waiting       readers // those that found something missing before the solution settled
	expired       []*lookup
	// usedOnForeign holds the names that the latest run of each task used on a value from outside. An earlier run may
	// have seen only that part of a mixture.
	usedOnForeign map[taskID][]*name
	runs          int32 // counts the runs of tasks
	settled       bool
	left          int // of the steps that it may take

	newNames   slab[name]
	newSlots   slab[slot]
	newLookups slab[lookup]
}

// A solution gets these steps, and more for each term. Real programs take about ten for each.
const (
	leastSteps   = 1 << 20
	stepsPerTerm = 200
)

// mostNamesExpected bounds a guess, since a large project mostly repeats its names.
const mostNamesExpected = 4096

// linksPerTask is about how many things a task reads that another has read too.
const linksPerTask = 4

func solve(ctx context.Context, inputs []Input, resolve Resolver) (*solution, error) {
	s, mentions := &solver{left: leastSteps, usedOnForeign: map[taskID][]*name{}}, 0
	for _, input := range inputs {
		mentions += len(input.Summary.shared.names)
	}
	s.solution = &solution{
		solver: s, resolve: resolve, units: make(map[string]*unit, len(inputs)), names: make(map[string]*name, min(mentions/2, mostNamesExpected)), classes: map[string]*Object{},
		globals: newObject(&Object{Name: "_G", isGlobals: true}), declared: map[uint64]*Object{}, elements: &name{}, keys: &name{},
		anyName: &name{}, allNames: &name{}, standIn: newObject(&Object{}), globalPatterns: map[string]Set{},
	}
	s.indexName, s.callName = s.intern("__index"), s.intern("__call")
	s.operators = [3]*name{s.intern("__add"), s.intern("__sub"), s.intern("__mul")}
	for _, input := range inputs {
		s.addUnit(input)
	}
	if len(inputs) > 0 {
		s.library = inputs[0].Library
		s.strings = s.valuesOf(s.library, s.library.global("string"))
	}
	s.queueEffects()
	if err := s.drain(ctx); err != nil {
		return nil, err
	}
	s.settled, s.queue.next, s.urgent.next = true, 0, 0
	s.wake(&s.waiting)
	if err := s.drain(ctx); err != nil {
		return nil, err
	}
	for _, names := range s.usedOnForeign {
		for _, n := range names {
			n.outside = true
		}
	}
	s.release()
	return s.solution, nil
}

// scatter is Knuth's multiplier for hashing.
const scatter = 2654435761

func (s *solver) intern(text string) *name {
	n := s.names[text]
	if n == nil {
		n = s.newNames.new()
		n.text, n.number = text, uint32(len(s.names))*scatter>>8
		s.names[text] = n
	}
	return n
}

// queueEffects puts the declarations first, so that a method is there before its ancestor's is taken for it.
func (s *solver) queueEffects() {
	most := 0
	for _, u := range s.order {
		most += len(u.code.effects) + len(u.plain)
	}
	s.tasks, s.links, s.urgent, s.queue = make([]task, 0, most), make([]link, 1, 1+linksPerTask*most), newQueue(most), newQueue(most)
	for _, u := range s.order {
		for _, effect := range u.code.effects {
			if u.code.declares(effect) {
				s.declaring++
				s.addTask(task{unit: u, term: effect.term})
			}
		}
	}
	for _, u := range s.order {
		s.queueOtherEffects(u)
	}
}

func (c *code) declares(e effect) bool { return e.function == 0 && c.terms[e.term].op != opPerform }

func (s *solver) queueOtherEffects(u *unit) {
	for _, effect := range u.code.effects {
		t := &u.code.terms[effect.term]
		if f := &u.functions[effect.function]; t.traits&perCall != 0 && f.Index != 0 {
			if f.perCall = append(f.perCall, effect.term); t.op != opPerform && t.op != opStoreElement {
				f.related |= u.code.parametersIn(effect.term, visited{})
			}
		} else if !u.code.declares(effect) {
			s.addTask(task{unit: u, term: effect.term, function: effect.function})
		}
	}
	for i := range u.plain {
		if n := s.names[u.plain[i].name]; n != nil && n.mentioned {
			s.addTask(task{unit: u, term: int32(i), isPlain: true})
		}
	}
	u.lastTask = taskID(len(s.tasks))
}

// nextTask takes a task from the queues, of which one must have some.
func (s *solver) nextTask() *task {
	if !s.urgent.isEmpty() {
		return &s.tasks[s.urgent.pop()-1]
	}
	const worthPrefetching = 10 // from one task in so many
	t := &s.tasks[s.queue.pop()-1]
	if u := t.unit; u != s.visited {
		if s.visited = u; worthPrefetching*s.queue.ahead(u.lastTask) > len(u.code.effects) {
			u.prefetch()
		}
	}
	return t
}

func (s *solver) drain(ctx context.Context) error {
	const pollEvery = 1024
	for ; !s.exhausted; s.runs++ {
		if s.urgent.isEmpty() && (s.queue.isEmpty() || s.task != nil && s.task.id <= s.declaring) {
			if s.refreshExpired(); s.urgent.isEmpty() && s.queue.isEmpty() {
				return nil
			}
		}
		if s.runs%pollEvery == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		t := s.nextTask()
		if t.sawForeign {
			s.usedOnForeign[t.id] = s.usedOnForeign[t.id][:0]
		}
		if s.task, s.steps = t, 1; t.isPlain {
			plain := &t.unit.plain[t.term]
			s.store(t.unit, s.self(&t.unit.functions[plain.function]), s.names[plain.name], Set{Flags: plain.kinds})
		} else {
			s.run(&t.unit.scope, t.term)
		}
		s.left -= s.steps
		s.exhausted = s.left < 0
	}
	return nil
}

func (s *solver) grow(c *cell, more Set) {
	if held := c.set(); !held.covers(more) {
		held = held.union(more)
		c.values, c.flags = held.Values, held.Flags
		s.wake(&c.readers)
	}
}

// release lets go of all that only solving needs.
func (s *solver) release() {
	s.solver = nil
	releaseObject := func(o *Object) {
		o.watchers = nil
		o.views[0].Store(nil)
		o.views[1].Store(nil)
	}
	releaseObject(s.globals)
	for _, o := range s.declared {
		releaseObject(o)
	}
	for _, n := range s.names {
		n.lookups = nil
	}
	s.elements.lookups, s.keys.lookups, s.anyName.lookups, s.allNames.lookups = nil, nil, nil, nil
	for _, u := range s.order {
		for _, o := range u.objects {
			releaseObject(o)
		}
		releaseObject(u.standIn)
		u.plain = nil
	}
}

// sibling returns the module that `require(here .. ".name")` means in the file at from, or nil.
func (s *solution) sibling(from, name string) *unit {
	name = strings.ReplaceAll(name, ".", "/")
	for _, folder := range [3]string{path.Dir(from), strings.TrimSuffix(from, path.Ext(from)), path.Dir(path.Dir(from))} {
		for _, ending := range [2]string{".lua", "/init.lua"} {
			if u := s.units[path.Join(folder, name+ending)]; u != nil {
				return u
			}
		}
	}
	return nil
}

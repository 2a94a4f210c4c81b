package pointsto

import (
	"context"
	"path"
	"strings"
	"sync"
	"sync/atomic"

	"tua/analysis/internal/bind"
	"tua/analysis/internal/diag"
	"tua/analysis/internal/types"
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

	lastLookups atomic.Pointer[map[lookupKey]*lookup] // see AskAgain

	mu       sync.Mutex
	declared map[uint64]*Object // what libraries declare, by the ID of its type
	// exhausted is set when the work was cut short, so that no set is complete.
	exhausted bool
}

// unit is one file in a solution.
type unit struct {
	scope
	index     int
	path      string
	library   *Library
	objects   []*Object // by site
	standIn   *Object   // for all the tables that its functions make classes of
	functions []Function
	locals    []cell
	plain     []plainStore // while the project is solved
}

// solver is the state of a solution in the making.
type solver struct {
	evaluator
	tasks         []task
	queued        []bool // by taskID
	urgent, queue queue  // those that declare, and the rest
	links         []readers
	freeLinks     int32
	taken         []taskID
	waiting       readers // those that found something missing before the solution settled
	expired       []*lookup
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
	s, mentions := &solver{left: leastSteps}, 0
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
	s.queueEffects(inputs)
	if err := s.drain(ctx); err != nil {
		return nil, err
	}
	s.settled = true
	s.wake(&s.waiting)
	if err := s.drain(ctx); err != nil {
		return nil, err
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

func (s *solver) addUnit(input Input) {
	code := input.Summary.shared
	u := &unit{
		index: len(s.order), path: input.Path, library: input.Library, objects: make([]*Object, len(code.sites)),
		functions: make([]Function, len(code.functions)), locals: make([]cell, len(code.assigned)),
	}
	u.scope = scope{unit: u, code: code, names: make([]*name, len(code.names))}
	for i, text := range code.names {
		u.names[i] = s.intern(text)
		u.names[i].mentioned = true
	}
	u.objects[0], u.standIn = s.globals, newObject(&Object{Key: types.Key{Path: u.path}})
	for i, site := range code.sites[1:] {
		o := s.classes[site.name]
		if o == nil || !site.annotated {
			o = newObject(&Object{Key: types.Key{Path: u.path, Local: site.key}, Name: site.name, Annotated: site.annotated})
			if o.declared = site.declared || site.annotated; site.annotated {
				s.classes[site.name] = o
			}
		}
		u.objects[i+1] = o
	}
	functions := make([]Object, len(code.functions))
	for i := range code.functions {
		f, declared := &u.functions[i], &code.functions[i]
		f.Index, f.unit, f.code, f.params = i, u, declared, make([]cell, len(declared.params))
		functions[i] = Object{Key: types.Key{Path: u.path, Local: declared.key}, Name: declared.name, Function: f}
		f.Object = newObject(&functions[i])
	}
	s.units[u.path], s.order, s.left = u, append(s.order, u), s.left+stepsPerTerm*len(code.terms)
}

// queueEffects puts the declarations first, so that a method is there before its ancestor's is taken for it.
func (s *solver) queueEffects(inputs []Input) {
	most := 0
	for _, input := range inputs {
		most += len(input.Summary.shared.effects) + len(input.Summary.plain)
	}
	s.tasks, s.queued, s.links = make([]task, 0, most), make([]bool, 1+most), make([]readers, 1, 1+linksPerTask*most)
	s.queue.tasks = make([]taskID, 0, 2*most)
	for i, u := range s.order {
		plain := inputs[i].Summary.plain
		u.plain = plain
		for _, effect := range u.code.effects {
			t := &u.code.terms[effect.term]
			if f := &u.functions[effect.function]; t.traits&perCall != 0 && f.Index != 0 {
				if f.perCall = append(f.perCall, effect.term); t.op != opPerform && t.op != opStoreElement {
					f.related |= u.code.parametersIn(effect.term, visited{})
				}
				continue
			}
			s.addTask(task{unit: u, term: effect.term, function: effect.function, declares: effect.function == 0 && t.op != opPerform})
		}
		for i := range plain {
			if n := s.names[plain[i].name]; n != nil && n.mentioned {
				s.addTask(task{unit: u, term: int32(i), isPlain: true})
			}
		}
	}
}

func (s *solver) drain(ctx context.Context) error {
	const pollEvery = 1024
	for ; !s.exhausted; s.runs++ {
		if s.urgent.isEmpty() && (s.queue.isEmpty() || s.task != nil && s.task.declares) {
			if s.refreshExpired(); s.urgent.isEmpty() && s.queue.isEmpty() {
				return nil
			}
		}
		if s.runs%pollEvery == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		from := &s.queue
		if !s.urgent.isEmpty() {
			from = &s.urgent
		}
		t := &s.tasks[from.pop()-1]
		if s.task, s.steps, s.queued[t.id] = t, 1, false; t.isPlain {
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
	if !c.covers(more) {
		c.Set = c.union(more)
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

package pointsto

import (
	"tua/analysis/internal/types"
	"tua/internal/prefetch"
)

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

	// These hold what the lists above point to, side by side.
	tables          []table
	functionObjects []Object
	params          []cell

	// While the project is solved:
	plain    []plainStore
	lastTask taskID
}

// table is the object of a site, with its shape.
type table struct {
	object Object
	shape  shape
}

func (s *solver) addUnit(input Input) {
	code := input.Summary.shared
	u := &unit{index: len(s.order), path: input.Path, library: input.Library, locals: make([]cell, len(code.assigned)), plain: input.Summary.plain}
	u.scope = scope{unit: u, code: code, names: make([]*name, len(code.names))}
	for i, text := range code.names {
		u.names[i] = s.intern(text)
		u.names[i].mentioned = true
	}
	s.addTables(u)
	u.addFunctions()
	s.units[u.path], s.order, s.left = u, append(s.order, u), s.left+stepsPerTerm*len(code.terms)
}

func (s *solver) addTables(u *unit) {
	u.objects, u.tables = make([]*Object, len(u.code.sites)), make([]table, len(u.code.sites))
	u.objects[0], u.standIn = s.globals, u.tables[0].init(Object{Key: types.Key{Path: u.path}})
	for i := 1; i < len(u.objects); i++ {
		site := &u.code.sites[i]
		if site.annotated && s.classes[site.name] != nil {
			u.objects[i] = s.classes[site.name]
			continue
		}
		o := u.tables[i].init(Object{Key: types.Key{Path: u.path, Local: site.key}, Name: site.name, Annotated: site.annotated})
		if u.objects[i], o.declared = o, site.declared || site.annotated; site.annotated {
			s.classes[site.name] = o
		}
	}
}

func (t *table) init(o Object) *Object {
	t.object = o
	t.object.shape = &t.shape
	return newObject(&t.object)
}

func (u *unit) addFunctions() {
	params := 0
	for i := range u.code.functions {
		params += len(u.code.functions[i].params)
	}
	u.functions, u.functionObjects, u.params = make([]Function, len(u.code.functions)), make([]Object, len(u.code.functions)), make([]cell, params)
	free := u.params
	for i := range u.functions {
		f, declared := &u.functions[i], &u.code.functions[i]
		f.Index, f.unit, f.code, f.params, free = i, u, declared, free[:len(declared.params)], free[len(declared.params):]
		u.functionObjects[i] = Object{Key: types.Key{Path: u.path, Local: declared.key}, Name: declared.name, Function: f}
		f.Object = newObject(&u.functionObjects[i])
	}
}

// prefetch comes before many of the unit's tasks.
func (u *unit) prefetch() {
	prefetch.Slice(u.code.terms)
	prefetch.Slice(u.code.operands)
	prefetch.Slice(u.code.functions)
	prefetch.Slice(u.names)
	prefetch.Slice(u.locals)
	prefetch.Slice(u.functions)
	prefetch.Slice(u.functionObjects)
	prefetch.Slice(u.params)
	prefetch.Slice(u.tables)
}

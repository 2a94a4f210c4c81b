package pointsto

import (
	"slices"
	"strings"
)

// run carries out one effect.
func (s *solver) run(in *scope, id termID) {
	switch t := &in.code.terms[id]; t.op {
	case opAssign:
		s.grow(&in.locals[t.a], s.eval(in, t.b))
	case opStore:
		s.store(in.unit, s.orUnfollowed(s.eval(in, t.a)), in.names[t.c], s.eval(in, t.b))
	case opStoreElement:
		s.storeElement(s.eval(in, t.a), s.eval(in, t.c), s.eval(in, t.b))
	case opStoreGlobals:
		s.storeGlobals(in.unit, s.orUnfollowed(s.eval(in, t.a)), in.code.names[t.c], s.eval(in, t.b))
	case opDefineType:
		value := s.eval(in, t.b)
		if t.traits&makes != 0 {
			value = value.mapped(instanceOf)
		}
		s.grow(&in.names[t.c].typed, value)
	case opReturn:
		s.grow(&in.functions[t.a].results[t.c], s.eval(in, t.b))
	case opOwn:
		s.own(&in.functions[t.a], s.eval(in, t.b))
	case opPerform:
		s.perform(in, id)
	case opEscape:
		s.fill(s.eval(in, t.a), Outside)
	case opMake:
		s.makeClass(in, s.eval(in, t.a).Values[0].Object, &in.code.terms[t.b])
	default:
		if tables := s.eval(in, t.a); len(tables.Values) > 0 {
			s.relate(t.op, tables, s.eval(in, t.b))
		}
	}
}

func (s *solver) own(f *Function, tables Set) {
	for _, v := range tables.Values {
		if v.Mode == Itself && v.IsTable() && !v.declared && tables.Flags&ByName == 0 {
			v.declared = true
			s.reshaped(v.Object)
		}
	}
	s.grow(&f.owners, tables.mapped(func(v *Value) *Value { return v.As(Family) }))
}

func (s *solver) store(writer *unit, tables Set, n *name, value Set) {
	if tables.isBlurred() {
		tables = Set{Flags: Unfollowed}
	}
	if n.loose = n.loose || tables.Flags&Doubts != 0; tables.isForeign() {
		s.handOut(value)
	}
	if tables.Flags&unknown != 0 && !n.stray.covers(value) {
		n.stray = n.stray.union(value)
		for _, found := range n.lookups {
			s.expire(found)
		}
		s.wake(&n.guessers)
	}
	for _, v := range tables.Values {
		if v.shape == nil {
			continue
		}
		slot := s.storeIn(v, n, value.withIfAny(tables.Flags&ByName))
		if !slices.Contains(slot.writers, writer) {
			slot.writers = append(slot.writers, writer)
		}
		if n == s.indexName && tables.Flags&ByName == 0 {
			s.setIndex(v, value)
		}
	}
}

func (s *solver) storeIn(table *Value, n *name, value Set) *slot {
	stored := table.slots.find(n)
	if stored == nil {
		stored = s.newSlots.new()
		stored.name, stored.owner = n, table.Object
		table.slots.add(stored)
		n.slots = append(n.slots, stored)
		s.expireOn(table.Object, s.allNames)
	}
	held, isHeld := &stored.instance, &stored.isInstance
	if table.Mode == Itself && n != s.elements && n != s.keys {
		held, isHeld = &stored.own, &stored.isOwn
	}
	if !*isHeld || !held.covers(value) {
		*held, *isHeld = held.union(value), true
		s.slotChanged(stored)
		if n.text != "" && !table.declared && !table.named.covers(value) {
			table.named = table.named.union(value)
			s.expireOn(table.Object, s.anyName)
		}
	}
	return stored
}

func (s *solver) storeElement(tables, keys, value Set) {
	if keys = s.orUnfollowed(keys); tables.isBlurred() {
		value, keys.Values = Set{Flags: value.Flags&Primitives | Unfollowed}, nil
	}
	for _, v := range tables.Values {
		if v.shape == nil {
			continue
		}
		if !value.IsEmpty() {
			s.storeIn(v, s.elements, value.with(tables.Flags&ByName))
		}
		if len(keys.Values) > 0 {
			s.storeIn(v, s.keys, keys)
		}
		if keys.Flags&(String|unknown) != 0 && !v.keyed {
			v.keyed = true
			s.reshaped(v.Object)
		}
	}
}

// storeGlobals defines a global for each name in some tables. pattern says how it is named.
func (s *solver) storeGlobals(writer *unit, tables Set, pattern string, value Set) {
	open := tables.Flags & Doubts
	for _, v := range tables.Values {
		found := s.lookUp(v, s.allNames)
		if open |= found.open; v.library != nil || v.shape != nil && v.keyed {
			open |= Unfollowed
		}
		for _, slot := range found.slots {
			s.store(writer, s.globals.itself.Alone(), s.intern(strings.Replace(pattern, keyMark, slot.name.text, 1)), value)
		}
	}
	if open != 0 {
		s.globalPatterns[pattern] = s.globalPatterns[pattern].union(s.orUnfollowed(value))
	}
}

// setIndex gives a metatable the members of its `__index`.
func (s *solver) setIndex(metatable *Value, index Set) {
	s.relate(opInherit, metatable.Alone(), index)
	for _, f := range index.Functions() {
		for _, table := range f.code.delegates {
			s.relate(opInherit, metatable.Alone(), s.eval(&f.unit.scope, table))
		}
		if f.code.computes || len(f.params) != 2 {
			s.open(metatable.Object, &metatable.hidden, Outside)
		}
		if f.code.compares {
			s.open(metatable.Object, &metatable.filled, Unfollowed)
		}
	}
}

// relate makes the members of sources those of tables too.
func (s *solver) relate(how op, tables, sources Set) {
	if sources.IsEmpty() {
		return
	}
	kind := inherited
	if sources.Flags&FromCallers != 0 {
		kind = passed
	}
	unseen := sources.Flags & unknown
	if unseen&Outside != 0 && (unseen&Crowded != 0 || tables.Flags&Doubts != 0) {
		unseen = Unfollowed // What a shared helper may be given says little of this table.
	}
	switch {
	case how == opDerive && sources.Flags&Doubts != 0:
		if sources.Values = nil; s.task.function != 0 {
			unseen &= Outside
		}
	case (tables.Flags|sources.Flags)&ByName != 0, tables.isBlurred(), sources.isBlurred():
		sources.Values, unseen = nil, unseen|Unfollowed
	}
	for _, table := range tables.Values {
		if !table.IsTable() && (table.library == nil || how != opCopy) {
			continue
		}
		for _, source := range sources.Values {
			switch {
			case source.shape == nil, source.library != nil && sources.Flags&Doubts != 0, how == opDerive && (source.Mode != Itself || source.Object == s.globals):
			case table.Annotated && source.declared && (sources.Flags&FromCallers != 0 || how == opCopy && table.Mode != Itself): // Its comment names its parents.
				s.open(table.Object, &table.filled, FromCallers)
			case how == opCopy && table.Annotated && source.Annotated && table.Mode != Itself && source.Mode != Itself:
				// Comments say what these classes descend from. Merging two instances must not make them relatives.
			case how == opAbsorb && source.Mode == Itself && !source.declared:
				s.link(table.Object, source.Object, absorbed)
			default:
				s.link(table.Object, source.Object, kind)
			}
		}
		if how == opCopy || how == opAbsorb {
			s.open(table.Object, &table.filled, unseen|sources.Flags&FromCallers)
		} else if how != opDerive || !table.Annotated || unseen&Outside != 0 {
			s.open(table.Object, &table.hidden, unseen)
		}
	}
}

// handOut notes that code which cannot be seen may call some functions, with values of its own.
func (s *solver) handOut(values Set) {
	for _, v := range values.Values {
		for i := 0; v.Function != nil && values.IsCertain() && i < len(v.Function.params); i++ {
			s.grow(&v.Function.params[i], Set{Flags: Outside})
		}
	}
}

// fill notes that code which cannot be seen may add members to some tables.
func (s *solver) fill(tables Set, why Flags) {
	for _, v := range tables.Values {
		if v.IsTable() && v.Mode == Itself && tables.Flags&ByName == 0 && !tables.isBlurred() {
			s.open(v.Object, &v.filled, why)
		}
	}
}

func (s *solver) open(o *Object, reasons *Flags, why Flags) {
	if why&^*reasons != 0 {
		*reasons |= why
		s.reshaped(o)
	}
}

// mostParents bounds the tables that one is made of, such as the options that are copied into a class's instances.
const mostParents = 64

func (s *solver) link(child, parent *Object, kind edgeKind) {
	switch {
	case child == parent || slices.ContainsFunc(child.parents, func(e edge) bool { return e.Object == parent }):
	case len(child.parents) >= mostParents && !parent.declared || len(child.parents) >= 4*mostParents:
		s.open(child, &child.filled, Crowded)
	default:
		if child.parents = append(child.parents, edge{parent, kind}); child.declared && !child.template && (kind == absorbed || len(parent.parents) == 0) {
			s.addLeaf(child, parent)
		} else {
			s.relinked(child, false)
		}
		if kind != absorbed {
			parent.children = append(parent.children, edge{child, kind})
			s.relinked(parent, true)
		}
	}
}

// makeClass gives a class what the call that made it returns, and what that call keeps of its arguments.
func (s *solver) makeClass(in *scope, class *Object, call *term) {
	result := s.orUnfollowed(s.result(in, call, 0))
	for _, v := range result.Values {
		switch {
		case v.shape == nil || result.Flags&ByName != 0:
		case (v.Mode == Itself || !v.declared) && v.IsTable() && v.Object != class && !v.Annotated:
			v.template = true
			s.link(class, v.Object, made)
		default:
			s.link(class, v.Object, inherited)
		}
	}
	unseen := result.Flags & (unknown | ByName)
	if class.Annotated || slices.ContainsFunc(class.parents, func(e edge) bool { return e.kind == made }) {
		unseen &= Outside // The rest comes from paths that this call does not take. Its parents are among its arguments.
	}
	s.open(class, &class.hidden, unseen)

	defer s.stack.unwind(s.stack.level())
	targets, _ := s.targets(in, call)
	for _, t := range targets {
		if f := t.callee.Function; f != nil && len(f.code.keeps) > 0 && t.doubts&ByName == 0 {
			written, _ := s.arguments(in, call)
			args := append(t.leading(nil), written...)
			for _, kept := range f.code.keeps {
				if int(kept.param) < len(args) && len(args[kept.param].Values) > 0 {
					s.storeIn(&class.itself, f.unit.names[kept.name], args[kept.param]).hides = true
				}
			}
		}
	}
}

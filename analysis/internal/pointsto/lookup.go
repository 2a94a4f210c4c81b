package pointsto

import (
	"iter"
	"slices"
)

// lookup is what one name finds on one value.
type lookup struct {
	Set
	slots []*slot // nearest first
	// declared is set when a library has the member.
	declared bool
	// open says why the value may have the name though no slot does.
	open Flags

	// While the project is solved:
	stale     bool
	expiredIn int32 // the run of a task that made it stale
	readers   readers
	view      *view
	name      *name
}

func (l *lookup) isFound() bool { return len(l.slots) > 0 || l.declared }

func (l *lookup) openIfMissing() Flags {
	if l.isFound() {
		return 0
	}
	return l.open
}

// nothing is what any name finds on a function. It is never changed.
var nothing lookup

func (l *lookup) key() *name { return l.name }

type lookupKey struct {
	*view
	*name
}

// lookUp finds a name on a value, and makes the running task depend on the answer.
func (e *evaluator) lookUp(v *Value, n *name) *lookup {
	if v.shape == nil {
		return &nothing
	}
	view := e.viewOf(v.Object, v.Mode == Family)
	if e.solver == nil {
		found := e.lookups[lookupKey{view, n}]
		if found == nil {
			found = &lookup{}
			e.search(found, view, n)
			e.lookups[lookupKey{view, n}] = found
		}
		return found
	}
	found := view.asked.find(n)
	if found == nil {
		found = e.solver.newLookups.new()
		found.view, found.name, found.stale = view, n, true
		view.asked.add(found)
		n.lookups = append(n.lookups, found)
	}
	if found.stale {
		e.solver.refresh(found)
	}
	e.solver.join(&found.readers)
	return found
}

func (e *evaluator) search(found *lookup, view *view, n *name) {
	if n == e.anyName || n == e.allNames {
		e.searchAll(found, view, n == e.allNames)
		return
	}
	found.slots = e.visibleSlots(view, view.slotsNamed(n))
	if n == e.elements {
		found.slots = slices.DeleteFunc(found.slots, func(s *slot) bool { return view.isMachinery(s.owner) })
	}
	found.Set = heldIn(found.slots)
	for _, relative := range view.relatives[:view.lineage] {
		// What a class library copies into each class is among that class's parents.
		if found.open |= relative.hidden; relative.filled&^found.open != 0 && !view.isMachinery(relative) {
			found.open |= relative.filled
		}
	}
	if n == e.elements || n == e.keys {
		return
	}
	for _, relative := range view.builtIn {
		if relative.library != nil {
			e.searchLibrary(found, relative, n)
		} else {
			e.searchBuiltIns(found, n)
		}
	}
	if !found.isFound() {
		e.searchKeyed(found, view)
	} else if !found.covers(Set{Values: n.stray.Values, Flags: n.stray.Flags &^ (Doubts &^ unknown)}) && view.root != e.globals {
		found.Flags |= Unfollowed // A write through an unknown value may have reached it.
	}
}

func heldIn(slots []*slot) Set {
	if len(slots) == 1 {
		return slots[0].own.union(slots[0].instance)
	}
	var all gathering
	for _, slot := range slots {
		all.add(slot.own)
		all.add(slot.instance)
	}
	return all.set()
}

func (v *view) slotsNamed(n *name) []*slot {
	if !n.late && len(v.relatives) < len(n.slots) {
		var room [64]*slot
		found := room[:0]
		for _, relative := range v.relatives {
			if slot := relative.slots.find(n); slot != nil {
				found = append(found, slot)
			}
		}
		return append([]*slot(nil), found...)
	}
	var room [64]uint64
	ranked := room[:0] // the rank of each owner, above the place of its slot
	for i, slot := range n.slots {
		if rank := v.rank(slot.owner); rank >= 0 {
			ranked = append(ranked, uint64(rank)<<32|uint64(i))
		}
	}
	slices.Sort(ranked)
	slots := make([]*slot, 0, len(ranked))
	for _, at := range ranked {
		slots = append(slots, n.slots[uint32(at)])
	}
	return slots
}

// visibleSlots drops the slots of ancestors that a nearer class overrides.
func (e *evaluator) visibleSlots(view *view, slots []*slot) []*slot {
	inLineage := 0
	for inLineage < len(slots) && view.rank(slots[inLineage].owner) < view.lineage {
		inLineage++
	}
	if inLineage < 2 || inLineage > mostValues {
		return slots
	}
	visible := make([]*slot, 0, len(slots))
	for i, far := range slots {
		overrides := func(near *slot) bool {
			return near.isOwn && near != far && (!far.isInstance || near.hides || near.own.hasFunction()) &&
				(near.owner == view.root || e.inherits(near.owner, far.owner) && !e.inherits(far.owner, near.owner) ||
					far.owner.template && near.owner.declared && !near.owner.template)
		}
		if i >= inLineage || far.owner == view.root || !slices.ContainsFunc(slots[:inLineage], overrides) {
			visible = append(visible, far)
		}
	}
	return visible
}

func (e *evaluator) searchLibrary(found *lookup, relative *Object, n *name) {
	member := relative.library.member(relative.Type, n.text)
	if member.Type != nil {
		found.Set = found.union(e.valuesOf(relative.library, member.Type))
	}
	found.declared = found.declared || member.Found
	if member.Open || member.Type != nil {
		found.open |= Outside
	}
}

// searchBuiltIns finds a name in the table of globals, to which a host may add anything.
func (e *evaluator) searchBuiltIns(found *lookup, n *name) {
	if found.open |= Outside; e.library.hasGlobal(n.text) {
		found.Set, found.declared = found.union(e.valuesOf(e.library, e.library.global(n.text))), true
	}
}

// searchKeyed gives a name that is not listed what was stored under computed keys, one of which it may be.
func (e *evaluator) searchKeyed(found *lookup, view *view) {
	for _, relative := range view.relatives[:view.lineage] {
		if !relative.keyed {
			continue
		}
		found.open |= FromContainer
		if stored := relative.slots.find(e.elements); stored != nil && !relative.declared && relative != e.globals && !view.isMachinery(relative) {
			found.Set = found.union(stored.instance.with(FromContainer))
		}
	}
}

// searchAll finds what any name may give, or with listed set, the slots of all the names.
func (e *evaluator) searchAll(found *lookup, view *view, listed bool) {
	for _, relative := range view.relatives[:view.lineage] {
		found.open |= relative.hidden | relative.filled
		if found.Set = found.union(relative.named); relative.declared {
			found.Flags |= Unfollowed
		}
		for i := 0; listed && i < len(relative.slots.list); i++ {
			if relative.slots.list[i].name.text != "" {
				found.slots = append(found.slots, relative.slots.list[i])
			}
		}
	}
}

// member gives what a name holds on any of some values.
func (e *evaluator) member(receiver Set, n *name) Set {
	result, open, isFound := e.lookUpAll(receiver, n)
	result.Flags |= receiver.Flags&Doubts | open&Outside
	if e.solver != nil && receiver.isForeign() {
		e.solver.usedOnForeign[e.task.id], e.task.sawForeign = append(e.solver.usedOnForeign[e.task.id], n), true
	}
	if isFound || !e.isSettled() {
		return result
	}
	if !e.mayGuess(receiver, open) {
		return result.union(n.stray.with(Unfollowed | e.originsOnSelf(receiver, n)))
	}
	return result.union(e.guess(n))
}

// lookUpAll also returns why the values that lack the name may have it.
func (e *evaluator) lookUpAll(receiver Set, n *name) (held Set, open Flags, isFound bool) {
	if len(receiver.Values) == 1 && receiver.Flags&String == 0 {
		found := e.lookUp(receiver.Values[0], n)
		return found.Set, found.openIfMissing(), found.isFound()
	}
	var all gathering
	for v := range e.indexable(receiver) {
		found := e.lookUp(v, n)
		all.add(found.Set)
		open, isFound = open|found.openIfMissing(), isFound || found.isFound()
	}
	return all.set(), open, isFound
}

// indexable yields the values whose members a set has: its own, and for a string the string library.
func (e *evaluator) indexable(receiver Set) iter.Seq[*Value] {
	return func(yield func(*Value) bool) {
		for _, v := range receiver.Values {
			if !yield(v) {
				return
			}
		}
		if receiver.Flags&String != 0 && len(e.strings.Values) > 0 {
			yield(e.strings.Values[0])
		}
	}
}

// mayGuess reports whether a value that lacks a name may be some other value of the project.
func (e *evaluator) mayGuess(receiver Set, open Flags) bool {
	return receiver.IsEmpty() || (receiver.Flags|open)&Doubts&^Outside != 0
}

// originsOnSelf returns where the values of a name come from, if a method may be run on another table that has it.
func (e *evaluator) originsOnSelf(receiver Set, n *name) Flags {
	if !slices.ContainsFunc(receiver.Values, func(v *Value) bool { return v.Mode == Family }) {
		return 0
	}
	if e.solver != nil {
		e.solver.join(&n.guessers)
	}
	return n.origins
}

// mostGuesses is how many tables may have a name for it to be worth a guess.
const mostGuesses = 4

// guess gives what a name holds anywhere.
func (e *evaluator) guess(n *name) Set {
	result := Set{Flags: Unfollowed}
	if e.solver != nil {
		e.solver.join(&n.guessers)
	}
	if len(n.slots) == 0 && !n.loose {
		return Set{Flags: Outside} // The project has nothing of this name.
	}
	if len(n.slots) > mostGuesses {
		return result.with(n.origins)
	}
	for _, slot := range n.slots {
		if slot.owner != e.globals {
			result = result.union(slot.own.with(ByName)).union(slot.instance.with(ByName))
		}
	}
	return result.union(n.stray.with(ByName))
}

// element gives what some tables hold under a computed key.
func (e *evaluator) element(tables Set, numbered bool) Set {
	result := gathering{flags: tables.Flags & Doubts}
	for _, v := range tables.Values {
		if v.library != nil {
			result.add(e.valuesOf(v.library, v.library.element(v.Type)))
			continue
		}
		found := e.lookUp(v, e.elements)
		result.add(found.with(found.open & unknown))
		switch {
		case numbered || v.shape == nil:
		case v.Mode != Itself || v.declared || v.Object == e.globals:
			result.flags |= Unfollowed
		default:
			result.add(e.lookUp(v, e.anyName).Set)
		}
	}
	return e.orUnfollowed(result.set()).withIfAny(FromContainer)
}

// key gives the keys of some tables.
func (e *evaluator) key(tables Set) Set {
	result := Set{Flags: tables.Flags&Doubts | String | Number | FromContainer}
	for _, v := range tables.Values {
		result = result.union(e.lookUp(v, e.keys).Set)
	}
	return result
}

func (e *evaluator) global(in *scope, n *name, quiet bool) Set {
	found := e.lookUp(&e.globals.itself, n)
	if in.library != e.library && in.library.global(n.text) != e.library.global(n.text) && in.library.hasGlobal(n.text) {
		return heldIn(found.slots).union(e.valuesOf(in.library, in.library.global(n.text)))
	}
	switch {
	case quiet:
		return found.Set
	case found.isFound():
		return e.orUnfollowed(found.Set)
	case !e.isSettled():
		return Set{}
	}
	return Set{Flags: Outside}
}

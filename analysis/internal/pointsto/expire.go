package pointsto

// A change to an object expires the lookups that pass it. They are looked up again in bulk, and their readers rerun
// only if the answer differs.

import "slices"

func (s *solver) expire(found *lookup) {
	if found != nil && !found.stale {
		found.stale, found.expiredIn, s.expired = true, s.runs, append(s.expired, found)
	}
}

func (s *solver) refreshExpired() {
	s.task = nil
	for _, found := range s.expired {
		if found.stale && found.readers != 0 {
			s.refresh(found)
			s.left--
		}
	}
	s.expired = s.expired[:0]
}

func (s *solver) refresh(found *lookup) {
	old := *found
	*found = lookup{view: old.view, name: old.name, readers: old.readers}
	s.search(found, s.viewOf(old.view.root, old.view.family), old.name)
	countsSlots := old.name == s.allNames || old.name == s.callName
	if old.covers(found.Set) && old.isFound() == found.isFound() && old.open == found.open && (!countsSlots || len(old.slots) == len(found.slots)) {
		return
	}
	if s.task != nil && old.expiredIn != s.runs {
		s.wakeBut(&found.readers, s.task.id) // The running task is about to see the new answer.
	} else {
		s.wake(&found.readers)
	}
}

func (s *solver) slotChanged(changed *slot) {
	n, owner := changed.name, changed.owner
	if n == s.elements && owner.keyed && !owner.declared && owner != s.globals {
		s.reshaped(owner)
	}
	s.expireOn(owner, n)
	if origins := (changed.own.Flags | changed.instance.Flags) & Outside; len(n.slots) <= mostGuesses+1 || origins&^n.origins != 0 {
		n.origins |= origins
		s.wake(&n.guessers)
	}
}

// expireOn expires the lookups of one name that pass o.
func (s *solver) expireOn(o *Object, n *name) {
	s.steps += min(len(n.lookups), len(o.watchers)) / searchedItems
	if len(n.lookups) < len(o.watchers) {
		for _, found := range n.lookups {
			if found.view.has(o) {
				s.expire(found)
			}
		}
		return
	}
	for _, v := range o.watchers {
		s.expire(v.asked.find(n))
	}
}

// reshaped expires every lookup that passes o.
func (s *solver) reshaped(o *Object) {
	for _, v := range o.watchers {
		s.expireAll(v)
	}
}

func (s *solver) expireAll(v *view) {
	s.steps += 1 + len(v.asked.list)/searchedItems
	for _, found := range v.asked.list {
		s.expire(found)
	}
}

// relinked has the views that hold o made anew, or only those that hold descendants.
func (s *solver) relinked(o *Object, onlyFamilies bool) {
	for _, v := range o.watchers {
		if !v.stale && (v.family || !onlyFamilies) {
			s.expireAll(v)
			v.stale = true
		}
	}
}

// renew finds the relatives of a view again, and has it watch those that are new.
func (s *solver) renew(v *view) {
	fresh := newView(v.root, v.family)
	for _, relative := range fresh.relatives {
		if !v.has(relative) {
			relative.watchers = append(relative.watchers, v)
		}
	}
	s.steps += len(fresh.relatives)
	v.relatives, v.builtIn, v.lineage, v.ranks, v.stale = fresh.relatives, fresh.builtIn, fresh.lineage, fresh.ranks, false
}

// addLeaf is relinked for a parent that brings no ancestors, such as a table of options. A class may get very many.
func (s *solver) addLeaf(child, parent *Object) {
	isPlain := parent.hidden|parent.filled == 0 && !parent.keyed && parent.IsTable() && parent != s.globals
	for _, v := range slices.Clone(child.watchers) {
		if v.stale || !v.has(child) || !v.add(parent) {
			continue
		}
		if parent.watchers = append(parent.watchers, v); v.rank(child) < v.lineage {
			v.swap(v.lineage, len(v.relatives)-1)
			v.lineage++
		}
		if !isPlain {
			s.expireAll(v)
		}
		for _, slot := range parent.slots.list {
			s.expire(v.asked.find(slot.name))
		}
		s.expire(v.asked.find(s.anyName))
		s.expire(v.asked.find(s.allNames))
	}
}

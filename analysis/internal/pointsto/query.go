package pointsto

import (
	"slices"
	"strings"
)

// Member is one name on one table or class. It is the identity of a declaration, and holds no position.
// A field that a class and its parent both write is two members, and a use of it on that class finds both.
type Member struct {
	Owner *Object
	Name  string
}

// Found is what a name finds on some values.
type Found struct {
	// Members are the project's, nearest first: the value's own, its ancestors', and for self its descendants'.
	Members []Member
	// Inherited is how many of the first Members are not those of descendants.
	Inherited int
	// InLibrary is set when a library declares it for one of the values.
	InLibrary bool
	// Open says why one of the values may have it, though it is not known to.
	Open Flags
}

// Query answers questions about a project. It serves one goroutine.
type Query struct {
	project *Project
	evaluator
	lastName *name
	unknown  map[string]*name // those that the project never mentions
}

// Query returns a new Query.
func (p *Project) Query() *Query {
	return &Query{project: p, evaluator: evaluator{solution: p.solved, lookups: map[lookupKey]*lookup{}}, unknown: map[string]*name{}}
}

// name remembers its last answer, since questions about one name come in runs.
func (q *Query) name(text string) *name {
	if q.lastName != nil && q.lastName.text == text {
		return q.lastName
	}
	if q.lastName = q.project.name(text); q.lastName == nil {
		q.lastName = q.unknown[text]
	}
	if q.lastName == nil {
		q.lastName = &name{text: strings.Clone(text)} // A lookup that is kept must not keep a whole file.
		q.unknown[q.lastName.text] = q.lastName
	}
	return q.lastName
}

type keptLookups struct {
	lookups map[lookupKey]*lookup
	unknown map[string]*name
}

// AskAgain lends a query that knows what the last such one looked up. After a keystroke, the rules ask nearly the same.
func (p *Project) AskAgain(ask func(*Query)) {
	const mostKept = 4096
	q := p.Query()
	if last := p.solved.lastLookups.Swap(nil); last != nil {
		q.lookups, q.unknown = last.lookups, last.unknown
	}
	if ask(q); len(q.lookups)+len(q.unknown) <= mostKept {
		p.solved.lastLookups.Store(&keptLookups{q.lookups, q.unknown})
	}
}

// IsComplete is that of the project.
func (q *Query) IsComplete() bool { return q.project.IsComplete() }

// Globals returns the table of globals, whose members they are.
func (q *Query) Globals() *Object { return q.globals }

// Class returns the LuaCATS class of this name, or nil.
func (q *Query) Class(name string) *Object { return q.classes[name] }

// Lookup finds a name on the values that a set lists. It never guesses: the set's flags say what else it may be.
func (q *Query) Lookup(receiver Set, name string) Found {
	var result Found
	var ofDescendants []Member
	n := q.name(name)
	for v := range q.indexable(receiver) {
		found := q.lookUp(v, n)
		if result.InLibrary = result.InLibrary || found.declared; !found.isFound() {
			result.Open |= found.open
		}
		for _, slot := range found.slots {
			if q.inherits(v.Object, slot.owner) {
				result.Members = append(result.Members, Member{slot.owner, name})
			} else {
				ofDescendants = append(ofDescendants, Member{slot.owner, name})
			}
		}
	}
	result.Members = distinct(result.Members)
	result.Inherited = len(result.Members)
	result.Members = distinct(append(result.Members, ofDescendants...))
	return result
}

func distinct[T comparable](list []T) []T {
	if len(list) < 2 {
		return list
	}
	if len(list) <= searchedItems {
		kept := list[:1]
		for _, item := range list[1:] {
			if !slices.Contains(kept, item) {
				kept = append(kept, item)
			}
		}
		return kept
	}
	seen := make(map[T]bool, len(list))
	return slices.DeleteFunc(list, func(item T) bool {
		repeated := seen[item]
		seen[item] = true
		return repeated
	})
}

// Members returns the project's members of the values that a set lists, nearest first. A name may come more than once.
// Those that a library declares are in the Type of each of Ancestors.
func (q *Query) Members(receiver Set) []Member {
	var members []Member
	for v := range q.indexable(receiver) {
		if v.shape == nil {
			continue
		}
		for _, relative := range q.viewOf(v.Object, v.Mode == Family).relatives {
			for _, slot := range slices.Concat(relative.slots.list, q.project.late().byOwner[relative]) {
				if slot.name.text != "" {
					members = append(members, Member{relative, slot.name.text})
				}
			}
		}
	}
	return distinct(members)
}

// Named returns every member of this name in the project, a global included.
func (q *Query) Named(name string) []Member {
	var members []Member
	for _, slot := range q.name(name).slots {
		members = append(members, Member{slot.owner, name})
	}
	return members
}

func (q *Query) slotOf(m Member) *slot {
	for _, found := range q.name(m.Name).slots {
		if found.owner == m.Owner {
			return found
		}
	}
	return &slot{}
}

// Holds returns what a member is given.
func (q *Query) Holds(m Member) Set {
	found := q.slotOf(m)
	return found.own.union(found.instance)
}

// IsOwn reports whether a member is stored in the table itself, as a method is, and not only through self.
func (q *Query) IsOwn(m Member) bool { return q.slotOf(m).isOwn }

// Writers returns the files that write or declare a member, in path order. Reading.Writes says where.
func (q *Query) Writers(m Member) []string {
	var paths []string
	for _, writer := range q.slotOf(m).writers {
		paths = append(paths, writer.path)
	}
	slices.Sort(paths)
	return paths
}

// MemberValues returns what `receiver.name` may be, guesses included.
func (q *Query) MemberValues(receiver Set, name string) Set {
	return q.member(receiver, q.name(name))
}

// Ancestors returns every object that o takes members from, nearest first, metatables and libraries included.
func (q *Query) Ancestors(o *Object) []*Object {
	if o.shape == nil {
		return nil
	}
	return q.viewOf(o, false).relatives[1:]
}

// Inherits reports whether ancestor is o, or one that it takes members from.
func (q *Query) Inherits(o, ancestor *Object) bool { return q.inherits(o, ancestor) }

// Parents returns the classes and mixins that a class is made of directly.
func (q *Query) Parents(class *Object) []*Object {
	ancestors := slices.DeleteFunc(slices.Clone(q.Ancestors(class)), func(o *Object) bool { return !o.IsClass() || o.template })
	return slices.DeleteFunc(slices.Clone(ancestors), func(far *Object) bool {
		return slices.ContainsFunc(ancestors, func(near *Object) bool { return q.inherits(near, far) && !q.inherits(far, near) })
	})
}

// Descendants returns every class that takes members from this one, nearest first.
func (q *Query) Descendants(class *Object) []*Object {
	if class.shape == nil {
		return nil
	}
	family := q.viewOf(class, true)
	return slices.DeleteFunc(slices.Clone(family.relatives[family.lineage:]), func(o *Object) bool {
		return !o.IsClass() || o.template || !q.inherits(o, class)
	})
}

// ClassOf returns the class that names a value: its object, or for a plain metatable the class that it leads to.
// It returns nil for a table that is of no class.
func (q *Query) ClassOf(v *Value) *Object {
	if v.shape == nil {
		return nil
	}
	relatives := q.viewOf(v.Object, false).relatives
	if i := slices.IndexFunc(relatives, (*Object).IsClass); i >= 0 {
		return relatives[i]
	}
	return nil
}

// Function returns the function at an index of a file's bind.File.Funcs, or nil for a file that is not in the project.
func (q *Query) Function(path string, index int) *Function {
	if u := q.units[path]; u != nil && index < len(u.functions) {
		return &u.functions[index]
	}
	return nil
}

// Module returns what requiring a file gives.
func (q *Query) Module(path string) Set {
	if main := q.Function(path, 0); main != nil {
		return main.results[0].set()
	}
	return Set{}
}

package pointsto

// What can be said of a name without knowing the value that it is used on.

import (
	"slices"
	"strings"
	"sync"

	"tua/analysis/internal/diag"
	"tua/parser"
)

// Evidence is all the signs that some value has a member of one name.
type Evidence struct {
	Written bool // in some table or class
	// Loose is set when it is written through a value that may be anything, or more than it seems.
	Loose bool
	// Foreign is set when a value from outside is seen to have it.
	Foreign bool
}

// Evidence returns what the project shows of a name.
func (q *Query) Evidence(name string) Evidence {
	n := q.name(name)
	return Evidence{Written: len(n.slots) > 0 || n.loose, Loose: n.loose, Foreign: n.outside}
}

// EvidenceAt is Evidence for the name of a field of the file, which it mostly has looked up before.
func (r *Reading) EvidenceAt(e *parser.Field) Evidence {
	if t := &r.file.code.terms[r.file.byExpr[e.ID]]; t.op == opMember {
		r.lastName = r.in.name(t.c) // The caller's next questions about the name find it there too.
	}
	return r.Evidence(e.Name.Text)
}

// Mentions reports whether a computed key could be a name: some file has it as a string or in a Tua type, or writes
// under keys that begin and end as it does.
func (q *Query) Mentions(name string) bool {
	return slices.ContainsFunc(q.project.inputs, func(input Input) bool {
		_, found := slices.BinarySearch(input.Summary.words, name)
		return found || matchesAny(input.Summary.patterns, name)
	})
}

func matchesAny(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		prefix, suffix, _ := strings.Cut(pattern, keyMark)
		return len(name) >= len(prefix)+len(suffix) && strings.HasPrefix(name, prefix) && strings.HasSuffix(name, suffix)
	})
}

// NearestName returns the member of the project, of any table, that a name is most likely a slip for; or "".
func (q *Query) NearestName(text string) string {
	solved, late := q.dictionary().Nearest(text), q.project.late().dictionary().Nearest(text)
	return diag.Nearest(text, slices.Values(slices.DeleteFunc([]string{solved, late}, func(near string) bool { return near == "" })))
}

// dictionaryOf defers the sorting of the names that some table has.
func dictionaryOf(names map[string]*name) func() *diag.Dictionary {
	return sync.OnceValue(func() *diag.Dictionary {
		return diag.NewDictionary(func(yield func(string) bool) {
			for text, n := range names {
				if len(n.slots) > 0 && !yield(text) {
					return
				}
			}
		})
	})
}

// LibraryHas reports whether anything that the file sees built in has a member of this name.
func (r *Reading) LibraryHas(name string) bool { return r.in.library.memberNames()[name] }

// Widened returns the set with each instance replaced by its family, so that a lookup finds what descendants have too.
func (s Set) Widened() Set {
	return s.mapped(func(v *Value) *Value {
		if v.IsTable() && (v.Mode == Instance || v.template) {
			return v.As(Family)
		}
		return v
	}).with(s.Flags)
}

// IsListed reports whether all that was seen to reach a set is among its values, though more may reach it.
func (s Set) IsListed() bool { return s.Flags&(unknown|ByName) == 0 && !s.IsEmpty() }

// HeldUnder returns all that the members of one name are given, whatever their tables.
func (q *Query) HeldUnder(name string) Set { return heldIn(q.name(name).slots) }

// IsOpen reports whether a value may be given members in ways that were not seen.
func (q *Query) IsOpen(v *Value) bool {
	return q.hasAncestor(v, func(o *Object) bool { return o.keyed || o.hidden|o.filled != 0 })
}

// MayBeConverted reports whether tables are stored in a value under computed keys, as by a loop that wraps each function.
func (q *Query) MayBeConverted(v *Value) bool {
	if v.shape == nil {
		return false
	}
	view := q.viewOf(v.Object, false)
	return slices.ContainsFunc(view.relatives, func(o *Object) bool {
		stored := o.slots.find(q.elements)
		return o.keyed && stored != nil && slices.ContainsFunc(stored.instance.Values, func(held *Value) bool { return held.IsTable() && !view.has(held.Object) })
	})
}

// StrayValues returns what is stored under a name through values of which nothing is known.
func (q *Query) StrayValues(name string) Set { return q.name(name).stray }

// HasUnseenParent reports whether a value inherits from something that could not be followed.
func (q *Query) HasUnseenParent(v *Value) bool {
	return q.hasAncestor(v, func(o *Object) bool { return o.hidden != 0 })
}

// MayCallByKey reports whether a value may have a function under a name that was computed.
func (q *Query) MayCallByKey(v *Value) bool {
	return q.hasAncestor(v, func(o *Object) bool {
		stored := o.slots.find(q.elements)
		return o.keyed && (v.Mode == Itself && len(v.parents) == 0 || stored != nil && (stored.instance.hasFunction() || stored.instance.Flags&Crowded != 0))
	})
}

// hasAncestor tests a value's own table and those that it inherits from, apart from a class library's.
func (q *Query) hasAncestor(v *Value, holds func(*Object) bool) bool {
	if v.shape == nil {
		return false
	}
	view := q.viewOf(v.Object, false)
	return slices.ContainsFunc(view.relatives, func(o *Object) bool { return holds(o) && !view.isMachinery(o) })
}

// MayBeMixin reports whether a table's functions may be meant for other tables, as nothing shows how they are used.
func (q *Query) MayBeMixin(o *Object) bool {
	return o.shape != nil && !o.receives && len(o.parents) == 0 && len(o.children) == 0 && o.slots.find(q.indexName) == nil
}

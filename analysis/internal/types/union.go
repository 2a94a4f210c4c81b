package types

import "slices"

// Union is a choice of two or more types, none of them a union, `any` or never. They keep the order written.
type Union struct {
	Members     []Type
	id          uint64
	index       map[uint64]int // of a large union, by ID
	indirect    bool           // some member is a name, which may be an alias
	fresh       bool           // some member changes when widened
	hasNil      bool
	hasLiterals bool
	numbers     int // how many members are one number each

	// A large union answers the common questions without going through its members.
	coarse Type   // with its literals as string
	twin   *Union // with nil if it has none, and without if it has
}

// Coarse returns t with its string literals as string. It is quick however many there are.
func Coarse(t Type) Type {
	if u, ok := t.(*Union); ok && u.coarse != nil {
		return u.coarse
	}
	return Map(t, func(member Type) Type {
		if _, ok := member.(*Literal); ok {
			return String
		}
		return member
	})
}

// summarize gives a large union its coarse form and its twin, which shares its members.
func (u *Union) summarize() {
	u.coarse = Coarse(u)
	twin := *u
	u.twin, twin.twin, twin.hasNil = &twin, u, !u.hasNil
	if u.hasNil {
		twin.Members, twin.id, twin.coarse = u.Members[:len(u.Members)-1], u.id-mix(seedUnion, Nil.ID()), WithoutNil(u.coarse)
		return
	}
	twin.Members, twin.id, twin.coarse = append(slices.Clip(u.Members), Nil), u.id+mix(seedUnion, Nil.ID()), Optional(u.coarse)
}

// ID implements Type.
func (u *Union) ID() uint64 { return u.id }

// Has reports whether t is itself a member.
func (u *Union) Has(t Type) bool {
	if t == Nil {
		return u.hasNil
	}
	return u.find(t.ID()) >= 0
}

func (u *Union) find(id uint64) int {
	if u.index != nil {
		if i, ok := u.index[id]; ok {
			return i
		}
		return -1
	}
	for i, member := range u.Members {
		if member.ID() == id {
			return i
		}
	}
	return -1
}

const (
	searchedMembers = 8
	largeUnion      = 16
)

// unionBuilder takes no memory for a few members, since most joins come to just one.
type unionBuilder struct {
	few     [searchedMembers]Type
	ids     [searchedMembers]uint64
	count   int
	many    *Union // has all the members, once they are more than a few
	dynamic bool
	basics  uint32 // the set of basic members
}

func (b *unionBuilder) members() []Type {
	if b.many != nil {
		return b.many.Members
	}
	return b.few[:b.count]
}

func (b *unionBuilder) add(t Type) {
	switch t := t.(type) {
	case *Union:
		for _, member := range t.Members {
			b.add(member)
		}
		return
	case *Dynamic:
		b.dynamic = true
		if t.Hint != nil {
			b.add(t.Hint)
		}
		return
	case Basic:
		if t == Never || b.basics&(1<<t) != 0 {
			return
		}
		b.basics |= 1 << t
	}
	id := t.ID()
	at := slices.Index(b.ids[:b.count], id)
	if at < 0 && b.many != nil {
		at = b.many.find(id)
	}
	switch literal, isLiteral := t.(*Literal); {
	case at >= 0:
		if isLiteral && !literal.Fresh {
			b.members()[at] = t
		}
	case b.count < len(b.few):
		b.few[b.count], b.ids[b.count], b.count = t, id, b.count+1
	default:
		if b.many == nil {
			b.many = &Union{Members: append(make([]Type, 0, 2*len(b.few)), b.few[:]...)}
		}
		b.many.push(t, id)
	}
}

func (u *Union) push(t Type, id uint64) {
	u.Members = append(u.Members, t)
	if u.index != nil {
		u.index[id] = len(u.Members) - 1
	} else if len(u.Members) > searchedMembers {
		u.index = map[uint64]int{}
		for i, member := range u.Members {
			u.index[member.ID()] = i
		}
	}
}

func (b *unionBuilder) has(t Basic) bool { return b.basics&(1<<t) != 0 }

// absorbed reports whether another member already covers t.
func (b *unionBuilder) absorbed(t Type) bool {
	if _, ok := t.(*Literal); ok {
		return b.has(String)
	}
	return (t == True || t == False) && b.has(Boolean)
}

func (b *unionBuilder) finish() Type {
	if b.has(True) && b.has(False) {
		b.add(Boolean)
	}
	members := slices.DeleteFunc(b.members(), func(member Type) bool { return member == Nil || b.absorbed(member) })
	if b.has(Nil) {
		members = append(members, Nil) // Last, where readers expect it.
	}
	var result Type = Never
	if len(members) == 1 {
		result = members[0]
	} else if len(members) > 1 {
		result = unionOf(members)
	}
	if b.dynamic {
		return Loose(result)
	}
	return result
}

func unionOf(members []Type) *Union {
	u := &Union{Members: make([]Type, 0, len(members)), hasNil: members[len(members)-1] == Nil}
	for _, member := range members {
		u.note(member)
	}
	if len(u.Members) > largeUnion && u.hasLiterals {
		u.summarize()
	}
	return u
}

func (u *Union) note(member Type) {
	id := member.ID()
	u.push(member, id)
	u.id += mix(seedUnion, id) // A sum, so that order does not matter.
	switch member := member.(type) {
	case *Named:
		u.indirect, u.fresh = true, u.fresh || member.Def == someNumber
		if member.Def == someNumber && Type(member) != Integer {
			u.numbers++
		}
	case *Readonly:
		u.indirect = true
	case *Literal:
		u.fresh, u.hasLiterals = u.fresh || member.Fresh, true
	case Basic:
		u.fresh = u.fresh || member == True || member == False
	}
}

// Join returns the union of its arguments. If one is `any` so is the result, with the others as its hint.
func Join(members ...Type) Type {
	if len(members) == 2 {
		switch a, b := members[0], members[1]; {
		case a == b || b == Never:
			return a
		case a == Never:
			return b
		case IsUnknown(a):
			return Loose(b)
		case IsUnknown(b):
			return Loose(a)
		}
		if joined := joinLarge(members[0], members[1]); joined != nil {
			return joined
		}
		if joined := joinLarge(members[1], members[0]); joined != nil {
			return joined
		}
	}
	var b unionBuilder
	for _, member := range members {
		b.add(member)
	}
	return b.finish()
}

// joinLarge returns the union of a large union and a type that adds nothing to it but perhaps nil; otherwise nil.
func joinLarge(large, other Type) Type {
	u, ok := Likely(large).(*Union)
	if !ok || u.twin == nil {
		return nil
	}
	var joined Type
	switch part := Likely(other); {
	case u.Has(part) || part.ID() == u.id:
		joined = u
	case part == Nil || part.ID() == u.twin.id:
		joined = Optional(u)
	case part == String:
		joined = u.coarse
	default:
		return nil
	}
	if IsDynamic(large) || IsDynamic(other) {
		return Loose(joined)
	}
	return joined
}

// Optional returns t | nil.
func Optional(t Type) Type {
	if HasNil(t) || IsDynamic(t) {
		return t
	}
	if u, ok := t.(*Union); ok && u.twin != nil {
		return u.twin
	}
	return Join(t, Nil)
}

// Members returns the members of a union, and any other type alone.
func Members(t Type) []Type {
	if u, ok := t.(*Union); ok {
		return u.Members
	}
	return []Type{t}
}

// Map returns the union of f applied to each member of t. f drops a member by returning Never.
func Map(t Type, f func(Type) Type) Type {
	u, ok := t.(*Union)
	if !ok {
		return f(t)
	}
	var few [4]Type
	var mapped []Type
	for i, member := range u.Members {
		result := f(member)
		if result != member && mapped == nil {
			mapped = append(few[:0], u.Members[:i]...)
		}
		if mapped != nil {
			mapped = append(mapped, result)
		}
	}
	if mapped == nil {
		return t
	}
	return Join(mapped...)
}

// Filter returns the members of t that keep holds for.
func Filter(t Type, keep func(Type) bool) Type {
	return Map(t, func(member Type) Type {
		if keep(member) {
			return member
		}
		return Never
	})
}

// HasNil reports whether t is nil or a union with nil. It does not see through aliases.
func HasNil(t Type) bool {
	u, ok := t.(*Union)
	return t == Nil || ok && u.hasNil
}

// WithoutNil returns t without nil. It does not see through aliases.
func WithoutNil(t Type) Type {
	if !HasNil(t) {
		return t
	}
	if u, ok := t.(*Union); ok && u.twin != nil {
		return u.twin
	}
	return Filter(t, func(member Type) bool { return member != Nil })
}

// Truthy returns the part of t that passes a test of truth. A boolean stays a boolean.
func Truthy(t Type) Type {
	if u, ok := t.(*Union); ok && !u.Has(False) {
		return WithoutNil(u)
	}
	return Filter(t, func(member Type) bool { return member != Nil && member != False })
}

// Falsy returns the part of t that fails a test of truth.
func Falsy(t Type) Type {
	return Filter(Coarse(t), func(member Type) bool {
		_, unknown := member.(*TypeParam)
		return member == Nil || member == False || member == Boolean || unknown || IsDynamic(member)
	})
}

// Widen returns the type that a variable gets from a value of type t: written literals become their primitives.
func Widen(t Type) Type {
	switch t := t.(type) {
	case *Literal:
		if t.Wider != nil {
			return t.Wider
		}
		if t.Fresh {
			return String
		}
	case Basic:
		if t == True || t == False {
			return Boolean
		}
	case *Named:
		if t.Def == someNumber {
			return Number
		}
	case *Union:
		if t.fresh {
			return Map(t, Widen)
		}
	}
	return t
}

// Primitive returns the basic type that covers t: string for a literal, boolean for true. Other types stay.
func Primitive(t Type) Type {
	if _, ok := t.(*Literal); ok {
		return String
	}
	return Widen(t)
}

// Primitives is Primitive for each member of t.
func Primitives(t Type) Type { return Map(Coarse(t), Primitive) }

package types

import "slices"

// Assignability compares by identity, then by the simple cases, then by structure. A pair of named types that is
// met again inside its own comparison is taken to fit, and so is whatever lies beyond the budget: neither proves a fault.

// Mode says how much must be shown for a value to fit.
type Mode uint8

// The modes.
const (
	// Strict is Tua's rule: every value of the source must fit.
	Strict Mode = iota
	// Lenient is the rule for plain Lua: a mismatch is reported only when no value of the source can be meant to fit.
	Lenient
)

// Mismatch says where and how a type fails to fit.
type Mismatch struct {
	Steps     []string // the way to the place at fault, innermost first, such as "field `hp`"
	Got, Want Type     // at that place
	Whole     Type     // the union that Got is a member of, or nil
	Problem   string   // said instead of Got and Want when not empty
	Missing   string   // the name of the field, when the problem is that it is missing
}

func (m *Mismatch) within(step string) *Mismatch {
	if m != nil {
		m.Steps = append(m.Steps, step)
	}
	return m
}

const (
	deepestComparison = 40
	longestComparison = 50_000
)

type comparison struct {
	*System
	mode    Mode
	depth   int
	steps   int
	views   int // how many read-only targets enclose the place being compared
	assumed map[[2]uint64]bool
}

// Fits reports whether a value of type got may stand where want is expected.
func (s *System) Fits(got, want Type, mode Mode) bool { return s.Compare(got, want, mode) == nil }

// Compare returns nil when got fits want, and otherwise the reason.
func (s *System) Compare(got, want Type, mode Mode) *Mismatch {
	if got == want || IsDynamic(got) || IsDynamic(want) {
		return nil
	}
	c := comparison{System: s, mode: mode}
	return c.compare(got, want)
}

func (c *comparison) compare(got, want Type) *Mismatch {
	if c.steps++; got == want || c.steps > longestComparison || c.depth > deepestComparison {
		return nil
	}
	source, target := c.Expand(got), c.Expand(want)
	if source == target || source == Never || IsDynamic(source) || IsDynamic(target) || source == String && c.isEngineEnum(want) {
		return nil
	}
	c.depth++
	m := c.expanded(source, target)
	c.depth--
	if m != nil && len(m.Steps) == 0 {
		// Say it with the names that were written.
		if m.Want = want; m.Whole != nil {
			m.Whole = got
		} else {
			m.Got = got
		}
	}
	return m
}

func (c *comparison) expanded(got, want Type) *Mismatch {
	if union, ok := got.(*Union); ok {
		if union.ID() == want.ID() || union.twin != nil && c.largeFits(union, want) {
			return nil
		}
		return c.fromUnion(union, want)
	}
	if param, ok := got.(*TypeParam); ok && (c.mode == Lenient || param.Bound != nil && c.compare(param.Bound, want) == nil) {
		return nil
	}
	switch want := want.(type) {
	case *Union:
		return c.toUnion(got, want)
	case *Readonly:
		c.views++
		m := c.compare(got, want.Inner)
		c.views--
		return m
	case *TypeParam:
		if view, ok := got.(*Readonly); ok {
			got = view.Inner // It may well be a primitive.
		}
		return verdict(c.mode == Lenient || got.ID() == want.ID(), got, want)
	}
	if view, ok := got.(*Readonly); ok {
		if c.mode == Lenient || c.views > 0 || c.isEngineObject(view.Inner) {
			return c.compare(view.Inner, want)
		}
		if c.compare(view.Inner, want) == nil {
			return &Mismatch{Got: got, Want: want, Problem: "a read-only view cannot stand for a value that may be changed"}
		}
		return verdict(false, got, want)
	}
	return c.single(got, want)
}

// isEngineObject reports whether t is a LÖVE object, which has no fields to write.
func (s *System) isEngineObject(t Type) bool {
	n, ok := t.(*Named)
	return ok && n.Path == BuiltinPath && s.Ancestor(n, &Named{Name: "Object", Path: BuiltinPath}) != nil
}

// isEngineEnum reports whether t is or includes one of LÖVE's enums, which take any value typed string.
func (s *System) isEngineEnum(t Type) bool {
	return slices.ContainsFunc(Members(t), func(member Type) bool {
		n, ok := member.(*Named)
		return ok && n.Path == BuiltinPath && s.Overlaps(n, String)
	})
}

func verdict(fits bool, got, want Type) *Mismatch {
	if fits {
		return nil
	}
	return &Mismatch{Got: got, Want: want}
}

// largeFits is the quick way for a large union that stands for itself with nil, or for a string.
func (c *comparison) largeFits(got *Union, want Type) bool {
	return got.twin.id == want.ID() && (!got.hasNil || c.mode == Lenient) ||
		Coarse(want) == want && c.compare(got.coarse, want) == nil
}

func (c *comparison) fromUnion(got *Union, want Type) *Mismatch {
	var first *Mismatch
	for _, member := range got.Members {
		if c.mode == Lenient && member == Nil {
			continue
		}
		c.steps-- // A long union is finite work.
		m := c.compare(member, want)
		switch {
		case m == nil && c.mode == Lenient:
			return nil
		case m != nil && c.mode == Strict:
			if len(m.Steps) == 0 && m.Problem == "" {
				m.Whole = got
			}
			return m
		case first == nil:
			first = m
		}
	}
	return first
}

func (c *comparison) toUnion(got Type, want *Union) *Mismatch {
	if want.Has(got) {
		return nil
	}
	if want.twin != nil && Primitive(got) == String && (c.mode == Strict || got != String) && AllPrimitive(want) {
		return verdict(false, got, want)
	}
	if want.twin != nil && Primitive(got) != String {
		return c.compare(got, want.coarse)
	}
	for _, member := range want.Members {
		if c.compare(got, member) == nil {
			return nil
		}
	}
	if closest := c.Closest(got, want); closest != nil {
		if m := c.compare(got, closest); m != nil && (len(m.Steps) > 0 || m.Problem != "") {
			return m
		}
	}
	return verdict(false, got, want)
}

// Closest returns the one member of an expanded union that a table or function was evidently meant to be, or nil.
func (s *System) Closest(got, want Type) Type {
	kind := s.KindName(got)
	if kind != "table" && kind != "function" {
		return nil
	}
	var alike, tagged []Type
	for _, member := range Members(want) {
		if other := s.KindName(member); other == kind || other == "" && kind == "table" {
			alike = append(alike, member)
			if table, ok := got.(*Table); ok && s.sharesTag(table, member) {
				tagged = append(tagged, member)
			}
		}
	}
	switch {
	case len(alike) == 1:
		return alike[0]
	case len(tagged) == 1:
		return tagged[0]
	}
	return nil
}

func (s *System) sharesTag(got *Table, want Type) bool {
	for _, field := range got.Fields {
		if _, ok := field.Type.(*Literal); ok {
			if tag := s.Lookup(want, field.Name); tag.Found && s.Expand(tag.Type) != String && s.Fits(field.Type, tag.Type, Strict) && !IsDynamic(tag.Type) {
				return true
			}
		}
	}
	return false
}

// single compares two expanded types, neither of them a union, a view or dynamic.
func (c *comparison) single(got, want Type) *Mismatch {
	switch want := want.(type) {
	case Basic:
		return verdict(c.fitsBasic(got, want), got, want)
	case *Literal:
		literal, ok := got.(*Literal)
		return verdict(ok && literal.Value == want.Value || got == String && c.mode == Lenient, got, want)
	case *Func:
		if source, ok := got.(*Func); ok {
			return c.functions(source, want)
		}
		return verdict(c.fitsBasic(got, AnyFunction), got, want)
	}
	if got == AnyTable || got == Userdata && c.KindName(want) == "" {
		return nil
	}
	_, isTable := got.(*Table)
	if _, isClass := got.(*Named); !isTable && !isClass {
		return verdict(c.standsForClass(got, want), got, want)
	}
	pair := [2]uint64{got.ID(), want.ID()}
	if pair[0] == pair[1] || c.assumed[pair] {
		return nil
	}
	if table, ok := got.(*Table); ok && table.Fresh {
		return c.structured(got, want)
	}
	if c.assumed == nil {
		c.assumed = map[[2]uint64]bool{}
	}
	c.assumed[pair] = true
	m := c.structured(got, want)
	c.assumed[pair] = m == nil
	return m
}

// standsForClass reports whether a value that is no table fits a LuaCATS class: one that extends a primitive, or
// that says nothing of itself and so may describe any handle.
func (c *comparison) standsForClass(got, want Type) bool {
	n, ok := want.(*Named)
	if !ok || got == Nil {
		return false
	}
	def := c.Def(n)
	if def.Kind != DocClassDef || def.Path == BuiltinPath {
		return false
	}
	for _, parent := range def.Parents {
		if c.compare(got, parent) == nil {
			return true
		}
	}
	if _, isFunc := got.(*Func); isFunc && c.Operators(n, "__call") != nil {
		return true
	}
	hasMembers := false
	c.EachMember(n, func(Member) bool { hasMembers = true; return false })
	return !hasMembers && len(def.Parents) == 0
}

func (c *comparison) fitsBasic(got Type, want Basic) bool {
	if Primitive(got) == want || got == Boolean && (want == True || want == False) {
		return true
	}
	switch got := got.(type) {
	case *Func:
		return want == AnyFunction
	case *Table:
		if handler, _ := c.Metamethod(got, "__call"); want == AnyFunction && handler != nil {
			return true
		}
		return want == AnyTable || got.Base != nil && c.compare(got.Base, want) == nil ||
			c.mode == Lenient && got.Meta != nil && want != Nil && want != Boolean && want != String && want != Number
	case *Named:
		def := c.Def(got)
		for _, parent := range def.Parents {
			if def.Kind == DocClassDef && c.compare(parent, want) == nil {
				return true
			}
		}
		return want == AnyTable || def.Kind == DocClassDef && (want == Userdata || want == AnyFunction && !def.Nominal)
	}
	return false
}

// Overlaps reports whether some value could be of both types, so that comparing them with == makes sense.
func (s *System) Overlaps(a, b Type) bool {
	a, b = s.Expand(a), s.Expand(b)
	if union, ok := b.(*Union); ok && union.Has(a) {
		return true
	}
	if union, ok := a.(*Union); ok && union.Has(b) {
		return true
	}
	if Coarse(a) == a || Coarse(b) == b {
		a, b = Coarse(a), Coarse(b)
	}
	if a.ID() == b.ID() || len(Members(a))*len(Members(b)) > longestComparison {
		return true
	}
	for _, x := range Members(a) {
		for _, y := range Members(b) {
			if s.membersOverlap(x, y) {
				return true
			}
		}
	}
	return false
}

func (s *System) membersOverlap(x, y Type) bool {
	first, xLiteral := x.(*Literal)
	second, yLiteral := y.(*Literal)
	if xLiteral && yLiteral {
		return first.Value == second.Value || first.Fresh && second.Fresh
	}
	xKind, yKind := s.KindName(x), s.KindName(y)
	if xKind == "" || yKind == "" {
		return (!s.isObject(x) || !IsPrimitive(y)) && (!s.isObject(y) || !IsPrimitive(x))
	}
	return xKind == yKind
}

func (s *System) isObject(t Type) bool {
	n, ok := t.(*Named)
	return ok && s.Def(n).Nominal
}

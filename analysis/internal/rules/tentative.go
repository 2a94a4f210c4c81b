package rules

// A tentative fact stands unless the project's values show that other code makes it untrue, for that very value.

import (
	"slices"

	"tua/analysis/internal/bind"
	"tua/analysis/internal/diag"
	"tua/analysis/internal/infer"
	"tua/analysis/internal/pointsto"
	"tua/analysis/internal/types"
	"tua/parser"
)

func (p *objectPass) weighTentative(checked *infer.Result) {
	for _, tentative := range checked.Tentative {
		if p.stands(checked, tentative) {
			d := OfFact(p.Syntax, tentative.Fact)
			p.found = append(p.found, d)
			if d.Severity <= diag.Warning {
				p.note(tentative.Fact)
			}
		}
	}
}

func (p *objectPass) stands(checked *infer.Result, tentative infer.Tentative) bool {
	if tentative.Reads != nil {
		return !slices.ContainsFunc(tentative.Reads, func(read parser.Expr) bool { return p.mayDiffer(read, checked.TypeOf(read)) })
	}
	switch f := tentative.Fact.(type) {
	case infer.MissingIndex:
		return p.lacksIndex(f)
	case infer.UnknownMember:
		return p.lacksMember(f)
	}
	return true
}

var primitiveFlags = map[types.Type]pointsto.Flags{types.Boolean: pointsto.Boolean, types.Number: pointsto.Number, types.String: pointsto.String}

// mayDiffer reports whether a field or a call may give another kind of value than the type that was inferred for it.
func (p *objectPass) mayDiffer(read parser.Expr, inferred types.Type) bool {
	var kinds pointsto.Flags
	for _, member := range types.Members(types.Coarse(inferred)) {
		kinds |= primitiveFlags[types.Primitive(member)]
	}
	if object, name, isField := bind.Member(read); isField {
		others := p.Overwrites(p.Of(object), name)
		if !types.AllPrimitive(inferred) {
			others.Values = slices.DeleteFunc(slices.Clone(others.Values), func(v *pointsto.Value) bool { return isOfType(v, inferred) })
		}
		return others.MayBeOtherThan(kinds)
	}
	results := p.Of(read)
	results.Flags &= pointsto.Primitives // Inference has followed what the values could not.
	return kinds != 0 && types.AllPrimitive(inferred) && results.MayBeOtherThan(kinds)
}

// isOfType reports whether a value is the table that a type was inferred from, or is a function as the type says.
func isOfType(v *pointsto.Value, t types.Type) bool {
	if table, ok := t.(*types.Table); ok {
		return v.Key == table.Key
	}
	_, isFunction := t.(*types.Func)
	return isFunction && v.Function != nil
}

// lacksIndex reports whether nothing gives a value's metatable an `__index`, nor the value itself the method.
func (p *objectPass) lacksIndex(f infer.MissingIndex) bool {
	receiver := p.Of(f.Object)
	index := p.Lookup(receiver, "__index")
	return len(receiver.Values) > 0 && len(index.Members) == 0 && index.Open == 0 && len(p.Lookup(receiver, f.Name).Members) == 1
}

// lacksMember reports whether nothing in the project gives a value a member that its type does not list.
func (p *objectPass) lacksMember(f infer.UnknownMember) bool {
	receiver := p.Of(f.Object)
	if named, ok := f.Type.(*types.Named); ok && p.Class(named.Name) != nil {
		receiver.Values = append(slices.Clip(receiver.Values), p.Class(named.Name).As(pointsto.Instance))
	}
	found := p.Lookup(receiver.Widened(), f.Name)
	if len(found.Members) > 0 || found.InLibrary {
		return false
	}
	isLoose := p.Evidence(f.Name).Loose
	table, isTable := f.Type.(*types.Table)
	switch s := p.Symbol(f.Object); {
	case f.Holder == infer.InModule:
		return !isLoose && found.Open&^pointsto.Outside == 0
	case found.Open != 0:
		return false
	case isTable && table.Origin != types.Declared:
		return !isLoose || s != nil && s.Exposure == bind.Contained && !table.Enum
	}
	return !isLoose && !p.isInLookalike(receiver, f.Name)
}

// isInLookalike reports whether a table with no class comment has a name beside some member of a value. A constructor
// may give more fields than the comment on its parameter lists.
func (p *objectPass) isInLookalike(receiver pointsto.Set, name string) bool {
	return slices.ContainsFunc(p.Named(name), func(m pointsto.Member) bool {
		return !m.Owner.Annotated && m.Owner != p.Globals() && slices.ContainsFunc(p.Members(m.Owner.As(pointsto.Itself).Alone()), func(other pointsto.Member) bool {
			return len(p.Lookup(receiver, other.Name).Members) > 0
		})
	})
}

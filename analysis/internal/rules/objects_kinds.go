package rules

import (
	"math/bits"
	"slices"

	"tua/analysis/internal/bind"
	"tua/analysis/internal/diag"
	"tua/analysis/internal/pointsto"
	"tua/analysis/internal/types"
	"tua/parser"
)

// failsOn lists the uses that each kind of value cannot stand. A string that looks like a number can be computed with.
var failsOn = map[bind.ValueKind]pointsto.Use{
	bind.NilValue:      ^pointsto.Use(0),
	bind.BooleanValue:  ^pointsto.Use(0),
	bind.NumberValue:   pointsto.Indexed | pointsto.Called | pointsto.Measured | pointsto.Iterated,
	bind.StringValue:   pointsto.Called | pointsto.Iterated,
	bind.TableValue:    pointsto.Called | pointsto.Computed | pointsto.Joined | pointsto.Ordered,
	bind.FunctionValue: ^pointsto.Called,
}

var kindNames = map[bind.ValueKind]string{
	bind.NilValue: "nil", bind.BooleanValue: "a boolean", bind.NumberValue: "a number", bind.StringValue: "a string",
	bind.TableValue: "a table", bind.FunctionValue: "a function",
}

// useNames are in the order of the flags.
var useNames = [...]struct{ does, do string }{
	{"indexes", "index"}, {"calls", "call"}, {"computes with", "compute with"}, {"concatenates", "concatenate"},
	{"takes the length of", "take the length of"}, {"compares the order of", "compare the order of"}, {"iterates over", "iterate over"},
}

func firstUse(uses pointsto.Use) int { return bits.TrailingZeros8(uint8(uses)) }

// misusedMember reports a use that fails on all that any member of this name ever holds, such as `self.getWidth + 1`.
func (p *objectPass) misusedMember(e *parser.Field, use pointsto.Use) {
	if !types.IsDynamic(p.checked.TypeOf(e)) {
		return
	}
	name := e.Name.Text
	kind := p.kindOfName(name)
	if use&failsOn[kind] == 0 || p.TestsField(name) {
		return
	}
	receiver := p.Of(e.Object)
	if found := p.Lookup(receiver, name); len(found.Members) == 0 || found.InLibrary || !p.isFollowed(receiver) {
		return
	}
	if slices.ContainsFunc(receiver.Values, func(v *pointsto.Value) bool {
		isFieldInDoubt := p.IsOpen(v) || !p.world.IsGame && v.Mode == pointsto.Family // Options and subclasses leave methods alone.
		return kind != bind.FunctionValue && isFieldInDoubt || v.Mode == pointsto.Itself && p.MayBeConverted(v)
	}) {
		return
	}
	code := diag.TypeMismatch
	if use&(pointsto.Indexed|pointsto.Called) != 0 {
		code = diag.UnionMember
	}
	p.report(e.Name.Span, say(code, likely, "cannot %s %s: it is %s", useNames[firstUse(use)].do, valueName(e), kindNames[kind]))
}

// isFollowed reports whether a set lists all that an expression can be. Only in a game are all the callers known.
func (p *objectPass) isFollowed(values pointsto.Set) bool {
	return values.IsCertain() || values.IsListed() && p.world.IsGame
}

// kindOfName returns the kind of value that every member of a name holds, if there is one.
func (p *objectPass) kindOfName(name string) bind.ValueKind {
	kind, known := p.kinds[name]
	if !known {
		kind = p.kindOfValues(p.HeldUnder(name))
		p.kinds[name] = kind
	}
	return kind
}

// kindOfValues takes no boolean for a kind, as `false` often only holds a place.
func (p *objectPass) kindOfValues(values pointsto.Set) bind.ValueKind {
	switch {
	case len(values.Values) == 0 && values.Flags == pointsto.Number:
		return bind.NumberValue
	case len(values.Values) == 0 && values.Flags == pointsto.String:
		return bind.StringValue
	case len(values.Values) == 0 || values.Flags != 0:
	case all(values.Values, func(v *pointsto.Value) bool { return v.Function != nil }):
		return bind.FunctionValue
	case all(values.Values, func(v *pointsto.Value) bool { return v.IsTable() && !v.Annotated }) && !p.hasMetamethods(values):
		return bind.TableValue
	}
	return bind.UnknownValue
}

package rules

import (
	"cmp"
	"slices"
	"strconv"

	"tua/analysis/internal/bind"
	"tua/analysis/internal/diag"
	"tua/analysis/internal/infer"
	"tua/analysis/internal/pointsto"
	"tua/analysis/internal/types"
	"tua/parser"
)

// call reports a call that none of the functions which it may reach can survive.
func (p *objectPass) call(e *parser.Call) {
	if p.noted[e.ID] || p.noted[e.Callee.ExprID()] || slices.ContainsFunc(e.Args, func(arg parser.Expr) bool { return p.noted[arg.ExprID()] }) {
		return
	}
	callees := p.possibleCallees(e)
	if len(callees) == 0 {
		return
	}
	if field, ok := e.Callee.(*parser.Field); ok {
		switch {
		case !field.Colon && all(callees, func(c pointsto.Callee) bool { return p.lacksReceiver(e, field, c) }):
			p.report(field.Name.Span, p.withSeparator(field, ":", "Use colon method call",
				say(diag.DotForColon, likely, "`%s` is a method, and a dot does not pass it `self`; call it with a colon", field.Name.Text)))
			return
		case field.Colon && all(callees, func(c pointsto.Callee) bool { return p.shiftsArguments(e, field, c) }):
			p.report(field.Name.Span, p.withSeparator(field, ".", "Call it with a dot",
				say(diag.ArgumentCount, likely, "`%s` is no method, so the colon passes %s as its `%s`; call it with a dot",
					field.Name.Text, valueName(field.Object), callees[0].ParamNames()[0])))
			return
		}
	}
	if at, c, fails := p.failure(e, callees[0]); fails && all(callees[1:], func(other pointsto.Callee) bool {
		_, _, fails := p.failure(e, other)
		return fails
	}) {
		p.report(at, c)
	}
}

func (p *objectPass) failure(e *parser.Call, c pointsto.Callee) (at parser.Span, found claim, fails bool) {
	if at, found, fails = p.unmetNeed(e, c); fails || !c.IsAnnotated() || !types.IsDynamic(p.checked.TypeOf(e.Callee)) {
		return at, found, fails
	}
	return p.clashWithComment(e, c)
}

// clashWithComment holds arguments against the `@param` tags of a function that types alone did not lead to.
func (p *objectPass) clashWithComment(e *parser.Call, c pointsto.Callee) (at parser.Span, found claim, fails bool) {
	needs := p.Needs(c.Function)
	for i, arg := range e.Args[:max(0, min(len(e.Args), len(needs)-c.Skipped))] {
		need, kind := needs[c.Skipped+i], p.kindOfArgument(arg)
		given, isJudged := primitives[kind]
		if isJudged && !need.IsTested && (need.Declared&given == 0 && need.Declared != 0 || given != 0 && p.Class(need.DeclaredAs) != nil) {
			return arg.Extent(), say(diag.TypeMismatch, likely, "argument `%s` of `%s`: expected `%s`, got %s",
				c.ParamNames()[c.Skipped+i], writtenCallee(e, c), need.DeclaredAs, kindNames[kind]), true
		}
	}
	return at, found, false
}

// primitives has no flag for the kinds that are surely none of them.
var primitives = map[bind.ValueKind]pointsto.Flags{
	bind.BooleanValue: pointsto.Boolean, bind.NumberValue: pointsto.Number, bind.StringValue: pointsto.String,
	bind.TableValue: 0, bind.FunctionValue: 0,
}

func writtenCallee(e *parser.Call, c pointsto.Callee) string {
	return cmp.Or(infer.DottedName(e.Callee, 3), c.Object.Name, "the function")
}

func all[T any](list []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(list, func(item T) bool { return !holds(item) })
}

func (p *objectPass) withSeparator(field *parser.Field, separator, title string, c claim) claim {
	if span := (parser.Span{Start: field.Name.Start - 1, End: field.Name.Start}); p.Syntax.Source(span) == "." || p.Syntax.Source(span) == ":" {
		c.fixes = fix(title, span, separator)
	}
	return c
}

// possibleCallees returns every function that a call may reach, or nil when they are not all known. In a game, a
// member of an unknown value is one of the project's members of that name.
func (p *objectPass) possibleCallees(e *parser.Call) []pointsto.Callee {
	field, isField := e.Callee.(*parser.Field)
	if !isField {
		callees, doubts := p.Callees(e)
		if doubts != 0 {
			return nil
		}
		return callees
	}
	name := field.Name.Text
	evidence := p.EvidenceAt(field)
	if !evidence.Written {
		return nil
	}
	receiver := p.Of(field.Object)
	found := p.Lookup(receiver, name)
	isKnown := len(found.Members) > 0 && p.isFollowed(receiver)
	switch {
	case found.InLibrary || p.isFromOutside(receiver, found):
		return nil
	case isKnown && p.holdOnlyFunctions(found.Members):
		callees, _ := p.Callees(e)
		return callees
	case isKnown || !p.world.IsGame || evidence.Foreign || slices.ContainsFunc(receiver.Values, p.MayCallByKey):
		return nil
	}
	members := p.Named(name)
	if !p.holdOnlyFunctions(members) || p.StrayValues(name).Flags != 0 || field.Colon && p.LibraryHas(name) {
		return nil
	}
	skipped := 0
	if field.Colon {
		skipped = 1
	}
	var callees []pointsto.Callee
	functions := p.StrayValues(name).Functions()
	for _, m := range members {
		functions = append(functions, p.Holds(m).Functions()...)
	}
	for _, f := range functions {
		callees = append(callees, pointsto.Callee{Function: f, Skipped: skipped})
	}
	return callees
}

// holdOnlyFunctions reports whether calling any of some members surely reaches a function or a class that is known.
func (p *objectPass) holdOnlyFunctions(members []pointsto.Member) bool {
	return all(members, func(m pointsto.Member) bool {
		held := p.Holds(m)
		return held.Flags&pointsto.Doubts == 0 && all(held.Values, func(v *pointsto.Value) bool { return v.Function != nil || v.IsClass() })
	})
}

// givenCount returns how many arguments a call has, and whether it may have more.
func givenCount(e *parser.Call) (count int, mayHaveMore bool) {
	return len(e.Args), len(e.Args) > 0 && parser.IsMultiValued(e.Args[len(e.Args)-1])
}

// lacksReceiver reports whether a call with a dot gives a method something that cannot be meant as its self.
func (p *objectPass) lacksReceiver(e *parser.Call, field *parser.Field, c pointsto.Callee) bool {
	if c.Skipped > 0 || !c.TakesSelf() || len(c.Owners().Values) == 0 {
		return false
	}
	self := p.Needs(c.Function)[0]
	given, mayHaveMore := givenCount(e)
	if given == 0 {
		return self.Member != "" && (self.Always != 0 || !self.IsTested)
	}
	first, others := p.Of(e.Args[0]), len(c.ParamNames())-1
	switch kind := bind.KindOf(e.Args[0]); {
	case !self.IsRead && (given > others || others == 0), kind == bind.NilValue, self.IsTested:
		return kind == bind.NilValue && self.Always != 0
	case kind != bind.UnknownValue && kind != bind.TableValue:
		return kind != bind.StringValue || c.Owners().Values[0].IsTable()
	case p.Syntax.Source(e.Args[0]) == p.Syntax.Source(field.Object) || is[*parser.Vararg](e.Args[0]) || p.Syntax.Source(e.Args[0]) == "_":
		return false
	}
	receiver := p.Of(field.Object)
	// A method that is taken from a class is often meant for another value, as in `Base.update(self)`.
	onClass := slices.ContainsFunc(receiver.Values, func(v *pointsto.Value) bool { return v.Mode == pointsto.Itself && v.IsClass() })
	isKin := slices.ContainsFunc(first.Values, func(v *pointsto.Value) bool { return p.IsOwnedByKinOf(c.Function, v) })
	isSelf := infer.DottedName(e.Args[0], 0) == "self"
	switch fitsColon := given <= others || c.IsVariadic() && !isKin && !isSelf; {
	case len(first.Values) == 0 && first.IsListed():
		return true
	case !fitsColon, onClass && len(first.Values) > 0 && (mayHaveMore || self.Member != "" && p.has(first, self.Member)):
		return false
	case onClass || len(receiver.Values) == 0:
		return !isKin && !isSelf && (given == others && !mayHaveMore || len(first.Values) > 0 && first.IsListed() || !onClass)
	}
	return !isKin || !isSelf
}

// shiftsArguments reports whether a call with a colon gives the receiver to a parameter that is meant for something else.
func (p *objectPass) shiftsArguments(e *parser.Call, field *parser.Field, c pointsto.Callee) bool {
	if c.Skipped != 1 || len(c.ParamNames()) == 0 || c.TakesSelf() {
		return false
	}
	first, receiver := p.Needs(c.Function)[0], p.Of(field.Object)
	if !first.IsRead || receiver.Flags&(pointsto.String|pointsto.ByName) != 0 || first.Member != "" && first.Member != field.Name.Text && p.mayHave(receiver, first.Member) {
		return false
	}
	if first.Always&(pointsto.Computed|pointsto.Joined|pointsto.Ordered|pointsto.Called) != 0 && len(receiver.Values) > 0 && !p.hasMetamethods(receiver) {
		return true
	}
	// A function that is written for any table, such as one on lists, is a method of every instance that can reach it.
	if slices.ContainsFunc(receiver.Values, func(v *pointsto.Value) bool { return v.Mode != pointsto.Itself }) || len(receiver.Values) == 0 {
		return false
	}
	given, _ := givenCount(e)
	passed := c.Passed(0)
	isGivenOthers := passed.Flags&(pointsto.Primitives|pointsto.Crowded) != 0 || slices.ContainsFunc(passed.Values, func(v *pointsto.Value) bool {
		return !slices.ContainsFunc(receiver.Values, func(r *pointsto.Value) bool { return p.areRelated(r.Object, v.Object) })
	})
	return p.isOwnFunction(receiver, field.Name.Text) && (given >= len(c.ParamNames()) && !c.IsVariadic() || isGivenOthers || first.Member != "")
}

func (p *objectPass) areRelated(a, b *pointsto.Object) bool {
	return p.Inherits(a, b) || p.Inherits(b, a)
}

// isOwnFunction reports whether a function is stored in the very table that it is called on.
func (p *objectPass) isOwnFunction(receiver pointsto.Set, name string) bool {
	members := p.Lookup(receiver, name).Members
	return len(members) > 0 && all(members, func(m pointsto.Member) bool {
		return slices.ContainsFunc(receiver.Values, func(v *pointsto.Value) bool { return v.Object == m.Owner })
	})
}

func (p *objectPass) has(receiver pointsto.Set, name string) bool {
	return len(p.Lookup(receiver, name).Members) > 0
}

func (p *objectPass) mayHave(receiver pointsto.Set, name string) bool {
	found := p.Lookup(receiver.Widened(), name)
	return len(found.Members) > 0 || found.InLibrary || found.Open != 0 || len(receiver.Values) == 0
}

func (p *objectPass) hasMetamethods(values pointsto.Set) bool {
	return slices.ContainsFunc([]string{"__add", "__sub", "__mul", "__div", "__unm", "__concat", "__lt", "__le", "__call"}, func(event string) bool {
		return p.mayHave(values, event)
	})
}

// unmetNeed finds the first parameter whose argument is missing, or is of a kind that the body cannot use.
func (p *objectPass) unmetNeed(e *parser.Call, c pointsto.Callee) (at parser.Span, found claim, fails bool) {
	given, mayHaveMore := givenCount(e)
	needs, names := p.Needs(c.Function), c.ParamNames()
	for i := c.Skipped; i < len(needs); i++ {
		switch written := i - c.Skipped; {
		case needs[i].Always == 0:
		case written >= given && !mayHaveMore:
			return e.ArgSpan, say(diag.ArgumentCount, likely, "`%s` %s its argument `%s`, which is missing", writtenCallee(e, c), useNames[firstUse(needs[i].Always)].does, names[i]), true
		case written < given:
			if kind, uses := p.faultOf(e.Args[written], needs[i].Always); uses != 0 && !p.overridesAnnotated(c) {
				return e.Args[written].Extent(), say(diag.TypeMismatch, likely, "`%s` %s its argument `%s`, but this is %s", writtenCallee(e, c), useNames[firstUse(uses)].does, names[i], kindNames[kind]), true
			}
		}
	}
	return at, found, false
}

// overridesAnnotated reports whether a method has its parameters' types from a parent's comment. An argument is then
// checked against those, and a use that does not suit them is the fault of the body.
func (p *objectPass) overridesAnnotated(c pointsto.Callee) bool {
	return slices.ContainsFunc(c.Owners().Values, func(owner *pointsto.Value) bool {
		return owner.Annotated && slices.ContainsFunc(p.Ancestors(owner.Object), func(parent *pointsto.Object) bool {
			return slices.ContainsFunc(p.Holds(pointsto.Member{Owner: parent, Name: c.Object.Name}).Functions(), (*pointsto.Function).IsAnnotated)
		})
	})
}

// faultOf returns the kind of an argument, and those of some uses that fail on it.
func (p *objectPass) faultOf(arg parser.Expr, uses pointsto.Use) (bind.ValueKind, pointsto.Use) {
	kind := p.kindOfArgument(arg)
	if text, ok := arg.(*parser.String); ok && uses&pointsto.Computed != 0 {
		if _, err := strconv.ParseFloat(text.Value, 64); err != nil && parser.IsName(text.Value) {
			return kind, pointsto.Computed
		}
	}
	return kind, uses & failsOn[kind]
}

// kindOfArgument knows a literal, and a local that only ever holds numbers or only strings.
func (p *objectPass) kindOfArgument(arg parser.Expr) bind.ValueKind {
	if s := p.Symbol(arg); s != nil && s.Kind == bind.Local && s.Init != nil && bind.KindOf(s.Init) != bind.UnknownValue {
		if values := p.Of(arg); len(values.Values) == 0 {
			return p.kindOfValues(values)
		}
	}
	return bind.KindOf(arg)
}

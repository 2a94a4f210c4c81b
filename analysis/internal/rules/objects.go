package rules

// The rules over the values of the whole project, which see the classes of Lua that has no annotations.
// objects_members.go has those about missing members, objects_kinds.go about misused ones, and objects_calls.go about calls.

import (
	"slices"
	"strings"

	"tua/analysis/internal/bind"
	"tua/analysis/internal/diag"
	"tua/analysis/internal/infer"
	"tua/analysis/internal/pointsto"
	"tua/parser"
)

// World is what the rules over values know of a project as a whole.
type World struct {
	// IsGame is set when LÖVE is the only caller from outside, so that all the code that makes values is here.
	IsGame bool
}

// objectPass is one run of those rules over one file.
type objectPass struct {
	*bind.File
	*pointsto.Reading
	checked *infer.Result
	world   World
	damage  damage
	// noted holds the expressions that inference has a fact about already.
	noted        map[parser.ID]bool
	dictionaries map[*pointsto.Value]*diag.Dictionary
	kinds        map[string]bind.ValueKind
	unheardOf    map[string]bool
	undefined    []undefinedMember
	found        []diag.Diagnostic
}

// Objects returns the findings of a plain Lua file that follow from the values of the whole project.
func Objects(checked *infer.Result, values *pointsto.Reading, world World) []diag.Diagnostic {
	bound := checked.Input.Bound
	if bound.Syntax.Options.Kind != parser.Lua || slices.ContainsFunc(bound.Syntax.Docs, func(doc *parser.Doc) bool { return doc.Meta != nil }) {
		return nil
	}
	if !values.IsComplete() { // A member may seem to be missing only because its definition was not reached.
		return []diag.Diagnostic{{Code: diag.TypesTooLarge, Severity: diag.Hint, Message: "the project's values are too tangled to follow to the end, so members and calls are not checked here"}}
	}
	checked.Prefetch()
	values.Prefetch()
	p := &objectPass{
		File: bound, Reading: values, checked: checked, world: world, kinds: map[string]bind.ValueKind{}, damage: findDamage(bound.Syntax), noted: map[parser.ID]bool{},
		dictionaries: map[*pointsto.Value]*diag.Dictionary{}, unheardOf: map[string]bool{},
	}
	for _, fact := range checked.Facts {
		if _, isMember := fact.(infer.UnknownMember); isMember || OfFact(bound.Syntax, fact).Severity <= diag.Warning {
			p.note(fact)
		}
	}
	p.weighTentative(checked)
	var ancestors []ancestor
	parser.Inspect(bound.Syntax.Body, func(node parser.Node) bool {
		switch node.(type) {
		case *parser.Name, *parser.String, *parser.Number, *parser.Binding:
			return false
		}
		span := node.Extent()
		for len(ancestors) > 0 && !encloses(ancestors[len(ancestors)-1].span, span) {
			ancestors = ancestors[:len(ancestors)-1]
		}
		switch node := node.(type) {
		case *parser.Field:
			p.member(node, ancestors[len(ancestors)-1].node)
		case *parser.Call:
			if p.call(node); p.expectsFailure(node) {
				return false
			}
		}
		ancestors = append(ancestors, ancestor{node, span})
		return true
	})
	p.reportUndefined()
	return p.found
}

type ancestor struct {
	node parser.Node
	span parser.Span
}

func (p *objectPass) note(fact infer.Fact) {
	if e := fact.Where().Expr; e != nil {
		p.noted[e.ExprID()] = true
	}
}

// expectsFailure reports whether a call is there to run a function that may fail, as `pcall` and `assert.has_error` are.
func (p *objectPass) expectsFailure(call *parser.Call) bool {
	if len(call.Args) == 0 || !is[*parser.Function](call.Args[0]) {
		return false
	}
	by := p.GlobalPath(call.Callee)
	return by == "pcall" || strings.HasPrefix(by, "assert.")
}

func encloses(outer, inner parser.Span) bool {
	return outer.Start <= inner.Start && inner.End <= outer.End
}

func (p *objectPass) report(at parser.Span, c claim) {
	if !p.damage.touches(at) {
		p.found = append(p.found, diag.Diagnostic{Span: at, Code: c.code, Severity: c.certainty.severity(c.code, true), Message: c.message, Fixes: c.fixes})
	}
}

// className returns what the values of a set are called, if they are all of one class with a name; otherwise "".
func (p *objectPass) className(values pointsto.Set) string {
	var class *pointsto.Object
	for _, v := range values.Values {
		next := p.ClassOf(v)
		if next == nil || class != nil && next != class {
			return ""
		}
		class = next
	}
	if class == nil || class.Name == "self" || !parser.IsName(class.Name) && !class.Annotated {
		return ""
	}
	return class.Name
}

package analysis

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"tua/analysis/internal/bind"
	"tua/parser"
)

func sampleGameSnapshot(tb testing.TB) *Snapshot {
	tb.Helper()
	return value(hostWith(tb, Options{Root: "../testdata/game"}).Snapshot(tb.Context()))
}

// planter finds places for bugs from the syntax alone, so that what the checker knows cannot pick them.
type planter struct {
	*bind.File
	// typed holds, by name, the project's functions and methods whose parameters are all annotated.
	typed map[string]*parser.Function
	plant func(kind string, at parser.Span, text string)
}

func (p planter) visit(node parser.Node) bool {
	switch n := node.(type) {
	case *parser.Name:
		if s := p.Symbol(n); s.Kind == bind.Local && len(s.Writes) == 0 {
			p.plant("misspelt local", n.Span, n.Text+"Zq")
		}
	case *parser.Field:
		p.member(n)
	case *parser.Call:
		p.call(n)
	case *parser.NamedType:
		p.plant("misspelt type", n.Name.Span, n.Name.Text+"Zq")
	case *parser.Binary:
		if _, isNumber := n.Right.(*parser.Number); isNumber && n.Op >= parser.Add {
			p.plant("nil operand", n.Right.Extent(), "nil")
		}
	case *parser.Binding:
		if n.Default != nil && isScalar(n.Type) {
			p.plant("wrong default", n.Default.Extent(), "{}")
		}
	case *parser.Function:
		if n.Body != nil && n.Results != nil && len(n.Results.Types) > 0 && isScalar(n.Results.Types[0]) {
			for _, r := range p.FuncOf(n).Returns {
				p.plant("wrong result", r.Values[0].Extent(), "{}")
			}
		}
	case *parser.If:
		if guard, ok := n.Clauses[0].Cond.(*parser.Name); ok && strings.Contains(p.Syntax.Source(n.Clauses[0].Body), guard.Text+":") {
			p.plant("lost nil guard", guard.Span, "love.timer.getTime() > 1")
		}
	}
	return true
}

func isScalar(t parser.TypeExpr) bool {
	named, ok := t.(*parser.NamedType)
	return ok && slices.Contains([]string{"number", "string", "boolean"}, named.Name.Text)
}

func (p planter) member(field *parser.Field) {
	if slices.ContainsFunc(p.FieldWrites[field.Name.Text], func(w bind.Write) bool { return w.Target == field }) {
		return
	}
	switch s, path := p.Symbol(field.Object), p.GlobalPath(field); {
	case strings.HasPrefix(path, "love.") || strings.HasPrefix(path, "math."):
		p.plant("misspelt built-in", field.Name.Span, field.Name.Text+"Zq")
	case s != nil && s.Kind == bind.Self && s.Func.Class != nil:
		p.plant("misspelt class member", field.Name.Span, field.Name.Text+"Zq")
	case s != nil && s.Init != nil && p.RequireAt(s.Init) != nil && !field.Colon:
		p.plant("misspelt export", field.Name.Span, field.Name.Text+"Zq")
	}
}

func (p planter) call(call *parser.Call) {
	if r := p.RequireAt(call); r != nil {
		p.plant("misspelt module", r.Span, r.Name+"zq")
	}
	if p.GlobalPath(call.Callee) != "" || call.Bare {
		return
	}
	callee := p.Syntax.Source(call.Callee)
	declared := p.typed[callee[strings.LastIndexAny(callee, ".:")+1:]]
	if declared == nil || len(call.Args) == 0 || len(call.Args) != len(declared.Params) {
		return
	}
	if first := declared.Params[0]; !first.Optional && first.Default == nil {
		p.plant("missing arguments", call.ArgSpan, "()")
	}
	p.plant("surplus argument", parser.Span{Start: call.ArgSpan.End - 1, End: call.ArgSpan.End - 1}, ", 1")
	for i, param := range declared.Params {
		if isScalar(param.Type) {
			p.plant("wrong argument", call.Args[i].Extent(), "{}")
		}
	}
}

func typedFunctions(snapshot *Snapshot) map[string]*parser.Function {
	typed := map[string]*parser.Function{}
	note := func(name string, f *parser.Function) {
		if f.Vararg == nil && !slices.ContainsFunc(f.Params, func(b *parser.Binding) bool { return b.Type == nil }) {
			typed[name[strings.LastIndexAny(name, ".:")+1:]] = f
		}
	}
	for _, source := range snapshot.sources() {
		parser.Inspect(source.Syntax().Body, func(node parser.Node) bool {
			switch n := node.(type) {
			case *parser.LocalFunction:
				note(n.Name.Name.Text, n.Func)
			case *parser.FunctionStmt:
				note(source.Syntax().Source(n.Target), n.Func)
			case *parser.Method:
				note(n.Name.Text, n.Func)
			}
			return true
		})
	}
	return typed
}

func TestPlantedBugsAreCaught(t *testing.T) {
	snapshot := sampleGameSnapshot(t)
	wantText(t, report(t, snapshot, SeverityWarning), "")
	type bug struct {
		path, text string
		at         int32
	}
	bugs, typed := map[string][]bug{}, typedFunctions(snapshot)
	for _, source := range snapshot.sources() {
		if source.IsTua() {
			parser.Inspect(source.Syntax().Body, planter{source.Bound(), typed, func(kind string, at parser.Span, text string) {
				bugs[kind] = append(bugs[kind], bug{source.Path, source.Text[:at.Start] + text + source.Text[at.End:], at.Start})
			}}.visit)
		}
	}
	const perKind = 25
	planted, caught := 0, 0
	for kind, all := range bugs {
		rand.New(rand.NewPCG(1, 2)).Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
		for _, b := range all[:min(len(all), perKind)] {
			found := value(value(snapshot.With(b.path, b.text)).Diagnostics(t.Context(), b.path))
			planted++
			// A finding about a name that the bug left unused is luck, and a syntax error would be the planter's fault.
			if slices.ContainsFunc(found, func(d Diagnostic) bool {
				return d.Severity == SeverityError && d.Code != "TL0001" || d.Code == "TL6001" || d.Code == "TL4002"
			}) {
				caught++
			} else {
				t.Logf("missed: %s in %s:%d", kind, b.path, 1+strings.Count(b.text[:b.at], "\n"))
			}
		}
	}
	t.Logf("caught %d of %d bugs of %d kinds", caught, planted, len(bugs))
	if len(bugs) < 8 || caught*100 < planted*95 {
		t.Error("too few kinds were planted, or under 95% were caught")
	}
}

func TestMostBindingsOfTheSampleGameAreTyped(t *testing.T) {
	snapshot := sampleGameSnapshot(t)
	all, typed := 0, 0
	for _, document := range snapshot.Documents() {
		for _, binding := range value(snapshot.Bindings(t.Context(), document.Path)) {
			if all++; binding.Type != "any" {
				typed++
			} else {
				t.Logf("any: %s in %s", binding.Name, document.Path)
			}
		}
	}
	t.Logf("%d of %d bindings are typed", typed, all)
	if all < 100 || typed*100 < all*90 {
		t.Error("under 90% of the bindings are typed")
	}
}

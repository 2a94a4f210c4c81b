package bind

import "tua/parser"

// condition binds e as a test, and returns the flow on each of its outcomes.
func (b *binder) condition(e parser.Expr) (holds, fails FlowID) {
	switch e := e.(type) {
	case *parser.Paren:
		return b.condition(e.Inner)
	case *parser.Unary:
		if e.Op == parser.Not {
			fails, holds = b.condition(e.Operand)
			return holds, fails
		}
	case *parser.Binary:
		if e.Op == parser.And || e.Op == parser.Or {
			return b.logical(e, b.condition)
		}
	case *parser.Bool:
		if e.Value {
			return b.flow, Unreachable
		}
	}
	b.expr(e)
	holds, fails = b.flow, b.flow
	for _, subject := range b.Subjects(e) {
		if subject == nil {
			continue
		}
		if b.testsPresence(e) {
			b.markTested(subject)
		}
		if path := b.internPath(subject, longestPath); path != 0 {
			b.Paths[path].Guarded = true
			b.Paths[path].Retyped = b.Paths[path].Retyped || b.testsType(e)
			if parent := b.Paths[path].Parent; parent != 0 {
				b.Paths[parent].Guarded = true
			}
			holds = b.after(holds, Flow{Kind: FlowGuard, Path: path, Node: e, Holds: true})
			fails = b.after(fails, Flow{Kind: FlowGuard, Path: path, Node: e})
		}
	}
	return holds, fails
}

// logical binds `and` or `or`, with right for its right operand.
func (b *binder) logical(e *parser.Binary, right func(parser.Expr) (FlowID, FlowID)) (holds, fails FlowID) {
	leftHolds, leftFails := b.condition(e.Left)
	if e.Op == parser.And {
		b.flow = leftHolds
		holds, fails = right(e.Right)
		if kind := KindOf(e.Right); kind == NumberValue || kind == StringValue || kind == TableValue {
			return holds, leftFails // So in `x == nil and 0 or x.n`, only the test leads to the last part.
		}
		return holds, b.join(leftFails, fails)
	}
	b.flow = leftFails
	holds, fails = right(e.Right)
	if _, name, ok := Member(e.Right); ok && b.GlobalPath(e.Left) != "" {
		// `unpack or table.unpack` tries one spelling after another.
		b.testedFields[name] = true
	}
	return b.join(leftHolds, holds), fails
}

// value binds e where its outcome is not tested.
func (b *binder) value(e parser.Expr) (holds, fails FlowID) {
	b.expr(e)
	return b.flow, b.flow
}

// Subjects returns the expressions, at most two, that a test says something about.
func (f *File) Subjects(test parser.Expr) [2]parser.Expr {
	switch test := test.(type) {
	case *parser.Is:
		return [2]parser.Expr{test.Subject}
	case *parser.Binary:
		if test.Op == parser.Equal || test.Op == parser.NotEqual {
			return [2]parser.Expr{f.compared(test.Left), f.compared(test.Right)}
		}
	case *parser.Name, *parser.Field, *parser.Index:
		return [2]parser.Expr{test}
	case *parser.Call:
		subject, _ := f.Probed(test)
		return [2]parser.Expr{subject}
	}
	return [2]parser.Expr{}
}

func (f *File) compared(side parser.Expr) parser.Expr {
	if subject := f.TypeOfSubject(side); subject != nil {
		return subject
	}
	if subject, _ := f.Probed(side); subject != nil {
		return subject
	}
	switch side := parser.Unparen(side).(type) {
	case *parser.Name, *parser.Field, *parser.Index:
		return side
	}
	return nil
}

// TypeOfSubject returns x when e is `type(x)`, or a local that holds nothing but that.
func (f *File) TypeOfSubject(e parser.Expr) parser.Expr {
	if call := f.callOf("type", parser.Unparen(e)); call != nil && len(call.Args) == 1 {
		return parser.Unparen(call.Args[0])
	}
	return nil
}

// Probed returns x when e is `io.type(x)` or `math.type(x)`, and what `type` calls the only values that give it a result.
func (f *File) Probed(e parser.Expr) (subject parser.Expr, kind string) {
	call, ok := parser.Unparen(e).(*parser.Call)
	if !ok || len(call.Args) != 1 {
		return nil, ""
	}
	if library, name, _ := Member(call.Callee); name == "type" {
		switch f.globalName(library) {
		case "io":
			return parser.Unparen(call.Args[0]), "userdata"
		case "math":
			return parser.Unparen(call.Args[0]), "number"
		}
	}
	return nil, ""
}

// testsPresence reports whether a test is one that a missing value is expected to meet:
// of truth, against nil, of type, or `option ~= false`, which makes true the default.
func (f *File) testsPresence(test parser.Expr) bool {
	comparison, ok := test.(*parser.Binary)
	if !ok || KindOf(comparison.Left) == NilValue || KindOf(comparison.Right) == NilValue || f.testsType(test) {
		return true
	}
	literal, isBoolean := comparison.Right.(*parser.Bool)
	return isBoolean && !literal.Value && comparison.Op == parser.NotEqual
}

func (f *File) testsType(test parser.Expr) bool {
	if comparison, ok := test.(*parser.Binary); ok {
		return f.TypeOfSubject(comparison.Left) != nil || f.TypeOfSubject(comparison.Right) != nil
	}
	_, is := test.(*parser.Is)
	return is
}

func (b *binder) markTested(e parser.Expr) {
	if s := b.Symbol(e); s != nil {
		s.Tested = true
		if e = s.Init; e == nil {
			return
		}
		// `local pack = table.pack` is tested when `pack` is.
		if global := b.Symbol(e); global != nil && global.Kind == Global {
			global.Tested = true
		}
	}
	if object, name, ok := Member(e); ok {
		b.testedFields[name] = true
		if s := b.Symbol(object); s != nil && s.Kind == Parameter {
			id := b.Declared(s.Binding)
			b.TestedOnParam[id] = append(b.TestedOnParam[id], name)
		}
	}
}

// globalName is GlobalPath for a plain name, and "" for anything else. It never allocates.
func (f *File) globalName(e parser.Expr) string {
	if _, ok := e.(*parser.Name); ok {
		return f.GlobalPath(e)
	}
	return ""
}

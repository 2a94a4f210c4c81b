package check

import (
	"slices"

	"tua/analysis/internal/bind"
	"tua/analysis/internal/diag"
	"tua/analysis/internal/types"
	"tua/parser"
)

// concerns reports whether a node says something of the path: a test of it, of one of its fields, or of the first
// of the results that it came with.
func (w *walk) concerns(node *bind.Flow) bool {
	if node.Kind != bind.FlowGuard && node.Kind != bind.FlowCast {
		return false
	}
	return node.Path == w.key.path || node.Kind == bind.FlowGuard && (w.Paths[node.Path].Parent == w.key.path || w.isLeader(node.Path))
}

func (w *walk) isLeader(path bind.PathID) bool {
	return w.base == nil && w.root.Leader != 0 && w.Symbols[w.root.Leader].Path == path
}

func (w *walk) apply(node *bind.Flow, t types.Type) types.Type {
	if cast, ok := node.Node.(*bind.Cast); ok {
		return w.cast(t, cast)
	}
	test := w.test(node)
	switch {
	case test == nil:
		return t
	case node.Path == w.key.path:
		narrowed := w.mapExpanded(t, test)
		if narrowed == types.Never && w.root.WrittenInClosure && w.base == nil {
			return w.mapExpanded(w.unknown(), test) // A call has changed it since.
		}
		return narrowed
	case w.isLeader(node.Path):
		return w.withLeader(t, test)
	}
	return w.byField(t, w.Paths[node.Path].Name, test)
}

// test returns the function that keeps the part of an expanded type which gives a guard's outcome, or nil.
func (w *walk) test(node *bind.Flow) func(types.Type) types.Type {
	holds := node.Holds
	switch e := node.Node.(type) {
	case *parser.Is:
		return w.isTest(e, holds)
	case *parser.Binary:
		holds = holds == (e.Op == parser.Equal)
		side, other := e.Left, parser.Unparen(e.Right)
		if subject := w.Subjects(e)[0]; subject == nil || w.PathOf(subject) != node.Path {
			side, other = e.Right, parser.Unparen(e.Left)
		}
		if w.TypeOfSubject(side) == nil {
			return w.equalityTest(other, holds)
		}
		if kind, ok := other.(*parser.String); ok {
			return func(t types.Type) types.Type { return w.byKind(t, kind.Value, holds) }
		}
		return nil
	}
	if holds {
		return types.Truthy
	}
	return types.Falsy
}

// isDeadEnd reports whether a Lua function is not meant to get past a node: a call that raises an error, or the failed
// test of the last case that a value can be.
func (c *checker) isDeadEnd(node bind.Flow) bool {
	if call, ok := node.Node.(*parser.Call); ok && node.Kind == bind.FlowCall {
		f, ok := types.Likely(c.TypeOf(call.Callee)).(*types.Func)
		return ok && f.Raises
	}
	if c.contradictsPrevious(node) {
		return true
	}
	comparison, ok := node.Node.(*parser.Binary)
	if !ok || node.Kind != bind.FlowGuard || bind.KindOf(comparison.Right) == bind.NilValue {
		return false
	}
	test := (&walk{checker: c}).test(&node)
	for _, subject := range c.Subjects(comparison) {
		if subject == nil || c.PathOf(subject) != node.Path {
			continue
		}
		if cases := c.sys.CountNumbers(c.TypeOf(subject)); cases > 1 {
			return node.Holds != (comparison.Op == parser.Equal) && c.timesTested(node.Path) >= cases
		}
		return test != nil && test(c.sys.Expand(c.TypeOf(subject))) == types.Never
	}
	return false
}

// contradictsPrevious reports whether a guard and the one just before it rule out both values of a boolean, as the
// failures of `if b` and `elseif not b` do.
func (c *checker) contradictsPrevious(node bind.Flow) bool {
	previous := c.Flow[node.Prev]
	if node.Kind != bind.FlowGuard || previous.Kind != bind.FlowGuard || previous.Path != node.Path {
		return false
	}
	first, firstKnown := truthShown(previous)
	second, secondKnown := truthShown(node)
	return firstKnown && secondKnown && first != second
}

// truthShown returns the value that a guard shows a boolean to have.
func truthShown(guard bind.Flow) (value, known bool) {
	comparison, ok := guard.Node.(*parser.Binary)
	if !ok {
		return guard.Holds, true
	}
	constant, ok := comparison.Right.(*parser.Bool)
	return ok && constant.Value == (guard.Holds == (comparison.Op == parser.Equal)), ok
}

// timesTested counts the tests of a path in the function being checked.
func (c *checker) timesTested(path bind.PathID) (n int) {
	for _, node := range c.Flow[c.fn.bound.Start : max(c.fn.bound.Start, c.fn.bound.End)+1] {
		if node.Kind == bind.FlowGuard && node.Path == path && !node.Holds {
			n++
		}
	}
	return n
}

var kindTypes = map[string]types.Type{
	"nil": types.Nil, "number": types.Number, "string": types.String, "boolean": types.Boolean,
	"table": types.AnyTable, "function": types.AnyFunction,
}

// byKind keeps the part of t for which type() gives kind, or else the rest.
func (c *checker) byKind(t types.Type, kind string, holds bool) types.Type {
	return types.Map(t, func(member types.Type) types.Type {
		actual := c.sys.KindName(member)
		if actual != "" {
			if (actual == kind) == holds {
				return member
			}
			return types.Never
		}
		_, isClass := member.(*types.Named)
		refined := kindTypes[kind]
		isScalarKind := refined != nil && types.IsPrimitive(refined)
		switch {
		case !holds && isClass && kind == "table" && c.sys.Def(member.(*types.Named)).Path != types.BuiltinPath:
			return types.Loose(member)
		case !holds:
			return member
		case isClass && isScalarKind && c.sys.Def(member.(*types.Named)).Nominal:
			return types.Never
		case isScalarKind && (c.tua && types.IsDynamic(member) || !c.tua && kind != "nil"):
			return refined
		case isClass && (isScalarKind || kind == "function") || !isClass && !types.IsDynamic(member):
			return types.Any
		}
		return member
	})
}

// mostSubtracted bounds the unions that lose a member to each failed comparison, which for a long chain is quadratic.
const mostSubtracted = 256

func (w *walk) equalityTest(other parser.Expr, holds bool) func(types.Type) types.Type {
	var value types.Type
	switch other := other.(type) {
	case *parser.Nil:
		value = types.Nil
	case *parser.String:
		value = &types.Literal{Value: other.Value}
	case *parser.Bool, *parser.Number:
		value = orAny(primitiveOf(bind.KindOf(other)))
	default:
		if value = w.exprs[other.ExprID()]; value == nil {
			return nil
		}
		value = w.sys.Expand(value)
	}
	_, isLiteral := value.(*types.Literal)
	switch {
	case types.IsDynamic(value):
		return nil
	case value == types.Nil && !holds:
		return types.WithoutNil
	case !holds && isLiteral:
		return func(t types.Type) types.Type {
			if len(types.Members(t)) > mostSubtracted {
				return types.Loose(t)
			}
			return types.Filter(t, func(member types.Type) bool { return member.ID() != value.ID() })
		}
	case !holds:
		return nil
	}
	return func(t types.Type) types.Type {
		if union, ok := t.(*types.Union); ok && (isLiteral || value == types.Nil) && union.Has(value) {
			return value
		}
		if value.ID() == t.ID() {
			return t
		}
		return types.Map(t, func(member types.Type) types.Type {
			switch {
			case !w.sys.Overlaps(member, value):
				return types.Never
			case isLiteral && types.Primitive(member) == types.String && (w.tua || member != types.String):
				return value
			}
			return member
		})
	}
}

// byField keeps the members of a union whose field could have given a test its outcome.
func (w *walk) byField(t types.Type, name string, test func(types.Type) types.Type) types.Type {
	union, ok := w.sys.Expand(t).(*types.Union)
	if !ok || name == "" || types.AllPrimitive(union) {
		return t
	}
	kept := types.Filter(union, func(member types.Type) bool {
		field := w.sys.Lookup(member, name)
		return !field.Found || field.In.Origin == types.InferredLua || test(w.sys.Expand(field.Type)) != types.Never
	})
	if kept == types.Type(union) {
		return t
	}
	return kept
}

// withLeader narrows a later result of a call by a test of the first.
func (w *walk) withLeader(t types.Type, test func(types.Type) types.Type) types.Type {
	leader := &w.Symbols[w.root.Leader]
	if len(leader.Writes) > 0 || len(w.root.Writes) > 0 || test(types.Nil) != types.Never {
		return t
	}
	f, ok := w.TypeOf(leader.Init.(*parser.Call).Callee).(*types.Func)
	if !ok || !f.AllOrNothing && w.tua && !f.Builtin {
		return t
	}
	if w.tua && w.sys.Overlaps(f.Results().At(0), types.Boolean) && !types.IsDynamic(f.Results().At(0)) {
		return t
	}
	if present := w.mapExpanded(t, types.WithoutNil); present != types.Never {
		return present
	}
	return t
}

func (w *walk) cast(t types.Type, cast *bind.Cast) types.Type {
	for _, part := range cast.Parts {
		written := w.resolve(part.Type, w.fn.scope.inDoc())
		switch part.Sign {
		case '+':
			t = types.Join(t, written)
		case '-':
			t = types.Filter(w.sys.Expand(t), func(member types.Type) bool {
				return types.IsDynamic(member) || types.IsDynamic(written) || !w.sys.Fits(member, written, types.Strict)
			})
		default:
			t = written
		}
	}
	return t
}

// narrowByAssignment keeps the members of a declared type that a value fits.
func (c *checker) narrowByAssignment(declared, value types.Type) types.Type {
	union, ok := c.sys.Expand(declared).(*types.Union)
	if !ok {
		return declared
	}
	value = c.sys.Expand(value)
	if types.IsDynamic(value) {
		// Whoever assigns it knows what it is.
		present := types.WithoutNil(union)
		if _, several := types.Primitives(present).(*types.Union); several {
			return types.Loose(present)
		}
		return present
	}
	if literal, ok := value.(*types.Literal); ok && union.Has(literal) {
		return &types.Literal{Value: literal.Value, Fresh: true, Wider: c.mapExpanded(declared, types.WithoutNil)}
	}
	if present := types.WithoutNil(union); present.ID() == value.ID() {
		return present
	}
	parts := types.Members(value)
	if len(parts)*len(union.Members) > longestWalk {
		return declared
	}
	kept := types.Filter(union, func(member types.Type) bool {
		return slices.ContainsFunc(parts, func(part types.Type) bool { return c.sys.Fits(part, member, c.mode) })
	})
	if kept == types.Type(union) || kept == types.Never {
		return declared
	}
	return kept
}

// isTest returns the test for `x is T`. After a test for what is not understood, x may be anything.
func (w *walk) isTest(e *parser.Is, holds bool) func(types.Type) types.Type {
	target := w.tested(e)
	if target == nil {
		return types.Loose
	}
	if basic, ok := target.(types.Basic); ok {
		return func(t types.Type) types.Type { return w.byKind(t, types.Print(basic), holds) }
	}
	return func(t types.Type) types.Type {
		return types.Map(t, func(member types.Type) types.Type { return w.byClass(member, target, holds) })
	}
}

// byClass narrows a type that is no union by whether it is an instance of a class or of a metatable.
func (c *checker) byClass(member, target types.Type, holds bool) types.Type {
	class, isClass := target.(*types.Named)
	value := member
	if view, ok := member.(*types.Readonly); ok {
		value = view.Inner
	}
	instance, isInstance := value.(*types.Named)
	switch {
	case types.IsPrimitive(member) && holds:
		return types.Never
	case isClass && isInstance && c.sys.Ancestor(instance, class) != nil:
		if holds {
			return member
		}
		return types.Never
	case types.IsPrimitive(member):
		return member
	case !isClass:
		return c.byMetatable(member, target, holds)
	case !holds:
		return member
	case isInstance && c.sys.Def(instance).Kind == types.ClassDef && c.sys.Ancestor(class, instance) == nil:
		return types.Never
	}
	return target
}

// tested returns what `x is T` tests for: a basic type, a class, or the table that is a metatable. It reports any
// other target, once, and returns nil.
func (c *checker) tested(e *parser.Is) types.Type {
	target, known := c.testedTypes[e]
	if !known && e.Type != nil {
		target = c.resolveTested(e)
		c.testedTypes[e] = target
	}
	return target
}

func (c *checker) resolveTested(e *parser.Is) types.Type {
	name := e.Type.Name.Text
	declared, _ := c.scope[name].(*types.Named)
	if e.Type.Qualifier.Text == "" {
		if name == "table" {
			return types.AnyTable
		}
		if declared != nil && declared.Def != nil && declared.Def.Kind == types.ClassDef {
			c.useType(TypeUse{Span: e.Type.Name.Span, Type: declared})
			return declared
		}
		if target, isLocal := c.testedLocal(name, e.Start); isLocal && (target != nil || declared == nil) {
			return target
		}
	} else if from, isModule := c.namespace(e.Type.Qualifier.Text); isModule && (from == nil || from.Types[name] == nil) {
		return nil // It may name a class that the module exports as a value.
	}
	switch t := c.sys.Expand(c.resolve(e.Type, c.fn.scope)).(type) {
	case *types.Dynamic:
		return nil
	case types.Basic:
		return t
	case *types.Named:
		if def := c.sys.Def(t); def.Kind == types.ClassDef || def.Path == types.BuiltinPath {
			return t
		}
	case *types.Union, *types.Literal:
		if types.AllPrimitive(t) {
			return nil
		}
	}
	c.report(diag.UntestableType, e.Type, "`%s` leaves no trace at run time, so `is` cannot test it; test a field, or use a class", name)
	return nil
}

// testedLocal returns the instance type that the local of a name stands for, or nil when it is no class or metatable.
func (c *checker) testedLocal(name string, offset int32) (target types.Type, isLocal bool) {
	for _, id := range c.Visible(offset) {
		if c.Symbols[id].Name != name {
			continue
		}
		table, ok := c.symbols[id].(*types.Table)
		if !ok {
			return nil, true
		}
		if constructor := table.Field("new"); constructor != nil && table.Variant == 1 {
			if f, ok := constructor.Type.(*types.Func); ok {
				return types.Bindings{Params: f.TypeParams}.Apply(f.Results().At(0)), true
			}
		}
		if table.Field("__index") != nil || table.Meta != nil || c.Symbols[id].IsMetatable {
			return table, true
		}
		return nil, true
	}
	return nil, false
}

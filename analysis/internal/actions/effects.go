package actions

// This file decides what may be dropped or moved. A type check cannot see a lost side effect or a changed order of
// evaluation, so these are ruled out before an action is proposed.

import (
	"slices"
	"sort"
	"strings"

	"tua/analysis/internal/bind"
	"tua/analysis/internal/types"
	"tua/parser"
)

// isEffectless reports whether evaluating e can neither run code nor fail.
func (f *file) isEffectless(e parser.Expr) bool {
	switch e := e.(type) {
	case *parser.Nil, *parser.Bool, *parser.Number, *parser.String, *parser.Vararg, *parser.Function:
		return true
	case *parser.Name:
		return f.Symbol(e).Kind != bind.Global || f.isBuiltin(e) || len(f.Symbol(e).Writes) > 0
	case *parser.Field:
		return f.isBuiltin(e) || f.isPlainTable(e.Object) && f.isEffectless(e.Object)
	case *parser.Paren:
		return f.isEffectless(e.Inner)
	case *parser.Table:
		return !slices.ContainsFunc(e.Entries, func(entry parser.Entry) bool {
			return entry.Key != nil && (!f.isPrimitive(entry.Key) || !f.isEffectless(entry.Key)) || !f.isEffectless(entry.Value)
		})
	case *parser.Unary:
		return f.isEffectless(e.Operand) && (e.Op == parser.Not || e.Op == parser.Negate && f.primitive(e.Operand) == types.Number)
	case *parser.Binary:
		return f.isEffectless(e.Left) && f.isEffectless(e.Right) && f.cannotFail(e)
	}
	return false
}

func (f *file) cannotFail(e *parser.Binary) bool {
	left, right := f.primitive(e.Left), f.primitive(e.Right)
	switch e.Op {
	case parser.And, parser.Or:
		return true
	case parser.Equal, parser.NotEqual:
		return f.isPrimitive(e.Left) || f.isPrimitive(e.Right)
	case parser.Concat:
		return (left == types.String || left == types.Number) && (right == types.String || right == types.Number)
	case parser.Add, parser.Subtract, parser.Multiply, parser.Divide, parser.Power,
		parser.Less, parser.LessEqual, parser.Greater, parser.GreaterEqual:
		return left == types.Number && right == types.Number
	}
	return false
}

func (f *file) primitive(e parser.Expr) types.Type {
	return types.Map(f.view.Expand(f.result.TypeOf(e)), types.Primitive)
}

func (f *file) isPrimitive(e parser.Expr) bool {
	t := f.primitive(e)
	return t == types.Number || t == types.String || t == types.Boolean
}

// isBuiltin reports whether e is a built-in global, or a known member of one, that the file leaves alone.
func (f *file) isBuiltin(e parser.Expr) bool {
	path := f.GlobalPath(e)
	root, _, _ := strings.Cut(path, ".")
	return path != "" && f.result.Input.Builtins.Global(root) != nil && !f.Defined(root) && !f.Defined(path) &&
		(path == root || !types.IsDynamic(f.result.TypeOf(e)))
}

// isPlainTable reports whether reading and writing the fields of e calls no metamethod.
func (f *file) isPlainTable(e parser.Expr) bool {
	switch t := f.view.Expand(f.result.TypeOf(e)).(type) {
	case *types.Table:
		s := f.Symbol(e)
		return t.Meta == nil && !t.Open && (s == nil || !s.HasMetatable) && (f.tua || s != nil && is[*parser.Table](s.Init) && len(s.Writes) == 0)
	case *types.Named:
		return f.view.Def(t).Kind == types.ClassDef
	}
	return false
}

// isSteady reports whether e gives the same value on either side of a call, and changes nothing.
func (f *file) isSteady(e parser.Expr) bool {
	steady := f.isEffectless(e)
	parser.Inspect(e, func(node parser.Node) bool {
		switch n := node.(type) {
		case *parser.Field:
			steady = steady && f.isBuiltin(n)
		case *parser.Name:
			s := f.Symbol(n)
			steady = steady && (f.isBuiltin(n) || s.Kind != bind.Global && !s.WrittenInClosure && (len(s.Writes) == 0 || s.Func == f.FuncAt(n.Start)))
		}
		return steady && !is[*parser.Function](node)
	})
	return steady
}

// runsFirst reports whether evaluating value just before the statement that holds e would be the same as evaluating it
// in the place of e: that place is reached exactly once, and nothing evaluated before it can affect or notice value.
func (f *file) runsFirst(e, value parser.Expr) bool {
	calls := has[*parser.Call](value)
	harmless := func(earlier parser.Expr) bool {
		return f.isSteady(earlier) || !calls && !has[*parser.Call](earlier)
	}
	for node := parser.Node(e); !is[parser.Stmt](node); node = f.parent(node) {
		earlier, once := evaluatedBefore(f.parent(node), node)
		if !once || slices.ContainsFunc(earlier, func(other parser.Expr) bool { return other != nil && !harmless(other) }) {
			return false
		}
	}
	return true
}

// evaluatedBefore returns what parent may evaluate before child, and whether it always evaluates child, once.
func evaluatedBefore(parent, child parser.Node) (earlier []parser.Expr, once bool) {
	var parts []parser.Expr
	switch p := parent.(type) {
	case *parser.Paren, *parser.Unary, *parser.Field, *parser.CallStmt:
	case *parser.Binary:
		if (p.Op == parser.And || p.Op == parser.Or) && child != p.Left {
			return nil, false
		}
		parts = []parser.Expr{p.Left}
	case *parser.Index:
		parts = []parser.Expr{p.Object}
	case *parser.Call:
		parts = append([]parser.Expr{p.Callee}, p.Args...)
	case *parser.Table:
		for _, entry := range p.Entries {
			parts = append(parts, entry.Key, entry.Value)
		}
	case *parser.Local:
		parts = p.Values
	case *parser.Return:
		parts = p.Values
	case *parser.GenericFor:
		parts = p.Values
	case *parser.NumericFor:
		parts = []parser.Expr{p.From, p.To}
	case *parser.Assign:
		parts = append(partsOfTargets(p.Targets), p.Values...)
	case *parser.CompoundAssign:
		parts = []parser.Expr{p.Target}
	case *parser.If:
		return nil, child == p.Clauses[0].Cond
	default:
		return nil, false
	}
	return slices.DeleteFunc(slices.Clone(parts), func(part parser.Expr) bool { return part == nil || part.Extent().End > child.Extent().Start }), true
}

func partsOfTargets(targets []parser.Expr) (parts []parser.Expr) {
	for _, target := range targets {
		switch t := target.(type) {
		case *parser.Field:
			parts = append(parts, t.Object)
		case *parser.Index:
			parts = append(parts, t.Object, t.Key)
		}
	}
	return parts
}

// anyWithin reports whether one of some offsets, which are in order, is after from and no later than to.
func anyWithin(ends []int32, from, to int32) bool {
	at := sort.Search(len(ends), func(i int) bool { return ends[i] > from })
	return at < len(ends) && ends[at] <= to
}

// expands reports whether e ends a list that takes all of its values.
func (f *file) expands(e parser.Expr) bool {
	isLast := func(list []parser.Expr) bool { return len(list) > 0 && list[len(list)-1] == e }
	switch p := f.parent(e).(type) {
	case *parser.Call:
		return isLast(p.Args)
	case *parser.Return:
		return isLast(p.Values)
	case *parser.GenericFor:
		return isLast(p.Values)
	case *parser.Local:
		return isLast(p.Values) && len(p.Names) > len(p.Values)
	case *parser.Assign:
		return isLast(p.Values) && len(p.Targets) > len(p.Values)
	case *parser.Table:
		last := p.Entries[len(p.Entries)-1]
		return last.Key == nil && last.Value == e
	}
	return false
}

// isSingle reports whether e is known to give exactly one value.
func (f *file) isSingle(e parser.Expr) bool {
	call, ok := e.(*parser.Call)
	if !ok {
		return !parser.IsMultiValued(e)
	}
	callee, ok := f.view.Expand(f.result.TypeOf(call.Callee)).(*types.Func)
	return ok && !slices.ContainsFunc(callee.Signatures(), func(signature *types.Func) bool {
		results := signature.Results()
		return len(results.Types) != 1 || results.Rest != nil || results.Types[0] == types.Nil
	})
}

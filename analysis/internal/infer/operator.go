package infer

import (
	"strconv"
	"strings"

	"tua/analysis/internal/bind"
	"tua/analysis/internal/types"
	"tua/parser"
)

// operation is an operator with its operands and their expanded types. A unary one has only the first of each.
type operation struct {
	op       parser.Op
	at       parser.Node
	operands [2]parser.Expr
	types    [2]types.Type
}

func (op operation) site() Site {
	e, _ := op.at.(parser.Expr) // A compound assignment is none.
	return Site{op.at.Extent(), e}
}

var events = map[parser.Op]string{
	parser.Add: "__add", parser.Subtract: "__sub", parser.Multiply: "__mul", parser.Divide: "__div",
	parser.Modulo: "__mod", parser.Power: "__pow", parser.FloorDivide: "__idiv", parser.Concat: "__concat",
	parser.Negate: "__unm", parser.Length: "__len", parser.Equal: "__eq", parser.NotEqual: "__eq",
	parser.BitAnd: "__band", parser.BitOr: "__bor", parser.BitXor: "__bxor", parser.BitNot: "__bnot",
	parser.ShiftLeft: "__shl", parser.ShiftRight: "__shr",
	parser.Less: "__lt", parser.Greater: "__lt", parser.LessEqual: "__le", parser.GreaterEqual: "__le",
}

func isOrdering(op parser.Op) bool { return op >= parser.Less && op <= parser.GreaterEqual }

func (c *checker) binary(e *parser.Binary, want types.Type) types.Type {
	switch e.Op {
	case parser.And:
		return c.and(e, want)
	case parser.Or:
		return c.or(e, want)
	}
	if e.Op == parser.Equal || e.Op == parser.NotEqual {
		left := c.expr(e.Left, nil)
		c.checkEquality(e, left, c.expr(e.Right, left))
		return types.Boolean
	}
	left := c.operand(e.Left)
	right := c.operand(e.Right)
	op := operation{e.Op, e, [2]parser.Expr{e.Left, e.Right}, [2]types.Type{c.sys.Expand(left), c.sys.Expand(right)}}
	if op.types[0] == types.Number && op.types[1] == types.Number {
		return c.plainResult(op)
	}
	if result, handled := c.overloaded(op); handled {
		if isOrdering(e.Op) {
			return types.Boolean
		}
		return result
	}
	if !c.checkOperands(op) && !isOrdering(e.Op) {
		return types.Any
	}
	return c.plainResult(op)
}

// plainResult is the type of an operation for which no metamethod is in sight.
func (c *checker) plainResult(op operation) types.Type {
	left, right := types.AllPrimitive(op.types[0]), op.types[1] == nil || types.AllPrimitive(op.types[1])
	switch {
	case isOrdering(op.op):
		return types.Boolean
	case op.op == parser.Concat && (left && right || c.tua && (left || right)):
		return types.String
	case op.op == parser.Concat:
		return types.Loose(types.String)
	case left && right:
		return types.Number
	case c.tua && op.types[1] != nil && (op.types[0] == types.Number || op.types[1] == types.Number) && op.op != parser.Multiply && op.op != parser.Divide:
		return types.Number
	}
	return types.Loose(types.Number) // An unknown operand may be a vector.
}

// checkOperands reports an operand that the operator cannot take, and returns whether it has its usual result.
func (c *checker) checkOperands(op operation) bool {
	known := types.AllPrimitive(op.types[0]) && (op.types[1] == nil || types.AllPrimitive(op.types[1]))
	if c.tua && !known {
		return true
	}
	if !c.tua && op.op == parser.Modulo && types.Primitive(op.types[0]) == types.String {
		return false // Many libraries make `text % values` format a string.
	}
	for i, t := range op.types {
		if t == nil {
			continue
		}
		operand := op.operands[i]
		if _, isUnion := t.(*types.Union); isUnion {
			t = types.Coarse(t)
		}
		bad := types.Filter(t, func(member types.Type) bool { return !c.takes(op.op, member, operand) })
		// The other operand may have a metamethod, but hardly one that wants nil, unless that is written out.
		wantsNil := !c.tua && bind.KindOf(operand) == bind.NilValue
		if other := op.types[1-i]; bad == types.Never || other != nil && !types.AllPrimitive(other) && (wantsNil || !types.HasNil(bad)) {
			continue
		}
		switch {
		case bad == t:
			c.note(BadOperand{Site: siteOf(operand), Op: op.op, Type: bad, Evident: c.evident(operand)})
		case c.tua:
			c.note(BadOperand{Site: siteOf(operand), Op: op.op, Type: types.Members(bad)[0], Partly: true, Conversion: c.isUntestedConversion(operand, bad)})
		default:
			if types.HasNil(bad) {
				c.mayBeNil(Computed, operand, operand.Extent())
			}
			continue
		}
		return false
	}
	return !isOrdering(op.op) || !known || c.checkOrdering(op)
}

func (c *checker) checkOrdering(op operation) bool {
	left := types.WithoutNil(types.Primitives(op.types[0]))
	right := types.WithoutNil(types.Primitives(op.types[1]))
	_, leftUnion := left.(*types.Union)
	_, rightUnion := right.(*types.Union)
	if left == right && !leftUnion || !c.tua && (leftUnion || rightUnion) {
		return true
	}
	c.note(BadOperands{Site: op.site(), Op: op.op, Left: left, Right: right, Evident: c.evident(op.operands[0]) && c.evident(op.operands[1])})
	return false
}

// takes reports whether an operator may work on a value of a type that is no union.
func (c *checker) takes(op parser.Op, t types.Type, operand parser.Expr) bool {
	switch types.Primitive(t) {
	case types.Number:
		return op != parser.Length
	case types.String:
		return op == parser.Concat || op == parser.Length || isOrdering(op) || !c.tua && c.mayBeNumeral(t, operand)
	case types.Nil, types.Boolean:
		return false
	}
	if _, isFunc := t.(*types.Func); isFunc {
		return c.hasDebugMetatables()
	}
	return op == parser.Length || !c.isPlainTable(operand) && !c.isLoveObject(t)
}

// mayBeNumeral reports whether Lua could read a string as a number.
func (c *checker) mayBeNumeral(t types.Type, e parser.Expr) bool {
	if s := c.Symbol(e); s != nil && len(s.Writes) == 0 {
		if written, ok := s.Init.(*parser.String); ok {
			t = &types.Literal{Value: written.Value}
		}
	}
	literal, ok := t.(*types.Literal)
	if !ok {
		return true
	}
	text := strings.ToLower(strings.TrimSpace(literal.Value))
	_, err := strconv.ParseFloat(text, 64)
	return err == nil || strings.HasPrefix(strings.TrimLeft(text, "+-"), "0x")
}

// isPlainTable reports whether e is surely a table with no metatable, or a comment calls it a list or a dictionary.
func (c *checker) isPlainTable(e parser.Expr) bool {
	if t, ok := c.TypeOf(e).(*types.Table); ok && !c.tua && t.Origin == types.Declared && t.Value != nil && t.Name == "" {
		s := c.Symbol(e)
		return s == nil || !s.HasMetatable && !c.setsMetatable(s.Init)
	}
	if s := c.Symbol(e); s != nil {
		if s.Kind != bind.Local || len(s.Writes) > 0 || s.Exposure == bind.Passed || s.HasMetatable || s.Captured && s.Extended {
			return false
		}
		if s.Exposure > bind.Contained && c.Global("setmetatable") != 0 {
			return false // It may get a metatable under another name.
		}
		table, ok := c.vars[c.SymbolOf(e.(*parser.Name))].initial.(*types.Table)
		return ok && table.Meta == nil && bind.KindOf(s.Init) == bind.TableValue
	}
	return bind.KindOf(e) == bind.TableValue
}

// isLoveObject reports whether a Lua value is one of LÖVE's objects that has no operators, as all but Transform are.
func (c *checker) isLoveObject(t types.Type) bool {
	class, ok := t.(*types.Named)
	return ok && !c.tua && class.Path == types.BuiltinPath && class.Name != "Transform" && c.sys.Lookup(class, "typeOf").Found
}

func (c *checker) setsMetatable(e parser.Expr) bool {
	call, ok := e.(*parser.Call)
	return ok && c.GlobalPath(call.Callee) == "setmetatable"
}

// overloaded applies the operator of a class, or a visible metamethod. handled is false when there is neither.
func (c *checker) overloaded(op operation) (result types.Type, handled bool) {
	event := events[op.op]
	for i, t := range op.types {
		if t == nil || event == "" || types.IsPrimitive(t) {
			continue
		}
		if hint := types.Likely(t); hint != t {
			if declared := c.sys.Operators(c.sys.Expand(hint), event); declared != nil {
				return types.Loose(declared[0].Result), true
			}
			continue
		}
		if declared := c.sys.Operators(t, event); declared != nil {
			return c.classOperator(op, i, declared), true
		}
		if handler, _ := c.sys.Metamethod(t, event); handler != nil {
			return c.metamethod(op, i, handler), true
		}
	}
	return nil, false
}

// classOperator applies the operators that the class of operand owner declares.
func (c *checker) classOperator(op operation, owner int, declared []types.Operator) types.Type {
	other := op.types[1-owner]
	named, _ := op.types[owner].(*types.Named)
	isCommented := !c.tua && (named == nil || named.Path != types.BuiltinPath)
	for _, operator := range declared {
		// In Tua and the built-ins, only a product may have the instance on its right.
		if operator.Operand == nil || other == nil ||
			c.sys.Fits(other, operator.Operand, c.mode) && (owner == 0 || isCommented || op.op == parser.Multiply || !types.AllPrimitive(other)) {
			return operator.Result
		}
	}
	if isCommented || !types.AllPrimitive(other) {
		return types.Loose(declared[0].Result)
	}
	c.note(BadOperands{Site: op.site(), Op: op.op, Left: types.Widen(op.types[0]), Right: types.Widen(op.types[1]), OfClass: true})
	return types.Any
}

// metamethod checks the other operand against the handler that operand owner brings.
func (c *checker) metamethod(op operation, owner int, handler types.Type) types.Type {
	f, ok := handler.(*types.Func)
	if !ok || len(f.Overloads) > 0 || len(f.TypeParams) > 0 {
		return types.Any
	}
	other, slot := 1-owner, 1-owner
	if op.op == parser.Greater || op.op == parser.GreaterEqual {
		slot = owner // `a > b` is `b < a`.
	}
	if param, ok := f.ParamAt(slot); ok && op.types[other] != nil && !f.Untyped {
		c.expect(op.operands[other], op.types[other], param.Type, operandOf(AsOperand, op.op))
	}
	return c.stored(f.Results().At(0))
}

func (c *checker) unary(e *parser.Unary) types.Type {
	t := c.sys.Expand(c.expr(e.Operand, nil))
	if e.Op == parser.Not {
		return types.Boolean
	}
	op := operation{op: e.Op, at: e, operands: [2]parser.Expr{e.Operand}, types: [2]types.Type{t}}
	if result, handled := c.overloaded(op); handled {
		return result
	}
	if e.Op == parser.Length {
		if op.types[0] = types.WithoutNil(t); op.types[0] == types.Never {
			op.types[0] = t
		}
		if c.checkOperands(op); types.Likely(t) == types.Number {
			return types.Any // What comes of unknown arithmetic may be an LPeg pattern.
		}
		return types.Number
	}
	if !c.checkOperands(op) {
		return types.Any
	}
	return c.plainResult(op)
}

package check

// Values that fit their type as far as types go, but not as they are written.

import (
	"tua/analysis/internal/bind"
	"tua/analysis/internal/diag"
	"tua/analysis/internal/types"
	"tua/parser"
)

// writtenNumber returns the value of a number literal, which may be negated.
func writtenNumber(e parser.Expr) (value float64, ok bool) {
	sign := 1.0
	if unary, ok := e.(*parser.Unary); ok && unary.Op == parser.Negate {
		sign, e = -1, unary.Operand
	}
	if number, ok := e.(*parser.Number); ok && !number.Boxed {
		return sign*number.Value + 0, true
	}
	return 0, false
}

// expectNumber reports a written number that is not among those a comment allows.
func (c *checker) expectNumber(e parser.Expr, want types.Type, what func() subject) {
	if want == types.Number || c.tua || c.Input.Summary {
		return
	}
	if value, ok := writtenNumber(e); ok && c.TypeOf(e) == types.Number && !c.sys.TakesNumber(want, value) {
		c.reportMismatch(e, nil, &types.Mismatch{Got: types.NumberLiteral(value), Want: types.WithoutNil(want)}, what())
	}
}

// asWritten gives a string the type of its literal when it comes from a local that holds nothing else.
func (c *checker) asWritten(e parser.Expr, t types.Type) types.Type {
	if s := c.Symbol(e); t == types.String && !c.tua && s != nil && s.Kind == bind.Local && len(s.Writes) == 0 && !s.Tested {
		if written, ok := s.Init.(*parser.String); ok && !c.vars[c.SymbolOf(e.(*parser.Name))].fixed && !c.Paths[s.Path].Guarded {
			return &types.Literal{Value: written.Value, Fresh: true}
		}
	}
	return t
}

// checkKey reports a key that no table can have.
func (c *checker) checkKey(key parser.Expr, t types.Type) {
	if t == types.Nil && !c.tua {
		c.reportFault(diag.TypeMismatch, key, key, "a table's key cannot be nil")
	}
}

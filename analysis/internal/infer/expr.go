package infer

import (
	"tua/analysis/internal/types"
	"tua/parser"
)

// expr returns the type of one value. want, which may be nil, is what the context expects: it types function
// literals, and is not checked here.
func (c *checker) expr(e parser.Expr, want types.Type) types.Type {
	return c.record(e, c.evaluate(e, want))
}

// operand returns the type of a value that must not be nil.
func (c *checker) operand(e parser.Expr) types.Type {
	c.needed = e
	t := c.expr(e, nil)
	if !c.tua && !c.Input.Summary && types.IsDynamic(t) && c.justFoundNil(e) {
		return types.Nil
	}
	return t
}

// record notes the type of an expression, after any cast or syntax error that touches it.
func (c *checker) record(e parser.Expr, t types.Type) types.Type {
	if c.casts != nil {
		if cast := c.casts[e.Extent().End]; cast != nil {
			t = c.resolve(cast, c.fn.scope.inDoc())
		}
	}
	if c.damage.places != nil && c.damage.breaks(e, c.fn.bound) {
		switch broken := t.(type) {
		case *types.Table:
			if _, isLiteral := e.(*parser.Table); isLiteral && c.owns(broken) {
				broken.Open = true
				break
			}
			t = types.Loose(t)
		case *types.Func:
			if _, isLiteral := e.(*parser.Function); !isLiteral {
				t = types.Loose(t)
			}
		default:
			t = types.Loose(t)
		}
	}
	c.exprs[e.ExprID()] = t
	return t
}

func (c *checker) evaluate(e parser.Expr, want types.Type) types.Type {
	switch e := e.(type) {
	case *parser.Name:
		return c.name(e, want)
	case *parser.Field:
		return c.field(e, false)
	case *parser.Call:
		return c.call(e, false).At(0)
	case *parser.String:
		return &types.Literal{Value: e.Value, Fresh: true}
	case *parser.Number:
		if e.Boxed {
			return types.Any
		}
		return types.Number
	case *parser.Nil:
		return types.Nil
	case *parser.Bool:
		if e.Value {
			return types.True
		}
		return types.False
	case *parser.Index:
		return c.index(e)
	case *parser.Binary:
		return c.binary(e, want)
	case *parser.Unary:
		return c.unary(e)
	case *parser.Paren:
		return c.expr(e.Inner, want)
	case *parser.Table:
		return c.table(e, want)
	case *parser.Function:
		return c.functionValue(e, want, functionContext{})
	case *parser.Vararg:
		return c.fn.vararg
	case *parser.Is:
		c.expr(e.Subject, nil)
		c.tested(e)
		return types.Boolean
	case *parser.BadExpr:
		c.noteExpected(e, want)
		c.unchecked(e.Parts)
		return types.Unknown(types.BrokenSyntax)
	}
	return types.Any
}

func (c *checker) noteExpected(e parser.Expr, want types.Type) {
	if want != nil && !c.Input.Summary && !types.IsUnknown(want) {
		c.expected[e.ExprID()] = want
	}
}

// unchecked types expressions whose values go nowhere that is known.
func (c *checker) unchecked(list []parser.Expr) {
	for _, e := range list {
		c.expr(e, nil)
	}
}

// spread returns all the values of an expression that ends a list.
func (c *checker) spread(e parser.Expr, want types.Type) types.Values {
	var values types.Values
	switch e := e.(type) {
	case *parser.Call:
		values = c.call(e, false)
	case *parser.Vararg:
		values = types.Values{Rest: c.fn.vararg}
	default:
		return types.Values{Rest: types.PartOf(c.expr(e, want))}
	}
	if first := values.At(0); c.record(e, first) != first {
		return types.Values{Types: []types.Type{c.exprs[e.ExprID()]}, Rest: types.Any}
	}
	if values.At(0) == types.Never {
		values.Rest = types.Never
	}
	return values
}

// fewValues is room for most lists of values.
type fewValues [4]types.Type

// values evaluates a list as Lua does. want, which may be nil, gives the type expected at each index.
// The result may lie in room.
func (c *checker) values(list []parser.Expr, want func(int) types.Type, room []types.Type) types.Values {
	values := types.Values{Types: room[:0]}
	for i, e := range list {
		var expected types.Type
		if want != nil {
			expected = want(i)
		}
		if i < len(list)-1 || !parser.IsMultiValued(e) {
			values.Types = append(values.Types, c.expr(e, expected))
			continue
		}
		tail := c.spread(e, expected)
		if i == 0 {
			return tail
		}
		values.Types, values.Rest = append(values.Types, tail.Types...), tail.Rest
	}
	return values
}

// mapExpanded applies f to what t stands for, and keeps t's name when f changes nothing.
func (c *checker) mapExpanded(t types.Type, f func(types.Type) types.Type) types.Type {
	expanded := c.sys.Expand(t)
	if result := f(expanded); result != expanded {
		return result
	}
	return t
}

// mostAlternatives bounds the tables and functions in an inferred union. Beyond it the type is dynamic.
const mostAlternatives = 24

// joinValues is the type of a place that is given any of these values.
func (c *checker) joinValues(values ...types.Type) types.Type {
	joined := types.Join(values...)
	union, ok := types.Likely(joined).(*types.Union)
	if ok && len(union.Members) > mostAlternatives && !types.AllPrimitive(union) {
		return types.Unknown(types.TooComplex)
	}
	return joined
}

// stored returns the type that a variable or field gets from a value.
func (c *checker) stored(t types.Type) types.Type {
	switch t := t.(type) {
	case types.Basic:
		if t == types.Never {
			return types.Any
		}
	case *types.Table:
		c.settle(t, false)
	case *types.Dynamic:
		if t.Hint != nil {
			c.stored(t.Hint)
		}
	case *types.Union:
		for _, member := range types.Members(types.Coarse(t)) {
			if table, ok := member.(*types.Table); ok {
				c.settle(table, false)
			}
		}
	}
	return types.Widen(t)
}

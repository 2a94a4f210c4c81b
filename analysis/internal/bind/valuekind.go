package bind

import "tua/parser"

// ValueKind is what the text of an expression alone says of its value.
type ValueKind uint8

// The kinds of value.
const (
	UnknownValue ValueKind = iota
	NilValue
	BooleanValue
	NumberValue
	StringValue
	TableValue
	FunctionValue
	ArithmeticValue // a number, unless an operand has a metamethod
)

// KindOf classifies an expression, which may be nil.
func KindOf(e parser.Expr) ValueKind {
	switch e := e.(type) {
	case *parser.Nil:
		return NilValue
	case *parser.Bool, *parser.Is:
		return BooleanValue
	case *parser.Number:
		if !e.Boxed {
			return NumberValue
		}
	case *parser.String:
		return StringValue
	case *parser.Table:
		return TableValue
	case *parser.Function:
		return FunctionValue
	case *parser.Paren:
		return KindOf(e.Inner)
	case *parser.Unary:
		return unaryKind(e)
	case *parser.Binary:
		return binaryKind(e.Op)
	}
	return UnknownValue
}

func unaryKind(e *parser.Unary) ValueKind {
	switch {
	case e.Op == parser.Not:
		return BooleanValue
	case e.Op == parser.Length || KindOf(e.Operand) == NumberValue:
		return NumberValue
	}
	return ArithmeticValue
}

func binaryKind(op parser.Op) ValueKind {
	switch op {
	case parser.And, parser.Or:
		return UnknownValue
	case parser.Less, parser.Greater, parser.LessEqual, parser.GreaterEqual, parser.Equal, parser.NotEqual:
		return BooleanValue
	case parser.Concat:
		return StringValue
	}
	return ArithmeticValue
}

// Join returns the kind of a place that is given values of both kinds.
func (k ValueKind) Join(other ValueKind) ValueKind {
	switch {
	case k == other || other == NilValue || k == NumberValue && other == ArithmeticValue:
		return k
	case k == NilValue || k == ArithmeticValue && other == NumberValue:
		return other
	}
	return UnknownValue
}

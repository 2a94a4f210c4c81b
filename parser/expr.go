package parser

// Node is any part of the tree.
type Node interface{ Extent() Span }

// ID numbers the expressions and bindings of one file densely, so that later passes keep their results in slices.
type ID int32

// Expr is an expression. It is never nil unless a field says so: what is missing is a *BadExpr.
type Expr interface {
	Node
	ExprID() ID
}

// ExprBase is what every expression has.
type ExprBase struct {
	Span
	ID ID
}

// ExprID returns the expression's ID.
func (e *ExprBase) ExprID() ID { return e.ID }

// Ident is a name that is not itself an expression. Text is empty where recovery supplied the name.
type Ident struct {
	Span
	Text string
}

// Binding declares a local, a parameter or a loop variable. Its span covers the annotation and the default.
type Binding struct {
	Span
	ID        ID
	Optional  bool      // `name?: T`
	Attribute Attribute // `<const>` or `<close>`
	Name      Ident
	Type      TypeExpr // may be nil
	Default   Expr     // may be nil
}

// Attribute is the attribute of a Lua 5.4 local.
type Attribute uint8

// The attributes.
const (
	NoAttribute Attribute = iota
	Const
	Close
)

type (
	// BadExpr stands for an expression that is missing, or is not part of the language.
	BadExpr struct {
		ExprBase
		Parts []Expr // what could be read inside it
	}

	// Nil is `nil`.
	Nil struct{ ExprBase }

	// Bool is `true` or `false`.
	Bool struct {
		ExprBase
		Value bool
	}

	// Number is a numeric literal.
	Number struct {
		ExprBase
		Boxed bool // has an LL, ULL or i suffix, so it is LuaJIT cdata
		Value float64
	}

	// String is a string literal in any form.
	String struct {
		ExprBase
		Value string // with escapes decoded
	}

	// Vararg is `...`.
	Vararg struct{ ExprBase }

	// Name reads or writes a variable.
	Name struct {
		ExprBase
		Text string
	}

	// Field is `Object.Name`, or `Object:Name` as the callee of a call or the target of a function statement.
	Field struct {
		ExprBase
		Colon  bool
		Object Expr
		Name   Ident
	}

	// Index is `Object[Key]`.
	Index struct {
		ExprBase
		Object, Key Expr
	}

	// Call is a call. The callee of a method call is a *Field with Colon set.
	Call struct {
		ExprBase
		Bare    bool // `f "s"` or `f {}`
		Callee  Expr
		Args    []Expr
		ArgSpan Span // parentheses included
	}

	// Paren is `(Inner)`.
	Paren struct {
		ExprBase
		Inner Expr
	}

	// Unary is `Op Operand`.
	Unary struct {
		ExprBase
		Op      Op
		Operand Expr
	}

	// Binary is `Left Op Right`.
	Binary struct {
		ExprBase
		Op          Op
		OpStart     int32
		Left, Right Expr
	}

	// Is is `Subject is Type`.
	Is struct {
		ExprBase
		Subject Expr
		Type    *NamedType
	}

	// Table is a table constructor.
	Table struct {
		ExprBase
		Entries []Entry
	}

	// Function is a function literal, or the function of a statement or class method, whose span it then shares.
	Function struct {
		ExprBase
		Generics  []TypeParam
		Params    []*Binding // without an implicit self
		Vararg    *Binding   // may be nil; its name is `...`, or the name that Lua 5.5 lets it have
		ParamSpan Span       // parentheses included
		Results   *Results   // may be nil
		Body      *Block     // nil in a protocol
	}
)

// Entry is one entry of a table constructor: `Value`, `Name = Value` or `[Key] = Value`.
type Entry struct {
	Span
	Key   Expr // nil for a list item; a *String that spans the name when Named
	Value Expr
	Named bool
}

// Op is a unary or binary operator.
type Op uint8

// The operators.
const (
	Or Op = iota + 1
	And
	Less
	Greater
	LessEqual
	GreaterEqual
	NotEqual
	Equal
	BitOr
	BitXor
	BitAnd
	ShiftLeft
	ShiftRight
	Concat
	Add
	Subtract
	Multiply
	Divide
	FloorDivide
	Modulo
	Power
	Not
	Length
	Negate
	BitNot
)

var opTexts = [...]string{
	Or: "or", And: "and", Less: "<", Greater: ">", LessEqual: "<=", GreaterEqual: ">=", NotEqual: "~=", Equal: "==",
	BitOr: "|", BitXor: "~", BitAnd: "&", ShiftLeft: "<<", ShiftRight: ">>", Concat: "..", Add: "+", Subtract: "-",
	Multiply: "*", Divide: "/", FloorDivide: "//", Modulo: "%", Power: "^", Not: "not", Length: "#", Negate: "-",
	BitNot: "~",
}

func (op Op) String() string { return opTexts[op] }

// Unparen returns e without the parentheses around it.
func Unparen(e Expr) Expr {
	for {
		p, ok := e.(*Paren)
		if !ok {
			return e
		}
		e = p.Inner
	}
}

// IsMultiValued reports whether e gives any number of values when it ends a list.
func IsMultiValued(e Expr) bool {
	switch e.(type) {
	case *Call, *Vararg, *BadExpr:
		return true
	}
	return false
}

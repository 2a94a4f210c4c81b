package parser

// Stmt is a statement. Its span leaves out a following `;`, and empty statements are not kept.
type Stmt interface {
	Node
	stmt()
}

// StmtBase is what every statement has.
type StmtBase struct{ Span }

func (StmtBase) stmt() {}

// Block is a list of statements. Its span runs from the end of the token that opens it to the start of the token
// that closes it, so it holds every place where a statement could be added.
type Block struct {
	Span
	Stmts []Stmt
}

type (
	// BadStmt stands for text that is no statement of the language.
	BadStmt struct {
		StmtBase
		Parts []Expr // what could be read inside it, such as the `a.` of a half-typed line
	}

	// Local is `local Names = Values`.
	Local struct {
		StmtBase
		Names  []*Binding
		Values []Expr
	}

	// Global is Lua 5.5's `global Names = Values`. `global *` has no names.
	Global struct {
		StmtBase
		Names     []*Binding
		Values    []Expr
		Attribute Attribute // the one before the names or the `*`
	}

	// LocalFunction is `local function Name`.
	LocalFunction struct {
		StmtBase
		Name *Binding
		Func *Function
	}

	// FunctionStmt is `function Target`, or Lua 5.5's `global function Target`.
	FunctionStmt struct {
		StmtBase
		Global bool
		Target Expr // a *Name or a chain of *Field
		Func   *Function
	}

	// Assign is `Targets = Values`.
	Assign struct {
		StmtBase
		Targets, Values []Expr
	}

	// CompoundAssign is `Target Op= Value`.
	CompoundAssign struct {
		StmtBase
		Op            Op
		Target, Value Expr
	}

	// CallStmt is a call whose results are dropped.
	CallStmt struct {
		StmtBase
		Call *Call
	}

	// Do is `do Body end`.
	Do struct {
		StmtBase
		Body *Block
	}

	// While is `while Cond do Body end`.
	While struct {
		StmtBase
		Cond Expr
		Body *Block
	}

	// Repeat is `repeat Body until Cond`.
	Repeat struct {
		StmtBase
		Body *Block
		Cond Expr
	}

	// If is an `if` with its `elseif` clauses.
	If struct {
		StmtBase
		Clauses []Clause
		Else    *Block // may be nil
	}

	// NumericFor is `for Var = From, To, Step do Body end`.
	NumericFor struct {
		StmtBase
		Var            *Binding
		From, To, Step Expr // Step may be nil
		Body           *Block
	}

	// GenericFor is `for Vars in Values do Body end`.
	GenericFor struct {
		StmtBase
		Vars   []*Binding
		Values []Expr
		Body   *Block
	}

	// Return is `return Values`.
	Return struct {
		StmtBase
		Values []Expr
	}

	// Break is `break`.
	Break struct{ StmtBase }

	// Goto is `goto Label`.
	Goto struct {
		StmtBase
		Label Ident
	}

	// Label is `::Name::`.
	Label struct {
		StmtBase
		Name Ident
	}

	// TypeAlias is `type Name<Params> = Type`.
	TypeAlias struct {
		StmtBase
		Export bool
		Name   Ident
		Params []TypeParam
		Type   TypeExpr
	}

	// Enum is `enum Name Members end`.
	Enum struct {
		StmtBase
		Name    Ident
		Members []*String
	}

	// TypeImport is `import type { Items } from Module`, `import type Namespace from Module`, or a re-export.
	TypeImport struct {
		StmtBase
		Export    bool
		Namespace *Ident // nil when there is a list
		Items     []ImportItem
		Module    *String
	}

	// Class is a class declaration.
	Class struct {
		StmtBase
		Open, Final bool
		Name        *Binding
		Params      []TypeParam
		Extends     *NamedType // may be nil
		Implements  []*NamedType
		Fields      []*Binding // each with a Type, and perhaps a Default
		Methods     []*Method
		BodySpan    Span // braces included
	}

	// Protocol is a protocol declaration.
	Protocol struct {
		StmtBase
		Export   bool
		Name     Ident
		Methods  []*Method
		BodySpan Span // braces included
	}
)

// Clause is the `if` or an `elseif` of an If, from that keyword to the end of its block.
type Clause struct {
	Span
	Cond Expr
	Body *Block
}

// ImportItem is `Name` or `Name as Alias`. Without `as`, Alias equals Name.
type ImportItem struct{ Name, Alias Ident }

// Method is a method of a class, or a signature of a protocol.
type Method struct {
	Span
	Override, Final bool
	Name            Ident
	Func            *Function
}

package pointsto

// What the body of a function proves of its parameters, as success typings do.

import (
	"slices"

	"tua/analysis/internal/bind"
	"tua/parser"
)

// Use is a way to use a value that fails on nil. Uses combine as flags.
type Use uint8

// The uses.
const (
	Indexed  Use = 1 << iota // x.name, x[key] or x:name()
	Called                   // x()
	Computed                 // x + 1
	Joined                   // x .. "s"
	Measured                 // #x
	Ordered                  // x < y
	Iterated                 // pairs(x)
)

// Need is what a function does with one parameter.
type Need struct {
	// Always are the uses that every call comes to, before the parameter is assigned and before any return.
	Always   Use
	IsRead   bool
	IsTested bool // for its truth, for nil or for its type
	// Member is the first name that the body looks up in it, or "".
	Member string
	// DeclaredAs is the type in its `@param` tag, as written. Declared holds its kinds, if it is made of primitives alone.
	DeclaredAs string
	Declared   Flags
}

// Needs returns what the body does with each of ParamNames.
func (q *Query) Needs(f *Function) []Need {
	return q.project.inputs[f.unit.index].Summary.needs[f.Index]
}

// UseOf returns how an expression is used by the node that holds it, or zero if nil would do there.
func UseOf(file *bind.File, e parser.Expr, parent parser.Node) Use {
	switch parent := parent.(type) {
	case *parser.Field:
		return Indexed
	case *parser.Index:
		if parent.Object == e {
			return Indexed
		}
	case *parser.Call:
		if parent.Callee == e {
			return Called
		}
		if by, ok := parent.Callee.(*parser.Name); ok && parent.Args[0] == e && (by.Text == "pairs" || by.Text == "ipairs") && file.GlobalPath(by) == by.Text {
			return Iterated
		}
	case *parser.Unary:
		return operatorUse(parent.Op)
	case *parser.Binary:
		return operatorUse(parent.Op)
	case *parser.NumericFor:
		return Computed
	}
	return 0
}

func operatorUse(op parser.Op) Use {
	switch op {
	case parser.And, parser.Or, parser.Not, parser.Equal, parser.NotEqual:
		return 0
	case parser.Concat:
		return Joined
	case parser.Length:
		return Measured
	case parser.Less, parser.LessEqual, parser.Greater, parser.GreaterEqual:
		return Ordered
	}
	return Computed
}

// needWalk goes through the parts of one function that every call reaches.
type needWalk struct {
	*bind.File
	fn     *bind.Func
	params []bind.SymbolID
	gotos  []int32 // where each `goto` of the file starts
}

// needsOf returns the needs of each function. noted holds the parts of them that lowering has found.
func needsOf(bound *bind.File, noted map[bind.SymbolID]Need, gotos []int32) [][]Need {
	needs := make([][]Need, len(bound.Funcs))
	for i, fn := range bound.Funcs[1:] {
		w := needWalk{bound, fn, fn.Parameters(bound), gotos}
		if len(w.params) == 0 {
			continue
		}
		uses := make([]Use, len(w.params))
		w.block(fn.Node.Body, uses)
		needs[i+1] = make([]Need, len(w.params))
		for at, id := range w.params {
			need := noted[id]
			need.Always, need.IsRead, need.IsTested = uses[at], bound.Symbols[id].Reads > 0, bound.Symbols[id].Tested
			needs[i+1][at] = need
		}
	}
	return needs
}

func (w *needWalk) block(block *parser.Block, uses []Use) {
	for _, stmt := range block.Stmts {
		if w.stmt(stmt, uses); w.mayLeave(stmt.Extent()) {
			return
		}
	}
}

func (w *needWalk) mayLeave(span parser.Span) bool {
	atReturn, _ := slices.BinarySearchFunc(w.fn.Returns, span.Start, func(r *parser.Return, start int32) int { return int(r.Start - start) })
	atGoto, _ := slices.BinarySearch(w.gotos, span.Start)
	return atReturn < len(w.fn.Returns) && w.fn.Returns[atReturn].Start < span.End || atGoto < len(w.gotos) && w.gotos[atGoto] < span.End
}

func (w *needWalk) stmt(stmt parser.Stmt, uses []Use) {
	switch s := stmt.(type) {
	case *parser.Local:
		w.exprs(s, uses, s.Values)
	case *parser.Assign:
		w.exprs(s, uses, s.Targets)
		w.exprs(s, uses, s.Values)
	case *parser.FunctionStmt:
		w.expr(s, uses, s.Target)
	case *parser.CallStmt:
		w.expr(s, uses, s.Call)
	case *parser.Return:
		w.exprs(s, uses, s.Values)
	case *parser.Do:
		w.block(s.Body, uses)
	case *parser.While:
		w.expr(s, uses, s.Cond)
	case *parser.NumericFor:
		w.expr(s, uses, s.From)
		w.expr(s, uses, s.To)
	case *parser.GenericFor:
		w.exprs(s, uses, s.Values)
	case *parser.If:
		w.choice(s, uses)
	}
}

// choice adds the uses of the first test, and those that all the branches share.
func (w *needWalk) choice(s *parser.If, uses []Use) {
	if len(s.Clauses) > 0 {
		w.expr(s, uses, s.Clauses[0].Cond)
	}
	if s.Else == nil {
		return
	}
	shared, branch := make([]Use, len(uses)), make([]Use, len(uses))
	w.block(s.Else, shared)
	for _, clause := range s.Clauses {
		if slices.Max(shared) == 0 {
			return
		}
		clear(branch)
		w.block(clause.Body, branch)
		for i := range shared {
			shared[i] &= branch[i]
		}
	}
	for i := range uses {
		uses[i] |= shared[i]
	}
}

func (w *needWalk) exprs(parent parser.Node, uses []Use, list []parser.Expr) {
	for _, e := range list {
		w.expr(parent, uses, e)
	}
}

func (w *needWalk) expr(parent parser.Node, uses []Use, e parser.Expr) {
	switch e := e.(type) {
	case *parser.Name:
		if at := slices.Index(w.params, w.SymbolOf(e)); at >= 0 && w.isAsPassed(e) {
			uses[at] |= UseOf(w.File, e, parent)
		}
	case *parser.Field:
		w.expr(e, uses, e.Object)
	case *parser.Index:
		w.expr(e, uses, e.Object)
		w.expr(e, uses, e.Key)
	case *parser.Call:
		w.expr(e, uses, e.Callee)
		w.exprs(e, uses, e.Args)
	case *parser.Paren:
		w.expr(e, uses, e.Inner)
	case *parser.Unary:
		w.expr(e, uses, e.Operand)
	case *parser.Binary:
		if w.expr(e, uses, e.Left); e.Op != parser.And && e.Op != parser.Or {
			w.expr(e, uses, e.Right)
		}
	case *parser.Table:
		for i := range e.Entries {
			w.expr(e, uses, e.Entries[i].Value)
		}
	}
}

// isAsPassed reports whether nothing can have assigned a parameter before this read.
func (w *needWalk) isAsPassed(read *parser.Name) bool {
	s := w.Symbol(read)
	return len(s.Writes) == 0 || !s.WrittenInClosure && s.Writes[0].Stmt.Extent().End > read.Start
}

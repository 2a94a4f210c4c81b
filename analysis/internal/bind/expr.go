package bind

import "tua/parser"

func (b *binder) exprs(list []parser.Expr) {
	for _, e := range list {
		b.expr(e)
	}
}

// named binds a value that is given a name, which then keys it if it is a table or a function.
func (b *binder) named(e parser.Expr, name string) {
	switch e := e.(type) {
	case *parser.Function:
		b.function(e, name, false, nil)
	case *parser.Table:
		b.table(e, name)
	default:
		b.expr(e)
	}
}

// operand binds an expression whose value is used on the spot, and so gains no other name.
func (b *binder) operand(e parser.Expr) {
	if name, ok := parser.Unparen(e).(*parser.Name); ok {
		b.resolve(name).Reads++
	} else {
		b.expr(e)
	}
}

func (b *binder) expr(e parser.Expr) {
	switch e := e.(type) {
	case *parser.Name:
		s := b.resolve(e)
		s.Reads, s.Exposure = s.Reads+1, max(s.Exposure, Aliased)
	case *parser.Field:
		if e.Colon {
			b.expr(e.Object)
		} else {
			b.operand(e.Object)
		}
		b.flowAt[e.ID], b.accesses = b.flow, append(b.accesses, access{e, e.Object})
	case *parser.Index:
		b.operand(e.Object)
		b.expr(e.Key)
		b.flowAt[e.ID], b.accesses = b.flow, append(b.accesses, access{e, e.Object})
	case *parser.Call:
		b.call(e, false)
	case *parser.Binary:
		if e.Op == parser.And || e.Op == parser.Or {
			b.flow = b.join(b.logical(e, b.value))
			return
		}
		b.operand(e.Left)
		b.operand(e.Right)
		if e.Op == parser.Equal || e.Op == parser.NotEqual {
			b.markComparison(e)
		}
	case *parser.Unary:
		b.operand(e.Operand)
		if e.Op == parser.Not {
			b.markTested(e.Operand)
		}
	case *parser.Paren:
		b.expr(e.Inner)
	case *parser.Is:
		b.expr(e.Subject)
		b.useTypeName(e.Type)
	case *parser.Function, *parser.Table:
		b.named(e, "")
	case *parser.BadExpr:
		b.exprs(e.Parts)
	}
}

func (b *binder) markComparison(e *parser.Binary) {
	if b.testsPresence(e) {
		for _, subject := range b.Subjects(e) {
			if subject != nil {
				b.markTested(subject)
			}
		}
	}
}

// useTypeName counts `x is Name` as a read of the local Name, since a metatable is tested by its value.
func (b *binder) useTypeName(t *parser.NamedType) {
	if t == nil {
		return
	}
	name := t.Name.Text
	if t.Qualifier.Text != "" {
		name = t.Qualifier.Text
	}
	if id := b.inScope[name]; id != 0 {
		b.Symbols[id].Reads++
	}
}

func (b *binder) table(e *parser.Table, name string) {
	owner := b.owner
	b.owner = b.newKey(name)
	b.slots[e.ID] = b.owner
	for _, entry := range e.Entries {
		name := ""
		if key, ok := entry.Key.(*parser.String); ok {
			name = key.Value
		} else if entry.Key != nil {
			b.expr(entry.Key)
		}
		b.named(entry.Value, name)
	}
	b.owner = owner
}

func (b *binder) call(e *parser.Call, statement bool) {
	b.operand(e.Callee)
	builtin := b.standardName(e.Callee)
	switch {
	case builtin == "assert" && len(e.Args) > 0:
		b.assertion(e)
		return
	case builtin == "pcall" || builtin == "xpcall":
		b.protected++
		b.exprs(e.Args)
		b.protected--
	case onlyLooks(builtin):
		for _, arg := range e.Args {
			b.operand(arg)
		}
	case len(e.Args) > 0 && b.isListFunction(e.Callee):
		b.operand(e.Args[0])
		b.exprs(e.Args[1:])
	default:
		b.exprs(e.Args)
	}
	b.noteCall(e, builtin)
	if builtin == "error" && !b.guardsDeclarations() || statement && (builtin == "os.exit" || b.isExit(e.Callee)) {
		b.flow = Unreachable
	} else if statement || b.tua && builtin != "type" {
		b.flow = b.after(b.flow, Flow{Kind: FlowCall, Node: e})
	}
}

// standardName returns the global that a callee is, or the standard function that it acts as.
func (b *binder) standardName(callee parser.Expr) string {
	if len(b.special) > 0 && !b.tua {
		if standard := b.special[b.GlobalPath(callee)]; standard != "" {
			return standard
		}
	}
	return b.globalName(callee)
}

// guardsDeclarations reports whether this is the top of a `---@meta` file. An error there only keeps the file from being
// required, and what follows it is still declared.
func (b *binder) guardsDeclarations() bool {
	return b.fn.Parent == nil && len(b.Syntax.Docs) > 0 && b.Syntax.Docs[0].Meta != nil
}

func (b *binder) isExit(callee parser.Expr) bool {
	field, ok := callee.(*parser.Field)
	return ok && field.Name.Text == "exit" && b.globalName(field.Object) == "os"
}

func (b *binder) assertion(e *parser.Call) {
	before := b.flow
	tested := b.Symbol(e.Args[0])
	wasTested := tested != nil && tested.Tested
	holds, _ := b.condition(e.Args[0])
	if tested != nil {
		// Asserting that a value is there does not make it optional.
		b.Symbol(e.Args[0]).Tested = wasTested
	}
	b.flow = before
	b.exprs(e.Args[1:])
	b.flow = holds
	if constant, ok := e.Args[0].(*parser.Bool); ok && !constant.Value || KindOf(e.Args[0]) == NilValue {
		b.flow = Unreachable
	}
}

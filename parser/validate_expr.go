package parser

import "fmt"

// exprs checks a list, in which an absent optional part is nil.
func (v *validator) exprs(list []Expr) {
	for _, e := range list {
		if v.operators = 0; e != nil {
			v.expr(e)
		}
	}
}

// expr checks an expression for which the compiler recurses.
func (v *validator) expr(e Expr) {
	if v.descend(e) {
		v.term(e)
		v.levels--
	}
}

// enclosed checks an expression in brackets.
func (v *validator) enclosed(e Expr) {
	v.enterConstruct(e)
	v.expr(e)
	v.constructs--
}

// term checks an expression that the compiler reads without recursing, such as a left operand.
func (v *validator) term(expr Expr) {
	switch e := expr.(type) {
	case *Name:
		v.use(e)
	case *Field:
		v.term(e.Object)
	case *Call:
		v.call(e)
	case *Binary:
		if inner, ok := typeArguments(e); ok && v.opts.Kind != Lua {
			v.file.add(explicitTypeArguments(v.opts, Span{inner.OpStart, e.OpStart + 2}))
			return
		}
		v.term(e.Left)
		v.operator(e.Op, e.OpStart, e)
		v.expr(e.Right)
	case *Index:
		v.term(e.Object)
		v.enclosed(e.Key)
	case *Table:
		v.table(e)
	case *Unary:
		v.operator(e.Op, e.Start, e)
		v.expr(e.Operand)
	case *Paren:
		v.enclosed(e.Inner)
	case *Function:
		v.function(e, false)
	case *Vararg:
		if !v.current().variadic {
			v.failInContext(e.Span, "cannot use `...` outside a function that takes `...`; an inner function does not inherit it")
		}
	case *Is:
		v.is(e)
	case *BadExpr:
		v.exprs(e.Parts)
	}
}

func (v *validator) call(call *Call) {
	v.term(call.Callee)
	if call.Bare {
		v.term(call.Args[0])
		return
	}
	callee := call.Callee.Extent()
	if callee.End != call.ArgSpan.Start && v.opts.Kind == Lua && v.opts.Dialect <= Lua51 {
		// Having looked ahead for `name =`, these compilers miss the line break after a list item's first name.
		_, name := call.Callee.(*Name)
		if hasLineBreak(v.file.Text[callee.End:call.ArgSpan.Start]) && (!name || callee.Start != v.entryStart) {
			v.failInContext(Span{call.ArgSpan.Start, call.ArgSpan.Start + 1},
				"ambiguous syntax: this `(` could call the line above or start a statement; join the lines, or end the one above with `;`")
		}
	}
	for i, arg := range call.Args {
		if i > 0 {
			v.operators = 0
		}
		v.enclosed(arg)
	}
	v.registers(call.Args, 1)
}

func (v *validator) table(table *Table) {
	v.enterConstruct(table)
	constant := false
	for i := range table.Entries {
		entry := &table.Entries[i]
		if i > 0 || entry.Key != nil {
			v.operators = 0
		}
		if entry.Key == nil {
			v.entryStart = entry.Start
		} else if !entry.Named {
			v.expr(entry.Key)
		}
		v.expr(entry.Value)
		constant = constant || (entry.Key == nil || entry.Named) && isLiteral(entry.Value)
	}
	if v.constructs--; constant {
		v.addConstant(table.Span)
	}
}

func isLiteral(e Expr) bool {
	switch e.(type) {
	case *Number, *String, *Bool:
		return true
	}
	return false
}

var bitFunctions = map[Op]string{BitAnd: "band", BitOr: "bor", BitXor: "bxor", BitNot: "bnot", ShiftLeft: "lshift", ShiftRight: "rshift"}

func (v *validator) operator(op Op, start int32, whole Expr) {
	if v.operators++; v.operators == maxTuaOperators+1 && v.opts.Kind != Lua {
		v.file.fail(Span{start, start + int32(len(op.String()))},
			fmt.Sprintf("too many operators in a row; Tua's limit is %d, so split the expression", maxTuaOperators))
	}
	if (op == FloorDivide || op == BitNot || BitOr <= op && op <= ShiftRight) && !v.opts.since(Lua53) {
		v.missingOperator(op, Span{start, start + int32(len(op.String()))}, whole)
	}
}

func (v *validator) missingOperator(op Op, span Span, whole Expr) {
	if op == FloorDivide && v.file.startsLine(span.Start) {
		v.file.add(luauError(v.opts, span, "`//`", "a comment starts with `--`", Edit{span, "--"}))
		v.file.Repaired = append(v.file.Repaired, whole.Extent())
		return
	}
	if binary, ok := whole.(*Binary); ok && op == FloorDivide {
		v.file.add(luauError(v.opts, span, "`//`", "write `math.floor(a / b)` to divide, or `--` to start a comment",
			insertion(binary.Start, "math.floor("), Edit{span, "/"}, insertion(binary.End, ")")))
		return
	}
	advice := "use `bit." + bitFunctions[op] + "`"
	switch {
	case v.opts.since(Lua52):
		advice = "use `bit32." + bitFunctions[op] + "`"
	case !v.opts.luaJIT():
		advice = "it needs Lua 5.3"
	}
	v.file.fail(span, fmt.Sprintf("%s has no `%s` operator; %s", v.opts.language(), op, advice))
}

// typeArguments recognises Luau's `f<<T>>(x)`, which reads as two shifts, and returns the first.
func typeArguments(e *Binary) (*Binary, bool) {
	if e.Op != ShiftRight {
		return nil, false
	}
	inner, ok := e.Left.(*Binary)
	return inner, ok && inner.Op == ShiftLeft && e.Right.Extent().Start == e.OpStart+2 && inner.Left.Extent().End == inner.OpStart
}

func explicitTypeArguments(opts Options, span Span) Error {
	return luauError(opts, span, "type arguments in a call", "remove them, since they are inferred", Edit{Span: span})
}

func (v *validator) function(f *Function, method bool) {
	inCondition := v.inCondition
	v.inCondition = false
	v.addConstant(f.ParamSpan)
	v.enterFunction(f.Vararg != nil)
	outside := v.enterBlock(nil)
	if method {
		v.declare(Ident{f.ParamSpan, "self"}, false)
	}
	v.signature(f)
	v.block(f.Body)
	v.leaveBlock(outside)
	v.leaveFunction()
	v.inCondition = inCondition
}

func (v *validator) signature(f *Function) {
	if f.Generics != nil && v.opts.Kind == Lua {
		v.tuaOnly(f.Generics[0].Name.Span, "a generic function", "write `---@generic` above it")
	}
	optional := false
	for _, param := range f.Params {
		v.binding(param)
		if param.Optional || param.Default != nil {
			optional = true
		} else if optional && v.opts.Kind != Lua {
			v.file.fail(param.Span, "the required parameter "+quote(param.Name.Text)+" must come before the optional ones")
		}
		v.declare(param.Name, false)
	}
	if rest := f.Vararg; rest != nil {
		if v.binding(rest); rest.Name.Text != "..." {
			if !v.opts.since(Lua55) {
				v.file.fail(rest.Span, "in "+v.opts.language()+" `...` has no name"+v.varargAdvice())
			}
			v.declare(rest.Name, true)
		}
	}
	if f.Results != nil && v.opts.Kind == Lua {
		v.tuaOnly(f.Results.Span, "a result type", "write `---@return` above the function", Edit{Span: Span{f.ParamSpan.End, f.Results.End}})
	}
}

func (v *validator) varargAdvice() string {
	if v.opts.Kind == Lua {
		return "; collect its values with `{ ... }`"
	}
	return "; to give it a type, write `...: T`"
}

package actions

import (
	"slices"
	"strings"

	"tua/analysis/internal/bind"
	"tua/parser"
)

// expressionAt returns the value that a span on one line covers exactly, or nil.
func (f *file) expressionAt(span parser.Span) parser.Expr {
	if span.Start == span.End || f.lines.Line(span.Start) != f.lines.Line(span.End) || f.commentIn(span) != nil {
		return nil
	}
	for _, node := range parser.PathTo(f.Syntax, span.Start) {
		if e, ok := node.(parser.Expr); ok && e.Extent() == span && f.isValue(e) {
			return e
		}
	}
	return nil
}

// isValue reports whether another expression could stand where e does.
func (f *file) isValue(e parser.Expr) bool {
	switch p := f.parent(e).(type) {
	case *parser.Assign:
		return !slices.Contains(p.Targets, e)
	case *parser.CompoundAssign:
		return p.Target != e
	case *parser.Table:
		return !slices.ContainsFunc(p.Entries, func(entry parser.Entry) bool { return entry.Named && entry.Key == e })
	case *parser.Call:
		// With the receiver implicit, `a.m` and `super` are no values of their own.
		return p.Callee != e || !is[*parser.Field](e) && (f.Symbol(e) == nil || f.Symbol(e).Kind != bind.Super)
	case *parser.Is, *parser.Enum, *parser.TypeImport, *parser.Method:
		return false
	}
	stmt := f.statementOf(e)
	return !is[*parser.FunctionStmt](stmt) && !is[*parser.LocalFunction](stmt)
}

// inPlaceOf replaces e, and gives a call without parentheses some.
func (f *file) inPlaceOf(e parser.Expr, text string) parser.Edit {
	if call, ok := f.parent(e).(*parser.Call); ok && call.Bare && call.Callee != e {
		text = "(" + text + ")"
	}
	return replacement(e, f.spaced(e, text))
}

// spaced keeps text that takes the place of a node from joining the words beside it.
func (f *file) spaced(node parser.Node, text string) string {
	joins := func(a, b byte) bool { return parser.IsName("_" + string([]byte{a, b})) }
	span := node.Extent()
	if span.Start > 0 && joins(f.text[span.Start-1], text[0]) {
		text = " " + text
	}
	if int(span.End) < len(f.text) && joins(text[len(text)-1], f.text[span.End]) {
		text += " "
	}
	return text
}

func (f *file) extractLocal(e parser.Expr) []Action {
	stmt := f.statementOf(e)
	constant := f.isEffectless(e) && len(f.freeNames(e)) == 0 && !has[*parser.Table](e) && !has[*parser.Function](e) && !has[*parser.Vararg](e)
	if is[*parser.CallStmt](f.parent(e)) || is[*parser.Class](stmt) || f.expands(e) && !f.isSingle(e) || !constant && !f.runsFirst(e, e) {
		return nil
	}
	name := f.freshName("extracted")
	declaration := f.insertBefore(stmt, "local "+name+" = "+f.Syntax.Source(e))
	return []Action{f.action("extract local", "Extract local `"+name+"`", joined(declaration, f.inPlaceOf(e, name))...)}
}

// joined makes one edit of an insertion and the edit that starts there, so that no client has to order them.
func joined(first, second parser.Edit) []parser.Edit {
	if first.End == second.Start {
		return []parser.Edit{{Span: second.Span, Text: first.Text + second.Text}}
	}
	return []parser.Edit{first, second}
}

// extractFunction moves e to a function before its top-level statement. The call stays where e was, so only the
// locals that become parameters are read any sooner.
func (f *file) extractFunction(e parser.Expr) []Action {
	top := parser.Node(e)
	for f.parent(top) != parser.Node(f.Syntax.Body) {
		top = f.parent(top)
	}
	params, args, ok := f.parametersOf(e, top.Extent().Start)
	if !ok || len(f.Environments) > 0 {
		return nil
	}
	if has[*parser.Vararg](e) {
		params, args = append(params, "..."), append(args, "...")
	}
	name := f.freshName("extractedFunction")
	declaration := f.insertBefore(top,
		"local function "+name+"("+strings.Join(params, ", ")+")", f.indentUnit()+"return "+f.Syntax.Source(e), "end", "")
	call := f.inPlaceOf(e, name+"("+strings.Join(args, ", ")+")")
	return []Action{f.action("extract function", "Extract function `"+name+"`", joined(declaration, call)...)}
}

// parametersOf lists the locals in e that a function declared at an offset cannot see.
func (f *file) parametersOf(e parser.Expr, at int32) (params, args []string, ok bool) {
	for _, name := range f.freeNames(e) {
		s := f.Symbol(name)
		if f.keepsMeaning(name, at) || slices.Contains(args, name.Text) {
			continue
		}
		if s.Kind == bind.Super || s.Kind == bind.Global || len(s.Writes) > 0 && (has[*parser.Function](e) || has[*parser.Call](e) && s.Captured) {
			return nil, nil, false
		}
		param := name.Text
		if written := writable(f.result.SymbolType(f.SymbolOf(name))); f.tua && slices.Contains(primitiveNames, written) {
			param += ": " + written
		}
		params, args = append(params, param), append(args, name.Text)
	}
	return params, args, true
}

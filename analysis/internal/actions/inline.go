package actions

import (
	"slices"
	"strings"

	"tua/analysis/internal/bind"
	"tua/parser"
)

func (f *file) inline(id bind.SymbolID) []Action {
	s, uses := &f.Symbols[id], f.index().uses[id]
	local := s.Stmt.(*parser.Local)
	if len(local.Names) != 1 || len(local.Values) != 1 || len(s.Writes) > 0 || s.Binding.Attribute == parser.Close ||
		len(uses) == 0 || len(uses) != int(s.Reads) || s.Name == "_ENV" || f.RequireAt(s.Init) != nil || f.isAnnotated(local.Start) {
		return nil
	}
	unique := has[*parser.Call](s.Init) || has[*parser.Table](s.Init) || has[*parser.Function](s.Init)
	removal, ok := f.removal(local)
	if !ok || unique && len(uses) > 1 {
		return nil
	}
	edits, names := []parser.Edit{removal}, f.freeNames(s.Init)
	for _, use := range uses {
		text, fits := f.textFor(use, s.Init)
		if !fits || !f.mayMove(s, names, use, unique) ||
			slices.ContainsFunc(names, func(name *parser.Name) bool { return !f.keepsMeaning(name, use.Start) }) {
			return nil
		}
		edits = append(edits, replacement(use, text))
	}
	return []Action{f.action("inline", "Inline local `"+s.Name+"`", edits...)}
}

// mayMove reports whether a local's value would be the same, and have the same effects, if it were evaluated at a use.
func (f *file) mayMove(s *bind.Symbol, names []*parser.Name, use *parser.Name, unique bool) bool {
	repeats := f.mayRepeat(use, s.Stmt)
	if has[*parser.Call](s.Init) {
		return !repeats && f.follows(f.statementOf(use), s.Stmt) && f.runsFirst(use, s.Init)
	}
	if repeats && (unique || has[*parser.Vararg](s.Init)) {
		return false
	}
	if f.readsOnlyVariables(s.Init) && !slices.ContainsFunc(names, func(name *parser.Name) bool {
		return !f.isBuiltin(name) && (f.Symbol(name).Kind == bind.Global || len(f.Symbol(name).Writes) > 0)
	}) {
		return true
	}
	return !repeats && !anyWithin(f.index().changeAt, s.Stmt.Extent().End, use.Start)
}

// readsOnlyVariables reports whether e looks into no table that could change, whether by a field or by an operator.
func (f *file) readsOnlyVariables(e parser.Expr) bool {
	only := true
	parser.Inspect(e, func(node parser.Node) bool {
		switch n := node.(type) {
		case *parser.Field:
			only = only && f.isBuiltin(n)
		case *parser.Index:
			only = false
		case *parser.Unary:
			only = only && (n.Op == parser.Not || f.isPrimitive(n.Operand))
		case *parser.Binary:
			only = only && (n.Op == parser.And || n.Op == parser.Or || f.isPrimitive(n.Left) && f.isPrimitive(n.Right))
		}
		return only && !is[*parser.Function](node)
	})
	return only
}

// mayRepeat reports whether a use may be evaluated more than once, or much later, for one run of a declaration.
func (f *file) mayRepeat(use parser.Node, declaration parser.Stmt) bool {
	for node := f.parent(use); node != nil && !holds(node, declaration); node = f.parent(node) {
		switch n := node.(type) {
		case *parser.Function, *parser.While, *parser.Repeat, *parser.Class:
			return true
		case *parser.NumericFor:
			if holds(n.Body, use) {
				return true
			}
		case *parser.GenericFor:
			if holds(n.Body, use) {
				return true
			}
		}
	}
	// A `goto` may come back to a label between the two.
	return anyWithin(f.index().labelAt, declaration.Extent().End, use.Extent().Start)
}

// follows reports whether stmt comes directly after another in its block.
func (f *file) follows(stmt, earlier parser.Stmt) bool {
	stmts := f.parent(earlier).(*parser.Block).Stmts
	at, _ := slices.BinarySearchFunc(stmts, earlier, func(a, b parser.Stmt) int { return int(a.Extent().Start - b.Extent().Start) })
	return at+1 < len(stmts) && stmts[at+1] == stmt
}

// textFor returns value as it must be written in the place of a use.
func (f *file) textFor(use *parser.Name, value parser.Expr) (text string, fits bool) {
	text, stmt := f.Syntax.Source(value), f.statementOf(use)
	if f.needsParentheses(use, value) {
		text = "(" + text + ")"
	}
	// A statement that starts with `(` would continue the one before.
	fits = f.isValue(use) && (stmt.Extent().Start != use.Start || text[0] != '(')
	if text[0] == '[' && use.Start > 0 && f.text[use.Start-1] == '[' {
		text = " " + text
	}
	return text, fits
}

func (f *file) needsParentheses(use *parser.Name, value parser.Expr) bool {
	isPrefix := is[*parser.Name](value) || is[*parser.Field](value) || is[*parser.Index](value) || is[*parser.Call](value) || is[*parser.Paren](value)
	isOperation := is[*parser.Binary](value) || is[*parser.Unary](value)
	switch p := f.parent(use).(type) {
	case *parser.Field:
		return !isPrefix
	case *parser.Index:
		return !isPrefix && p.Object == parser.Expr(use)
	case *parser.Call:
		if p.Callee == parser.Expr(use) {
			return !isPrefix || is[*parser.Field](value) && f.tua && !f.isBuiltin(value) // Tua would pass the object to a method.
		}
	case *parser.Binary, *parser.Unary:
		return isOperation || is[*parser.Number](value) && strings.HasPrefix(f.text[use.End:], ".")
	}
	return f.expands(use) && !f.isSingle(value)
}

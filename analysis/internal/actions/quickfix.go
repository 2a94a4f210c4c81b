package actions

import (
	"slices"
	"strings"

	"tua/analysis/internal/bind"
	"tua/analysis/internal/diag"
	"tua/analysis/internal/types"
	"tua/parser"
)

func (f *file) quickFixes(found []diag.Diagnostic) []Action {
	var all []Action
	for _, d := range found {
		all = append(all, f.ownFixes(d)...)
		switch d.Code {
		case diag.MissingModule:
			all = append(all, f.createModule(d)...)
		case diag.UndefinedName:
			all = append(all, f.addRequire(d)...)
		case diag.UnknownType:
			all = append(all, f.importType(d)...)
		case diag.ClassFault:
			all = append(all, f.implementMethods(d)...)
		}
	}
	return all
}

// ownFixes returns the fixes that need no other file: those that came with the finding, and removals.
func (f *file) ownFixes(d diag.Diagnostic) []Action {
	var all []Action
	for _, proposal := range d.Fixes {
		if !slices.ContainsFunc(proposal.Edits, func(e parser.Edit) bool { return f.commentIn(e) != nil }) {
			a := f.fix(d, proposal.Title, proposal.Edits...)
			a.Safe = proposal.Safe
			all = append(all, a)
		}
	}
	switch d.Code {
	case diag.UnusedLocal:
		return append(all, f.removeLocal(d)...)
	case diag.UnusedFunction:
		return append(all, f.removeFunction(d)...)
	case diag.SelfAssignment:
		return append(all, f.removeSelfAssignment(d)...)
	}
	return all
}

// remove is safe unless it leaves a doc comment with nothing to describe.
func (f *file) remove(d diag.Diagnostic, title string, stmt parser.Stmt, safe bool) []Action {
	edit, ok := f.removal(stmt)
	if !ok {
		return nil
	}
	a := f.fix(d, title, edit)
	a.Safe = safe && !f.isAnnotated(stmt.Extent().Start)
	return []Action{a}
}

func (f *file) declaredAt(offset int32) *bind.Symbol { return &f.Symbols[f.index().declAt[offset]] }

func (f *file) removeLocal(d diag.Diagnostic) []Action {
	s := f.declaredAt(d.Start)
	local, ok := s.Stmt.(*parser.Local)
	if !ok || len(local.Names) != 1 || len(s.Writes) > 0 || slices.ContainsFunc(local.Values, func(e parser.Expr) bool { return !f.isEffectless(e) }) {
		return nil
	}
	// `local require = nil` is there to keep the built-in from being used.
	guards := bind.KindOf(s.Init) == bind.NilValue && f.result.Input.Builtins.Global(s.Name) != nil
	return f.remove(d, "Remove unused local", local, !guards)
}

func (f *file) removeFunction(d diag.Diagnostic) []Action {
	switch s := f.declaredAt(d.Start); {
	case s.Kind == bind.LocalFunction && len(s.Writes) == 0:
		return f.remove(d, "Remove unused function", s.Stmt, true)
	case s.Kind == bind.Global && len(s.Writes) == 1:
		// In plain Lua, the host may call a global by its name.
		return f.remove(d, "Remove unused function", s.Writes[0].Stmt, f.tua)
	}
	return nil
}

func (f *file) removeSelfAssignment(d diag.Diagnostic) []Action {
	s, ok := f.index().stmtAt[d.Start].(*parser.Assign)
	if !ok || len(s.Targets) != 1 || len(s.Values) != 1 {
		return nil
	}
	// Through a metatable or an environment, `t.x = t.x` copies an inherited value or calls a handler.
	plain := f.EnvironmentAt(d.Start) == nil
	switch target := s.Targets[0].(type) {
	case *parser.Field:
		plain = f.isPlainTable(target.Object) && f.isEffectless(target.Object)
	case *parser.Index:
		plain = f.isPlainTable(target.Object) && f.isEffectless(target.Object) && f.isEffectless(target.Key)
	}
	if !plain {
		return nil
	}
	return f.remove(d, "Remove self-assignment", s, true)
}

func (f *file) implementMethods(d diag.Diagnostic) []Action {
	class, ok := f.declaredAt(d.Start).Stmt.(*parser.Class)
	if !ok || class.Name.Name.Start != d.Start {
		return nil
	}
	missing := f.missingMethods(class)
	if len(missing) == 0 {
		return nil
	}
	indent, closing := f.indentUnit(), class.BodySpan.End-1
	var methods []string
	for _, signature := range missing {
		methods = append(methods, indent+signature+" {\n"+indent+indent+`error("not implemented")`+"\n"+indent+"}\n")
	}
	text := strings.Join(methods, "\n")
	if f.startsLine(closing) {
		closing = f.lineOf(closing).Start
	}
	if closing != f.lineOf(closing).Start || len(class.Fields)+len(class.Methods) > 0 {
		text = "\n" + text
	}
	return []Action{f.fix(d, "Implement missing protocol methods", insertion(closing, text))}
}

// missingMethods returns the signatures, as their protocols write them, of the methods that a class lacks.
func (f *file) missingMethods(class *parser.Class) (signatures []string) {
	named, ok := f.result.TypeNames()[class.Name.Name.Text].(*types.Named)
	if !ok || named.Def == nil {
		return nil
	}
	seen := map[string]bool{}
	for _, implemented := range named.Def.Implements {
		protocol, _ := f.view.Expand(implemented).(*types.Named)
		if protocol == nil || f.project.Source(protocol.Path) == nil || f.project.Source(protocol.Path).Outside() {
			continue
		}
		home := f.project.Source(protocol.Path).Bound()
		for _, stmt := range home.TypeDecls {
			declared, ok := stmt.(*parser.Protocol)
			if !ok || declared.Name.Text != protocol.Name {
				continue
			}
			for _, method := range declared.Methods {
				if name := method.Name.Text; !seen[name] && !f.view.Lookup(named, name).Found {
					seen[name] = true
					signatures = append(signatures, strings.ReplaceAll(strings.TrimRight(home.Syntax.Source(method), ", \t"), "\r\n", "\n"))
				}
			}
		}
	}
	return signatures
}

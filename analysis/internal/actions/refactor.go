package actions

import (
	"slices"
	"strings"

	"tua/analysis/internal/bind"
	"tua/analysis/internal/diag"
	"tua/analysis/internal/types"
	"tua/parser"
)

// refactorings returns the actions that fix no finding. Those that move code wait until the file is clean.
func (f *file) refactorings(within parser.Span) (all []Action) {
	if f.tua {
		all = slices.Concat(f.useHelpers(within), f.exportInstances(within))
	}
	if len(f.Syntax.Errors) > 0 || slices.ContainsFunc(f.found, func(d diag.Diagnostic) bool { return d.Severity < diag.Hint }) {
		return all
	}
	if e := f.expressionAt(within); e != nil {
		all = slices.Concat(all, f.extractLocal(e), f.extractFunction(e))
	}
	for i := range f.Symbols {
		s, id := &f.Symbols[i], bind.SymbolID(i)
		if s.Kind != bind.Local || s.Init == nil {
			continue
		}
		// A range inside a long value is about that value, not its name.
		header := parser.Span{Start: s.Stmt.Extent().Start, End: min(s.Stmt.Extent().End, f.lineOf(s.Decl.Start).End)}
		chosen := overlap(header, within)
		if chosen || slices.ContainsFunc(f.index().uses[id], func(use *parser.Name) bool { return holds(use, within) }) {
			all = append(all, f.inline(id)...)
		}
		if chosen && f.tua && s.Binding.Type == nil {
			all = append(append(all, f.annotate(id)...), f.generateType(s)...)
		}
	}
	return all
}

func (f *file) annotate(id bind.SymbolID) []Action {
	s := &f.Symbols[id]
	written := writable(f.result.SymbolType(id))
	if written == "" || s.Extended || s.HasMetatable || f.RequireAt(s.Init) != nil || is[*parser.Function](s.Init) ||
		f.Syntax.DocFor(s.Stmt.Extent().Start) != nil || !f.knowsTypesIn(written) {
		return nil
	}
	return []Action{f.action("annotate", "Add type annotation `: "+written+"`", insertion(s.Decl.End, ": "+written))}
}

// writable returns a type as an annotation, or "" when that would say nothing or cannot be written.
func writable(t types.Type) string {
	if t == types.Nil || t == types.Never || types.IsDynamic(t) {
		return ""
	}
	text := types.Print(t)
	if text == "{}" || strings.Contains(text, `..."`) || len(parser.Parse("type T = "+text, parser.Options{Kind: parser.Tua}).Errors) > 0 {
		return ""
	}
	return text
}

var primitiveNames = []string{"number", "string", "boolean", "nil", "any", "Readonly"}

// knowsTypesIn reports whether the file can name every type in an annotation. It spares the proof sure failures.
func (f *file) knowsTypesIn(annotation string) bool {
	known := true
	parser.Inspect(parser.Parse("type T = "+annotation, parser.Options{Kind: parser.Tua}).Body, func(node parser.Node) bool {
		if named, ok := node.(*parser.NamedType); ok {
			name := named.Name.Text
			known = known && (slices.Contains(primitiveNames, name) || f.result.TypeNames()[name] != nil || f.result.Input.Builtins.Type(name) != nil)
		}
		return known
	})
	return known
}

var literalTypes = map[bind.ValueKind]string{bind.NumberValue: "number", bind.StringValue: "string", bind.BooleanValue: "boolean"}

func (f *file) generateType(s *bind.Symbol) []Action {
	table, ok := s.Init.(*parser.Table)
	name := pascalCase(s.Name)
	if !ok || len(table.Entries) == 0 || !parser.IsName(name) || !f.startsLine(s.Stmt.Extent().Start) {
		return nil
	}
	var fields []string
	for _, entry := range table.Entries {
		written := literalTypes[bind.KindOf(entry.Value)]
		if !entry.Named || written == "" || len(f.freeNames(entry.Value)) > 0 {
			return nil
		}
		fields = append(fields, f.Syntax.Source(entry.Key)+": "+written)
	}
	if f.result.TypeNames()[name] != nil {
		name = f.freshName(name)
	}
	lines := []string{"type " + name + " = { " + strings.Join(fields, ", ") + " }"}
	if len(lines[0]) > f.project.Project.Config.Format.LineWidth {
		lines = []string{"type " + name + " = {"}
		for _, field := range fields {
			lines = append(lines, f.indentUnit()+field+",")
		}
		lines = append(lines, "}")
	}
	title := "Generate type `" + name + "` from table literal"
	return []Action{f.action("generate", title, f.insertBefore(s.Stmt, lines...), insertion(s.Decl.End, ": "+name))}
}

func pascalCase(name string) string {
	if name == strings.ToUpper(name) {
		name = strings.ToLower(name)
	}
	var joined strings.Builder
	for word := range strings.FieldsFuncSeq(name, func(r rune) bool { return r == '_' }) {
		joined.WriteString(strings.ToUpper(word[:1]) + word[1:])
	}
	return joined.String()
}

// exportInstances lets other files name the instances of a class.
func (f *file) exportInstances(within parser.Span) (all []Action) {
	exported := map[string]bool{}
	for _, stmt := range f.TypeDecls {
		if alias, ok := stmt.(*parser.TypeAlias); ok && alias.Export {
			if target, ok := alias.Type.(*parser.NamedType); ok && target.Qualifier.Text == "" {
				exported[target.Name.Text] = true
			}
		}
	}
	for _, stmt := range f.TypeDecls {
		class, ok := stmt.(*parser.Class)
		if !ok || !overlap(class.Span, within) || exported[class.Name.Name.Text] {
			continue
		}
		name, params := class.Name.Name.Text, ""
		for _, param := range class.Params {
			params += ", " + param.Name.Text
		}
		if params != "" {
			params = "<" + params[len(", "):] + ">"
		}
		edit := f.insertAfter(class, "\nexport type "+name+"Instance"+params+" = "+name+params)
		all = append(all, f.action("export", "Export instance type `"+name+"Instance`", edit))
	}
	return all
}

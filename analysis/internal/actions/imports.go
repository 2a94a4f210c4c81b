package actions

import (
	"cmp"
	"slices"
	"strings"

	"tua/analysis/internal/bind"
	"tua/analysis/internal/diag"
	"tua/parser"
)

// importOf returns the module of `local x = require("m")`, or nil for any other statement.
func (f *file) importOf(stmt parser.Stmt) *bind.Require {
	if local, ok := stmt.(*parser.Local); ok && len(local.Names) == 1 && len(local.Values) == 1 {
		if r := f.RequireAt(local.Values[0]); r != nil && r.Kind != bind.ProtectedRequire {
			return r
		}
	}
	return nil
}

// importLine is an import that has its line to itself, but for a comment.
type importLine struct {
	parser.Span // without the line break
	stmt        parser.Stmt
	require     *bind.Require
	alias       string
}

func (f *file) importActions() (all []Action) {
	removals, fixes := f.importRemovals()
	add := func(kind Kind, title string, fixes []diag.Diagnostic, edits []parser.Edit) {
		a := f.action(string(kind), title, edits...)
		a.Kind, a.Fixes = kind, fixes
		all = append(all, a)
	}
	add(SortImports, "Sort imports", nil, f.sortImports(nil))
	add(RemoveUnusedImports, "Remove unused imports", fixes, removals)
	add(OrganizeImports, "Organize imports", fixes, f.sortImports(removals))
	return all
}

// sortImports sorts each run of imports, and makes some removals too.
func (f *file) sortImports(removals []parser.Edit) []parser.Edit {
	edits := slices.Clone(removals)
	for _, run := range f.importRuns() {
		kept := slices.DeleteFunc(run, func(line importLine) bool { return overlapsAny(removals, line.Span) })
		sorted := slices.Clone(kept)
		slices.SortStableFunc(sorted, func(a, b importLine) int {
			return cmp.Or(strings.Compare(a.require.Name, b.require.Name), strings.Compare(a.alias, b.alias))
		})
		if !f.mayReorder(kept, sorted) || slices.ContainsFunc(removals, func(e parser.Edit) bool { return f.leavesCallAmong(e, kept) }) {
			continue
		}
		for i, line := range kept {
			if sorted[i] != line {
				edits = append(edits, replacement(line.Span, f.Syntax.Source(sorted[i].Span)))
			}
		}
	}
	return edits
}

// leavesCallAmong reports whether a removal keeps a bare `require` between some lines, which must not cross it.
func (f *file) leavesCallAmong(removal parser.Edit, lines []importLine) bool {
	return len(lines) > 0 && lines[0].Start < removal.Start && removal.End < lines[len(lines)-1].Start && removal.End != f.lineOf(removal.End).Start
}

// importRuns returns the runs of top-level imports on adjacent lines.
func (f *file) importRuns() (runs [][]importLine) {
	previous := int32(-1)
	for _, stmt := range f.Syntax.Body.Stmts {
		require, span := f.importOf(stmt), stmt.Extent()
		line := f.lineOf(span.Start)
		if require == nil || !f.startsLine(span.Start) || span.End > line.End || f.isAnnotated(span.Start) {
			continue
		}
		rest := f.skipSeparator(span.End)
		if c := f.commentIn(line); rest < line.End && (c == nil || c.Start != rest || c.End != line.End) {
			continue
		}
		if line.Start != previous {
			runs = append(runs, nil)
		}
		previous = f.nextLine(span.Start)
		runs[len(runs)-1] = append(runs[len(runs)-1], importLine{line, stmt, require, stmt.(*parser.Local).Names[0].Name.Text})
	}
	return runs
}

// mayReorder reports whether every name keeps its meaning, and the modules that do something as they load keep their order.
func (f *file) mayReorder(before, after []importLine) bool {
	aliases := map[string]bool{"require": true, "import": true}
	for _, line := range before {
		if aliases[line.alias] && line.alias != "_" {
			return false
		}
		aliases[line.alias] = true
	}
	active := func(lines []importLine) []importLine {
		return slices.DeleteFunc(slices.Clone(lines), func(line importLine) bool {
			inert, known := f.loadsInertly(f.checked.Source, line.require, 0)
			return inert || !known
		})
	}
	return slices.Equal(before, after) || slices.Equal(active(before), active(after))
}

// importRemovals returns the edits, in order, that take the unused imports away, and the findings that they fix.
func (f *file) importRemovals() (edits []parser.Edit, fixes []diag.Diagnostic) {
	unused := map[int32]diag.Diagnostic{}
	for _, d := range f.found {
		if d.Code != diag.UnusedImport || f.commentIn(f.lineOf(d.Start)) != nil {
			continue
		}
		unused[d.Start] = d
		if s := f.declaredAt(d.Start); f.importOf(s.Stmt) != nil && len(s.Writes) == 0 {
			if edit, ok := f.removeRequire(s.Stmt); ok {
				edits, fixes = append(edits, edit), append(fixes, d)
			}
		}
	}
	for _, stmt := range f.TypeDecls {
		if s, ok := stmt.(*parser.TypeImport); ok && f.commentIn(s) == nil {
			more, fixed := f.removeTypeImports(s, unused)
			edits, fixes = append(edits, more...), append(fixes, fixed...)
		}
	}
	sortEdits(edits)
	return edits, fixes
}

// removeRequire keeps the call when loading the module may do something.
func (f *file) removeRequire(stmt parser.Stmt) (parser.Edit, bool) {
	require := f.importOf(stmt)
	if inert, _ := f.loadsInertly(f.checked.Source, require, 0); inert {
		return f.removal(stmt)
	}
	edit := deletion(stmt.Extent().Start, require.Node.Extent().Start)
	return edit, require.Kind == bind.RequireCall && f.commentIn(edit) == nil
}

func (f *file) removeTypeImports(s *parser.TypeImport, unused map[int32]diag.Diagnostic) (edits []parser.Edit, fixes []diag.Diagnostic) {
	items := s.Items
	if s.Namespace != nil {
		items = []parser.ImportItem{{Name: *s.Namespace, Alias: *s.Namespace}}
	}
	keptAny := false
	for i, item := range items {
		d, isUnused := unused[item.Alias.Start]
		switch {
		case !isUnused:
			keptAny = true
			continue
		case keptAny:
			edits = append(edits, deletion(items[i-1].Alias.End, item.Alias.End))
		case i+1 < len(items):
			edits = append(edits, deletion(item.Name.Start, items[i+1].Name.Start))
		}
		fixes = append(fixes, d)
	}
	if keptAny || len(fixes) == 0 {
		return edits, fixes
	}
	if edit, ok := f.removal(s); ok {
		return []parser.Edit{edit}, fixes
	}
	return nil, nil
}

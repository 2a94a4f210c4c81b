package actions

import (
	"tua/analysis/internal/bind"
	"tua/parser"
)

// outline is what one walk of the tree tells every action.
type outline struct {
	parents  map[parser.Node]parser.Node
	stmtAt   map[int32]parser.Stmt
	declAt   map[int32]bind.SymbolID // by the start of its name
	typeAt   map[int32]*parser.NamedType
	uses     map[bind.SymbolID][]*parser.Name // in source order, writes included
	named    map[string][]bind.SymbolID
	names    map[string]bool
	calls    []*parser.Call
	labelAt  []int32 // in order
	changeAt []int32 // the end of each call and assignment, in order
}

func (f *file) index() *outline {
	if f.outline != nil {
		return f.outline
	}
	o := &outline{
		parents: map[parser.Node]parser.Node{}, stmtAt: map[int32]parser.Stmt{}, declAt: map[int32]bind.SymbolID{},
		typeAt: map[int32]*parser.NamedType{}, uses: map[bind.SymbolID][]*parser.Name{}, named: map[string][]bind.SymbolID{},
		names: map[string]bool{},
	}
	for i := 1; i < len(f.Symbols); i++ {
		s, id := &f.Symbols[i], bind.SymbolID(i)
		o.declAt[s.Decl.Start], o.names[s.Name], o.named[s.Name] = id, true, append(o.named[s.Name], id)
	}
	o.walk(f.File, f.Syntax.Body)
	f.outline = o
	return o
}

func (o *outline) walk(file *bind.File, node parser.Node) {
	switch n := node.(type) {
	case *parser.Name:
		o.uses[file.SymbolOf(n)] = append(o.uses[file.SymbolOf(n)], n)
	case *parser.Call:
		o.calls = append(o.calls, n)
	case *parser.NamedType:
		o.typeAt[n.Start] = n
	case *parser.Label:
		o.labelAt = append(o.labelAt, n.End)
	case parser.Stmt:
		o.stmtAt[n.Extent().Start] = n
	}
	parser.Inspect(node, func(child parser.Node) bool {
		if child == node {
			return true
		}
		o.parents[child] = node
		o.walk(file, child)
		return false
	})
	switch node.(type) {
	case *parser.Call, *parser.Assign, *parser.CompoundAssign, *parser.FunctionStmt:
		o.changeAt = append(o.changeAt, node.Extent().End)
	}
}

func (f *file) parent(node parser.Node) parser.Node { return f.index().parents[node] }

// statementOf returns the innermost statement that holds a node.
func (f *file) statementOf(node parser.Node) parser.Stmt {
	for ; node != nil; node = f.parent(node) {
		if stmt, ok := node.(parser.Stmt); ok {
			return stmt
		}
	}
	return nil
}

// meaningAt returns the local that a name means at an offset, or zero for a global.
func (f *file) meaningAt(name string, offset int32) (meant bind.SymbolID) {
	for _, id := range f.index().named[name] {
		if s := &f.Symbols[id]; s.Kind != bind.Global && s.Scope.Contains(offset) {
			meant = id
		}
	}
	return meant
}

// keepsMeaning reports whether a name would mean at an offset what it does where it is.
func (f *file) keepsMeaning(name *parser.Name, offset int32) bool {
	if f.Symbol(name).Kind == bind.Global {
		return f.meaningAt(name.Text, offset) == 0 && f.EnvironmentAt(offset) == f.EnvironmentAt(name.Start)
	}
	return f.meaningAt(name.Text, offset) == f.SymbolOf(name)
}

// freeNames returns the names in e that it does not itself declare.
func (f *file) freeNames(e parser.Expr) (names []*parser.Name) {
	parser.Inspect(e, func(node parser.Node) bool {
		if name, ok := node.(*parser.Name); ok && (f.Symbol(name).Kind == bind.Global || !holds(e, f.Symbol(name).Decl)) {
			names = append(names, name)
		}
		return true
	})
	return names
}

// has reports whether e is or holds a T, outside the bodies of its functions.
func has[T parser.Node](e parser.Expr) (found bool) {
	parser.Inspect(e, func(node parser.Node) bool {
		found = found || is[T](node)
		return !found && !is[*parser.Function](node)
	})
	return found
}

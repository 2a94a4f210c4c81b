package pointsto

import (
	"slices"

	"tua/analysis/internal/bind"
	"tua/internal/prefetch"
	"tua/parser"
)

// Reading gives the values of one file's expressions. It works them out on demand, and serves one goroutine.
type Reading struct {
	*Query
	bound *bind.File
	file  *File
	in    scope

	locals    map[int32]Set
	unfolding []int32 // the locals that are being worked out, outermost first
}

// Read returns the reading of the project's file at path, which bound and file are the tree and the terms of.
func (q *Query) Read(path string, bound *bind.File, file *File) *Reading {
	r := &Reading{Query: q, bound: bound, file: file, locals: map[int32]Set{}}
	r.in = scope{unit: q.units[path], code: file.code, names: make([]*name, len(file.code.names)), reading: r}
	return r
}

// Prefetch speeds a caller that is about to ask of every expression.
func (r *Reading) Prefetch() {
	prefetch.Slice(r.file.byExpr)
	prefetch.Slice(r.file.code.terms)
	prefetch.Slice(r.file.code.names)
	prefetch.Slice(r.in.locals)
	prefetch.Slice(r.in.functions)
}

// Of returns what an expression may be. For a call that is its first result.
func (r *Reading) Of(e parser.Expr) Set { return r.term(r.file.byExpr[e.ExprID()]) }

// OfSymbol returns all that a local or a parameter may ever hold. A global is a member of Globals.
func (r *Reading) OfSymbol(id bind.SymbolID) Set { return r.term(r.file.bySymbol[id]) }

func (r *Reading) term(id termID) Set {
	r.steps = 0
	if r.exhausted {
		return r.eval(&r.in, id).with(Unfollowed)
	}
	return r.eval(&r.in, id)
}

func (r *Reading) nameOf(id int32) *name {
	if shared := r.file.sharedNames[id]; shared != 0 {
		return r.in.unit.names[shared]
	}
	return r.name(r.file.code.names[id])
}

func (r *Reading) local(local int32) Set {
	if shared := r.file.sharedLocals[local]; shared != 0 {
		return r.in.locals[shared].set()
	}
	if known, ok := r.locals[local]; ok {
		return known
	}
	const deepestLocal = 200
	switch at := slices.Index(r.unfolding, local); {
	case at >= 0 && at == len(r.unfolding)-1:
		return Set{} // `x = x or 0` adds nothing to x.
	case at >= 0 || len(r.unfolding) > deepestLocal:
		return Set{Flags: Unfollowed}
	}
	r.unfolding = append(r.unfolding, local)
	var result Set
	steps := r.steps
	for id := r.file.code.assigned[local]; id != 0; id = r.file.code.terms[id].c {
		r.steps = 0
		result = result.union(r.eval(&r.in, r.file.code.terms[id].b))
	}
	r.locals[local], r.unfolding, r.steps = result, r.unfolding[:len(r.unfolding)-1], steps
	return result
}

// Write is a place that gives a member a value, or declares it.
type Write struct {
	Name parser.Span
	// Node is the statement, or the constructor that has the entry. It is a *parser.Doc for an `@field`.
	Node   parser.Node
	Value  parser.Expr // may be nil
	Tables Set         // whose member it is
}

// Writes returns the places in the file that write a member or a global of this name, in source order.
func (r *Reading) Writes(name string) []Write {
	var writes []Write
	for _, w := range r.bound.FieldWrites[name] {
		table, _, _ := bind.Member(w.Target)
		writes = append(writes, Write{r.nameSpan(w.Target), w.Stmt, w.Value, r.Of(table)})
	}
	if id := r.bound.Global(name); id != 0 {
		for _, w := range r.bound.Symbols[id].Writes {
			table := r.globals.itself.Alone()
			if t := r.file.code.terms[r.file.byExpr[w.Target.ExprID()]]; t.op == opMember {
				table = r.term(t.a) // The file has globals of its own.
			}
			writes = append(writes, Write{w.Target.Extent(), w.Stmt, w.Value, table})
		}
	}
	writes = append(append(writes, r.entries(name)...), r.docFields(name)...)
	slices.SortStableFunc(writes, func(a, b Write) int { return int(a.Name.Start - b.Name.Start) })
	return writes
}

func (r *Reading) nameSpan(target parser.Expr) parser.Span {
	switch target := target.(type) {
	case *parser.Field:
		return target.Name.Span
	case *parser.Index:
		if key, ok := target.Key.(*parser.String); ok {
			return bind.Inside(r.bound.Syntax, key)
		}
	}
	return target.Extent()
}

func (r *Reading) entries(name string) []Write {
	var writes []Write
	if !slices.Contains(r.file.code.names, name) {
		return nil
	}
	parser.Inspect(r.bound.Syntax.Body, func(node parser.Node) bool {
		if literal, ok := node.(*parser.Table); ok {
			for _, entry := range literal.Entries {
				if key, named := entry.Key.(*parser.String); named && key.Value == name {
					span := key.Span
					if !entry.Named {
						span = bind.Inside(r.bound.Syntax, key)
					}
					writes = append(writes, Write{span, literal, entry.Value, r.Of(literal)})
				}
			}
		}
		return true
	})
	return writes
}

func (r *Reading) docFields(name string) []Write {
	var writes []Write
	for _, doc := range r.bound.Syntax.Docs {
		for _, class := range doc.Classes {
			for _, field := range class.Fields {
				if o := r.classes[class.Name.Text]; field.Name.Text == name && o != nil {
					writes = append(writes, Write{field.Name.Span, doc, nil, o.As(Instance).Alone()})
				}
			}
		}
	}
	return writes
}

package analysis

// This file finds where something was declared. Types hold no positions, only the key of a file and of a node in it.

import (
	"strings"

	"tua/analysis/internal/bind"
	"tua/analysis/internal/builtins"
	"tua/analysis/internal/docs"
	"tua/analysis/internal/graph"
	"tua/analysis/internal/types"
	"tua/parser"
)

// site is a declaration in a source, or an entry of a built-in file. The zero site is nowhere.
type site struct {
	source *graph.Source
	span   parser.Span
	whole  bool // it is the source itself

	shelf *shelf
	entry *docs.Entry // may be nil
}

func (in *inspector) declarationAt(at site) Declaration {
	switch {
	case at.entry != nil:
		return at.shelf.declaration(at.entry, in.sourceText)
	case at.shelf != nil:
		return Declaration{Origin: at.shelf.origin}
	case at.source == nil:
		return Declaration{}
	}
	sh := sourceShelf(in.linked, at.source)
	d := Declaration{Origin: sh.origin, Document: documentOf(at.source), Span: at.span}
	switch {
	case !sh.showsComments(in.sourceText):
	case at.whole:
		d.Comment = docs.OpeningComment(at.source.Syntax())
	default:
		d.Comment = docs.CommentAt(at.source.Syntax(), at.span)
	}
	return d
}

func (in *inspector) builtinSite(file *builtins.File, matches func(*docs.Entry) bool) site {
	if file == nil {
		return site{}
	}
	sh := builtinShelf(in.builtins, file)
	return site{shelf: sh, entry: sh.Find(matches)}
}

func siteOfGlobal(source *graph.Source, name string) site {
	bound := source.Bound()
	if id := bound.Global(name); id != 0 {
		return site{source: source, span: bound.Symbols[id].Decl}
	}
	for _, write := range bound.FieldWrites[name[strings.LastIndexByte(name, '.')+1:]] {
		if bound.GlobalPath(write.Target) == name {
			return siteOfWrite(source, write)
		}
	}
	return site{source: source}
}

func siteOfWrite(source *graph.Source, write bind.Write) site {
	if field, ok := write.Target.(*parser.Field); ok {
		return site{source: source, span: field.Name.Span}
	}
	return site{source: source, span: write.Target.Extent()}
}

func (in *inspector) siteOfFunction(f *types.Func) site {
	if name, ok := strings.CutPrefix(f.Key.Path, types.BuiltinPath+"/"); ok {
		member := f.Name[strings.LastIndexAny(f.Name, ".:")+1:]
		for file := range in.builtins.Files() {
			if file.Name == name {
				return in.builtinSite(file, func(e *docs.Entry) bool {
					return e.Member() == member && e.Kind != docs.Type && (e.Kind == docs.Method) == f.Method
				})
			}
		}
	}
	source := in.linked.Source(f.Key.Path)
	if source == nil {
		return site{}
	}
	for _, fn := range source.Bound().Funcs[1:] {
		if fn.Key == f.Key.Local {
			return site{source: source, span: nameBefore(source.Text, fn.Node)}
		}
	}
	return site{}
}

// nameBefore returns the last name in the header of a function, which for a literal is the word `function`.
func nameBefore(text string, f *parser.Function) parser.Span {
	header, _, _ := strings.Cut(text[f.Start:max(f.Start, f.ParamSpan.Start)], "<")
	header = strings.TrimRight(header, " \t\r\n")
	return parser.Span{Start: f.Start + int32(strings.LastIndexAny(header, ".: \t\r\n")+1), End: f.Start + int32(len(header))}
}

// sourcesOfType returns the files that declare a type of the project.
func (in *inspector) sourcesOfType(name, path string) []*graph.Source {
	if source := in.linked.Source(path); source != nil {
		return []*graph.Source{source}
	}
	return in.linked.Definers(bind.TypePrefix + name)
}

func (in *inspector) siteOfType(t types.Type) site {
	named, ok := t.(*types.Named)
	switch {
	case !ok:
		return site{}
	case named.Path == types.BuiltinPath:
		return in.builtinSite(in.builtins.Type(named.Name), func(e *docs.Entry) bool { return e.Name == named.Name })
	}
	return in.declaredIn(in.sourcesOfType(named.Name, named.Path), "", func(t types.Type) bool {
		other, ok := t.(*types.Named)
		return ok && other.SameName(named)
	})
}

// declaredIn finds the declaration of a type, or of one of its members.
func (in *inspector) declaredIn(sources []*graph.Source, member string, isOwner func(types.Type) bool) site {
	for _, source := range sources {
		file, err := in.linked.Check(in.ctx, source)
		if err != nil || file.Result == nil {
			continue
		}
		for _, use := range file.Result.TypeUses {
			if use.Declares && use.Member == member && isOwner(use.Type) {
				return site{source: source, span: use.Span}
			}
		}
	}
	return site{}
}

func (in *inspector) siteOfMember(m types.Member) site {
	if f, ok := types.Likely(m.Type).(*types.Func); ok {
		if at := in.siteOfFunction(f); at.source != nil || at.entry != nil {
			return at
		}
	}
	var sources []*graph.Source
	switch {
	case m.Def != nil && m.Def.Path == types.BuiltinPath:
		file := in.builtins.Type(m.Def.Name)
		if at := in.builtinSite(file, func(e *docs.Entry) bool { return e.Name == m.Def.Name+"."+m.Name }); at.entry != nil {
			return at
		}
		return in.builtinSite(file, func(e *docs.Entry) bool { return e.Member() == m.Name && e.Kind == docs.Value })
	case m.Def != nil:
		sources = in.sourcesOfType(m.Def.Name, m.Def.Path)
	case in.linked.Source(m.In.Key.Path) != nil:
		sources = []*graph.Source{in.linked.Source(m.In.Key.Path)}
	}
	at := in.declaredIn(sources, m.Name, func(t types.Type) bool {
		if table, ok := t.(*types.Table); ok {
			return table.Key == m.In.Key
		}
		named, ok := t.(*types.Named)
		return ok && m.Def != nil && named.Name == m.Def.Name
	})
	for _, source := range sources {
		if at.source == nil {
			at = siteOfField(source, m)
		}
		if at.source == nil && m.Name == "new" {
			at = siteOfConstructor(source, m)
		}
	}
	return at
}

// siteOfConstructor finds the `init` of the class that a `new` makes, or else the class.
func siteOfConstructor(source *graph.Source, m types.Member) site {
	f, ok := m.Type.(*types.Func)
	if !ok {
		return site{}
	}
	made, _ := f.Results().At(0).(*types.Named)
	for _, stmt := range source.Bound().TypeDecls {
		if class, ok := stmt.(*parser.Class); ok && made != nil && class.Name.Name.Text == made.Name {
			for _, method := range class.Methods {
				if method.Name.Text == "init" {
					return site{source: source, span: method.Name.Span}
				}
			}
			return site{source: source, span: class.Name.Name.Span}
		}
	}
	return site{}
}

// siteOfField finds a field that no type declares: in the constructor of its table, or else where it is first assigned.
func siteOfField(source *graph.Source, m types.Member) (at site) {
	bound := source.Bound()
	parser.Inspect(bound.Syntax.Body, func(node parser.Node) bool {
		if table, ok := node.(*parser.Table); ok && bound.TableKey(table) == m.In.Key.Local {
			for _, entry := range table.Entries {
				if key, ok := entry.Key.(*parser.String); ok && key.Value == m.Name {
					at = site{source: source, span: key.Span}
				}
			}
		}
		return at.source == nil
	})
	if writes := bound.FieldWrites[m.Name]; at.source == nil && len(writes) > 0 {
		return siteOfWrite(source, writes[0])
	}
	return at
}

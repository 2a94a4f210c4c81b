package analysis

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"

	"tua/analysis/internal/bind"
	"tua/analysis/internal/graph"
	"tua/analysis/internal/refs"
)

// Reference is one place that names something.
type Reference struct {
	Document *Document
	Span     Span
	// Kind is what it names: Module, Asset, SignalEvent, TypeAlias, Local, Global, Function, Parameter or TableField.
	Kind string
	// Role is "declaration", "read" or "write".
	Role string
}

// IsDeclaration reports whether r is where the name is introduced.
func (r Reference) IsDeclaration() bool { return r.Role == string(refs.Declaration) }

// References are the places that name one thing.
type References struct {
	// Name is what was looked for. It is empty when nothing is named at the position, or nothing has the name.
	Name  string
	Found []Reference // by path and position
	// Unresolved counts the uses of a member of this name on values of which nothing is known. Any may belong here.
	Unresolved int
}

// ReferencesAt finds what is named at an offset in a file, across the project.
func (s *Snapshot) ReferencesAt(ctx context.Context, path string, offset int32) (References, error) {
	file, linked, err := s.checked(ctx, path)
	if err != nil {
		return References{}, err
	}
	if loads, err := s.assetReferencesAt(ctx, file, offset); err != nil || loads != nil {
		found := References{Name: "this asset"}
		for _, load := range loads {
			found.Found = append(found.Found, Reference{load.Document, load.Span, string(refs.Asset), string(refs.Read)})
		}
		return found, err
	}
	asked := referring(ctx, linked, file).At(offset)
	if asked == nil {
		return References{}, ctx.Err()
	}
	sources := []*graph.Source{file.Source}
	if !asked.IsConfined() {
		sources = s.sources()
	}
	places, err := s.occurrences(ctx, linked, sources, asked.Name, asked.Kind == refs.Module && !asked.IsConfined())
	return matching(places, []place{{file.Source, *asked}}), err
}

// ReferencesTo finds what a name such as `hp`, `Player:update` or `ui.hud.draw` stands for. With a path, it is what
// the name means in that file; with none, everything of that name that more than one file could use.
func (s *Snapshot) ReferencesTo(ctx context.Context, name, path string) (References, error) {
	var in *graph.Source
	linked, err := s.graph.Link(ctx)
	if err == nil && path != "" {
		in, err = s.source(path)
	}
	if err != nil {
		return References{}, err
	}
	owner, last := "", name
	if at := strings.LastIndexAny(name, ".:"); at >= 0 {
		owner, last = name[strings.LastIndexAny(name[:at], ".:/")+1:at], name[at+1:]
	}
	// A module or a signal's event may have dots in its own name.
	for _, attempt := range [2][2]string{{owner, last}, {"", name}} {
		places, err := s.occurrences(ctx, linked, s.sources(), attempt[1], false)
		asked := meant(places, attempt[0], in)
		if err == nil && len(asked) > 0 && asked[0].Kind == refs.Module && !asked[0].IsConfined() {
			places, err = s.occurrences(ctx, linked, s.sources(), "", true)
		}
		if err != nil || len(asked) > 0 || last == name {
			return matching(places, asked), err
		}
	}
	return References{}, nil
}

// place is an occurrence in its file.
type place struct {
	source *graph.Source
	refs.Occurrence
}

func referring(ctx context.Context, linked *graph.Linked, file *graph.Checked) refs.File {
	return refs.File{
		Result:     file.Result,
		View:       file.Result.View(linked.Env(ctx, file.Source)),
		ModulePath: func(r *bind.Require) string { return linked.Resolve(file.Source, r).Path },
	}
}

// occurrences returns every occurrence of a name in sources, or else every place that names a module.
func (s *Snapshot) occurrences(ctx context.Context, linked *graph.Linked, sources []*graph.Source, name string, modules bool) ([]place, error) {
	sources = slices.DeleteFunc(slices.Clone(sources), func(source *graph.Source) bool {
		// A Tua file may know a type under another name, and declares `new` as `init`.
		return !modules && !strings.Contains(source.Text, name) && len(source.Bound().TypeDecls) == 0
	})
	files, err := linked.CheckAll(ctx, sources)
	if err != nil {
		return nil, err
	}
	byFile := make([][]place, len(files))
	err = s.setup.Parallel(ctx, len(files), func(i int) error {
		if files[i].Result == nil {
			return nil
		}
		file := referring(ctx, linked, files[i])
		var found []refs.Occurrence
		if modules {
			found = file.Modules()
		} else {
			found = file.Named(name)
		}
		for _, o := range found {
			byFile[i] = append(byFile[i], place{sources[i], o})
		}
		return ctx.Err()
	})
	return slices.Concat(byFile...), err
}

// meant picks the occurrences that a name with this owner stands for, as seen from a file, which may be nil.
func meant(places []place, owner string, in *graph.Source) []place {
	var shared, confined []place
	for _, p := range places {
		switch {
		case in != nil && p.source != in || len(p.Targets) == 0 || owner != "" && !p.belongsTo(owner):
		case p.IsConfined():
			confined = append(confined, p)
		default:
			shared = append(shared, p)
		}
	}
	if in != nil && owner == "" && len(confined) > 0 || len(shared) == 0 {
		return confined
	}
	return shared
}

// belongsTo reports whether p is a member of the table, class or module that owner names.
func (p place) belongsTo(owner string) bool {
	if p.Owner == owner {
		return true
	}
	module := strings.TrimSuffix(strings.TrimSuffix(p.source.Path, path.Ext(p.source.Path)), "/init")
	return p.Role == refs.Declaration && !p.IsConfined() && path.Base(module) == owner
}

// matching returns the places that refer to what one of asked does.
func matching(places, asked []place) References {
	if len(asked) == 0 {
		return References{}
	}
	targets := map[refs.Target]bool{}
	for _, p := range asked {
		for _, target := range p.Targets {
			targets[target] = true
		}
	}
	result, kind := References{Name: asked[0].Name}, asked[0].Kind
	for _, p := range places {
		switch {
		case p.Shares(targets) || p.source == asked[0].source && p.Span == asked[0].Span:
			result.Found = append(result.Found, Reference{documentOf(p.source), p.Span, "", string(p.Role)})
			if p.Role == refs.Declaration && len(asked) == 1 {
				kind = p.Kind
			}
		case len(p.Targets) == 0 && asked[0].Member:
			result.Unresolved++
		}
	}
	result.Found = inOrder(result.Found, kind)
	return result
}

// inOrder sorts references and gives them their kind. Where nothing declares a field, its first write does.
func inOrder(found []Reference, kind refs.Kind) []Reference {
	slices.SortStableFunc(found, func(a, b Reference) int {
		return cmp.Or(strings.Compare(a.Document.Path, b.Document.Path), cmp.Compare(a.Span.Start, b.Span.Start))
	})
	found = slices.CompactFunc(found, func(a, b Reference) bool { return a.Document == b.Document && a.Span == b.Span })
	undeclared := kind != refs.SignalEvent && !slices.ContainsFunc(found, Reference.IsDeclaration)
	for i := range found {
		if found[i].Kind = string(kind); undeclared && found[i].Role == string(refs.Write) {
			found[i].Role, undeclared = string(refs.Declaration), false
		}
	}
	return found
}

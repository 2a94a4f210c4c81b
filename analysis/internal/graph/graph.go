// Package graph is the semantic graph: the files of one snapshot, and what is computed from them on demand.
//
// A Source holds what depends on one file's text alone, and is shared by every Graph in which that text stands.
// The links (links.go) hold what files ask of each other, and are updated only where a file's contribution changed.
// Checks (checks.go) log what they read of other files, and are reused for as long as those answers hold.
// In a large project, the trees and checks of unused files are evicted (evict.go), and made again on demand.
package graph

import (
	"context"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"tua/analysis/internal/bind"
	"tua/analysis/internal/modules"
	"tua/workspace"
)

// Graph is one immutable set of sources. It is safe for concurrent use.
type Graph struct {
	Setup   *Setup
	Project *workspace.Project
	Memo    // for what others derive from all the sources

	sources table[Source]
	ofPaths *Memo // shared with the graphs before and after that have the same paths

	edits      int         // since the first graph of this setup
	generation *generation // keeps alive what is evicted after this graph was made

	// The links are derived from the parent's if this is a trial, and otherwise from base, which may be nil.
	parent    *Graph
	base      *links
	changed   map[string]bool // the paths that differ from what the links are derived from
	linking   lazy[*links]
	lastTrial atomic.Pointer[links]

	mu    sync.Mutex
	cells map[node]*lazy[*validated]
}

// Changes gives paths a new content. A nil file removes its path.
type Changes map[string]*workspace.File

// New returns the graph of a project's files.
func New(setup *Setup, project *workspace.Project, files Changes) *Graph {
	sources := make(map[string]*Source, len(files))
	for path, file := range files {
		if file != nil {
			sources[path] = setup.source(project, file)
		}
	}
	g := &Graph{Setup: setup, Project: project, sources: table[Source]{base: sources}, ofPaths: new(Memo), generation: &generation{}}
	if g.isLarge() {
		for _, source := range sources {
			source.usage.evicted.Store(true)
		}
	}
	return g
}

// Next returns the graph that follows g. The project must have the same setup as g's. Calls must take turns.
func (g *Graph) Next(project *workspace.Project, changes Changes) *Graph {
	next := g.with(project, changes, true)
	if next.edits = g.edits + 1; next.edits%g.Setup.Eviction.Edits == 0 && g.isLarge() {
		next.generation = g.evictUnused()
	}
	if done, ok := g.linking.peek(); ok {
		next.base = done
	} else if next.base = g.base; next.base != nil {
		maps.Copy(next.changed, g.changed)
	}
	return next
}

// Trial returns a private graph with changes. What it computes never displaces what g and its successors keep.
func (g *Graph) Trial(changes Changes) *Graph {
	trial := g.with(g.Project, changes, false)
	trial.parent = g
	return trial
}

// TrialIn is Trial for a project that has the same setup as g's, but may know other files by name.
func (g *Graph) TrialIn(project *workspace.Project, changes Changes) *Graph {
	if project == g.Project {
		return g.Trial(changes)
	}
	// Two steps, since the trials of one graph may share their links, and so their file names.
	renamed := g.with(project, nil, false)
	renamed.parent = g
	return renamed.Trial(changes)
}

func (g *Graph) with(project *workspace.Project, changes Changes, lasting bool) *Graph {
	sources, changed, ofPaths := map[string]*Source{}, map[string]bool{}, g.ofPaths
	makeSource := g.Setup.source
	if !lasting && len(changes) == 1 {
		makeSource = g.Setup.trialSource
	}
	for path, file := range changes {
		old := g.Source(path)
		if (file == nil) != (old == nil) {
			ofPaths = new(Memo)
		}
		switch {
		case file == nil && old != nil:
			sources[path], changed[path] = nil, true
		case file != nil && (old == nil || old.File != *file):
			sources[path], changed[path] = makeSource(project, file), true
		}
	}
	return &Graph{Setup: g.Setup, Project: project, sources: g.sources.with(sources, lasting), ofPaths: ofPaths, changed: changed, generation: g.generation}
}

// Source returns the source or type-library file at path, or nil.
func (g *Graph) Source(path string) *Source { return g.sources.get(path) }

// Link parses and binds every file that has not been, and returns the view of how they refer to each other.
func (g *Graph) Link(ctx context.Context) (*Linked, error) {
	l, err := g.linking.get(ctx, func() (*links, error) { return g.deriveLinks(ctx) })
	if err != nil {
		return nil, err
	}
	return &Linked{g, l}, nil
}

// Linked is a graph whose files have all been bound.
type Linked struct {
	*Graph
	*links
}

// Resolver returns the resolver of module names.
func (l *Linked) Resolver() *modules.Resolver { return l.resolver }

// Resolve finds the module that a require of from names.
func (l *Linked) Resolve(from *Source, require *bind.Require) modules.Resolution {
	return l.resolver.ResolveFor(from.Path, require, l.Setup.BuiltinsOf(from))
}

// Importers returns the files that require or import path, in path order.
func (l *Linked) Importers(path string) []*Source {
	var paths []string
	for _, key := range l.resolver.KeysOf(path) {
		paths = append(paths, l.requirers.get(key).all()...)
	}
	slices.Sort(paths)
	var importers []*Source
	for _, importer := range slices.Compact(paths) {
		if slices.ContainsFunc(l.files.get(importer).edges, func(e edge) bool { return l.resolver.Resolve(e.Request).Path == path }) {
			importers = append(importers, l.Source(importer))
		}
	}
	return importers
}

// Definers returns the files whose bind.File.Defines hold a key, in path order.
func (l *Linked) Definers(key bind.Key) []*Source {
	var sources []*Source
	for _, definer := range l.index.get(key).all() {
		sources = append(sources, l.Source(definer.Path))
	}
	return sources
}

// Adds reports whether a key has any Definers.
func (l *Linked) Adds(key bind.Key) bool { return len(l.index.get(key).all()) > 0 }

// Defines reports whether some file assigns a dotted global.
func (l *Linked) Defines(global string) bool { return l.Adds(bind.GlobalSpace.Key(global)) }

// Broken reports whether the file at path has a syntax error.
func (l *Linked) Broken(path string) bool {
	source := l.Source(path)
	return source != nil && source.digested().broken
}

// FirstLoad returns the name under which the first file in path order loads path, and that file.
func (l *Linked) FirstLoad(path string) (name, by string) {
	for _, key := range l.resolver.KeysOf(path) {
		for _, requirer := range l.requirers.get(key).all() {
			if by != "" && requirer >= by {
				break
			}
			if as := l.loadName(l.Source(requirer), path); as != "" {
				name, by = as, requirer
			}
		}
	}
	return name, by
}

func (l *Linked) loadName(from *Source, path string) string {
	if from.Library {
		return ""
	}
	if i, ok := l.cycles.firstLoads(from.Path)[path]; ok {
		name, _ := l.resolver.LoadName(&from.digested().requires[i], path)
		return name
	}
	return ""
}

// LoadCycle returns the files of a cycle at load time that re-enters path, starting with path; or nil.
func (l *Linked) LoadCycle(path string) []string { return l.cycles.loadCycle(path) }

package graph

import (
	"cmp"
	"context"
	"maps"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"tua/analysis/internal/bind"
	"tua/analysis/internal/diag"
	"tua/analysis/internal/infer"
	"tua/analysis/internal/modules"
	"tua/workspace"
)

// links say how the files of a graph refer to each other. They are made of each file's contribution, hold no tree, and
// are derived from earlier links at a cost that depends on the changed contributions alone.
type links struct {
	project   *workspace.Project // whose file names the resolver knows
	files     table[contribution]
	index     index
	requirers table[list[string]] // the files that ask for a module key, sorted
	offers    map[string]modules.Offer
	resolver  *modules.Resolver
	cycles    *cycles
	globals   *globalNames
	docTypes  *DocTypes
	series    series
}

// index lists the files that define each key, in path order.
type index [bind.Spaces]table[list[infer.Definer]]

func (i *index) get(key bind.Key) *list[infer.Definer] { return i[key.Space].get(key.Name) }

// contribution is all that the links need of one file.
type contribution struct {
	defines []bind.Definition
	edges   []edge // one for each of bind.File.Requires
	offer   modules.Offer
}

type edge struct {
	modules.Request
	runs   bool // it loads the module, and does not only name its types
	atLoad bool // and does so while its own file loads
}

func contributionOf(source *Source, bound *bind.File, extension string) *contribution {
	c := &contribution{defines: bound.Defines, edges: make([]edge, len(bound.Requires)), offer: modules.OfferOf(bound)}
	for i := range bound.Requires {
		r := &bound.Requires[i]
		runs := r.Kind != bind.TypeImport && r.Kind != bind.DocModule
		c.edges[i] = edge{modules.RequestOf(source.Path, r, extension), runs, runs && modules.MayLoopOnLoad(bound, r)}
	}
	return c
}

func (c *contribution) equal(other *contribution) bool {
	if c == nil || other == nil {
		return c == other
	}
	return c.offer == other.offer && slices.Equal(c.edges, other.edges) && slices.Equal(c.defines, other.defines)
}

// series is a run of graphs that differ only in the text of one file, and not in its contribution. Typing in a
// function, and trying completions there, stay within one series. See validated.
type series struct {
	id     uint64
	edited string // the path of that file; may be empty
	// ofOthers is for what is derived from all the other files. It outlasts the series while only that file changes.
	ofOthers *Memo
}

var lastID atomic.Uint64

func (g *Graph) deriveLinks(ctx context.Context) (*links, error) {
	base, changed := g.base, slices.Sorted(maps.Keys(g.changed))
	switch {
	case g.parent != nil:
		parent, err := g.parent.Link(ctx)
		if err != nil {
			return nil, err
		}
		base = parent.links
	case base == nil:
		base, changed = &links{}, nil
		for _, source := range g.Sources() {
			changed = append(changed, source.Path)
		}
	}
	contributions, err := g.contributions(ctx, changed)
	if err != nil {
		return nil, err
	}
	// A run of trials of one file, such as the candidates for one completion, share their links and so their series.
	oneTrial := g.parent != nil && len(changed) == 1
	if oneTrial {
		if last := g.parent.lastTrial.Load(); last != nil && last.series.edited == changed[0] && last.files.get(changed[0]).equal(contributions[0]) {
			return last, nil
		}
	}
	u := update{links: *base, lasting: g.parent == nil, first: base.resolver == nil}
	for i, path := range changed {
		u.replace(path, contributions[i])
	}
	next, same := u.finish(g.Project)
	if next.series = base.series.next(changed, same); oneTrial {
		g.parent.lastTrial.Store(next)
	}
	return next, nil
}

// contributions binds the files at paths.
func (g *Graph) contributions(ctx context.Context, paths []string) ([]*contribution, error) {
	sources := make([]*Source, len(paths))
	var order []int
	for i, path := range paths {
		if sources[i] = g.Source(path); sources[i] != nil {
			order = append(order, i)
		}
	}
	slices.SortFunc(order, func(a, b int) int { return longestFirst(sources[a], sources[b]) })
	contributions := make([]*contribution, len(paths))
	var tasks []func()
	if len(order) > 1 { // Otherwise all the workers would soon wait for the same declarations.
		tasks = append(tasks, func() { _ = Guard(func() { g.Setup.libraryOf(sources[order[0]]).Preload() }) })
	}
	for _, i := range order {
		tasks = append(tasks, func() {
			tree := sources[i].peekTree()
			contributions[i] = contributionOf(sources[i], &tree.bound, g.Project.Config.Extension)
			if len(order) > 1 || sources[i].usage.evicted.Load() { // A lone file is lowered beside its check.
				g.Setup.summarize(sources[i])
			}
			runtime.KeepAlive(tree)
		})
	}
	return contributions, g.Setup.Parallel(ctx, len(tasks), func(i int) error { tasks[i](); return nil })
}

func (s series) next(changed []string, sameLinks bool) series {
	sameOthers := s.ofOthers != nil && (len(changed) == 0 || len(changed) == 1 && changed[0] == s.edited)
	switch {
	case sameOthers && sameLinks:
		return s
	case sameOthers:
		return series{lastID.Add(1), s.edited, s.ofOthers}
	case len(changed) == 1:
		return series{lastID.Add(1), changed[0], new(Memo)}
	}
	return series{lastID.Add(1), "", new(Memo)}
}

// update is links in the making. Files must be replaced in path order.
type update struct {
	links
	lasting, first bool

	newFiles     map[string]*contribution
	newIndex     [bind.Spaces]map[string]*list[infer.Definer]
	newRequirers map[string]*list[string]
	newOffers    map[string]modules.Offer // all of them, once one has changed
	filesChanged bool                     // a file came or went
	edgesChanged bool
}

// replace gives path a contribution, or with nil removes it.
func (u *update) replace(path string, now *contribution) {
	before := u.files.get(path)
	if before.equal(now) {
		return
	}
	if u.newFiles == nil {
		u.newFiles, u.newRequirers = map[string]*contribution{}, map[string]*list[string]{}
		for space := range u.newIndex {
			u.newIndex[space] = map[string]*list[infer.Definer]{}
		}
	}
	u.newFiles[path] = now
	u.filesChanged = u.filesChanged || before == nil || now == nil
	was, is := cmp.Or(before, &contribution{}), cmp.Or(now, &contribution{})
	u.replaceDefinitions(path, was.defines, is.defines)
	if !slices.Equal(was.edges, is.edges) {
		u.edgesChanged = true
		u.replaceEdges(path, was.edges, is.edges)
	}
	if was.offer != is.offer {
		u.replaceOffer(path, is.offer)
	}
}

// replaceDefinitions walks two lists that are sorted by key, and touches the index only where they differ.
func (u *update) replaceDefinitions(path string, was, is []bind.Definition) {
	byPath := func(d infer.Definer, path string) int { return strings.Compare(d.Path, path) }
	definers := func(key bind.Key) *list[infer.Definer] {
		return edit(u.index[key.Space], u.newIndex[key.Space], key.Name, u.first)
	}
	for len(was)+len(is) > 0 {
		switch {
		case len(was) > 0 && len(is) > 0 && was[0] == is[0]:
			was, is = was[1:], is[1:]
		case len(was) > 0 && (len(is) == 0 || was[0].Compare(is[0].Key) <= 0):
			definers(was[0].Key).remove(path, byPath)
			was = was[1:]
		default:
			definers(is[0].Key).insert(path, infer.Definer{Path: path, Kind: is[0].Kind}, byPath)
			is = is[1:]
		}
	}
}

func (u *update) replaceEdges(path string, was, is []edge) {
	for _, e := range was {
		edit(u.requirers, u.newRequirers, e.Key, u.first).remove(path, strings.Compare)
	}
	for _, e := range is {
		edit(u.requirers, u.newRequirers, e.Key, u.first).insert(path, path, strings.Compare)
	}
}

func (u *update) replaceOffer(path string, offer modules.Offer) {
	if u.newOffers == nil {
		u.newOffers = map[string]modules.Offer{}
		maps.Copy(u.newOffers, u.offers)
	}
	if u.newOffers[path] = offer; offer == (modules.Offer{}) {
		delete(u.newOffers, path)
	}
}

// edit returns a private copy of the list at key, which it keeps in changes.
func edit[T any](t table[list[T]], changes map[string]*list[T], key string, first bool) *list[T] {
	l := changes[key]
	if l == nil {
		if !first {
			key = strings.Clone(key) // A name is a slice of a text, which may be gone with the next edit.
		}
		l = &list[T]{items: slices.Clone(t.get(key).all())}
		changes[key] = l
	}
	return l
}

func (l *list[T]) insert(path string, item T, compare func(T, string) int) {
	if at, found := slices.BinarySearchFunc(l.items, path, compare); !found {
		l.items = slices.Insert(l.items, at, item)
	}
}

func (l *list[T]) remove(path string, compare func(T, string) int) {
	if at, found := slices.BinarySearchFunc(l.items, path, compare); found {
		l.items = slices.Delete(l.items, at, at+1)
	}
}

// dropEmpty turns the lists that were emptied into removals.
func dropEmpty[T any](changes map[string]*list[T]) map[string]*list[T] {
	for key, l := range changes {
		if len(l.items) == 0 {
			changes[key] = nil
		}
	}
	return changes
}

// finish returns the new links, and whether they say the same as the old ones.
func (u *update) finish(project *workspace.Project) (*links, bool) {
	next := u.links
	globalsChanged, typesChanged := u.first, u.first
	for space := range bind.Spaces {
		for name, definers := range dropEmpty(u.newIndex[space]) {
			if key := space.Key(name); (definers == nil) != (u.index.get(key) == nil) {
				globalsChanged, typesChanged = globalsChanged || key.IsGlobal(), typesChanged || space == bind.TypeSpace
			}
			if definers != nil {
				definers.sample = sampleOf(definers.items)
			}
		}
		next.index[space] = u.index[space].with(u.newIndex[space], u.lasting)
	}
	next.files = u.files.with(u.newFiles, u.lasting)
	next.requirers = u.requirers.with(dropEmpty(u.newRequirers), u.lasting)
	if u.newOffers != nil {
		next.offers = u.newOffers
	}
	files := next.files
	isSource := func(path string) bool { return files.get(path) != nil }
	switch next.project = project; {
	case u.first || u.newOffers != nil || project != u.project && !project.SameNames(u.project):
		next.resolver = modules.NewResolver(project, next.offers, isSource)
	case u.filesChanged:
		next.resolver = u.resolver.WithSources(isSource)
	}
	if u.edgesChanged || next.resolver != u.resolver {
		next.cycles = &cycles{files: files, resolver: next.resolver}
	}
	if globalsChanged {
		next.globals = newGlobalNames(next.index[bind.GlobalSpace])
	}
	if typesChanged {
		next.docTypes = &DocTypes{index: next.index[bind.TypeSpace]}
	}
	return &next, u.newFiles == nil && next.resolver == u.resolver
}

// sampleOf keeps a name that thousands of files define, and read, from costing the square of that. Beyond the first
// few it keeps two definers of each kind, so that every kind still shows when the reader leaves out itself.
func sampleOf(definers []infer.Definer) []infer.Definer {
	if len(definers) <= infer.MostDefiners {
		return slices.Clip(definers)
	}
	var sample []infer.Definer
	seen := map[bind.ValueKind]int{}
	for i, definer := range definers {
		if seen[definer.Kind]++; i <= infer.MostDefiners+1 || seen[definer.Kind] <= 2 {
			sample = append(sample, definer)
		}
	}
	return slices.Clip(sample)
}

// globalNames suggests a global of the project for an undefined name.
type globalNames struct {
	id         uint64
	dictionary func() *diag.Dictionary
}

func newGlobalNames(index table[list[infer.Definer]]) *globalNames {
	return &globalNames{lastID.Add(1), sync.OnceValue(func() *diag.Dictionary {
		return diag.NewDictionary(func(yield func(string) bool) {
			for name := range index.all() {
				if bind.GlobalSpace.Key(name).IsGlobal() && !yield(name) {
					return
				}
			}
		})
	})}
}

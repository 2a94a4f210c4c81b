package workspace

import (
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// The scan lists the whole workspace once, in parallel, entering no symlink. A source root or type library that this
// walk did not reach (it is outside, in a dot folder, or behind a symlink that stays inside) gets a walk of its own.

const (
	whyIgnored   = "it matches an ignore pattern"
	whyIrregular = "it is not a regular file"
)

// tree is a folder from which a walk starts.
type tree struct {
	root *os.Root
	path string
	real string // where it really lies in the workspace, which ignore patterns must be held against too
}

// foundSource is a file that is to be read.
type foundSource struct {
	tree  *tree
	path  string
	stamp stamp
}

// listing gathers what the walks find.
type listing struct {
	*scan
	workers errgroup.Group
	count   atomic.Int64
	self    fs.FileInfo // of the workspace

	mu      sync.Mutex // guards what follows, and the Project
	trees   []*tree
	folders map[string]bool
	sources []foundSource
}

func (l *listing) tooMany() bool { return l.count.Load() > maxEntries }

// list fills in the project's names. The caller must release the trees.
func (s *scan) list() *listing {
	l := &listing{scan: s, folders: map[string]bool{}}
	l.workers.SetLimit(runtime.GOMAXPROCS(0) - 1)
	l.self, _ = s.root.Stat(".") // Without it, an outside library is merely not checked for holding the workspace.
	l.walk(&tree{root: s.root, path: ".", real: "."})

	p := s.Project
	for i, root := range p.SourceRoots {
		l.walkRoot(root, "source root", []Setting{p.Config.Source, p.Config.TestSource}[i], i > 0)
	}
	for i, root := range p.LibraryRoots {
		library := p.Config.Libraries[i]
		l.walkRoot(root, "type library", library.Path, library.Borrowed)
	}
	return l
}

func (l *listing) close() {
	for _, t := range l.trees {
		release(t.root)
	}
}

// walkRoot walks a configured folder unless an earlier walk has been there.
func (l *listing) walkRoot(name, what string, named Setting, optional bool) {
	p := l.Project
	if l.folders[name] || p.ignore.covers(name, true) {
		return
	}
	t := &tree{path: name, real: name}
	var err error
	if isAbsolute(name) {
		t.root, err = openFolder(l.Abs(name))
	} else if t.real = l.followed(name); p.ignore.covers(t.real, true) {
		return
	} else {
		t.root, err = openSubfolder(l.root, t.real)
	}
	if err != nil {
		if !optional {
			l.problem(&File{Path: name}, named, fmt.Sprintf("cannot read the %s `%s`: %s", what, named.Value, cause(err)))
		}
		return
	}
	l.trees = append(l.trees, t)
	p.entered = append(p.entered, name)
	l.walk(t)
}

func (l *listing) walk(t *tree) {
	l.visit(t, ".", 0)
	_ = l.workers.Wait() // No worker returns an error.
}

// visit lists one folder, named relative to its tree, and then those below it.
func (l *listing) visit(t *tree, folder string, depth int) {
	if l.ctx.Err() != nil || l.tooMany() {
		return
	}
	name := t.path
	if folder != "." {
		name = join(t.path, folder)
	}
	infos, err := readFolder(t.root, folder)
	if depth > maxDepth {
		err = fmt.Errorf("it is nested over %d folders deep", maxDepth)
	}
	l.count.Add(int64(len(infos)))
	for _, child := range l.record(t, name, infos, err) {
		below := join(folder, child)
		if !l.workers.TryGo(func() error { l.visit(t, below, depth+1); return nil }) {
			l.visit(t, below, depth+1)
		}
	}
}

func readFolder(root *os.Root, folder string) ([]fs.FileInfo, error) {
	file, _, err := openExactly(root, folder, fs.ModeDir)
	if err != nil {
		return nil, err
	}
	defer release(file)
	return file.Readdir(-1)
}

// record files away the content of a folder, and returns the names of the folders in it that are to be entered.
func (l *listing) record(t *tree, folder string, infos []fs.FileInfo, err error) (children []string) {
	p := l.Project
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.folders[folder] || isGone(err) {
		return nil
	}
	if l.folders[folder] = true; err != nil {
		l.skip(folder, "its folder could not be read")
		if owner := p.owner(folder); owner == ownedBySource || owner >= 0 || folder == "." {
			l.problem(&File{Path: folder}, Setting{}, "cannot read this folder: "+cause(err))
		}
		return nil
	}
	if folder != t.path && l.isNested(folder, infos) {
		delete(l.folders, folder)
		l.skip(folder, "it belongs to the nested project `"+folder+"`")
		p.Nested = append(p.Nested, folder)
		return nil
	}
	for _, info := range infos {
		name := join(folder, info.Name())
		if why := l.whySkipped(t, name, info); why != "" {
			l.skip(name, why)
			continue
		}
		if info.IsDir() {
			children = append(children, info.Name())
			continue
		}
		if !isAbsolute(name) {
			p.Entries = append(p.Entries, Entry{name, info.Size()})
		}
		if p.wants(name) {
			l.sources = append(l.sources, foundSource{t, name, stampOf(info)})
		}
	}
	return children
}

func (l *listing) skip(name, why string) {
	if !isAbsolute(name) {
		l.Project.skipped[name] = why
	}
}

func (l *listing) whySkipped(t *tree, name string, info fs.FileInfo) string {
	ignore := l.Project.ignore
	switch {
	case isAbsolute(name) && info.IsDir() && l.self != nil && os.SameFile(info, l.self):
		return "it is the workspace"
	case !isAbsolute(name) && ignore.matches(name, info.IsDir()),
		t.real != t.path && ignore.matches(join(t.real, name[len(t.path)+1:]), info.IsDir()):
		return whyIgnored
	case info.Mode()&fs.ModeSymlink != 0:
		return "symlinks are not followed"
	case info.IsDir():
		return alwaysSkipped(info.Name())
	case !info.Mode().IsRegular():
		return whyIrregular
	case strings.HasPrefix(info.Name(), "._"):
		return "it holds macOS metadata"
	}
	return ""
}

// alwaysSkipped says why a folder of this name is never entered, or returns "".
func alwaysSkipped(name string) string {
	switch {
	case strings.HasPrefix(name, "."):
		return "folders whose names start with a dot are skipped"
	case name == "node_modules":
		return "node_modules is skipped"
	}
	return ""
}

// readSources fills in Project.Files, reading in parallel those whose stamps cannot vouch for them.
func (s *scan) readSources(sources []foundSource) {
	slices.SortFunc(sources, func(a, b foundSource) int { return strings.Compare(a.path, b.path) })
	results := make([]knownFile, len(sources))
	var stale []int
	for i, source := range sources {
		if known := s.known[source.path]; known.vouches(source.stamp) {
			results[i] = known
		} else {
			stale = append(stale, i)
		}
	}
	const batch = 32
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for indexes := range slices.Chunk(stale, batch) {
		workers.Go(func() error {
			var folders folderCache
			defer folders.close()
			for _, i := range indexes {
				if s.ctx.Err() == nil {
					results[i] = folders.read(sources[i], s.known[sources[i].path].File)
				}
			}
			return nil
		})
	}
	_ = workers.Wait() // No worker returns an error.
	s.Project.Files = make([]*File, 0, len(results))
	for _, result := range results {
		if result.File != nil {
			s.seen[result.Path] = result
			s.Project.Files = append(s.Project.Files, result.File)
		}
	}
}

package workspace

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// layout is the files of a folder, by path.
type layout map[string]string

// names is a layout of empty files.
func names(paths string) layout {
	files := layout{}
	for path := range strings.FieldsSeq(paths) {
		files[path] = ""
	}
	return files
}

func (files layout) with(path, text string) layout {
	files[path] = text
	return files
}

func (files layout) writeTo(t *testing.T, root string) string {
	t.Helper()
	noError(t, os.MkdirAll(root, 0o755))
	for name, text := range files {
		noError(t, os.MkdirAll(filepath.Dir(filepath.Join(root, name)), 0o755))
		noError(t, os.WriteFile(filepath.Join(root, name), []byte(text), 0o644))
	}
	return root
}

// open writes the files to a workspace, whose parent folder is free for the test too.
func (files layout) open(t *testing.T, options Options) *Workspace {
	t.Helper()
	options.Root = files.writeTo(t, filepath.Join(t.TempDir(), "game"))
	w, err := Open(options)
	noError(t, err)
	return w
}

func scanned(t *testing.T, w *Workspace) *Project {
	t.Helper()
	project, err := w.Scan(t.Context())
	noError(t, err)
	return project
}

func noError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantEqual(t *testing.T, got any, want string) {
	t.Helper()
	if text := strings.TrimSpace(fmt.Sprint(got)); text != strings.TrimSpace(want) {
		t.Errorf("got:\n%s\nwant:\n%s", text, want)
	}
}

func filesOf(p *Project) string {
	var paths []string
	for _, file := range p.Files {
		paths = append(paths, file.Path)
	}
	return strings.Join(paths, " ")
}

// problemsOf prints each problem with the text that it marks.
func problemsOf(p *Project) string {
	var text strings.Builder
	for _, problem := range p.Problems {
		level := map[bool]string{false: "error", true: "warning"}[problem.Warning]
		fmt.Fprintf(&text, "%s %s <%s> %s\n", level, problem.File.Path, problem.File.Text[problem.Start:problem.End], problem.Message)
	}
	return text.String()
}

func TestWhichFilesAreSources(t *testing.T) {
	for name, c := range map[string]struct{ config, files, roots, sources, nested string }{
		"src with a main file":     {"", "main.lua src/main.tua src/a.lua", "[src]", "src/a.lua src/main.tua", "[]"},
		"the workspace with one":   {"", "main.lua src/a.lua", "[.]", "main.lua src/a.lua", "[]"},
		"src without one":          {"", "a.lua src/a.lua game/main.lua", "[src]", "src/a.lua", "[]"},
		"the only child with one":  {"", "a.lua game/main.lua game/conf.lua build/main.lua .old/main.lua", "[game]", "game/conf.lua game/main.lua", "[]"},
		"two children with one":    {"", "a/main.lua b/main.lua", "[.]", "a/main.lua b/main.lua", "[]"},
		"nested projects":          {"", "main.lua a/tua.toml a/x.lua b/c/main.tua b/c/conf.lua d/main.lua", "[.]", "d/main.lua main.lua", "[a b/c]"},
		"none with a source key":   {`source = "."`, "a/tua.toml a/x.lua", "[.]", "a/x.lua", "[]"},
		"folders always skipped":   {"", "a.lua .b.lua ._a.lua .git/c.lua x/node_modules/d.lua build/e.lua x/build/f.lua", "[.]", ".b.lua a.lua x/build/f.lua", "[]"},
		"out equal to source":      {"source = 'src'\nout = './src/'", "src/a.lua", "[src]", "src/a.lua", "[]"},
		"source inside out":        {"source = 'src'\nout = '.'", "main.lua src/a.tua", "[src]", "src/a.tua", "[]"},
		"source in a dot folder":   {`source = '.game\code'`, ".game/code/a.lua .game/b.lua", "[.game/code]", ".game/code/a.lua", "[]"},
		"a test root":              {"test.source = 'spec'", "src/a.lua spec/a_spec.lua", "[src spec]", "spec/a_spec.lua src/a.lua", "[]"},
		"another extension":        {"extension = 'tl'", "main.tl a.tua b.lua c.html", "[.]", "b.lua main.tl", "[]"},
		"ignores from the root":    {`analysis.ignore = ["*.min.lua", "**/gen", "./a/", "b/**"]`, "x.min.lua c/y.min.lua c/gen/z.lua a/a.lua b/b.lua ab/c.lua", "[.]", "ab/c.lua c/y.min.lua", "[]"},
		"a folder named as source": {"", "a.lua/b.txt c.lua", "[.]", "c.lua", "[]"},
	} {
		t.Run(name, func(t *testing.T) {
			files := names(c.files)
			if c.config != "" {
				files[ConfigName] = c.config
			}
			p := scanned(t, files.open(t, Options{}))
			wantEqual(t, problemsOf(p), "")
			wantEqual(t, p.SourceRoots, c.roots)
			wantEqual(t, filesOf(p), c.sources)
			wantEqual(t, p.Nested, c.nested)
		})
	}
}

func TestEveryFileThatIsNotSkippedIsKnownByName(t *testing.T) {
	files := names("src/main.lua build/a.png .git/b secret/c.png").with("art/hero.png", "12345")
	p := scanned(t, files.open(t, Options{Ignore: []string{"secret"}, Vendor: []string{"src/lib"}}))
	wantEqual(t, p.Entries, "[{art/hero.png 5} {build/a.png 0} {src/main.lua 0}]")
	wantEqual(t, []any{p.IsOutput("build/a.png"), p.Vendored("src/lib/x.lua"), p.Vendored("src/libx.lua"), p.FallbackRoots}, "[true true false [build .]]")
	wantEqual(t, p.Skipped("secret/c.png"), whyIgnored)
}

func TestTypeLibraries(t *testing.T) {
	lines := []string{"source = 'src'"}
	for _, path := range []string{"src/types", ".stubs", "..", "absent"} {
		lines = append(lines, fmt.Sprintf("[[type_libraries]]\npath = %q\ndeclaration_prefix = ''\nruntime_prefix = ''", path))
	}
	config := strings.Join(lines, "\n")
	w := names("src/a.lua src/types/b.lua src/types/c.tua .stubs/d.lua notes/e.lua ../common/f.lua").with(ConfigName, config).open(t, Options{})
	p := scanned(t, w)
	outside := filepath.ToSlash(filepath.Join(filepath.Dir(w.Root()), "common/f.lua"))
	var got []string
	for _, name := range []string{"src/a.lua", "src/types/b.lua", ".stubs/d.lua", outside} {
		library, ok := p.LibraryOf(name)
		got = append(got, fmt.Sprint(max(library, -1), ok, p.File(name).Outside()))
	}
	wantEqual(t, got, "[-1 false false 0 true false 1 true false 2 true true]")
	wantEqual(t, len(p.Files), "4")
	if !strings.HasPrefix(problemsOf(p), "error tua.toml <\"absent\"> cannot read the type library `absent`") {
		t.Error(problemsOf(p))
	}
}

func TestProfilesAndCataloguesAreReadAsText(t *testing.T) {
	config := "[analysis]\nprofile = 'host.toml'\nignore = ['private']\ntools = { a = '../a.json', b = 'private/b.json', c = 'old.json' }"
	files := layout{ConfigName: config, "host.toml": "# host", "../a.json": "[]", "private/b.json": "B", "c.json": "[ ]"}
	p := scanned(t, files.open(t, Options{Tools: map[string]string{"c": "c.json"}}))
	wantEqual(t, []string{p.Profile.Text, p.Tools["a"].Text, p.Tools["b"].Text, p.Tools["c"].Text}, "[# host []  [ ]]")
	wantEqual(t, problemsOf(p), "error tua.toml <'private/b.json'> cannot read the tool catalogue `private/b.json`: "+whyIgnored)
}

func TestAScanSharesWhatIsUnchanged(t *testing.T) {
	w := layout{"a.lua": "one", "b.lua": "two"}.open(t, Options{})
	first := scanned(t, w)
	if scanned(t, w) != first {
		t.Error("nothing changed, yet the project did")
	}
	// The same length and time of modification must not hide an edit.
	info, err := os.Stat(w.Abs("a.lua"))
	noError(t, err)
	layout{"a.lua": "uno"}.writeTo(t, w.Root())
	noError(t, os.Chtimes(w.Abs("a.lua"), info.ModTime(), info.ModTime()))
	if second := scanned(t, w); second.File("a.lua").Text != "uno" || second.File("b.lua") != first.File("b.lua") {
		t.Errorf("after an edit: %v, %v", second.File("a.lua"), second.File("b.lua"))
	}
}

func TestOnlyAnOldStampVouchesForAFile(t *testing.T) {
	now := time.Unix(1000, 500_000_000)
	for age, want := range map[time.Duration]bool{
		-time.Hour: false, time.Millisecond: false, 200 * time.Millisecond: true,
		1500 * time.Millisecond: false, 4500 * time.Millisecond: true, // on a clock of whole seconds
	} {
		if got := (stamp{modified: now.Add(-age).UnixNano()}).settledAt(now); got != want {
			t.Errorf("at the age of %v: %v", age, got)
		}
	}
}

func TestACancelledScanLeavesNoTrace(t *testing.T) {
	w := names("a.lua b/c.lua").open(t, Options{})
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := w.Scan(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	wantEqual(t, filesOf(scanned(t, w)), "a.lua b/c.lua")
}

func TestFoldersNestedTooDeeplyCostOnlyThemselves(t *testing.T) {
	p := scanned(t, names("a.lua "+strings.Repeat("d/", maxDepth+1)+"b.lua").open(t, Options{}))
	if filesOf(p) != "a.lua" || !strings.Contains(problemsOf(p), "nested over 100 folders deep") {
		t.Error(filesOf(p), problemsOf(p))
	}
}

func TestATextIsReadToItsEndWhateverItsSizeWas(t *testing.T) {
	for size := range int64(8) {
		text, err := readText(strings.NewReader("grown"), size, 1<<20)
		noError(t, err)
		wantEqual(t, text, "grown")
	}
	if _, err := readText(strings.NewReader("grown"), 1, 4); err == nil {
		t.Error("a file grew past the limit")
	}
}

func TestRel(t *testing.T) {
	w := names("").open(t, Options{})
	const outside = "path must remain inside the workspace"
	for path, want := range map[string]string{
		"a/./b/../c.lua": "a/c.lua", "": ".", w.Root(): ".", w.Root() + "/a//b": "a/b", "../game/a": "a", "..a": "..a",
		"..": outside, "a/../../b": outside, w.Root() + "-twin/a": outside, "/a": outside, "a\x00": "path holds a NUL character",
	} {
		if got, err := w.Rel(path); err != nil {
			wantEqual(t, err, want)
		} else {
			wantEqual(t, got, want)
		}
	}
}

func TestFindRoot(t *testing.T) {
	root := names("game/tua.toml game/src/ui/a.lua other/tua.toml/x").writeTo(t, t.TempDir())
	wantEqual(t, FindRoot(filepath.Join(root, "game/src/ui")), filepath.Join(root, "game"))
	wantEqual(t, FindRoot(filepath.Join(root, "other")), filepath.Join(root, "other"))
}

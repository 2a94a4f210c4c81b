//go:build unix

package workspace

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
)

func link(t *testing.T, w *Workspace, links map[string]string) {
	t.Helper()
	for name, target := range links {
		noError(t, os.Symlink(target, w.Abs(name)))
	}
}

func TestSymlinksAndPipesAreLeftAlone(t *testing.T) {
	w := names("main.lua ../outside/a.lua").open(t, Options{})
	link(t, w, map[string]string{"file.lua": "../outside/a.lua", "door": "../outside", "loop": ".", "twin.lua": "main.lua", "self": "self"})
	noError(t, syscall.Mkfifo(w.Abs("pipe.lua"), 0o644))
	p := scanned(t, w)
	wantEqual(t, filesOf(p)+problemsOf(p), "main.lua")
	wantEqual(t, p.Skipped("door/a.lua")+"; "+p.Skipped("pipe.lua"), "symlinks are not followed; it is not a regular file")

	// Nor does rereading one file follow what has appeared since the scan.
	link(t, w, map[string]string{"late": "../outside", "late.lua": "main.lua"})
	noError(t, syscall.Mkfifo(w.Abs("new.lua"), 0o644))
	for _, name := range []string{"late/a.lua", "late.lua", "new.lua", "door/a.lua"} {
		if again, err := w.Reread(t.Context(), name); again != p {
			t.Errorf("%s: %v, %v", name, filesOf(again), err)
		}
	}
}

func TestConfiguredPathsGetNoFurtherThroughSymlinks(t *testing.T) {
	const library = "source = 'src'\ntype_libraries = [{ declaration_prefix = '', runtime_prefix = '', path = "
	for config, want := range map[string]string{
		"source = 'inside'":       "inside/a.lua",
		"source = 'door'":         "error tua.toml <'door'> the source root `door` must lie inside the workspace",
		"source = 'hatch'":        "",
		library + "'door' }]":     "src/a.lua error tua.toml <'door'> cannot read the type library `door`: a symlink leads outside the workspace",
		library + "'hatch' }]":    "src/a.lua",
		library + "'../back' }]":  "src/a.lua",
		"analysis.tools.a = 'up'": "src/a.lua error tua.toml <'up'> cannot read the tool catalogue `up`: a symlink leads outside the workspace",
	} {
		w := names("src/a.lua src/secret.lua private/b.lua ../outside/c.lua").with(ConfigName, config).open(t, Options{Ignore: []string{"private", "src/secret.lua"}})
		link(t, w, map[string]string{"inside": "src", "door": "../outside", "hatch": "private", "up": "../outside/c.lua", "../back": "game/private"})
		p := scanned(t, w)
		wantEqual(t, filesOf(p)+" "+problemsOf(p), want)
	}
}

func TestAConfigThatCannotBeRead(t *testing.T) {
	for want, create := range map[string]func(name string) error{
		"it is not a regular file":              func(name string) error { return syscall.Mkfifo(name, 0o644) },
		"a symlink leads outside the workspace": func(name string) error { return os.Symlink("../other.toml", name) },
		"it is larger than the limit of 1 MiB":  func(name string) error { return os.WriteFile(name, make([]byte, maxConfigBytes+1), 0o644) },
	} {
		w := names("main.lua ../other.toml").open(t, Options{})
		noError(t, create(w.Abs(ConfigName)))
		p := scanned(t, w)
		wantEqual(t, filesOf(p)+problemsOf(p), "error tua.toml <> cannot read tua.toml: "+want)
	}
}

func TestAWorkspaceReachedThroughASymlink(t *testing.T) {
	target, err := filepath.EvalSymlinks(names("main.lua").writeTo(t, t.TempDir()))
	noError(t, err)
	root := filepath.Join(t.TempDir(), "link")
	noError(t, os.Symlink(target, root))
	w, err := Open(Options{Root: root})
	noError(t, err)
	name, err := w.Rel(filepath.Join(target, "main.lua"))
	noError(t, err)
	wantEqual(t, []string{filesOf(scanned(t, w)), w.Abs(name)}, "[main.lua "+root+"/main.lua]")
}

func TestUnreadableFilesAndFoldersCostOnlyThemselves(t *testing.T) {
	if os.Geteuid() == 0 {
		t.Skip("the superuser can read everything")
	}
	w := names("src/a.lua src/b.lua src/shut/c.lua docs/d").open(t, Options{})
	for _, name := range []string{"src/b.lua", "src/shut", "docs"} {
		noError(t, os.Chmod(w.Abs(name), 0))
		t.Cleanup(func() { noError(t, os.Chmod(w.Abs(name), 0o755)) })
	}
	p := scanned(t, w)
	wantEqual(t, filesOf(p)+": "+p.File("src/b.lua").Fault, "src/a.lua src/b.lua: permission denied")
	wantEqual(t, problemsOf(p), "error src/shut <> cannot read this folder: permission denied")
	noError(t, os.Chmod(w.Abs("src/b.lua"), 0o644))
	wantEqual(t, scanned(t, w).File("src/b.lua").Fault, "")
}

func TestFilesThatChangeDuringAScan(t *testing.T) {
	w := layout{"main.lua": "steady", "private/key.lua": "secret"}.open(t, Options{Ignore: []string{"private"}})
	done := make(chan struct{})
	var churn sync.WaitGroup
	for _, name := range []string{w.Abs("moving.lua"), w.Abs("folder")} {
		churn.Go(func() {
			for round := 0; ; round++ {
				select {
				case <-done:
					return
				default:
				}
				// Each step may lose a race with the scan, which is the point.
				_ = os.RemoveAll(name)
				switch round % 5 {
				case 0:
					_ = os.WriteFile(name, []byte("moving"), 0o644)
				case 1:
					_ = syscall.Mkfifo(name, 0o644)
				case 2:
					_ = os.Symlink("private/key.lua", name)
				case 3:
					_ = os.Symlink("private", name)
				case 4:
					_ = os.Mkdir(name, 0o755)
					_ = os.WriteFile(name+"/key.lua", []byte("moving"), 0o644)
				}
			}
		})
	}
	defer churn.Wait()
	defer close(done)
	for range 300 {
		p := scanned(t, w)
		for _, file := range p.Files {
			if strings.Contains(file.Text, "secret") {
				t.Fatalf("an ignored file was read as %s", file.Path)
			}
		}
		wantEqual(t, p.File("main.lua").Text, "steady")
	}
}

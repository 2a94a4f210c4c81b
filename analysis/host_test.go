package analysis

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestRevisionsRiseWithChangesAlone(t *testing.T) {
	ctx := t.Context()
	host := tree{"main.lua": "print(1)\n"}.host(t)
	last := value(host.Snapshot(ctx))
	step := func(what string, rises bool, next *Snapshot) {
		t.Helper()
		if (next.Revision() > last.Revision()) != rises {
			t.Errorf("%s: revision %d, then %d", what, last.Revision(), next.Revision())
		}
		last = next
	}
	step("an idle refresh", false, value(host.Refresh(ctx)))
	tree{"main.lua": "print(1)\n"}.write(t, host.Root())
	step("saving the same text", false, value(host.Refresh(ctx)))
	tree{"main.lua": "print(2)\n"}.write(t, host.Root())
	step("a query after an edit on disk", false, value(host.Snapshot(ctx)))
	step("a refresh after it", true, value(host.Refresh(ctx)))
	step("a trial", false, value(last.With("main.lua", "")))
	step("an overlay", true, value(host.SetOverlay(ctx, "main.lua", "print(3)\n")))
	step("clearing it", true, value(host.ClearOverlay(ctx, "main.lua")))
	step("clearing it again", false, value(host.ClearOverlay(ctx, "main.lua")))
	tree{"hero.png": ""}.write(t, host.Root())
	step("a new asset", true, value(host.Refresh(ctx)))
}

func TestClearingAnOverlayRereadsThatFileAlone(t *testing.T) {
	ctx := t.Context()
	host := tree{"main.lua": `require("ui.new")`, "other.lua": ""}.host(t)
	wantText(t, report(t, value(host.SetOverlay(ctx, "ui/new.lua", "")), SeverityHint), "")
	tree{"ui/new.lua": `require("saved")`, "other.lua": `require("unseen")`}.write(t, host.Root())
	saved := value(host.ClearOverlay(ctx, "ui/new.lua"))
	wantText(t, report(t, saved, SeverityHint), "ui/new.lua:1:10 warning TL4002: module `saved` not found")
	wantText(t, fmt.Sprint(saved.Summary().Files, saved.Summary().Overlays), "[main.lua other.lua ui/new.lua] []")

	succeed(t, os.Remove(host.Abs("ui/new.lua")))
	wantText(t, report(t, value(host.ClearOverlay(ctx, "ui/new.lua")), SeverityHint), "main.lua:1:10 warning TL4002: module `ui.new` not found")
}

func TestAFileThatIsNotIndexedSaysWhy(t *testing.T) {
	files := tree{
		"tua.toml":     "type_libraries = [{ path = 'types', declaration_prefix = 'a', runtime_prefix = 'b' }]\nanalysis.ignore = ['src/secret']",
		"src/main.tua": "", "src/secret/key.lua": "", "src/.cache/x.lua": "", "src/notes.txt": "", "tools/pack.lua": "",
		"build/main.lua": "", "types/a.lua": "", "src/demo/tua.toml": "", "src/demo/x.lua": "",
	}
	snapshot := value(files.snapshot(t).With("src/secret/key.lua", "return 1"))
	for path, want := range map[string]string{
		"src/secret/key.lua": "ignore pattern", "src/.cache/x.lua": "start with a dot", "src/notes.txt": "not a .tua or .lua file",
		"tools/pack.lua": "outside the source root `src`", "build/main.lua": "build output", "types/a.lua": "type library",
		"src/demo/x.lua": "nested project `src/demo`", "src/nowhere.lua": "no such file", ".luarc.json": "no such file",
	} {
		_, err := snapshot.Diagnostics(t.Context(), path)
		if missing, ok := errors.AsType[*NotIndexedError](err); !ok || !strings.Contains(missing.Reason, want) {
			t.Errorf("%s: %v", path, err)
		}
	}
	if _, err := snapshot.Diagnostics(t.Context(), "src/../../x.lua"); !errors.Is(err, ErrOutside) {
		t.Errorf("a path outside: %v", err)
	}
}

func TestABadConfigurationIndexesNothingUntilItHasBeenGood(t *testing.T) {
	ctx := t.Context()
	host := tree{"tua.toml": "source = 7\n", "game/main.lua": "require('x')\n"}.host(t)
	const mistyped = "tua.toml:1:10 error TL3001: `source` must be a string, not an integer\n"
	const missing = "game/main.lua:1:10 warning TL4002: module `x` not found\n"
	wantText(t, report(t, value(host.SetOverlay(ctx, "tua.toml", `source = "game"`)), SeverityHint), mistyped)

	tree{"tua.toml": `source = "game"`}.write(t, host.Root())
	wantText(t, report(t, value(host.ClearOverlay(ctx, "tua.toml")), SeverityHint), missing)
	tree{"tua.toml": "source = 7\n"}.write(t, host.Root())
	wantText(t, report(t, value(host.Refresh(ctx)), SeverityHint), missing+mistyped)
}

func TestSlipsInTheConfigurationGetSuggestions(t *testing.T) {
	config := "sorce = 'src'\n[diagnostic]\n[diagnostics]\nunused_local = true\n[diagnostics.severity]\ntl4002 = 'hint'\nTL5010 = 'allow'\n"
	wantText(t, report(t, tree{"tua.toml": config}.snapshot(t), SeverityHint), strings.Join([]string{
		"tua.toml:1:1 warning TL3001: unknown key `sorce`; did you mean `source`?",
		"tua.toml:2:2 warning TL3001: unknown key `diagnostic`; did you mean `diagnostics`?",
		"tua.toml:4:1 warning TL3001: unknown key `diagnostics.unused_local`; did you mean `unused_locals`?",
		"tua.toml:6:1 warning TL3001: unknown diagnostic code `tl4002`; did you mean `TL4002`?",
	}, "\n"))
}

func TestAChangeOfTargetTakesEffectOnRefresh(t *testing.T) {
	host := tree{"tua.toml": "", "main.lua": `require("ffi")`}.host(t)
	wantText(t, report(t, value(host.Snapshot(t.Context())), SeverityHint), "")
	tree{"tua.toml": `target = "lua54"`}.write(t, host.Root())
	wantText(t, report(t, value(host.Refresh(t.Context())), SeverityHint), "main.lua:1:10 warning TL4002: module `ffi` not found")
}

func TestBadOptionsAreRefusedByName(t *testing.T) {
	root := tree{"file": ""}.onDisk(t)
	for want, options := range map[string]Options{
		"unknown target `lua6`":     {Root: root, Target: "lua6"},
		`malformed glob "{a"`:       {Root: root, Ignore: []string{"{a"}},
		"it is not a folder":        {Root: filepath.Join(root, "file")},
		"cannot open the workspace": {Root: filepath.Join(root, "nowhere")},
	} {
		if _, err := NewHost(options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

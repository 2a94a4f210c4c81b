package analysis

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tua/analysis/internal/graph"
	"tua/parser"
)

// tree is the files of a project, by path.
type tree map[string]string

func (files tree) write(tb testing.TB, root string) {
	tb.Helper()
	for name, text := range files {
		file := filepath.Join(root, name)
		succeed(tb, os.MkdirAll(filepath.Dir(file), 0o755))
		succeed(tb, os.WriteFile(file, []byte(text), 0o644))
	}
}

func (files tree) onDisk(tb testing.TB) string {
	tb.Helper()
	root := tb.TempDir()
	files.write(tb, root)
	return root
}

// host opens the files as a workspace.
func (files tree) host(tb testing.TB, adjust ...func(*graph.Setup)) *AnalysisHost {
	tb.Helper()
	return hostWith(tb, Options{Root: files.onDisk(tb)}, adjust...)
}

func (files tree) snapshot(tb testing.TB) *Snapshot {
	tb.Helper()
	return value(files.host(tb).Snapshot(tb.Context()))
}

func hostWith(tb testing.TB, options Options, adjust ...func(*graph.Setup)) *AnalysisHost {
	tb.Helper()
	host, err := newHost(options, func(setup *graph.Setup) {
		for _, change := range adjust {
			change(setup)
		}
	})
	succeed(tb, err)
	tb.Cleanup(func() { succeed(tb, host.Close()) })
	return host
}

func succeed(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// value unwraps the result of a call that the test does not expect to fail.
func value[T any](result T, err error) T {
	if err != nil {
		panic(err)
	}
	return result
}

// oneLine prints a finding with a one-based line and column.
func oneLine(d Diagnostic) string {
	line, column := d.Document.Lines().Position(d.Span.Start, parser.UTF32)
	return fmt.Sprintf("%s:%d:%d %s %s: %s", d.Document.Path, line+1, column+1, d.Severity, d.Code, d.Message)
}

// report prints the findings of a whole project that are at least as bad as mildest.
func report(tb testing.TB, snapshot *Snapshot, mildest Severity) string {
	tb.Helper()
	var text strings.Builder
	for _, d := range value(snapshot.AllDiagnostics(tb.Context())) {
		if d.Severity <= mildest {
			text.WriteString(oneLine(d) + "\n")
		}
	}
	return text.String()
}

func wantText(tb testing.TB, got, want string) {
	tb.Helper()
	if got, want = strings.TrimSpace(got), strings.TrimSpace(want); got != want {
		tb.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

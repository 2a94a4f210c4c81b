package tua_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"tua"
	"tua/analysis"
)

func TestTheContractIsShort(t *testing.T) {
	whole, core := tua.Contract(), tua.ContractCore()
	if len(whole) >= 8000 || len(core) < 700 || len(core) > 1200 || !strings.HasPrefix(whole, core) {
		t.Errorf("%d bytes, with a core of %d", len(whole), len(core))
	}
}

// An example that opens with a comment such as `-- src/shapes.tua` is that file, so that others can require it.
func TestTheContractsExamplesAreClean(t *testing.T) {
	examples := regexp.MustCompile("(?s)```tua\n(?:-- src/(\\S+)\n)?(.*?)```").FindAllStringSubmatch(tua.Contract(), -1)
	if len(examples) != strings.Count(tua.Contract(), "```")/2 {
		t.Fatalf("only %d examples were found", len(examples))
	}
	host, err := analysis.NewHost(analysis.Options{Root: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	defer host.Close()
	var snapshot *analysis.Snapshot
	for i, example := range examples {
		path := example[1]
		if path == "" {
			path = fmt.Sprintf("example%d.tua", i+1)
		}
		if snapshot, err = host.SetOverlay(t.Context(), path, example[2]); err != nil {
			t.Fatal(err)
		}
	}
	found, err := snapshot.AllDiagnostics(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	for _, d := range found {
		t.Errorf("%s: %s %s, at %q", d.Document.Path, d.Code, d.Message, d.Document.Text[d.Span.Start:d.Span.End])
	}
}

package analysis

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

// FuzzCheck holds that no text makes the analysis of a file, or of one that requires it, panic or point outside it.
func FuzzCheck(f *testing.F) {
	for _, name := range value(filepath.Glob("../testdata/cases/*.txtar")) {
		files, _ := stripMarkers(value(txtar.ParseFile(name)))
		for _, main := range []string{"src/main.tua", "main.lua"} {
			if text := files[main]; text != "" {
				f.Add(text, strings.HasSuffix(main, ".tua"))
			}
		}
	}
	base := tree{"main.lua": `local m = require("m") print(m.x, m(), m + 1, Shared.y)`}.snapshot(f)
	f.Fuzz(func(t *testing.T, text string, tua bool) {
		path := "m.lua"
		if tua {
			path = "m.tua"
		}
		snapshot := value(base.With(path, text))
		for _, d := range value(snapshot.AllDiagnostics(t.Context())) {
			if d.Code == "TL6000" || d.Span.Start < 0 || d.Span.Start > d.Span.End || int(d.Span.End) > len(d.Document.Text) {
				t.Fatalf("%s at %v: %s", d.Code, d.Span, d.Message)
			}
		}
		value(snapshot.Bindings(t.Context(), path))
		value(snapshot.ReferencesAt(t.Context(), path, int32(len(text)/2)))
	})
}

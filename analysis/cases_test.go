package analysis

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"tua/parser"
)

// TestCases checks each small project under testdata/cases, whose README describes the markers.
func TestCases(t *testing.T) {
	files := value(filepath.Glob("../testdata/cases/*.txtar"))
	if len(files) == 0 {
		t.Fatal("no cases")
	}
	for _, file := range files {
		name := strings.TrimSuffix(filepath.Base(file), ".txtar")
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for _, miss := range runCase(t, value(txtar.ParseFile(file)), strings.HasPrefix(name, "tua-")) {
				t.Error(miss)
			}
		})
	}
}

var markerSyntax = regexp.MustCompile(` +--! (TL\d{4})?(?:@(\d+))?(?: ?"(.*)"$)?.*$`)

type marker struct {
	path   string
	line   int
	code   string // empty for any error or warning
	column string // empty for any
	quote  string // part of the message
}

func (m marker) fits(d Diagnostic) bool {
	line, column := d.Document.Lines().Position(d.Span.Start, parser.UTF32)
	return m.path == d.Document.Path && m.line == line && (m.column == "" || m.column == strconv.Itoa(column)) &&
		(m.code == d.Code || m.code == "" && d.Severity <= SeverityWarning) && strings.Contains(d.Message, m.quote)
}

// stripMarkers returns the files of a case as the analyser is to see them, and what their markers expect.
func stripMarkers(archive *txtar.Archive) (tree, []marker) {
	files := tree{}
	var markers []marker
	for _, file := range archive.Files {
		lines := strings.Split(string(file.Data), "\n")
		for i, line := range lines {
			if match := markerSyntax.FindStringSubmatch(line); match != nil {
				markers = append(markers, marker{file.Name, i, match[1], match[2], match[3]})
				lines[i] = strings.TrimSuffix(line, match[0])
			}
		}
		files[file.Name] = strings.Join(lines, "\n")
	}
	return files, markers
}

func runCase(t *testing.T, archive *txtar.Archive, allowWarnings bool) (misses []string) {
	t.Helper()
	files, markers := stripMarkers(archive)
	snapshot := files.snapshot(t)
	if len(snapshot.Documents()) == 0 {
		misses = append(misses, "nothing was indexed")
	}
	found := value(snapshot.AllDiagnostics(t.Context()))
	for _, m := range markers {
		if !slices.ContainsFunc(found, m.fits) {
			misses = append(misses, fmt.Sprintf("%s:%d lacks %s %s", m.path, m.line+1, m.code, m.quote))
		}
	}
	for _, d := range found {
		onMarkedLine := slices.ContainsFunc(markers, func(m marker) bool {
			return m.path == d.Document.Path && m.line == d.Document.Lines().Line(d.Span.Start)
		})
		banned := d.Severity == SeverityError || d.Severity == SeverityWarning && !allowWarnings
		if banned && !onMarkedLine || d.Code == "TL6000" {
			misses = append(misses, "unexpected "+oneLine(d))
		}
	}
	if len(misses) > 0 {
		t.Log("all findings:\n" + report(t, snapshot, SeverityHint))
	}
	return misses
}

func TestAWrongCaseIsNoticed(t *testing.T) {
	for line, wrong := range map[string]bool{
		`require("gone") --! TL4002@9 "not found"`: false,
		`require("gone") --! a reason`:             false,
		`require("gone")`:                          true,
		`print("here") --! a reason`:               true,
		`require("gone") --! TL1003`:               true,
		`require("gone") --! @3`:                   true,
		`require("gone") --! TL4002 "elsewhere"`:   true,
	} {
		if misses := runCase(t, txtar.Parse([]byte("-- main.lua --\n"+line+"\n")), false); len(misses) > 0 != wrong {
			t.Errorf("%s: misses are %q", line, misses)
		}
	}
}

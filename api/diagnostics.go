package api

import (
	"cmp"
	"errors"
	"slices"

	"tua/analysis"
)

type diagnosticsParams struct {
	pathFilter
	Source   *string `json:"source,omitempty" jsonschema:"A draft to check as the whole text of path, which need not exist. Nothing is changed."`
	Refresh  bool    `json:"refresh,omitempty" jsonschema:"Reread the disk first. Pass true after editing files."`
	Severity string  `json:"severity,omitempty" enum:"error,warning,info,hint" jsonschema:"Only findings at least this severe."`
	paging
}

type diagnosticsResult struct {
	revision
	Diagnostics []diagnostic   `json:"diagnostics"`
	Counts      severityCounts `json:"counts" jsonschema:"The findings on all pages, before the severity filter."`
	indexing
	page
	mayBeStale bool // the findings rest on an earlier reading of the disk
}

type diagnostic struct {
	Path     string    `json:"path"`
	Range    textRange `json:"range"`
	Severity string    `json:"severity" enum:"error,warning,info,hint"`
	Code     *string   `json:"code"`
	Message  string    `json:"message"`
}

type severityCounts struct {
	Error   int `json:"error"`
	Warning int `json:"warning"`
	Info    int `json:"info"`
	Hint    int `json:"hint"`
}

// indexing is embedded in a result that would look clean for a file that was never analysed.
type indexing struct {
	Indexed *bool  `json:"indexed,omitempty" jsonschema:"False when the path was not analysed, so that an empty list means nothing."`
	Reason  string `json:"reason,omitempty" jsonschema:"Why the path was not analysed or is not reported."`
}

// indexingOf takes the error of a query about one file, and returns it unless it only says that the file is unknown.
func indexingOf(err error) (indexing, error) {
	if missing, ok := errors.AsType[*analysis.NotIndexedError](err); ok {
		return indexing{Indexed: new(false), Reason: missing.Reason}, nil
	}
	return indexing{Indexed: new(true)}, err
}

// explains writes why a result is empty, and reports whether there was such a reason.
func (i indexing) explains(t *text) bool {
	switch {
	case i.Indexed != nil && !*i.Indexed:
		t.line("Not analysed: %s. %s", i.Reason, toolHintNotIndexed)
	case i.Reason != "":
		t.line("Not reported: %s.", i.Reason)
	}
	return i.Reason != ""
}

var diagnosticsMethod = method[diagnosticsParams, diagnosticsResult]{
	name:  "diagnostics",
	title: "Check code",
	description: "Find syntax errors, type errors and likely bugs in Tua and Lua without running it, errors first. " +
		"Checks the project, or the file or folder at `path`. After editing files, pass `refresh: true`. " +
		"To check code before saving or running it, pass it as `source`, with the `path` it would have.",
	run:  diagnose,
	text: diagnosticsText,
}

func diagnose(c *call, params diagnosticsParams) (diagnosticsResult, error) {
	if err := c.prepareDraft(params); err != nil {
		return diagnosticsResult{}, err
	}
	result := diagnosticsResult{revision: c.revision(), mayBeStale: !params.Refresh && params.Source == nil}
	found, indexed, err := c.findings(params.Path)
	if err != nil {
		return result, err
	}
	result.indexing, result.Counts = indexed, countSeverities(found)
	found = atLeast(params.Severity, found)
	if c.overMCP {
		slices.SortStableFunc(found, func(a, b analysis.Diagnostic) int { return cmp.Compare(a.Severity, b.Severity) })
	}
	result.Diagnostics, result.page, err = paginate(c, params.paging, len(found), func(i int) diagnostic { return c.diagnostic(found[i]) })
	return result, err
}

// prepareDraft moves the call on to the snapshot that the params ask about.
func (c *call) prepareDraft(params diagnosticsParams) (err error) {
	if params.Source != nil && params.Path == "" {
		return invalidParams("`path` must be a string", "With `source`, give the path that the draft would have, such as draft.lua.")
	}
	if params.Refresh {
		err = c.refresh()
	}
	if err == nil && params.Source != nil {
		c.snapshot, err = c.snapshot.With(params.Path, *params.Source)
	}
	return err
}

// findings returns the diagnostics of a file, of a folder, or with no path of the project.
func (c *call) findings(path string) ([]analysis.Diagnostic, indexing, error) {
	if relative, _ := c.snapshot.Rel(path); path == "" || relative == "." {
		found, err := c.snapshot.AllDiagnostics(c.ctx)
		return found, indexing{}, err
	}
	found, err := c.snapshot.Diagnostics(c.ctx, path)
	indexed, err := indexingOf(err)
	if err != nil {
		return nil, indexed, err
	}
	if *indexed.Indexed {
		if document, err := c.snapshot.Document(path); err == nil && document.Vendored {
			indexed.Reason = "it is vendored"
		}
		return found, indexed, nil
	}
	inFolder, err := within(c, path, c.snapshot.Documents(), func(d *analysis.Document) string { return d.Path })
	if err != nil || len(inFolder) == 0 {
		return nil, indexed, err
	}
	found, err = c.snapshot.DiagnosticsOf(c.ctx, inFolder)
	return found, indexing{Indexed: new(true)}, err
}

func countSeverities(found []analysis.Diagnostic) severityCounts {
	var n [analysis.SeverityHint + 1]int
	for _, d := range found {
		n[d.Severity]++
	}
	return severityCounts{n[analysis.SeverityError], n[analysis.SeverityWarning], n[analysis.SeverityInfo], n[analysis.SeverityHint]}
}

// atLeast returns a new slice of the findings that are as severe as the named level, or all if it has no name.
func atLeast(severity string, found []analysis.Diagnostic) []analysis.Diagnostic {
	mildest := analysis.SeverityError
	for mildest < analysis.SeverityHint && mildest.String() != severity {
		mildest++
	}
	return slices.DeleteFunc(slices.Clone(found), func(d analysis.Diagnostic) bool { return d.Severity > mildest })
}

// diagnostic gives a finding its wire form, which is at least one character wide.
func (c *call) diagnostic(d analysis.Diagnostic) diagnostic {
	return diagnostic{
		Path: c.snapshot.Abs(d.Document.Path), Range: c.visibleRange(d.Document, d.Span),
		Severity: d.Severity.String(), Code: orNull(d.Code), Message: d.Message,
	}
}

func (t *text) diagnostic(d diagnostic) {
	label := d.Severity
	if d.Code != nil {
		label += " " + *d.Code
	}
	t.line("%s %s: %s", t.at(d.Path, d.Range), label, d.Message)
}

func diagnosticsText(t *text, r diagnosticsResult) {
	if r.explains(t) {
		return
	}
	t.line("%s, %s, %s at revision %d.", count(r.Counts.Error, "error"), count(r.Counts.Warning, "warning"),
		count(r.Counts.Info+r.Counts.Hint, "hint"), r.AnalysisRevision)
	for _, d := range r.Diagnostics {
		t.diagnostic(d)
	}
	t.more(r.page, "finding")
	if r.mayBeStale {
		t.line("The disk was not reread. If files have changed, pass refresh: true.")
	}
}

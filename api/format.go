package api

import (
	"unicode/utf8"

	"tua/analysis"
	"tua/parser"
)

type formatParams struct {
	fileParams
	Output string `json:"output,omitempty" enum:"text,edits,diff" jsonschema:"What to return: the whole text (default), small edits, or a unified diff, which is usually the shortest."`
}

type formatResult struct {
	revision
	Path        string       `json:"path"`
	Changed     bool         `json:"changed"`
	Formatted   *string      `json:"formatted" jsonschema:"The whole new text. Null when edits, a diff or diagnostics come instead."`
	Edits       *[]textEdit  `json:"edits,omitempty" jsonschema:"In order; every range refers to the present text."`
	Diff        *string      `json:"diff,omitempty" jsonschema:"A patch for git apply, from the workspace folder."`
	Diagnostics []diagnostic `json:"diagnostics,omitempty" jsonschema:"Why the file cannot be formatted."`
}

type textEdit struct {
	Range   textRange `json:"range"`
	NewText string    `json:"newText"`
}

var formatPreviewMethod = method[formatParams, formatResult]{
	name:  "formatPreview",
	title: "Format a file",
	description: "Get a Tua or Lua file laid out in the project's style, proved to keep its meaning and comments. " +
		"Nothing is written: apply the result yourself. Pass `output: \"diff\"` to get only what changes.",
	gated: true,
	run:   formatPreview,
	text:  formatText,
}

func formatPreview(c *call, params formatParams) (formatResult, error) {
	f, err := c.snapshot.Format(c.ctx, params.Path)
	if err != nil {
		return formatResult{}, err
	}
	if len(f.Diagnostics) == 0 {
		f.Diagnostics = unlessUTF8(f.Document)
	}
	result := formatResult{revision: c.revision(), Path: c.snapshot.Abs(f.Document.Path), Changed: f.Changed()}
	switch {
	case len(f.Diagnostics) > 0:
		result.Diagnostics = convert(f.Diagnostics, c.diagnostic)
	case params.Output == "edits":
		result.Edits = new(convert(f.Edits(), func(e parser.Edit) textEdit { return c.textEdit(f.Document, e) }))
	case params.Output == "diff":
		result.Diff = new(analysis.UnifiedDiff(f.Document.Path, f.Document.Text, f.Text))
	default:
		result.Formatted = &f.Text
	}
	return result, nil
}

func (c *call) textEdit(document *analysis.Document, e parser.Edit) textEdit {
	return textEdit{c.rangeOf(document, e.Span), e.Text}
}

// unlessUTF8 reports the first byte of a document that JSON cannot carry.
func unlessUTF8(document *analysis.Document) []analysis.Diagnostic {
	for at, r := range document.Text {
		if r != utf8.RuneError {
			continue
		}
		if _, size := utf8.DecodeRuneInString(document.Text[at:]); size == 1 {
			return []analysis.Diagnostic{{
				Document: document, Span: analysis.Span{Start: int32(at), End: int32(at + 1)}, Severity: analysis.SeverityError,
				Message: "this byte is not valid UTF-8, so JSON cannot carry the formatted text; `tua fmt --diff` keeps such bytes",
			}}
		}
	}
	return nil
}

func formatText(t *text, r formatResult) {
	switch path := t.path(r.Path); {
	case len(r.Diagnostics) > 0:
		t.line("%s cannot be formatted:", path)
		for _, d := range r.Diagnostics {
			t.diagnostic(d)
		}
	case !r.Changed:
		t.line("%s is already formatted.", path)
	case r.Edits != nil:
		t.line("%s would format %s:", count(len(*r.Edits), "edit"), path)
		for _, e := range *r.Edits {
			t.line("%s-%s %q", e.Range.Start, e.Range.End, e.NewText)
		}
	case r.Diff != nil:
		t.verbatim(*r.Diff)
	default:
		t.line("%s would become:", path)
		t.verbatim(*r.Formatted)
	}
}

package report

import (
	"io"
	"strings"

	"tua/api/printable"
)

// WriteSource writes a file's text or a patch byte for byte, except to a terminal, which must not act on what it holds.
func WriteSource(w io.Writer, text string) error {
	if isTerminal(w) {
		text = harmless(text)
	}
	_, err := io.WriteString(w, text)
	return err
}

// harmless escapes control characters other than tabs and line endings.
func harmless(text string) string {
	var out strings.Builder
	for {
		at := strings.IndexAny(text, "\t\n")
		if at < 0 {
			return out.String() + printable.String(text)
		}
		run := text[:at]
		if text[at] == '\n' {
			run = strings.TrimSuffix(run, "\r")
		}
		out.WriteString(printable.String(run))
		out.WriteString(text[len(run) : at+1])
		text = text[at+1:]
	}
}

// WriteFindings writes the findings as text, with no summary.
func (r *Report) WriteFindings(w io.Writer) error {
	var lines strings.Builder
	for f := range r.findings() {
		lines.WriteString(f.location() + " " + f.Severity.String() + " " + f.Code + ": " + Escape(f.Message) + "\n")
	}
	_, err := io.WriteString(w, lines.String())
	return err
}

// Package diag holds the finding that every analysis pass reports, and the codes that name findings.
package diag

import "tua/parser"

// Severity says how serious a finding is. Smaller is worse.
type Severity uint8

// The severities.
const (
	Error Severity = iota + 1
	Warning
	Info
	Hint
)

func (s Severity) String() string {
	return [...]string{Error: "error", Warning: "warning", Info: "info", Hint: "hint"}[s]
}

// Code is "TL" and four digits.
type Code string

// Diagnostic is one finding in one file.
type Diagnostic struct {
	parser.Span
	Code     Code
	Severity Severity
	Message  string
	Fixes    []Fix
}

// Fix is a proposed edit of the diagnostic's own file. It is offered to users only once it has been proved.
type Fix struct {
	Title string
	Edits []parser.Edit
	// Safe is set when the edit can only mean what the author meant, so that it may be applied without review.
	Safe bool
}

// ReplaceWith is the fix for a "did you mean".
func ReplaceWith(span parser.Span, text string) []Fix {
	return []Fix{{Title: "Change to `" + text + "`", Edits: []parser.Edit{{Span: span, Text: text}}}}
}

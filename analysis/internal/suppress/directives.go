package suppress

import (
	"fmt"
	"slices"
	"strings"

	"tua/analysis/internal/diag"
	"tua/parser"
	"tua/workspace"
)

// The directives.
const (
	IgnoreLine     = "tua-ignore-line"
	IgnoreNextLine = "tua-ignore-next-line"
	IgnoreFile     = "tua-ignore-file"
)

// allowed reports whether the configuration honours a directive.
func allowed(checks *workspace.Checks, directive string) bool {
	return checks.Switches["inline_ignores"] && slices.Contains(checks.InlineIgnoreScopes, directive)
}

// wholeFile stands in for the line of a target.
const wholeFile = -1

type target struct {
	code diag.Code
	line int
}

// listing is one code of one directive.
type listing struct {
	target
	at parser.Span // the directive's line
}

type directives struct {
	listings []listing
	used     map[target]bool // holds every target that is listed
	faults   []diag.Diagnostic
}

// readDirectives returns nil for a file without any.
func readDirectives(file *parser.File, lines func() *parser.Lines, checks *workspace.Checks) *directives {
	var d *directives
	count := 0
	for _, comment := range file.Comments {
		text := strings.TrimLeft(strings.TrimPrefix(file.Source(comment), "--"), " \t")
		if comment.Long || !strings.HasPrefix(text, "tua-ignore-") {
			continue
		}
		words := strings.Fields(text)
		if !allowed(checks, words[0]) {
			continue
		}
		if d == nil {
			d = &directives{used: map[target]bool{}}
		}
		line := lines().Line(comment.Start)
		at := lines().Span(line)
		count++
		switch limit := checks.InlineIgnoreMaxPerFile; {
		case limit > 0 && count > limit:
			d.fault(at, fmt.Sprintf("this file has more suppression comments than `inline_ignore_max_per_file` allows (%d)", limit))
		case words[0] == IgnoreLine:
			d.add(words, line, at)
		case words[0] == IgnoreNextLine:
			d.add(words, line+1, at)
		case opensFile(file, lines(), line):
			d.add(words, wholeFile, at)
		default:
			d.fault(at, "`"+IgnoreFile+"` must be on the first non-blank line of the file")
		}
	}
	return d
}

// opensFile reports whether only blank lines, and perhaps a shebang, come before line.
func opensFile(file *parser.File, lines *parser.Lines, line int) bool {
	for line--; line >= 0; line-- {
		text := file.Source(lines.Span(line))
		if strings.TrimSpace(text) != "" && (line > 0 || !strings.HasPrefix(text, "#!")) {
			return false
		}
	}
	return true
}

func (d *directives) add(words []string, line int, at parser.Span) {
	var seen []diag.Code
	empty := true
	for _, word := range words[1:] {
		if word = strings.Trim(word, ",[]"); word == "" {
			continue
		}
		empty = false
		code := diag.Code(strings.ToUpper(word))
		switch {
		case !code.Valid():
			d.fault(at, unknownCode(word))
		case !slices.Contains(seen, code):
			seen = append(seen, code)
			d.listings = append(d.listings, listing{target{code, line}, at})
			d.used[target{code, line}] = false
		}
	}
	if empty {
		d.fault(at, "`"+words[0]+"` needs a diagnostic code, such as TL1003")
	}
}

func unknownCode(word string) string {
	if first, _, joined := strings.Cut(word, ","); joined && diag.Code(strings.ToUpper(first)).Valid() {
		return "put a space between the codes of a suppression comment"
	}
	if len(word) == len(diag.Syntax) && strings.EqualFold(word[:2], "TL") {
		return "there is no diagnostic code `" + word + "`"
	}
	// The word is comment text, which a client may not be allowed to see.
	return "a suppression comment takes only diagnostic codes; put a reason in a comment of its own"
}

func (d *directives) fault(at parser.Span, message string) {
	d.faults = append(d.faults, diag.InvalidDirective.At(at, message))
}

func (d *directives) hides(code diag.Code, line int) (hidden bool) {
	for _, t := range [...]target{{code, line}, {code, wholeFile}} {
		if _, listed := d.used[t]; listed {
			d.used[t], hidden = true, true
		}
	}
	return hidden
}

func (d *directives) unused() []diag.Diagnostic {
	var found []diag.Diagnostic
	for _, l := range d.listings {
		if !d.used[l.target] && !l.code.Foreign() {
			found = append(found, diag.UnusedDirective.At(l.at, "there is no "+string(l.code)+" for this comment to suppress"))
		}
	}
	return found
}

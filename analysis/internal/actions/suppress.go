package actions

import (
	"slices"
	"strings"

	"tua/analysis/internal/diag"
	"tua/parser"
)

const (
	lineDirective     = "tua-ignore-line"
	nextLineDirective = "tua-ignore-next-line"
	fileDirective     = "tua-ignore-file"
)

func (f *file) suppressions(found []diag.Diagnostic) (all []Action) {
	checks := &f.project.Project.Config.Checks
	if !checks.Switches["inline_ignores"] || len(found) == 0 {
		return nil
	}
	continued, inFile := f.continuedLines(), map[diag.Code]bool{}
	for _, d := range found {
		if d.Code.IsSyntax() || d.Code == diag.InvalidDirective || d.Code == diag.UnusedDirective || d.Code == diag.InternalFault {
			continue
		}
		if edit, ok := f.suppressLine(d, continued); ok {
			all = append(all, f.fix(d, "Suppress "+string(d.Code)+" for this line", edit))
		}
		if !inFile[d.Code] && f.allows(fileDirective) {
			inFile[d.Code] = true
			all = append(all, f.suppressFile(d.Code))
		}
	}
	return all
}

func (f *file) allows(directive string) bool {
	return slices.Contains(f.project.Project.Config.Checks.InlineIgnoreScopes, directive)
}

// continuedLines returns the lines that start inside a string or a comment.
func (f *file) continuedLines() map[int]bool {
	lines := map[int]bool{}
	for scanner := parser.NewScanner(f.text); ; {
		token := scanner.Next()
		if token.Kind == parser.TokenEOF {
			return lines
		}
		if strings.ContainsAny(f.Syntax.Source(token), "\r\n") {
			for line := f.lines.Line(token.End); line > f.lines.Line(token.Start); line-- {
				lines[line] = true
			}
		}
	}
}

// extend adds a code to a comment if that is the directive.
func (f *file) extend(comment *parser.Comment, directive string, code diag.Code) (parser.Edit, bool) {
	if comment == nil || comment.Long || !f.allows(directive) {
		return parser.Edit{}, false
	}
	text := strings.TrimRight(f.Syntax.Source(comment), " \t")
	words := strings.Fields(text[len("--"):])
	return insertion(comment.Start+int32(len(text)), " "+string(code)), len(words) > 0 && words[0] == directive
}

func (f *file) suppressLine(d diag.Diagnostic, continued map[int]bool) (parser.Edit, bool) {
	number := f.lines.Line(d.Start)
	line := f.lines.Span(number)
	comment := f.commentIn(line)
	if comment == nil && !continued[number+1] && f.allows(lineDirective) {
		return insertion(line.End, " -- "+lineDirective+" "+string(d.Code)), true
	}
	if edit, ok := f.extend(comment, lineDirective, d.Code); ok {
		return edit, true
	}
	if edit, ok := f.extend(f.commentAbove(d.Start), nextLineDirective, d.Code); ok {
		return edit, true
	}
	// A line between a doc comment and its declaration would part them.
	fits := f.allows(nextLineDirective) && !continued[number] && f.Syntax.DocFor(f.skipSpaces(line.Start)) == nil
	return insertion(line.Start, f.indentAt(d.Start)+"-- "+nextLineDirective+" "+string(d.Code)+"\n"), fits
}

func (f *file) suppressFile(code diag.Code) Action {
	edit := insertion(f.lines.Span(0).Start, "-- "+fileDirective+" "+string(code)+"\n")
	if comments := f.Syntax.Comments; len(comments) > 0 && comments[0].Start < f.headerEnd() {
		if extended, ok := f.extend(&comments[0], fileDirective, code); ok {
			edit = extended
		}
	}
	title := "Suppress " + string(code) + " for this file"
	a := f.action(title, title, edit)
	a.Fixes = slices.DeleteFunc(slices.Clone(f.found), func(d diag.Diagnostic) bool { return d.Code != code })
	return a
}

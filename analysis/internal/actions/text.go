package actions

// This file finds the places where text can be added or taken away without touching a comment.

import (
	"sort"
	"strconv"
	"strings"

	"tua/parser"
)

func (f *file) lineOf(offset int32) parser.Span { return f.lines.Span(f.lines.Line(offset)) }

// nextLine returns the start of the line after an offset's, or the end of the text.
func (f *file) nextLine(offset int32) int32 {
	if line := f.lines.Line(offset); line+1 < f.lines.Count() {
		return f.lines.Span(line + 1).Start
	}
	return int32(len(f.text))
}

func (f *file) skipSpaces(offset int32) int32 {
	for int(offset) < len(f.text) && (f.text[offset] == ' ' || f.text[offset] == '\t') {
		offset++
	}
	return offset
}

// indentAt returns the white space that an offset's line starts with.
func (f *file) indentAt(offset int32) string {
	start := f.lineOf(offset).Start
	return f.text[start:f.skipSpaces(start)]
}

func (f *file) startsLine(offset int32) bool { return f.skipSpaces(f.lineOf(offset).Start) == offset }

// indentUnit is one level of indentation.
func (f *file) indentUnit() string {
	format := f.project.Project.Config.Format
	if format.IndentStyle == "tabs" || strings.Contains(f.text, "\n\t") {
		return "\t"
	}
	return strings.Repeat(" ", format.IndentWidth)
}

// commentIn returns the first comment that shares text with a span, or nil.
func (f *file) commentIn(node parser.Node) *parser.Comment {
	comments, span := f.Syntax.Comments, node.Extent()
	if at := sort.Search(len(comments), func(i int) bool { return comments[i].End > span.Start }); at < len(comments) && comments[at].Start < span.End {
		return &comments[at]
	}
	return nil
}

// commentAbove returns the line comment that fills the line above an offset's, or nil.
func (f *file) commentAbove(offset int32) *parser.Comment {
	if line := f.lines.Line(offset); line > 0 {
		if c := f.commentIn(f.lines.Span(line - 1)); c != nil && !c.Long && f.startsLine(c.Start) {
			return c
		}
	}
	return nil
}

// isAnnotated reports whether the comment above a line means something to a tool, and so must stay directly above it.
func (f *file) isAnnotated(offset int32) bool {
	c := f.commentAbove(offset)
	if c == nil {
		return false
	}
	text := f.Syntax.Source(c)
	return strings.HasPrefix(text, "---") || strings.Contains(text, nextLineDirective) || strings.Contains(text, "stylua: ignore")
}

// insertBefore puts lines before a statement, and before the comments that belong to it.
func (f *file) insertBefore(stmt parser.Node, lines ...string) parser.Edit {
	start := stmt.Extent().Start
	if !f.startsLine(start) {
		return insertion(start, strings.Join(lines, " ")+"; ")
	}
	indent, at := f.indentAt(start), start
	for c := f.commentAbove(at); c != nil && (f.isAnnotated(at) || c.Start >= f.headerEnd()); c = f.commentAbove(at) {
		at = c.Start
	}
	var text strings.Builder
	for _, line := range lines {
		if line != "" {
			text.WriteString(indent + line)
		}
		text.WriteString("\n")
	}
	return insertion(f.lineOf(at).Start, text.String())
}

// headerEnd returns where the comments that open the file end.
func (f *file) headerEnd() int32 {
	if stmts := f.Syntax.Body.Stmts; len(stmts) > 0 {
		return stmts[0].Extent().Start
	}
	return int32(len(f.text))
}

// insertAfter puts a line after the one where a top-level statement ends.
func (f *file) insertAfter(stmt parser.Node, line string) parser.Edit {
	end := stmt.Extent().End
	rest := parser.Span{Start: f.skipSeparator(end), End: f.lineOf(end).End}
	if c := f.commentIn(rest); rest.Start == rest.End || c != nil && c.Start == rest.Start && c.End <= rest.End {
		end = rest.End
	}
	return insertion(end, "\n"+line)
}

// skipSeparator passes the spaces and any `;` after a statement.
func (f *file) skipSeparator(end int32) int32 {
	if end = f.skipSpaces(end); strings.HasPrefix(f.text[end:], ";") {
		return f.skipSpaces(end + 1)
	}
	return end
}

// removal takes a statement away, with its line if it has that to itself. It fails if a comment would go too, or the
// statements around it would join.
func (f *file) removal(stmt parser.Node) (edit parser.Edit, ok bool) {
	span := stmt.Extent()
	end := f.skipSeparator(span.End)
	if f.commentIn(span) != nil || f.tokenAfter(end) == parser.TokenLeftParen {
		return edit, false
	}
	switch line := f.lineOf(span.Start); {
	case end != f.lineOf(end).End:
		return deletion(span.Start, end), true
	case !f.startsLine(span.Start):
		return deletion(line.Start+int32(len(strings.TrimRight(f.text[line.Start:span.Start], " \t"))), end), true
	case f.isAnnotated(span.Start):
		return deletion(line.Start, end), true // The blank line keeps the comment from passing to the next statement.
	default:
		return deletion(line.Start, f.nextLine(end)), true
	}
}

func (f *file) tokenAfter(offset int32) parser.TokenKind {
	scanner := parser.NewScanner(f.text)
	for scanner.Seek(offset); ; {
		if kind := scanner.Next().Kind; !kind.IsComment() {
			return kind
		}
	}
}

// freshName returns base, with a number if the file has a variable or type of that name.
func (f *file) freshName(base string) string {
	name := base
	for n := 2; f.index().names[name] || f.result.TypeNames()[name] != nil; n++ {
		name = base + strconv.Itoa(n)
	}
	return name
}

func overlap(a, b parser.Span) bool { return a.Start <= b.End && b.Start <= a.End }

func holds(outer, inner parser.Node) bool {
	return outer.Extent().Start <= inner.Extent().Start && inner.Extent().End <= outer.Extent().End
}

func is[T parser.Node](node parser.Node) bool {
	_, ok := node.(T)
	return ok
}

// Package docs lists what a file declares, with the comments that describe it, and ranks those entries for a query.
// It reads syntax alone, so a search never waits for a check.
package docs

import (
	"slices"
	"strings"

	"tua/parser"
)

// Kind says what an entry is.
type Kind string

// The kinds of entry.
const (
	Function   Kind = "function"
	Method     Kind = "method"
	Value      Kind = "value"
	Type       Kind = "type"
	Module     Kind = "module"
	Diagnostic Kind = "diagnostic"
)

// Entry is one declared name.
type Entry struct {
	Name string // such as "love.graphics.draw", "Image:getWidth" or "ui.hud.draw"
	Kind Kind
	// Detail is the parameters and results of a function, or the type of anything else, as written. It may be empty.
	Detail     string
	Comment    string // without its tags
	Span       parser.Span
	Local      bool // it cannot be reached from other files
	Deprecated bool
}

// Member returns the last part of the entry's name.
func (e *Entry) Member() string { return e.Name[strings.LastIndexAny(e.Name, ".:")+1:] }

// The bounds on what is kept of one comment.
const (
	longestComment   = 2000
	mostCommentLines = 200
)

// CommentAt returns the comment that describes the name at span, tags included.
func CommentAt(file *parser.File, span parser.Span) string {
	for _, doc := range file.Docs {
		if !doc.Contains(span.Start) {
			continue
		}
		for _, class := range doc.Classes {
			for _, field := range class.Fields {
				if field.Contains(span.Start) && field.Type != nil {
					return commentAfter(file, field.Type.Extent().End)
				}
			}
		}
		return commentAbove(file, span.Start, false)
	}
	return commentAbove(file, span.Start, true)
}

// OpeningComment returns the run of comments that a file starts with, without its tags.
func OpeningComment(file *parser.File) string {
	if len(file.Comments) == 0 || strings.TrimSpace(strings.TrimPrefix(file.Text[:file.Comments[0].Start], "\xef\xbb\xbf")) != "" {
		return ""
	}
	end := 1
	for end < len(file.Comments) && isOneBreak(file.Text[file.Comments[end-1].End:file.Comments[end].Start]) {
		end++
	}
	return commentText(file, file.Comments[:end], false)
}

// commentAbove returns the run of comments that ends on the line above the one that holds offset, without their dashes.
// Lines that start with a tag are kept only when tags is set.
func commentAbove(file *parser.File, offset int32, tags bool) string {
	start := int32(strings.LastIndexAny(file.Text[:offset], "\r\n") + 1)
	end, _ := slices.BinarySearchFunc(file.Comments, start, func(c parser.Comment, start int32) int { return int(c.Start - start) })
	first := end
	for ; first > 0 && end-first < mostCommentLines; first-- {
		comment := file.Comments[first-1]
		if comment.End > start || !isOneBreak(file.Text[comment.End:start]) || !startsLine(file.Text, comment.Start) {
			break
		}
		start = comment.Start
	}
	return commentText(file, file.Comments[first:end], tags)
}

func commentText(file *parser.File, comments []parser.Comment, tags bool) string {
	var lines []string
	for _, comment := range comments {
		text := strings.TrimSpace(strings.TrimLeft(file.Source(comment), "-"))
		if comment.Long {
			text = strings.TrimSpace(strings.Trim(text, "[]=-"))
		}
		if isTag := strings.HasPrefix(text, "@") || strings.HasPrefix(text, "|"); (tags || !isTag) && !strings.HasPrefix(text, "tua-ignore") {
			lines = append(lines, text)
		}
	}
	return clip(strings.TrimSpace(strings.Join(lines, "\n")), longestComment)
}

func isOneBreak(gap string) bool {
	gap = strings.Trim(gap, " \t")
	return gap == "\n" || gap == "\r\n" || gap == "\r"
}

func startsLine(text string, offset int32) bool {
	before := strings.TrimRight(text[:offset], " \t")
	return before == "" || before == "\xef\xbb\xbf" || strings.HasSuffix(before, "\n") || strings.HasSuffix(before, "\r")
}

// commentAfter returns the description that follows the type in a `@field` tag.
func commentAfter(file *parser.File, end int32) string {
	rest := file.Text[end:]
	if at := strings.IndexAny(rest, "\r\n"); at >= 0 {
		rest = rest[:at]
	}
	return clip(strings.TrimLeft(strings.TrimSpace(rest), "#@- "), longestComment)
}

func clip(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit], "") + "..."
}

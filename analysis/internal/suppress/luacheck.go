package suppress

// This file honours luacheck's `ignore` option and its inline options. An inline option on a line with code governs that
// line. On a line of its own it lasts to the end of its function, or to the `pop` of an earlier `push`.

import (
	"slices"
	"strings"

	"tua/analysis/internal/builtins"
	"tua/analysis/internal/diag"
	"tua/analysis/internal/luaconfig"
	"tua/internal/lazyregexp"
	"tua/parser"
	"tua/workspace"
)

// ignoreRule hides the findings of some codes, about some names, in a span.
type ignoreRule struct {
	parser.Span
	codes []diag.Code
	names luaconfig.Warnings
}

type luacheck struct {
	file  *parser.File
	rules []ignoreRule
}

// mostRules keeps a file that is all comments and findings from costing the square of its length.
const mostRules = 2000

// readLuacheck returns nil when nothing is hidden.
func readLuacheck(file *parser.File, lines func() *parser.Lines, checks *workspace.Checks, ignore []string) *luacheck {
	l := &luacheck{file: file}
	l.add(parser.Span{End: int32(len(file.Text))}, ignore...)
	if checks.Switches["inline_ignores"] && slices.ContainsFunc(file.Comments, l.mayHoldOptions) {
		l.readComments(lines())
	}
	if len(l.rules) == 0 {
		return nil
	}
	return l
}

func (l *luacheck) add(span parser.Span, patterns ...string) {
	for _, pattern := range patterns[:min(len(patterns), mostRules-len(l.rules))] {
		if warnings, err := luaconfig.ParseWarnings(pattern); err == nil {
			l.rules = append(l.rules, ignoreRule{span, warnings.Codes(), warnings})
		}
	}
}

var (
	inlineOptions = lazyregexp.New(`^--(?:\[=*\[)?\s*luacheck:((?s).*?)(?:\]=*\])?$`)
	remark        = lazyregexp.New(`\([^()]*\)`)
)

func (l *luacheck) mayHoldOptions(comment parser.Comment) bool {
	return strings.HasPrefix(strings.TrimLeft(l.file.Text[comment.Start:comment.End], "-[= \t\n\f\r"), "luacheck:")
}

func (l *luacheck) readComments(lines *parser.Lines) {
	var pushed []int // how many rules there were at each `push` that is still open
	for _, comment := range l.file.Comments {
		if !l.mayHoldOptions(comment) {
			continue
		}
		match := inlineOptions().FindStringSubmatch(l.file.Source(comment))
		if match == nil || len(l.rules) == mostRules {
			continue
		}
		span := l.reach(comment, lines)
		for option := range strings.SplitSeq(remark().ReplaceAllString(match[1], " "), ",") {
			words := strings.Fields(option)
			if len(words) > 0 && words[0] == "push" {
				pushed, words = append(pushed, len(l.rules)), words[1:]
				span.End = l.functionEnd(comment.Start)
			}
			if len(words) == 1 && words[0] == "pop" && len(pushed) > 0 {
				for i := pushed[len(pushed)-1]; i < len(l.rules); i++ {
					l.rules[i].End = min(l.rules[i].End, comment.Start)
				}
				pushed = pushed[:len(pushed)-1]
			}
			l.add(span, patternsOf(words)...)
		}
	}
}

// reach returns the span that a comment's options govern.
func (l *luacheck) reach(comment parser.Comment, lines *parser.Lines) parser.Span {
	line := lines.Span(lines.Line(comment.Start))
	if before := l.file.Text[min(line.Start, comment.Start):comment.Start]; strings.Trim(before, " \t\ufeff") != "" {
		return line
	}
	return parser.Span{Start: comment.Start, End: l.functionEnd(comment.Start)}
}

func (l *luacheck) functionEnd(offset int32) int32 {
	for _, node := range slices.Backward(parser.PathTo(l.file, offset)) {
		if function, ok := node.(*parser.Function); ok {
			return function.End
		}
	}
	return int32(len(l.file.Text))
}

// patternsOf returns the warnings that one inline option hides.
func patternsOf(words []string) []string {
	for len(words) > 1 && (words[0] == "new" || words[0] == "read") {
		words = words[1:]
	}
	switch {
	case len(words) == 0:
	case words[0] == "ignore" && len(words) == 1:
		return []string{""}
	case words[0] == "ignore":
		return words[1:]
	case strings.HasSuffix(words[0], "globals") && !strings.HasPrefix(words[0], "not"):
		var patterns []string
		for _, name := range words[1:] {
			global, _, _ := strings.Cut(name, ".")
			patterns = slices.Concat(patterns, []string{"1[12]/" + global}, luaconfig.MemberPatterns(name))
		}
		return patterns
	case words[0] == "no":
		return luaconfig.Switches[strings.Join(words[1:], "_")]
	case words[0] == "std" && strings.Contains(strings.Join(words[1:], ""), "busted"):
		return bustedGlobals()
	}
	return nil
}

func (l *luacheck) hides(d diag.Diagnostic) bool {
	return slices.ContainsFunc(l.rules, func(m ignoreRule) bool {
		return m.Contains(d.Start) && slices.Contains(m.codes, d.Code) && m.names.HasName(l.file.Source(d))
	})
}

func bustedGlobals() []string {
	var patterns []string
	for name := range builtins.For(builtins.Options{Tests: true}).GlobalNames() {
		if builtins.For(builtins.Options{}).Global(name) == nil {
			patterns = append(patterns, "11/"+name)
		}
	}
	return patterns
}

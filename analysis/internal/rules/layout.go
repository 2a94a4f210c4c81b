package rules

import (
	"slices"
	"strings"

	"tua/analysis/internal/diag"
	"tua/parser"
)

var layoutRules = []*Rule{
	{
		Code: diag.MalformedDoc, Name: "malformed-doc", Switch: "doc_annotations", InLua: diag.Hint,
		Summary:     "A known tag of a doc comment cannot be read.",
		Explanation: "The tag is ignored, so what it describes has no type. Unknown tags are never reported.",
		Bad:         "---@param\nreturn function(speed)\n  print(speed)\nend",
		Good:        "---@param speed number\nreturn function(speed)\n  print(speed)\nend",
		on:          hooks{file: malformedDocs},
	},
	{
		Code: diag.SameLineStatements, Name: "same-line-statements", Standard: true, InLua: diag.Hint,
		Summary:     "Two statements share a line with no `;` between them.",
		Explanation: "The second is easy to miss, or was meant to be part of the first.",
		Bad:         "local lives = 3 print(lives)",
		Good:        "local lives = 3\nprint(lives)",
		on:          hooks{block: sameLineStatements},
	},
	{
		Code: diag.UnindentedContinuation, Name: "unindented-continuation", Standard: true, InLua: diag.Hint,
		Summary:     "A statement continues on a line that is not indented.",
		Explanation: "It reads as a statement of its own. The inside of a table literal is exempt.",
		Bad:         "print(\"score\",\nmath.random(9))",
		Good:        "print(\"score\",\n  math.random(9))",
		on:          hooks{expr: unindentedContinuation},
	},
	{
		Code: diag.UnknownBangDirective, Name: "unknown-directive", Standard: true, InLua: diag.Hint,
		Summary:     "A `--!` directive is unknown.",
		Explanation: "The only one is `--!tua generated`. Luau's `--!strict` and the like have no effect.",
		Bad:         "--!strict\nprint(\"ready\")",
		Good:        "print(\"ready\")",
		on:          hooks{file: bangDirectives},
	},
	{
		Code: diag.AmbiguousCall, Name: "ambiguous-call", Standard: true, InLua: diag.Warning,
		Summary:     "A line that starts with `(` continues the call on the line before.",
		Explanation: "A line break does not end a statement, so the new line holds the arguments of what comes before. End that with `;`, or move the arguments up.",
		Bad:         "local show = print\n(show)(\"ready\")",
		Good:        "local show = print;\n(show)(\"ready\")",
		on:          hooks{call: ambiguousCall},
	},
	{
		Code: diag.AmbiguousTableCall, Name: "ambiguous-table-call", Standard: true, InLua: diag.Warning,
		Summary:     "A missing comma turns two fields of a table into a call.",
		Explanation: "A string, table or `(` on the next line is an argument of the value before it.",
		Bad:         "return {\n  print\n  \"ready\",\n}",
		Good:        "return {\n  print,\n  \"ready\",\n}",
		on:          hooks{call: ambiguousTableCall},
	},
}

func malformedDocs(p *pass, file *parser.File) {
	for _, doc := range file.Docs {
		for _, err := range doc.Malformed {
			p.flag(err.Span, err.Message)
		}
	}
}

func sameLineStatements(p *pass, block *parser.Block) {
	flagged := false // on this line
	for i := 1; i < len(block.Stmts); i++ {
		before, next := block.Stmts[i-1].Extent(), block.Stmts[i].Extent()
		switch {
		case p.breaksLine(before.End, next.Start):
			flagged = false
		case flagged && !p.breaksLine(before.Start, before.End):
		case before.End <= next.Start && !strings.Contains(p.text[before.End:next.Start], ";"):
			flagged = true
			p.flag(p.firstWord(next), "this statement shares a line with another; move it down or add `;`")
		}
	}
}

func unindentedContinuation(p *pass, e parser.Expr) {
	s := &p.statement
	if s.tables > 0 || s.flagged {
		return
	}
	at := e.Extent().Start
	switch e := e.(type) {
	case *parser.Binary:
		at = e.OpStart
	case *parser.Field:
		at = e.Name.Start - 1
	case *parser.Call, *parser.Index, *parser.Table:
		return // The first two start with another expression.
	}
	// Only what follows white space can start a line, and that is the cheapest test.
	if at > 0 && p.text[at-1] <= ' ' && at > s.Extent().Start && !p.indentedBeyond(at, s.Stmt) && !p.isBareArgument(e) {
		s.flagged = true
		p.flag(parser.Span{Start: at, End: e.Extent().End}, "this line continues a statement, so indent it")
	}
}

func (p *pass) isBareArgument(e parser.Expr) bool {
	call, ok := p.parent().(*parser.Call)
	return ok && call.Bare && call.Callee != e
}

func bangDirectives(p *pass, file *parser.File) {
	for _, comment := range file.Comments {
		if text := p.text[comment.Start:comment.End]; strings.HasPrefix(text, "--!") && strings.TrimSpace(text) != "--!tua generated" {
			if _, startsLine := p.indentBefore(comment.Start); startsLine {
				p.flag(comment, "unknown directive; the only one is `--!tua generated`")
			}
		}
	}
}

// splitCall reports whether a call's arguments open on a later line than its callee ends, and returns the table entry
// that the call is part of, if a comma before them would start another.
func (p *pass) splitCall(call *parser.Call) (entry *parser.Entry, split bool) {
	if !p.breaksLine(call.Callee.Extent().End, call.ArgSpan.Start) {
		return nil, false
	}
	for _, node := range slices.Backward(p.ancestors) {
		switch n := node.(type) {
		case *parser.Table:
			at, _ := slices.BinarySearchFunc(n.Entries, call.End, func(e parser.Entry, end int32) int { return int(e.End - end) })
			return &n.Entries[min(at, len(n.Entries)-1)], true
		case *parser.Binary, *parser.Unary, *parser.Field:
		case *parser.Call, *parser.Index:
			if n.Extent().Start != call.Start {
				return nil, true
			}
		default:
			return nil, true
		}
	}
	return nil, true
}

func ambiguousCall(p *pass, call *parser.Call) {
	if entry, split := p.splitCall(call); !split || entry != nil {
		return
	}
	// Only a value in parentheses that something follows can start a statement.
	_, continued := p.parent().(parser.Expr)
	startsStatement := !call.Bare && len(call.Args) == 1 && continued && p.parent().Extent().Start == call.Start
	mild := !startsStatement || p.indentedBeyond(call.ArgSpan.Start, p.statement.Stmt) ||
		slices.ContainsFunc(p.Syntax.Errors, isAmbiguity)
	d := p.flagMildly(mild, call.ArgSpan, "these are the arguments of what ends the line before; add `;` there, or join the lines")
	if startsStatement {
		d.Fixes = fix("Add `;`", point(call.Callee.Extent().End), ";")
	}
}

func ambiguousTableCall(p *pass, call *parser.Call) {
	if entry, _ := p.splitCall(call); entry != nil {
		// A brace on a line of its own is a common style.
		braced := len(call.Args) != 1 || is[*parser.Table](call.Args[0]) && p.breaksLine(call.ArgSpan.Start, call.ArgSpan.End)
		mild := braced || p.indentedBeyond(call.ArgSpan.Start, entry)
		d := p.flagMildly(mild, call.ArgSpan, "this is an argument of what ends the line before; add `,` there, or join the lines")
		d.Fixes = fix("Add `,`", point(call.Callee.Extent().End), ",")
	}
}

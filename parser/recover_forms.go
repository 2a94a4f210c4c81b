package parser

import (
	"fmt"
	"strings"
)

// tryForms tries the larger forms of other languages that could start at a token.
func (m *mender) tryForms(at int) {
	m.tryComments(at)
	token := m.tokens[at]
	switch rest := m.file.Text[token.Start:]; {
	case strings.HasPrefix(rest, "++") && at > 0:
		m.tryIncrement(at)
	case token.Kind == TokenQuestion && at == m.bad && m.takes(m.states[at].stack, TokenAnd):
		m.tryConditional(at)
	case (token.Kind == TokenComma || token.Kind == TokenSemicolon) && m.takes(m.states[at].stack, wordOverride):
		m.tryEdits(token.Span, "the members of a class have no separators; remove this "+m.show(at), true, Edit{Span: token.Span})
	case token.Kind == TokenShiftLeft:
		m.tryTypeArguments(at)
	case token.Kind == TokenLeftBracket && m.takes(m.states[at].stack, TokenNumber):
		if end := m.matching(at); end > 0 && m.tokens[end+1].Kind != TokenAssign && at <= m.bad && m.bad <= end+1 {
			m.tryEdits(token.Span, "a list is written in `{ }`, not `[ ]`", true, Edit{token.Span, "{"}, Edit{m.tokens[end].Span, "}"})
		}
	case token.Kind == TokenColon && (m.states[at].last == TokenElse || m.states[at].last == TokenRightParen && m.file.Options.Kind == Lua &&
		m.takes(m.states[at].stack, TokenBreak) && m.takes(m.states[at].stack, TokenEnd) && m.tokens[at+1].StartsLine && !m.takes(m.states[at].stack, TokenDot)):
		m.tryEdits(token.Span, "no `:` opens a block; remove it, and close the block with `end`", true, Edit{Span: token.Span})
	case token.Kind == TokenIf || token.Kind == TokenWhile || token.Kind == TokenFor || token.Kind == TokenFunction || token.Kind == TokenElse:
		m.tryBraces(at)
	}
	if token.StartsLine && m.file.Options.Kind != Lua {
		m.tryClassBraces(at)
	}
	if token.StartsLine {
		m.tryForeignBlock(at)
	}
}

func (m *mender) habit(span Span, message string, edits ...Edit) repair {
	return repair{cost: costHabit, report: Error{span, codeSyntax, message, edits}}
}

func (m *mender) tryComments(at int) {
	token := m.tokens[at]
	switch rest := m.file.Text[token.Start:]; {
	case token.Kind == TokenDoubleSlash && (at == m.bad || token.StartsLine || m.isRemark(at)), token.Kind == TokenHash && at == m.bad:
		m.tryLineComment(at)
	case strings.HasPrefix(rest, "/*"):
		m.steps -= min(len(rest), 1<<16) / 64
		if size := strings.Index(rest[2:min(len(rest), 1<<16)], "*/"); size >= 0 {
			open, end := Span{token.Start, token.Start + 2}, token.Start+int32(size)+4
			m.tryWith(m.habit(open, "a block comment is `--[[ ... ]]`, not `/* ... */`", Edit{open, "--[["}, Edit{Span{end - 2, end}, "]]"}),
				[]Edit{{Span: Span{token.Start, end}}})
		}
	}
}

// isRemark reports whether a `//` on the line in error has two words in a row after it.
func (m *mender) isRemark(at int) bool {
	word := func(t Token) bool { return !t.StartsLine && (plainKind(t.Kind) == TokenName || t.Kind.IsKeyword()) }
	return m.bad <= m.lineEnd(at) && at+2 < len(m.tokens) && word(m.tokens[at+1]) && word(m.tokens[at+2]) &&
		(!m.file.Options.since(Lua53) || m.tokens[at+2].Kind == TokenName)
}

func (m *mender) tryLineComment(at int) {
	marker := m.tokens[at].Span
	if m.tokens[at].Kind == TokenHash && !m.tokens[at].StartsLine && byteAt(m.file.Text, int(marker.End)) != ' ' {
		return
	}
	line := Span{marker.Start, int32(lineEnd(m.file.Text, int(marker.Start)))}
	m.tryWith(m.habit(marker, "a comment starts with `--`, not "+m.show(at), Edit{marker, "--"}), []Edit{{Span: line}})
}

func (m *mender) tryIncrement(at int) {
	span := Span{m.tokens[at].Start, m.tokens[at].Start + 2}
	if m.file.Options.Kind != Lua {
		m.tryEdits(span, "there is no `++`; write `+= 1`", true, Edit{span, " += 1"})
		return
	}
	target := m.file.Text[m.tokens[m.lineStart(at)].Start:span.Start]
	simple := IsName(strings.ReplaceAll(target, ".", "_"))
	if !simple {
		target = "n"
	}
	m.tryEdits(span, fmt.Sprintf("there is no `++`; write `%s = %s + 1`", target, target), simple, Edit{span, " = " + target + " + 1"})
}

const noConditional = "there is no `? :` operator; write `condition and a or b`"

func (m *mender) tryConditional(at int) {
	for colon, end := at+2, m.lineEnd(at); colon < end; colon++ {
		if token := m.tokens[colon]; token.Kind == TokenColon && isSpace(m.file.Text[token.Start-1]) {
			m.tryEdits(m.tokens[at].Span, noConditional, false, Edit{m.tokens[at].Span, "and"}, Edit{token.Span, "or"})
			return
		}
	}
}

func (m *mender) tryTypeArguments(at int) {
	for end := at + 1; end < min(m.lineEnd(at), at+32); end++ {
		if m.tokens[end].Kind == TokenShiftRight && m.tokens[end+1].Kind == TokenLeftParen && m.endBefore(at) == m.tokens[at].Start {
			e := explicitTypeArguments(m.file.Options, Span{m.tokens[at].Start, m.tokens[end].End})
			m.tryWith(repair{cost: costHabit, report: e}, e.Repair)
		}
	}
}

// matching returns the bracket that closes one, or -1.
func (m *mender) matching(at int) int {
	opener, open := m.tokens[at].Kind, 0
	for ; at < len(m.tokens) && m.steps > m.floor; at++ {
		switch m.steps--; m.tokens[at].Kind {
		case opener:
			open++
		case closerOf(opener):
			if open--; open == 0 {
				return at
			}
		}
	}
	return -1
}

// bodyBrace returns the `{` that would open a body after the header that starts at a token, or -1.
func (m *mender) bodyBrace(at int) int {
	for end, next := m.lineEnd(at), at+1; next <= end; next++ {
		switch kind, last := m.tokens[next].Kind, m.tokens[next-1].Kind; {
		case kind == TokenLeftBrace && binaryOps[last] == 0 && last != TokenColon && last != TokenIn && last != TokenComma && last != TokenAssign:
			return next
		case kind == TokenThen || kind == TokenDo || next == end:
			return -1
		case isBracket(kind):
			if next = m.matching(next); next < 0 {
				return -1
			}
			if m.tokens[at].Kind == TokenFunction && m.tokens[next+1].Kind != TokenLeftBrace && m.tokens[next+1].Kind != TokenColon {
				return -1
			}
		case m.tokens[at].Kind == TokenElse || kind == TokenReturn:
			return -1
		}
	}
	return -1
}

var blockOpeners = map[TokenKind]string{TokenIf: "then", TokenElseif: "then", TokenWhile: "do", TokenFor: "do"}

// tryBraces tries a statement whose blocks are in braces, with all its `else` branches.
func (m *mender) tryBraces(first int) {
	var edits []Edit
	for at := first; ; {
		kind := m.tokens[at].Kind
		if kind == TokenElse && m.tokens[at+1].Kind == TokenIf {
			edits, kind = append(edits, Edit{Span{m.tokens[at].Start, m.tokens[at+1].End}, "elseif"}), TokenElseif
			at++
		}
		open := m.bodyBrace(at)
		if open < 0 {
			return
		}
		end := m.matching(open)
		if end < 0 || m.tokens[end+1].Kind == TokenThen || m.tokens[end+1].Kind == TokenDo && !m.tokens[end+1].StartsLine {
			return
		}
		edits = append(edits, m.spaced(m.tokens[open].Span, blockOpeners[kind]))
		if at = end + 1; m.tokens[at].Kind != TokenElse && m.tokens[at].Kind != TokenElseif || blockOpeners[kind] != "then" {
			edits = append(edits, m.spaced(m.tokens[end].Span, "end"))
			break
		}
		edits = append(edits, m.spaced(m.tokens[end].Span, ""))
	}
	form := m.tokens[first].Kind.String() + " ... "
	if opener := blockOpeners[m.tokens[first].Kind]; opener != "" {
		form += opener + " ... "
	}
	brace := Span{edits[0].Start, edits[0].Start + 1}
	r := m.habit(brace, "a block takes no braces; write `"+form+"end`", edits...)
	if m.isCountingLoop(first) {
		header := Span{m.tokens[first+1].Start, m.tokens[m.matching(first+1)].End}
		r.report, edits = Error{Span: header, Code: codeSyntax, Message: countingLoop}, append([]Edit{{header, "i in i"}}, edits...)
		r.doubtful = header
	}
	m.tryWith(r, edits)
}

const countingLoop = "a `for` has no parentheses or braces; write `for i = 1, n do ... end`, or `for k, v in pairs(t) do ... end`"

func (m *mender) isCountingLoop(at int) bool {
	return m.tokens[at].Kind == TokenFor && m.tokens[at+1].Kind == TokenLeftParen
}

// tryClassBraces tries a class, a protocol or a method that is closed with `end`, and an enum in braces.
func (m *mender) tryClassBraces(at int) {
	token, next := m.tokens[at], m.lineEnd(at)
	var edits []Edit
	message := "the body of a class or protocol goes in `{ }`, with no `end`"
	switch kind := token.Kind; {
	case kind == wordEnum && m.tokens[at+2].Kind == TokenLeftBrace:
		m.skipBraces(at, at+2, "an enum takes no braces; put one string on each line, and then `end`")
		return
	case kind == wordEnum && next < len(m.tokens)-1 && plainKind(m.tokens[next].Kind) == TokenName:
		m.tryEnumNames(next)
		return
	case m.takes(m.states[at].stack, wordOverride) && (kind == TokenFunction || plainKind(kind) == TokenName):
		message = "a method of a class is written `name(...) { ... }`, with no `function` or `end`"
		if kind == TokenFunction {
			edits = append(edits, m.spaced(token.Span, ""))
		}
	case kind != wordClass && kind != wordOpen && kind != wordFinal && kind != wordProtocol && kind != wordExport:
		return
	}
	end, indent := next, indentBefore(m.file.Text, token.Start)
	for end < len(m.tokens)-1 && indentBefore(m.file.Text, m.tokens[end].Start) > indent {
		end = m.lineEnd(end)
	}
	if last := m.tokens[next-1]; m.tokens[end].Kind == TokenEnd && last.Kind != TokenLeftBrace {
		edits = append(edits, insertion(last.End, " {"), Edit{m.tokens[end].Span, "}"})
	}
	if edits != nil {
		m.tryEdits(token.Span, message, true, edits...)
	}
}

// tryEnumNames tries an enum whose members lack their quotes.
func (m *mender) tryEnumNames(first int) {
	var edits []Edit
	at := first
	for ; plainKind(m.tokens[at].Kind) == TokenName || m.tokens[at].Kind == TokenComma; at++ {
		if token := m.tokens[at]; token.Kind != TokenComma {
			edits = append(edits, Edit{token.Span, `"` + m.file.Source(token) + `"`})
		}
	}
	if m.steps -= at - first; m.tokens[at].Kind == TokenEnd {
		m.tryEdits(m.tokens[first].Span, enumMembers, true, edits...)
	}
}

const enumMembers = "the members of an enum are strings, one on each line"

var foreignBlocks = map[string]string{
	"switch":    "there is no `switch`; use `if ... elseif ... end`, or a table of functions",
	"match":     "there is no `match`; use `if ... elseif ... end`, or a table of functions",
	"try":       "there is no `try`; call the code through `pcall`",
	"catch":     "there is no `catch`; test the first result of `pcall`",
	"interface": "there is no `interface`; write `type Name = { ... }` for fields, or `protocol Name { ... }` for methods",
	"struct":    "there is no `struct`; write `type Name = { ... }`",
}

// tryForeignBlock skips a statement in braces that has no equivalent.
func (m *mender) tryForeignBlock(at int) {
	if message, ok := foreignBlocks[m.file.Source(m.tokens[at])]; ok && m.takes(m.states[at].stack, TokenBreak) {
		if open := m.bodyBrace(at); open > 0 && !isAssignment(m.tokens[at+1].Kind) && m.tokens[at+1].Kind != TokenDot {
			m.skipBraces(at, open, message)
		}
	}
}

func (m *mender) skipBraces(at, open int, message string) {
	end := m.matching(open)
	for end > 0 && m.file.Source(m.tokens[end+1]) == "catch" && m.bodyBrace(end+1) > 0 {
		end = m.matching(m.bodyBrace(end + 1))
	}
	if end+1 >= m.bad {
		m.tryEdits(m.tokens[at].Span, message, false, Edit{Span: Span{m.tokens[at].Start, m.tokens[max(end, at)].End}})
	}
}

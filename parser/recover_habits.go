package parser

import (
	"slices"
	"strings"
)

const costHabit = 4

// respelling is a piece of another language that has a plain equivalent.
type respelling struct {
	wrong, right string
	message      string // if "use `right`, not `wrong`" would not do
	// A sure one is taken whenever it gets past the error. The others must beat every other repair.
	sure bool
}

var respellings = []respelling{
	{"!==", "~=", "", true},
	{"!=", "~=", "", true},
	{"===", "==", "", true},
	{"<>", "~=", "", true},
	{"=<", "<=", "", true},
	{"&&", "and", "", true},
	{"||", "or", "", true},
	{"??", "or", "", true},
	{"!", "not", "", true},
	{"**", "^", "", true},
	{":=", "=", "", true},
	{"?.", ".", "there is no `?.`; test for nil first, as in `a and a.b`", true},
	{"is not", "~=", "", true},
	{"elif", "elseif", "", true},
	{"elsif", "elseif", "", true},
	{"let", "local", "", true},
	{"var", "local", "", true},
	{"of", "in", "", false},
	{"def", "function", "", true},
	{"func", "function", "", true},
	{"fn", "function", "", true},
	{"endif", "end", "", false},
	{"pass", "", "there is no `pass`; a block may be empty", false},
	{"new", "", "there is no `new` operator; call the constructor, as in `Name.new(...)`", false},
	{"async", "", "there is no `async`; use a coroutine", false},
	{"await", "", "there is no `await`; use a coroutine", false},
	{"export", "", "only a `type` or a `protocol` can be exported; share a value by returning it from the file", false},
	{"static", "", "a class has no `static` members; use a local beside it", false},
	{"private", "", "a class has no `private` members; remove the word", false},
	{"public", "", "every member of a class is public; remove the word", false},
	{"abstract", "", "there is no `abstract`; declare a `protocol`", false},
	{"readonly", "", "`readonly` is no modifier; wrap the type in `Readonly<...>`", false},
	{"=", "==", "use `==` to compare; `=` only assigns, as a statement", false},
	{"==", "=", "use `=` to assign; `==` only compares", false},
	{":", "=", "use `=` between a key and its value, not `:`", false},
	{"=", ":", "use `:` between a field and its type, not `=`", false},
	{":", "then", "use `then` after a condition, not `:`, and close the block with `end`", false},
	{":", "do", "use `do` to open a loop, not `:`, and close it with `end`", false},
	{"->", ":", "use `:` before a function's result type; `->` is for function types", false},
	{"=>", "->", "use `->` in a function type, not `=>`", false},
}

// tryHabits tries the mistakes that come from other languages, on the lines that end at some places and on the lines
// that open what is still open.
func (m *mender) tryHabits(near []int, sure bool) {
	const mostTokens, mostOpen = 40, 4
	if sure {
		if m.tryQuotes(); m.best.splices != nil {
			return
		}
	}
	var places []int
	for _, end := range near {
		for at := end; at >= max(m.lineStart(max(end-1, 0)), end-mostTokens); at-- {
			places = append(places, at)
		}
	}
	for open, count := m.states[m.bad].open, 0; open != 0 && count < mostOpen; open, count = m.constructs[open].outer, count+1 {
		clause := int(m.constructs[open].clause)
		places = append(places, clause, m.lineStart(clause))
	}
	slices.Sort(places)
	for _, at := range slices.Backward(slices.Compact(places)) {
		if m.tokens[at].supplied || m.tokens[at].Kind == TokenEOF || m.steps < m.floor {
			continue
		}
		if m.tryRespellings(at, sure); sure {
			m.tryForms(at)
		} else {
			m.tryWords(at)
		}
	}
}

func (m *mender) tryRespellings(at int, sure bool) {
	start := m.tokens[at].Start
	rest := m.file.Text[start:]
	for _, r := range respellings {
		if r.sure != sure || !strings.HasPrefix(rest, r.wrong) || inName[r.wrong[0]] && inName[byteAt(rest, len(r.wrong))] {
			continue
		}
		span := Span{start, start + int32(len(r.wrong))}
		if !m.suitsRespelling(r, at, span) {
			continue
		}
		if r.message == "" {
			r.message = "use `" + r.right + "`, not `" + r.wrong + "`"
		}
		edits := []Edit{m.spaced(span, r.right)}
		if last := m.tokens[m.lineEnd(at)-1]; r.right == "function" && last.Kind == TokenColon {
			edits = append(edits, Edit{Span: last.Span})
		}
		m.tryEdits(span, r.message, r.wrong != "?." && r.wrong != "new" && r.wrong != "await", edits...)
	}
}

func (m *mender) suitsRespelling(r respelling, at int, span Span) bool {
	next := m.tokenFrom(at, span.End)
	switch {
	case m.tokens[next-1].End != span.End:
		return false
	case r.right == "local" || r.right == "function":
		return plainKind(m.tokens[next].Kind) == TokenName && !m.tokens[next].StartsLine && m.takes(m.states[at].stack, TokenBreak)
	case r.right == "" && r.wrong != "pass":
		return !m.tokens[next].StartsLine
	case r.wrong == "=" && r.right == "==":
		return at == m.bad && !m.takes(m.states[at].stack, TokenBreak) && m.states[at].last != TokenDot && !m.startsLineAfterGap(at)
	case r.right == ":":
		return m.file.Options.Kind != Lua && at == m.bad
	case r.wrong == ":" && r.right == "=":
		return m.constructs[m.states[at].open].kind == TokenLeftBrace && !m.tokens[next].StartsLine
	case r.wrong == "==":
		return at == m.bad
	}
	return true
}

// startsLineAfterGap reports whether a token's line looks like a statement that the line before has run into.
func (m *mender) startsLineAfterGap(at int) bool {
	start := m.lineStart(at)
	return start < at && m.states[start+1].cost > m.states[start].cost
}

// spaced makes an edit, with the spaces that keep a word apart from its neighbours.
func (m *mender) spaced(span Span, text string) Edit {
	source := m.file.Text
	switch {
	case text == "":
		for byteAt(source, int(span.End)) == ' ' {
			span.End++
		}
	case inName[text[0]]:
		if span.Start > 0 && !isSpace(source[span.Start-1]) && source[span.Start-1] != '(' {
			text = " " + text
		}
		if int(span.End) < len(source) && !isSpace(source[span.End]) && (text != "end" || inName[source[span.End]]) {
			text += " "
		}
	}
	return Edit{span, text}
}

// tokenFrom returns the first token, from an index on, that starts at an offset or later.
func (m *mender) tokenFrom(at int, offset int32) int {
	for ; at < len(m.tokens)-1 && m.tokens[at].Start < offset; at++ {
		m.steps--
	}
	return at
}

// tryEdits tries the repair that some edits of the text make, and offers them to the user if they keep its meaning.
func (m *mender) tryEdits(span Span, message string, offer bool, edits ...Edit) {
	r := repair{cost: costHabit, report: Error{Span: span, Code: codeSyntax, Message: message}}
	if offer {
		r.report.Repair = edits
	}
	m.tryWith(r, edits)
}

func (m *mender) tryWith(r repair, edits []Edit) {
	at, _ := slices.BinarySearchFunc(m.tokens, edits[0].Start, func(t Token, offset int32) int { return int(t.Start - offset) })
	for _, edit := range edits {
		at = m.tokenFrom(at, edit.Start)
		s := splice{at: at, drop: m.tokenFrom(at, edit.End) - at}
		span, scanner := edit.Span, Scanner{text: edit.Text, first: -1}
		if s.drop > 0 {
			span.End = min(span.End, m.tokens[at+s.drop-1].End)
		}
		var token Token
		for scanner.next(&token); token.Kind != TokenEOF && !token.Kind.IsComment(); scanner.next(&token) {
			startsLine := len(s.insert) == 0 && s.drop > 0 && m.tokens[at].StartsLine
			s.insert, span.Start = append(s.insert, Token{Span: span, Kind: token.Kind, StartsLine: startsLine, supplied: true}), span.End
		}
		r.splices, at = append(r.splices, s), at+s.drop
	}
	if r.splices[0].at <= m.bad {
		m.try(r)
	}
}

// tryWords tries a misspelt keyword, and a keyword used as a name.
func (m *mender) tryWords(at int) {
	token, text := m.tokens[at], m.file.Source(m.tokens[at])
	if token.Kind.IsKeyword() && at >= m.bad-1 && !m.takes(m.states[at].stack, wordTypeof) &&
		(!token.StartsLine || m.tokens[at+1].Kind == TokenAssign) {
		message := quote(text) + " is a reserved word, so it cannot be a name"
		if m.states[at].last == TokenDot || m.constructs[m.states[at].open].kind == TokenLeftBrace {
			message += "; as a key, write `[\"" + text + "\"]`"
		}
		cost := int32(costDrop)
		if m.states[at].last == TokenDot && m.endBefore(at) == token.Start || m.tokens[at+1].Kind == TokenAssign {
			cost = costHabit
		}
		token.Kind = TokenName
		m.try(repair{splices: []splice{{at, 1, []Token{token}}}, cost: cost, report: Error{Span: token.Span, Code: codeSyntax, Message: message}})
	}
	if plainKind(m.tokens[at].Kind) != TokenName {
		return
	}
	for kind := TokenAnd; kind <= TokenWhile; kind++ {
		if isMisspelling(text, kind.String()) && m.takes(m.states[at].stack, kind) {
			m.tryEdits(token.Span, "did you mean `"+kind.String()+"`, not "+quote(text)+"?", true, Edit{token.Span, kind.String()})
		}
	}
}

// isMisspelling reports whether a name is a keyword in another case, or with one slip of the fingers.
func isMisspelling(name, keyword string) bool {
	if strings.EqualFold(name, keyword) {
		return true
	}
	shortest := min(len(name), len(keyword))
	for name != "" && keyword != "" && name[0] == keyword[0] {
		name, keyword = name[1:], keyword[1:]
	}
	for name != "" && keyword != "" && name[len(name)-1] == keyword[len(keyword)-1] {
		name, keyword = name[:len(name)-1], keyword[:len(keyword)-1]
	}
	swapped := len(name) == 2 && len(keyword) == 2 && name[0] == keyword[1] && name[1] == keyword[0]
	return swapped || shortest >= 4 && len(name) <= 1 && len(keyword) <= 1
}

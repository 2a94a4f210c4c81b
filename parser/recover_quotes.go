package parser

import "strings"

func unclosedString(quote byte) string {
	return "missing `" + string(rune(quote)) + "` to close this string; a string in quotes ends on its own line"
}

// tryQuotes looks for where a quote is missing on a line that ends inside a string. Any string on the line may be the
// one at fault, since each quote after the missing one has swapped its role.
func (m *mender) tryQuotes() {
	const mostStrings, mostEnds, longestLine = 16, 48, 2000
	end := m.lineEnd(m.bad)
	if end == 0 || !m.tokens[end-1].Unclosed || m.tokens[end-1].Kind != TokenUnknown {
		return
	}
	start := max(m.lineStart(m.bad), m.bad-longestLine)
	for at := start; at <= m.bad && m.steps > m.floor; at++ { // The quote may be an apostrophe in another language's comment.
		if m.tryComments(at); m.best.splices != nil {
			return
		}
	}
	text, lineEnd := m.file.Text, m.tokens[end-1].End
	first, tried := min(m.bad, end-1), 0
	for at := first; at >= start && tried < mostStrings && lineEnd-m.tokens[at].Start < longestLine; at-- {
		token := m.tokens[at]
		if token.supplied || token.Kind != TokenString && !token.Unclosed {
			continue
		}
		first, tried = at, tried+1
		for stop, ends := token.End, 0; stop > token.Start && ends < mostEnds; stop-- {
			if stop == lineEnd || stop < token.End && mayEndString(text, stop) {
				m.tryQuoteAt(at, end, stop)
				ends++
			}
		}
	}
	// Failing that, take the rest of the line for one string, and let the search finish the statement.
	if m.best.splices == nil || m.best.reach < min(m.lineEnd(end), len(m.tokens)-1) {
		if token := m.tokens[first]; token.Kind == TokenString || token.Unclosed {
			m.best, m.trail = trial{}, m.trail[:0]
			m.tryQuoteAt(first, end, lineEnd)
		}
	}
}

// mayEndString reports whether a closing quote would be natural at an offset.
func mayEndString(text string, at int32) bool {
	return strings.IndexByte(",)]}.; ", text[at]) >= 0 && text[at-1] != '\\' && (text[at] != ' ' || text[at-1] != ' ')
}

// tryQuoteAt closes the string at a token after some text, and reads the rest of its line anew.
func (m *mender) tryQuoteAt(at, end int, stop int32) {
	text, start, lineEnd := m.file.Text, m.tokens[at].Start, m.tokens[end-1].End
	tokens := []Token{{Span: Span{start, stop}, Kind: TokenString, StartsLine: m.tokens[at].StartsLine, Unclosed: true}}
	scanner := Scanner{text: text[:lineEnd], at: int(stop), first: -1}
	cost := int32(costHabit)
	for token := scanner.Next(); token.Kind != TokenEOF; token = scanner.Next() {
		if m.steps--; token.Unclosed {
			return
		}
		if !token.Kind.IsComment() {
			tokens = append(tokens, token)
		}
	}
	if text[stop-1] == ' ' || byteAt(text, int(stop)) == ' ' {
		cost++
	}
	m.try(repair{splices: []splice{{at, end - at, tokens}}, cost: cost, doubtful: Span{start, lineEnd}, report: Error{
		Span{start, stop}, codeSyntax, unclosedString(text[start]), []Edit{insertion(stop, text[start:start+1])},
	}})
}

// cutLongBracket reports a long string or comment that is never closed. It returns where to read on: at the first line
// that looks like a declaration at the top level.
func cutLongBracket(file *File, token Token) (end int32) {
	const mostCuts = 4 // Each has been scanned to the end of the file.
	open, what := int(token.Start), "string"
	if token.Kind == TokenLongComment {
		open, what = open+len("--"), "comment"
	}
	level := longBracketLevel(file.Text, open)
	end = token.End
	for _, start := range [...]string{"\nlocal ", "\nfunction ", "\nreturn "} {
		if i := strings.Index(file.Text[open:end], start); i >= 0 && len(file.Errors) < mostCuts {
			end = int32(open + i)
		}
	}
	file.fail(Span{token.Start, int32(open + level + 2)}, "missing `]"+strings.Repeat("=", min(level, 20))+"]` to close this long "+what)
	file.Repaired, file.Skipped = append(file.Repaired, Span{token.Start, end}), append(file.Skipped, Span{token.Start, end})
	return end
}

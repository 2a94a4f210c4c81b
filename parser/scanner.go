package parser

import "strings"

const byteOrderMark = "\xef\xbb\xbf"

// Scanner splits any text into tokens and comments. It never fails and never allocates.
type Scanner struct {
	text  string
	at    int
	first int // where the text starts, after any byte-order mark
}

// NewScanner returns a scanner at the start of text.
func NewScanner(text string) Scanner {
	first := len(text) - len(strings.TrimPrefix(text, byteOrderMark))
	return Scanner{text: text, at: first, first: first}
}

// Seek moves to an offset that is not inside a token or comment.
func (s *Scanner) Seek(offset int32) {
	s.at = min(max(int(offset), s.first), len(s.text))
	for s.at > s.first && isSpace(s.text[s.at-1]) { // Back to the last token, to see whether a line starts.
		s.at--
	}
}

// Next returns the next token or comment. At the end of the text it returns TokenEOF, again and again.
func (s *Scanner) Next() Token {
	var token Token
	s.next(&token)
	if token.Kind >= wordAccess {
		token.Kind = TokenName
	}
	return token
}

// next is Next, but tells the contextual words from other names. It fills a token in place, since copying one whose
// fields were just set stalls the processor.
func (s *Scanner) next(token *Token) {
	text, at := s.text, s.at
	startsLine := at == s.first
	for ; at < len(text) && isSpace(text[at]); at++ {
		startsLine = startsLine || isLineBreak(text[at])
	}
	kind, end, unclosed := TokenEOF, at, false
	switch {
	case at == len(text):
	case isDigit(text[at]):
		kind, end = TokenNumber, numberEnd(text, at)
	case inName[text[at]]:
		for end++; end < len(text) && inName[text[end]]; {
			end++
		}
		kind = wordKind(text[at:end])
	case at == s.first && text[at] == '#':
		kind, end = TokenShebang, lineEnd(text, at)
	default:
		kind, end, unclosed = scanSymbol(text, at)
	}
	token.Start, token.End, token.Kind, token.StartsLine, token.Unclosed, s.at = int32(at), int32(end), kind, startsLine, unclosed, end
}

// scanSymbol reads a token that starts with punctuation.
func scanSymbol(text string, at int) (kind TokenKind, end int, unclosed bool) {
	c, second := text[at], byteAt(text, at+1)
	switch {
	case c == '-' && second == '-':
		if level := longBracketLevel(text, at+2); level >= 0 {
			end, unclosed = longBracketEnd(text, at+2, level)
			return TokenLongComment, end, unclosed
		}
		return TokenComment, lineEnd(text, at), false
	case c == '"' || c == '\'':
		end, unclosed = quotedEnd(text, at)
		return TokenString, end, unclosed
	case c == '[':
		if level := longBracketLevel(text, at); level >= 0 {
			end, unclosed = longBracketEnd(text, at, level)
			return TokenLongString, end, unclosed
		}
	case c == '.' && isDigit(second):
		return TokenNumber, numberEnd(text, at), false
	case c == '`':
		if end, unclosed = quotedEnd(text, at); !unclosed {
			return TokenBackticks, end, false
		}
	}
	if continuesSymbol[second] {
		for _, kind := range longSymbols[c] {
			if strings.HasPrefix(text[at:], tokenNames[kind]) {
				return kind, at + len(tokenNames[kind]), false
			}
		}
	}
	return max(shortSymbols[c], TokenUnknown), at + 1, false
}

var (
	inName          [256]bool // LuaJIT takes any byte past ASCII for a letter
	continuesSymbol [256]bool
	shortSymbols    [256]TokenKind
	longSymbols     [256][]TokenKind // by first byte, the longest first
)

func init() {
	for c := range inName {
		inName[c] = c == '_' || isDigit(byte(c)) || 'a' <= c|0x20 && c|0x20 <= 'z' || c >= 0x80
	}
	for size := 3; size > 0; size-- {
		for kind := TokenPlus; kind <= TokenAt; kind++ {
			switch name := tokenNames[kind]; {
			case len(name) != size:
			case size == 1:
				shortSymbols[name[0]] = kind
			default:
				longSymbols[name[0]], continuesSymbol[name[1]] = append(longSymbols[name[0]], kind), true
			}
		}
	}
}

func isDigit(c byte) bool     { return c-'0' < 10 }
func isSpace(c byte) bool     { return c == ' ' || c-'\t' <= '\r'-'\t' }
func isLineBreak(c byte) bool { return c == '\n' || c == '\r' }

func byteAt(text string, at int) byte {
	if at < len(text) {
		return text[at]
	}
	return 0
}

// lineEnd returns the offset of the first line break from at on, or the length of the text.
func lineEnd(text string, at int) int {
	// Bounded steps keep this linear in a file that has only one of the two bytes.
	const step = 256
	for ; at < len(text); at += step {
		part := text[at:min(at+step, len(text))]
		feed := strings.IndexByte(part, '\n')
		if feed >= 0 {
			part = part[:feed]
		}
		if i := strings.IndexByte(part, '\r'); i >= 0 {
			return at + i
		}
		if feed >= 0 {
			return at + feed
		}
	}
	return len(text)
}

// numberEnd reads as Lua does: whatever could belong to a number, well formed or not.
func numberEnd(text string, at int) int {
	exponent := byte('e')
	if text[at] == '0' && byteAt(text, at+1)|0x20 == 'x' {
		exponent = 'p'
	}
	for at++; at < len(text); at++ {
		c := text[at]
		if signed := (c == '+' || c == '-') && text[at-1]|0x20 == exponent; !signed && !inName[c] && c != '.' {
			break
		}
	}
	return at
}

// quotedEnd finds the end of a short string. One that is not closed ends with its line.
func quotedEnd(text string, at int) (end int, unclosed bool) {
	quote := text[at]
	for at++; at < len(text); at++ {
		switch c := text[at]; {
		case c == quote:
			return at + 1, false
		case isLineBreak(c):
			return at, true
		case c == '\\' && at+1 < len(text):
			at++
			if isLineBreak(text[at]) {
				at += lineBreakSize(text, at) - 1
			} else if text[at] == 'z' {
				for at+1 < len(text) && isSpace(text[at+1]) {
					at++
				}
			}
		}
	}
	return len(text), true
}

// lineBreakSize measures the line break at an offset as Lua's strings do, where LF CR is one break too.
func lineBreakSize(text string, at int) int {
	if next := byteAt(text, at+1); isLineBreak(next) && next != text[at] {
		return 2
	}
	return 1
}

// longBracketLevel counts the `=` of the opening long bracket at an offset. It is -1 if there is none.
func longBracketLevel(text string, at int) int {
	if byteAt(text, at) != '[' {
		return -1
	}
	level := 0
	for byteAt(text, at+1+level) == '=' {
		level++
	}
	if byteAt(text, at+1+level) != '[' {
		return -1
	}
	return level
}

func longBracketEnd(text string, at, level int) (end int, unclosed bool) {
	for at += level + 2; ; {
		i := strings.IndexByte(text[at:], ']')
		if i < 0 {
			return len(text), true
		}
		at += i + 1
		signs := at
		for byteAt(text, at) == '=' {
			at++
		}
		if at-signs == level && byteAt(text, at) == ']' {
			return at + 1, false
		}
	}
}

package parser

import "tua/parser/internal/grammar"

// A stack this deep holds more than maxNesting levels, whatever they are.
const maxStackDepth = grammar.MaxDepth - 2

// state is all that the mender knows between two tokens.
type state struct {
	stack   grammar.Stack
	open    int32 // the innermost construct
	cost    int32 // of the layout so far, and in a trial of the repair
	line    int16 // the indentation of the current line
	sibling int16 // that of the last statement or item to start a line in the construct
	last    TokenKind
}

// construct is an open block or bracket. The first stands for the file.
type construct struct {
	outer           int32
	opener, clause  int32 // the indexes of its first token, and of its last `else` or `elseif`; -1 in a trial
	indent, sibling int16 // of its first line, and what the outer construct had for state.sibling
	depth           int16
	kind            TokenKind
	awaitsDo        bool
	supplied        bool // so its indentation is a guess
}

const noIndent = -2

// What layout costs, on the scale where supplying a token costs about ten.
const (
	costMisaligned   = 12 // a statement out of line with the last, or a closer with its opener
	costUnindented   = 8  // a line that goes on with a statement or a list, but is no deeper
	costHanging      = 2  // a bracket closed deeper than it was opened
	costSwallowed    = 25 // a line that is read as the rest of an unfinished one
	costEmptyOpening = 30 // a supplied opener that the next lines are not inside
)

// advance moves a state past a token, and reports whether the grammar takes it.
func (m *mender) advance(s *state, token *Token, at int) bool {
	m.steps--
	stack, kind := m.step(s.stack, token)
	if kind == TokenUnknown {
		return false
	}
	if token.StartsLine && kind != TokenEOF {
		if indent := indentBefore(m.file.Text, token.Start); indent != noIndent {
			s.line = indent
			s.cost += m.layoutCost(s, kind)
		}
	}
	inner := m.constructs[s.open]
	switch kind {
	case TokenIf:
		if m.takes(s.stack, TokenBreak) { // Luau's `if` expression has no `end`.
			m.open(s, kind, token, at)
		}
	case TokenDo:
		if !inner.awaitsDo {
			m.open(s, kind, token, at)
			break
		}
		inner.awaitsDo = false
		m.replaceOpen(s, inner)
	case TokenLeftParen, TokenLeftBrace, TokenLeftBracket, TokenFunction, TokenWhile, TokenFor, TokenRepeat, wordEnum:
		m.open(s, kind, token, at)
	case TokenElse, TokenElseif:
		if m.takes(s.stack, TokenEnd) {
			inner.clause = int32(at)
			m.replaceOpen(s, inner)
		}
	case TokenEnd, TokenUntil, TokenRightParen, TokenRightBrace, TokenRightBracket:
		s.open, s.sibling = inner.outer, inner.sibling
		if kind == TokenRightParen && !token.StartsLine {
			s.line = min(s.line, inner.indent) // A block that opens later on this line belongs to where the statement began.
		}
	}
	s.stack, s.last = stack, kind
	return true
}

func (m *mender) open(s *state, kind TokenKind, token *Token, at int) {
	opened := construct{
		outer: s.open, opener: int32(at), clause: int32(at), indent: s.line, sibling: s.sibling, kind: kind,
		depth: m.constructs[s.open].depth + 1, awaitsDo: kind == TokenWhile || kind == TokenFor, supplied: token.supplied && !token.StartsLine,
	}
	if opened.supplied {
		opened.indent = min(s.line, max(s.sibling, m.constructs[s.open].indent))
	}
	m.replaceOpen(s, opened)
}

func (m *mender) replaceOpen(s *state, inner construct) {
	s.open, s.sibling = int32(len(m.constructs)), noIndent
	m.constructs = append(m.constructs, inner)
}

// layoutCost prices the indentation of a line that starts with a kind of token.
func (m *mender) layoutCost(s *state, kind TokenKind) int32 {
	inner := &m.constructs[s.open]
	switch {
	case m.swallows(s, kind):
		return costSwallowed
	case isCloser(kind) || kind == TokenElse || kind == TokenElseif:
		return closerCost(s.line, inner, kind)
	case kind == tokenLabelStart:
		return 0
	}
	sibling, outside := s.sibling, s.line <= inner.indent
	statement := startsStatement(kind) && m.takes(s.stack, TokenBreak)
	if !statement && !isBracket(inner.kind) && inner.kind != wordEnum {
		if startsStatement(kind) && s.line <= max(sibling, inner.indent) {
			return costUnindented
		}
		return 0
	}
	switch s.sibling = s.line; {
	case outside && inner.supplied:
		return costEmptyOpening
	case statement && (sibling == noIndent && outside || sibling != noIndent && s.line != sibling):
		return costMisaligned
	case !statement && outside && (sibling == noIndent || sibling > inner.indent):
		return costUnindented
	}
	return 0
}

// swallows reports whether the last line takes in the start of the next in a way that working code almost never does.
func (m *mender) swallows(s *state, next TokenKind) bool {
	return s.last == TokenDot || s.last == TokenColon || next == TokenIf && !m.takes(s.stack, TokenBreak)
}

func closerCost(indent int16, inner *construct, kind TokenKind) int32 {
	switch {
	case indent == inner.indent || inner.supplied && indent > inner.indent:
		return 0
	case indent > inner.indent && !kind.IsKeyword():
		return costHanging
	}
	return costMisaligned
}

// indentBefore measures the white space from the start of a line to an offset. It is noIndent if more is there.
func indentBefore(text string, offset int32) int16 {
	const tabWidth, widest = 8, 1000
	indent := int16(0)
	for ; offset > 0 && indent < widest; offset-- {
		switch text[offset-1] {
		case ' ':
			indent++
		case '\t':
			indent += tabWidth
		case '\n', '\r':
			return indent
		default:
			return noIndent
		}
	}
	return indent
}

func isCloser(kind TokenKind) bool {
	return kind == TokenEnd || kind == TokenUntil || kind == TokenRightParen || kind == TokenRightBrace || kind == TokenRightBracket
}

func isBracket(kind TokenKind) bool {
	return kind == TokenLeftParen || kind == TokenLeftBrace || kind == TokenLeftBracket
}

func startsStatement(kind TokenKind) bool {
	switch kind {
	case TokenName, TokenLocal, TokenIf, TokenReturn, TokenFunction, TokenFor, TokenWhile, TokenRepeat, TokenDo, TokenBreak:
		return true
	}
	return kind != wordIs && plainKind(kind) == TokenName
}

// sameFuture reports whether the rest of the file costs the same from two states.
func (m *mender) sameFuture(a, b state) bool {
	if a.line != b.line || a.sibling != b.sibling || !m.Same(a.stack, b.stack) {
		return false
	}
	for x, y := a.open, b.open; x != y; x, y = m.constructs[x].outer, m.constructs[y].outer {
		if p, q := &m.constructs[x], &m.constructs[y]; p.indent != q.indent || p.sibling != q.sibling || p.supplied != q.supplied {
			return false
		}
	}
	return true
}

package parser

import (
	"fmt"
	"slices"
)

// Recovery turns the tokens of a broken file into tokens that the grammar takes, so tree-sitter parses once and never
// meets an error.
//
// The mender runs the grammar's table to the first token that cannot come next. On the way it prices every line
// whose indentation disagrees with how the tokens pair up (recover_layout.go). It then tries repairs at that token, at
// the lines just before it and at the lines that were priced: known habits from other languages, the tokens that finish
// what is open, tokens that open something, and drops (recover_search.go). Each is followed through the rest of the
// file. The one that gets furthest wins, and among those the one whose edits and layout cost least. Then the mender goes
// on to the next error. All its work is counted in steps, so its result never depends on a clock.
type mender struct {
	*recognizer
	file       *File
	lines      *Lines
	tokens     []Token // with the repairs so far
	states     []state // before each token, up to the one in error
	constructs []construct
	steps      int // left in the budget
	search
	accidents []accident
}

// accident is a place that has been reported, so that what follows from it is not.
type accident struct {
	firstLine, lastLine int
	habit               bool
}

// splice replaces some tokens.
type splice struct {
	at, drop int
	insert   []Token
}

// repair is a way past an error. One without a report gets it from describe.
type repair struct {
	splices  []splice // in order
	cost     int32
	report   Error
	doubtful Span // text that may have been misread, beside what is spliced
}

const (
	maxRepairs     = 3 * maxErrors
	stepsPerFile   = 2_000_000
	stepsPerRepair = 40_000
	stepsPerToken  = 8 // added to both budgets
)

// mend returns tokens that the grammar takes, unless it refuses the file.
func (p *parse) mend(file *File) []Token {
	m := &p.mender
	m.recognizer, m.file, m.lines = &p.recognizer, file, NewLines(file.Text)
	defer func() { m.file, m.lines, m.best = nil, nil, trial{} }()
	m.reset()
	m.tokens, m.steps = append(m.tokens[:0], p.tokens...), stepsPerFile+stepsPerToken*len(p.tokens)
	m.states, m.constructs = append(m.states[:0], state{sibling: noIndent}), append(m.constructs[:0], construct{indent: -1})
	m.accidents = m.accidents[:0]
	for _, span := range file.Repaired {
		m.accidents = append(m.accidents, accident{firstLine: m.lines.Line(span.Start), lastLine: m.lines.Line(span.End)})
	}
	for repairs := 0; !m.advanceToError(); repairs++ {
		bad := len(m.states) - 1
		switch {
		case m.Depth(m.states[bad].stack) >= maxStackDepth:
			file.refuse(m.tokens[bad].Span, tooDeep)
			return nil
		case len(file.Errors) >= maxErrors || repairs >= maxRepairs:
			return m.giveUp(bad, tooManyErrors)
		case m.steps < 0:
			return m.giveUp(bad, fmt.Sprintf("the rest of this file was not read; recovery reached its limit of %d steps", stepsPerFile))
		}
		best := m.findRepair(bad)
		if best.splices == nil {
			return m.giveUp(bad, m.unexpected(bad).Message)
		}
		if m.apply(best.repair, bad); best.accepted {
			break
		}
	}
	return m.tokens
}

// advanceToError extends the states as far as the grammar allows, and reports whether that is the whole file.
func (m *mender) advanceToError() (accepted bool) {
	for at := len(m.states) - 1; at < len(m.tokens); at++ {
		next := m.states[at]
		if !m.advance(&next, &m.tokens[at], at) {
			return false
		}
		m.states = append(m.states, next)
	}
	return true
}

// giveUp skips the rest of the file, and closes what is open.
func (m *mender) giveUp(bad int, message string) []Token {
	last := len(m.tokens) - 1
	closers, complete := m.completion(m.states[bad].stack, 4*maxStackDepth)
	if !complete {
		m.file.refuse(m.tokens[bad].Span, message)
		return nil
	}
	m.file.fail(m.tokens[bad].Span, message)
	m.splice(splice{bad, last - bad, supply(closers...)}, true)
	return m.tokens
}

func supply(kinds ...TokenKind) []Token {
	tokens := make([]Token, len(kinds))
	for i, kind := range kinds {
		tokens[i] = Token{Span: unplaced, Kind: kind, supplied: true}
	}
	return tokens
}

// unplaced is the span of a supplied token until its repair is chosen.
var unplaced = Span{-1, -1}

func (m *mender) apply(r repair, bad int) {
	habit := r.report.Message != ""
	if !habit {
		r.report = m.describe(r.splices[0], bad)
	}
	if m.inClass(r.splices[0], bad) && r.report.Code == codeSyntax {
		r.report.Code = codeClass
	}
	m.report(r.report, r.splices[0], habit)
	for _, s := range slices.Backward(r.splices) {
		m.splice(s, !habit || len(s.insert) == 0 || s.drop > 2)
	}
	if r.doubtful != (Span{}) {
		m.file.Repaired, m.file.Skipped = append(m.file.Repaired, r.doubtful), append(m.file.Skipped, r.doubtful)
	}
	m.states = m.states[:r.splices[0].at+1]
}

// report records an error unless its line has one. Each habit is a mistake of its own, so those may share a line.
func (m *mender) report(e Error, first splice, habit bool) {
	line := m.lines.Line(e.Start)
	now := accident{line, line, habit}
	if first.drop > 0 {
		now.lastLine = max(line, m.lines.Line(m.tokens[first.at+first.drop-1].End))
	}
	known := slices.ContainsFunc(m.accidents, func(a accident) bool {
		return a.firstLine <= line && line <= a.lastLine && (!habit || !a.habit)
	})
	if m.accidents = append(m.accidents, now); !known {
		m.file.add(e)
	}
}

// splice edits the tokens, and records where. Names among the dropped tokens may be lost.
func (m *mender) splice(s splice, losesNames bool) {
	m.steps -= len(m.tokens) / 16
	touched := m.place(s)
	if s.drop > 0 {
		dropped := Span{m.tokens[s.at].Start, m.tokens[s.at+s.drop-1].End}
		if touched.End = max(touched.End, dropped.End); losesNames {
			m.file.Skipped = append(m.file.Skipped, dropped)
		}
	}
	m.file.Repaired = append(m.file.Repaired, touched)
	m.tokens = slices.Replace(m.tokens, s.at, s.at+s.drop, s.insert...)
}

// place gives the supplied tokens their spans, and returns the text that the splice touches. A missing value takes
// the blanks where it would be typed, and a missing `end` comes after them, so a cursor there is inside both.
func (m *mender) place(s splice) Span {
	touched := Span{m.endBefore(s.at), m.endBefore(s.at)}
	if s.drop > 0 {
		touched = Span{m.tokens[s.at].Start, m.tokens[s.at].Start}
	}
	limit := m.tokens[s.at+s.drop].Start
	at, blanks := touched.Start, touched.Start
	if s.drop > 0 {
		blanks = m.tokens[s.at+s.drop-1].End
	}
	for blanks < limit && isSpace(m.file.Text[blanks]) && !isLineBreak(m.file.Text[blanks]) {
		blanks++
	}
	for i := range s.insert {
		token := &s.insert[i]
		switch {
		case token.Span != unplaced:
		case token.Kind == TokenName:
			token.Span = Span{at, max(at, blanks)}
		case isCloser(token.Kind) && s.drop == 0 && m.tokens[s.at].StartsLine:
			at = max(at, blanks, m.endOfIndented(s.at, m.constructs[m.states[s.at].open].indent, token.Kind != TokenRightParen))
			token.Span = Span{at, at}
		default:
			at = max(at, blanks)
			token.Span = Span{at, at}
		}
		at, touched.End = token.End, token.End
	}
	return touched
}

// endBefore returns where the token before an index ends.
func (m *mender) endBefore(at int) int32 {
	if at == 0 {
		return m.tokens[0].Start
	}
	return m.tokens[at-1].End
}

// endOfIndented returns the end of the lines before a token that belong to a construct with some indentation: the
// last line of code and the deeper comments after it, and with blank set, the blank lines too.
func (m *mender) endOfIndented(at int, indent int16, blank bool) int32 {
	next := m.tokens[at]
	line, last := m.lines.Line(m.endBefore(at)), m.lines.Line(next.Start)
	if next.Kind == TokenEOF {
		last++
	}
	end := m.lines.Span(line).End
	for line++; line < last; line++ {
		span := m.lines.Span(line)
		start := span.Start
		for start < span.End && isSpace(m.file.Text[start]) {
			start++
		}
		if start < span.End && indentBefore(m.file.Text, start) <= indent {
			break
		}
		if start < span.End || blank {
			end = span.End
		}
	}
	return min(end, next.Start)
}

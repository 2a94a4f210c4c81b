package parser

import (
	"slices"

	"tua/parser/internal/grammar"
)

// finishers are tried in this order to finish what is open: closers, then what lets a closer come.
var finishers = [...]TokenKind{
	TokenRightParen, TokenRightBracket, TokenRightBrace, TokenEnd, TokenUntil, TokenThen, TokenDo, TokenElse, tokenCut,
	TokenIn, TokenName, TokenGreater, TokenAssign, TokenComma, TokenLeftParen, TokenLeftBrace, TokenColon,
	TokenDoubleColon, wordFrom, TokenString, wordType, wordClass,
}

// completion returns the tokens that finish a file, up to a limit.
func (m *mender) completion(stack grammar.Stack, limit int) (kinds []TokenKind, complete bool) {
	defer m.Release(m.Mark())
	for !m.takes(stack, TokenEOF) {
		next := slices.IndexFunc(finishers[:], func(kind TokenKind) bool { return m.finishes(stack, kind) })
		if m.steps -= 4; next < 0 || len(kinds) == limit {
			return kinds, false
		}
		kinds = append(kinds, finishers[next])
		stack, _ = m.Shift(stack, m.terminals[finishers[next]])
	}
	return kinds, true
}

// finishes reports whether a finisher can come next, and would not merely make a value or a list longer.
func (m *mender) finishes(stack grammar.Stack, kind TokenKind) bool {
	switch {
	case !m.takes(stack, kind):
		return false
	case kind == TokenGreater:
		return !m.takes(stack, TokenAnd)
	case kind == TokenComma:
		return m.takes(stack, TokenAnd) // Only a numeric `for` needs one.
	}
	return true
}

// phrase is something to supply after finishing part of what is open, for the tokens that follow to go on with.
type phrase struct {
	kinds []TokenKind
	cost  int32
}

var phrases = [...]phrase{
	{[]TokenKind{TokenComma}, 7},
	{[]TokenKind{TokenAssign}, 9},
	{[]TokenKind{TokenName}, 7},
	{[]TokenKind{tokenCut}, 6},
	{[]TokenKind{TokenLeftParen}, 13},
	{[]TokenKind{TokenLeftBrace}, 13},
	{[]TokenKind{TokenFunction, TokenLeftParen, TokenRightParen}, 14},
	{[]TokenKind{TokenDo}, 13},
	{[]TokenKind{TokenIf, TokenName, TokenThen}, 14},
	{[]TokenKind{TokenIf}, 14},
	{[]TokenKind{TokenConcat}, 12},
	{[]TokenKind{TokenLeftBracket}, 13},
	{[]TokenKind{TokenRepeat}, 14},
	{[]TokenKind{TokenColon}, 13},
	{[]TokenKind{TokenColon, TokenName}, 14},
}

const (
	costFinisher    = 10
	costPlaceholder = 5
	costDrop        = 12
	costDropLine    = 30
	maxPhrases      = 3
	maxFinishers    = 12
	nearLines       = 3
	maxSuspects     = 200
)

// finisherCost prices the last of some finishers. Those that complete a half-typed line are cheap.
func finisherCost(kinds []TokenKind) int32 {
	switch last := len(kinds) - 1; {
	case kinds[last] == TokenName || kinds[last] == tokenCut || kinds[last] == TokenLeftParen:
		return costPlaceholder
	case kinds[last] == TokenRightParen && last > 0 && kinds[last-1] == TokenLeftParen:
		return 1
	case kinds[last] == TokenEnd && last > 0 && (kinds[last-1] == TokenThen || kinds[last-1] == TokenDo):
		return costUnclosed - 1
	}
	return costFinisher
}

// findRepair returns the best way past the token in error, trying the likely ones first.
func (m *mender) findRepair(bad int) trial {
	m.search = search{bad: bad, nextLine: m.lineEnd(bad),
		floor: m.steps - stepsPerRepair - stepsPerToken*len(m.tokens), trail: m.trail[:0], scratch: m.scratch}
	near, suspects := m.nearPlaces(), m.suspects()
	if m.tryHabits(near, true); m.best.splices != nil {
		return m.best
	}
	if last := len(m.tokens) - 1; bad == last {
		finish, _ := m.completion(m.states[bad].stack, 4*maxStackDepth)
		m.unclosed = min(len(finish), longestFinish)
		m.try(repair{splices: []splice{{bad, 0, supply(finish...)}}, cost: costUnclosed * int32(len(finish))})
	} else {
		m.try(repair{splices: []splice{{bad, 1, nil}}, cost: m.dropCost(bad, 1)})
	}
	for _, at := range slices.Concat(near, suspects) {
		m.tryInsertions(at, 0, 0, 0)
	}
	m.tryHabits(near, false)
	for _, at := range slices.Concat(near, suspects) {
		m.tryInsertions(at, 0, 0, 1)
	}
	m.tryDrops(suspects)
	for depth := 2; depth <= maxPhrases && !m.isFlawless(slices.Min(near)); depth++ {
		for _, at := range near {
			if depth == 2 || !m.best.accepted {
				m.tryInsertions(at, 0, 0, depth)
			}
		}
		m.tryLineDrops(depth - 2)
	}
	return m.best
}

// isFlawless reports whether the best repair leaves no error, and no odd layout from a token to well past the repair.
func (m *mender) isFlawless(from int) bool {
	const lines = 20
	if !m.best.accepted {
		return false
	}
	cost := m.best.total
	if len(m.trail) > lines {
		cost = m.trail[lines].cost
	}
	return cost-m.best.cost <= m.states[from].cost+costHanging
}

// nearPlaces lists where any repair is worth trying: at the error, at the starts of the last lines, and after lines
// that swallow the next.
func (m *mender) nearPlaces() []int {
	const farthest = 5000
	places, lines := []int{m.bad}, 0
	for at := m.bad - 1; at > max(0, m.bad-farthest) && len(places) < 2*nearLines; at-- {
		if m.tokens[at].StartsLine && (lines < nearLines || m.swallows(&m.states[at], m.tokens[at].Kind)) {
			places, lines = append(places, at), lines+1
		}
	}
	return places
}

// suspects lists, earliest first, the lines whose layout is odd, back to the last statement at the left margin.
// It ends with the comma before a `name =` in error, where a call in a table may have been left open.
func (m *mender) suspects() []int {
	var places []int
	for at, margins := m.bad-1, 0; at >= 0 && margins < 2; at-- {
		if m.steps--; !m.tokens[at].StartsLine {
			continue
		}
		if m.states[at+1].cost > m.states[at].cost {
			if places = append(places, at); m.states[at].last == TokenComma {
				places = append(places, at-1)
			}
		}
		if m.states[at].open == 0 && m.states[at+1].line == 0 {
			margins++
		}
	}
	slices.Reverse(places)
	places = places[:min(len(places), maxSuspects)]
	if m.tokens[m.bad].Kind == TokenAssign && m.bad > 1 && m.tokens[m.bad-2].Kind == TokenComma {
		places = append(places, m.bad-2)
	}
	return places
}

// tryInsertions drops some tokens, finishes any part of what is open there, and adds exactly depth phrases.
func (m *mender) tryInsertions(at, drop int, cost int32, depth int) {
	if m.hopeless(at, cost+costPlaceholder*int32(max(depth, 1-drop))) {
		return
	}
	stack := m.states[at].stack
	finish, _ := m.completion(stack, maxFinishers)
	kinds := make([]TokenKind, 0, 32)
	for done := 0; ; done++ {
		m.tryPhrases(splice{at: at, drop: drop}, append(kinds[:0], finish[:done]...), stack, cost, depth)
		if done == len(finish) {
			return
		}
		stack, _ = m.Shift(stack, m.terminals[finish[done]])
		cost += finisherCost(finish[:done+1])
	}
}

func (m *mender) tryPhrases(s splice, kinds []TokenKind, stack grammar.Stack, cost int32, depth int) {
	if m.steps--; m.hopeless(s.at, cost+costPlaceholder*int32(depth)) {
		return
	}
	if depth == 0 {
		if _, kind := m.step(stack, &m.tokens[s.at+s.drop]); kind != TokenUnknown && len(kinds)+s.drop > 0 {
			s.insert = supply(kinds...)
			m.try(repair{splices: []splice{s}, cost: cost})
		}
		return
	}
	for _, p := range phrases {
		if !m.suits(p, kinds, stack) {
			continue
		}
		next, ok := stack, true
		for i := 0; ok && i < len(p.kinds); i++ {
			next, ok = m.Shift(next, m.terminals[p.kinds[i]])
		}
		if ok {
			m.tryPhrases(s, append(kinds, p.kinds...), next, cost+p.cost, depth-1)
		}
	}
}

// suits leaves out the phrases that could only lead to what the language lacks, or to what another repair has.
func (m *mender) suits(p phrase, before []TokenKind, stack grammar.Stack) bool {
	switch p.kinds[0] {
	case TokenColon:
		return m.file.Options.Kind != Lua && len(before) == 0 && !m.takes(stack, TokenDot)
	case TokenIf:
		return m.takes(stack, TokenBreak)
	case tokenCut:
		return len(before) == 0
	}
	return true
}

func (m *mender) dropCost(at, count int) int32 {
	cost := int32(costDrop - 4)
	for _, token := range m.tokens[at : at+count] {
		if cost += 4; plainKind(token.Kind) == TokenName || token.Kind == TokenString || token.Kind == TokenNumber {
			cost += 3
		}
	}
	if at < m.bad && (m.tokens[at+count].StartsLine || m.tokens[at+count].Kind == TokenEOF) {
		cost += costDrop // The end of a line is more likely unfinished than surplus.
	}
	return cost
}

// tryDrops drops or replaces a few tokens at the error, and drops the closers whose layout is odd.
func (m *mender) tryDrops(suspects []int) {
	for _, at := range suspects {
		if isCloser(m.tokens[at].Kind) {
			m.tryInsertions(at, 1, costDrop, 0)
		}
	}
	if m.bad == len(m.tokens)-1 {
		return
	}
	for at := m.bad; at >= max(m.bad-2, 0); at-- {
		for count := 1; count <= 3 && at+count < len(m.tokens) && (count == 1 || !m.tokens[at+count-1].StartsLine); count++ {
			m.tryInsertions(at, count, m.dropCost(at, count), 0)
		}
	}
	if finish, _ := m.completion(m.states[m.bad].stack, 1); len(finish) > 0 && finisherCost(finish) == costFinisher {
		m.try(repair{splices: []splice{{m.bad, 1, supply(finish...)}}, cost: m.dropCost(m.bad, 1) + 2})
	}
	m.tryInsertions(m.bad, 1, m.dropCost(m.bad, 1), 1)
}

// tryLineDrops drops the rest of the line in error, or all of it.
func (m *mender) tryLineDrops(depth int) {
	if m.bad == len(m.tokens)-1 || m.hopeless(m.bad, costDropLine) {
		return
	}
	start, end := m.lineStart(m.bad), m.lineEnd(m.bad)
	m.tryInsertions(m.bad, end-m.bad, costDropLine, depth)
	if start < m.bad {
		m.tryInsertions(start, end-start, costDropLine+costDrop, depth)
	}
}

// lineStart returns the first token on the line of another.
func (m *mender) lineStart(at int) int {
	for ; at > 0 && !m.tokens[at].StartsLine; at-- {
		m.steps--
	}
	return at
}

// lineEnd returns the token after the last on the line of another.
func (m *mender) lineEnd(at int) int {
	last := len(m.tokens) - 1
	for at++; at < last && !m.tokens[at].StartsLine; at++ {
		m.steps--
	}
	return min(at, last)
}

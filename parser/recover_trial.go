package parser

import "sort"

// trial is a repair, and how the rest of the file went with it.
type trial struct {
	repair
	reach    int   // the token at which the next error is
	total    int32 // the cost of the repair and of the layout up to there
	accepted bool  // there is no next error
}

// search is the state of the hunt for one repair.
type search struct {
	bad      int // the token in error
	nextLine int // the first token after its line
	unclosed int // how many tokens would finish the file, if its end is in error
	floor    int // of the step budget
	best     trial
	// trail holds the best trial's state after the first token of each line. A trial that comes to the same state
	// need go no further, and nor need one that has fallen far behind.
	trail, scratch []footprint
}

type footprint struct {
	at int
	state
}

const (
	costUnclosed  = 9  // each token that the file still lacks at its end
	costNextError = 60 // the most that getting past another error is worth
	maxCatchUp    = 40 // the most that a trial is expected to gain from better layout further on
	longestFinish = 64
)

// margin returns how much more than the best trial's cost so far another may have spent, and still win.
func (m *mender) margin(soFar int32) int32 {
	margin := min(m.best.total-soFar, maxCatchUp)
	if m.best.reach < len(m.tokens)-1 {
		margin += costNextError
	}
	return margin
}

// hopeless reports whether a repair at a token already costs too much to be worth trying.
func (m *mender) hopeless(at int, cost int32) bool {
	if m.steps < m.floor {
		return true
	}
	if m.best.splices == nil || m.best.reach < m.nextLine {
		return false
	}
	spent := m.states[m.best.splices[0].at].cost + m.best.cost
	return m.states[at].cost+cost >= min(m.best.total+m.margin(m.best.total), max(spent, m.states[at].cost+m.best.cost)+m.margin(spent))
}

// try follows a repair through the file, and keeps it if it is the best so far.
func (m *mender) try(r repair) {
	stacks, constructs := m.Mark(), len(m.constructs)
	m.scratch = m.scratch[:0]
	result, ok := m.follow(r)
	if !ok || m.best.splices != nil && !m.beatsBest(result) {
		m.Release(stacks)
		m.constructs = m.constructs[:constructs]
		return
	}
	m.best, m.trail, m.scratch = result, m.scratch, m.trail
}

// beatsBest prefers the trial that gets further. But once both are past the line in error, the next error may be a
// second accident, which a dear repair must not hide: so getting past it is worth only so much.
func (m *mender) beatsBest(t trial) bool {
	switch {
	case t.reach == m.best.reach:
		return t.total < m.best.total
	case t.reach > m.best.reach:
		return m.best.reach < m.nextLine || m.costAt(t, m.scratch, m.best.reach) < m.best.total+m.worth(t, m.best.reach)
	}
	return t.reach >= m.nextLine && m.costAt(m.best, m.trail, t.reach) >= t.total+m.worth(m.best, t.reach)
}

// worth says how much more a trial may cost than one that stops at a token.
func (m *mender) worth(t trial, stop int) int32 {
	const wellBeyond = 24
	if t.splices[0].drop == 0 && (t.accepted || t.reach > stop+wellBeyond) {
		return costNextError
	}
	return costDrop
}

// costAt returns what a trial had cost when it came to a token.
func (m *mender) costAt(t trial, trail []footprint, at int) int32 {
	if next := sort.Search(len(trail), func(i int) bool { return trail[i].at >= at }); next > 0 {
		return trail[next-1].cost
	}
	return m.states[t.splices[0].at].cost + t.cost
}

func (m *mender) follow(r repair) (result trial, ok bool) {
	at, splices, trail := r.splices[0].at, r.splices, m.trail
	s := m.states[at]
	s.cost += r.cost
	for ; at < len(m.tokens); at++ {
		for len(splices) > 0 && splices[0].at == at {
			if !m.advanceSplice(&s, splices[0]) {
				return trial{repair: r, reach: at, total: s.cost}, at > m.bad && len(splices) < len(r.splices)
			}
			at, splices = at+splices[0].drop, splices[1:]
		}
		if !m.advance(&s, &m.tokens[at], -1) {
			return m.stopped(r, s, at)
		}
		if !m.tokens[at].StartsLine || len(splices) > 0 {
			continue
		}
		if at < m.bad && m.sameFuture(s, m.states[at+1]) {
			return result, false
		}
		m.scratch = append(m.scratch, footprint{at, s})
		for len(trail) > 0 && trail[0].at < at {
			trail = trail[1:]
		}
		switch {
		case len(trail) == 0 || trail[0].at != at || m.best.reach < m.nextLine:
		case m.isBehind(s, trail[0].state):
			return result, false
		case m.sameFuture(s, trail[0].state):
			return m.join(r, s.cost-trail[0].cost, trail[1:])
		}
	}
	return trial{repair: r, reach: len(m.tokens) - 1, total: s.cost, accepted: true}, true
}

// isBehind reports whether a trial cannot catch up with the best, given the state of each at one token.
func (m *mender) isBehind(s, best state) bool {
	last := len(m.tokens) - 1
	extra := int32(m.constructs[s.open].depth - m.constructs[best.open].depth)
	if extra != 0 && m.best.accepted && m.bad < last {
		return true // The rest of the file closes just so many.
	}
	if m.best.reach == last {
		s.cost += costUnclosed * max(extra, 0)
	}
	return s.cost >= best.cost+m.margin(best.cost)
}

func (m *mender) advanceSplice(s *state, edit splice) bool {
	if first := m.tokens[edit.at]; edit.drop > 0 && first.StartsLine {
		s.line = max(indentBefore(m.file.Text, first.Start), 0)
	}
	for i := range edit.insert {
		if !m.advance(s, &edit.insert[i], -1) {
			return false
		}
	}
	return true
}

// stopped judges a trial that met an error. It must have got past the one in hand, or nearer to finishing the file.
func (m *mender) stopped(r repair, s state, at int) (trial, bool) {
	result := trial{repair: r, reach: at, total: s.cost}
	if at < len(m.tokens)-1 {
		return result, at > m.bad
	}
	finish, _ := m.completion(s.stack, longestFinish)
	result.total += costUnclosed * int32(len(finish))
	return result, at > m.bad || len(finish) < m.unclosed
}

// join finishes a trial that has come to the best one's state, at some difference in cost.
func (m *mender) join(r repair, extra int32, rest []footprint) (trial, bool) {
	if extra >= 0 {
		return trial{}, false
	}
	for _, step := range rest {
		step.cost += extra
		m.scratch = append(m.scratch, step)
	}
	return trial{r, m.best.reach, m.best.total + extra, m.best.accepted}, true
}

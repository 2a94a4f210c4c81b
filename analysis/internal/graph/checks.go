package graph

import (
	"cmp"
	"context"
	"slices"

	"tua/analysis/internal/bind"
	"tua/analysis/internal/infer"
)

// A file is checked at up to three stages, each of which reads only earlier results, so that no check waits for itself
// and no result depends on the order of work:
//
//	alone    sees no other file's types
//	summary  sees the others as they are alone
//	final    sees the final interface of a required module, and the summary of one in its own require cycle and of
//	         the files that define globals and LuaCATS types
//
// The first two run only when someone reads them. The outcome of a check logs what it read. A later graph reuses it if
// the file's text is the same and it gets the same answers, interfaces being compared by hash.
//
// Replaying logs costs as much as the file can reach. So a validated outcome also says in which series of edits it was
// found to hold, and which interfaces of that series' edited file it depends on, however indirectly. Within the series,
// comparing those is enough.

type stage uint8

const (
	alone stage = iota
	summary
	final
	stages
)

type node struct {
	source *Source
	stage  stage
}

// outcome is the product of one run of the checker.
type outcome struct {
	exports *infer.Interface   // nil when the file's value is dynamic
	checked evictable[Checked] // at the final stage only
	reads
}

// validated is an outcome that was found to hold in some graph of a series.
type validated struct {
	*outcome
	series      uint64
	editedReads editedReads
}

// editedReads holds, for each stage of the edited file, whether its interface was read, and what it was.
type editedReads [stages]struct {
	read        bool
	fingerprint fingerprint
}

// fingerprint stands for an interface, or the lack of one.
type fingerprint struct {
	known bool
	hash  uint64
}

func fingerprintOf(exports *infer.Interface) fingerprint {
	if exports == nil {
		return fingerprint{}
	}
	return fingerprint{true, exports.Hash}
}

// Checked is a file with its types.
type Checked struct {
	Source *Source
	Result *infer.Result // nil when the checker panicked
	// Panicked is the *Panic that the checker met, or nil.
	Panicked error
	Memo     // for what others derive from the result alone

	tree *tree // which Result points into
}

// Bound is Source.Bound, but does not keep an evicted file in memory.
func (c *Checked) Bound() *bind.File { return &c.tree.bound }

// checked returns the final check of a source, and makes it again if it was evicted.
func (l *Linked) checked(ctx context.Context, source *Source) (*Checked, error) {
	v, err := l.validate(ctx, node{source, final})
	if err != nil {
		return nil, err
	}
	checked := v.checked.get(func() (again *Checked) {
		_, again, err = l.run(ctx, node{source, final})
		return again
	}, !source.usage.evicted.Load())
	return checked, err
}

func (g *Graph) cell(n node) *lazy[*validated] {
	g.mu.Lock()
	defer g.mu.Unlock()
	cell := g.cells[n]
	if cell == nil {
		if g.cells == nil {
			g.cells = map[node]*lazy[*validated]{}
		}
		cell = &lazy[*validated]{}
		g.cells[n] = cell
	}
	return cell
}

// validate returns the outcome of a node in this graph: one of this series, one whose log replays, or a new one.
func (l *Linked) validate(ctx context.Context, n node) (*validated, error) {
	return l.cell(n).get(ctx, func() (*validated, error) {
		v, err := l.fromThisSeries(ctx, n, stages)
		if v == nil && err == nil {
			v, err = l.replayed(ctx, n)
		}
		if v == nil && err == nil {
			v, _, err = l.run(ctx, n)
		}
		if err != nil {
			return nil, err
		}
		if l.parent != nil {
			n.source.kept[n.stage][1].Store(v)
		} else {
			n.source.kept[n.stage][0].Store(v)
		}
		return v, nil
	})
}

// fromThisSeries returns a kept outcome that still holds, or nil. It looks only at the edited file's stages below limit.
func (l *Linked) fromThisSeries(ctx context.Context, n node, limit stage) (*validated, error) {
	for i := range n.source.kept[n.stage] {
		v := n.source.kept[n.stage][i].Load()
		holds := v != nil && v.series == l.series.id
		for at := alone; holds && at < stages; at++ {
			if edited := v.editedReads[at]; edited.read && at >= limit {
				holds = false
			} else if edited.read {
				now, err := l.validate(ctx, node{l.Source(l.series.edited), at})
				if err != nil {
					return nil, err
				}
				holds = fingerprintOf(now.exports) == edited.fingerprint
			}
		}
		if holds {
			return v, nil
		}
	}
	return nil, nil
}

// replayed returns a kept outcome whose reads all give what they gave, or nil.
func (l *Linked) replayed(ctx context.Context, n node) (*validated, error) {
	from := []stage{n.stage}
	if n.stage != final { // The early stages differ only in what they read.
		from = append(from, alone+summary-n.stage)
	}
	var tried []*outcome
	for _, at := range from {
		for i := range n.source.kept[at] {
			kept := n.source.kept[at][i].Load()
			if kept == nil || slices.Contains(tried, kept.outcome) {
				continue
			}
			tried = append(tried, kept.outcome)
			r := reader{Linked: l, ctx: ctx, node: n}
			if holds := r.replay(&kept.reads); r.err != nil {
				return nil, r.err
			} else if holds {
				return &validated{kept.outcome, l.series.id, r.editedReads}, nil
			}
		}
	}
	return nil, nil
}

// run checks a node. The second result is nil before the final stage.
func (l *Linked) run(ctx context.Context, n node) (*validated, *Checked, error) {
	tree := n.source.peekTree()
	env := &recorder{reader: reader{Linked: l, ctx: ctx, node: n}}
	input := l.Setup.input(n.source, tree)
	input.Summary = n.stage != final
	var result *infer.Result
	var err error
	panicked := Guard(func() { result, err = l.Setup.Check(ctx, input, env) })
	// A check that was refused an answer went on with a wrong one, and must not be kept.
	if err := cmp.Or(env.err, err); err != nil {
		return nil, nil, err
	}
	made := &outcome{reads: env.reads}
	if panicked == nil && !n.source.opaque() {
		made.exports = result.Interface
	}
	var checked *Checked
	if n.stage == final {
		checked = &Checked{Source: n.source, Result: result, Panicked: panicked, tree: tree}
		made.checked.get(func() *Checked { return checked }, !n.source.usage.evicted.Load())
	}
	v := &validated{made, l.series.id, env.editedReads}
	*env = recorder{} // Should the result refer to it, that must not keep this graph alive.
	return v, checked, nil
}

func (s *Setup) input(source *Source, t *tree) infer.Input {
	return infer.Input{Path: source.Path, Bound: &t.bound, Builtins: s.BuiltinsOf(source), Globals: s.config.Checks.Globals}
}

// CheckAround checks a source only around an offset, as infer.Input.Focus describes. Nothing keeps the result.
func (s *Setup) CheckAround(ctx context.Context, source *Source, offset int32, env infer.Env) (*Checked, error) {
	checked := &Checked{Source: source, tree: source.keptTree()}
	input := s.input(source, checked.tree)
	input.Focus = &offset
	var err error
	panicked := Guard(func() { checked.Result, err = s.Check(ctx, input, env) })
	return checked, cmp.Or(panicked, err)
}

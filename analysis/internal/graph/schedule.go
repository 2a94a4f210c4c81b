package graph

// The order in which many files are checked.

import (
	"cmp"
	"context"
	"slices"
)

// Check returns the final check of one source.
func (l *Linked) Check(ctx context.Context, source *Source) (*Checked, error) {
	all, err := l.checkAndKeep(ctx, []*Source{source}, plan{})
	return all[0], err
}

// CheckForReport is Check for a caller that will want the file's findings. It runs Setup.Prepare too.
func (l *Linked) CheckForReport(ctx context.Context, source *Source) (*Checked, error) {
	all, err := l.checkAndKeep(ctx, []*Source{source}, plan{values: !source.IsTua(), prepare: l.Setup.Prepare})
	return all[0], err
}

// CheckAll returns the final checks of sources, in their order. Meanwhile it works out the project's values, if some
// source is plain Lua.
func (l *Linked) CheckAll(ctx context.Context, sources []*Source) ([]*Checked, error) {
	return l.checkAndKeep(ctx, sources, plan{values: anyLua(sources)})
}

// EachForReport calls visit, in parallel, with the index and the final check of each source. It leaves evicted files
// evicted, but only once: a second pass over a file keeps it, since more are likely to follow.
func (l *Linked) EachForReport(ctx context.Context, sources []*Source, visit func(i int, file *Checked)) error {
	streams := false
	for _, source := range sources {
		if len(sources) > 1 && source.usage.evicted.Load() && !source.usage.streamed.Swap(true) {
			streams = true
		} else {
			source.usage.markUsed()
		}
	}
	if streams {
		return l.execute(ctx, sources, plan{values: anyLua(sources), visit: visit, visitNeedsValues: true})
	}
	checked, err := l.checkAndKeep(ctx, sources, plan{values: anyLua(sources), prepare: l.Setup.Prepare})
	if err != nil {
		return err
	}
	return l.Setup.Parallel(ctx, len(sources), func(i int) error { visit(i, checked[i]); return nil })
}

// longestFirst orders work so that no worker is left alone with a long file at the end.
func longestFirst(a, b *Source) int { return cmp.Compare(len(b.Text), len(a.Text)) }

func anyLua(sources []*Source) bool {
	return slices.ContainsFunc(sources, func(source *Source) bool { return !source.IsTua() })
}

func (l *Linked) checkAndKeep(ctx context.Context, sources []*Source, p plan) ([]*Checked, error) {
	for _, source := range sources {
		source.usage.markUsed()
	}
	checked := make([]*Checked, len(sources))
	p.visit = func(i int, file *Checked) { checked[i] = file }
	return checked, l.execute(ctx, sources, p)
}

// plan is the work to do for some sources. The solver uses one core, so among many checks it goes first, and the other
// cores have those to do meanwhile.
type plan struct {
	values           bool
	visit            func(i int, file *Checked) // called as each source is checked
	visitNeedsValues bool
	prepare          []Preparation // each runs for every source, after the checks
}

// job is a file to check.
type job struct {
	source *Source
	height int   // in the module graph
	asked  []int // where it stands among the sources that were asked for
}

// execute checks from the bottom of the module graph upwards, so that no check has to start a chain of others.
func (l *Linked) execute(ctx context.Context, sources []*Source, p plan) error {
	jobs, err := l.jobs(ctx, sources)
	if err != nil {
		return err
	}
	slices.SortStableFunc(jobs, func(a, b job) int {
		return cmp.Or(cmp.Compare(a.height, b.height), longestFirst(a.source, b.source))
	})
	tasks := make([]func() error, 0, 1+len(jobs)+len(p.prepare)*len(sources))
	visit := func(i int, file *Checked) {
		// What can follow a check does, while the file is cached. A lone file leaves some of that to another core.
		for _, prepare := range p.prepare {
			if !prepare.NeedsValues || len(sources) > 1 && l.hasValues() {
				prepare.Run(l, file)
			}
		}
		p.visit(i, file)
	}
	for _, j := range jobs {
		tasks = append(tasks, func() error { return l.do(ctx, j, p.visitNeedsValues, visit) })
	}
	solve := func() error { _, err := l.values(ctx); return err }
	switch {
	case p.values && len(jobs) == 1: // As after a keystroke. The check is longest, so it must not wait for a core to wake.
		tasks = append(tasks, solve)
	case p.values:
		if len(sources) > 1 { // With all the cores, since the solver cannot start before that.
			if err := l.lowerAll(ctx); err != nil {
				return err
			}
		}
		tasks = slices.Insert(tasks, 0, solve)
	}
	slices.SortStableFunc(jobs, func(a, b job) int { return longestFirst(a.source, b.source) })
	for _, prepare := range p.prepare {
		for _, j := range jobs {
			if j.asked != nil && prepare.NeedsValues {
				tasks = append(tasks, func() error {
					return l.do(ctx, j, true, func(_ int, file *Checked) { prepare.Run(l, file) })
				})
			}
		}
	}
	return l.Setup.Parallel(ctx, len(tasks), func(i int) error { return tasks[i]() })
}

func (l *Linked) do(ctx context.Context, j job, needsValues bool, visit func(i int, file *Checked)) error {
	if j.asked == nil {
		_, err := l.validate(ctx, node{j.source, final})
		return err
	}
	file, err := l.checked(ctx, j.source)
	if err == nil && needsValues && !j.source.IsTua() {
		_, err = l.values(ctx) // Here the wait can be cancelled, and in visit it cannot.
	}
	if err != nil {
		return err
	}
	for _, i := range j.asked {
		visit(i, file)
	}
	return nil
}

// jobs lists the sources, and the modules below them whose final stage may be out of date.
func (l *Linked) jobs(ctx context.Context, sources []*Source) ([]job, error) {
	asked := make(map[*Source][]int, len(sources))
	for i, source := range sources {
		asked[source] = append(asked[source], i)
	}
	var jobs []job
	seen := map[*Source]bool{}
	for pending := slices.Clone(sources); len(pending) > 0; {
		source := pending[len(pending)-1]
		if pending = pending[:len(pending)-1]; seen[source] {
			continue
		}
		seen[source] = true
		current, err := l.isCurrent(ctx, source)
		if err != nil {
			return nil, err
		}
		if current {
			if asked[source] != nil {
				jobs = append(jobs, job{source, 0, asked[source]})
			}
			continue
		}
		v := l.cycles.vertex(source.Path)
		jobs = append(jobs, job{source, v.component.height, asked[source]})
		for _, target := range v.targets {
			if target.component != v.component {
				pending = append(pending, l.Source(target.path))
			}
		}
	}
	return jobs, nil
}

// isCurrent reports whether a source's final stage is known to hold without any other final check.
func (l *Linked) isCurrent(ctx context.Context, source *Source) (bool, error) {
	if _, done := l.cell(node{source, final}).peek(); done {
		return true, nil
	}
	v, err := l.fromThisSeries(ctx, node{source, final}, final)
	return v != nil, err
}

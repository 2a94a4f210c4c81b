package actions

// An action is proved by applying it to a private graph: its findings must be gone there, and no file may have gained a
// fault. A trial costs a check of the file, so a file with few actions has each tried alone, and one with many has them
// tried in batches: actions of one family whose edits lie apart. When a batch fails, the actions whose finding is still
// there, or on whose line a fault appeared, are set aside and the rest are tried again; if none is to blame, the batch is
// halved. Those set aside are then tried alone. The number of trials is bounded, and what is left unproved is not offered.

import (
	"slices"

	"tua/analysis/internal/diag"
	"tua/analysis/internal/graph"
	"tua/parser"
	"tua/workspace"
)

const (
	// triedAlone is the most actions that a file may have for each to get its own trial.
	triedAlone = 16
	// A request may check trialBytes of text, but always gets between fewestTrials and mostTrials.
	trialBytes, fewestTrials, mostTrials = 4 << 20, 48, 400
)

func trialsFor(text string) int { return min(max(trialBytes/(len(text)+1), fewestTrials), mostTrials) }

// prove returns the actions that hold.
func (f *file) prove(proposed []Action) ([]Action, error) {
	proposed = slices.DeleteFunc(distinct(proposed), func(a Action) bool { return len(a.Edits) == 0 && a.NewPath == "" })
	var proved []Action
	for queue := batches(proposed); len(queue) > 0 && f.trialsLeft > 0; f.trialsLeft-- {
		batch := queue[0]
		queue = queue[1:]
		holds, blamed, err := f.try(batch)
		switch {
		case err != nil:
			return nil, err
		case holds:
			proved = append(proved, batch...)
		case len(batch) == 1:
		case !slices.Contains(blamed, true):
			queue = append(queue, batch[:len(batch)/2], batch[len(batch)/2:])
		default:
			queue = requeue(queue, batch, blamed)
		}
	}
	return proved, nil
}

func requeue(queue [][]Action, batch []Action, blamed []bool) [][]Action {
	var rest []Action
	for i, action := range batch {
		if blamed[i] {
			queue = append(queue, batch[i:i+1])
		} else {
			rest = append(rest, action)
		}
	}
	if len(rest) > 0 {
		queue = slices.Insert(queue, 0, rest)
	}
	return queue
}

// distinct joins the actions that do the same into one, which fixes the findings of all.
func distinct(proposed []Action) []Action {
	type key struct {
		title string
		first parser.Edit
	}
	var kept []Action
	index := map[key]int{}
	for _, action := range proposed {
		k := key{title: action.Title}
		if len(action.Edits) > 0 {
			k.first = action.Edits[0]
		}
		if at, seen := index[k]; seen && slices.Equal(kept[at].Edits, action.Edits) {
			kept[at].Fixes = append(kept[at].Fixes, action.Fixes...)
		} else {
			index[k], kept = len(kept), append(kept, action)
		}
	}
	return kept
}

// batches groups actions for their trials. The first batch of every family comes before the second of any.
func batches(proposed []Action) [][]Action {
	if len(proposed) <= triedAlone {
		return slices.Collect(slices.Chunk(proposed, 1))
	}
	var families, all [][]Action
	index := map[string]int{}
	for _, action := range proposed {
		if _, seen := index[action.family]; !seen {
			index[action.family], families = len(families), append(families, nil)
		}
		families[index[action.family]] = append(families[index[action.family]], action)
	}
	for len(families) > 0 && len(all) < mostTrials {
		apart, rest := pickApart(families[0])
		if all, families = append(all, apart), families[1:]; len(rest) > 0 {
			families = append(families, rest)
		}
	}
	return all
}

// pickApart chooses actions whose edits do not overlap. Of two that do, the one that starts first is chosen.
func pickApart(actions []Action) (apart, rest []Action) {
	actions = slices.Clone(actions)
	slices.SortStableFunc(actions, byPlace)
	var taken []parser.Edit // in order
	for _, action := range actions {
		if slices.ContainsFunc(action.Edits, func(e parser.Edit) bool { return overlapsAny(taken, e.Span) }) {
			rest = append(rest, action)
			continue
		}
		apart = append(apart, action)
		for _, edit := range action.Edits {
			at, _ := slices.BinarySearchFunc(taken, edit, compareEdits)
			taken = slices.Insert(taken, at, edit)
		}
	}
	return apart, rest
}

// try applies a batch. When it does not hold, blamed marks the actions that seem to be why.
func (f *file) try(batch []Action) (holds bool, blamed []bool, err error) {
	path, changes := f.checked.Source.Path, graph.Changes{}
	var edits []parser.Edit
	for _, action := range batch {
		if edits = append(edits, action.Edits...); action.NewPath != "" {
			changes[action.NewPath] = &workspace.File{Path: action.NewPath, Text: action.NewText}
		}
	}
	sortEdits(edits)
	creates := len(changes) > 0
	changes[path] = &workspace.File{Path: path, Text: Apply(f.text, edits)}
	trial, err := f.project.Trial(changes).Link(f.ctx)
	if err != nil {
		return false, nil, err
	}
	after, err := trial.Check(f.ctx, trial.Source(path))
	if err != nil || after.Result == nil {
		return false, nil, err
	}
	if holds, blamed = f.judge(batch, newOrigins(edits), f.findings(trial, after)); !holds {
		return false, blamed, nil
	}
	if !creates && after.Result.Interface.Hash == f.result.Interface.Hash && slices.Equal(after.Source.Bound().Defines, f.Defines) {
		return true, nil, nil // No other file can tell.
	}
	holds, err = f.othersHold(trial, standardFor(batch))
	return holds, nil, err
}

// place is where a finding starts in the text before the edits.
type place struct {
	code  diag.Code
	start int32
}

// standard says which new findings count against a batch.
type standard func(diag.Diagnostic) bool

// standardFor counts errors and, since most type errors are warnings in plain Lua, the warnings that are no lints.
// Mending a syntax error brings out the warnings that it hid, so there only errors count.
func standardFor(batch []Action) standard {
	mends := len(batch[0].Fixes) > 0 && batch[0].Fixes[0].Code.IsSyntax()
	return func(d diag.Diagnostic) bool {
		isLint := d.Code[:3] == "TL4" && d.Code != diag.UndefinedName && d.Code != diag.UseBeforeDefinition && d.Code != diag.MissingModule
		return d.Severity == diag.Error || d.Severity == diag.Warning && !isLint && !mends
	}
}

func (isFault standard) count(found []diag.Diagnostic) map[place]int {
	counts := map[place]int{}
	for _, d := range found {
		if isFault(d) {
			counts[place{d.Code, d.Start}]++
		}
	}
	return counts
}

// judge compares the file's findings after a batch with those before.
func (f *file) judge(batch []Action, origins origins, after []diag.Diagnostic) (holds bool, blamed []bool) {
	isFault := standardFor(batch)
	old, standing, faultyLines := isFault.count(f.found), map[place]bool{}, map[int]bool{}
	for _, d := range after {
		at := place{d.Code, origins.of(d.Start)}
		if standing[at] = true; isFault(d) {
			if old[at]--; old[at] < 0 {
				faultyLines[f.lines.Line(at.start)] = true
			}
		}
	}
	blamed = make([]bool, len(batch))
	for i, action := range batch {
		blamed[i] = slices.ContainsFunc(action.Fixes, func(d diag.Diagnostic) bool { return standing[place{d.Code, origins.anchor(d.Start)}] }) ||
			slices.ContainsFunc(action.Edits, func(e parser.Edit) bool { return faultyLines[f.lines.Line(e.Start)] })
	}
	return len(faultyLines) == 0 && !slices.Contains(blamed, true), blamed
}

// othersHold reports whether no other file has gained a fault. Only those that were checked anew are compared.
func (f *file) othersHold(trial *graph.Linked, isFault standard) (bool, error) {
	others := slices.DeleteFunc(slices.Clone(f.project.Sources()), func(s *graph.Source) bool { return s == f.checked.Source || !s.Reported() })
	before, err := f.project.CheckAll(f.ctx, others)
	if err != nil {
		return false, err
	}
	after, err := trial.CheckAll(f.ctx, others)
	if err != nil {
		return false, err
	}
	for i := range others {
		if after[i] == before[i] {
			continue
		}
		old := isFault.count(f.findings(f.project, before[i]))
		for at, count := range isFault.count(f.findings(trial, after[i])) {
			if count > old[at] {
				return false, nil
			}
		}
	}
	return true, nil
}

package analysis

// This file makes one snapshot from another.

import (
	"slices"

	"tua/analysis/internal/graph"
	"tua/overlays"
	"tua/workspace"
)

func (h *AnalysisHost) first(project *workspace.Project) *Snapshot {
	return h.next(&Snapshot{}, project, overlays.Set{})
}

// next returns the snapshot after current. edited names the overlays that differ from current's.
func (h *AnalysisHost) next(current *Snapshot, project *workspace.Project, unsaved overlays.Set, edited ...string) *Snapshot {
	next := &Snapshot{workspace: h.workspace, revision: current.revision + 1, overlays: unsaved, loaded: current.loaded}
	before := current.loaded
	if before == nil || before.project != project {
		next.loaded = h.load(project, before)
	}
	if before == nil || before.setup != next.setup {
		everything := next.contents(slices.AppendSeq(changedFiles(nil, project.Files), unsaved.Paths()))
		next.graph = graph.New(next.setup, project, everything)
		return next
	}
	if before.project != project {
		edited = append(edited, changedFiles(before.project.Files, project.Files)...)
	}
	next.graph = current.graph.Next(project, next.contents(edited))
	return next
}

// With returns a private snapshot in which path holds text. It has the same revision and changes nothing in the host.
func (s *Snapshot) With(path, text string) (*Snapshot, error) {
	path, err := s.Rel(path)
	if err != nil {
		return nil, err
	}
	trial := &Snapshot{workspace: s.workspace, revision: s.revision, overlays: s.overlays.With(path, text), loaded: s.loaded}
	trial.graph = s.graph.Trial(trial.contents([]string{path}))
	return trial, nil
}

// contents says what each path is to hold in the graph.
func (s *Snapshot) contents(paths []string) graph.Changes {
	project := s.project
	changes := make(graph.Changes, len(paths))
	for _, path := range paths {
		// An overlay counts wherever it lies, but can never bring an ignored file back.
		if text, ok := s.overlays.Text(path); ok && !project.Unusable && project.IsCode(path) && !project.Ignored(path) {
			changes[path] = &workspace.File{Path: path, Text: text}
		} else {
			changes[path] = project.File(path)
		}
	}
	return changes
}

// changedFiles returns the paths at which two sorted lists differ.
func changedFiles(before, after []*workspace.File) []string {
	var paths []string
	for len(before)+len(after) > 0 {
		switch {
		case len(before) > 0 && len(after) > 0 && before[0] == after[0]:
			before, after = before[1:], after[1:]
		case len(after) == 0 || len(before) > 0 && before[0].Path <= after[0].Path:
			paths, before = append(paths, before[0].Path), before[1:]
		default:
			paths, after = append(paths, after[0].Path), after[1:]
		}
	}
	return paths
}

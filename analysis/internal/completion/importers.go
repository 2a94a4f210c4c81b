package completion

import (
	"slices"

	"tua/analysis/internal/diag"
	"tua/analysis/internal/graph"
	"tua/workspace"
)

// errorsInImporters returns the errors that a changed interface causes in the files that require it. It follows the
// change outwards for as long as interfaces keep changing, and stops at the first files that break.
func (t *trial) errorsInImporters(project *graph.Linked) (found []Finding, err error) {
	seen := map[string]bool{t.source.Path: true}
	for changed := []string{t.source.Path}; changed != nil && found == nil; {
		var importers []*graph.Source
		for _, path := range changed {
			for _, importer := range project.Importers(path) {
				if !seen[importer.Path] && t.canBreak(importer) {
					seen[importer.Path], importers = true, append(importers, importer)
				}
			}
		}
		before, err := t.Project.CheckAll(t.ctx, importers)
		if err != nil {
			return nil, err
		}
		after, err := project.CheckAll(t.ctx, importers)
		if err != nil {
			return nil, err
		}
		changed = nil
		for i, file := range after {
			if file.Result == nil || before[i].Result == nil {
				continue
			}
			found = append(found, t.causedErrors(before[i], t.Findings(project, file))...)
			if file.Result.Interface.Hash != before[i].Result.Interface.Hash {
				changed = append(changed, file.Source.Path)
			}
		}
	}
	return found, nil
}

// canBreak reports whether another file can give this one an error. In plain Lua a clash with a module is a warning,
// unless the configuration raises it, so the hundreds of files that may require a library need no check.
func (t *trial) canBreak(importer *graph.Source) bool {
	raises := func(o workspace.SeverityOverride) bool { return o.Level == diag.Error.String() }
	return importer.Reported() && (importer.IsTua() || slices.ContainsFunc(t.Project.Graph.Project.Config.Checks.Severity, raises))
}

func (t *trial) causedErrors(was *graph.Checked, after []diag.Diagnostic) (found []Finding) {
	before := t.Findings(t.Project, was)
	for _, d := range after {
		// A broken module is taken to export anything. What it lacks once mended, it lacked before.
		uncovered := t.File.Result.Interface.Partial && (d.Code == diag.MissingExport || d.Code == diag.UnknownType)
		same := func(old diag.Diagnostic) bool {
			return old.Code == d.Code && old.Span == d.Span && old.Severity == d.Severity
		}
		if d.Severity == diag.Error && !uncovered && !slices.ContainsFunc(before, same) {
			found = append(found, Finding{was.Source, d})
		}
	}
	return found
}

package main

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"tua/analysis"
	"tua/cmd/tua/internal/report"
)

// rewrite is a document with a new text.
type rewrite struct {
	Document *analysis.Document
	Text     string
}

// writePatch names files from the current folder if they all lie in it, so that the patch applies right there.
func writePatch(cmd *cobra.Command, snapshot *analysis.Snapshot, changed []rewrite) error {
	here, _ := os.Getwd()
	fromHere := func(f rewrite) string {
		relative, _ := filepath.Rel(here, snapshot.Abs(f.Document.Path))
		return relative
	}
	allHere := !slices.ContainsFunc(changed, func(f rewrite) bool { return !filepath.IsLocal(fromHere(f)) })
	if !allHere {
		cmd.PrintErrln("note: apply this patch in", report.Escape(snapshot.Root()))
	}
	for _, f := range changed {
		path := f.Document.Path
		if allHere {
			path = filepath.ToSlash(fromHere(f))
		}
		if err := report.WriteSource(cmd.OutOrStdout(), analysis.UnifiedDiff(path, f.Document.Text, f.Text)); err != nil {
			return err
		}
	}
	return nil
}

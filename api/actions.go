package api

import (
	"slices"
	"unicode/utf8"

	"tua/analysis"
	"tua/parser"
)

type actionsParams struct {
	fileParams
	Range *textRange `json:"range,omitempty" lenient:"true" jsonschema:"Only the actions for this part of the file. Zero-based; by default the whole file."`
	paging
}

type actionsResult struct {
	revision
	Applied bool     `json:"applied" jsonschema:"Always false: nothing is ever written."`
	Actions []action `json:"actions"`
	indexing
	page
}

type action struct {
	Title       string        `json:"title"`
	Kind        string        `json:"kind" enum:"QuickFix,SourceSortImports,SourceRemoveUnusedImports,SourceOrganizeImports,SourceCreateLoveCallbacks,SourceFixAll"`
	Preview     actionPreview `json:"preview"`
	Diagnostics []diagnostic  `json:"diagnostics" jsonschema:"The findings that it removes."`
	Safe        bool          `json:"safe" jsonschema:"True when it may be applied without review."`
	Omitted     int           `json:"omitted,omitempty" jsonschema:"How many more findings it removes than are listed. Pass a limit to get them all."`
}

type actionPreview struct {
	Changes     []fileChange `json:"changes"`
	CreateFiles []newFile    `json:"createFiles" jsonschema:"To create, empty, before the changes are made."`
}

type fileChange struct {
	Path  string     `json:"path"`
	Edits []textEdit `json:"edits" jsonschema:"In order; every range refers to the present text."`
}

type newFile struct {
	Path           string `json:"path"`
	IgnoreIfExists bool   `json:"ignoreIfExists"`
}

// listedFixes bounds the findings that one action lists on a default page over MCP.
const listedFixes = 5

var codeActionsMethod = method[actionsParams, actionsResult]{
	name:  "codeActions",
	title: "Get fixes",
	description: "Get quick fixes and refactorings for a Tua or Lua file, each proved to remove its findings and to add no error. " +
		"Nothing is written: apply the edits of one action yourself. Pass `range` to get only those for one finding or expression.",
	gated: true,
	run:   codeActions,
	text:  actionsText,
}

func codeActions(c *call, params actionsParams) (actionsResult, error) {
	result := actionsResult{revision: c.revision()}
	var found []analysis.Action
	document, err := c.snapshot.Document(params.Path)
	if err == nil {
		found, err = c.snapshot.Actions(c.ctx, params.Path, c.spanOf(document, params.Range))
	}
	if result.indexing, err = indexingOf(err); err != nil {
		return result, err
	}
	// JSON would turn a stray byte in the new text into another character.
	found = slices.DeleteFunc(found, func(a analysis.Action) bool {
		return slices.ContainsFunc(a.Edits, func(e parser.Edit) bool { return !utf8.ValidString(e.Text) })
	})
	result.Actions, result.page, err = paginate(c, params.paging, len(found), func(i int) action { return c.action(found[i], c.bounded(params.paging)) })
	return result, err
}

// spanOf finds a client's range. One that is absent, or ends before it starts, is the whole document.
func (c *call) spanOf(document *analysis.Document, r *textRange) analysis.Span {
	if r != nil {
		start, _ := c.offsetOf(document, r.Start)
		if end, _ := c.offsetOf(document, r.End); start <= end {
			return analysis.Span{Start: start, End: end}
		}
	}
	return analysis.Span{End: int32(len(document.Text))}
}

func (c *call) action(a analysis.Action, bounded bool) action {
	wire := action{Title: a.Title, Kind: a.Kind, Safe: a.Safe, Preview: actionPreview{[]fileChange{}, []newFile{}}}
	if bounded && len(a.Fixes) > listedFixes {
		a.Fixes, wire.Omitted = a.Fixes[:listedFixes], len(a.Fixes)-listedFixes
	}
	wire.Diagnostics = convert(a.Fixes, c.diagnostic)
	if len(a.Edits) > 0 {
		edits := convert(a.Edits, func(e parser.Edit) textEdit { return c.textEdit(a.Document, e) })
		wire.Preview.Changes = append(wire.Preview.Changes, fileChange{c.snapshot.Abs(a.Document.Path), edits})
	}
	if a.NewPath != "" {
		path := c.snapshot.Abs(a.NewPath)
		wire.Preview.CreateFiles = append(wire.Preview.CreateFiles, newFile{Path: path})
		wire.Preview.Changes = append(wire.Preview.Changes, fileChange{path, []textEdit{{NewText: a.NewText}}})
	}
	return wire
}

func actionsText(t *text, r actionsResult) {
	if r.explains(t) {
		return
	}
	t.line("%s; nothing was applied.", count(r.Total, "action"))
	for _, a := range r.Actions {
		t.line("%s%s", a.Title, fixedNote(a))
		for _, file := range a.Preview.CreateFiles {
			t.line("  create %s", t.path(file.Path))
		}
		for _, change := range a.Preview.Changes {
			for _, e := range change.Edits {
				t.line("  %s-%s %q", t.at(change.Path, e.Range), e.Range.End, e.NewText)
			}
		}
	}
	t.more(r.page, "action")
}

func fixedNote(a action) string {
	switch fixed := len(a.Diagnostics) + a.Omitted; {
	case fixed == 0:
		return ""
	case fixed == 1 && a.Diagnostics[0].Code != nil:
		return " (fixes " + *a.Diagnostics[0].Code + " at " + a.Diagnostics[0].Range.Start.String() + ")"
	default:
		return " (fixes " + count(fixed, "finding") + ")"
	}
}

package api

import (
	"slices"
	"strings"

	"tua/analysis"
)

type referencesParams struct {
	Path               string    `json:"path,omitempty" jsonschema:"The file that position is in. With name, the file whose meaning of the name is wanted."`
	Position           *position `json:"position,omitempty" jsonschema:"On any use of the name. Counted from 0, in code points."`
	Name               string    `json:"name,omitempty" jsonschema:"Instead of a position: a name such as score, Player:update or ui.hud.draw."`
	IncludeDeclaration *bool     `json:"includeDeclaration,omitempty" lenient:"true" jsonschema:"True by default."`
	paging
}

type referencesResult struct {
	revision
	References []reference `json:"references"`
	Name       *string     `json:"name" jsonschema:"What was looked for. Null when nothing is named at the position, or nothing has the name."`
	Unresolved int         `json:"unresolved,omitempty" jsonschema:"Uses of a member of this name on values of unknown type. The list may lack any of them."`
	indexing
	page
}

type reference struct {
	Path  string    `json:"path"`
	Range textRange `json:"range"`
	Kind  string    `json:"kind" jsonschema:"What is named: Module, Asset, SignalEvent, TypeAlias, Local, Global, Function, Parameter or TableField."`
	Role  string    `json:"role" enum:"declaration,read,write"`
}

var referencesMethod = method[referencesParams, referencesResult]{
	name:  "references",
	title: "Find references",
	description: "Find every declaration, read and write of a variable, function, field, method, type or module across the project. " +
		"Give its `name` (add `path` for a local), or a `path` and `position`. Use it before renaming, changing or deleting something.",
	run:  references,
	text: referencesText,
}

func references(c *call, params referencesParams) (referencesResult, error) {
	result := referencesResult{revision: c.revision()}
	found, err := c.findReferences(params)
	if result.indexing, err = indexingOf(err); err != nil {
		return result, err
	}
	places := found.Found
	if params.IncludeDeclaration != nil && !*params.IncludeDeclaration {
		places = slices.DeleteFunc(places, analysis.Reference.IsDeclaration)
	}
	result.Name, result.Unresolved = orNull(found.Name), found.Unresolved
	result.References, result.page, err = paginate(c, params.paging, len(places), func(i int) reference {
		r := places[i]
		return reference{Path: c.snapshot.Abs(r.Document.Path), Range: c.rangeOf(r.Document, r.Span), Kind: r.Kind, Role: r.Role}
	})
	return result, err
}

func (c *call) findReferences(params referencesParams) (analysis.References, error) {
	const hint = "Give a `name`, or a `path` and a `position`."
	switch name := strings.TrimSpace(params.Name); {
	case name != "":
		return c.snapshot.ReferencesTo(c.ctx, name, params.Path)
	case params.Path == "":
		return analysis.References{}, invalidParams("`path` must be a string", hint)
	case params.Position == nil:
		return analysis.References{}, invalidParams("`position` is required", hint)
	}
	document, err := c.snapshot.Document(params.Path)
	if err != nil {
		return analysis.References{}, err
	}
	offset, inText := c.offsetOf(document, *params.Position)
	if !inText {
		return analysis.References{}, nil
	}
	return c.snapshot.ReferencesAt(c.ctx, params.Path, offset)
}

func referencesText(t *text, r referencesResult) {
	if r.explains(t) {
		return
	}
	if r.Name == nil {
		t.line("Nothing has that name or stands at that position, at revision %d. A position counts from 0; "+
			"tua_search_docs finds names.", r.AnalysisRevision)
		return
	}
	t.line("%s to %s at revision %d.", count(r.Total, "reference"), *r.Name, r.AnalysisRevision)
	for _, found := range r.References {
		t.line("%s %s", t.at(found.Path, found.Range), found.Role)
	}
	t.more(r.page, "reference")
	if r.Unresolved > 0 {
		t.line("The list may be incomplete: values of unknown type have %s of this name. A text search finds those.", count(r.Unresolved, "use"))
	}
}

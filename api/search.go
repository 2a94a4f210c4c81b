package api

import (
	"strconv"
	"strings"

	"tua/analysis"
)

// defaultResults is the length of a page of search results. The best come first, so few readers want more.
const defaultResults = 20

// longestSummary bounds the comment of one result; inspect gives the whole.
const longestSummary = 300

type searchParams struct {
	Query string `json:"query,omitempty" jsonschema:"A few words, a name or a diagnostic code, such as 'new image'. Leave it out to list the namespaces."`
	paging
}

type searchResult struct {
	revision
	Results    []declaration `json:"results" jsonschema:"The best match first."`
	Namespaces []namespace   `json:"namespaces,omitempty" jsonschema:"What there is to search, when there is no query."`
	page
}

type declaration struct {
	Name       string `json:"name" jsonschema:"A name that inspect takes."`
	Kind       string `json:"kind" enum:"function,method,value,type,module,diagnostic"`
	Origin     string `json:"origin" enum:"project,tools,profile,love,standard,tua,library,busted,diagnostics"`
	Detail     string `json:"detail,omitempty" jsonschema:"The parameters and results of a function, or a type."`
	Doc        string `json:"doc,omitempty"`
	Deprecated bool   `json:"deprecated,omitempty"`
	Definition *place `json:"definition,omitempty"`
}

type namespace struct {
	Name   string `json:"name"`
	Origin string `json:"origin" enum:"project,tools,profile,love,standard,tua,library,busted,diagnostics"`
	Count  int    `json:"count" jsonschema:"How many declarations it holds."`
}

// place is where something is declared.
type place struct {
	Path  string    `json:"path"`
	Range textRange `json:"range"`
}

func (c *call) place(document *analysis.Document, span analysis.Span) *place {
	if document == nil {
		return nil
	}
	return &place{c.snapshot.Abs(document.Path), c.rangeOf(document, span)}
}

var searchDocsMethod = method[searchParams, searchResult]{
	name:  "searchDocs",
	title: "Search what exists",
	description: "Search, by a few words, everything that a script can use: Lua's libraries, LÖVE, Tua's helpers, the host and its " +
		"MCP tools, the project's own functions and types, and diagnostic codes. Use it when you do not know the name; " +
		"then pass a name to tua_inspect for the details.",
	run:  searchDocs,
	text: searchText,
}

func searchDocs(c *call, params searchParams) (searchResult, error) {
	result := searchResult{revision: c.revision(), Results: []declaration{}}
	if strings.TrimSpace(params.Query) == "" {
		namespaces, err := c.snapshot.Namespaces(c.ctx)
		if err == nil {
			result.Namespaces, result.page, err = paginate(c, params.paging, len(namespaces), func(i int) namespace {
				return namespace{namespaces[i].Name, string(namespaces[i].Origin), namespaces[i].Count}
			})
		}
		return result, err
	}
	found, err := c.snapshot.SearchDocs(c.ctx, params.Query, c.sourceContext)
	if err != nil {
		return result, err
	}
	result.Results, result.page, err = paginateAtMost(c, params.paging, defaultResults, len(found), func(i int) declaration {
		d := found[i]
		return declaration{d.Name, d.Kind, string(d.Origin), d.Detail, firstParagraph(d.Comment), d.Deprecated, c.place(d.Document, d.Span)}
	})
	return result, err
}

// paginateAtMost is paginate for a list whose pages hold at most length items unless the client asks otherwise.
func paginateAtMost[W any](c *call, p paging, length, total int, item func(index int) W) ([]W, page, error) {
	if c.bounded(p) {
		items, _, err := paginate(c, p, total, item)
		if err != nil {
			return nil, page{}, err
		}
		length = max(min(length, len(items)), 1)
	}
	if p.Limit == 0 {
		p.Limit = length
	}
	return paginate(c, p, total, item)
}

// firstParagraph shortens a comment to one line.
func firstParagraph(comment string) string {
	paragraph, _, _ := strings.Cut(comment, "\n\n")
	if paragraph = strings.Join(strings.Fields(paragraph), " "); len(paragraph) > longestSummary {
		return strings.ToValidUTF8(paragraph[:longestSummary], "") + "..."
	}
	return paragraph
}

func searchText(t *text, r searchResult) {
	if r.Namespaces != nil {
		namespacesText(t, r)
		return
	}
	t.line("%s at revision %d.", count(r.Total, "result"), r.AnalysisRevision)
	if r.Total == 0 {
		t.line("Try fewer or other words, or no query to list the namespaces.")
	}
	for _, d := range r.Results {
		line := d.Name + d.Detail
		if d.Detail != "" && !strings.HasPrefix(d.Detail, "(") || d.Kind == "type" && d.Detail != "" {
			line = d.Name + ": " + d.Detail
		}
		if d.Deprecated {
			line += " (deprecated)"
		}
		if d.Definition != nil {
			line += " at " + t.at(d.Definition.Path, d.Definition.Range)
		}
		if d.Doc != "" && !strings.HasPrefix(d.Doc, "https://") {
			line += " -- " + d.Doc
		}
		t.line("%s", line)
	}
	t.more(r.page, "result")
}

func namespacesText(t *text, r searchResult) {
	t.line("%s at revision %d, each with its number of declarations:", count(r.Total, "namespace"), r.AnalysisRevision)
	var names []string
	for i, n := range r.Namespaces {
		names = append(names, n.Name+" "+strconv.Itoa(n.Count))
		if i+1 == len(r.Namespaces) || r.Namespaces[i+1].Origin != n.Origin {
			t.line("%s: %s", n.Origin, strings.Join(names, ", "))
			names = nil
		}
	}
	t.more(r.page, "namespace")
}

package api

import (
	"fmt"
	"strings"

	"tua/analysis"
)

// On a default page over MCP, a module lists no more than these, so that one file cannot overflow it.
const (
	boundedExports  = 150
	boundedRequires = 50
)

type moduleGraphParams struct {
	pathFilter
	paging
}

type moduleGraphResult struct {
	revision
	Modules []module `json:"modules"`
	indexing
	page
}

type module struct {
	Path     string       `json:"path"`
	Exports  []string     `json:"exports"`
	Requires []moduleEdge `json:"requires"`
	Omitted  int          `json:"omitted,omitempty" jsonschema:"Exports and requires left out to keep the page small. Pass limit to get them all."`
}

type moduleEdge struct {
	Module   string    `json:"module" jsonschema:"As written."`
	Status   string    `json:"status" enum:"resolved,duplicate,missing,invalid"`
	Path     *string   `json:"path" jsonschema:"Null when the module is built in or not found."`
	Range    textRange `json:"range"`
	TypeOnly bool      `json:"typeOnly,omitempty"`
}

var moduleGraphMethod = method[moduleGraphParams, moduleGraphResult]{
	name:  "moduleGraph",
	title: "Module graph",
	description: "List each file's exported names, and the modules it requires or imports with the files they resolve to. " +
		"Use it to see how the project fits together, or why a require fails.",
	run:  moduleGraph,
	text: moduleGraphText,
}

func moduleGraph(c *call, params moduleGraphParams) (moduleGraphResult, error) {
	result := moduleGraphResult{revision: c.revision()}
	modules, err := c.snapshot.ModuleGraph(c.ctx)
	if err == nil {
		modules, err = within(c, params.Path, modules, func(m analysis.Module) string { return m.Document.Path })
	}
	if err == nil && len(modules) == 0 && params.Path != "" {
		_, err = c.snapshot.Document(params.Path)
		result.indexing, err = indexingOf(err)
	}
	if err != nil {
		return result, err
	}
	result.Modules, result.page, err = paginate(c, params.paging, len(modules), func(i int) module {
		return c.module(modules[i], c.bounded(params.paging))
	})
	return result, err
}

func (c *call) module(m analysis.Module, bounded bool) module {
	exports, requires := m.Exports, m.Requires
	if bounded {
		exports, requires = exports[:min(len(exports), boundedExports)], requires[:min(len(requires), boundedRequires)]
	}
	return module{
		Path:    c.snapshot.Abs(m.Document.Path),
		Exports: append([]string{}, exports...),
		Omitted: len(m.Exports) - len(exports) + len(m.Requires) - len(requires),
		Requires: convert(requires, func(r analysis.Require) moduleEdge {
			edge := moduleEdge{Module: r.Module, Status: string(r.Status), Range: c.rangeOf(m.Document, r.Span), TypeOnly: r.TypeOnly}
			if r.Path != "" {
				edge.Path = new(c.snapshot.Abs(r.Path))
			}
			return edge
		}),
	}
}

func moduleGraphText(t *text, r moduleGraphResult) {
	if r.explains(t) {
		return
	}
	t.line("%s at revision %d.", count(r.Total, "module"), r.AnalysisRevision)
	for _, m := range r.Modules {
		t.line("%s", t.path(m.Path))
		if len(m.Exports) > 0 {
			t.line("  exports %s", strings.Join(m.Exports, ", "))
		}
		for _, edge := range m.Requires {
			t.line("  requires %s: %s", edge.Module, edge.outcome(t))
		}
		if m.Omitted > 0 {
			t.line("  and %d more; pass this path and limit 1 to get them all", m.Omitted)
		}
	}
	t.more(r.page, "module")
}

func (e moduleEdge) outcome(t *text) string {
	resolved := e.Status == string(analysis.Resolved)
	switch {
	case e.Path == nil && resolved:
		return "built in"
	case e.Path == nil:
		return fmt.Sprintf("%s, at %s", e.Status, e.Range.Start)
	case resolved:
		return t.path(*e.Path)
	}
	return t.path(*e.Path) + ", the first of several"
}

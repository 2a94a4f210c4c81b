package api

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// noisyProject has 300 files with a warning each, and an error in the last.
func noisyProject() string {
	var archive strings.Builder
	for n := range 300 {
		fmt.Fprintf(&archive, "-- module%03d.lua --\nprint(missing%d)\n", n, n)
	}
	return archive.String() + "-- z.lua --\nprint(1 +)\n"
}

func TestPagesAddUpToTheWhole(t *testing.T) {
	s := open(t, noisyProject())
	for method, list := range map[string]string{"projectSummary": "files", "diagnostics": "diagnostics", "moduleGraph": "modules"} {
		var whole, paged []string
		for _, item := range s.ask(method, `{}`).Get("result." + list).Array() {
			whole = append(whole, item.Raw)
		}
		for cursor, more := "", true; more; more = cursor != "" {
			result := s.ask(method, fmt.Sprintf(`{"limit":70,"cursor":%q}`, cursor)).Get("result")
			for _, item := range result.Get(list).Array() {
				paged = append(paged, item.Raw)
			}
			cursor = result.Get("nextCursor").Str
		}
		if len(whole) != 301 || !slices.Equal(whole, paged) {
			t.Errorf("%s: %d items whole, %d in pages", method, len(whole), len(paged))
		}
	}
}

func TestToolsPageByDefaultWithErrorsFirst(t *testing.T) {
	s := open(t, noisyProject())
	for _, name := range []string{"tua_project_summary", "tua_diagnostics", "tua_module_graph"} {
		text, result := s.tool(name, `{}`)
		cursor := result.Get("nextCursor").Raw
		if size := len(text) + len(result.Raw); size > 11_000 || cursor == "" || !strings.Contains(text, "cursor "+cursor) {
			t.Errorf("%s: %d bytes, with cursor %s", name, size, cursor)
		}
	}
	text, _ := s.tool("tua_diagnostics", `{}`)
	if lines := strings.Split(text, "\n"); !strings.HasPrefix(lines[0], "1 error, 300 warnings") || !strings.HasPrefix(lines[1], "z.lua:1:") {
		t.Error(lines[:2])
	}
}

func TestOneHugeItemCannotOverflowAPage(t *testing.T) {
	var fields strings.Builder
	for n := range 3000 {
		fmt.Fprintf(&fields, "field%d = %d,\n", n, n)
	}
	s := open(t, "-- data.lua --\nreturn {\n"+fields.String()+"}\n")
	for name, omitted := range map[string]string{"tua_module_graph": "modules.0.omitted", "tua_semantic_facts": "symbols.0.omitted"} {
		if text, result := s.tool(name, `{"path":"data.lua"}`); len(text)+len(result.Raw) > 11_000 || result.Get(omitted).Int() < 2000 {
			t.Errorf("%s: %.300s", name, result.Raw)
		}
		if _, result := s.tool(name, `{"path":"data.lua","limit":1}`); result.Get(omitted).Exists() {
			t.Errorf("%s omits although a limit was given", name)
		}
	}
}

func TestAStaleCursorIsRefused(t *testing.T) {
	s := open(t, smallGame)
	cursor := s.ask("projectSummary", `{"limit":1}`).Get("result.nextCursor").Raw
	s.want("projectSummary", `{"cursor":`+cursor+`}`, "result.files", `["/g/src/ui/hud.tua"]`)
	s.ask("setOverlay", `{"path":"src/main.tua","source":""}`)
	for _, bad := range []string{cursor, `"7"`, `"-"`, `"r1-2--1"`} {
		s.want("projectSummary", `{"cursor":`+bad+`}`, "error.code", `-32602`)
	}
}

package api

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"tua/analysis"
)

func TestTheManualNamesEveryMethodParamAndTool(t *testing.T) {
	paths, _ := filepath.Glob("../docs/*.md")
	pages := convert(paths, func(path string) string {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	})
	onOnePage := func(names ...string) bool {
		return slices.ContainsFunc(pages, func(page string) bool {
			return !slices.ContainsFunc(names, func(name string) bool { return !strings.Contains(page, "`"+name+"`") })
		})
	}
	for _, m := range methods {
		names := append([]string{m.about().name}, convert(wireFields(m.about().params), func(f field) string { return f.name })...)
		if !onOnePage(names...) {
			t.Errorf("no page under docs names all of %q in backticks", names)
		}
	}
	for _, tool := range Tools() {
		if !onOnePage(tool.Name) {
			t.Errorf("no page under docs names `%s`", tool.Name)
		}
	}
}

func TestInputSchemasSuitStrictClients(t *testing.T) {
	refused := regexp.MustCompile(`"(\$schema|\$ref|oneOf|anyOf|allOf)":|"type":\[`)
	for _, tool := range Tools() {
		schema, err := json.Marshal(tool.InputSchema)
		if err != nil || refused.Match(schema) || !strings.Contains(string(schema), `"properties":{`) || tool.Title == "" {
			t.Errorf("%s: %s (%v)", tool.Name, schema, err)
		}
		for name, property := range tool.InputSchema.Properties {
			if property.Description == "" {
				t.Errorf("%s: %s has no description", tool.Name, name)
			}
		}
	}
}

func TestGatesComeBeforeParams(t *testing.T) {
	s := newTester(t, smallGame, analysis.Options{})
	s.ask("initialize", `{}`)
	for _, m := range methods {
		if info := m.about(); info.name != "shutdown" {
			if refused := s.ask(info.name, `{}`).Get("error.code").Int() == codeNoSourceContext; refused != info.gated {
				t.Errorf("%s: refused is %v", info.name, refused)
			}
		}
	}
}

// An empty list is where a nil slice would become null.
func TestEmptyResultsMatchTheirSchemas(t *testing.T) {
	s := open(t, "-- empty.tua --\n-- broken.tua --\nlocal = (\n")
	for _, tool := range Tools() {
		schema, err := tool.OutputSchema.Resolve(nil)
		if err != nil {
			t.Fatal(err)
		}
		for _, path := range []string{"", "empty.tua", "broken.tua", "absent.tua"} {
			result, err := s.CallTool(t.Context(), tool.Name, `{"path":"`+path+`","position":{"line":0,"character":0},"query":"zzzz"}`)
			if err != nil {
				continue
			}
			encoded, _ := json.Marshal(result.Structured)
			if err := schema.Validate(gjson.ParseBytes(encoded).Value()); err != nil {
				t.Errorf("%s of %q: %v", tool.Name, path, err)
			}
		}
	}
}

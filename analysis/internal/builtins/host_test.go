package builtins_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tua/analysis/internal/builtins"
	"tua/workspace"
)

func setOf(t *testing.T, options workspace.Options) *builtins.Set {
	t.Helper()
	w, err := workspace.Open(options)
	if err != nil {
		t.Fatal(err)
	}
	project, err := w.Scan(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	host, problems := builtins.NewHost(project.Host)
	if len(problems) > 0 || project.Unusable || len(project.Problems) > 1 {
		t.Fatal(problems, project.Problems)
	}
	return builtins.For(builtins.Options{Target: project.Config.Target, Host: host})
}

func TestBuiltInProfilesAreSound(t *testing.T) {
	for _, name := range workspace.ProfileNames() {
		set := setOf(t, workspace.Options{Root: t.TempDir(), Profile: name})
		for file := range set.Files() {
			wantSound(t, set, file)
		}
	}
}

// declareCatalogue wants any text at all to give a sound module, and returns it.
func declareCatalogue(t *testing.T, server, text string) *builtins.File {
	t.Helper()
	root := t.TempDir()
	if err := os.WriteFile(filepath.Join(root, "tools.json"), []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	set := setOf(t, workspace.Options{Root: root, Tools: map[string]string{server: "tools.json"}})
	for file := range set.Files() {
		if strings.HasPrefix(file.Name, builtins.ToolsFolder) {
			wantSound(t, set, file)
			wantDocumentedOnce(t, file)
			return file
		}
	}
	t.Fatal("the catalogue gave no module")
	return nil
}

func FuzzCatalogue(f *testing.F) {
	for _, schema := range []string{
		`{"$ref":"#"}`,
		`{"anyOf":[{"$ref":"#/anyOf/1"},{"$ref":"#/anyOf/0"},{"type":"array","items":{"$ref":"#"}}]}`,
		`{"properties":{"a.b":{"enum":["x\"y","]]",null]},"a_b":{"const":"\n---@class x"},"":{"type":["object","array"]},"public":{},"é":{"enum":["#","a b"]}}}`,
		`{"properties":{"end":{"description":"\r@param x\u0000","additionalProperties":{"type":"null"},"type":"object"}},"required":["end","gone",1]}`,
		`{"$defs":{"a/b":{"properties":{"x":{"$ref":"#/$defs/a~1b"}}}},"allOf":[{"$ref":"#/$defs/a~1b"}],"nullable":true}`,
		strings.Repeat(`{"type":"array","items":`, 200) + `{}` + strings.Repeat(`}`, 200),
	} {
		f.Add("my-tools", fmt.Sprintf(`{"tools":[{"name":"a-b","inputSchema":%s,"outputSchema":%[1]s},{"name":"a_b"},{"name":"a_b"}]}`, schema))
	}
	f.Add("end", `{"tools":[`)
	f.Fuzz(func(t *testing.T, server, text string) { declareCatalogue(t, server, text) })
}

func TestSharedDefinitionsAreWrittenOnce(t *testing.T) {
	// Written out in full, this schema would have 2^60 leaves.
	var definitions strings.Builder
	for i := range 60 {
		fmt.Fprintf(&definitions, `"d%d":{"properties":{"l":{"$ref":"#/$defs/d%[2]d"},"r":{"$ref":"#/$defs/d%[2]d"}}},`, i, i+1)
	}
	text := `[{"name":"a","inputSchema":{"$ref":"#/$defs/d0","$defs":{` + definitions.String() + `"d60":{}}}}]`
	if file := declareCatalogue(t, "s", text); len(file.Text) > 4*len(text) || !strings.Contains(file.Text, "d60") {
		t.Errorf("%d bytes of schema gave %d of declarations", len(text), len(file.Text))
	}
}

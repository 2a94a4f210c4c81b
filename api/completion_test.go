package api

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

const holedGame = `
-- src/main.tua --
local hud = require("hud")
local label: string = "🎲" .. 
print(label, hud)
-- src/hud.tua --
return { title = "Gull" }
-- src/other.tua --
return 1
`

const atHole = `"path":"src/main.tua","position":{"line":1,"character":29}`

// ticket returns the params that validate against a context.
func ticket(context gjson.Result) string {
	return atHole + "," + strings.Trim(context.Get("{contextId,analysisRevision,contextBytes,sourceFingerprint}").Raw, "{}")
}

func TestAContextIsStaleOnlyWhenItShouldBe(t *testing.T) {
	s := open(t, holedGame)
	context := s.ask("completionContext", "{"+atHole+`,"contextBytes":4000}`).Get("result")
	valid := "{" + ticket(context) + `,"candidate":"hud.title"}`
	s.want("validateCompletion", valid, "result.[status,insertText,analysisRevision]", `["accepted","hud.title",1]`)
	for field, forged := range map[string]string{
		context.Get("contextId").Str: "0123456789abcdef", context.Get("sourceFingerprint").Str: "",
		`"analysisRevision":1`: `"analysisRevision":0`, `:4000`: `:4001`, `:29`: `:30`, `"line":1`: `"line":99`, "main.tua": "none.tua",
	} {
		s.want("validateCompletion", strings.Replace(valid, field, forged, 1), "result.[status,reason,insertText]", `["rejected","stale",null]`)
	}
	s.ask("setOverlay", `{"path":"src/other.tua","source":"return 2"}`)
	s.want("validateCompletion", valid, "result.[status,analysisRevision]", `["accepted",2]`)
	s.ask("setOverlay", `{"path":"src/hud.tua","source":"return { name = 1 }"}`)
	s.want("validateCompletion", valid, "result.reason", `"stale"`)
	s.ask("clearOverlay", `{"path":"src/hud.tua"}`)
	s.ask("setOverlay", `{"path":"src/main.tua","source":"local hud = require(\"hud\")\nlocal label: string = \"🎲\" .. \nprint(label)\n"}`)
	s.want("validateCompletion", valid, "result.reason", `"stale"`)
}

func TestSeveralCandidatesInOneCall(t *testing.T) {
	s := open(t, holedGame)
	params := ticket(s.ask("completionContext", "{"+atHole+"}").Get("result"))
	ask := func(rest string) string { return "{" + params + rest + "}" }
	s.want("validateCompletion", ask(`,"candidates":["","hud.titel","1","2"]`), "result.[insertText,results.#.reason]", `["1",["empty","new_error",null,null]]`)
	s.want("validateCompletion", ask(`,"candidate":" ","candidates":["1"]`), "result.[reason,results.#.reason]", `["empty",[null]]`)
	s.want("validateCompletion", ask(`,"candidate":"\"🎲\" .. nobody"`), "result.diagnostics.#.[code,range.start.character]", `[["TL4004",36]]`)
	s.want("validateCompletion", ask(``), "error.message", "\"`candidate` must be a string\"")
	s.want("validateCompletion", ask(`,"candidates":[1]`), "error.message", "\"`candidates[0]` must be a string\"")
	s.want("validateCompletion", ask(`,"candidates":[""`+strings.Repeat(`,""`, mostCandidates)+`]`), "error.code", "-32602")

	text, _ := s.tool("tua_validate_completion", ask(`,"candidates":["1","nobody"]`))
	if want := "Candidate 1 is accepted. Insert \"1\".\nCandidate 2 is rejected: new_error.\nsrc/main.tua:2:30 error TL4004"; !strings.HasPrefix(text, want) {
		t.Errorf("the tool says\n%s", text)
	}
}

func TestPlacesWithNoContext(t *testing.T) {
	s := open(t, holedGame)
	at := func(path string, line, character int) string {
		return fmt.Sprintf(`{"path":%q,"position":{"line":%d,"character":%d}}`, path, line, character)
	}
	for _, params := range []string{at("src/none.tua", 0, 0), at("src/main.tua", 4, 0), at("src/main.tua", 0, 22)} {
		s.want("completionContext", params, "error.[code,message]", `[-32602,"no completion context at this position"]`)
	}
	s.want("completionContext", at("../main.tua", 0, 0), "error.message", `"path must remain inside the workspace"`)
	s.want("completionContext", at("src/main.tua", 3, 50), "result.[suffix,contextBytes,range.end.character]", `["",12288,50]`)
}

package api

import (
	"strings"
	"testing"
)

func TestCodeActions(t *testing.T) {
	s := open(t, "-- a.tua --\nlocal score = require('rain')\nprint('é', scroe, score)\n")
	const second = `"range":{"start":{"line":1,"character":0},"end":{"line":1,"character":13}}`
	s.want("codeActions", `{"path":"a.tua",`+second+`}`, "result.[applied,actions.0.[title,kind,diagnostics.0.code,preview.changes.0.edits]]",
		"[false,[\"Change to `score`\",\"QuickFix\",\"TL4004\","+`[{"range":{"start":{"line":1,"character":11},"end":{"line":1,"character":16}},"newText":"score"}]]]`)
	const creates = `result.actions.#(title%"Create module*")#.preview.[createFiles.#,changes.0.edits.0.newText]`
	s.want("codeActions", `{"path":"a.tua",`+second+`}`, creates, `[]`)
	s.want("codeActions", `{"path":"a.tua","range":"malformed"}`, creates, `[[1,"return {}\n"]]`)
	s.want("codeActions", `{"path":"gone.tua"}`, "result.[actions,indexed]", `[[],false]`)

	text, _ := s.tool("tua_code_actions", `{"path":"a.tua","limit":1,`+second+`}`)
	if want := "Change to `score` (fixes TL4004 at 2:12)\n  a.tua:2:12-2:17 \"score\"\n"; !strings.Contains(text, want) {
		t.Errorf("got %q, want %q in it", text, want)
	}
}

package api

import "testing"

func TestFormatPreview(t *testing.T) {
	s := open(t, "-- a.tua --\nlocal s='é'  print(s)\n-- tidy.lua --\nreturn 1\n-- broken.tua --\nlocal = 1\n-- latin.lua --\nx='\xe9'\n")
	s.want("formatPreview", `{"path":"a.tua"}`, "result.[path,changed,formatted]", `["/g/a.tua",true,"local s = \"é\"\nprint(s)\n"]`)
	s.want("formatPreview", `{"path":"a.tua","output":"edits"}`, "result.edits.#.[range.start.character,range.end.character,newText]",
		`[[7,7," "],[8,13," \"é\"\n"]]`)
	s.want("formatPreview", `{"path":"a.tua","output":"diff"}`, "result.[formatted,diff]",
		`[null,"--- a/a.tua\n+++ b/a.tua\n@@ -1 +1,2 @@\n-local s='é'  print(s)\n+local s = \"é\"\n+print(s)\n"]`)
	s.want("formatPreview", `{"path":"tidy.lua"}`, "result.[changed,formatted]", `[false,"return 1\n"]`)
	s.want("formatPreview", `{"path":"tidy.lua","output":"edits"}`, "result.[changed,edits]", `[false,[]]`)
	s.want("formatPreview", `{"path":"tidy.lua","output":"diff"}`, "result.[changed,diff]", `[false,""]`)
	s.want("formatPreview", `{"path":"broken.tua"}`, "result.[changed,formatted,diagnostics.0.code]", `[false,null,"TL0001"]`)
	s.want("formatPreview", `{"path":"latin.lua"}`, `result.[changed,formatted,diagnostics.#(message%"*UTF-8*").range.start.character]`, `[false,null,3]`)
	s.want("formatPreview", `{"path":"new.tua"}`, "error.message", `"path is not indexed"`)

	s.ask("setOverlay", `{"path":"new.tua","source":"x+=1"}`)
	s.want("formatPreview", `{"path":"new.tua"}`, "result.formatted", `"x += 1\n"`)

	for arguments, want := range map[string]string{
		`{"path":"new.tua"}`:                  "new.tua would become:\nx += 1\n",
		`{"path":"new.tua","output":"edits"}`: "3 edits would format new.tua:\n1:2-1:2 \" \"\n1:4-1:4 \" \"\n1:5-1:5 \"\\n\"",
		`{"path":"tidy.lua"}`:                 "tidy.lua is already formatted.",
	} {
		if text, _ := s.tool("tua_format_preview", arguments); text != want {
			t.Errorf("%s: got %q, want %q", arguments, text, want)
		}
	}
}

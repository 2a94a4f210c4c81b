package api

import (
	"fmt"
	"strings"
	"testing"

	"tua/analysis"
)

// Every comment here holds qx7, and every excerpt that must not travel holds 7717.
const privateProject = `
-- src/main.tua --
-- qx7 a plain comment
local vault = require("vault") --[[ qx7 a long comment ]]
type Safe = { -- qx7 inside a type
  code: number, --[[ qx7 ]] label: string
}
--- qx7 a doc comment
local function crack(safe: Safe, tries: --[[ qx7 ]] number = 7717 + 1): number
  return safe.code * 7717 + tries -- tua-ignore-line TL1003 qx7 7717
end
class Door {
  width: number = 7717 + 2 -- qx7
}
local wrong: string = 7717 + 3
vault.open(crack({ code = 1, label = "a" }), Door.new(), wrong, nobody)
vault.old()
-- src/vault.lua --
---@class Vault qx7 a class
---@field depth number qx7 a field
local M = {}
--- qx7 opens it
---@param code number qx7 a param
---@return boolean qx7 a result
function M.open(code) return code == 7717 + 4 end
---@deprecated qx7 use open
function M.old() end
return M
-- src/broken.tua --
local = 7717 + 5 -- qx7
print("7717 + 6 qx7)
`

func TestWithoutSourceContextNoReplyCarriesSourceText(t *testing.T) {
	if leak := firstSourceText(t, `{}`); leak != "" {
		t.Error(leak)
	}
	if firstSourceText(t, `{"sourceContext":true}`) == "" {
		t.Error("the probes find no source text even where it is allowed")
	}
}

func firstSourceText(t *testing.T, capabilities string) string {
	s := newTester(t, privateProject, analysis.Options{})
	s.ask("initialize", `{"capabilities":`+capabilities+`}`)
	for _, m := range methods {
		for _, params := range probesFor(m.about()) {
			reply := s.ask(m.about().name, params).Raw
			if at := max(strings.Index(reply, "qx7"), strings.Index(reply, "7717 +")); at >= 0 {
				return m.about().name + " " + params + ": " + reply[max(0, at-120):at+3]
			}
		}
	}
	return ""
}

// probesFor asks a method about each file, about places all over it, and about the project's names.
func probesFor(m methodInfo) (probes []string) {
	takes := map[string]bool{}
	for _, f := range wireFields(m.params) {
		takes[f.name] = true
	}
	if m.name == "initialize" {
		return nil
	}
	probes = append(probes, `{}`)
	for _, name := range []string{"vault", "vault.open", "vault.old", "Vault", "Door", "crack", "opens"} {
		probes = append(probes, fmt.Sprintf(`{"name":%q,"query":%q}`, name, name))
	}
	for _, path := range []string{"src/main.tua", "src/vault.lua", "src/broken.tua"} {
		probes = append(probes, fmt.Sprintf(`{"path":%q}`, path))
		for place := 0; takes["position"] && place < 16*12; place++ {
			probes = append(probes, fmt.Sprintf(`{"path":%q,"position":{"line":%d,"character":%d}}`, path, place/12, place%12*3))
		}
	}
	return probes
}

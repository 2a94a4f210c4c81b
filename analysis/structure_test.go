package analysis

import (
	"fmt"
	"strings"
	"testing"
)

func outlineText(text string, symbols []Symbol, indent string) string {
	var out strings.Builder
	for _, s := range symbols {
		fmt.Fprintln(&out, strings.TrimRight(indent+s.Kind+" "+s.Name+" "+s.Detail, " "))
		if name := text[s.NameSpan.Start:s.NameSpan.End]; s.Kind != "ModuleExports" && !strings.HasSuffix(s.Name, name) {
			fmt.Fprintln(&out, "but its name spans", name)
		}
		out.WriteString(outlineText(text, s.Children, indent+"  "))
	}
	return out.String()
}

func TestSymbols(t *testing.T) {
	const text = `enum Tide
  "ebb"
  "flood"
end
export type Berth = {
  id: number, -- a comment stays out
  at?: { x: number },
  onDock: ((load: string, ...number) -> (boolean, string))[],
}
protocol Sails {
  steer(heading: number): nil
}
class Ferry {
  heading: number = 0
  turn(by: number) { self.heading += by }
}
local M = { size = 2 }
local hp: number = 3
function M:hit(by: number | nil, ...): (number, boolean)
  local left: number = hp
  local function inner(untyped) end
  return left, true
end
---@param name string
---@return Berth?
M.find = function(name) end
return M
`
	symbols := value(tree{"src/a.tua": text}.snapshot(t).Symbols(t.Context(), "src/a.tua"))
	wantText(t, outlineText(text, symbols, ""), `
TypeAlias Tide enum "ebb" | "flood"
TypeAlias Berth type { id: number, at?: { x: number }, onDock: (fun(load: string, ...: number): (boolean, string))[] }
  Field id number
  Field at { x: number }?
    Field x number
  Field onDock (fun(load: string, ...: number): (boolean, string))[]
TypeAlias Sails protocol Sails
  Field steer fun(heading: number): nil
TypeAlias Ferry class Ferry
  Field heading number
Function Ferry:turn
  Parameter by number
Local hp number
Function M:hit returns (number, boolean)
  Parameter by number | nil
  Parameter ...
Local left number
Function inner
  Parameter untyped
Function M.find returns Berth?
  Parameter name string
ModuleExports exports module exports
  Field size export
  Field hit export
  Field find export`)
}

func TestExports(t *testing.T) {
	for text, want := range map[string]string{
		`return { b = 1, ["a"] = 2, 3, [key] = 4 }`:                                         "a b",
		"local M = {}\nM.b = 1\nfunction M.a() M.late = 1 end\nM.b = 2\nreturn M":           "a b late",
		"local M = { a = 1 }\nlocal N = M\nN.b = 1\nreturn setmetatable(N, { __call = f })": "a b",
		"Game = Game or { a = 1 }\nfunction Game:b() end\nreturn Game":                      "a b",
		"Before = 1\nmodule('m', package.seeall)\nfunction a() end\nb = 1":                  "a b",
		"local M = {}\ndo local M = {}\nM.other = 1 end\nM.a = {}\nM.a.deep = 1\nreturn M":  "a",
		"local function f() return { a = 1 } end\nreturn f":                                 "",
		"class Boat {\n  init() { }\n  row() { }\n}\nreturn Boat":                           "new row",
	} {
		path := "main.lua"
		if strings.HasPrefix(text, "class") {
			path = "main.tua"
		}
		module := value(tree{path: text}.snapshot(t).ModuleGraph(t.Context()))[0]
		if got := strings.Join(module.Exports, " "); got != want {
			t.Errorf("%s\nexports %q, want %q", text, got, want)
		}
	}
}

func TestTheEdgesOfTheModuleGraph(t *testing.T) {
	const text = `import type T from "./shapes"
local up = import("../up")
print(require "twin", require([[gone]]), require("ffi"), require("tools.pack"), pcall(require, "optional"))
`
	files := tree{"src/main.tua": text, "src/shapes.d.tua": "", "src/twin.tua": "", "src/twin.lua": "", "tools/pack.lua": ""}
	var got strings.Builder
	for _, r := range value(files.snapshot(t).ModuleGraph(t.Context()))[0].Requires {
		fmt.Fprintf(&got, "%s %s %q %v\n", text[r.Span.Start:r.Span.End], r.Status, r.Path, r.TypeOnly)
	}
	wantText(t, got.String(), `
./shapes resolved "src/shapes.d.tua" true
../up invalid "" false
twin duplicate "src/twin.tua" false
gone missing "" false
ffi resolved "" false
tools.pack resolved "tools/pack.lua" false`)
}

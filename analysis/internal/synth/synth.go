// Package synth generates typed Tua projects of any size, for tests and benchmarks. They are free of findings.
package synth

import (
	"fmt"
	"strings"
)

// Shape says how the modules of a project require each other. In every shape they all share one more.
type Shape string

// The shapes.
const (
	Chain   Shape = "chain"   // each requires the next, so the graph is as deep as it is large
	FanIn   Shape = "fan-in"  // the main file requires each, and each only the shared one
	Cycles  Shape = "cycles"  // a chain of rings of ten
	Ring    Shape = "ring"    // one cycle through all
	Layers  Shape = "layers"  // each requires three of the next hundred
	Globals Shape = "globals" // plain Lua, joined by globals and LuaCATS classes instead of requires
)

// Shapes lists every shape.
var Shapes = []Shape{Chain, FanIn, Cycles, Ring, Layers, Globals}

// Path returns the file of a module.
func Path(shape Shape, module int) string {
	path := "src/" + strings.ReplaceAll(name(module), ".", "/")
	if shape == Globals {
		return path + ".lua"
	}
	return path + ".tua"
}

func name(module int) string { return fmt.Sprintf("part%03d.unit%05d", module/100, module) }

// Project returns the files of a project by path.
func Project(shape Shape, modules int) map[string]string {
	files := map[string]string{"tua.toml": "source = \"src\"\n", "src/core.tua": core}
	var main strings.Builder
	for i := range modules {
		if shape == Globals {
			files[Path(shape, i)] = globalModule(i, modules)
		} else {
			below, around := neighbours(shape, i, modules)
			files[Path(shape, i)] = typedModule(i, below, around)
		}
		if i == 0 || shape == FanIn || shape == Globals {
			fmt.Fprintf(&main, "require(%q)\n", name(i))
		}
	}
	files["src/main.tua"] = main.String()
	return files
}

// neighbours returns the modules that one requires while it loads, and those it requires later, closing a cycle.
func neighbours(shape Shape, module, modules int) (below, around []int) {
	const ring = 10
	var steps []int
	switch shape {
	case Chain:
		steps = []int{1}
	case Cycles:
		if steps = []int{1}; module%ring == ring-1 {
			around = []int{module - ring + 1}
		}
	case Ring:
		if steps = []int{1}; module == modules-1 {
			around = []int{0}
		}
	case Layers:
		steps = []int{1 + module%7, 10 + module%31, 50 + module%47}
	case FanIn, Globals:
	}
	for _, step := range steps {
		if module+step < modules {
			below = append(below, module+step)
		}
	}
	return below, around
}

const core = `export type Point = { x: number, y: number }
export type Mode = "idle" | "busy"

local M = {}

function M.distance(a: Point, b: Point): number
  return math.sqrt((a.x - b.x) ^ 2 + (a.y - b.y) ^ 2)
end

return M
`

const typedBody = `
export type Unit# = { id: number, at: Point, mode: Mode, label?: string }

class Squad# {
  units: Unit#[] = {}
  add(unit: Unit#) { table.insert(self.units, unit) }
}

local M = {}

function M.spawn(id: number, at: Point): Unit#
  return { id = id, at = at, mode = "idle" }
end

function M.describe(unit: Unit#): string
  if unit.label then
    return unit.label:upper()
  end
  return unit.mode .. " " .. unit.id
end

function M.spread(origin: Point): number
  local squad = Squad#.new()
  squad:add(M.spawn(#, origin))
  local total = 0
  for _, unit in ipairs(squad.units) do
    total += core.distance(origin, unit.at)
  end
`

func typedModule(module int, below, around []int) string {
	var text strings.Builder
	text.WriteString("import type { Point, Mode } from \"core\"\nlocal core = require(\"core\")\n")
	for _, other := range below {
		fmt.Fprintf(&text, "local unit%d = require(%q)\n", other, name(other))
	}
	text.WriteString(strings.ReplaceAll(typedBody, "#", fmt.Sprint(module)))
	for _, other := range below {
		fmt.Fprintf(&text, "  total += unit%d.spread(unit%[1]d.spawn(1, origin).at)\n", other)
	}
	for _, other := range around {
		fmt.Fprintf(&text, "  total += require(%q).spawn(1, origin).id\n", name(other))
	}
	text.WriteString("  return total\nend\n\nreturn M\n")
	return text.String()
}

const globalBody = `---@class Unit#
---@field id number
---@field leader Unit$?
Unit# = {}
Unit#.__index = Unit#
Registry = Registry or {}
Registry.unit# = Unit#

---@param id number
---@return Unit#
function Unit#.new(id)
  local unit = setmetatable({}, Unit#)
  unit.id = id
  return unit
end

function Unit#:follow()
  self.leader = Unit$.new(self.id + 1)
  Registry.count = (Registry.count or 0) + 1
  return Registry.unit$, self.leader.id
end
`

func globalModule(module, modules int) string {
	return strings.NewReplacer("#", fmt.Sprint(module), "$", fmt.Sprint((module+1)%modules)).Replace(globalBody)
}

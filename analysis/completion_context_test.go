package analysis

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"tua"
)

var promptProject = tree{
	"tua.toml":      `source = "."`,
	"art/ship.png":  "",
	"sfx/splat.wav": "",
	"ships.tua": `export type Cargo = { name: string, tons: number }
local M = {}
function M.load(cargo: Cargo, deck: "upper" | "lower"): boolean return deck == "upper" and cargo.tons < 9 end
return M
`,
	"uses.lua": "local Tools = require(\"tools\")\nreturn function(sprite) sprite:flip() return sprite.frame, Tools.sharpen() end\n",
}

const ferry = `local Ships = require("ships")
class Ferry {
  hold: Ships.Cargo[] = {}
  speed: number = 1
  sail(knots: number): string {
    BODY
  }
}
`

func inFerry(body string) string { return strings.Replace(ferry, "BODY", body, 1) }

func contextAt(t *testing.T, base *Snapshot, path, marked string, budget int) CompletionContext {
	t.Helper()
	snapshot, offset := atCaret(t, base, path, marked)
	return value(snapshot.CompletionContext(t.Context(), path, offset, budget))
}

func TestWhatAPromptTells(t *testing.T) {
	project := promptProject.snapshot(t)
	for _, c := range []struct {
		path, source string
		has          []string
	}{
		{"a.tua", inFerry("self.‸"), []string{
			"Containing class: Ferry", "Containing function: sail", "- knots: number", `- Ships: module (import "ships")`,
			"Members of self:", "- speed: number", "- sail(knots: number): string", "Exports of Ships:", "type Cargo = { name: string, tons: number }",
		}},
		{"a.tua", inFerry("self.hold[1].‸\n    print(1)"), []string{"Members of self.hold[1]:\n-- - name: string\n-- - tons: number"}},
		{"a.tua", inFerry("if self.hold[1].to‸"), []string{"Members of self.hold[1]:\n-- - tons: number"}},
		{"a.tua", inFerry("print(self.‸.name)"), []string{"Members of self:"}},
		{"a.tua", inFerry("local cargo: Ships.‸"), []string{"Types of Ships:\n-- - Cargo\n"}},
		{"a.tua", inFerry("local other: ‸"), []string{"Types of this file:\n-- - Ferry\n"}},
		{"a.tua", inFerry("return ‸"), []string{"Expected type: string"}},
		{"a.tua", inFerry("self.speed += ‸\n    print(1)"), []string{"Expected type: number"}},
		{"a.tua", inFerry("if knots == ‸"), []string{"Expected type: number"}},
		{"a.tua", inFerry("Ships.load(self.hold[1], ‸"), []string{"Open call, at argument 2: Ships.load(cargo: Cargo,", `Expected type: "upper" | "lower"`}},
		{"a.tua", inFerry("Ships.load({ ‸ }, \"upper\")"), []string{"Fields of this table:\n-- - name: string"}},
		{"a.tua", inFerry("Ships.load({ tons = ‸"), []string{"Expected type: number"}},
		{"a.tua", inFerry("self:sail(‸)"), []string{"Expected type: number"}},
		{"a.tua", "class A {\n  hp: number = ‸\n}\n", []string{"Containing class: A", "Expected type: number"}},
		{"a.tua", "local hp: number = ‸\nprint(hp)\n", []string{"Expected type: number", "Visible typed bindings: none resolved"}},
		{"a.tua", "local name = \"a\"\nprint(name:‸", []string{"Members of name:", "upper"}},
		{"a.tua", "local ship = image(‸)", []string{"Asset paths (image):\n-- - \"art/ship.png\"\n"}},
		{"a.tua", "local splat = sound ‸", []string{"Asset paths (audio):\n-- - \"sfx/splat.wav\"\n"}},
		{"a.lua", "local g = love.graphics\ng.newImage(‸", []string{`"art/ship.png"`}},
		{"a.lua", "love.graphics.rectangle(‸", []string{"Expected type: DrawMode", `type DrawMode = "fill" | "line"`}},
		{"a.lua", "love.graphics.‸", []string{"Members of love.graphics:", "setColor", "validateShader"}},
		{"a.lua", "local function draw(sprite)\n  sprite.‸\nend\n", []string{"uses on sprite:\n-- - flip, frame\n"}},
		{"a.lua", "local Foe = {}\nfunction Foe:hit()\n  pcall(function()\n    ‸", []string{"Containing class: Foe", "Containing function: Foe:hit"}},
		{"tools.lua", "local M = {}\nfunction M.‸\nreturn M\n", []string{"sharpen"}},
	} {
		prompt := contextAt(t, project, c.path, c.source, DefaultCompletionBudget).Prompt
		prefix, _, _ := strings.Cut(c.source, caret)
		notes, endsInSource := strings.CutSuffix(prompt, prefix)
		for _, want := range c.has {
			if !endsInSource || !strings.Contains(notes, want) {
				t.Errorf("%q lacks %q:\n%s", c.source, want, prompt[max(0, strings.Index(prompt, "-- File")):])
			}
		}
		for line := range strings.Lines(notes) {
			if !strings.HasPrefix(line, "-- ") {
				t.Errorf("%q: the note %q is no comment", c.source, line)
			}
		}
		for line := range strings.Lines(tua.ContractCore()) {
			if has := strings.Contains(notes, "-- "+line); has != strings.HasSuffix(c.path, ".tua") {
				t.Errorf("%s: having the line %q of the contract is %v", c.path, line, has)
			}
		}
	}
}

func TestTheScopeComesFromTheTree(t *testing.T) {
	project := promptProject.snapshot(t)
	for source, want := range map[string]bool{
		"local function f() end\n‸":            false,
		"local function f() end‸":              false,
		"print(\"function\") -- function\n‸":   false,
		"if true then\n  ‸\nend":               false,
		"class A {\n  ‸\n}":                    false,
		"local function f(‸) end":              false,
		"local function f()‸ end":              true,
		"local function f()\n  if x then\n  ‸": true,
		"print(function()\n  local a = ‸":      true,
		"class A {\n  m() {\n    ‸":            true,
	} {
		if got := contextAt(t, project, "a.tua", source, 0); got.InFunction != want || (got.MaxLines == 64) != want {
			t.Errorf("%q: in a function is %v, with %d lines", source, got.InFunction, got.MaxLines)
		}
	}
}

func TestThereIsNoContextInStringsAndComments(t *testing.T) {
	project := promptProject.snapshot(t)
	for source, want := range map[string]bool{
		`print("a‸b")`: false, `print("ab‸`: false, "-- a‸\n": false, "-‸- a": false, "--[[ a\n‸ ]]": false, "x = [[‸": false,
		`print(‸"a")`: true, `print("a"‸)`: true, "‸-- a": true, "-- a\n‸": true, "--[[ a ]]‸": true, "‸": true,
	} {
		snapshot, offset := atCaret(t, project, "a.tua", source)
		if _, err := snapshot.CompletionContext(t.Context(), "a.tua", offset, 0); errors.Is(err, ErrNoCompletion) == want {
			t.Errorf("%q: %v", source, err)
		}
	}
}

func TestAContextKeepsToItsBudget(t *testing.T) {
	project := promptProject.snapshot(t)
	for _, filler := range []string{"print(\"héllo 🎲\")\n", "print(\"🎲\") ", "print(\"\xe9\xe9 \xff\")\r\n"} {
		around := strings.Repeat(filler, 40_000/len(filler))
		for _, path := range []string{"a.tua", "a.lua"} {
			snapshot, offset := atCaret(t, project, path, around+"love.graphics.‸\n"+around)
			for _, budget := range []int{0, 1024, 1025, 1026, 1027, 2500, 12288, 1 << 20} {
				got := value(snapshot.CompletionContext(t.Context(), path, offset, budget))
				size := len(got.Prompt) + len(got.Suffix)
				if got.Budget != min(max(budget, 1024), 32768) || size > got.Budget || size < got.Budget-200 || len(got.Suffix) > got.Budget/4 {
					t.Errorf("%d bytes, %d of them suffix, for a budget of %d taken as %d", size, len(got.Suffix), budget, got.Budget)
				}
				if !utf8.ValidString(got.Prompt) || !utf8.ValidString(got.Suffix) || !strings.HasSuffix(got.Prompt, "love.graphics.") {
					t.Errorf("budget %d: a character is split, or the prompt ends early", budget)
				}
			}
		}
	}
}

func TestTypingLeavesTheStartOfThePromptAlone(t *testing.T) {
	project := promptProject.snapshot(t)
	first := contextAt(t, project, "a.tua", inFerry("‸"), DefaultCompletionBudget).Prompt
	steady, _, _ := strings.Cut(first, "-- Visible typed bindings")
	for _, typed := range []string{"se‸", "self.‸", "self.speed = ‸"} {
		if prompt := contextAt(t, project, "a.tua", inFerry(typed), DefaultCompletionBudget).Prompt; !strings.HasPrefix(prompt, steady) {
			t.Errorf("after %q the prompt starts\n%s\nnot\n%s", typed, prompt, steady)
		}
	}
}

func TestAPromptLearnsUsageFromTheNearestFiles(t *testing.T) {
	uses := func(member string) string { return "return function(sprite) return sprite." + member + " end\n" }
	files := tree{"tua.toml": `source = "."`, "a/first.lua": uses("farBefore"), "z/last.lua": uses("farAfter")}
	for n := range 200 {
		files[fmt.Sprintf("town/%03d.lua", n)] = uses("near")
	}
	usedAt := func(snapshot *Snapshot, path string) string {
		prompt := contextAt(t, snapshot, path, "local function draw(sprite)\n  sprite.‸\nend\n", DefaultCompletionBudget).Prompt
		_, used, _ := strings.Cut(prompt, "uses on sprite:\n-- - ")
		used, _, _ = strings.Cut(used, "\n")
		return used
	}
	project := files.snapshot(t)
	wantText(t, usedAt(project, "town/100.lua"), "near")
	wantText(t, usedAt(project, "a/new.lua"), "near, farBefore")
	wantText(t, usedAt(project, "z/new.lua"), "near, farAfter")
	wantText(t, usedAt(value(project.With("town/100b.lua", uses("added"))), "town/100.lua"), "near, added")
}

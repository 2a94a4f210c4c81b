//go:build external

package analysis

import (
	"fmt"
	"math/rand"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"tua/parser"
)

// programOpening gives a generated program calls that print, change state and give several values.
const programOpening = `local t, n = { x = 1, y = 2 }, 0
local function bump() n = n + 1; t.x = t.x + 1; print("bump", n); return n end
local function two() print("two"); return 3, 4 end
local function count(...) return select("#", ...) end
`

type programWriter struct {
	*rand.Rand
	locals []string
}

func (w *programWriter) expr(depth int) string {
	if depth == 0 {
		leaves := append([]string{"1", "-2", "n", "t.x", "t.y", "bump()", "two()"}, w.locals...)
		return leaves[w.Intn(len(leaves))]
	}
	forms := []string{"%s + %s", "%s * %s", "(%s - %s)", "count(%s, %s)", "(%s > 2 and %s or 0)", "#{ %s, %s }", "math.max(%s, %s)"}
	return fmt.Sprintf(forms[w.Intn(len(forms))], w.expr(w.Intn(depth)), w.expr(w.Intn(depth)))
}

func (w *programWriter) statement() string {
	value := w.expr(w.Intn(3))
	forms := []string{"print(%s)", "t.y = %s", "n = %s", "for _ = 1, 2 do print(%s) end", "if n > 1 then print(%s) end", "do local f = function() return %s end; bump(); print(f()) end"}
	if pick := w.Intn(len(forms) + 4); pick < len(forms) {
		return fmt.Sprintf(forms[pick], value)
	}
	w.locals = append(w.locals, fmt.Sprintf("v%d", len(w.locals)))
	return "local " + w.locals[len(w.locals)-1] + " = " + value
}

func runLua(t *testing.T, program string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), "luajit", "-")
	command.Stdin = strings.NewReader(program)
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s\n%s", err, output, program)
	}
	return string(output)
}

// TestActionsKeepWhatAProgramPrints runs generated programs under LuaJIT before and after each action.
func TestActionsKeepWhatAProgramPrints(t *testing.T) {
	base, tried := tree{"main.lua": ""}.snapshot(t), map[string]int{}
	for seed := range int64(30) {
		w, program := &programWriter{Rand: rand.New(rand.NewSource(seed))}, programOpening
		for range 8 {
			program += w.statement() + "\n"
		}
		program += "print(n, t.x, t.y)\n"
		snapshot, want := value(base.With("main.lua", program)), runLua(t, program)
		found := value(snapshot.Actions(t.Context(), "main.lua", Span{End: int32(len(program))}))
		parser.Inspect(snapshot.graph.Source("main.lua").Syntax().Body, func(node parser.Node) bool {
			if e, ok := node.(parser.Expr); ok && int(e.Extent().Start) > len(programOpening) && w.Intn(4) == 0 {
				here := value(snapshot.Actions(t.Context(), "main.lua", e.Extent()))
				found = append(found, slices.DeleteFunc(here, func(a Action) bool { return !strings.HasPrefix(a.Title, "Extract") })...)
			}
			return true
		})
		for _, action := range found {
			if kind, _, _ := strings.Cut(action.Title, " `"); !strings.HasPrefix(kind, "Suppress") && action.Kind != "SourceCreateLoveCallbacks" {
				if tried[kind]++; runLua(t, action.Text()) != want {
					t.Errorf("%s changes the output:\n%s", action.Title, UnifiedDiff("main.lua", program, action.Text()))
				}
			}
		}
	}
	t.Log(tried)
	for _, kind := range []string{"Inline local", "Extract local", "Extract function", "Remove unused local"} {
		if tried[kind] == 0 {
			t.Errorf("%s was never tried", kind)
		}
	}
}

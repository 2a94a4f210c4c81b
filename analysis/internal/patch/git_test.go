//go:build external

package patch

import (
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestGitAppliesPatches(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"a\n", "b\n", "c\r\n", "\n", "d", "\r", "\xff\n", "-- e\n", "f\n", "g\n", "h\n"}
	some := func(most int) string {
		var text strings.Builder
		for range random.IntN(most) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		return text.String()
	}
	dir := t.TempDir()
	for i := range 300 {
		var before, after string
		for range 1 + random.IntN(4) {
			shared := some(14)
			before, after = before+shared+some(3), after+shared+some(3)
		}
		name := []string{"a.lua", "a b.lua", "é\".lua"}[i%3]
		path := filepath.Join(dir, name)
		if err := os.WriteFile(path, []byte(before), 0o600); err != nil {
			t.Fatal(err)
		}
		git := exec.CommandContext(t.Context(), "git", "apply", "--allow-empty")
		git.Dir, git.Stdin = dir, strings.NewReader(Unified(name, before, after))
		out, err := git.CombinedOutput()
		if got, _ := os.ReadFile(path); err != nil || string(got) != after {
			t.Fatalf("%q to %q gave %q: %v\n%s", before, after, got, err, out)
		}
	}
}

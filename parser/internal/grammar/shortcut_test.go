package grammar

import (
	"math/rand"
	"testing"
)

// The faster table must take exactly what the generated one takes, and tree-sitter must agree with both.
func TestShortcutsKeepTheLanguage(t *testing.T) {
	g, packed := Load(), generatedTable()
	unchanged := &Grammar{table: shortcut(packed, make([]bool, packed.width))}
	var fast, plain Stacks
	random := rand.New(rand.NewSource(1))
	parsed := 0
	for range 400 {
		fast.Reset(g)
		plain.Reset(unchanged)
		a, b, input := Start, Start, []byte(nil)
		for range 100 {
			var choices []Terminal
			for terminal := range Terminal(packed.terminals) {
				if takes := fast.Takes(a, terminal); takes != plain.Takes(b, terminal) {
					t.Fatalf("after %v, the tables differ on %d", input, terminal)
				} else if takes && terminal != 0 && terminal != g.terminals["comment"] && terminal != g.terminals["long_comment"] {
					choices = append(choices, terminal)
				}
			}
			if fast.Takes(a, 0) {
				if _, err := g.Parse(input, nil); err != nil {
					t.Fatalf("%v: %v", input, err)
				}
				parsed++
			}
			next := choices[random.Intn(len(choices))]
			a, _ = fast.Shift(a, next)
			b, _ = plain.Shift(b, next)
			input = append(input, next.Byte())
		}
	}
	if parsed < 500 {
		t.Errorf("only %d inputs were whole chunks", parsed)
	}
}

func BenchmarkLoad(b *testing.B) {
	for b.Loop() {
		load().pinned.Unpin()
	}
}

package grammar

import (
	"bytes"
	"errors"
	"math/rand"
	"slices"
	"strings"
	"testing"
)

// randomChunks gives check valid inputs, in which about half of the tokens tried are the favoured ones.
func randomChunks(favouredNames string, check func(input []byte)) {
	g, random := Load(), rand.New(rand.NewSource(1))
	terminals := func(names string) (list []Terminal) {
		for name := range strings.FieldsSeq(names) {
			list = append(list, g.terminals[name])
		}
		return list
	}
	favoured, closers := terminals(favouredNames), terminals("end ) } ] then until do else = number identifier")
	var stacks Stacks
	for round := range 1500 {
		stacks.Reset(g)
		for stack, input := Start, []byte(nil); len(input) < 70; {
			next := favoured[random.Intn(len(favoured))]
			if random.Intn(2+round%3*8) == 0 {
				next = Terminal(1 + random.Intn(len(g.terminals)))
			}
			if closer := slices.IndexFunc(closers, func(c Terminal) bool { return stacks.Takes(stack, c) }); len(input) > 30 && closer >= 0 {
				next = closers[closer]
			}
			after, ok := stacks.Shift(stack, next)
			if !ok || next == g.terminals["comment"] || next == g.terminals["long_comment"] {
				continue
			}
			if stack, input = after, append(input, next.Byte()); stacks.Takes(stack, 0) {
				check(input)
			}
		}
	}
}

// sameAsPlainParse compares Parse with what tree-sitter makes of the whole input at once.
func sameAsPlainParse(t *testing.T, p *parser, input []byte) {
	t.Helper()
	nodes, err := Load().Parse(input, nil)
	if err := errors.Join(err, Load().parse(p, input)); err != nil || !slices.Equal(nodes, p.nodes) {
		t.Fatalf("%v: %v\ngot  %v\nwant %v", input, err, nodes, p.nodes)
	}
}

func TestAbridgingKeepsTheTree(t *testing.T) {
	g := Load()
	p, shortened := g.parsers.New().(*parser), 0
	randomChunks(". . . identifier identifier , , string number ) } end =", func(input []byte) {
		sameAsPlainParse(t, p, input)
		if g.abridger.abridge(input, &p.short); len(p.short.input) < len(input) {
			shortened++
		}
	})
	if shortened < 500 {
		t.Errorf("only %d inputs were abridged", shortened)
	}
}

func TestSplittingKeepsTheTree(t *testing.T) {
	g := Load()
	p, nested := g.parsers.New().(*parser), 0
	randomChunks("identifier identifier number = ( ) ) ] } : local function if then else elseif do repeat until return end end end", func(input []byte) {
		sameAsPlainParse(t, p, input)
		if g.splitter.split(input, &p.split); bytes.Count(p.split.done.bytes, []byte{hole, g.splitter.end}) > 2 {
			nested++
		}
	})
	if nested < 500 {
		t.Errorf("only %d inputs had statements in several blocks", nested)
	}
}

func TestKnownFormsAreBounded(t *testing.T) {
	var known knownForms
	for i := range 10 {
		known.add([]*freshForm{{text: strings.Repeat("x", i)}}, mostKnownTokens/3)
		if len(known.byText) != i%3+1 {
			t.Fatalf("%d forms are known after %d of a third of the limit", len(known.byText), i+1)
		}
	}
}

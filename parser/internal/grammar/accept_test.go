package grammar

import (
	"math/rand"
	"slices"
	"testing"
)

func takesWhole(g *Grammar, input []byte) bool {
	var stacks Stacks
	stacks.Reset(g)
	stack, ok := Start, true
	for i := 0; ok && i < len(input); i++ {
		stack, ok = stacks.Shift(stack, Terminal(input[i]-Terminal(0).Byte()))
	}
	return ok && stacks.Takes(stack, 0)
}

// One Acceptor sees each chunk and then edits of it, so that it mostly starts in the middle and ends early.
func TestAcceptorAgreesWithStacks(t *testing.T) {
	g, random := Load(), rand.New(rand.NewSource(1))
	var acceptor Acceptor
	verdicts := map[bool]int{}
	randomChunks("identifier identifier identifier number = = ( ) ; local if then return end", func(input []byte) {
		for range 4 {
			want := takesWhole(g, input)
			if verdicts[want]++; acceptor.Accepts(g, input) != want {
				t.Fatalf("%v after %v: want %v", input, acceptor.accepted, want)
			}
			input = acceptor.accepted
			at, from := random.Intn(len(input)+1), random.Intn(len(input)+1)
			input = slices.Concat(input[:at], input[from:min(from+random.Intn(4), len(input))], input[min(at+random.Intn(3), len(input)):])
		}
	})
	if verdicts[true] < 5000 || verdicts[false] < 5000 {
		t.Errorf("too few of one verdict: %v", verdicts)
	}
}

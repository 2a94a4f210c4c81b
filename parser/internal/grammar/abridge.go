package grammar

import "slices"

// Tree-sitter costs about the same for every token, and two kinds of token cannot change the tree around them: a
// literal between two commas, and the `.name` parts after a name. They are left out of its input. The positions of its
// nodes are then mapped back, and the dotted names get their nodes. Tokens that the grammar treats alike become one,
// so that more statements share a form.

// abridger knows the input bytes that abridging goes by.
type abridger struct {
	name, dot, colon, comma byte
	literal                 [256]bool
	alike                   [256]byte
}

func newAbridger(terminals map[string]Terminal) abridger {
	a := abridger{name: terminals["identifier"].Byte(), dot: terminals["."].Byte(), colon: terminals[":"].Byte(), comma: terminals[","].Byte()}
	for _, name := range []string{"number", "string", "long_string", "true", "false", "nil"} {
		a.literal[terminals[name].Byte()] = true
	}
	for token := range a.alike {
		a.alike[token] = byte(token)
	}
	for name, like := range map[string]string{
		"number": "string", "true": "string", "false": "string", "long_string": "string", "~=": "==", "<=": "==", "/": "%", "#": "not",
	} {
		a.alike[terminals[name].Byte()] = terminals[like].Byte()
	}
	return a
}

// abridged is an input without those tokens.
type abridged struct {
	input []byte
	// origin holds the index in the whole input of each token that is left, and then the length of the whole.
	origin []int32
	dotted []int32 // the indexes in input of the names that lost their parts
	parts  int     // how many they lost in all
}

func (a *abridger) abridge(whole []byte, short *abridged) {
	*short = abridged{input: slices.Grow(short.input[:0], len(whole)), origin: slices.Grow(short.origin[:0], len(whole)+1), dotted: short.dotted[:0]}
	for at := 0; at < len(whole); {
		token, next := whole[at], at+1
		switch {
		case token == a.comma:
			for next+1 < len(whole) && a.literal[whole[next]] && whole[next+1] == a.comma {
				next += 2
			}
		case token == a.name && (at == 0 || whole[at-1] != a.dot && whole[at-1] != a.colon):
			for next+1 < len(whole) && whole[next] == a.dot && whole[next+1] == a.name {
				next += 2
			}
			if next > at+1 {
				short.dotted, short.parts = append(short.dotted, int32(len(short.input))), short.parts+(next-at)/2
			}
		}
		short.input, short.origin, at = append(short.input, a.alike[token]), append(short.origin, int32(at)), next
	}
	short.origin = append(short.origin, int32(len(whole)))
}

// restore turns the nodes of the abridged input into those of the whole.
func (short *abridged) restore(nodes, room []Node) []Node {
	restored, dotted := slices.Grow(room[:0], len(nodes)+short.parts), short.dotted
	open := make([]Node, 0, 64) // the nodes around the current token
	addNamesBefore := func(token int32) {
		for ; len(dotted) > 0 && dotted[0] < token; dotted = dotted[1:] {
			for open[len(open)-1].End <= dotted[0] {
				open = open[:len(open)-1]
			}
			first, parent := short.origin[dotted[0]], open[len(open)-1]
			if parent.Rule == FunctionName || parent.Rule == NamedType || parent.Rule == TypeName {
				continue // These hold their dots themselves.
			}
			for end, depth := short.origin[dotted[0]+1], int(parent.Depth)+1; end > first+1; end, depth = end-2, depth+1 {
				restored = append(restored, Node{FieldExpression, uint16(min(depth, maxNodeDepth)), first, end})
			}
		}
	}
	for _, node := range nodes {
		addNamesBefore(node.First)
		for len(open) > 0 && open[len(open)-1].End <= node.First {
			open = open[:len(open)-1]
		}
		open = append(open, node)
		restored = append(restored, Node{node.Rule, node.Depth, short.origin[node.First], short.origin[node.End]})
	}
	addNamesBefore(int32(len(short.input)))
	return restored
}

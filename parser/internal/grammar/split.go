package grammar

import "strings"

// As tree-sitter sees neither names nor values, most statements have the form of an earlier one: `local name = name(string)`,
// or `if not name then ... end` once its block is left out. So an input is split into statements, and tree-sitter parses
// only the forms that are new. See forms.go.
//
// A statement surely starts where a token that may end one meets a token that cannot carry it on. Where that rule misses
// a start, two statements just share a form.

// role is what a token means for splitting.
type role uint8

const (
	mayEnd role = 1 << iota // a statement, or what comes before a block
	starts                  // a statement, if it follows a token that mayEnd
	opensBlock
	closesBlock
	opensBracket
	closesBracket
)

// hole stands in a form for the statements of a block. It is followed by `end`, and parsed as `do`, so that it gets a node.
const hole = 0

// splitter knows the input bytes that splitting goes by.
type splitter struct {
	roles            [256]role
	do, end, shebang byte
}

func newSplitter(terminals map[string]Terminal) splitter {
	s := splitter{do: terminals["do"].Byte(), end: terminals["end"].Byte(), shebang: terminals["shebang"].Byte()}
	for role, names := range map[role]string{
		mayEnd:        "identifier number string long_string nil true false ) ] } ; break end then else do repeat",
		starts:        "identifier local function if while for repeat return break goto_keyword",
		opensBlock:    "function then else do repeat enum_keyword",
		closesBlock:   "end elseif else until",
		opensBracket:  "( [ {",
		closesBracket: ") ] }",
	} {
		for name := range strings.FieldsSeq(names) {
			s.roles[terminals[name].Byte()] |= role
		}
	}
	return s
}

// split is an input as statements. The first is the whole input, and the rest are in the order that they start.
type split struct {
	statements []statement
	done       tokens // the forms of all of them

	blocks  []block // around the current token
	pending tokens  // the forms of the statements around it, so far
}

// tokens holds input bytes, each with its index in the input.
type tokens struct {
	bytes  []byte
	origin []int32
}

func (t *tokens) add(token byte, origin int) {
	t.bytes, t.origin = append(t.bytes, token), append(t.origin, int32(origin))
}

func (t *tokens) truncate(length int32) { t.bytes, t.origin = t.bytes[:length], t.origin[:length] }

type statement struct {
	// from and to place its form in split.pending, and then in split.done. There the token at to is the one that follows it.
	from, to int32
	*form
}

type block struct {
	statement int // the one that is open in it, or zero before the first
	brackets  int
}

func (s *splitter) split(input []byte, into *split) {
	if !s.splitWith(&s.roles, input, into) { // Luau's `if` expression has no `end`.
		s.splitWith(new([256]role), input, into)
	}
}

// splitWith reports whether every block was closed.
func (s *splitter) splitWith(roles *[256]role, input []byte, into *split) bool {
	into.statements, into.blocks = append(into.statements[:0], statement{}), into.blocks[:0]
	into.done.truncate(0)
	into.pending.truncate(0)
	inner, last := block{}, mayEnd
	for at, token := range input {
		role := roles[token]
		switch {
		case token == s.shebang:
			continue
		case role&closesBlock != 0:
			if inner.statement != 0 {
				into.finish(inner.statement, at)
			}
			inner, into.blocks = into.blocks[len(into.blocks)-1], into.blocks[:len(into.blocks)-1]
		case role&starts != 0 && last&mayEnd != 0 && inner.brackets == 0:
			if inner.statement != 0 {
				into.finish(inner.statement, at)
			} else {
				into.pending.add(hole, at)
				into.pending.add(s.end, at)
			}
			inner.statement = len(into.statements)
			into.statements = append(into.statements, statement{from: int32(len(into.pending.bytes))})
		case role&opensBracket != 0:
			inner.brackets++
		case role&closesBracket != 0:
			inner.brackets--
		}
		if into.pending.add(token, at); role&opensBlock != 0 {
			inner, into.blocks = block{}, append(into.blocks, inner)
		}
		last = role
	}
	if inner.statement != 0 {
		into.finish(inner.statement, len(input))
	}
	into.finish(0, len(input))
	return len(into.blocks) == 0
}

// finish ends the innermost open statement before a token.
func (s *split) finish(index, end int) {
	from, first := s.statements[index].from, len(s.done.bytes)
	s.done.bytes, s.done.origin = append(s.done.bytes, s.pending.bytes[from:]...), append(s.done.origin, s.pending.origin[from:]...)
	s.statements[index] = statement{from: int32(first), to: int32(len(s.done.bytes))}
	s.done.add(0, end)
	s.pending.truncate(from)
}

func (s *split) textOf(st *statement) []byte { return s.done.bytes[st.from:st.to] }

// join appends the nodes of one statement and of those inside it, once all have their forms. It returns the next statement.
func (s *split) join(nodes []Node, index, depth int) (_ []Node, next int) {
	origin, next := s.done.origin[s.statements[index].from:], index+1
	for _, n := range s.statements[index].nodes {
		if n.Rule != NoRule {
			nodes = append(nodes, Node{n.Rule, uint16(min(depth+int(n.Depth), maxNodeDepth)), origin[n.First], origin[n.End]})
			continue
		}
		for next < len(s.statements) && s.done.origin[s.statements[next].from] < origin[n.End] {
			nodes, next = s.join(nodes, next, depth+int(n.Depth)-1)
		}
	}
	return nodes, next
}

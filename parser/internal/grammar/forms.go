package grammar

import (
	"slices"
	"sync"
)

// form is what tree-sitter makes of the tokens of one statement, without those of its blocks. A hole's node has NoRule.
type form struct{ nodes []Node }

// knownForms holds the forms that have been parsed, by their tokens. It makes a second parse of much the same text cheap too.
type knownForms struct {
	sync.RWMutex
	byText map[string]*form
	tokens int
}

// mostKnownTokens bounds the known forms to a few megabytes.
const mostKnownTokens = 1 << 18

// usualForms is about how many a project of 15,000 lines has.
const usualForms = 1500

// findForms gives each statement of p.split its form, and has tree-sitter parse those that are new.
func (g *Grammar) findForms(p *parser) error {
	fresh := g.known.lookUp(&p.split)
	if len(fresh) == 0 {
		return nil
	}
	// One parse takes them all, each in a block of its own so that it may end in a return.
	input := p.batch[:0]
	for _, f := range fresh {
		input = append(append(append(input, g.splitter.do), f.text...), g.splitter.end)
	}
	for i, token := range input {
		if token == hole {
			input[i] = g.splitter.do
		}
	}
	p.batch = input
	if err := g.parse(p, input); err != nil {
		return err
	}
	rest := slices.Clone(p.nodes)
	for _, f := range fresh {
		first, count := rest[0].First+1, 1
		for ; count < len(rest) && rest[count].Depth > 1; count++ {
			n := &rest[count]
			if n.Depth < maxNodeDepth {
				n.Depth--
			}
			if n.First, n.End = n.First-first, n.End-first; f.text[n.First] == hole {
				n.Rule = NoRule
			}
		}
		f.nodes, rest = rest[1:count], rest[count:]
	}
	g.known.add(fresh, len(input))
	return nil
}

type freshForm struct {
	text string
	form
}

// lookUp gives the statements their forms, and returns those that have no nodes yet.
func (k *knownForms) lookUp(s *split) (fresh []*freshForm) {
	k.RLock()
	defer k.RUnlock()
	seen := map[string]*form{}
	for i := range s.statements {
		st := &s.statements[i]
		if st.form = k.byText[string(s.textOf(st))]; st.form != nil {
			continue
		}
		if st.form = seen[string(s.textOf(st))]; st.form == nil {
			f := &freshForm{text: string(s.textOf(st))}
			st.form, seen[f.text], fresh = &f.form, &f.form, append(fresh, f)
		}
	}
	return fresh
}

func (k *knownForms) add(fresh []*freshForm, tokens int) {
	if tokens > mostKnownTokens {
		return
	}
	k.Lock()
	defer k.Unlock()
	if k.tokens += tokens; k.byText == nil || k.tokens > mostKnownTokens {
		k.byText, k.tokens = make(map[string]*form, usualForms), tokens
	}
	for _, f := range fresh {
		k.byText[f.text] = &f.form
	}
}

package format

import (
	"bytes"
	"encoding/binary"
	"reflect"
	"strings"

	"tua/parser"
)

// essence is all that formatting must leave alone. It is taken from the parser's view of a text, and shares no
// decision with the layout code.
type essence struct {
	tree     []byte // the kinds of the nodes and their nesting, with operators and string values
	words    []byte // the tokens, less strings and the punctuation that only the tree can vouch for
	comments []byte // in order, less line endings and trailing white space
	kind     parser.Kind
}

func essenceOf(file *parser.File) *essence {
	e := &essence{kind: file.Options.Kind}
	e.tree, e.words = make([]byte, 0, 2*len(file.Text)), make([]byte, 0, len(file.Text))
	e.addTree(file.Body)
	e.addTokens(file.Text)
	return e
}

// difference says how the output differs from the essence, or returns "" if it does not.
func (e *essence) difference(output *parser.File) string {
	if len(output.Errors) > 0 {
		return "it does not parse: " + output.Errors[0].Message
	}
	switch other := essenceOf(output); {
	case !bytes.Equal(e.comments, other.comments):
		return "a comment changed"
	case e.kind != other.kind || !bytes.Equal(e.tree, other.tree) || !bytes.Equal(e.words, other.words):
		return "the code changed"
	}
	return ""
}

func (e *essence) addTree(root parser.Node) {
	var parent parser.Node
	var visit func(parser.Node) bool
	visit = func(n parser.Node) bool {
		if n == parent {
			return true
		}
		n = significant(n, parent)
		e.addNode(n)
		outer := parent
		parent = n
		parser.Inspect(n, visit)
		parent = outer
		e.tree = append(e.tree, ')')
		return false
	}
	visit(root)
}

// significant skips the nodes that mean nothing. Nesting already records what parentheses group, so a pair matters
// only where it cuts many values down to one, which it never does in a condition.
func significant(n, parent parser.Node) parser.Node {
	p, ok := n.(*parser.Paren)
	if !ok {
		return n
	}
	inner := parser.Unparen(p)
	switch parent.(type) {
	case *parser.If, *parser.While, *parser.Repeat, *parser.Paren:
		return inner
	}
	if parser.IsMultiValued(inner) {
		return p
	}
	return inner
}

func (e *essence) addNode(n parser.Node) {
	e.tree = append(e.tree, strings.TrimPrefix(reflect.TypeOf(n).String(), "*parser.")...)
	e.tree = append(e.tree, '(')
	switch n := n.(type) {
	case *parser.Binary:
		e.tree = append(e.tree, byte(n.Op))
	case *parser.String:
		e.tree = appendCounted(e.tree, n.Value)
	case *parser.StringType:
		e.tree = appendCounted(e.tree, n.Value)
	}
}

func appendCounted[T string | []byte](out []byte, text T) []byte {
	return append(binary.AppendUvarint(out, uint64(len(text))), text...)
}

func (e *essence) addTokens(text string) {
	var scratch []byte
	scanner := parser.NewScanner(text)
	for token := scanner.Next(); token.Kind != parser.TokenEOF; token = scanner.Next() {
		word := text[token.Start:token.End]
		switch token.Kind {
		case parser.TokenLeftParen, parser.TokenRightParen, parser.TokenSemicolon, parser.TokenComma, parser.TokenPipe:
		case parser.TokenString, parser.TokenLongString:
			e.words = append(e.words, '"')
		case parser.TokenComment, parser.TokenLongComment, parser.TokenShebang:
			scratch = appendLines(scratch[:0], strings.TrimRight(word, blanks), "\n")
			e.comments = appendCounted(e.comments, scratch)
		case parser.TokenNumber:
			if word[0] == '.' {
				word = "0" + word
			}
			e.words = appendCounted(e.words, word)
		case parser.TokenName:
			e.words = appendCounted(e.words, word)
		default:
			e.words = append(e.words, word...) // uncounted, as `>=` may be the end of `<T>` and then `=`
		}
	}
}

package transport

import (
	"bytes"
	"unicode/utf8"

	"github.com/tidwall/gjson"
)

// idFinder finds the id of a message that cannot be parsed, in constant memory and from pieces of any size.
//
// It follows only strings and brackets. The text of each member of the outermost object is collected while it is
// short, and a member counts once the comma or brace after it is seen, so that a cut-off id is never mistaken for
// a whole one.
type idFinder struct {
	id       string
	depth    int
	inString bool
	escaped  bool
	member   []byte
}

// longestIDMember bounds the text of `"id": value`.
const longestIDMember = 1024

func findID(text string) string {
	var finder idFinder
	scan(&finder, text)
	return finder.id
}

func scan[Text string | []byte](f *idFinder, text Text) {
	for i := 0; i < len(text) && f.id == ""; i++ {
		f.step(text[i])
	}
}

func (f *idFinder) step(c byte) {
	switch {
	case f.escaped:
		f.escaped = false
	case f.inString:
		f.escaped, f.inString = c == '\\', c != '"'
	case c == '"':
		f.inString = true
	case f.depth == 1 && (c == ',' || c == '}'):
		f.endMember()
		if c == '}' {
			f.depth--
		}
		return
	case c == '{' || c == '[':
		if f.depth++; f.depth == 1 {
			return
		}
	case c == '}' || c == ']':
		f.depth--
	}
	if f.depth > 0 && len(f.member) <= longestIDMember {
		f.member = append(f.member, c)
	}
}

func (f *idFinder) endMember() {
	if len(f.member) <= longestIDMember && bytes.Contains(f.member, []byte(`"id"`)) && utf8.Valid(f.member) {
		if object := "{" + string(f.member) + "}"; gjson.Valid(object) {
			if id := gjson.Get(object, "id"); id.Type == gjson.String || id.Type == gjson.Number {
				f.id = id.Raw
			}
		}
	}
	f.member = f.member[:0]
}

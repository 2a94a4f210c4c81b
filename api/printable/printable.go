// Package printable keeps users' text harmless on a terminal, in a log and in a model's context.
package printable

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// String returns s as one line of valid UTF-8. Control characters, line separators, marks that reorder text and
// invalid bytes become escapes such as \n, \x1b and \u202e.
func String(s string) string {
	if utf8.ValidString(s) && !strings.ContainsFunc(s, isHazard) {
		return s
	}
	var out strings.Builder
	for s != "" {
		r, size := utf8.DecodeRuneInString(s)
		switch {
		case r == '\n':
			out.WriteString(`\n`)
		case r == '\r':
			out.WriteString(`\r`)
		case r == '\t':
			out.WriteString(`\t`)
		case size == 1 && (r == utf8.RuneError || isHazard(r)):
			fmt.Fprintf(&out, `\x%02x`, s[0])
		case isHazard(r):
			fmt.Fprintf(&out, `\u%04x`, r)
		default:
			out.WriteString(s[:size])
		}
		s = s[size:]
	}
	return out.String()
}

func isHazard(r rune) bool {
	return unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

package parser

import (
	"fmt"
	"math/rand"
	"strings"
	"testing"
	"unicode/utf16"
	"unicode/utf8"
)

func scanAll(text string) []Token {
	var tokens []Token
	scanner := NewScanner(text)
	for token := scanner.Next(); token.Kind != TokenEOF; token = scanner.Next() {
		tokens = append(tokens, token)
	}
	return tokens
}

func TestScanner(t *testing.T) {
	const text = "#!x\ntype ..=...0x1p-2 --[=[ ]] ]=] 'a\\\n' -- c\r$ \"open\n[[end"
	var got []string
	for _, token := range scanAll(text) {
		got = append(got, fmt.Sprintf("%s %q %t %t", token.Kind, text[token.Start:token.End], token.StartsLine, token.Unclosed))
	}
	want := `shebang "#!x" true false
identifier "type" true false
..= "..=" false false
... "..." false false
number "0x1p-2" false false
long_comment "--[=[ ]] ]=]" false false
string "'a\\\n'" false false
comment "-- c" false false
unknown "$" true false
string "\"open" false true
long_string "[[end" true true`
	if strings.Join(got, "\n") != want {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
	if allocations := testing.AllocsPerRun(10, func() {
		scanner := NewScanner(text)
		for range got {
			scanner.Next()
		}
	}); allocations > 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func TestIsName(t *testing.T) {
	for text, want := range map[string]bool{"_a1": true, "type": true, "goto": true, "end": false, "1a": false, "": false, "é": false, "a-b": false} {
		if IsName(text) != want {
			t.Errorf("IsName(%q) = %t", text, !want)
		}
	}
}

// The index must agree with counting from the start of the text, at every character and in both directions.
func TestLinesAgreeWithCounting(t *testing.T) {
	random := rand.New(rand.NewSource(1))
	pieces := []string{"\n", "\r\n", "\r", "abc", strings.Repeat("x", 300), "é", "語", "😀", "\xff", "\xe8\xaa "}
	for round := range 60 {
		text := []string{"", byteOrderMark}[round%2]
		first := len(text)
		for range 40 {
			text += pieces[random.Intn(5+round%6)]
		}
		lines, line, columns := NewLines(text), 0, [3]int{}
		for at := first; at <= len(text); {
			for encoding, column := range columns {
				gotLine, gotColumn := lines.Position(int32(at), Encoding(encoding))
				if back := lines.Offset(line, column, Encoding(encoding)); gotLine != line || gotColumn != column || int(back) != at {
					t.Fatalf("%q at %d in encoding %d: got %d:%d and back %d, want %d:%d", text, at, encoding, gotLine, gotColumn, back, line, column)
				}
			}
			r, size := utf8.DecodeRuneInString(text[at:])
			columns = [3]int{UTF32: columns[UTF32] + 1, UTF16: columns[UTF16] + utf16.RuneLen(r), UTF8: columns[UTF8] + size}
			if strings.HasPrefix(text[at:], "\r\n") {
				size++
			}
			if r == '\r' || r == '\n' {
				line, columns = line+1, [3]int{}
			}
			at += max(size, 1)
		}
	}
}

func TestLinesClamp(t *testing.T) {
	lines := NewLines("a😀b\r\nc")
	for _, c := range []struct {
		line, column int
		encoding     Encoding
		want         int32
	}{{-1, 5, UTF32, 0}, {0, -1, UTF32, 0}, {0, 4, UTF32, 6}, {0, 2, UTF16, 1}, {0, 3, UTF8, 1}, {7, 0, UTF32, 9}} {
		if got := lines.Offset(c.line, c.column, c.encoding); got != c.want {
			t.Errorf("%+v: got %d", c, got)
		}
	}
	for offset, want := range map[int32][2]int{-3: {0, 0}, 3: {0, 1}, 7: {0, 3}, 99: {1, 1}} {
		if line, column := lines.Position(offset, UTF32); [2]int{line, column} != want {
			t.Errorf("offset %d: got %d:%d", offset, line, column)
		}
	}
}

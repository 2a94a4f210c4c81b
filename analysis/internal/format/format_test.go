package format

import (
	"context"
	"errors"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tua/parser"
)

var update = flag.Bool("update", false, "rewrite the golden files")

var defaults = Options{IndentWidth: 2, LineWidth: 100, FinalNewline: true}

// fixture is a source in testdata. Its name ends in .tua or .lua, and before that may name a dialect.
type fixture struct {
	path, text string
	syntax     parser.Options
}

func fixtures(tb testing.TB) []fixture {
	tb.Helper()
	paths, err := filepath.Glob("testdata/*.[lt]ua")
	if err != nil || len(paths) == 0 {
		tb.Fatalf("no fixtures: %v", err)
	}
	var all []fixture
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			tb.Fatal(err)
		}
		f := fixture{path: path, text: string(text)}
		if strings.HasSuffix(path, ".tua") {
			f.syntax.Kind = parser.Tua
		} else if strings.HasSuffix(path, "55.lua") {
			f.syntax.Dialect = parser.Lua55
		}
		all = append(all, f)
	}
	return all
}

func mustParse(tb testing.TB, text string, syntax parser.Options) *parser.File {
	tb.Helper()
	file := parser.Parse(text, syntax)
	if len(file.Errors) > 0 {
		tb.Fatalf("%v in:\n%s", file.Errors[0], text)
	}
	return file
}

// formatSafely formats a file, and checks all that is promised of any result.
func formatSafely(tb testing.TB, file *parser.File, options Options) string {
	tb.Helper()
	text, err := File(tb.Context(), file, options)
	if err != nil {
		tb.Fatalf("%v\nwith %+v, from:\n%s\nthe first pass gives:\n%s", err, options, file.Text, pass(file, options, "\n"))
	}
	if again, err := File(tb.Context(), mustParse(tb, text, file.Options), options); again != text {
		tb.Fatalf("with %+v, formatting this again:\n%s\ngives (%v):\n%s", options, text, err, again)
	}
	if edited := apply(file.Text, Edits(file.Text, text)); edited != text {
		tb.Fatalf("the edits give:\n%s\nand not:\n%s", edited, text)
	}
	return text
}

func apply(text string, edits []parser.Edit) string {
	var out strings.Builder
	done := int32(0)
	for _, edit := range edits {
		out.WriteString(text[done:edit.Start])
		out.WriteString(edit.Text)
		done = edit.End
	}
	return out.String() + text[done:]
}

func TestGolden(t *testing.T) {
	for _, f := range fixtures(t) {
		t.Run(filepath.Base(f.path), func(t *testing.T) {
			got := formatSafely(t, mustParse(t, f.text, f.syntax), defaults)
			if *update {
				if err := os.WriteFile(f.path+".golden", []byte(got), 0o600); err != nil {
					t.Fatal(err)
				}
			}
			if want, err := os.ReadFile(f.path + ".golden"); got != string(want) {
				t.Errorf("this differs from the golden file (%v):\n%s", err, got)
			}
		})
	}
}

func TestOptionsAndEdges(t *testing.T) {
	const quotes = `x = { 'a', "b", 'say "c"', "it's", 'it\'s', "\"'" }` + "\n"
	for _, c := range []struct {
		name        string
		set         func(*Options)
		input, want string
	}{
		{"tabs", func(o *Options) { o.Tabs = true }, "do do x() end end", "do\n\tdo\n\t\tx()\n\tend\nend\n"},
		{"a tab's width", func(o *Options) { o.Tabs, o.IndentWidth, o.LineWidth = true, 8, 14 }, "do f(a, bc) end", "do\n\tf(\n\t\ta,\n\t\tbc\n\t)\nend\n"},
		{"indent width", func(o *Options) { o.IndentWidth = 3 }, "do x() end", "do\n   x()\nend\n"},
		{"just fits", func(o *Options) { o.LineWidth = 7 }, "f(a,b)", "f(a, b)\n"},
		{"just too wide", func(o *Options) { o.LineWidth = 6 }, "f(a,b)", "f(\n  a,\n  b\n)\n"},
		{"huge width", func(o *Options) { o.LineWidth = 1<<31 - 1 }, "f(a,b)", "f(a, b)\n"},
		{"auto quotes", nil, quotes, `x = { "a", "b", 'say "c"', "it's", "it's", "\"'" }` + "\n"},
		{"double quotes", func(o *Options) { o.Quotes = QuotesDouble }, quotes, `x = { "a", "b", "say \"c\"", "it's", "it's", "\"'" }` + "\n"},
		{"single quotes", func(o *Options) { o.Quotes = QuotesSingle }, quotes, `x = { 'a', 'b', 'say "c"', 'it\'s', 'it\'s', '"\'' }` + "\n"},
		{"preserved quotes", func(o *Options) { o.Quotes = QuotesPreserve }, quotes, quotes},
		{"to LF", nil, "x = [[a\r\nb]] --[[c\r\nd]]\r\n\r\ny = 'e\\\r\nf' -- g\r\n", "x = [[a\nb]] --[[c\nd]]\n\ny = \"e\\\nf\" -- g\n"},
		{"to CRLF", func(o *Options) { o.LineEnding = CRLF }, "x = [[a\nb]]\n\n-- c\n", "x = [[a\r\nb]]\r\n\r\n-- c\r\n"},
		{"any CRLF is kept", func(o *Options) { o.LineEnding = PreserveEnding }, "a()\nb()\r\n", "a()\r\nb()\r\n"},
		{"LF is kept", func(o *Options) { o.LineEnding = PreserveEnding }, "a()\nb()", "a()\nb()\n"},
		{"lone CR", nil, "a() -- b\r\rc()\r", "a() -- b\n\nc()\n"},
		{"no final newline", func(o *Options) { o.FinalNewline = false }, "a()\n-- b\n\n", "a()\n-- b"},
		{"empty", nil, " \n\n", ""},
		{"only comments", nil, "\n\n-- a  \n\n\n-- b\n\n", "-- a\n\n-- b\n"},
		{"byte-order mark", nil, byteOrderMark + "-- a\nb()", "-- a\nb()\n"},
		{"shebang", nil, "#!/bin/lua \n\n\n-- a\nb()", "#!/bin/lua\n\n-- a\nb()\n"},
		{"only a shebang", nil, "#!/bin/lua", "#!/bin/lua\n"},
		{"not UTF-8", nil, "x='\xe9\xa0' -- \xff\x85", "x = \"\xe9\xa0\" -- \xff\x85\n"},
	} {
		options := defaults
		if c.set != nil {
			c.set(&options)
		}
		if got := formatSafely(t, mustParse(t, c.input, parser.Options{}), options); got != c.want {
			t.Errorf("%s:\n got %q\nwant %q", c.name, got, c.want)
		}
	}
}

func TestProofNoticesDamage(t *testing.T) {
	for _, c := range []struct{ before, after, want string }{
		{"x = ((a)); f('b', {1; .5,})", `x = a f("b", { 1, 0.5 })`, ""},
		{"if (f()) then end -- a \r\n", "if f() then end -- a\n", ""},
		{"x = 1", "x =", "it does not parse"},
		{"x = 1 -- a", "x = 1", "a comment changed"},
		{"x = 1 -- a\n-- b", "x = 1 -- a -- b", "a comment changed"},
		{"x = a - -b", "x = a --b", "a comment changed"},
		{"x = (a + b) * c", "x = a + b * c", "the code changed"},
		{"x = (-a) ^ b", "x = -a ^ b", "the code changed"},
		{"return (f())", "return f()", "the code changed"},
		{"return (...)", "return ...", "the code changed"},
		{"a = b; (f)()", "a = b (f)()", "the code changed"},
		{`x = "\\n"`, `x = "\n"`, "the code changed"},
		{"x = 1", "x = 1.0", "the code changed"},
		{"x = a.b", "x = a.c", "the code changed"},
		{"local x: A | B", "local x: (A | B)", "the code changed"},
	} {
		syntax := parser.Options{Kind: parser.Tua}
		got := essenceOf(mustParse(t, c.before, syntax)).difference(parser.Parse(c.after, syntax))
		if !strings.HasPrefix(got, c.want) || (got == "") != (c.want == "") {
			t.Errorf("%q to %q: got %q, want %q", c.before, c.after, got, c.want)
		}
	}
}

func TestAWrongLayoutIsRefused(t *testing.T) {
	file := mustParse(t, "a()  b()", parser.Options{})
	file.Body.Stmts = file.Body.Stmts[:1] // so the layout leaves a call out
	text, err := File(t.Context(), file, defaults)
	if _, refused := errors.AsType[*RefusedError](err); !refused || text != "" {
		t.Errorf("got %q, %v", text, err)
	}
}

func TestHugeOutputIsRefused(t *testing.T) {
	text := "x = " + strings.Repeat("{\n", 100) + strings.Repeat("1,", 5000) + strings.Repeat("}", 100)
	options := Options{IndentWidth: 64, LineWidth: 100}
	if _, err := File(t.Context(), mustParse(t, text, parser.Options{}), options); !errors.Is(err, errTooLong) {
		t.Errorf("got %v", err)
	}
}

func TestCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := File(ctx, mustParse(t, "a()", parser.Options{}), defaults); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestEditsAreSmall(t *testing.T) {
	const before = "local é='é';\r\nif(a)then\r\n  b{1,2,} -- c \r\nend\r\n"
	options := defaults
	options.LineEnding = CRLF
	var got []string
	for _, edit := range Edits(before, formatSafely(t, mustParse(t, before, parser.Options{}), options)) {
		got = append(got, before[edit.Start:edit.End]+">"+edit.Text)
	}
	if want := `> |'é';> "é"|(> |)> |> |> |> |,> | >`; strings.Join(got, "|") != want {
		t.Errorf("got  %q\nwant %q", strings.Join(got, "|"), want)
	}
}

// The arena only grows while a statement is laid out, so its size counts the steps taken.
func TestLayoutIsLinear(t *testing.T) {
	for _, nesting := range []string{"f(a, @)", "a:b():c(@)", "(a + @ * b)", "{ k = a or @ }", "not (@ and a)", "f{@}.g(a).h(b)", "a .. f(@) .. b"} {
		for _, width := range []int{20, 100, 1000} {
			steps := func(depth int) int {
				text := "x = @"
				for range depth {
					text = strings.Replace(text, "@", nesting, 1)
				}
				file := mustParse(t, strings.Replace(text, "@", "z", 1), parser.Options{})
				l := layouts.New().(*layout)
				l.start(file, Options{IndentWidth: 2, LineWidth: width}, "\n")
				l.stmt(file.Body.Stmts[0], place{})
				return l.nodes
			}
			if perLevel := steps(60) / 60; perLevel > 100*maxTrials {
				t.Errorf("%s at width %d takes %d steps for each level", nesting, width, perLevel)
			}
		}
	}
}

func BenchmarkFile(b *testing.B) {
	var text strings.Builder
	for _, f := range fixtures(b) {
		if f.syntax == (parser.Options{}) {
			text.WriteString("do\n" + f.text + "end\n")
		}
	}
	messy := mustParse(b, strings.Repeat(text.String(), 20), parser.Options{})
	tidy := mustParse(b, formatSafely(b, messy, defaults), parser.Options{})
	for i, file := range []*parser.File{messy, tidy} {
		b.Run([]string{"messy", "tidy"}[i], func(b *testing.B) {
			b.SetBytes(int64(len(file.Text)))
			b.ReportAllocs()
			for b.Loop() {
				if _, err := File(b.Context(), file, defaults); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

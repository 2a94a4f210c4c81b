package parser

import (
	"fmt"
	"strings"
	"testing"
)

func TestTree(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"a.53.lua", "return a or b and c < d | e ~ f & g << h .. i .. j + k * -l ^ m ^ n",
			"Return([(a or (b and (c < (d | (e ~ (f & (g << (h .. (i .. (j + (k * (- (l ^ (m ^ n))))))))))))))])"},
		{"a.lua", "return a - b - c, not a == b, 2 ^ -3", "Return([((a - b) - c) ((not a) == b) (2 ^ (- 3))])"},
		{"a.lua", "a.b[1]:c 'd' {e, f = 1, [g] = 2}",
			`Call(Bare Call(Bare Field(Colon Index(Field(a 'b') 1) 'c') ["d"]) [Table([Entry(e) Entry("f" 1 Named) Entry(g 2)])])`},
		{"a.lua", "function a.b:c(d, ...) end", "FunctionStmt(Field(Colon Field(a 'b') 'c') Function([d] ... []))"},
		{"a.lua", "if a then elseif b then f() else end", "If([Clause(a []) Clause(b [Call(f)])] [])"},
		{"a.lua", "for i = 1, 2, 3 do end", "NumericFor(i 1 2 3 [])"},
		{"a.lua", "return 0x10, 0b11, 1e2, 0x.8p1, 12345678901", "Return([16 3 100 1 1.2345678901e+10])"},
		{"a.lua", "return '\\65\\x42\\u{43}\\n\\z  d', [=[\r\n]]\r\n]=]", `Return(["ABC\nd" "]]\n"])`},
		{"a.lua", "\ufeff#!lua\rf('\xe9\x00') -- c\rg()", `Call(f ["\xe9\x00"]) Call(g)`},
		{"a.tua", "if not a is M.T and b then end", "If([Clause(((not Is(a NamedType('M' 'T'))) and b) [])])"},
		{"a.tua", "type A = () -> B[] | nil", "TypeAlias('A' FunctionType(Results([UnionType([ArrayType(B) nil])])))"},
		{"a.tua", "local function f(): (A)[] end", "LocalFunction(f Function(Results([ArrayType(ParenType(A))]) []))"},
		{"a.tua", "local function f(a?: A): (A, B) end", "LocalFunction(f Function([Binding(Optional 'a' A)] Results([A B] Parenthesized) []))"},
		{"a.tua", "local a: A<B<C>>= 1", "Local([Binding('a' NamedType('A' [NamedType('B' [C])]))] [1])"},
		{"a.tua", "import type { A, B as C } from 'm'", `TypeImport([ImportItem('A' 'A') ImportItem('B' 'C')] "m")`},
		{"a.tua", "open class A extends B { x: T = y\noverride f(): {} {} }",
			"Class(Open A B [Binding('x' T y)] [Method(Override 'f' Function(Results([ShapeType()]) []))])"},

		// Half-typed lines give real nodes, and leave the next line alone.
		{"a.lua", "a.\nlocal b", "BadStmt([Field(a '')]) Local([b])"},
		{"a.lua", "a:\nlocal b", "Call(Field(Colon a '')) Local([b])"},
		{"a.lua", "f(x,\ng()\nh()", "Call(f [x BadExpr()]) Call(g) Call(h)"},
		{"a.lua", "x = \ny = 2", "Assign([x] [BadExpr()]) Assign([y] [2])"},
		{"a.lua", "if a.\n  f()\nend", "If([Clause(Field(a '') [Call(f)])])"},
		{"a.lua", "t = {\n  a = b.\n  c = 1,\n}", `Assign([t] [Table([Entry("a" Field(b '') Named) Entry("c" 1 Named)])])`},
		{"a.tua", "local n: \nf()", "Local([Binding('n' BadType())]) Call(f)"},
	} {
		if got := outline(Parse(c.text, optionsFor(c.name)).Body); got != "["+c.want+"]" {
			t.Errorf("%q\n got %s\nwant [%s]", c.text, got, c.want)
		}
	}
}

func TestPathToHoldsTheCursor(t *testing.T) {
	for text, want := range map[string]string{
		"f(a.‸b)":                           "Block CallStmt Call Field",
		"local a = ‸\nlocal b":              "Block Local BadExpr",
		"f(x, ‸\nlocal b":                   "Block CallStmt Call BadExpr",
		"function f(a)\n  \n  ‸\nlocal b":   "Block FunctionStmt Function Block",
		"if a then\n  for i = 1, 2 do\n  ‸": "Block If Block NumericFor Block",
	} {
		before, after, _ := strings.Cut(text, "‸")
		var got []string
		for _, node := range PathTo(Parse(before+after, Options{}), int32(len(before))) {
			got = append(got, strings.TrimPrefix(fmt.Sprintf("%T", node), "*parser."))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q: got %v, want %s", text, got, want)
		}
	}
}

func TestLostParametersPutTheBodyInDoubt(t *testing.T) {
	for _, header := range []string{"function M.", "M."} {
		file := Parse(header+"\n  local x = dt\nend\nprint(other)\n", Options{})
		use, outside := int32(strings.Index(file.Text, "dt")), int32(strings.Index(file.Text, "other"))
		if !touchesAny(Span{use, use}, file.Repaired) || touchesAny(Span{outside, outside}, file.Repaired) {
			t.Errorf("%s: repaired %v", header, file.Repaired)
		}
	}
}

func numbered(format string, count int, separator string) string {
	items := make([]string, count)
	for i := range items {
		items[i] = fmt.Sprintf(format, i)
	}
	return strings.Join(items, separator)
}

type limitCase struct {
	name, text string
	want       string // in the last error; empty for none
}

func compilerLimits() []limitCase {
	upvalues := func(n int) string {
		return numbered("local a%d", n, "\n") + "\nreturn function() return function() return {" + numbered("a%d", n, ",") + "} end end"
	}
	nested := func(n int) string { return "return " + strings.Repeat("(", n) + "1" + strings.Repeat(")", n) }
	return []limitCase{
		{"a.lua", numbered("local a%d", 200, "\n"), ""},
		{"a.lua", numbered("local a%d", 201, "\n"), "LuaJIT allows 200"},
		{"a.lua", numbered("local a%d", 196, "\n") + " for k in f do end", ""},
		{"a.54.lua", numbered("local a%d", 196, "\n") + " for k in f do end", "Lua 5.4 allows 200"},
		{"a.lua", numbered("do local a%d end", 300, "\n"), ""},
		{"a.lua", upvalues(60), ""},
		{"a.lua", upvalues(61), "use 60 locals"},
		{"a.54.lua", upvalues(61), ""},
		{"a.lua", nested(190), ""},
		{"a.lua", nested(200), "the limit is 200"},
		{"a.54.lua", "return " + numbered("a%d", 250, " .. "), "the limit is 200"},
		{"a.lua", "return " + numbered("a%d", 5000, " + "), ""},
		{"a.lua", "f(" + numbered("%d", 240, ",") + ")", ""},
		{"a.lua", "f(" + numbered("%d", 260, ",") + ")", "250 registers"},
		{"a.lua", "return {" + numbered("{%d}", 65536, ",") + "}", ""},
		{"a.lua", "return {" + numbered("{%d}", 65537, ",") + "}", "LuaJIT allows 65536"},
	}
}

func TestLimits(t *testing.T) {
	for i, c := range append(compilerLimits(), []limitCase{
		{"a.tua", "return " + strings.Repeat("{", 64) + strings.Repeat("}", 64), ""},
		{"a.tua", "return " + strings.Repeat("{", 65) + strings.Repeat("}", 65), "Tua's limit is 64"},
		{"a.tua", "return " + numbered("%d", 129, " + ") + ", {" + numbered("-%d", 500, ",") + "}", ""},
		{"a.tua", "return " + numbered("%d", 130, " + "), "Tua's limit is 128"},
		{"a.tua", "type A = " + numbered("'%d'", 20_000, " | "), ""},
		{"a.lua", "return " + strings.Repeat("(", 100_000), "the limit is 200"},
		{"a.lua", "return 1" + strings.Repeat(" + 1", 20_000), "the limit is 10000"},
		{"a.lua", strings.Repeat(" ", MaxFileSize+1), "the limit is 8 MiB"},
		{"a.lua", strings.Repeat("a = 1y\n", 2000), "the limit is 100"},
		{"a.lua", strings.Repeat("a.b = = c , ) end\n", 2000), "limit"},
		{"a.lua", "\xff\xfea\x00=\x001\x00", "UTF-16"},
		{"a.lua", "a\x00=\x001\x00", "UTF-16"},
		{"a.lua", "\x1bLJ\x02\x00", "bytecode"},
	}...) {
		file := Parse(c.text, optionsFor(c.name))
		last := ""
		if len(file.Errors) > 0 {
			last = file.Errors[len(file.Errors)-1].Message
		}
		if (last == "") != (c.want == "") || !strings.Contains(last, c.want) || len(file.Errors) > maxErrors+1 {
			t.Errorf("case %d, %.30q: %d errors, the last %q; want %q", i, c.text, len(file.Errors), last, c.want)
		}
	}
}

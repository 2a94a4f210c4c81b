package parser

import (
	"cmp"
	"flag"
	"io/fs"
	"math/rand"
	"os"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

var seed = flag.Int64("seed", 1, "for the random changes")

// parseFolder parses the Tua and Lua files in a folder, in a dialect that takes them if there is one.
func parseFolder(tb testing.TB, dir string) []*File {
	tb.Helper()
	var files []*File
	folder := os.DirFS(dir)
	err := fs.WalkDir(folder, ".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".tua") && !strings.HasSuffix(path, ".lua") {
			return err
		}
		text, err := fs.ReadFile(folder, path)
		file := Parse(string(text), optionsFor(path))
		if len(file.Errors) > 0 && file.Options.Kind == Lua {
			file = Parse(string(text), Options{Dialect: Lua53})
		}
		if files = append(files, file); len(file.Errors) > 0 {
			tb.Fatalf("%s: %v", path, file.Errors)
		}
		return err
	})
	if err != nil || len(files) == 0 {
		tb.Fatal("no files in", dir, err)
	}
	return files
}

func gameFiles(tb testing.TB) []*File {
	tb.Helper()
	return parseFolder(tb, "../testdata/game")
}

// damage deletes a closer, a `then`, a closing quote or the rest of a line after a dot.
func damage(text string, tokens []Token, random *rand.Rand) (damaged string, lost Span) {
	kind := []TokenKind{TokenEnd, TokenEnd, TokenRightParen, TokenRightBrace, TokenThen, TokenDot, TokenString}[random.Intn(7)]
	spots := slices.DeleteFunc(slices.Clone(tokens), func(t Token) bool { return t.Kind != kind })
	if len(spots) == 0 {
		return text, Span{}
	}
	switch lost = spots[random.Intn(len(spots))].Span; kind {
	case TokenString:
		lost.Start = lost.End - 1
	case TokenDot:
		lost = Span{lost.End, int32(lineEnd(text, int(lost.End)))}
	}
	return text[:lost.Start] + text[lost.End:], lost
}

func countBindings(file *File) (count int) {
	Inspect(file.Body, func(node Node) bool {
		if _, ok := node.(*Binding); ok {
			count++
		}
		return true
	})
	return count
}

// It damages the sample game, or the folder that TUA_CORPUS names.
func TestOneAccidentGivesOneErrorAndKeepsTheRest(t *testing.T) {
	random := rand.New(rand.NewSource(*seed))
	files := parseFolder(t, cmp.Or(os.Getenv("TUA_CORPUS"), "../testdata/game"))
	var all, located, kept int
	for _, whole := range files {
		tokens := scanAll(whole.Text)
		for range 1 + 1000/len(files) {
			text, lost := damage(whole.Text, tokens, random)
			file := Parse(text, whole.Options)
			if checkTree(t, file); len(file.Errors) == 0 {
				continue
			}
			all++
			lines := NewLines(text)
			if distance := lines.Line(file.Errors[0].Start) - lines.Line(lost.Start); len(file.Errors) == 1 && -3 <= distance && distance <= 3 {
				located++
			} else {
				t.Logf("%q without %q: %v", file.Source(lines.Span(lines.Line(lost.Start))), whole.Source(lost), file.Errors)
			}
			if len(file.Body.Stmts) >= len(whole.Body.Stmts)-1 && countBindings(file) >= countBindings(whole)-2 {
				kept++
			}
		}
	}
	t.Logf("of %d accidents, %d were located and %d kept their declarations", all, located, kept)
	if all < 300 || 100*located < 99*all || 100*kept < 99*all {
		t.Error("want 99% of each")
	}
}

func TestTwoAccidentsGiveTwoErrors(t *testing.T) {
	random := rand.New(rand.NewSource(*seed))
	files, all, both := gameFiles(t), 0, 0
	for range 400 {
		whole := files[random.Intn(len(files))]
		tokens := scanAll(whole.Text)
		early, first := damage(whole.Text, tokens, random)
		late, second := damage(whole.Text, tokens, random)
		if first.End > second.Start || strings.Count(whole.Text[first.End:second.Start], "\n") < 8 ||
			len(Parse(early, whole.Options).Errors) != 1 || len(Parse(late, whole.Options).Errors) != 1 {
			continue
		}
		file := Parse(late[:first.Start]+late[first.End:], whole.Options)
		if all++; len(file.Errors) == 2 {
			both++
		} else {
			t.Logf("without %q and %q: %v", whole.Source(first), whole.Source(second), file.Errors)
		}
	}
	if all < 50 || 100*both < 97*all {
		t.Errorf("%d of %d pairs gave two errors", both, all)
	}
}

func TestEveryPrefixParses(t *testing.T) {
	for _, whole := range gameFiles(t) {
		t.Run("", func(t *testing.T) {
			t.Parallel()
			for end := range len(whole.Text) {
				file := Parse(whole.Text[:end], whole.Options)
				if checkTree(t, file); file.Refused {
					t.Fatalf("refused %q: %v", file.Text, file.Errors)
				}
			}
		})
	}
}

func TestReparseEqualsParse(t *testing.T) {
	random := rand.New(rand.NewSource(*seed))
	for _, whole := range gameFiles(t) {
		text, _ := damage(whole.Text, scanAll(whole.Text), random)
		for _, old := range []*File{nil, whole} {
			if !reflect.DeepEqual(Reparse(old, text, whole.Options), Parse(text, whole.Options)) {
				t.Errorf("Reparse differs from Parse for %.60q", text)
			}
		}
	}
}

func TestParsesDoNotDisturbEachOther(t *testing.T) {
	random := rand.New(rand.NewSource(*seed))
	files := gameFiles(t)
	for _, whole := range files {
		text, _ := damage(whole.Text, scanAll(whole.Text), random)
		files = append(files, Parse(text, whole.Options))
	}
	var group sync.WaitGroup
	for _, first := range files {
		group.Go(func() {
			if !reflect.DeepEqual(Parse(first.Text, first.Options), first) {
				t.Errorf("a second parse differs for %.60q", first.Text)
			}
		})
	}
	group.Wait()
}

func FuzzParse(f *testing.F) {
	for _, name := range []string{"accidents", "dialects", "habits", "tua"} {
		archive, err := txtar.ParseFile("testdata/" + name + ".txtar")
		if err != nil {
			f.Fatal(err)
		}
		for _, file := range archive.Files {
			c := readCase(file)
			f.Add(c.text, uint8(c.opts.Kind), uint8(c.opts.Dialect))
		}
	}
	f.Fuzz(func(t *testing.T, text string, kind, dialect uint8) {
		file := Parse(text, Options{Kind: Kind(kind % 3), Dialect: Dialect(dialect % 6)})
		if checkTree(t, file); file.Refused && len(text) < 1000 && whyNotSource(text) == "" {
			t.Errorf("refused %q: %v", text, file.Errors)
		}
	})
}

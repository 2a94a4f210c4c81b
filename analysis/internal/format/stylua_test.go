//go:build external

package format

import (
	"flag"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"tua/analysis/internal/patch"
	"tua/parser"
)

var corpus = flag.String("corpus", "testdata/wrapping.lua", "a Lua file, or a folder of them, to compare with StyLua")

const styluaFlags = "--no-editorconfig --indent-type Spaces --indent-width 2 --column-width 100 --call-parentheses Input -"

// Every file that parses must format safely. Those that StyLua parses too must agree with it on 99% of its lines.
func TestAgreesWithStyLua(t *testing.T) {
	if _, err := exec.LookPath("stylua"); err != nil {
		t.Skip("stylua is not on PATH")
	}
	var formatted, compared, identical, lines, differing int
	err := filepath.WalkDir(*corpus, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || filepath.Ext(path) != ".lua" {
			return err
		}
		text, err := os.ReadFile(path)
		file := parseAnyLua(string(text))
		if err != nil || file == nil {
			return err
		}
		ours := formatSafely(t, file, defaults)
		formatted++
		if theirs, ok := stylua(t, file.Text); ok {
			compared++
			lines += strings.Count(theirs, "\n")
			differing += strings.Count(patch.Unified("", theirs, ours), "\n-")
			if ours == theirs {
				identical++
			}
		}
		return nil
	})
	t.Logf("%d files formatted; of %d compared, %d are identical, and %d of %d lines differ", formatted, compared, identical, differing, lines)
	if err != nil || lines == 0 || differing*100 > lines {
		t.Errorf("too little agreement (%v)", err)
	}
}

func parseAnyLua(text string) *parser.File {
	for _, dialect := range []parser.Dialect{parser.LuaJIT, parser.Lua54, parser.Lua51} {
		if file := parser.Parse(text, parser.Options{Dialect: dialect}); len(file.Errors) == 0 {
			return file
		}
	}
	return nil
}

func stylua(t *testing.T, text string) (formatted string, ok bool) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "stylua", strings.Fields(styluaFlags)...)
	cmd.Stdin = strings.NewReader(text)
	out, err := cmd.Output()
	return string(out), err == nil
}

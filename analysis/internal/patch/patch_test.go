package patch

import (
	"fmt"
	"strings"
	"testing"
)

func TestUnified(t *testing.T) {
	for _, c := range []struct{ name, path, before, after, want string }{
		{"equal", "a.lua", "x\n", "x\n", ""},
		{"one line", "src/a.lua", "a\nb\n", "a\nc\n", "--- a/src/a.lua\n+++ b/src/a.lua\n@@ -1,2 +1,2 @@\n a\n-b\n+c\n"},
		{"CRLF", "a", "a\r\n", "a\n", "--- a/a\n+++ b/a\n@@ -1 +1 @@\n-a\r\n+a\n"},
		{"no final newline", "a", "a", "a\n", "--- a/a\n+++ b/a\n@@ -1 +1 @@\n-a\n\\ No newline at end of file\n+a\n"},
		{"emptied", "a", "\n", "", "--- a/a\n+++ b/a\n@@ -1 +0,0 @@\n-\n"},
		{"space in name", "a b", "a\n", "b\n", "--- a/a b\t\n+++ b/a b\t\n@@ -1 +1 @@\n-a\n+b\n"},
		{"special name", "é\"\n", "a\n", "b\n", `--- "a/\303\251\"\012"` + "\n" + `+++ "b/\303\251\"\012"` + "\n@@ -1 +1 @@\n-a\n+b\n"},
	} {
		if got := Unified(c.path, c.before, c.after); got != c.want {
			t.Errorf("%s:\n got %q\nwant %q", c.name, got, c.want)
		}
	}
}

func TestManyChangesStaySmall(t *testing.T) {
	var before, after strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&before, "kept %d\nold %d\n", i, i)
		fmt.Fprintf(&after, "kept %d\nnew %d\n", i, i)
	}
	patch := Unified("a", before.String(), after.String())
	if kept := strings.Count(patch, "\n kept"); kept != 1000 {
		t.Errorf("%d of 1000 unchanged lines are context", kept)
	}
}

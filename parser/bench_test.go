package parser

import (
	"strings"
	"testing"
)

// longFile joins the sample game's modules, each as a function, into about 2,000 lines.
func longFile(b *testing.B) *File {
	b.Helper()
	var text strings.Builder
	for files := gameFiles(b); strings.Count(text.String(), "\n") < 2000; files = append(files[1:], files[0]) {
		if !strings.Contains(files[0].Text, "class ") && !strings.Contains(files[0].Text, "protocol ") {
			text.WriteString("function module()\n" + files[0].Text + "\nend\n")
		}
	}
	file := Parse(text.String(), Options{Kind: Tua})
	if len(file.Errors) > 0 {
		b.Fatal(file.Errors)
	}
	return file
}

func BenchmarkParse(b *testing.B) {
	file := longFile(b)
	middle := len(file.Text)/2 + strings.Index(file.Text[len(file.Text)/2:], "\nlocal ")
	with := func(line string) string { return file.Text[:middle] + "\n" + line + file.Text[middle:] }
	for _, c := range []struct{ name, text string }{{"whole", file.Text}, {"broken", with("if ready(a.")}} {
		b.Run(c.name, func(b *testing.B) {
			b.SetBytes(int64(len(c.text)))
			b.ReportAllocs()
			for b.Loop() {
				Parse(c.text, file.Options)
			}
		})
	}
}

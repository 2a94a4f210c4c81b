package report

import (
	"io"
	"os"

	"golang.org/x/term"
)

// style is the parameters of an ANSI escape.
type style string

const (
	bold   style = "1"
	dim    style = "2"
	red    style = "1;31"
	yellow style = "1;33"
	blue   style = "1;34"
	cyan   style = "1;36"
)

// palette gives text a style, where styles are wanted.
type palette func(s style, text string) string

func plain(_ style, text string) string { return text }

func coloured(s style, text string) string { return "\x1b[" + string(s) + "m" + text + "\x1b[0m" }

func paletteFor(w io.Writer) palette {
	if os.Getenv("NO_COLOR") != "" || !takesEscapes(w) {
		return plain
	}
	return coloured
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

func takesEscapes(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && isTerminal(file) && os.Getenv("TERM") != "dumb" && enableEscapes(file)
}

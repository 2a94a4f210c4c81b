// Command write puts a generated project into a new folder.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"slices"
	"testing/fstest"

	"tua/analysis/internal/synth"
)

func main() {
	shape := flag.String("shape", string(synth.Layers), fmt.Sprint("how the modules require each other: one of ", synth.Shapes))
	modules := flag.Int("modules", 1000, "how many modules to write")
	flag.Parse()
	if err := write(synth.Shape(*shape), *modules, flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "error:", err)
		os.Exit(2)
	}
}

func write(shape synth.Shape, modules int, args []string) error {
	if len(args) != 1 || modules < 1 || !slices.Contains(synth.Shapes, shape) {
		flag.Usage()
		return errors.New("give a known shape, at least one module, and one folder")
	}
	files := fstest.MapFS{}
	for path, text := range synth.Project(shape, modules) {
		files[path] = &fstest.MapFile{Data: []byte(text)}
	}
	return os.CopyFS(args[0], files)
}

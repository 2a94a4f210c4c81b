package graph

import (
	"context"
	"runtime"
	"strings"
	"sync/atomic"

	"tua/analysis/internal/builtins"
	"tua/analysis/internal/infer"
	"tua/parser"
	"tua/workspace"
)

// Setup is what the configuration means for parsing and checking. Graphs share results only under one Setup.
type Setup struct {
	Target string
	// Builtins returns the declarations that a kind of file sees.
	Builtins func(builtins.Options) *builtins.Set
	Check    func(context.Context, infer.Input, infer.Env) (*infer.Result, error)
	Workers  int
	Eviction Eviction
	// Summarize is called while a file's tree is at hand, if it is evicted or many are parsed at once, to fill its
	// TextMemo with what a whole check will want of every file. It may be nil.
	Summarize func(*Source)
	// Prepare lists the costly parts of a file's findings, so that they can run side by side. Those that need values come last.
	Prepare []Preparation

	config    *workspace.Config
	libraries Memo // of pointsto, by their declarations
	// lastTried is the source that a trial made last. The same text is often tried again, as when one line is typed.
	lastTried atomic.Pointer[triedSource]
	// solved holds the last values, apart for lasting graphs and trials.
	solved [2]atomic.Pointer[solved]
}

// Preparation works out a part of a file's findings, and keeps it in the file's Memo.
type Preparation struct {
	Run         func(*Linked, *Checked)
	NeedsValues bool // if the file is plain Lua
}

// NewSetup returns the usual setup for a target, whose fields may be changed until its first use.
func NewSetup(config *workspace.Config, target string) *Setup {
	return &Setup{
		Target: target, Builtins: builtins.For, Check: infer.File, Workers: runtime.GOMAXPROCS(0), config: config,
		Eviction: Eviction{FromSize: 1500 << 10, Edits: 64}, // about 45,000 lines
	}
}

// BuiltinsOf returns the declarations that a file sees.
func (s *Setup) BuiltinsOf(source *Source) *builtins.Set {
	return s.Builtins(builtins.Options{Target: s.Target, Tua: source.IsTua(), Tests: source.Test, ECS: s.config.ECS, I18n: s.config.I18n})
}

// source makes the Source of a file.
func (s *Setup) source(project *workspace.Project, file *workspace.File) *Source {
	options := parser.Options{Kind: parser.Lua, Dialect: builtins.Dialect(s.Target), Compounds: parser.CompoundsOf(s.config.Checks.Operators...)}
	stem, isTua := strings.CutSuffix(file.Path, "."+s.config.Extension)
	switch {
	case isTua && strings.HasSuffix(stem, ".d"):
		options = parser.Options{Kind: parser.Declarations}
	case isTua:
		options = parser.Options{Kind: parser.Tua}
	}
	_, inLibrary := project.LibraryOf(file.Path)
	source := newSource(file, options, s.config.Special)
	source.Library, source.Vendored, source.Test = inLibrary && !isTua, project.Vendored(file.Path), project.IsTest(file.Path)
	return source
}

type triedSource struct {
	*Source
	project *workspace.Project
}

// trialSource is source, but gives the last trial's Source again if that is the same.
func (s *Setup) trialSource(project *workspace.Project, file *workspace.File) *Source {
	if last := s.lastTried.Load(); last != nil && last.project == project && last.File == *file {
		return last.Source
	}
	source := s.source(project, file)
	s.lastTried.Store(&triedSource{source, project})
	return source
}

// summarize works on a tree while the processor has it cached, and saves an evicted file a second parse.
// A panic comes again for whoever needs the value.
func (s *Setup) summarize(source *Source) {
	_ = Guard(func() {
		if !source.IsTua() {
			s.inputOf(source)
		}
		if s.Summarize != nil {
			s.Summarize(source)
		}
	})
}

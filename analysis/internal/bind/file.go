// Package bind resolves the names of one file and builds its flow graph, in one walk.
// The result depends on the file's tree alone, and is immutable.
package bind

import (
	"slices"
	"sort"

	"tua/internal/prefetch"
	"tua/parser"
)

// File is what is known of a file before any type is.
type File struct {
	Syntax   *parser.File
	Symbols  []Symbol // by SymbolID; the first is a placeholder
	Funcs    []*Func  // in source order; the first is the main chunk
	Flow     []Flow   // by FlowID
	Paths    []Path   // by PathID
	Requires []Require
	// BadImports are the calls of `import` that do not give a top-level local one string literal.
	BadImports []*parser.Call
	// Defines is the file's part of the project index, sorted by key.
	Defines []Definition
	// TypeDecls are the aliases, enums, classes, protocols and type imports of every block, in source order.
	TypeDecls []parser.Stmt
	// Unreachable holds the first statement of each run that no path reaches.
	Unreachable []parser.Stmt
	// FieldWrites lists the assignments to fields by the field's name, whatever table they go to.
	FieldWrites map[string][]Write
	// CallEnds holds, in order, where each call that may run the project's own code ends.
	CallEnds []int32
	// IndexedFields are the fields whose tables may be given objects under computed keys, as by `M.sounds[name] = load(path)`.
	IndexedFields map[string]bool
	// Environments are the spans where `_ENV`, `module` or `setfenv` replaces the table of globals.
	Environments []Environment

	// TestedOnParam holds the fields of each parameter that are tested for being there.
	TestedOnParam map[SymbolID][]string

	// slots holds, by parser.ID, the symbol of a name or binding, the path of a field or index, the index of a function or the
	// key of a table.
	slots        []uint32
	flowAt       []FlowID
	inputs       [][]FlowID
	globals      map[string]SymbolID
	requireAt    map[parser.Node]int
	testedFields map[string]bool
}

// SymbolID names a symbol of one file. Zero is no symbol.
type SymbolID uint32

// SymbolKind says how a symbol was declared.
type SymbolKind uint8

// The kinds of symbol.
const (
	Local SymbolKind = iota + 1
	LocalFunction
	Parameter
	LoopVariable
	Class
	Self   // the implicit receiver of a method
	Super  // `super` in a class method
	Global // one for each global name that the file mentions
)

// Symbol is a variable. What every use of it needs comes first, to share a line of the processor's cache.
type Symbol struct {
	Kind             SymbolKind
	Exposure         Exposure
	Captured         bool // used by a function other than its own
	WrittenInClosure bool
	Tested           bool // its truth, nilness or type() is tested somewhere, or `or` gives it a default
	Extended         bool // one of its fields is assigned
	Indexed          bool // it is assigned to through a computed key
	HasMetatable     bool // passed to setmetatable as the table
	IsMetatable      bool // passed to setmetatable as the metatable

	// Path is set when the symbol is assigned or guarded, so that its type may differ from place to place.
	Path   PathID
	Writes []Write // the assignments after its declaration
	Func   *Func   // the function it belongs to
	Reads  int32
	Born   FlowID // flow nodes below this come before the declaration

	alias string // the global path that Init reads

	Name    string
	Decl    parser.Span     // its name where declared; for a global, where first written or else first read
	Scope   parser.Span     // where the name means this symbol, unless shadowed
	Binding *parser.Binding // nil for Self, Super and Global
	Stmt    parser.Stmt     // the statement that declares a local, loop variable or class
	Init    parser.Expr     // the expression at its position in a `local`, or nil
	Shadows SymbolID        // the local that its name meant before
	// Leader is set on the later names of `local a, b = f()`, to the first.
	Leader SymbolID
}

// Exposure says how far the table in a variable gets, and so which code could change it. Each may imply those before it.
type Exposure uint8

// The exposures.
const (
	Contained  Exposure = iota // only its fields and elements are used
	Aliased                    // it is read as a whole, and so may have another name
	PartPassed                 // one of its fields or elements is passed to a function
	Passed                     // it is passed to a function that might add to it
)

// Write is an assignment to a variable or a field.
type Write struct {
	Target parser.Expr
	Value  parser.Expr // the expression at its position; nil when a call's later result or nothing is assigned
	Stmt   parser.Stmt
	Func   *Func
	Kind   ValueKind
}

// Func is a function, or the main chunk.
type Func struct {
	Node   *parser.Function // nil for the main chunk
	Parent *Func
	Index  int
	Key    uint32 // identifies it within the file by names, so that edits elsewhere leave it alone
	Self   SymbolID
	Class  *parser.Class // the class that it is a method of
	Start  FlowID
	End    FlowID // Unreachable when no path falls off the end
	// WritesOutside is set when it, or a function inside it, assigns to a field of a table that it did not declare.
	WritesOutside bool
	// OwnFields are the names that it, or a function inside it, assigns on self.
	OwnFields []string
	Returns   []*parser.Return
	Exits     []FlowID // the flow at each of Returns

}

// Environment is a span whose globals live in a table of its own.
type Environment struct {
	parser.Span
	// Module is set for the main chunk's, whose globals are then the module's exports.
	Module bool
}

// RequireKind says how a module is named.
type RequireKind uint8

// The ways to name a module.
const (
	RequireCall      RequireKind = iota // require("m")
	ImportCall                          // import("m")
	TypeImport                          // import type or export type ... from "m"
	ProtectedRequire                    // pcall(require, "m"), which may fail
	DocModule                           // ---@module "m"
)

// Require is a module named by a literal.
type Require struct {
	Name        string
	Span        parser.Span // inside the quotes
	Kind        RequireKind
	Node        parser.Node // the call, the statement or the comment
	LoadTime    bool        // outside every function
	Conditional bool        // inside a block, which may not run
	// Guarded is set inside a function given to pcall or xpcall, where failing may be expected.
	Guarded bool
}

// Prefetch is parser.File.Prefetch for the tree and its names.
func (f *File) Prefetch() {
	f.Syntax.Prefetch()
	prefetch.Slice(f.slots)
	prefetch.Slice(f.flowAt)
	prefetch.Slice(f.Symbols)
	prefetch.Slice(f.Flow)
	prefetch.Slice(f.Paths)
}

// SymbolOf returns the symbol that a name refers to.
func (f *File) SymbolOf(name *parser.Name) SymbolID { return SymbolID(f.slots[name.ID]) }

// Declared returns the symbol that a binding declares; zero for an unnamed `...` and a class field.
func (f *File) Declared(b *parser.Binding) SymbolID { return SymbolID(f.slots[b.ID]) }

// Symbol returns the symbol that e names, or nil when e is not a name.
func (f *File) Symbol(e parser.Expr) *Symbol {
	if name, ok := e.(*parser.Name); ok && f.slots[name.ID] != 0 {
		return &f.Symbols[f.slots[name.ID]]
	}
	return nil
}

// Global returns the symbol of a global that the file mentions, or zero.
func (f *File) Global(name string) SymbolID { return f.globals[name] }

// FuncOf returns the record of a function that has a body.
func (f *File) FuncOf(node *parser.Function) *Func { return f.Funcs[f.slots[node.ID]] }

// TableKey identifies a table constructor within the file, as Func.Key does a function.
func (f *File) TableKey(node *parser.Table) uint32 { return f.slots[node.ID] }

// FlowAt returns the flow node in force where a name, field or index is evaluated.
func (f *File) FlowAt(e parser.Expr) FlowID { return f.flowAt[e.ExprID()] }

// RequireAt returns the module that a call, a type import or a doc comment names, or nil.
func (f *File) RequireAt(node parser.Node) *Require {
	if i, ok := f.requireAt[node]; ok {
		return &f.Requires[i]
	}
	return nil
}

// TestsField reports whether the file anywhere tests a field of this name for being there.
func (f *File) TestsField(name string) bool { return f.testedFields[name] }

// EnvironmentAt returns the replaced table of globals in force at offset, or nil.
func (f *File) EnvironmentAt(offset int32) *Environment {
	for i, environment := range slices.Backward(f.Environments) {
		if environment.Contains(offset) {
			return &f.Environments[i]
		}
	}
	return nil
}

// FuncAt returns the innermost function whose body holds offset.
func (f *File) FuncAt(offset int32) *Func {
	// The last function to start before offset is the answer, or lies inside it.
	fn := f.Funcs[sort.Search(len(f.Funcs)-1, func(i int) bool { return f.Funcs[i+1].Node.Start > offset })]
	for fn.Parent != nil && !fn.Node.Body.Contains(offset) {
		fn = fn.Parent
	}
	return fn
}

// Visible returns the locals in scope at offset, innermost first, without those that are shadowed.
func (f *File) Visible(offset int32) []SymbolID {
	var visible []SymbolID
	seen := map[string]bool{}
	for id := len(f.Symbols) - 1; id > 0; id-- {
		s := &f.Symbols[id]
		if s.Kind != Global && s.Name != "" && s.Scope.Contains(offset) && !seen[s.Name] {
			seen[s.Name] = true
			visible = append(visible, SymbolID(id))
		}
	}
	return visible
}

// GlobalPath returns the dotted global that e stands for, or "". It sees through `_G` and through locals that are
// never reassigned: after `local g = love.graphics`, `g.draw` is "love.graphics.draw".
func (f *File) GlobalPath(e parser.Expr) string {
	switch e := e.(type) {
	case *parser.Name:
		s := &f.Symbols[f.slots[e.ID]]
		if s.Kind == Global {
			return s.Name
		}
		if len(s.Writes) == 0 {
			return s.alias
		}
	case *parser.Paren:
		return f.GlobalPath(e.Inner)
	case *parser.Field, *parser.Index:
		if object, name, ok := Member(e); ok {
			if name == "__index" && f.isStringMetatable(object) {
				return "string"
			}
			parent := f.GlobalPath(object)
			if span := e.Extent(); parent != "" && parent != "_G" && isDotted(f.Syntax.Text[span.Start:span.End], parent, name) {
				return f.Syntax.Text[span.Start:span.End]
			}
			return joinGlobal(parent, name)
		}
	}
	return ""
}

// isStringMetatable reports whether e is `getmetatable("")`, or a local that holds nothing but that.
func (f *File) isStringMetatable(e parser.Expr) bool {
	call := f.callOf("getmetatable", e)
	return call != nil && literalArgument(call, 0) != nil
}

// callOf returns the call of a global function that e is, or that the local e holds and never loses; otherwise nil.
func (f *File) callOf(global string, e parser.Expr) *parser.Call {
	if s := f.Symbol(e); s != nil && len(s.Writes) == 0 {
		e = s.Init
	}
	if call, ok := e.(*parser.Call); ok && f.globalName(call.Callee) == global {
		return call
	}
	return nil
}

// longestGlobalPath keeps the cost of a very long chain of fields linear.
const longestGlobalPath = 200

// isDotted reports whether a text is what joinGlobal would make, as it mostly is.
func isDotted(text, parent, name string) bool {
	at := len(parent)
	return at <= longestGlobalPath && name != "" && len(text) > at && text[:at] == parent && text[at] == '.' && text[at+1:] == name
}

func joinGlobal(parent, name string) string {
	switch {
	case parent == "" || name == "" || len(parent) > longestGlobalPath:
		return ""
	case parent == "_G":
		return name
	}
	return parent + "." + name
}

// Member splits `object.name`, `object:name` or `object["name"]`.
func Member(e parser.Expr) (object parser.Expr, name string, ok bool) {
	switch e := e.(type) {
	case *parser.Field:
		return e.Object, e.Name.Text, true
	case *parser.Index:
		if key, isString := e.Key.(*parser.String); isString {
			return e.Object, key.Value, true
		}
	}
	return nil, "", false
}

// Root returns what a chain of fields and indexes starts from.
func Root(e parser.Expr) parser.Expr {
	for {
		switch part := e.(type) {
		case *parser.Field:
			e = part.Object
		case *parser.Index:
			e = part.Object
		default:
			return e
		}
	}
}

// Inside returns the span of a string literal without its quotes or brackets.
func Inside(file *parser.File, s *parser.String) parser.Span {
	text := file.Source(s)
	width := int32(1)
	if len(text) > 0 && text[0] == '[' {
		for width = 2; int(width) <= len(text) && text[width-1] == '='; {
			width++
		}
	}
	if 2*width > s.End-s.Start {
		return s.Span
	}
	return parser.Span{Start: s.Start + width, End: s.End - width}
}

// Package infer infers the types of one file and records what does not fit.
//
// Statements are checked in source order. A function's body waits until the enclosing body is done, so that it sees
// finished tables, unless its results or the fields it sets are needed sooner. The type of a variable at a use is found
// by walking the flow graph back from there. Other files are seen only through Env.
package infer

import (
	"tua/analysis/internal/bind"
	"tua/analysis/internal/builtins"
	"tua/analysis/internal/types"
	"tua/internal/prefetch"
	"tua/parser"
)

// Input is one file, and all of its surroundings that do not come through Env.
type Input struct {
	Path     string // identifies the file in Env and in types; the same in every stage
	Bound    *bind.File
	Builtins *builtins.Set
	Globals  []string // names that the configuration declares
	// Library refines the signatures of built-ins in a Tua file. It may be nil.
	Library Library
	// Summary asks for the Interface alone, as the stages before the last do.
	Summary bool
	// Focus, unless it is nil, asks only for the types around an offset. Other bodies wait until their results are
	// asked for, so the Result has no finished Interface or Facts, and serves one goroutine.
	Focus *int32
}

// Interface is all that other files can see of a file. It is frozen, and holds no positions.
type Interface struct {
	// Hash changes whenever anything else here does.
	Hash uint64
	// Value is what requiring the file gives.
	Value types.Type
	// Types are the types that a Tua file exports.
	Types map[string]*types.Named
	// DocTypes are the LuaCATS classes, aliases and enums that it declares.
	DocTypes map[string]*types.Def
	// Globals are the values that it gives to globals and their members, by dotted name.
	Globals map[string]types.Type
	// Partial is set when the file is broken, so that it may export more than is listed.
	Partial bool
	// Valueless is set for a Lua file that gives `require` nothing, which then returns true.
	Valueless bool
	Tua       bool
	// OldLove is set when its `love.conf` names a version before 11.
	OldLove bool
}

// Result is the outcome of a check. It is immutable.
type Result struct {
	Input     Input
	Interface *Interface
	// Facts are what did not fit, in no particular order.
	Facts []Fact
	// Tentative are the further facts of a plain Lua file, which hold only if no other code changes its tables.
	Tentative []Tentative
	// TypeUses are the places that name a declared type, or a member of a shape, class or protocol in its declaration.
	TypeUses []TypeUse
	// UnknownDocTypes are the type names in comments that nothing declares. Most are no mistake.
	UnknownDocTypes []parser.Ident
	// Environment is the table of a module whose globals are its exports, or nil.
	Environment *types.Table

	exprs    []types.Type
	symbols  []types.Type
	expected map[parser.ID]types.Type
	scope    map[string]types.Type
	// ownDocTypes are the definitions that the types above refer to. The Interface may be swapped for an equal one.
	ownDocTypes map[string]*types.Def
}

// TypeUse is one written name in a type or a type declaration.
type TypeUse struct {
	parser.Span
	Declares bool
	// Type is the type named, or for a member the table or class that has it.
	Type   types.Type
	Member string
}

// Prefetch is bind.File.Prefetch for the file and its types.
func (r *Result) Prefetch() {
	r.Input.Bound.Prefetch()
	prefetch.Slice(r.exprs)
}

// TypeOf returns the type of an expression where it stands, narrowed by the guards around it.
// For a call it is the first result.
func (r *Result) TypeOf(e parser.Expr) types.Type { return orAny(r.exprs[e.ExprID()]) }

// SymbolType returns the declared or inferred type of a symbol, before any narrowing.
func (r *Result) SymbolType(id bind.SymbolID) types.Type { return orAny(r.symbols[id]) }

// Expected returns the type that the context wants of a table constructor, a missing expression or an undefined name,
// or nil.
func (r *Result) Expected(e parser.Expr) types.Type { return r.expected[e.ExprID()] }

// TypeNames returns the Tua types that the file declares or imports, by the name they have there.
// The caller must not change the map.
func (r *Result) TypeNames() map[string]types.Type { return r.scope }

func orAny(t types.Type) types.Type {
	if t == nil {
		return types.Any
	}
	return t
}

// ClassOf returns the class or protocol of this file that declares its members in table, or nil.
func (r *Result) ClassOf(table *types.Table) *types.Named {
	def := r.ownDocTypes[table.Name]
	if named, ok := r.scope[table.Name].(*types.Named); ok && named.Def != nil {
		def = named.Def
	}
	if def == nil || len(def.Members) == 0 || def.Members[0] != table {
		return nil
	}
	return def.Self()
}

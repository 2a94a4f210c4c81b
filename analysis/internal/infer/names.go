package infer

import (
	"context"
	"strings"
	"sync"

	"tua/analysis/internal/bind"
	"tua/analysis/internal/builtins"
	"tua/analysis/internal/types"
	"tua/parser"
)

// names finds what a file knows only by name: built-in declarations, and the project's LuaCATS types and globals.
type names struct {
	set           *builtins.Set
	env           Env
	own           map[string]*types.Def
	defs          map[typeName]*types.Def
	stringLibrary types.Type // once asked for
}

type typeName struct {
	name    string
	builtin bool
}

func newNames(set *builtins.Set, env Env, own map[string]*types.Def) *names {
	return &names{set: set, env: env, own: own, defs: map[typeName]*types.Def{}}
}

// Definition implements types.Resolver.
func (n *names) Definition(named *types.Named) *types.Def {
	key := typeName{named.Name, named.Path == types.BuiltinPath}
	def, ok := n.defs[key]
	if !ok {
		if key.builtin {
			def = n.builtinDef(key.name)
		} else {
			def = n.projectDef(key.name)
		}
		n.defs[key] = def
	}
	return def
}

// StringLibrary implements types.Resolver.
func (n *names) StringLibrary() types.Type {
	if n.stringLibrary == nil {
		n.stringLibrary = orAny(n.builtinGlobal("string"))
	}
	return n.stringLibrary
}

func (n *names) builtinDef(name string) *types.Def {
	if n.set == nil {
		return nil
	}
	if file := n.set.Type(name); file != nil {
		return Builtin(file).DocTypes[name]
	}
	return nil
}

// builtinGlobal returns nil when there is no such global.
func (n *names) builtinGlobal(name string) types.Type {
	if n.set == nil {
		return nil
	}
	if file := n.set.Global(name); file != nil {
		return orAny(Builtin(file).Globals[name])
	}
	return nil
}

// builtinType returns the built-in type of this name, or nil. LuaLS users know LÖVE's types as `love.Image`.
func (n *names) builtinType(name string) *types.Named {
	for _, spelling := range [2]string{name, strings.TrimPrefix(name, "love.")} {
		if n.set != nil && n.set.Type(spelling) != nil {
			return &types.Named{Name: spelling, Path: types.BuiltinPath}
		}
	}
	return nil
}

// projectDef merges the definitions of a LuaCATS name: this file's first, then the others' in path order.
func (n *names) projectDef(name string) *types.Def {
	var parts []*types.Def
	if def := n.own[name]; def != nil {
		parts = append(parts, def)
	}
	definers := n.env.Definers(bind.TypeSpace.Key(name))
	for _, definer := range definers[:min(len(definers), MostDefiners)] {
		if summary := n.env.Summary(definer.Path); summary != nil && summary.DocTypes[name] != nil {
			parts = append(parts, summary.DocTypes[name])
		}
	}
	if len(definers) > MostDefiners && len(parts) > 0 {
		rest := types.Unknown(types.TooComplex)
		parts = append(parts, &types.Def{Kind: parts[0].Kind, Parents: []types.Type{rest}, Target: rest})
	}
	switch {
	case len(parts) == 0:
		return nil
	case len(parts) == 1:
		return parts[0]
	}
	return mergeDefs(parts, n.own[name] != nil)
}

func mergeDefs(parts []*types.Def, firstIsOwn bool) *types.Def {
	first := parts[0]
	merged := &types.Def{Kind: first.Kind, Name: first.Name, Params: first.Params, Target: first.Target, Enum: first.Enum}
	for _, part := range parts {
		merged.Partial = merged.Partial || part.Partial
	}
	for _, part := range parts {
		switch {
		case part.Kind != first.Kind && !firstIsOwn:
			return nil
		case part.Kind == types.DocClassDef:
			merged.Members = append(merged.Members, part.Members...)
			merged.Parents = append(merged.Parents, part.Parents...)
			merged.Operators = append(merged.Operators, part.Operators...)
		case (!firstIsOwn || merged.Partial) && part.Target != nil && merged.Target != nil:
			merged.Target = types.Join(merged.Target, part.Target)
		}
	}
	return merged
}

// projectValue returns what other files give a dotted global, or nil when none defines it.
func (n *names) projectValue(name string) types.Type {
	definers := n.env.Definers(bind.GlobalSpace.Key(name))
	if len(definers) == 0 {
		return nil
	}
	kind := definers[0].Kind
	for _, definer := range definers[1:] {
		kind = kind.Join(definer.Kind)
	}
	if primitive := primitiveOf(kind); primitive != nil && primitive != types.Boolean {
		return primitive
	}
	if len(definers) > MostDefiners {
		return types.Unknown(types.TooComplex)
	}
	var values []types.Type
	for _, definer := range definers {
		value := types.Any
		if summary := n.env.Summary(definer.Path); summary != nil {
			value = orAny(summary.Globals[name])
		}
		values = append(values, value)
	}
	if len(values) == 1 {
		return values[0]
	}
	return types.Loose(types.Join(values...))
}

func primitiveOf(kind bind.ValueKind) types.Type {
	switch kind {
	case bind.BooleanValue:
		return types.Boolean
	case bind.NumberValue:
		return types.Number
	case bind.StringValue:
		return types.String
	}
	return nil
}

// builtinFiles holds a func() *Interface for each declaration file that has been asked for.
var builtinFiles sync.Map

// Builtin returns the interface of a built-in declaration file, which is checked once per process.
func Builtin(file *builtins.File) *Interface {
	load, ok := builtinFiles.Load(file)
	if !ok {
		load, _ = builtinFiles.LoadOrStore(file, sync.OnceValue(func() *Interface {
			syntax := parser.Parse(file.Text, parser.Options{Kind: parser.Lua, Dialect: parser.Lua54})
			in := Input{Path: types.BuiltinPath + "/" + file.Name, Bound: bind.Bind(syntax), Summary: true}
			c := newChecker(context.Background(), in, isolated{})
			c.builtin = true
			c.run()
			c.release()
			return c.Interface
		}))
	}
	return load.(func() *Interface)()
}

// isolated is the Env of a file that has no project.
type isolated struct{}

func (isolated) Module(*bind.Require) *Interface { return nil }
func (isolated) Definers(bind.Key) []Definer     { return nil }
func (isolated) Summary(string) *Interface       { return nil }
func (isolated) NearestGlobal(string) string     { return "" }

// View answers questions about the types of a finished check. It serves one goroutine.
type View struct {
	*types.System
	names *names
}

// View returns a view that finds the rest of the project through env.
func (r *Result) View(env Env) *View { return newView(newNames(r.Input.Builtins, env, r.ownDocTypes)) }

// NewView returns a view of the built-ins and the project from no file in particular.
func NewView(set *builtins.Set, env Env) *View { return newView(newNames(set, env, nil)) }

func newView(n *names) *View {
	return &View{System: types.NewSystem(n, types.NewBudget(context.Background(), 0)), names: n}
}

// Global returns the type of a built-in global, or of a dotted global that other files define; nil for neither.
func (v *View) Global(name string) types.Type {
	if t := v.names.builtinGlobal(name); t != nil {
		return t
	}
	return v.names.projectValue(name)
}

// Alternatives returns the types that a value of type t may be or is likely to be, expanded and without nil.
func (v *View) Alternatives(t types.Type) []types.Type {
	return types.Members(types.WithoutNil(v.Expand(types.Likely(v.Expand(t)))))
}

// LibraryGlobal returns the dotted global of a built-in library class, such as "string" for the class of that library.
func LibraryGlobal(class string) string { return strings.TrimSuffix(class, "lib") }

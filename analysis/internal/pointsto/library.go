package pointsto

import (
	"strings"
	"sync"

	"tua/analysis/internal/builtins"
	"tua/analysis/internal/infer"
	"tua/analysis/internal/types"
)

// Library is what one kind of file sees built in. It is safe for concurrent use.
type Library struct {
	set       *builtins.Set
	mu        sync.Mutex
	view      *infer.View
	results   sync.Map // of resultKey to *declaredValues
	functions sync.Map // of a dotted global to its *builtinFunction

	memberNames func() map[string]bool
}

// NewLibrary returns the library of some declarations. project must be one with no files.
func NewLibrary(set *builtins.Set, project infer.Env) *Library {
	return &Library{set: set, view: infer.NewView(set, project), memberNames: sync.OnceValue(set.MemberNames)}
}

// Preload reads the declarations that nearly every project uses.
func (l *Library) Preload() {
	for path := range strings.FieldsSeq("print love.graphics.draw string.format table.insert math.max") {
		l.function(path)
	}
}

func (l *Library) hasGlobal(name string) bool { return l.set.Global(name) != nil }

// global returns nil when there is no such global.
func (l *Library) global(name string) types.Type {
	if file := l.set.Global(name); file != nil {
		return infer.Builtin(file).Globals[name]
	}
	return nil
}

// namedType returns nil when there is no such type. LuaLS users know LÖVE's types as `love.Image`.
func (l *Library) namedType(name string) types.Type {
	for _, spelling := range [2]string{name, strings.TrimPrefix(name, "love.")} {
		if l.set.Type(spelling) != nil {
			return &types.Named{Name: spelling, Path: types.BuiltinPath}
		}
	}
	return nil
}

func (l *Library) module(name string) types.Type {
	if file, _ := l.set.Module(name); file != nil {
		return infer.Builtin(file).Value
	}
	return types.Any
}

// builtinFunction is a function that a library declares.
type builtinFunction struct {
	*types.Func
	// primitives are its first result, if isPlain: neither of its first two is a table or a function.
	primitives Flags
	isPlain    bool
}

// function returns the built-in function at a dotted global, or nil.
func (l *Library) function(path string) *builtinFunction {
	if path == "" {
		return nil
	}
	if known, ok := l.functions.Load(path); ok {
		return known.(*builtinFunction) //nolint:forcetypeassert // Nothing else is stored.
	}
	root, rest, dotted := strings.Cut(path, ".")
	t := l.global(root)
	for t != nil && dotted {
		root, rest, dotted = strings.Cut(rest, ".")
		t = l.member(t, root).Type
	}
	declared, ok := t.(*types.Func)
	if !ok {
		return nil
	}
	first := l.result(declared, 0)
	f := &builtinFunction{declared, first.flags, len(first.objects) == 0 && len(l.result(declared, 1).objects) == 0}
	l.functions.Store(strings.Clone(path), f)
	return f
}

func (l *Library) member(t types.Type, name string) types.Member {
	if _, isFunction := t.(*types.Func); isFunction {
		return types.Member{Open: true} // Only a host that has replaced it gives a function members.
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.view.Lookup(t, name)
}

func (l *Library) element(t types.Type) types.Type {
	l.mu.Lock()
	defer l.mu.Unlock()
	if value := l.view.ContainerOf(t).Value; value != nil {
		return value
	}
	return types.Any
}

func (l *Library) alternatives(t types.Type) []types.Type {
	l.mu.Lock()
	defer l.mu.Unlock()
	return types.Members(l.view.Expand(t))
}

// declaredValues are the values of a type that a library declares. What it leaves open comes from outside.
type declaredValues struct {
	flags   Flags
	objects []types.Type
}

func (l *Library) addValues(values *declaredValues, t types.Type) {
	if t == nil {
		values.flags |= Outside
		return
	}
	for _, t := range l.alternatives(t) {
		switch t.(type) {
		case *types.Named, *types.Table, *types.Func:
			values.objects = append(values.objects, t)
		case *types.TypeParam:
			values.flags |= Unfollowed
		default:
			values.flags |= flagsOf(types.Primitive(t))
		}
	}
}

type resultKey struct {
	*types.Func
	position int
}

// result returns one of the results of a function, over all its signatures.
func (l *Library) result(f *types.Func, position int) *declaredValues {
	if known, ok := l.results.Load(resultKey{f, position}); ok {
		return known.(*declaredValues) //nolint:forcetypeassert // Nothing else is stored.
	}
	values := new(declaredValues)
	for _, signature := range f.Signatures() {
		switch t := signature.Results().At(position); {
		case !types.IsDynamic(t) || loadsCode(f):
			l.addValues(values, t)
		case strings.HasPrefix(f.Name, "string."): // What a pattern captures has no declared type.
			values.flags |= String | Unfollowed
		default: // Mostly it gives back what the project gave it, as `getUserData` and `coroutine.resume` do.
			values.flags |= Unfollowed
		}
	}
	l.results.Store(resultKey{f, position}, values)
	return values
}

// loadsCode reports whether the untyped result of a function is made by code that is not the project's.
func loadsCode(f *types.Func) bool {
	return f.Name == "dofile" || f.Name == "require" || strings.HasPrefix(f.Name, "ffi.") || strings.HasPrefix(f.Name, "package.")
}

func (s *solution) valuesOf(library *Library, t types.Type) Set {
	var values declaredValues
	library.addValues(&values, t)
	return s.setOf(library, &values)
}

func (s *solution) setOf(library *Library, values *declaredValues) Set {
	result := Set{Flags: values.flags}
	for _, t := range values.objects {
		result = result.union(s.declaredObject(library, t).itself.Alone())
	}
	return result
}

func flagsOf(primitive types.Type) Flags {
	switch primitive {
	case types.Nil, types.Never:
		return 0
	case types.Boolean:
		return Boolean
	case types.Number:
		return Number
	case types.String:
		return String
	}
	return Outside
}

func (s *solution) declaredObject(library *Library, t types.Type) *Object {
	s.mu.Lock()
	defer s.mu.Unlock()
	o := s.declared[t.ID()]
	if o == nil {
		o = newObject(&Object{Type: t, library: library})
		if named, ok := t.(*types.Named); ok {
			o.Name = named.Name
		}
		s.declared[t.ID()] = o
	}
	return o
}

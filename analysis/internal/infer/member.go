package infer

import (
	"cmp"
	"strings"

	"tua/analysis/internal/bind"
	"tua/analysis/internal/types"
	"tua/parser"
)

// access is one use of a named member.
type access struct {
	expr   parser.Expr
	object parser.Expr
	name   parser.Ident
	called bool
	needed bool // it is indexed or computed with, which nil cannot be
}

func (a access) site() Site { return Site{a.name.Span, a.expr} }

// unknown is the fact that the object, of type t, lacks the member.
func (a access) unknown(holder Holder, t types.Type, meant string) UnknownMember {
	return UnknownMember{Site: a.site(), Object: a.object, Type: t, Holder: holder, Name: a.name.Text, Meant: meant, Called: a.called}
}

func (c *checker) field(e *parser.Field, called bool) types.Type {
	needed := c.needed == parser.Expr(e)
	object := c.operand(e.Object)
	if e.Name.Text == "" {
		return types.Any
	}
	return c.narrowed(e, c.member(access{e, e.Object, e.Name, called, needed}, object))
}

// narrowed applies to the type of a field what guards and assignments have shown of it.
func (c *checker) narrowed(e parser.Expr, declared types.Type) types.Type {
	path := c.PathOf(e)
	if path == 0 {
		return declared
	}
	if _, isUnion := c.sys.Expand(declared).(*types.Union); !isUnion && !c.Paths[path].Guarded && !c.clearedSettings[path] {
		return declared
	}
	t := c.unlessStale(e, path, c.flowType(path, c.FlowAt(e), declared), declared)
	if t != declared {
		if c.hasComputedKey(path) && c.compilerStops() {
			return declared
		}
		c.wasNarrowed[e.ExprID()] = true
	}
	return t
}

// member returns the type of a named member of a value.
func (c *checker) member(a access, object types.Type) types.Type {
	t := c.indexable(a.object, a.name.Span, c.sys.Expand(object))
	switch t := t.(type) {
	case *types.Dynamic:
		c.checkRemovedGlobal(a)
		return c.likelyMember(a, t)
	case *types.Union:
		return c.unionMember(a, t)
	}
	member := c.lookup(t, a.name.Text)
	if member.Type == nil {
		return c.missingMember(a, t, member)
	}
	c.checkVisible(a, member)
	if _, isMethod := member.Type.(*types.Func); isMethod && !a.called && !c.tua && c.unreliable(a.object, t) {
		return types.Loose(member.Type) // An `__index` function may turn it into a property.
	}
	return c.memberType(t, member)
}

// lookup is Lookup, after running any method of this file that may yet add the member.
func (c *checker) lookup(t types.Type, name string) types.Member {
	member := c.sys.Lookup(t, name)
	writes := c.FieldWrites[name]
	if member.Type != nil || len(writes) == 0 || len(writes) > mostAlternatives {
		return member
	}
	for _, w := range writes {
		if c.exprs[w.Target.ExprID()] == nil {
			c.forceAround(w.Func)
		}
	}
	return c.sys.Lookup(t, name)
}

func (c *checker) memberType(object types.Type, member types.Member) types.Type {
	t := member.Type
	if _, isView := object.(*types.Readonly); isView {
		return types.ReadonlyOf(t)
	}
	switch in := member.In; {
	case member.Optional && member.Def != nil && member.Def.Name == "love" && member.Def.Path == types.BuiltinPath:
		return types.Loose(t) // A callback is the game's own function.
	case in == nil:
		if c.sys.ContainerOf(object).Origin == types.InferredLua {
			return types.Loose(t)
		}
	case in.Origin == types.InferredLua && in.Module != "" && t == types.Boolean && !c.tua:
		return types.Loose(t) // In Lua, false often stands in for a value that another file brings.
	case in.Origin == types.InferredLua && (member.Def == nil || member.Def.Path != types.BuiltinPath) &&
		types.IsPrimitive(t) && (in.Owner != c.unit || in.Global != "") && c.isRewritten(member.Name, t):
		return types.Loose(t)
	}
	return t
}

// isRewritten reports whether this Lua file gives a field of some name another kind of value than t. Whether other
// files do is for the rules to find out: see Tentative.
func (c *checker) isRewritten(name string, t types.Type) bool {
	kind := kindOfType(t)
	return !c.tua && kind.Join(c.writeKind(name)) != kind
}

func (c *checker) likelyMember(a access, object *types.Dynamic) types.Type {
	var few [2]types.Type
	found := few[:0]
	if object.Hint != nil {
		for _, alternative := range types.Members(types.Coarse(c.sys.Expand(object.Hint))) {
			if t := c.lookup(alternative, a.name.Text).Type; t != nil {
				found = append(found, t)
			}
		}
	}
	if len(found) == 1 {
		return types.Loose(found[0])
	} else if len(found) > 1 {
		return types.Loose(types.Join(found...))
	}
	return types.Loose(cmp.Or(c.globalMember(a, object), types.PartOf(object)))
}

// unionLookup is the type of a member of a union, and the first alternative that is at fault for lacking it, or nil.
type unionLookup struct{ typ, lacking types.Type }

func (c *checker) unionMember(a access, union *types.Union) types.Type {
	key := unionField{union.ID(), a.name.Text}
	found, known := c.unionMembers[key]
	if !known {
		if found = c.lookupInUnion(a, union); len(union.Members) > mostSubtracted {
			c.unionMembers[key] = found
		}
	}
	if found.lacking != nil {
		c.note(PartlyUnknownMember{a.site(), a.object, a.name.Text, types.Freeze(found.lacking)})
	}
	return found.typ
}

func (c *checker) lookupInUnion(a access, union *types.Union) unionLookup {
	var found []types.Type
	var lacking types.Type
	for _, alternative := range union.Members {
		member := c.lookup(alternative, a.name.Text)
		if member.Type != nil {
			found = append(found, c.memberType(alternative, member))
		} else if table, ok := alternative.(*types.Table); lacking == nil && !member.Open && (!ok || table.Origin == types.Declared) {
			lacking = alternative
		} else if len(found) == 0 || found[len(found)-1] != types.Any {
			found = append(found, types.Any)
		}
	}
	switch t := c.joinValues(found...); {
	case lacking == nil:
		return unionLookup{typ: t}
	case c.tua && (len(found) > 0 && !types.IsUnknown(t) || c.isTuaClass(lacking)):
		return unionLookup{types.Loose(t), lacking}
	default:
		return unionLookup{typ: types.Loose(t)}
	}
}

func (c *checker) isTuaClass(t types.Type) bool {
	named, ok := c.unwrap(t).(*types.Named)
	return ok && c.sys.Def(named).Kind != types.DocClassDef
}

// unusable reports whether no value of an expanded type can be indexed, or else called.
func unusable(t types.Type, indexed bool) bool {
	if union, ok := t.(*types.Union); ok {
		for _, member := range union.Members {
			if !unusable(member, indexed) {
				return false
			}
		}
		return true
	}
	if !indexed {
		return types.IsPrimitive(t)
	}
	_, isFunc := t.(*types.Func)
	return isFunc || t == types.AnyFunction || types.IsPrimitive(t) && types.Primitive(t) != types.String
}

func (c *checker) indexable(object parser.Expr, at parser.Span, t types.Type) types.Type {
	return c.usable(object, at, t, true)
}

// usable returns the part of an expanded type that can be indexed, or else called, and reports the rest.
func (c *checker) usable(value parser.Expr, at parser.Span, t types.Type, indexed bool) types.Type {
	switch t.(type) {
	case *types.Table, *types.Named, *types.Dynamic:
		return t
	}
	t, use := types.Coarse(t), Called
	if indexed {
		use = Indexed
	}
	rest := types.Filter(t, func(member types.Type) bool { return !unusable(member, indexed) })
	switch {
	case t == types.Never:
		return types.Any
	case rest == t:
		return t
	case rest == types.Never:
		c.reportUnusable(value, at, t, use)
		return types.Any
	case !c.tua:
		if types.HasNil(t) {
			c.mayBeNil(use, value, at)
		}
		return rest
	}
	bad := types.Members(types.Filter(t, func(member types.Type) bool { return unusable(member, indexed) }))[0]
	c.note(PartlyUnusable{Site{at, value}, use, bad})
	return types.Loose(rest)
}

func (c *checker) reportUnusable(value parser.Expr, at parser.Span, t types.Type, use Use) {
	if !types.IsPrimitive(types.Members(t)[0]) && c.hasDebugMetatables() {
		return
	}
	c.note(Unusable{Site: Site{at, value}, Use: use, Type: t, Evident: c.evident(value)})
}

// hasDebugMetatables reports whether the file may give functions or numbers a metatable.
func (c *checker) hasDebugMetatables() bool {
	return c.Global("debug") != 0 && strings.Contains(c.Syntax.Text, "debug.setmetatable")
}

type nilHint struct {
	in   *function
	name string
}

// mayBeNil notes, once for each function, a Lua value that is used although it may be nil.
func (c *checker) mayBeNil(use Use, value parser.Expr, at parser.Span) {
	if c.Input.Summary {
		return
	}
	if key := (nilHint{c.fn, DottedName(value, 4)}); !c.nilHinted[key] && key.name != "" {
		c.nilHinted[key] = true
		c.note(PartlyUnusable{Site{at, value}, use, types.Nil})
	}
}

func (c *checker) index(e *parser.Index) types.Type {
	object := c.operand(e.Object)
	key := c.expr(e.Key, nil)
	if name, ok := e.Key.(*parser.String); ok {
		a := access{expr: e, object: e.Object, name: parser.Ident{Span: bind.Inside(c.Syntax, name), Text: name.Value}}
		return c.narrowed(e, c.member(a, object))
	}
	t := c.indexable(e.Object, e.Span, c.sys.Expand(object))
	var found []types.Type
	for _, alternative := range types.Members(c.sys.Expand(types.Likely(t))) {
		found = append(found, c.element(alternative, e.Key, key))
	}
	element := c.joinValues(found...)
	if types.IsDynamic(t) {
		element = types.Loose(element)
	}
	return c.narrowed(e, element)
}

// element returns what reading a table by a computed key gives.
func (c *checker) element(table types.Type, keyExpr parser.Expr, key types.Type) types.Type {
	if types.IsPrimitive(table) {
		return types.Any
	}
	container := c.sys.ContainerOf(table)
	t := container.Value
	switch number, isNumber := keyExpr.(*parser.Number); {
	case t == nil:
		return types.PartOf(table)
	case isNumber && container.Origin == types.Declared && number.Value >= 1 && number.Value <= float64(len(container.Items)):
		t = container.Items[int(number.Value)-1]
	case container.Origin == types.InferredLua || !c.sys.Fits(key, container.Index, types.Lenient):
		t = types.Loose(t)
	case !container.List && c.tua:
		t = types.Optional(t)
	}
	if _, isView := table.(*types.Readonly); isView {
		return types.ReadonlyOf(t)
	}
	return t
}

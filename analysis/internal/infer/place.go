package infer

// What may be assigned where: the type that a target wants, and the writes that it refuses whatever the value.

import (
	"tua/analysis/internal/bind"
	"tua/analysis/internal/types"
	"tua/parser"
)

// place is the target of an assignment, looked at before the value is.
type place struct {
	target parser.Expr
	object types.Type // of a field or index: what it is in, expanded
	want   types.Type // what the value must fit, or nil
	// hint types a function literal when want is nil.
	hint       types.Type
	window     bool             // the target is `t.window` in `love.conf`
	setting    bool             // it is one of the other settings there
	visibility types.Visibility // that a comment gives a new member
	callback   bool             // the target is `love.something`
}

func (p place) expected() types.Type {
	if p.want != nil {
		return p.want
	}
	return p.hint
}

func (c *checker) place(target parser.Expr) place {
	p := place{target: target}
	switch e := target.(type) {
	case *parser.Name:
		id := c.SymbolOf(e)
		if c.Symbols[id].Kind == bind.Global {
			c.enterGlobal(id)
		}
		if c.vars[id].fixed {
			p.want = c.symbols[id]
		}
	case *parser.Field:
		p.object = c.indexable(e.Object, e.Name.Span, c.sys.Expand(c.operand(e.Object)))
		c.memberPlace(&p, e.Name.Text)
		if class, ok := p.object.(*types.Named); ok && !c.Input.Summary && !c.isOwnTable(e.Object) {
			c.checkVisible(access{expr: e, object: e.Object, name: e.Name}, c.sys.Lookup(class, e.Name.Text))
		}
	case *parser.Index:
		p.object = c.indexable(e.Object, e.Span, c.sys.Expand(c.operand(e.Object)))
		key := c.expr(e.Key, nil)
		c.checkKey(e.Key, key)
		if name, ok := e.Key.(*parser.String); ok {
			c.memberPlace(&p, name.Value)
		} else {
			c.elementPlace(&p, e.Key, key)
		}
	default:
		c.expr(target, nil)
	}
	return p
}

// fixes reports whether what a table of this origin holds must keep its type.
func (c *checker) fixes(origin types.Origin) bool {
	return origin == types.Declared || origin == types.InferredTua && c.tua
}

// settingClasses are the parts of the table that `love.conf` is given.
var settingClasses = map[string]bool{"LoveConfig": true, "LoveWindowConfig": true, "LoveAudioConfig": true, "LoveModulesConfig": true}

func (c *checker) memberPlace(p *place, name string) {
	if named, ok := p.object.(*types.Named); ok && named.IsBuiltin("love") && !c.builtin {
		p.callback, p.hint = true, c.callbackType(named, name)
		return
	}
	if types.IsDynamic(p.object) {
		return
	}
	if named, ok := p.object.(*types.Named); ok && named.Path == types.BuiltinPath && settingClasses[named.Name] {
		p.window = named.Name == "LoveConfig" && name == "window"
		p.setting = !p.window
	}
	for _, object := range types.Members(p.object) {
		switch member := c.sys.Lookup(object, name); {
		case member.Found && c.fixes(member.In.Origin) && (member.In.Origin == types.Declared || types.Type(member.In) == object):
			p.want = either(p.want, c.writable(member))
		case member.Typed && !c.tua, member.Found && c.tua && member.In.Module != "" && types.IsPrimitive(member.Type):
			p.want = either(p.want, member.Type)
		case member.Found: // What a table only inherits, it may replace.
		case c.declaresMember(p.target, object): // The class's index signature covers only the other names.
		case member.Type != nil && c.fixes(c.sys.ContainerOf(object).Origin):
			p.want = either(p.want, member.Type)
		case c.newIndexValue(object, name) != nil:
			p.want = either(p.want, c.newIndexValue(object, name))
		}
	}
}

// declaresMember reports whether a Lua write is to the table that a `@class` comment is written on.
func (c *checker) declaresMember(target parser.Expr, object types.Type) bool {
	owner, _, _ := bind.Member(target)
	_, isClass := object.(*types.Named)
	return isClass && !c.tua && c.declaresClass(owner) && c.holdsClass(c.Symbol(owner))
}

// writable returns what may be assigned to a member.
func (c *checker) writable(member types.Member) types.Type {
	if member.In.Origin == types.Declared {
		return member.Type
	}
	return c.replaceable(types.Widen(member.Type))
}

// replaceable returns what may take the place of an inferred value. A function's inferred signature, and the fields
// that a table has gathered, are no promise about the next one.
func (c *checker) replaceable(t types.Type) types.Type {
	return types.Map(t, func(member types.Type) types.Type {
		switch member := member.(type) {
		case *types.Func:
			if member.Owner != c.unit || !c.isAnnotated(member) {
				return types.AnyFunction
			}
		case *types.Table:
			if member.Origin != types.Declared && (member.Meta != nil || member.Base != nil || member.Module != "" || c.grown[member]) {
				return types.AnyTable
			}
		}
		return member
	})
}

func (c *checker) isAnnotated(f *types.Func) bool {
	for _, param := range f.Params {
		if !types.IsDynamic(param.Type) {
			return f.Infer == nil
		}
	}
	return false
}

func (c *checker) elementPlace(p *place, keyExpr parser.Expr, key types.Type) {
	if types.IsDynamic(p.object) {
		return
	}
	for _, object := range types.Members(p.object) {
		container := c.sys.ContainerOf(object)
		if container.Value == nil || !c.fixes(container.Origin) {
			continue
		}
		if !c.sys.Fits(key, container.Index, c.mode) {
			if !container.List && !c.sys.Fits(types.Primitives(c.sys.Expand(key)), types.Primitives(c.sys.Expand(container.Index)), types.Lenient) {
				c.expect(keyExpr, key, container.Index, about(AsKey, ""))
			}
			continue
		}
		value := container.Value
		if n, ok := writtenNumber(keyExpr); ok && n >= 1 && n <= float64(len(container.Items)) && container.Origin == types.Declared {
			value = container.Items[int(n)-1]
		}
		if container.Origin != types.Declared {
			value = c.replaceable(types.Widen(value))
		}
		if !container.List {
			value = types.Optional(value)
		}
		p.want = either(p.want, value)
	}
}

// refuseWrite reports a write to a read-only view, or of a member that a class or module does not have.
func (c *checker) refuseWrite(p place) bool {
	if p.object == nil {
		return false
	}
	object, name, named := bind.Member(p.target)
	if element, ok := p.target.(*parser.Index); ok {
		object = element.Object
	}
	for _, alternative := range types.Members(p.object) {
		if _, isView := alternative.(*types.Readonly); isView {
			c.note(ReadonlyWrite{siteOf(p.target)})
			return true
		}
	}
	if types.Primitive(p.object) == types.String && !c.tua {
		c.note(Unusable{Site{p.target.Extent(), object}, Assigned, types.String, p.target, c.evident(object)})
		return true
	}
	if !named || name == "" || p.want != nil || types.IsDynamic(p.object) || c.builtin {
		return false
	}
	a := access{expr: p.target, object: object, name: parser.Ident{Span: p.target.Extent(), Text: name}}
	if field, ok := p.target.(*parser.Field); ok {
		a.name = field.Name
	}
	switch t := c.unwrap(p.object).(type) {
	case *types.Named:
		if def := c.sys.Def(t); (def.Kind != types.DocClassDef && c.tua || c.isForeignToExact(def, object)) && c.lacks(t, name) {
			c.reportUnknownOfClass(a, t, def)
			return true
		}
	case *types.Table:
		if t.Module != "" && c.tua && c.lacks(t, name) {
			c.reportMissingExport(a, t, true)
			return true
		}
	}
	return false
}

// isForeignToExact reports whether a write here may not add to an `(exact)` class. At the top level, writes to its own
// table declare its methods.
func (c *checker) isForeignToExact(def *types.Def, object parser.Expr) bool {
	name, isName := object.(*parser.Name)
	isInstance := isName && c.vars[c.SymbolOf(name)].fixed
	return def.Kind == types.DocClassDef && def.Path != types.BuiltinPath && (c.fn.bound.Parent != nil || def.Owner != c.unit || isInstance)
}

func (c *checker) lacks(t types.Type, name string) bool {
	member := c.sys.Lookup(t, name)
	return member.Type == nil && !member.Open
}

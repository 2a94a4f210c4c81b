package refs

import (
	"slices"

	"tua/analysis/internal/bind"
	"tua/analysis/internal/types"
	"tua/parser"
)

func (c *collector) access(e, object parser.Expr, name parser.Ident) {
	role := c.role(e)
	if !c.wants(name.Span, name.Text) {
		return
	}
	o := c.member(name, role, c.Result.TypeOf(e), c.Result.TypeOf(object))
	if path := c.bound.GlobalPath(e); path != "" {
		o.Targets = append(o.Targets, Target{space: globalSpace, name: path})
	}
	switch object := object.(type) {
	case *parser.Name:
		if object.Text != "self" {
			o.Owner = object.Text
		}
	case *parser.Field:
		o.Owner = object.Name.Text
	}
	c.add(o)
}

// entries handles the keys of a constructor, which also stand for the fields of the type that it is given as.
func (c *collector) entries(table *parser.Table) {
	for _, entry := range table.Entries {
		key, ok := entry.Key.(*parser.String)
		if !ok {
			continue
		}
		name := parser.Ident{Span: key.Span, Text: key.Value}
		if !entry.Named {
			name.Span = bind.Inside(c.bound.Syntax, key)
		}
		if !c.wants(name.Span, name.Text) {
			continue
		}
		o := c.member(name, Declaration, c.Result.TypeOf(entry.Value), c.Result.TypeOf(table))
		if expected := c.Result.Expected(table); expected != nil {
			for _, shape := range c.View.Alternatives(expected) {
				if member := c.View.Lookup(shape, name.Text); member.Found {
					o.Targets = append(o.Targets, c.owners(shape, name.Text)...)
					if member.In.Origin == types.Declared {
						o.Role = Write
					}
				}
			}
		}
		c.add(o)
	}
}

// declaredMember handles the name of a member in a shape, a class or a protocol.
func (c *collector) declaredMember(at parser.Span, holder types.Type, name string) {
	table, ok := holder.(*types.Table)
	if !ok || !c.wants(at, name) {
		return
	}
	if class := c.Result.ClassOf(table); class != nil {
		holder = class
	}
	o := c.member(parser.Ident{Span: at, Text: name}, Declaration, table.Field(name).Type, holder)
	o.Targets = append(o.Targets, Target{memberSpace, table.Key, name})
	c.add(o)
}

// constructor makes a class's `init` the declaration of its `new`.
func (c *collector) constructor(class *parser.Class) {
	value, ok := c.Result.SymbolType(c.bound.Declared(class.Name)).(*types.Table)
	for _, method := range class.Methods {
		if ok && method.Name.Text == "init" && c.wants(method.Name.Span, "new") {
			c.add(Occurrence{
				Span: method.Name.Span, Name: "new", Owner: value.Name, Role: Declaration, Kind: Function,
				Targets: []Target{{memberSpace, value.Key, "new"}},
			})
		}
	}
}

func (c *collector) member(name parser.Ident, role Role, value, object types.Type) Occurrence {
	o := Occurrence{Span: name.Span, Name: name.Text, Member: true, Role: role, Kind: TableField, Targets: ownName(value, name.Text)}
	if _, isFunc := types.Likely(value).(*types.Func); isFunc {
		o.Kind = Function
	}
	for _, alternative := range c.View.Alternatives(object) {
		o.Targets = append(o.Targets, c.owners(alternative, name.Text)...)
		switch owner := alternative.(type) {
		case *types.Table:
			o.Owner = owner.Name
		case *types.Named:
			o.Owner = owner.Name
		}
	}
	if named, ok := object.(*types.Named); ok {
		o.Owner = named.Name
	}
	return o
}

// owners returns a target for each table that a lookup would find the name in, and for each protocol that requires
// it. A name that nothing has belongs to all of the tables, as a field that only other files set does.
func (c *collector) owners(object types.Type, name string) []Target {
	var having, all []Target
	note := func(table *types.Table) bool {
		if table.Global != "" {
			having = append(having, Target{space: globalSpace, name: table.Global + "." + name})
		}
		if target := (Target{memberSpace, table.Key, name}); table.Key != (types.Key{}) && table.Field(name) != nil {
			having = append(having, target)
		} else if table.Key != (types.Key{}) {
			all = append(all, target)
		}
		return true
	}
	c.View.EachTable(object, note)
	for _, protocol := range c.View.Protocols(object) {
		c.View.EachTable(protocol, note)
	}
	if slices.ContainsFunc(having, func(t Target) bool { return t.space == memberSpace && !c.isLayer(object, t) }) {
		return having
	}
	return append(having, all...)
}

// isLayer reports whether a target is in the layer that one file puts over another file's table to add to it.
func (c *collector) isLayer(object types.Type, target Target) bool {
	table, ok := object.(*types.Table)
	if !ok || table.Key != target.key {
		return false
	}
	base, ok := table.Base.(*types.Table)
	return ok && base.Module != ""
}

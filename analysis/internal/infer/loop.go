package infer

import (
	"tua/analysis/internal/types"
	"tua/parser"
)

func (c *checker) numericFor(s *parser.NumericFor) {
	for _, bound := range [3]parser.Expr{s.From, s.To, s.Step} {
		if bound == nil {
			continue
		}
		t := c.sys.Expand(c.expr(bound, types.Number))
		if t = types.WithoutNil(t); !c.tua && types.Primitive(t) == types.String && c.mayBeNumeral(t, bound) {
			continue
		}
		c.expect(bound, t, types.Number, about(AsLoopRange, ""))
	}
	c.loopVariable(s.Var, types.Number)
	c.block(s.Body)
}

func (c *checker) loopVariable(binding *parser.Binding, t types.Type) {
	t = c.stored(t)
	if binding.Type != nil {
		declared := c.resolve(binding.Type, c.fn.scope)
		c.expectAt(binding, t, declared, about(AsVariable, binding.Name.Text))
		t = declared
	}
	c.declareVariable(c.Declared(binding), t, t, c.tua)
}

func (c *checker) genericFor(s *parser.GenericFor) {
	yields := c.iteration(s.Values)
	doc := c.docFor(s)
	for i, binding := range s.Vars {
		t := yields.At(i)
		if i == 0 {
			t = c.mapExpanded(t, types.WithoutNil)
		}
		if t == types.Nil {
			t = types.Any
		}
		if commented := c.documented(doc, i); commented != nil {
			t = commented
		} else if doc != nil && docParam(doc, binding.Name.Text) != nil {
			t = c.resolve(docParam(doc, binding.Name.Text).Type, c.fn.scope.inDoc())
		}
		c.loopVariable(binding, t)
	}
	c.block(s.Body)
}

// iteration returns what each pass of a loop over these expressions gets.
func (c *checker) iteration(list []parser.Expr) types.Values {
	values := c.values(list, nil, nil)
	if len(list) == 0 {
		return types.AnyValues
	}
	if call, ok := list[0].(*parser.Call); ok && len(call.Args) > 0 {
		switch name := builtinName(c.exprs[call.Callee.ExprID()]); name {
		case "ipairs", "pairs":
			return c.entries(c.TypeOf(call.Args[0]), name)
		}
	}
	if builtinName(values.At(0)) == "next" {
		return c.entries(values.At(1), "pairs")
	}
	iterator := c.sys.Expand(values.At(0))
	if f, ok := iterator.(*types.Func); ok && len(f.Overloads) == 0 {
		results := f.Results()
		if results.Rest == nil {
			results.Rest = types.Any
		}
		// The values after the first are there whenever the loop runs.
		return types.Values{Types: results.Map(types.WithoutNil).Types, Rest: results.Rest}.Map(types.Bindings{Params: f.TypeParams}.Apply)
	}
	if unusable(iterator, false) {
		c.reportUnusable(list[0], list[0].Extent(), iterator, Iterated)
	} else if !c.tua && c.isPlainTable(list[0]) {
		c.note(Unusable{Site: siteOf(list[0]), Use: Iterated, Type: types.AnyTable, Evident: c.evident(list[0])})
	}
	return types.AnyValues
}

func builtinName(t types.Type) string {
	if f, ok := t.(*types.Func); ok && f.Builtin {
		return f.Name
	}
	return ""
}

// entries returns the key and the value that pairs or ipairs yields for a table.
func (c *checker) entries(table types.Type, by string) types.Values {
	table = c.sys.Expand(table)
	var keys, values []types.Type
	for _, member := range types.Members(types.WithoutNil(c.sys.Expand(types.Likely(table)))) {
		key, value := c.entriesOf(member, by)
		if _, isView := member.(*types.Readonly); isView {
			value = types.ReadonlyOf(value)
		}
		keys, values = append(keys, key), append(values, c.mapExpanded(value, types.WithoutNil))
	}
	key, value := types.Join(keys...), c.joinValues(values...)
	if types.IsDynamic(table) {
		key, value = types.Loose(key), types.Loose(value)
	}
	if by == "ipairs" && len(keys) != 1 || by == "ipairs" && types.IsDynamic(key) {
		key = types.Number
	}
	return types.Values{Types: []types.Type{key, value}}
}

func (c *checker) entriesOf(table types.Type, by string) (key, value types.Type) {
	if handler, _ := c.sys.Metamethod(table, "__"+by); handler != nil {
		if f, ok := handler.(*types.Func); ok {
			if pair, ok := c.sys.Expand(f.Results().At(0)).(*types.Table); ok && len(pair.Items) == 2 {
				return pair.Items[0], pair.Items[1]
			}
		}
		return types.Any, types.Any
	}
	container := c.sys.ContainerOf(table)
	record, _ := table.(*types.Table)
	switch {
	case container.Value != nil && by == "ipairs":
		return types.Number, c.elementOf(container)
	case container.Value != nil && !c.hasNamedMembers(table):
		if container.Origin == types.InferredLua {
			return types.Loose(container.Index), c.elementOf(container)
		}
		return container.Index, container.Value
	case by == "pairs" && record != nil && container.Value == nil && len(record.Fields) > 0 && len(record.Fields) <= mostAlternatives:
		fields := make([]types.Type, len(record.Fields))
		for i, field := range record.Fields {
			fields[i] = field.Type
		}
		// No table is sealed, so it may hold more than its known fields.
		return types.Loose(types.String), types.Loose(types.Join(fields...))
	}
	return types.Any, types.Any
}

// hasNamedMembers reports whether `pairs` may meet fields beside a container's entries. A class's methods are in its
// metatable.
func (c *checker) hasNamedMembers(container types.Type) (has bool) {
	if record, ok := container.(*types.Table); ok {
		return len(record.Fields) > 0
	}
	c.sys.EachMember(container, func(member types.Member) bool {
		_, isMethod := member.Type.(*types.Func)
		has = !isMethod
		return !has
	})
	return has
}

// elementOf is the type of what is read from a container. What Lua code puts in one is not followed.
func (c *checker) elementOf(container types.Container) types.Type {
	if container.Origin == types.InferredLua {
		return types.Loose(container.Value)
	}
	return container.Value
}

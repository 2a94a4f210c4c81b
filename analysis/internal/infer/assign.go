package infer

import (
	"cmp"

	"tua/analysis/internal/bind"
	"tua/analysis/internal/types"
	"tua/parser"
)

func (c *checker) assignment(s *parser.Assign) {
	doc := c.docFor(s)
	var few [2]place
	places := few[:0]
	for i, target := range s.Targets {
		p := c.place(target)
		p.visibility = visibilityIn(doc)
		if declared := c.documented(doc, i); declared != nil {
			p.hint = declared
		}
		places = append(places, p)
	}
	var values types.Values
	room := c.spareValues.take()
	defer c.spareValues.put(room)
	if f := soleFunction(s.Values); f != nil && len(places) > 0 {
		values = types.One(c.assignedFunction(places[0], f, doc, nil))
	} else {
		values = c.values(s.Values, func(i int) types.Type {
			if i < len(places) {
				return places[i].expected()
			}
			return nil
		}, room[:])
	}
	for i, p := range places {
		var value parser.Expr
		if i < len(s.Values) {
			value = s.Values[i]
		}
		t := values.At(i)
		if doc != nil && i < len(doc.Types) {
			if t != types.Nil && value != nil {
				c.expect(value, t, p.hint, about(AsVariable, DottedName(p.target, 2)).unfinishedIf(!c.tua))
			}
			t = p.hint
		} else if i == 0 && doc != nil {
			if class := c.declaredBy(doc, value, t); class != nil {
				t = class
			}
		}
		c.store(p, value, t, doc)
	}
}

func (c *checker) functionStatement(s *parser.FunctionStmt) {
	p := c.place(s.Target)
	var self types.Type
	if field, ok := s.Target.(*parser.Field); ok && field.Colon {
		self = c.receiver(field.Object, p.object)
	}
	if p.want == types.Nil {
		p.want = nil // `local f` above `function f()` is how two functions call each other.
	}
	doc := c.docFor(s)
	p.visibility = visibilityIn(doc)
	c.store(p, s.Func, c.assignedFunction(p, s.Func, doc, self), nil)
}

func (c *checker) assignedFunction(p place, node *parser.Function, doc *parser.Doc, self types.Type) types.Type {
	context := functionContext{name: DottedName(p.target, 4), doc: doc, self: self, paramsOnly: p.callback}
	if field, ok := p.target.(*parser.Field); ok {
		if named, ok := p.object.(*types.Named); ok && c.builtin {
			context.name = LibraryGlobal(named.Name) + context.name[len(context.name)-len(field.Name.Text)-1:]
		}
		if name, ok := field.Object.(*parser.Name); ok {
			context.scope.self = c.typeNamed(name.Text)
		}
	}
	if named, ok := p.object.(*types.Named); ok && c.ownDocTypes[named.Name] != nil {
		context.scope.self, context.scope.params = named, c.ownDocTypes[named.Name].Params
	}
	if class, ok := p.object.(*types.Named); ok && !c.tua && !c.builtin {
		context.owner, context.overridden = class, c.overridden(class, p.target)
	}
	return c.functionValue(node, p.expected(), context)
}

// overridden returns the documented function of a parent class that a member takes the place of, or nil.
func (c *checker) overridden(class *types.Named, target parser.Expr) *types.Func {
	_, name, _ := bind.Member(target)
	if parent := c.sys.Parent(class); parent != nil {
		if f, ok := c.sys.Lookup(parent, name).Type.(*types.Func); ok && f.FromDoc && len(f.TypeParams)+len(f.Overloads) == 0 {
			return f
		}
	}
	return nil
}

// typeNamed returns this file's type of a name, if it has no parameters, or nil.
func (c *checker) typeNamed(name string) types.Type {
	if named, ok := c.scope[name].(*types.Named); ok && named.Def != nil && len(named.Def.Params) == 0 {
		return named
	}
	if def := c.ownDocTypes[name]; def != nil && def.Kind == types.DocClassDef {
		return c.docSelf(def)
	}
	return nil
}

// receiver returns the type of self in `function owner:method()`.
func (c *checker) receiver(owner parser.Expr, table types.Type) types.Type {
	if named, ok := table.(*types.Named); ok && (c.builtin || named.Path != types.BuiltinPath) {
		return named
	}
	if name, ok := owner.(*parser.Name); ok {
		if named := c.typeNamed(name.Text); named != nil {
			if _, isShape := c.sys.Expand(named).(*types.Table); !isShape {
				return named
			}
			// The methods are the table's, and the fields the type's.
			key := c.key(0).Derive(name.Text).Derive("self")
			meta := &types.Table{Key: key.Derive("meta"), Fields: []types.Field{{Name: "__index", Type: types.Loose(table)}}}
			return &types.Table{Key: key, Base: named, Meta: meta}
		}
	}
	if own, ok := table.(*types.Table); ok && c.owns(own) && !c.tua {
		return own
	}
	return types.Loose(table)
}

// store checks and records an assignment. value is nil when the value has no expression of its own.
func (c *checker) store(p place, value parser.Expr, t types.Type, doc *parser.Doc) {
	if c.refuseWrite(p) {
		c.exprs[p.target.ExprID()] = types.Any
		return
	}
	if !c.checkStore(p, value, t) {
		t = types.Any
	}
	if name, ok := p.target.(*parser.Name); ok {
		c.storeVariable(name, value, t, doc)
		return
	}
	if p.want == nil {
		t = c.addField(p, c.stored(t), doc)
	}
	c.exprs[p.target.ExprID()] = t
	if path := c.GlobalPath(p.target); path != "" {
		c.publish(path, c.stored(t))
	}
}

func (c *checker) checkStore(p place, value parser.Expr, t types.Type) bool {
	switch {
	case p.window && !c.tua:
		p.want = types.Join(types.AnyTable, types.False)
	case p.window: // It is switched off this way, yet always reads as a table.
		if fact := (WindowReplaced{siteOf(cmp.Or(value, p.target))}); c.sys.KindName(c.sys.Expand(t)) == "table" {
			c.note(CompilerRefuses{fact})
		} else if t != types.Nil && t != types.False && !types.IsDynamic(t) {
			c.note(fact)
		}
		return true
	case p.setting && t == types.Nil && c.tua:
		c.clearedSettings[c.PathOf(p.target)] = true
		return true
	}
	_, isElement := p.target.(*parser.Index)
	if p.want == nil || t == types.Nil && (!c.tua || isElement && !isNamedIndex(p.target)) {
		return true
	}
	want, what := p.want, about(AsVariable, DottedName(p.target, 2)).unfinishedIf(!c.tua)
	if s := c.Symbol(p.target); s != nil && s.Binding != nil && s.Binding.Type == nil && c.tua {
		want = c.replaceable(want)
	} else if s != nil {
		what.filledUnseen = s.Indexed || s.HasMetatable
	}
	if what.Name == "" {
		what.Role = AsElement
	}
	if want == types.Nil && c.tua && c.Symbol(p.target) != nil && !c.sys.Fits(t, want, c.mode) {
		c.note(StaysNil{siteOf(p.target), types.Freeze(types.Widen(t))})
		return false
	}
	if value == nil {
		c.expectAt(p.target, t, want, what)
		return true
	}
	return c.expect(value, t, want, what)
}

func isNamedIndex(e parser.Expr) bool {
	_, _, named := bind.Member(e)
	return named
}

func (c *checker) storeVariable(name *parser.Name, value parser.Expr, t types.Type, doc *parser.Doc) {
	id := c.SymbolOf(name)
	s, v := &c.Symbols[id], &c.vars[id]
	if v.fixed {
		c.exprs[name.ID] = t
		return
	}
	if t = c.hold(s, value, c.stored(t)); c.tua && s.Kind == bind.Global && c.builtinGlobal(s.Name) != nil {
		t = types.Loose(t) // Tua goes on checking against the built-in, so a replacement proves nothing.
	}
	c.exprs[name.ID] = t
	if s.Kind == bind.Global && doc != nil && (len(doc.Types) > 0 || len(doc.Classes) > 0) && v.whole == nil && t != types.Nil {
		v.whole = t
	}
}

// publish records a value that other files see under a dotted global name.
func (c *checker) publish(name string, t types.Type) {
	if table, ok := t.(*types.Table); ok && c.owns(table) && table.Global == "" {
		table.Global = name
	}
	if earlier := c.globals[name]; earlier != nil && earlier.ID() != t.ID() {
		t = types.Loose(c.joinValues(earlier, t))
	}
	if t == types.Nil {
		t = types.Any
	}
	c.globals[name] = t
}

func (c *checker) compoundAssignment(s *parser.CompoundAssign) {
	current := c.expr(s.Target, nil)
	operand := c.expr(s.Value, nil)
	p := place{target: s.Target}
	switch target := s.Target.(type) {
	case *parser.Field:
		p.object = c.sys.Expand(c.TypeOf(target.Object))
	case *parser.Index:
		p.object = c.sys.Expand(c.TypeOf(target.Object))
	}
	if _, isView := p.object.(*types.Readonly); isView && c.refuseWrite(p) {
		return
	}
	held := c.mapExpanded(current, types.WithoutNil)
	op := operation{s.Op, s, [2]parser.Expr{s.Target, s.Value}, [2]types.Type{c.sys.Expand(held), c.sys.Expand(operand)}}
	if _, handled := c.overloaded(op); !handled && held != types.Never {
		want := held
		if !types.IsPrimitive(types.Members(op.types[0])[0]) {
			want = types.Any // A table's own operators cannot be seen.
		}
		if c.expect(s.Value, operand, want, operandOf(AsCompoundOperand, s.Op)) && types.Primitive(op.types[0]) == types.String {
			c.checkOperands(op)
		}
	}
	c.exprs[s.Target.ExprID()] = c.stored(held)
}

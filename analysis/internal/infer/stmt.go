package infer

import (
	"tua/analysis/internal/bind"
	"tua/analysis/internal/types"
	"tua/parser"
)

func (c *checker) block(block *parser.Block) {
	for _, stmt := range block.Stmts {
		if c.cancelled() {
			return
		}
		c.stmt(stmt)
		c.noteOverBudget(stmt)
	}
}

func (c *checker) stmt(stmt parser.Stmt) {
	switch s := stmt.(type) {
	case *parser.Local:
		c.local(s)
	case *parser.LocalFunction:
		doc := c.docFor(s)
		var commented *types.Func
		if !c.tua {
			commented, _ = c.documented(doc, 0).(*types.Func)
		}
		context := functionContext{name: s.Name.Name.Text, doc: doc, final: len(c.Symbols[c.Declared(s.Name)].Writes) == 0, want: commented}
		t := c.functionValue(s.Func, nil, context)
		if commented != nil {
			t = commented
		}
		c.declareVariable(c.Declared(s.Name), t, t, c.tua)
	case *parser.FunctionStmt:
		c.functionStatement(s)
	case *parser.Assign:
		c.assignment(s)
	case *parser.CompoundAssign:
		c.compoundAssignment(s)
	case *parser.CallStmt:
		if c.tua {
			c.callStatements[s.Call.ID] = true
		}
		c.exprs[s.Call.ID] = c.call(s.Call, true).At(0)
	case *parser.Return:
		c.returnStatement(s)
	case *parser.If:
		for _, clause := range s.Clauses {
			if c.cancelled() {
				return
			}
			c.condition(clause.Cond)
			c.block(clause.Body)
		}
		if s.Else != nil {
			c.noteElse(s)
			c.block(s.Else)
		}
	case *parser.Do:
		c.block(s.Body)
	case *parser.While:
		c.condition(s.Cond)
		c.block(s.Body)
	case *parser.Repeat:
		c.block(s.Body)
		c.condition(s.Cond)
	case *parser.NumericFor:
		c.numericFor(s)
	case *parser.GenericFor:
		c.genericFor(s)
	case *parser.Class:
		c.classStatement(s)
	case *parser.Global:
		values := c.values(s.Values, nil, nil)
		for i, binding := range s.Names {
			c.exprs[binding.ID] = c.stored(values.At(i))
			if i >= len(s.Values) {
				c.exprs[binding.ID] = types.Any
			}
		}
	case *parser.BadStmt:
		c.unchecked(s.Parts)
	}
}

func (c *checker) declareVariable(id bind.SymbolID, t, initial types.Type, fixed bool) {
	c.symbols[id], c.vars[id] = t, variable{initial: initial, fixed: fixed}
}

func (c *checker) local(s *parser.Local) {
	doc := c.docFor(s)
	var few [4]types.Type
	declared := few[:0]
	for i, binding := range s.Names {
		declared = append(declared, c.localAnnotation(binding, c.documented(doc, i)))
	}
	var values types.Values
	room := c.spareValues.take()
	defer c.spareValues.put(room)
	if f := soleFunction(s.Values); f != nil && len(s.Names) > 0 {
		values = types.One(c.functionValue(f, declared[0], functionContext{name: s.Names[0].Name.Text, doc: doc}))
	} else {
		values = c.values(s.Values, func(i int) types.Type { return typeAt(declared, i) }, room[:])
	}
	for i, binding := range s.Names {
		id := c.Declared(binding)
		if declared[i] != nil {
			c.annotatedLocal(id, declared[i], values.At(i))
			continue
		}
		if i == 0 {
			if class := c.declaredBy(doc, c.Symbols[id].Init, values.At(0)); class != nil {
				c.declareVariable(id, class, class, false)
				continue
			}
		}
		c.inferredLocal(id, values.At(i))
		c.noteProtected(s, i)
	}
}

func typeAt(list []types.Type, i int) types.Type {
	if i < len(list) {
		return list[i]
	}
	return nil
}

func soleFunction(values []parser.Expr) *parser.Function {
	if len(values) != 1 {
		return nil
	}
	f, _ := values[0].(*parser.Function)
	return f
}

func (c *checker) localAnnotation(binding *parser.Binding, commented types.Type) types.Type {
	if binding.Type == nil {
		return commented
	}
	t := c.resolve(binding.Type, c.fn.scope)
	if commented != nil {
		c.laterDocs = append(c.laterDocs, docCheck{t, commented, binding.Type})
	}
	return t
}

func (c *checker) annotatedLocal(id bind.SymbolID, declared, value types.Type) {
	s := &c.Symbols[id]
	what := about(AsVariable, s.Name)
	what.unfinished = !c.tua && (s.Extended || s.Indexed || s.Exposure == bind.Passed || s.HasMetatable)
	what.filledUnseen = s.Indexed || s.HasMetatable
	switch {
	case s.Binding.Type == nil && value == types.Nil:
		// A comment may type a variable that is filled later.
	case s.Init != nil:
		c.expect(s.Init, value, declared, what)
	case value == types.Nil && !c.sys.Fits(value, declared, c.mode):
		c.note(Unset{siteAt(s.Binding), s.Name, declared})
	default:
		c.expectAt(s.Binding, value, declared, what)
	}
	initial := declared
	if value != types.Nil && !types.IsDynamic(value) {
		if initial = c.narrowByAssignment(declared, value); initial != declared && c.compilerStops() {
			initial = declared
		}
	}
	c.declareVariable(id, declared, initial, true)
}

func (c *checker) inferredLocal(id bind.SymbolID, value types.Type) {
	s := &c.Symbols[id]
	t := c.hold(s, s.Init, c.stored(value))
	if c.damage.breaks(s.Stmt, c.fn.bound) && (s.Init == nil || types.IsPrimitive(t)) {
		t = types.Loose(t)
	}
	if value == types.False && !c.tua && len(s.Writes) == 0 {
		t = value // A switch that is off: what it guards never runs.
	}
	declared := t
	if source := c.Symbol(s.Init); c.tua && source != nil && len(s.Writes) > 0 && source.Kind != bind.Global {
		// A copy of a narrowed variable may later be given whatever the original could.
		if wide := orAny(c.symbols[c.SymbolOf(s.Init.(*parser.Name))]); wide != types.Nil {
			declared = wide
		}
	}
	c.declareVariable(id, declared, t, c.tua)
}

// hold returns the type of a variable that is given a value. A table that the variable goes on to build, but that
// this expression did not create, gets a layer of its own for the new fields.
func (c *checker) hold(s *bind.Symbol, value parser.Expr, t types.Type) types.Type {
	table, isTable := t.(*types.Table)
	if s.Extended && c.needsLayer(value, t) {
		key := c.key(c.fn.bound.Key).Derive(s.Name)
		table, isTable = &types.Table{Key: key, Variant: t.ID(), Owner: c.unit, Origin: c.origin(), Base: t}, true
		t = table
	}
	if isTable && c.owns(table) {
		if table.Name == "" {
			table.Name = s.Name
		}
		if s.Kind == bind.Global && table.Global == "" && c.Defined(s.Name) {
			table.Global = s.Name
		}
	}
	return t
}

func (c *checker) needsLayer(value parser.Expr, t types.Type) bool {
	call, isCall := value.(*parser.Call)
	switch t := t.(type) {
	case *types.Dynamic:
		return isCall || bind.KindOf(value) == bind.UnknownValue && t.Hint != nil && !c.tua && isDefault(value)
	case *types.Table:
		if t.Origin == types.Declared || c.tua && t.Module != "" {
			return false
		}
		return isCall && c.GlobalPath(call.Callee) != "setmetatable" || !c.owns(t) && c.GlobalPath(value) == ""
	}
	return false
}

// isDefault reports whether e is `a or {...}`.
func isDefault(e parser.Expr) bool {
	or, ok := e.(*parser.Binary)
	return ok && or.Op == parser.Or && bind.KindOf(or.Right) == bind.TableValue
}

func (c *checker) origin() types.Origin {
	if c.tua {
		return types.InferredTua
	}
	return types.InferredLua
}

// owns reports whether this check may add to a table.
func (c *checker) owns(t *types.Table) bool { return t.Owner == c.unit && t.Origin != types.Declared }

package infer

import (
	"slices"

	"tua/analysis/internal/bind"
	"tua/analysis/internal/types"
	"tua/parser"
)

// force checks a body ahead of its turn, if that is possible.
func (c *checker) force(f *function) {
	switch {
	case f == nil || f.state != waiting:
	case c.nesting < deepestBodies:
		c.checkBody(f)
	case f.declared == nil && len(f.bound.Returns) > 0:
		f.typ.SetResults(types.Values{Rest: types.Unknown(types.TooComplex)})
	}
}

// forceAround checks the body of fn, after those that enclose it. It waits for the main chunk, whose tables are
// unfinished until then.
func (c *checker) forceAround(fn *bind.Func) {
	if c.funcs[0].state != finished || fn.Parent == nil {
		return
	}
	if c.funcs[fn.Index] == nil {
		c.forceAround(fn.Parent)
	}
	c.force(c.funcs[fn.Index])
}

// checkAround checks the bodies that enclose an offset, and finishes the types of the variables that are visible there.
func (c *checker) checkAround(offset int32) {
	for _, fn := range c.Funcs[1:] {
		if fn.Node.Contains(offset) {
			c.forceAround(fn)
		}
	}
	for i := 1; i < len(c.Symbols); i++ {
		if s := &c.Symbols[i]; len(s.Writes) > 0 && !c.vars[i].fixed && (s.Kind == bind.Global || s.Scope.Contains(offset)) {
			c.symbols[i] = c.declaredType(bind.SymbolID(i))
		}
	}
}

func (c *checker) checkBody(f *function) {
	outer, speculating := c.fn, c.flow.suspend()
	c.fn, f.state = f, running
	c.nesting++
	c.bodies++
	if node := f.bound.Node; node == nil {
		c.block(c.Syntax.Body)
	} else {
		f.typ.Infer = nil
		if f.declared == nil {
			f.returned = make([]types.Values, 0, len(f.bound.Returns))
		}
		c.enterParameters(f, node)
		c.block(node.Body)
		c.finishResults(f, node)
	}
	c.nesting--
	c.fn, f.state = outer, finished
	c.flow.resume(speculating)
}

func (c *checker) enterParameters(f *function, node *parser.Function) {
	if f.bound.Self != 0 {
		c.declareVariable(f.bound.Self, orAny(f.self), orAny(f.self), c.tua)
	}
	for i, binding := range node.Params {
		t := f.params[i]
		if binding.Default != nil {
			c.expect(binding.Default, c.expr(binding.Default, t), t, about(AsParameterDefault, binding.Name.Text))
		}
		c.declareVariable(c.Declared(binding), t, t, c.tua)
	}
}

func (c *checker) returnStatement(s *parser.Return) {
	f := c.fn
	if literal, doc := soleFunction(s.Values), c.docFor(s); literal != nil && doc != nil && f.declared == nil {
		f.returned = append(f.returned, types.One(c.functionValue(literal, c.documented(doc, 0), functionContext{doc: doc})))
		return
	}
	room := c.spareValues.take()
	defer c.spareValues.put(room)
	if f.declared == nil {
		values := c.values(s.Values, nil, room[:])
		if doc := c.docFor(s); doc != nil && len(doc.Types) == 1 && len(s.Values) == 1 && !c.tua {
			commented := c.documented(doc, 0)
			c.expect(s.Values[0], values.At(0), commented, about(AsResult, ""))
			values = types.One(commented)
		}
		f.returned = append(f.returned, values.Map(c.returnedType))
		return
	}
	want := *f.declared
	got := c.values(s.Values, want.At, room[:])
	if pair, ok := want.At(0).(*types.Table); ok && len(pair.Items) == 2 && c.sys.KindName(c.sys.Expand(got.At(0))) == "function" {
		return // `@return [K, V]` on a `__pairs` handler describes what its iterator yields.
	}
	if !c.tua && slices.ContainsFunc(f.typ.Overloads, func(o *types.Func) bool { return c.sys.Fits(got.At(0), o.Results().At(0), c.mode) }) {
		return
	}
	c.checkResultCount(s, got)
	slots := len(want.Types)
	switch {
	case want.Rest != nil:
		slots = max(slots, len(got.Types))
	case c.tua:
		slots = max(slots, 1)
	}
	for i := range slots {
		what := about(AsResult, "")
		if slots > 1 {
			what.Number = i + 1
		}
		switch {
		case !c.tua && c.mayFailThisWay(s, got, i):
			// `return nil, "why"` is how Lua fails, whatever a comment says of success.
		case i < len(s.Values):
			c.expect(s.Values[i], got.At(i), want.At(i), what)
		case len(s.Values) > 0:
			c.expectAt(s.Values[len(s.Values)-1], got.At(i), want.At(i), what)
		default:
			c.expectAt(s, types.Nil, want.At(i), what)
		}
	}
}

// checkResultCount reports a Lua return that gives more values than the function's comment lists.
func (c *checker) checkResultCount(s *parser.Return, got types.Values) {
	listed := c.fn.listed
	if c.tua || listed == 0 || len(s.Values) <= listed || types.Truthy(got.At(0)) == types.Never || got.At(listed) == types.Nil ||
		c.sys.KindName(c.sys.Expand(c.fn.declared.At(0))) == "function" { // An iterator comes with its state.
		return
	}
	c.note(SurplusResults{siteOf(s.Values[listed]), listed, len(s.Values)})
}

// mayFailThisWay reports whether result i of a Lua return is excused by how the language signals failure.
func (c *checker) mayFailThisWay(s *parser.Return, got types.Values, i int) bool {
	failed := got.At(0) == types.Nil || got.At(0) == types.False
	switch {
	case failed && (len(s.Values) > 1 || i > 0):
		return true
	case got.At(i) != types.Nil:
		return false
	}
	// A later result is often only a message, and callers take nil for false.
	want := c.sys.Expand(c.fn.declared.At(i))
	return c.fn.adopted || i > 0 && (want == types.Boolean || got.At(0) == types.True || want == types.String && c.canFail(c.fn))
}

// canFail reports whether the first result of a function may be the nil or false that a message goes with.
func (c *checker) canFail(f *function) bool {
	return types.Falsy(c.sys.Expand(f.declared.At(0))) != types.Never || slices.ContainsFunc(f.bound.Returns, func(r *parser.Return) bool {
		return len(r.Values) > 1 && (bind.KindOf(r.Values[0]) == bind.NilValue || bind.KindOf(r.Values[0]) == bind.BooleanValue)
	})
}

// returnedType is the type that an inferred result has from one return. Its literals widen only where it is stored.
func (c *checker) returnedType(t types.Type) types.Type {
	if types.AllPrimitive(t) {
		return t
	}
	return types.Map(t, func(member types.Type) types.Type {
		if table, ok := member.(*types.Table); ok {
			c.settle(table, c.tua)
		}
		return member
	})
}

func (c *checker) finishResults(f *function, node *parser.Function) {
	f.typ.Keyed = c.keyedResults(f)
	fallsOff := c.startReaches([]bind.FlowID{f.bound.End}, nil)
	if f.declared != nil {
		if fallsOff && !c.damage.explains(node.Span) && (c.tua || c.startReaches([]bind.FlowID{f.bound.End}, c.isDeadEnd)) {
			c.checkFallingOff(f, node)
		}
		return
	}
	results, returnsValues := c.joinResults(f.returned)
	if !returnsValues {
		return
	}
	vague := fallsOff || c.damage.reshaped && c.damage.breaks(node.Body, f.bound)
	results = results.Map(func(t types.Type) types.Type {
		// A Lua function that gives only nil or false is a placeholder for one that gives more.
		if vague || t == types.Never || !c.tua && types.Truthy(t) == types.Never {
			return types.Loose(t)
		}
		return t
	})
	if vague && results.Rest == nil {
		results.Rest = types.Any
	}
	f.typ.SetResults(results)
}

func (c *checker) joinResults(lists []types.Values) (joined types.Values, returnsValues bool) {
	if len(lists) == 1 {
		return lists[0], len(lists[0].Types) > 0 || lists[0].Rest != nil
	}
	longest := 0
	var rests []types.Type
	for _, list := range lists {
		if longest = max(longest, len(list.Types)); list.Rest != nil {
			rests = append(rests, list.Rest)
		}
	}
	if rests != nil {
		joined.Rest = types.Join(rests...)
	}
	column := make([]types.Type, len(lists))
	for i := range longest {
		for j, list := range lists {
			column[j] = list.At(i)
		}
		joined.Types = append(joined.Types, c.joinValues(column...))
	}
	return joined, longest > 0 || rests != nil
}

func (c *checker) checkFallingOff(f *function, node *parser.Function) {
	stmts := node.Body.Stmts
	if len(stmts) == 0 && node.Results == nil && !f.adopted || !c.tua && f.adopted {
		return // A stub, or a callback whose results may not matter.
	}
	if !c.tua && slices.ContainsFunc(f.typ.Overloads, func(o *types.Func) bool { return c.sys.Fits(types.Nil, o.Results().At(0), types.Strict) }) {
		return
	}
	for _, want := range f.declared.Types {
		if c.sys.Fits(types.Nil, want, types.Strict) {
			if c.tua {
				continue
			}
			return
		}
		end := node.End
		if len(stmts) > 0 {
			end = stmts[len(stmts)-1].Extent().End
		}
		c.note(MissingResult{siteAt(parser.Span{Start: end - 1, End: end}), want})
		return
	}
}

package bind

import "tua/parser"

func (b *binder) statements(block *parser.Block) {
	live := b.flow != Unreachable
	for _, stmt := range block.Stmts {
		b.applyCasts(stmt.Extent().Start)
		if _, isLabel := stmt.(*parser.Label); live && b.flow == Unreachable && !isLabel && !isTypeOnly(stmt) {
			b.Unreachable = append(b.Unreachable, stmt)
			live = false
		}
		live = live || b.flow != Unreachable
		b.stmt(stmt)
	}
	b.applyCasts(block.End)
}

func isTypeOnly(stmt parser.Stmt) bool {
	switch stmt.(type) {
	case *parser.TypeAlias, *parser.Enum, *parser.Protocol, *parser.TypeImport:
		return true
	}
	return false
}

func (b *binder) scoped(block *parser.Block) {
	mark := b.openBlock(block.End)
	b.statements(block)
	b.closeBlock(mark)
}

func (b *binder) stmt(stmt parser.Stmt) {
	switch s := stmt.(type) {
	case *parser.Local:
		b.local(s)
	case *parser.Global:
		b.globalDeclaration(s)
	case *parser.LocalFunction:
		b.declare(Symbol{Kind: LocalFunction, Binding: s.Name, Stmt: s, Init: s.Func}, s.Name.End)
		b.function(s.Func, s.Name.Name.Text, false, nil)
	case *parser.FunctionStmt:
		b.target(s.Target)
		field, _ := s.Target.(*parser.Field)
		b.function(s.Func, b.Syntax.Source(s.Target), field != nil && field.Colon, nil)
		b.assign(Write{Target: s.Target, Value: s.Func, Stmt: s, Kind: FunctionValue})
	case *parser.Assign:
		b.assignment(s)
	case *parser.CompoundAssign:
		b.expr(s.Target)
		b.expr(s.Value)
		b.assign(Write{Target: s.Target, Stmt: s, Kind: ArithmeticValue})
	case *parser.CallStmt:
		b.call(s.Call, true)
	case *parser.Return:
		for _, value := range s.Values {
			b.named(value, "return")
		}
		b.fn.Returns, b.fn.Exits = append(b.fn.Returns, s), append(b.fn.Exits, b.flow)
		b.flow = Unreachable
	case *parser.BadStmt:
		b.exprs(s.Parts)
	case *parser.Class:
		b.TypeDecls = append(b.TypeDecls, s)
		b.class(s)
	case *parser.TypeImport:
		b.TypeDecls = append(b.TypeDecls, s)
		if s.Module != nil {
			b.require(s, s.Module, TypeImport)
		}
	case *parser.TypeAlias, *parser.Enum, *parser.Protocol:
		b.TypeDecls = append(b.TypeDecls, s)
	default:
		b.control(stmt)
	}
}

func (b *binder) control(stmt parser.Stmt) {
	switch s := stmt.(type) {
	case *parser.Do:
		b.scoped(s.Body)
	case *parser.If:
		b.ifStatement(s)
	case *parser.While:
		b.loop(func(head FlowID) FlowID {
			holds, fails := b.condition(s.Cond)
			if isAlwaysTrue(s.Cond) {
				fails = Unreachable
			}
			b.flow = holds
			b.scoped(s.Body)
			b.loopBack(head, b.flow)
			return fails
		})
	case *parser.Repeat:
		b.loop(func(head FlowID) FlowID { return b.repeat(s, head) })
	case *parser.NumericFor:
		b.expr(s.From)
		b.expr(s.To)
		if s.Step != nil {
			b.expr(s.Step)
		}
		b.forBody(s, []*parser.Binding{s.Var}, s.Body, !b.tua && b.GlobalPath(s.To) == "math.huge")
	case *parser.GenericFor:
		b.exprs(s.Values)
		b.forBody(s, s.Vars, s.Body, false)
	case *parser.Break:
		if b.breaks != nil {
			*b.breaks = append(*b.breaks, b.flow)
			b.flow = Unreachable
		}
	case *parser.Goto:
		b.jump(s.Label.Text)
	case *parser.Label:
		b.flow = b.join(append(b.block.gotos[s.Name.Text], b.flow)...)
		delete(b.block.gotos, s.Name.Text)
		if b.block.labels == nil {
			b.block.labels = map[string]FlowID{}
		}
		b.block.labels[s.Name.Text] = b.beginLoop()
	}
}

// isAlwaysTrue reports whether a loop's condition is another spelling of true: `1` or `1 == 1`.
func isAlwaysTrue(cond parser.Expr) bool {
	if comparison, ok := parser.Unparen(cond).(*parser.Binary); ok && comparison.Op == parser.Equal {
		left, _ := comparison.Left.(*parser.Number)
		right, _ := comparison.Right.(*parser.Number)
		return left != nil && right != nil && left.Value == right.Value
	}
	return KindOf(cond) == NumberValue
}

func (b *binder) ifStatement(s *parser.If) {
	exits := make([]FlowID, 0, len(s.Clauses)+1)
	for _, clause := range s.Clauses {
		holds, fails := b.condition(clause.Cond)
		if fails == Unreachable {
			fails = b.flow // `if true then` is a switch that its author may flip.
		}
		b.flow = holds
		b.scoped(clause.Body)
		exits = append(exits, b.flow)
		b.flow = fails
	}
	if s.Else != nil {
		b.scoped(s.Else)
	}
	b.flow = b.join(append(exits, b.flow)...)
}

// loop binds a loop. body gets its head, and returns the flow when the loop ends without a break.
func (b *binder) loop(body func(head FlowID) FlowID) {
	outer := b.breaks
	var exits []FlowID
	b.breaks = &exits
	done := body(b.beginLoop())
	b.breaks = outer
	b.flow = b.join(append(exits, done)...)
}

func (b *binder) repeat(s *parser.Repeat, head FlowID) FlowID {
	mark := b.openBlock(s.End)
	b.statements(s.Body)
	holds, fails := b.condition(s.Cond)
	if constant, ok := s.Cond.(*parser.Bool); ok && !constant.Value {
		holds = Unreachable
	}
	b.closeBlock(mark)
	b.loopBack(head, fails)
	return holds
}

func (b *binder) forBody(stmt parser.Stmt, vars []*parser.Binding, body *parser.Block, endless bool) {
	b.loop(func(head FlowID) FlowID {
		mark := b.openBlock(body.End)
		for _, v := range vars {
			b.declare(Symbol{Kind: LoopVariable, Binding: v, Stmt: stmt}, body.Start)
		}
		b.statements(body)
		b.closeBlock(mark)
		b.loopBack(head, b.flow)
		if endless {
			return Unreachable
		}
		return head
	})
}

func (b *binder) jump(label string) {
	from := b.flow
	b.flow = Unreachable
	for block := b.block; block != nil; block = block.parent {
		if head, ok := block.labels[label]; ok {
			b.loopBack(head, from)
			return
		}
	}
	b.block.await(label, from)
}

func (b *binder) local(s *parser.Local) {
	for i, value := range s.Values {
		name := ""
		if i < len(s.Names) {
			name = s.Names[i].Name.Text
		}
		if b.block.parent == nil && b.fn.Parent == nil {
			b.importing, _ = value.(*parser.Call)
		}
		b.named(value, name)
	}
	var leader SymbolID
	for i, binding := range s.Names {
		symbol := Symbol{Kind: Local, Binding: binding, Stmt: s, Leader: leader}
		if i < len(s.Values) {
			symbol.Init = s.Values[i]
			symbol.alias = b.GlobalPath(symbol.Init)
		}
		id := b.declare(symbol, s.End)
		if leader != 0 {
			b.symbolPath(id) // A test of the leader may narrow it.
		}
		if _, isCall := symbol.Init.(*parser.Call); isCall && i == len(s.Values)-1 {
			leader = id
		}
	}
}

// globalDeclaration binds Lua 5.5's `global a, b = ...`, which hides any local of those names.
func (b *binder) globalDeclaration(s *parser.Global) {
	b.exprs(s.Values)
	for i, binding := range s.Names {
		name := binding.Name
		id := b.global(name.Text, name.Span)
		b.slots[binding.ID] = uint32(id)
		b.declare(Symbol{Name: name.Text, Kind: Global, Decl: name.Span, Func: b.Funcs[0]}, s.End)
		b.inScope[name.Text] = 0
		value, kind := valueAt(s.Values, i)
		target := &parser.Name{ExprBase: parser.ExprBase{Span: name.Span, ID: binding.ID}, Text: name.Text}
		b.assign(Write{Target: target, Value: value, Stmt: s, Kind: kind})
	}
}

func (b *binder) assignment(s *parser.Assign) {
	for _, target := range s.Targets {
		b.target(target)
	}
	for i, value := range s.Values {
		name := ""
		if i < len(s.Targets) {
			name = b.Syntax.Source(s.Targets[i])
		}
		b.named(value, name)
	}
	for i, target := range s.Targets {
		value, kind := valueAt(s.Values, i)
		b.assign(Write{Target: target, Value: value, Stmt: s, Kind: kind})
	}
}

func valueAt(values []parser.Expr, i int) (parser.Expr, ValueKind) {
	switch {
	case i < len(values):
		return values[i], KindOf(values[i])
	case len(values) == 0 || parser.IsMultiValued(values[len(values)-1]):
		return nil, UnknownValue
	}
	return nil, NilValue
}

// target binds the left side of an assignment, which reads everything but a bare name.
func (b *binder) target(e parser.Expr) {
	if name, ok := e.(*parser.Name); ok {
		b.resolve(name)
		return
	}
	b.expr(e)
}

func (b *binder) assign(w Write) {
	w.Func = b.fn
	if s := b.Symbol(w.Target); s != nil {
		if s.Kind == Global && len(s.Writes) == 0 {
			s.Decl = w.Target.Extent()
		}
		s.Writes = append(s.Writes, w)
		s.WrittenInClosure = s.WrittenInClosure || s.Func != b.fn
		if s.Name == "_ENV" {
			b.replaceEnvironment(b.restOfFunction(w.Stmt))
		}
	} else {
		b.assignMember(w)
	}
	b.flow = b.after(b.flow, Flow{Kind: FlowAssign, Path: b.internPath(w.Target, longestPath), Node: w.Target})
}

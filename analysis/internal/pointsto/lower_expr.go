package pointsto

import (
	"slices"

	"tua/analysis/internal/bind"
	"tua/parser"
)

// longestWord bounds the strings that are taken for the names of members.
const longestWord = 64

func (l *lowering) expr(e parser.Expr) termID { return l.record(e, l.evaluate(e)) }

func (l *lowering) record(e parser.Expr, value termID) termID {
	if cast := l.casts[e.Extent().End]; cast != nil {
		value = l.declaredAs(value, cast)
	}
	l.byExpr[e.ExprID()] = value
	return value
}

func (l *lowering) evaluate(e parser.Expr) termID {
	switch e := e.(type) {
	case *parser.Name:
		return l.variable(e)
	case *parser.Field:
		l.noteFirstMember(e)
		return l.member(l.expr(e.Object), e.Name.Text)
	case *parser.Index:
		object, key := l.expr(e.Object), l.expr(e.Key)
		if _, name, ok := bind.Member(e); ok {
			return l.member(object, name)
		}
		return l.elementOf(e.Object, key == l.constant(Number) || bind.KindOf(e.Key) == bind.ArithmeticValue)
	case *parser.Call:
		return l.call(e, 0)
	case *parser.String:
		if len(e.Value) <= longestWord && parser.IsName(e.Value) {
			l.words = append(l.words, e.Value)
		}
		return l.constant(String)
	case *parser.Number:
		if e.Boxed {
			return l.constant(Outside)
		}
		return l.constant(Number)
	case *parser.Bool:
		return l.constant(Boolean)
	case *parser.Binary:
		return l.binary(e)
	case *parser.Unary:
		return l.unary(e)
	case *parser.Paren:
		return l.expr(e.Inner)
	case *parser.Table, *parser.Function:
		return l.held(e, holder{})
	case *parser.Vararg:
		return l.add(term{op: opVararg, a: int32(l.fn.Index), traits: onParam})
	case *parser.Is:
		l.expr(e.Subject)
		return l.constant(Boolean)
	case *parser.BadExpr:
		l.values(e.Parts, 0)
		return l.constant(Unfollowed)
	}
	return 0
}

func (l *lowering) variable(e *parser.Name) termID {
	id := l.SymbolOf(e)
	s, v := &l.Symbols[id], &l.variables[id]
	if s.Kind != bind.Global {
		if v.value == 0 && s.Kind != bind.Local {
			return l.constant(Unfollowed)
		}
		return l.either(v.value, v.copied)
	}
	switch environment := l.EnvironmentAt(e.Start); {
	case environment == nil:
	case environment.Module && (e.Text == "_ENV" || e.Text == "_M"):
		return l.environment
	case environment.Module && len(s.Writes) > 0:
		return l.member(l.environment, e.Text)
	case !l.library.hasGlobal(e.Text):
		return l.either(l.add(term{op: opGlobal, c: l.name(e.Text)}), l.constant(Outside))
	}
	if v.value == 0 {
		if v.value = l.globals(); e.Text != "_G" && e.Text != "_ENV" {
			v.value = l.add(term{op: opGlobal, c: l.name(e.Text)})
		}
	}
	return v.value
}

func (l *lowering) noteFirstMember(e *parser.Field) {
	if name, ok := e.Object.(*parser.Name); ok {
		if id := l.SymbolOf(name); (l.Symbols[id].Kind == bind.Parameter || l.Symbols[id].Kind == bind.Self) && l.needs[id].Member == "" {
			need := l.needs[id]
			need.Member = e.Name.Text
			l.needs[id] = need
		}
	}
}

func (l *lowering) member(object termID, name string) termID {
	if name == "" {
		return l.constant(Unfollowed)
	}
	return l.add(term{op: opMember, a: object, c: l.name(name)})
}

// elementOf gives what a table that has been lowered holds under any key, or under a number.
func (l *lowering) elementOf(table parser.Expr, numbered bool) termID {
	written := table
	if s := l.Symbol(table); s != nil && len(s.Writes) == 0 && !s.Indexed && s.Func == l.fn {
		written = s.Init
	}
	// Seeing through `{...}` lets each call have its own arguments there.
	if list, ok := written.(*parser.Table); ok && len(list.Entries) == 1 && is[*parser.Vararg](list.Entries[0].Value) {
		return l.byExpr[list.Entries[0].Value.ExprID()]
	}
	t := term{op: opElement, a: l.byExpr[table.ExprID()]}
	if numbered {
		t.traits = byNumber
	}
	return l.add(t)
}

func is[T parser.Node](node parser.Node) bool {
	_, ok := node.(T)
	return ok
}

func (l *lowering) binary(e *parser.Binary) termID {
	left, right := l.expr(e.Left), l.expr(e.Right)
	switch kind := bind.KindOf(e); {
	case e.Op == parser.And:
		return right
	case e.Op == parser.Or:
		return l.either(left, right)
	case kind == bind.BooleanValue:
		return l.constant(Boolean)
	case kind == bind.StringValue:
		return l.constant(String)
	}
	return l.arithmetic(left, right)
}

func (l *lowering) unary(e *parser.Unary) termID {
	operand := l.expr(e.Operand)
	switch e.Op {
	case parser.Not:
		return l.constant(Boolean)
	case parser.Length:
		return l.constant(Number)
	}
	return l.arithmetic(operand, l.constant(Number))
}

func (l *lowering) arithmetic(left, right termID) termID {
	number := l.constant(Number)
	switch {
	case left == number && (right == number || l.terms[right].op == opArithmetic):
		return right
	case right == number && l.terms[left].op == opArithmetic:
		return left
	}
	id := l.add(term{op: opArithmetic, a: left, b: right})
	l.terms[id].traits &^= dependent // It is a number for nearly every caller.
	return id
}

// values lowers a list, and returns at least count values.
func (l *lowering) values(list []parser.Expr, count int) []termID {
	values := make([]termID, max(count, len(list)))
	for i, e := range list {
		values[i] = l.expr(e)
	}
	l.spread(list, values)
	return values
}

// spread fills the end of values from a call or `...` that ends the list.
func (l *lowering) spread(list []parser.Expr, values []termID) {
	last := len(list) - 1
	if last < 0 || !parser.IsMultiValued(list[last]) {
		return
	}
	for i := last + 1; i < len(values); i++ {
		values[i] = l.laterValue(list[last], i-last)
	}
}

// functionTerm is the value of a function literal.
func (l *lowering) functionTerm(node *parser.Function) termID {
	if node.Body == nil {
		return l.constant(Unfollowed)
	}
	return l.add(term{op: opFunction, a: int32(l.FuncOf(node).Index)})
}

// function lowers the body of a function. owner is the table that it is stored in, or zero.
func (l *lowering) function(node *parser.Function, name string, owner termID, doc *parser.Doc) {
	if node.Body == nil {
		return
	}
	if doc == nil {
		doc = l.docFor(node)
	}
	bound, outer := l.FuncOf(node), l.fn
	index := int32(bound.Index)
	f := &l.functions[index]
	*f = function{key: bound.Key, name: name, colon: bound.Self != 0, variadic: node.Vararg != nil, annotated: doc != nil || l.tua}
	symbols := bound.Parameters(l.File)
	f.params = slices.Grow(f.params, len(symbols))
	for _, id := range symbols {
		f.params = append(f.params, l.Symbols[id].Name)
	}
	if f.method = len(symbols) > 0 && f.params[0] == "self" && owner != 0; f.method {
		l.emit(term{op: opOwn, a: index, b: owner})
	}
	l.fn = bound
	first := len(l.terms)
	for i, id := range symbols {
		t := term{op: opParam, a: index, b: int32(i), traits: onParam}
		if i == 0 && f.method {
			t.traits = onSelf
		}
		l.declare(id, l.annotatedParam(l.add(t), id, doc))
	}
	if rest := node.Vararg; rest != nil && rest.Name.Text != "..." {
		l.declare(l.Declared(rest), l.constant(Unfollowed))
	}
	l.block(node.Body)
	l.annotatedResults(doc)
	if !slices.ContainsFunc(f.returned, func(id termID) bool { return l.handsBack(l.terms[id].b, visited{}) }) || !isHelper(l.terms[first:]) {
		f.returned = nil
	}
	if len(symbols) == 2 {
		l.findDelegates(f, &l.Symbols[symbols[1]])
	}
	l.fn = outer
}

// isHelper reports whether the terms of a function are those of a short one, or of one that makes instances. The
// results of any other are hardly worth working out for each call.
func isHelper(terms []term) bool {
	const mostCalls = 5
	calls := 0
	for _, t := range terms {
		if t.op == opInstance || t.op == opInstanceVia {
			return true
		}
		if t.op == opCall {
			calls++
		}
	}
	return calls <= mostCalls
}

// rowKey names a table inside the items of a list. All the items share their tables, as the rows of data they are.
type rowKey struct {
	parent termID
	name   string
}

// constructor lowers the entries of a table literal into an object. isRow is set when other literals share it.
func (l *lowering) constructor(e *parser.Table, object termID, isRow bool) {
	l.byExpr[e.ID] = object
	var items termID
	for i := range e.Entries {
		entry := &e.Entries[i]
		key, named := entry.Key.(*parser.String)
		holder := holder{owner: object, doc: l.docFor(entry), first: true}
		if named {
			holder.name = key.Value
		}
		var value termID
		if inner, ok := entry.Value.(*parser.Table); ok && (isRow || !named) && holder.doc == nil {
			value = l.row(inner, rowKey{object, holder.name})
		} else {
			value = l.annotated(l.held(entry.Value, holder), holder.doc, 0)
		}
		switch {
		case named:
			l.keepIfParam(key.Value, value)
			l.storeOnce(term{op: opStore, a: object, b: value, c: l.name(key.Value)}, isRow)
		case entry.Key != nil:
			l.storeOnce(term{op: opStoreElement, a: object, b: value, c: l.expr(entry.Key)}, true)
		case l.isConstant(value):
			items = l.either(items, value)
		default:
			l.storeOnce(term{op: opStoreElement, a: object, b: value, c: l.constant(Number)}, true)
		}
	}
	if items != 0 {
		l.storeOnce(term{op: opStoreElement, a: object, b: items, c: l.constant(Number)}, isRow)
	}
}

func (l *lowering) row(e *parser.Table, key rowKey) termID {
	object, ok := l.rows[key]
	if !ok {
		if object = l.newObject(site{key: l.TableKey(e), name: key.name}); l.rows == nil {
			l.rows = map[rowKey]termID{}
		}
		l.rows[key] = object
	}
	l.constructor(e, object, true)
	return object
}

// storeOnce emits a store, unless it may be a repeat and is one.
func (l *lowering) storeOnce(t term, mayRepeat bool) {
	if mayRepeat && l.terms[t.b].op <= opObject {
		if l.rowStores[t] {
			return
		}
		if l.rowStores == nil {
			l.rowStores = map[term]bool{}
		}
		l.rowStores[t] = true
	}
	l.emit(t)
}

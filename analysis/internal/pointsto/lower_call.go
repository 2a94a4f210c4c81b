package pointsto

import (
	"strings"

	"tua/analysis/internal/bind"
	"tua/parser"
)

// mostArguments bounds the arguments that are followed into a function.
const mostArguments = 24

// call lowers a call, and returns its first result. class is the class that it makes, or zero.
func (l *lowering) call(e *parser.Call, class termID) termID {
	callee := l.expr(e.Callee)
	t := term{a: callee}
	if field, ok := e.Callee.(*parser.Field); ok && field.Colon && field.Name.Text != "" {
		t = term{a: l.byExpr[field.Object.ExprID()], c: l.name(field.Name.Text), traits: isMethod}
	}
	var few [8]termID
	args := few[:0]
	for _, arg := range e.Args {
		if literal, ok := arg.(*parser.Table); ok && class != 0 && t.traits&makes == 0 {
			// The class is this table, or has its fields. The shared code that makes classes gets a stand-in to write to.
			l.constructor(literal, class, false)
			args, t.traits = append(args, l.add(term{op: opStandIn})), t.traits|makes
		} else {
			args = append(args, l.expr(arg))
		}
	}
	path := l.GlobalPath(e.Callee)
	if value, special := l.intrinsic(e, path, args); special {
		return value
	}
	if f := l.library.function(path); f != nil {
		if f.isPlain {
			return l.constant(f.primitives)
		}
		return l.shared(l.newCall(t, nil))
	}
	if class != 0 {
		t.traits |= makes
	}
	t.traits |= endOf(e.Args)
	call := l.newCall(t, args)
	l.perform(call)
	if class != 0 {
		l.emit(term{op: opMake, a: class, b: call})
	}
	return l.shared(call)
}

func endOf(args []parser.Expr) traits {
	switch last := len(args) - 1; {
	case last < 0 || !parser.IsMultiValued(args[last]):
		return 0
	case is[*parser.Vararg](args[last]):
		return forwards
	}
	return spreads
}

func (l *lowering) newCall(t term, args []termID) termID {
	if len(args) > mostArguments {
		args, t.traits = args[:mostArguments], t.traits&^forwards|spreads
	}
	t.op, t.b, t.count = opCall, int32(len(l.operands)), uint8(len(args))
	for _, arg := range args {
		l.operands, t.traits = append(l.operands, arg), t.traits|l.dependence(arg)
	}
	return l.add(t)
}

func (l *lowering) perform(call termID) {
	t := term{op: opPerform, a: call}
	if l.terms[call].traits&forwards != 0 {
		t.traits = perCall
	}
	l.emit(t)
}

// callIn returns the call whose first result a term is, or zero.
func (c *code) callIn(id termID) termID {
	if c.terms[id].op == opLocal {
		if assignment := c.terms[c.assigned[c.terms[id].a]]; assignment.c == 0 {
			id = assignment.b
		}
	}
	if c.terms[id].op != opCall {
		return 0
	}
	return id
}

func (l *lowering) nthResult(call termID, position int) termID {
	switch {
	case call == 0:
		return l.constant(Unfollowed)
	case position == 0:
		return call
	}
	return l.add(term{op: opResult, a: call, b: int32(position)})
}

// laterValue gives a value after the first of an expression that has been lowered.
func (l *lowering) laterValue(e parser.Expr, position int) termID {
	first := l.byExpr[e.ExprID()]
	call, ok := e.(*parser.Call)
	if !ok {
		return first
	}
	switch l.GlobalPath(call.Callee) {
	case "pcall", "xpcall":
		if protected := l.protected[call]; l.terms[protected].op == opModule {
			return protected
		}
		// It may be the message instead.
		return l.either(l.nthResult(l.callIn(l.protected[call]), position-1), l.constant(Unfollowed))
	case "next":
		if len(call.Args) > 0 {
			return l.elementOf(call.Args[0], false)
		}
	case "unpack", "table.unpack", "select":
		return first
	case "assert":
		if len(call.Args) == 1 && parser.IsMultiValued(call.Args[0]) {
			return l.laterValue(call.Args[0], position)
		}
		return 0
	case "setmetatable", "require":
		return 0
	}
	if f := l.library.function(l.GlobalPath(call.Callee)); f != nil {
		if result := l.library.result(f.Func, position); len(result.objects) == 0 {
			return l.constant(result.flags)
		}
	}
	return l.nthResult(l.callIn(first), position)
}

// intrinsic lowers a call of one of the standard functions that hand on their arguments, or change them.
func (l *lowering) intrinsic(e *parser.Call, path string, args []termID) (value termID, special bool) {
	if len(args) == 0 {
		return 0, false
	}
	if r := l.RequireAt(e); r != nil && r.Kind != bind.ProtectedRequire {
		return l.module(e, e.Args[0]), true
	}
	last := args[len(args)-1]
	switch path {
	case "require", "import":
		return l.module(e, e.Args[0]), path == "require" || l.tua
	case "assert":
		return args[0], true
	case "setmetatable", "debug.setmetatable":
		return l.setMetatable(e, args), true
	case "getmetatable":
		return l.add(term{op: opMetatable, a: args[0]}), true
	case "pcall", "xpcall":
		l.protectedCall(e, path, args)
		return l.constant(Boolean), true
	case "select":
		if is[*parser.String](e.Args[0]) {
			return l.constant(Number), true
		}
		return l.either(last, l.constant(Unfollowed)), true
	case "next":
		return l.add(term{op: opKey, a: args[0]}), true
	case "pairs", "ipairs":
		return l.constant(Unfollowed), true
	case "unpack", "table.unpack", "table.remove":
		return l.elementOf(e.Args[0], true), true
	case "table.insert":
		l.storeElement(args[0], l.constant(Number), last)
		return 0, true
	case "table.sort":
		if element := l.elementOf(e.Args[0], true); len(args) > 1 {
			l.perform(l.newCall(term{a: args[1]}, []termID{element, element}))
		}
		return 0, true
	case "rawget", "rawset":
		return l.rawAccess(e, path, args), true
	case "setfenv", "load", "loadfile", "loadstring":
		if len(args) > 1 && !l.isConstant(last) {
			l.emit(term{op: opEscape, a: last})
		}
		return l.constant(Outside), true
	}
	return 0, false
}

func (l *lowering) rawAccess(e *parser.Call, path string, args []termID) termID {
	if len(args) < 2 || path == "rawset" && len(args) < 3 {
		return l.constant(Unfollowed)
	}
	switch key, named := e.Args[1].(*parser.String); {
	case path == "rawget" && named:
		return l.member(args[0], key.Value)
	case path == "rawget":
		return l.elementOf(e.Args[0], false)
	case named:
		l.store(args[0], key.Value, args[2])
	case args[2] != 0 && !l.copyLoop(e.Args[0], args[0], e.Args[1], args[2], e.Args[2]) && !l.computedGlobal(args[0], e.Args[1], args[2], e.Args[2]):
		l.storeElement(args[0], args[1], args[2])
	}
	return args[0]
}

// protectedCall lowers the call that pcall makes.
func (l *lowering) protectedCall(e *parser.Call, path string, args []termID) {
	passed := args[1:]
	if path == "xpcall" {
		passed = args[min(2, len(args)):]
	}
	if l.GlobalPath(e.Args[0]) == "require" && len(passed) > 0 {
		l.protected[e] = l.module(e, e.Args[len(args)-len(passed)])
		return
	}
	call := l.newCall(term{a: args[0], traits: endOf(e.Args[len(args)-len(passed):])}, passed)
	l.perform(call)
	l.protected[e] = call
}

func (l *lowering) module(call *parser.Call, name parser.Expr) termID {
	if r := l.RequireAt(call); r != nil {
		return l.add(term{op: opModule, a: int32(r.Kind), c: l.name(r.Name)})
	}
	// A library finds its own files with `require(here .. ".name")`.
	if joined, ok := parser.Unparen(name).(*parser.Binary); ok && joined.Op == parser.Concat {
		if end, ok := joined.Right.(*parser.String); ok && !is[*parser.String](joined.Left) {
			return l.add(term{op: opModule, a: int32(bind.RequireCall), c: l.name(strings.Trim(end.Value, "./")), traits: isSibling})
		}
	}
	return l.constant(Unfollowed)
}

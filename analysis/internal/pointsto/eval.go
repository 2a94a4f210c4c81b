package pointsto

import (
	"slices"

	"tua/analysis/internal/bind"
)

// evaluator computes the sets of terms: for a task while the project is solved, and for a Reading after.
type evaluator struct {
	*solution
	task    *task
	lookups map[lookupKey]*lookup // of a Reading
	stack   scratch
	steps   int // taken for the effect or the question at hand
}

// scope is where terms are evaluated: a file in general, or one call of one of its functions.
type scope struct {
	*unit
	code    *code
	names   []*name
	reading *Reading // set when code is all of the file, and not its summary
	*frame           // nil in general
}

// frame is one call.
type frame struct {
	general  *scope
	function *Function
	args     []Set
	rest     Set     // what each further parameter gets
	via      *Object // the class that the function was reached through, or nil
	making   bool    // the call makes a class
	depth    int
	known    []knownLocal
}

type knownLocal struct {
	local int32
	Set
}

// Calls are followed with their own arguments only so deep and so long. Beyond that, what all callers pass is used.
const (
	deepestFrame = 5
	framedSteps  = 1500
)

func (in *scope) name(id int32) *name {
	if in.names[id] == nil {
		in.names[id] = in.reading.nameOf(id)
	}
	return in.names[id]
}

func (e *evaluator) read(c *cell) Set {
	if e.solver != nil {
		e.solver.join(&c.readers)
	}
	return c.set()
}

// isSettled reports whether all that can be followed has been. If not, the running task is run again then.
func (e *evaluator) isSettled() bool {
	if e.solver == nil || e.solver.settled {
		return true
	}
	if !e.task.waits {
		e.task.waits = true
		e.solver.join(&e.solver.waiting)
	}
	return false
}

// orUnfollowed stands in for a value that no known way leads to.
func (e *evaluator) orUnfollowed(s Set) Set {
	if s.hasNoValue() && e.isSettled() {
		return s.with(Unfollowed)
	}
	return s
}

func (e *evaluator) eval(in *scope, id termID) Set {
	e.steps++
	t := &in.code.terms[id]
	if in.frame != nil && t.traits&dependent == 0 {
		return e.rebind(in.via, e.eval(in.general, id))
	}
	switch t.op {
	case opConstant:
		return Set{Flags: Flags(t.a)}
	case opObject:
		return in.objects[t.a].itself.Alone()
	case opStandIn:
		return e.standIn.itself.Alone()
	case opFunction:
		return in.functions[t.a].Object.itself.Alone()
	case opParam:
		return e.param(in, &in.functions[t.a], int(t.b))
	case opVararg:
		return e.vararg(in, &in.functions[t.a])
	case opLocal:
		return e.local(in, t.a)
	case opGlobal:
		return e.global(in, in.name(t.c), t.traits&isQuiet != 0)
	case opModule:
		return e.module(in, t)
	case opTypeName:
		return e.typeName(in, in.name(t.c))
	}
	return e.evalOperation(in, t)
}

func (e *evaluator) evalOperation(in *scope, t *term) Set {
	switch t.op {
	case opMember:
		return e.member(e.eval(in, t.a), in.name(t.c))
	case opElement:
		return e.element(e.eval(in, t.a), t.traits&byNumber != 0)
	case opKey:
		return e.key(e.eval(in, t.a))
	case opEither:
		return e.eval(in, t.a).union(e.eval(in, t.b))
	case opArithmetic:
		return e.arithmetic(e.eval(in, t.a).union(e.eval(in, t.b)))
	case opInstance:
		return e.orUnfollowed(e.eval(in, t.a).mapped(instanceOf))
	case opInstanceVia:
		return e.instanceVia(e.eval(in, t.a), in.name(t.c))
	case opMetatable:
		return e.metatable(e.eval(in, t.a))
	case opCall:
		return e.result(in, t, 0)
	case opResult:
		return e.result(in, &in.code.terms[t.a], int(t.b))
	}
	return Set{}
}

func (e *evaluator) param(in *scope, f *Function, position int) Set {
	isSelf := position == 0 && f.code.method
	if in.frame != nil && in.function == f {
		given := in.rest
		if position < len(in.args) {
			given = in.args[position]
		}
		if !isSelf || len(given.Values) > 0 {
			return given
		}
	}
	if isSelf {
		return e.self(f)
	}
	return e.orUnfollowed(e.read(&f.params[position]))
}

// self is the family of a method's class, and any other table that the method was seen to be called on.
func (e *evaluator) self(f *Function) Set {
	owners, others := e.read(&f.owners), e.read(&f.params[0])
	if others.Flags&Crowded != 0 {
		return owners.with(Unfollowed)
	}
	return e.orUnfollowed(owners.union(others))
}

func (e *evaluator) vararg(in *scope, f *Function) Set {
	switch {
	case f.Index == 0:
		return Set{Flags: String | Unfollowed}
	case in.frame == nil || in.function != f:
		return e.orUnfollowed(e.read(&f.vararg))
	}
	result := in.rest
	for _, arg := range in.extraArgs() {
		result = result.union(arg)
	}
	return result
}

func (f *frame) extraArgs() []Set { return f.args[min(len(f.args), len(f.function.params)):] }

func (e *evaluator) local(in *scope, local int32) Set {
	switch {
	case in.reading != nil:
		return in.reading.local(local)
	case in.frame == nil:
		return e.read(&in.locals[local])
	case e.steps > 2*framedSteps:
		return e.local(in.general, local)
	}
	if i := slices.IndexFunc(in.known, func(k knownLocal) bool { return k.local == local }); i >= 0 {
		return in.known[i].Set
	}
	at := len(in.known)
	in.known = append(in.known, knownLocal{local: local})
	var result Set
	for id := in.code.assigned[local]; id != 0; id = in.code.terms[id].c {
		result = result.union(e.eval(in, in.code.terms[id].b))
	}
	in.known[at].Set = result
	return result
}

func (e *evaluator) module(in *scope, t *term) Set {
	text := in.code.names[t.c]
	if t.traits&isSibling != 0 {
		if sibling := e.sibling(in.path, text); sibling != nil {
			return e.orUnfollowed(e.read(&sibling.functions[0].results[0]))
		}
		return Set{Flags: Outside}
	}
	if loaded := e.units[e.resolve(in.path, text, bind.RequireKind(t.a))]; loaded != nil {
		return e.orUnfollowed(e.read(&loaded.functions[0].results[0]))
	}
	return e.valuesOf(in.library, in.library.module(text))
}

func (e *evaluator) typeName(in *scope, n *name) Set {
	if defined := e.read(&n.typed); !defined.IsEmpty() || e.classes[n.text] != nil {
		return defined
	}
	if t := in.library.namedType(n.text); t != nil {
		return e.valuesOf(in.library, t)
	}
	if e.isSettled() {
		return Set{Flags: Outside}
	}
	return Set{}
}

// arithmetic gives a number, or whatever class among the operands has operators of its own.
func (e *evaluator) arithmetic(operands Set) Set {
	result := operands.mapped(func(v *Value) *Value {
		if v.shape != nil && slices.ContainsFunc(e.operators[:], func(n *name) bool { return e.lookUp(v, n).isFound() }) {
			return v
		}
		return nil
	})
	if result.Flags&Crowded != 0 {
		result.Flags = result.Flags&^Crowded | Unfollowed
	}
	return result.with(Number)
}

func instanceOf(v *Value) *Value {
	switch {
	case v.Function != nil:
		return nil
	case v.Mode == Family:
		return v
	}
	return v.As(Instance)
}

// instanceVia gives what has `class.field` for its metatable: an instance of class, unless that is another class.
func (e *evaluator) instanceVia(classes Set, field *name) Set {
	result := Set{Flags: classes.Flags & Doubts}
	for _, class := range classes.Values {
		metatables := e.lookUp(class, field).Set
		isOther := func(meta *Value) bool {
			return meta.IsClass() && !meta.template && !e.inherits(meta.Object, class.Object) && !e.inherits(class.Object, meta.Object)
		}
		if class.IsTable() && (class.declared || class.template) && !slices.ContainsFunc(metatables.Values, isOther) {
			result = result.union(instanceOf(class).Alone())
		} else {
			result = result.union(metatables.mapped(instanceOf))
		}
	}
	return e.orUnfollowed(result)
}

func (e *evaluator) metatable(tables Set) Set {
	return tables.mapped(func(v *Value) *Value {
		if v.Mode == Itself {
			return nil
		}
		return v.As(Itself)
	}).with(Unfollowed)
}

// rebind turns the instances of a template into those of the class that the code was reached through.
func (e *evaluator) rebind(via *Object, s Set) Set {
	isOfTemplate := func(v *Value) bool { return v.Mode != Itself && v.template && e.inherits(via, v.Object) }
	if via == nil || !slices.ContainsFunc(s.Values, isOfTemplate) {
		return s
	}
	return s.mapped(func(v *Value) *Value {
		if isOfTemplate(v) {
			return via.As(Instance)
		}
		return v
	}).with(s.Flags)
}

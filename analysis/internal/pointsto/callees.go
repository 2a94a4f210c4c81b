package pointsto

import (
	"slices"

	"tua/parser"
)

// Callee is a function of the project that the arguments of a call reach.
type Callee struct {
	*Function
	// Skipped is how many of its parameters come before the first written argument, as self does after a colon.
	Skipped int
}

// Callees returns the functions that a call is seen to reach, and the doubts about that. For a class that is called,
// or a function of it that only hands its arguments on, they are the constructors.
func (r *Reading) Callees(call *parser.Call) ([]Callee, Flags) {
	id := r.file.code.callIn(r.file.byExpr[call.ID])
	if id == 0 {
		return nil, Unfollowed
	}
	r.steps = 0
	return r.callees(&r.in, &r.file.code.terms[id], 0)
}

// callees follows one call. before is how many of its written arguments come before those of the call that was asked about.
func (r *Reading) callees(in *scope, call *term, before int) (callees []Callee, doubts Flags) {
	defer r.stack.unwind(r.stack.level())
	targets, doubts := r.targets(in, call)
	for i := range targets {
		t := &targets[i]
		f := t.callee.Function
		if f == nil {
			doubts |= Unfollowed
			continue
		}
		skipped := t.leadingCount() + before
		if (t.via != nil || in.frame != nil) && f.code.variadic && len(f.params) == skipped {
			if further, more := r.forwardedTo(in, call, t); len(further) > 0 {
				callees, doubts = append(callees, further...), doubts|more
				continue
			}
		}
		callees = append(callees, Callee{f, skipped})
	}
	return distinct(callees), doubts
}

func (r *Reading) forwardedTo(in *scope, call *term, t *target) (callees []Callee, doubts Flags) {
	args, rest := r.arguments(in, call)
	inner := r.enter(in, call, t, args, rest)
	if inner == nil {
		return nil, 0
	}
	for _, id := range inner.function.perCall {
		if effect := &inner.code.terms[id]; effect.op == opPerform && effect.traits&perCall != 0 {
			forward := &inner.code.terms[effect.a]
			further, more := r.callees(inner, forward, int(forward.count)-1)
			callees, doubts = append(callees, further...), doubts|more
		}
	}
	return callees, doubts
}

// Passed returns all that callers are seen to give a parameter. For self, that is only what is not of its class.
func (f *Function) Passed(position int) Set { return f.params[position].set() }

// IsOwnedByKinOf reports whether a value is of a class that the function is a method of, or may be.
func (q *Query) IsOwnedByKinOf(f *Function, v *Value) bool {
	return slices.ContainsFunc(f.owners.values, func(owner *Value) bool { return q.isKin(v, owner.Object) })
}

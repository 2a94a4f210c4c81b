package pointsto

import "slices"

// perform passes the arguments of a call, and runs the effects that its callees have for each call.
func (s *solver) perform(in *scope, id termID) {
	defer s.stack.unwind(s.stack.level())
	call := &in.code.terms[in.code.terms[id].a]
	targets, doubts := s.targets(in, call)
	isOutside := len(targets) == 0 && Set{Flags: doubts}.isForeign()
	if !isOutside && !slices.ContainsFunc(targets, func(t target) bool { return t.callee.Function != nil }) {
		if len(targets) == 0 {
			s.isSettled()
		}
		return
	}
	args, rest := s.arguments(in, call)
	if isOutside {
		for _, arg := range args {
			s.fill(arg, Outside)
			s.handOut(arg)
		}
	}
	for i := range targets {
		t := &targets[i]
		if t.callee.Function == nil {
			continue
		}
		s.pass(t.callee.Function, t, args, rest)
		// Of a guess, or of one among many, only a constructor is worth following.
		if len(targets) <= mostApart && t.doubts&ByName == 0 || in.frame == nil && t.via != nil && t.via.declared {
			s.runPerCall(in, id, t, args, rest)
		}
	}
}

func (s *solver) runPerCall(in *scope, id termID, t *target, args []Set, rest Set) {
	f := t.callee.Function
	if len(f.params) > 1 || f.code.variadic {
		s.join(&f.callers)
	}
	// Beside a constructor's, arguments that hold no table are not worth following.
	if len(f.perCall) == 0 || t.via == nil && in.frame == nil && !slices.ContainsFunc(args, hasValues) && (f.related == 0 || len(args) == 0) {
		return
	}
	defer s.stack.unwind(s.stack.level())
	inner := s.enter(in, &in.code.terms[in.code.terms[id].a], t, args, rest)
	if inner == nil {
		return
	}
	onlyForward := inner.making || t.doubts&ByName != 0 || f.related != 0 && in.frame == nil && s.leavesToCallers(in, id, t)
	for _, id := range f.perCall { // One that is added meanwhile has this task run again.
		if effect := &inner.code.terms[id]; !onlyForward || effect.op == opPerform && effect.traits&perCall != 0 {
			s.run(inner, id)
		}
	}
}

func hasValues(s Set) bool { return len(s.Values) > 0 }

// leavesToCallers reports whether a call hands two of its own function's parameters to one that relates them. It is
// then run for each call of its own function too, so that one helper does not relate every table to every other.
func (s *solver) leavesToCallers(in *scope, id termID, t *target) bool {
	call, caller, callee := &in.code.terms[in.code.terms[id].a], &in.functions[s.task.function], t.callee.Function
	var related parameters
	leading := t.leadingCount()
	if call.traits&isMethod != 0 && callee.relatesAt(leading-1) {
		related = in.code.parametersIn(call.a, visited{})
	}
	for i, arg := range in.code.argumentsOf(call) {
		if callee.relatesAt(leading + i) {
			related |= in.code.parametersIn(arg, visited{})
		}
	}
	if related.count() < 2 || caller.Index == 0 {
		return false
	}
	if isNew := !slices.Contains(caller.perCall, id); isNew || related&^caller.related != 0 {
		if caller.related |= related; isNew {
			caller.perCall = append(caller.perCall, id)
		}
		s.wake(&caller.callers)
	}
	return caller.called || !caller.code.method || !s.isSettled()
}

func (s *solver) pass(f *Function, t *target, args []Set, rest Set) {
	f.called = true
	doubts := FromCallers | t.doubts&ByName
	var room [2]Set
	leading := t.leading(room[:0])
	for i := range max(len(f.params), len(leading)+len(args)) {
		arg := rest
		if i < len(leading) {
			arg = leading[i]
		} else if i < len(leading)+len(args) {
			arg = s.asSeenBy(f, args[i-len(leading)])
		}
		switch {
		case arg.IsEmpty():
		case i == 0 && f.code.method && len(arg.Values) <= mostApart:
			s.passSelf(f, arg, t.doubts)
		case i == 0 && f.code.method:
		case i < len(f.params):
			s.grow(&f.params[i], arg.with(doubts))
		case f.code.variadic:
			s.grow(&f.vararg, arg.with(doubts))
		}
	}
}

// passSelf notes the receivers of a method that are not of its class's family.
func (s *solver) passSelf(f *Function, receivers Set, doubts Flags) {
	if (doubts|receivers.Flags)&ByName != 0 || len(f.owners.values) == 0 && !s.isSettled() {
		return
	}
	for _, v := range receivers.Values {
		if v.Mode == Itself && v.shape != nil && receivers.IsCertain() {
			v.receives = true
		}
		related := func(owner *Value) bool { return s.isKin(v, owner.Object) }
		// A class's parents may still be on their way.
		if v.shape != nil && !slices.ContainsFunc(f.owners.values, related) && s.isSettled() {
			s.grow(&f.params[0], v.Alone().with(FromCallers))
		}
	}
}

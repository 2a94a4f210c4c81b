package infer

// The type of a variable or a dotted path at a use is found by walking the flow graph back from the use to the nearest
// assignment on every path, and applying the guards that were passed on the way. Answers are cached at joins, and
// along a long `elseif` chain, which keeps a chain of branches linear.
//
// The back edges of a loop lead into code that has not been checked yet. They are walked with the loop's entry type
// standing in for its head, the assignments there are guessed from what is already known, and whatever was cached
// meanwhile is dropped again.

import (
	"slices"

	"tua/analysis/internal/bind"
	"tua/analysis/internal/types"
	"tua/parser"
)

// A walk that needs more than this gives `any`.
const (
	longestWalk = 4000
	deepestWalk = 400
)

// longChain is how many guards in a row are quicker to apply again than to cache.
const longChain = 8

type flowState struct {
	cache       flowCache
	latest      []flowAnswer // by path: where the previous walk began, at which the next can stop
	versions    []uint64     // by path: how often its cached answers were given up
	provisional []flowKey    // cached while walking back edges
	looping     int
	chained     []bool                       // by path: it has so many guards in a row that answers are cached at those too
	elses       map[*bind.Symbol]parser.Span // see noteElse
	spare       spares[walk]
}

func newFlowState(file *bind.File, room *scratch) flowState {
	return flowState{
		cache:    flowCache{entries: borrow(&room.joins, cacheSizeFor(file))},
		latest:   borrow(&room.latest, len(file.Paths)),
		chained:  make([]bool, len(file.Paths)),
		elses:    map[*bind.Symbol]parser.Span{},
		versions: make([]uint64, len(file.Paths)),
	}
}

// suspend sets aside a walk of back edges while another function's body is checked.
func (s *flowState) suspend() int {
	looping := s.looping
	s.looping = 0
	return looping
}

func (s *flowState) resume(looping int) { s.looping = looping }

// forget gives up the cached answers for a path.
func (s *flowState) forget(path bind.PathID) { s.versions[path]++ }

// walk is one query.
type walk struct {
	*checker
	key   flowKey
	path  *bind.Path
	root  *bind.Symbol
	base  types.Type  // of a dotted path where nothing is known of it; nil for a variable
	floor bind.FlowID // nothing below this node matters
	steps int
	depth int
	head  types.Type // the type at the head of the innermost loop whose back edges are being walked
}

// flowType returns the type of a path at a flow node. base is the declared type of a dotted path.
func (c *checker) flowType(id bind.PathID, at bind.FlowID, base types.Type) types.Type {
	if t := c.unchanging(id, base); t != nil {
		return t
	}
	w := c.flow.spare.take()
	*w = walk{checker: c, key: flowKey{path: id, base: c.flow.versions[id]}, path: &c.Paths[id], base: base}
	w.root, w.floor = &c.Symbols[w.path.Root], w.path.First
	if base != nil {
		w.key.base += base.ID()
	} else if len(w.root.Writes) > 0 {
		w.floor = w.root.Born
	}
	t := w.typeAt(at)
	if w.steps > longestWalk {
		t = types.Unknown(types.TooComplex)
	}
	w.key.flow = at
	c.flow.latest[id] = flowAnswer{w.key, t}
	c.flow.spare.put(w)
	if t == types.Never {
		return types.Any // The code is unreachable, or defends itself against what the types rule out.
	}
	return t
}

// unchanging returns the type of a path that no guard or assignment in the file can change, or else nil.
// Most paths of untyped code are such: tests of truth and of nil say nothing about `any`.
func (c *checker) unchanging(id bind.PathID, base types.Type) types.Type {
	path := &c.Paths[id]
	if base == nil {
		if len(c.Symbols[path.Root].Writes) > 0 {
			return nil
		}
		base = c.vars[path.Root].initial
	}
	switch base.(type) {
	case *types.Dynamic:
		if !path.Retyped && c.protected[path.Root] == nil {
			return base
		}
	case *types.Table, *types.Func:
		if !path.Guarded {
			return base
		}
	}
	return nil
}

// initial is the type before any guard or assignment.
func (w *walk) initial() types.Type {
	switch {
	case w.base != nil:
		return w.base
	case w.root.Kind == bind.Global || w.shared():
		return w.unknown()
	case w.root.WrittenInClosure && w.symbols[w.path.Root] == types.Nil:
		return types.Any
	}
	return orAny(w.vars[w.path.Root].initial)
}

// unknown is the type when the way to the use cannot be followed.
func (w *walk) unknown() types.Type {
	if w.base != nil {
		return w.base
	}
	return w.declaredType(w.path.Root)
}

// shared reports whether any call may give a Lua variable another kind of value.
func (w *walk) shared() bool {
	return (w.root.WrittenInClosure || w.root.Kind == bind.Global) && (!w.tua || !w.vars[w.path.Root].fixed)
}

func (w *walk) typeAt(id bind.FlowID) types.Type {
	var few [longChain]bind.FlowID
	guards := few[:0]
	var t types.Type
	for t == nil {
		latest := &w.flow.latest[w.key.path]
		switch w.steps++; {
		case id == bind.Unreachable:
			return types.Never
		case w.steps > longestWalk || w.depth > deepestWalk:
			w.steps = longestWalk + 1
			return types.Any
		case latest.flow == id && latest.base == w.key.base && w.flow.looping == 0:
			t = latest.typ
		case id < w.floor:
			t = w.initial()
		default:
			node := &w.Flow[id]
			if t = w.visit(id, node); t == nil && w.concerns(node) {
				if t = w.cachedAtGuard(id); t == nil {
					guards = append(guards, id)
				}
			}
			id = node.Prev
		}
	}
	if len(guards) > longChain {
		w.flow.chained[w.key.path] = true
	}
	for _, guard := range slices.Backward(guards) {
		if t != types.Never {
			t = w.apply(&w.Flow[guard], t)
		}
		if w.flow.chained[w.key.path] && w.steps <= longestWalk {
			w.remember(flowKey{w.key.path, guard, w.key.base}, t)
		}
	}
	return t
}

func (w *walk) cachedAtGuard(id bind.FlowID) types.Type {
	if !w.flow.chained[w.key.path] {
		return nil
	}
	return w.flow.cache.get(flowKey{w.key.path, id, w.key.base})
}

// visit returns the type that a node settles, or nil when the walk goes on past it.
func (w *walk) visit(id bind.FlowID, node *bind.Flow) types.Type {
	switch node.Kind {
	case bind.FlowStart:
		if w.base != nil && (w.tua || node.Prev == bind.Unreachable) || len(w.root.Writes) > 0 || node.Prev == bind.Unreachable {
			return w.unknown()
		}
	case bind.FlowAssign:
		return w.assignment(node)
	case bind.FlowCall:
		call := node.Node.(*parser.Call)
		if w.exprs[call.ID] == types.Never {
			return types.Never
		}
		if w.base != nil && w.tua && (!w.isHarmless(call) || w.callStatements[call.ID] && w.compilerStops()) {
			return w.base
		}
		if w.base == nil && w.clearsLocal(call) {
			return w.unknown()
		}
	case bind.FlowJoin, bind.FlowLoop:
		return w.meet(id, node)
	}
	return nil
}

// isHarmless reports whether a call can change no field: it is of a built-in, and is given no function.
func (w *walk) isHarmless(call *parser.Call) bool {
	callee := w.exprs[call.Callee.ExprID()]
	if callee == nil {
		callee = w.guess(call.Callee, nil)
	}
	name := builtinName(callee)
	return name != "" && name != "pcall" && name != "xpcall" && !slices.ContainsFunc(call.Args, func(arg parser.Expr) bool {
		_, isFunc := w.TypeOf(arg).(*types.Func)
		return isFunc
	})
}

func (w *walk) assignment(node *bind.Flow) types.Type {
	target := node.Node.(parser.Expr)
	if node.Path == w.key.path {
		return w.assigned(target)
	}
	if w.base == nil {
		return nil
	}
	if node.Path != 0 && w.Within(w.key.path, node.Path) {
		return w.base
	}
	if w.tua && w.mayAlias(target, node.Path) {
		if value := w.exprs[target.ExprID()]; value != nil && types.HasNil(w.sys.Expand(value)) {
			return w.base
		}
	}
	return nil
}

// mayAlias reports whether a write may be to the path being walked: through another name for its table, or by a
// computed key.
func (w *walk) mayAlias(target parser.Expr, written bind.PathID) bool {
	if _, name, ok := bind.Member(target); ok {
		return name == w.path.Name && (written == 0 || w.Paths[written].Root != w.path.Root)
	}
	index, ok := target.(*parser.Index)
	return ok && w.path.Name != "" && w.PathOf(index.Object) == w.path.Parent && w.sys.Overlaps(w.TypeOf(index.Key), types.String)
}

// assigned is the type of the path just after an assignment to it.
func (w *walk) assigned(target parser.Expr) types.Type {
	value := w.exprs[target.ExprID()]
	fixed := w.base != nil || w.vars[w.path.Root].fixed
	if value == nil {
		if value = w.guessAssignment(target); fixed && types.IsDynamic(value) {
			return types.Never // What cannot be foreseen must not raise an alarm.
		}
	}
	switch {
	case w.base != nil && value == types.Nil && w.clearedSettings[w.key.path]:
		return value
	case w.base != nil:
		return w.narrowByAssignment(w.base, value)
	case fixed && w.symbols[w.path.Root] == types.Nil:
		return w.stored(value)
	case fixed && !w.tua && value == types.Nil:
		return w.symbols[w.path.Root]
	case fixed:
		return w.narrowByAssignment(w.symbols[w.path.Root], value)
	case w.shared() && (types.AllPrimitive(value) || w.vars[w.path.Root].whole != nil && types.IsDynamic(value)):
		return w.unknown()
	}
	return value
}

func (w *walk) meet(id bind.FlowID, node *bind.Flow) types.Type {
	key := w.key
	key.flow = id
	if t := w.flow.cache.get(key); t != nil {
		return t
	}
	w.depth++
	t := w.typeAt(w.Inputs(node)[0])
	if node.Kind == bind.FlowJoin {
		for _, input := range w.Inputs(node)[1:] {
			t = w.merge(t, w.typeAt(input))
		}
	} else if w.base != nil || len(w.root.Writes) > 0 {
		t = w.aroundLoop(key, node, t)
	}
	w.depth--
	if w.steps <= longestWalk {
		w.remember(key, t)
	}
	return t
}

func (w *walk) remember(key flowKey, t types.Type) {
	w.flow.cache.set(key, t)
	if w.flow.looping > 0 {
		w.flow.provisional = append(w.flow.provisional, key)
	}
}

func (w *walk) aroundLoop(key flowKey, node *bind.Flow, entry types.Type) types.Type {
	mark, outerHead := len(w.flow.provisional), w.head
	w.flow.looping++
	w.head = entry
	w.remember(key, entry)
	t := entry
	for _, input := range w.Inputs(node)[1:] {
		t = w.merge(t, w.typeAt(input))
	}
	w.flow.looping--
	w.head = outerHead
	for _, provisional := range w.flow.provisional[mark:] {
		w.flow.cache.set(provisional, nil)
	}
	w.flow.provisional = w.flow.provisional[:mark]
	return t
}

// merge joins the types of two branches, and goes back to the declared name when they add up to it.
func (w *walk) merge(a, b types.Type) types.Type {
	if a == b || b == types.Never {
		return a
	}
	declared := w.base
	if declared == nil && (w.vars[w.path.Root].fixed || len(w.root.Writes) == 0) {
		declared = w.symbols[w.path.Root]
	}
	if declared != nil && (a == declared || b == declared) && declared != types.Nil {
		return declared
	}
	joined := w.joinValues(a, b)
	if _, named := declared.(*types.Named); named && joined.ID() == w.sys.Expand(declared).ID() {
		return declared
	}
	return joined
}

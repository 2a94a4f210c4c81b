package infer

import (
	"slices"
	"strings"

	"tua/analysis/internal/bind"
	"tua/analysis/internal/types"
	"tua/parser"
)

// argument is one value passed to a call.
type argument struct {
	expr parser.Expr
	typ  types.Type // nil until it is evaluated
	// spread is set for a value that has no expression of its own: a later result of expr.
	spread bool
	// receiver is set for the value before the colon, and for a table called through `__call`.
	receiver bool
}

// callSite is a call being checked.
type callSite struct {
	*parser.Call
	args []argument
	// open is set when any number of further values may follow args.
	open bool
	// discarded is set for a call statement, whose results need not be inferred.
	discarded bool
}

// call checks a call and returns its results.
func (c *checker) call(e *parser.Call, discarded bool) types.Values {
	base := len(c.argStack)
	callee, receiver := c.callee(e)
	if signature := c.librarySignature(e, callee); signature != nil {
		callee = c.record(e.Callee, signature)
		defer signature.Results() // Once the check is over, a result must not lead back into it.
	}
	if receiver.expr != nil {
		c.argStack = append(c.argStack, receiver)
	}
	for _, arg := range e.Args {
		c.argStack = append(c.argStack, argument{expr: arg})
	}
	top := len(c.argStack)
	site := c.spareSites.take()
	*site = callSite{Call: e, args: c.argStack[base:top:top], discarded: discarded}
	results, special := c.intrinsic(site, callee)
	if !special {
		results = c.callValue(site, callee)
	}
	c.argStack = c.argStack[:base]
	c.spareSites.put(site)
	return results
}

func (c *checker) callValue(site *callSite, callee types.Type) types.Values {
	switch t := c.usable(site.Callee, site.Callee.Extent(), c.sys.Expand(callee), false).(type) {
	case *types.Func:
		return c.callFunction(site, t)
	case *types.Dynamic:
		if c.justFoundString(site.Callee) {
			c.reportUnusable(site.Callee, site.Callee.Extent(), types.String, Called)
		}
		if t.Hint == nil {
			c.evaluateArguments(site, nil)
			return types.Values{Rest: t}
		}
		return c.callLikely(site, t.Hint)
	case *types.Union:
		return c.callUnion(site, t)
	case *types.Table, *types.Readonly:
		handler, known := c.sys.Metamethod(t, "__call")
		if handler != nil {
			site.args = append([]argument{{expr: site.Callee, typ: types.Any, receiver: true}}, site.args...)
			if f, ok := handler.(*types.Func); ok {
				return c.callFunction(site, f)
			}
			return c.callLikely(site, types.Likely(handler))
		}
		if table, ok := t.(*types.Table); ok && (c.isPlainTable(site.Callee) || table.Module != "" && !table.Open && table.Base == nil && (known || table.Meta == nil)) {
			c.note(Unusable{Site: siteOf(site.Callee), Use: Called, Type: table, Evident: c.evident(site.Callee)})
		} else if ok && !c.tua && table.Base != nil {
			c.evaluateArguments(site, nil)
			return types.Values{Types: []types.Type{types.Loose(table)}, Rest: types.Any} // How class libraries construct.
		}
	case *types.Named:
		if c.isLibraryTable(site.Callee, t) {
			c.note(Unusable{Site: siteOf(site.Callee), Use: Called, Type: types.AnyTable})
		}
		// A subclass is made in its own way, so only the class's own signatures count.
		for _, operator := range c.sys.Def(t).Operators {
			if f, ok := operator.Result.(*types.Func); ok && operator.Name == construction && !c.tua {
				return c.callFunction(site, f)
			}
		}
		if declared := c.sys.Operators(t, "__call"); declared != nil {
			c.evaluateArguments(site, nil)
			return types.Values{Types: []types.Type{declared[0].Result}, Rest: types.Any}
		}
	}
	c.evaluateArguments(site, nil)
	return types.AnyValues
}

// isLibraryTable reports whether e names a library, such as `string` or `love.graphics`, that the file gives no metatable.
func (c *checker) isLibraryTable(e parser.Expr, class *types.Named) bool {
	s, path := c.Symbol(bind.Root(e)), c.GlobalPath(e)
	if class.Path != types.BuiltinPath || s == nil || s.HasMetatable || s.Exposure == bind.Passed {
		return false
	}
	isLibrary := class.Name == path+"lib" || class.Name == path && strings.HasPrefix(path, "love.")
	return isLibrary && !c.definedAnywhere(bind.GlobalSpace.Key(path))
}

// callLikely calls a dynamic value. Its hint gives hints for the results.
func (c *checker) callLikely(site *callSite, hint types.Type) types.Values {
	c.evaluateArguments(site, nil)
	f, ok := hint.(*types.Func)
	if !ok || site.discarded {
		return types.AnyValues
	}
	results := f.Results().Map(func(t types.Type) types.Type { return types.Loose(types.Bindings{Params: f.TypeParams}.Apply(t)) })
	results.Rest = types.Any
	return results
}

// callUnion calls one of several functions, as a method of one of several classes is.
func (c *checker) callUnion(site *callSite, union *types.Union) types.Values {
	c.evaluateArguments(site, nil)
	var lists []types.Values
	for _, member := range union.Members {
		f, ok := member.(*types.Func)
		if !ok || len(f.TypeParams) > 0 || len(f.Overloads) > 0 {
			return types.AnyValues
		}
		lists = append(lists, f.Results())
	}
	if len(site.args) > 0 && site.args[0].receiver {
		site.args[0].typ = types.Any // Each function gets only its own kind of receiver.
	}
	if c.tua {
		for _, member := range union.Members {
			if f := member.(*types.Func); c.countFits(site, f) && c.firstMismatch(site, f) >= 0 {
				c.reportArguments(site, f)
				break
			}
		}
	}
	results, _ := c.joinResults(lists)
	return results
}

func (c *checker) callFunction(site *callSite, f *types.Func) types.Values {
	if c.isReplaced(f) {
		return c.callLikely(site, f)
	}
	var chosen *types.Func
	if len(f.Overloads) > 0 {
		var unsure bool
		if chosen, unsure = c.chooseOverload(site, f); unsure {
			return c.callLikely(site, chosen)
		}
	} else if chosen = c.specialize(site, f, true); chosen != nil && !c.checkArguments(site, chosen) && len(f.TypeParams) > 0 {
		chosen = nil
	}
	if chosen == nil || site.discarded && chosen.Infer != nil {
		return types.AnyValues
	}
	results := chosen.Results()
	if results.At(0) == types.Never && !f.Builtin && c.compilerStops() {
		return types.AnyValues // Only `error` itself ends a branch.
	}
	if builtForOther(site, results.At(0)) {
		return results.Map(types.Loose)
	}
	if f.Builtin && c.tua && !f.KeepsNil && f.Name != "tonumber" && slices.ContainsFunc(results.Types, types.HasNil) {
		return results.Map(looseIfNilable)
	}
	return results
}

// looseIfNilable serves the results of built-ins in Tua, which promises nothing of when they give nil.
// Its programs use them unguarded.
func looseIfNilable(t types.Type) types.Type {
	if types.HasNil(t) {
		return types.Loose(t)
	}
	return t
}

// specialize evaluates the arguments for one signature, and returns it with its type arguments filled in.
// It returns nil when they cannot be inferred, and then reports why if loud is set.
func (c *checker) specialize(site *callSite, f *types.Func, loud bool) *types.Func {
	if len(f.TypeParams) == 0 {
		c.evaluateArguments(site, f)
		return f
	}
	inference := c.sys.NewInference(f.TypeParams)
	c.evaluateValues(site, inference.ApplyFunc(f))
	learn := func(callbacks bool) {
		for i, arg := range site.args {
			if param, ok := f.ParamAt(i); ok && arg.typ != nil && isCallback(arg) == callbacks {
				inference.From(param.Type, arg.typ)
			}
		}
	}
	learn(false)
	c.evaluateCallbacks(site, inference.ApplyFunc(f))
	learn(true)
	for i, arg := range inference.Args {
		if arg != nil {
			inference.Args[i] = c.stored(arg)
		}
	}
	if conflict := inference.Conflict; conflict != nil {
		if !c.tua && !f.Builtin && conflict.Second != types.Nil && c.startsWithDeclaredContainer(site) {
			return inference.ApplyFunc(f) // What the container holds is settled, and the rest must suit it.
		}
		if !c.tua || f.Builtin {
			return types.Bindings{Params: f.TypeParams}.ApplyFunc(f)
		}
		if loud && c.checkCount(site, f) {
			at := Site{c.conflictingArgument(site, conflict).Extent(), site.Call}
			conflict.First, conflict.Second = types.Freeze(conflict.First), types.Freeze(conflict.Second)
			c.note(GenericConflict{at, f, *conflict})
		}
		return nil
	}
	if loud && c.tua && !f.Builtin && !f.FromDoc && c.countFits(site, f) {
		c.checkInferable(site, f)
	}
	if loud && (c.tua || !f.Builtin) && !c.checkBounds(boundCheck{f.TypeParams, inference.Args, siteOf(site.Call)}) {
		return nil
	}
	return inference.ApplyFunc(f)
}

// checkInferable notes a type parameter of the results that no argument says anything of. To us it is `any`.
func (c *checker) checkInferable(site *callSite, f *types.Func) {
	for _, unbound := range f.TypeParams {
		erase, mentioned := types.Bindings{Params: []*types.TypeParam{unbound}}, site.open
		for i := range site.args {
			param, ok := f.ParamAt(i)
			mentioned = mentioned || ok && erase.Apply(param.Type) != param.Type
		}
		if !mentioned && slices.ContainsFunc(f.Results().Types, func(t types.Type) bool { return erase.Apply(t) != t }) {
			c.note(CompilerRefuses{Uninferred{siteOf(site.Call), f, unbound}})
			return
		}
	}
}

func (c *checker) startsWithDeclaredContainer(site *callSite) bool {
	switch first := c.sys.Expand(site.args[0].typ).(type) {
	case *types.Table:
		return first.Origin == types.Declared && first.Value != nil
	case *types.Named:
		return len(first.Args) > 0
	}
	return false
}

func (c *checker) conflictingArgument(site *callSite, conflict *types.Conflict) parser.Node {
	for _, arg := range site.args {
		if types.Widen(arg.typ).ID() == conflict.Second.ID() {
			return arg.expr
		}
	}
	return site.Call
}

func isCallback(arg argument) bool {
	_, ok := arg.expr.(*parser.Function)
	return ok && !arg.receiver
}

// evaluateArguments types the arguments that have no type yet, in the context of f, which may be nil.
func (c *checker) evaluateArguments(site *callSite, f *types.Func) {
	c.evaluateValues(site, f)
	c.evaluateCallbacks(site, f)
}

func expectedArgument(f *types.Func, i int) types.Type {
	if f == nil {
		return nil
	}
	param, _ := f.ParamAt(i)
	return param.Type
}

func (c *checker) evaluateValues(site *callSite, f *types.Func) {
	for i, last := 0, len(site.args)-1; i <= last; i++ {
		arg := site.args[i]
		switch {
		case arg.typ != nil || isCallback(arg):
		case i < last || !parser.IsMultiValued(arg.expr):
			site.args[i].typ = c.expr(arg.expr, expectedArgument(f, i))
		default:
			values := c.spread(arg.expr, expectedArgument(f, i))
			site.args[i].typ, site.open = values.At(0), values.Rest != nil
			if len(values.Types) == 0 && values.Rest != nil {
				site.args[i].spread = true // It may be no value at all.
			}
			for _, t := range values.Types[min(1, len(values.Types)):] {
				site.args = append(site.args, argument{expr: arg.expr, typ: t, spread: true})
			}
		}
	}
}

func (c *checker) evaluateCallbacks(site *callSite, f *types.Func) {
	for i, arg := range site.args {
		if arg.typ == nil {
			site.args[i].typ = c.expr(arg.expr, expectedArgument(f, i))
		}
	}
}

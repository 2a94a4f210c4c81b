package infer

import (
	"slices"
	"strings"

	"tua/analysis/internal/types"
	"tua/parser"
)

// checkArguments reports arguments that do not suit a signature, and returns whether they do.
func (c *checker) checkArguments(site *callSite, f *types.Func) bool {
	if f.Untyped || c.countFits(site, f) && c.firstMismatch(site, f) < 0 {
		c.hintNilArguments(site, f)
		for i := 0; f.FromDoc && !f.Builtin && i < len(site.args); i++ {
			if param, ok := f.ParamAt(i); ok {
				c.expectNumber(site.args[i].expr, param.Type, func() subject { return argumentOf(site, f, i) })
			}
		}
		return true
	}
	if c.checkCount(site, f) {
		c.reportArguments(site, f)
	}
	return false
}

func (c *checker) hintNilArguments(site *callSite, f *types.Func) {
	for i, arg := range site.args {
		if param, ok := f.ParamAt(i); ok && !c.tua && types.HasNil(arg.typ) && !arg.spread && !param.Optional && !c.sys.Fits(types.Nil, param.Type, types.Strict) {
			c.mayBeNil(Passed, arg.expr, arg.expr.Extent())
		}
	}
}

// isReplaced reports whether the project defines a built-in function anew, so that its declaration may not hold.
func (c *checker) isReplaced(f *types.Func) bool {
	if !f.Builtin || f.Name == "" || f.Method {
		return false
	}
	replaced, known := c.replaced[f]
	if !known {
		replaced = c.Defined(f.Name) || !c.tua && c.definedElsewhere(f.Name)
		c.replaced[f] = replaced
	}
	return replaced
}

// required returns how many arguments a function needs.
func (c *checker) required(f *types.Func) int {
	n := len(f.Params)
	for n > 0 && c.sys.Omissible(f.Params[n-1]) {
		n--
	}
	return n
}

// counted returns how many arguments count against the most that f takes.
func (c *checker) counted(site *callSite, f *types.Func) int {
	n := len(site.args)
	if n == 0 {
		return 0
	}
	last := site.args[n-1]
	if call, ok := last.expr.(*parser.Call); ok && !last.receiver {
		if last.typ == types.Nil && !last.spread {
			return n - 1 // It may return nothing at all.
		}
		// Only the results of a Tua function are surely as many as they seem.
		if source, ok := c.exprs[call.Callee.ExprID()].(*types.Func); ok && c.tua && !f.Builtin && !site.open && !source.Builtin && !source.FromDoc {
			return n
		}
	}
	for n > 0 && site.args[n-1].spread {
		n--
	}
	return n
}

func (c *checker) tooFew(site *callSite, f *types.Func) bool {
	return !site.open && len(site.args) < len(f.Params) && len(site.args) < c.required(f)
}

func (c *checker) tooMany(site *callSite, f *types.Func) bool {
	return f.Vararg == nil && len(site.args) > len(f.Params) && c.counted(site, f) > len(f.Params)
}

func (c *checker) countFits(site *callSite, f *types.Func) bool {
	return f.Untyped || !c.tooFew(site, f) && !c.tooMany(site, f)
}

// checkCount reports too few or too many arguments, and returns whether their types are still worth checking.
func (c *checker) checkCount(site *callSite, f *types.Func) bool {
	if c.countFits(site, f) || c.damage.breaks(site.Call, c.fn.bound) {
		return true
	}
	hasReceiver := len(site.args) > 0 && site.args[0].receiver
	if c.tooFew(site, f) {
		c.note(MissingArgument{Site{site.ArgSpan, site.Call}, f, len(site.args), f.Method && !hasReceiver})
		return false
	}
	hidden := 0
	if hasReceiver && len(f.Params) > 0 && (f.Method || f.Params[0].Name == "self" || f.Builtin && strings.HasPrefix(f.Name, "string.")) {
		hidden = 1
	}
	c.note(SurplusArgument{
		Site: Site{site.args[len(f.Params)].expr.Extent(), site.Call}, Callee: f,
		Most: len(f.Params) - hidden, Given: c.counted(site, f) - hidden,
		Optional: c.required(f) < len(f.Params), CountsReceiver: hasReceiver && hidden == 0,
	})
	return !c.tua && f.Builtin // They ignore what they do not need.
}

// argumentOf is the place that the argument at index i is for.
func argumentOf(site *callSite, f *types.Func, i int) subject {
	what := Subject{Role: AsArgument, Number: i + 1, Call: site.Call, Callee: f}
	if i < len(f.Params) {
		what.Name = f.Params[i].Name
	}
	if site.args[i].receiver {
		what.Role = AsReceiver
	} else if i >= len(f.Params) && site.args[0].receiver {
		what.Number--
	}
	return subject{Subject: what, certain: f.Builtin}
}

// firstMismatch returns the index of the first argument that does not fit, or -1.
func (c *checker) firstMismatch(site *callSite, f *types.Func) int {
	for i := range site.args {
		if got, want, checked := c.argumentTypes(site, f, i); checked && !c.sys.Fits(got, want, c.mode) {
			return i
		}
	}
	return -1
}

// argumentTypes returns what is left to compare of an argument, after what the callee is known to tolerate.
func (c *checker) argumentTypes(site *callSite, f *types.Func, i int) (got, want types.Type, checked bool) {
	arg := site.args[i]
	param, ok := f.ParamAt(i)
	got, want = c.asWritten(arg.expr, arg.typ), param.Type
	switch {
	case !ok || f.Untyped || got == want || types.IsDynamic(got) || types.IsDynamic(want):
		return got, want, false
	case arg.receiver && f.Method:
		return got, want, false
	case arg.spread && (param.Optional && (!c.tua || f.Builtin) || site.open && !c.tua) && !c.passesOwnVarargs(arg, f):
		return got, want, false
	case f.Builtin:
		got = c.coerced(arg.expr, got, want, f)
	case !c.tua && got == types.False && c.sys.Omissible(param):
		return got, want, false
	case !c.tua && len(param.TestedFields) > 0:
		got = c.withTestedFields(got, param)
	}
	return got, want, true
}

// withTestedFields gives a table the fields that it lacks and the callee is ready to miss. Comments often leave out their `?`.
func (c *checker) withTestedFields(got types.Type, param types.Param) types.Type {
	for range param.TestedFields {
		table, isTable := got.(*types.Table)
		m := c.sys.Compare(got, types.WithoutNil(param.Type), c.mode)
		if !isTable || m == nil || !slices.Contains(param.TestedFields, m.Missing) || table.Field(m.Missing) != nil {
			break
		}
		got = table.With(types.Field{Name: m.Missing, Type: types.Any})
	}
	return got
}

// changesItsTable lists the built-ins that must not be given a read-only view.
var changesItsTable = map[string]bool{
	"table.insert": true, "table.remove": true, "table.sort": true, "table.clear": true, "rawset": true, "setmetatable": true,
}

// coerced returns the part of an argument's type that a built-in does not convert for itself.
func (c *checker) coerced(e parser.Expr, got, want types.Type, f *types.Func) types.Type {
	if c.sys.Fits(got, want, types.Strict) {
		return got
	}
	wanted := c.sys.Expand(want)
	takes := func(t types.Type) bool { return c.sys.Fits(t, wanted, types.Strict) }
	converts := false
	rest := types.Map(c.sys.Expand(got), func(member types.Type) types.Type {
		if view, ok := member.(*types.Readonly); ok && !changesItsTable[f.Name] {
			return view.Inner
		}
		switch param, _ := member.(*types.TypeParam); {
		case param != nil && param.Bound == nil,
			member == types.Number && takes(types.String) && (!c.tua || !f.Key.IsHelper()),
			member == types.String && c.sys.Overlaps(wanted, types.String),
			types.Primitive(member) == types.String && !c.tua && takes(types.Number) && c.mayBeNumeral(member, e),
			!c.tua && member != types.Nil && types.WithoutNil(wanted) == types.Boolean && (types.HasNil(wanted) || !c.evident(e)):
			converts = true
			return types.Never
		}
		return member
	})
	if converts && !c.tua {
		return types.Never
	}
	if rest.ID() == c.sys.Expand(got).ID() {
		return got
	}
	return rest
}

func (c *checker) reportArguments(site *callSite, f *types.Func) {
	for i, arg := range site.args {
		got, want, checked := c.argumentTypes(site, f, i)
		if !checked || c.sys.Fits(got, want, c.mode) {
			continue
		}
		what := argumentOf(site, f, i)
		if present := types.WithoutNil(want); present != types.Never && got != types.Nil && !types.HasNil(c.sys.Expand(got)) {
			want = present
		}
		if arg.spread {
			c.expectAt(arg.expr, got, want, what)
		} else {
			c.expect(arg.expr, got, want, what)
		}
		if arg.receiver || f.Method && !site.args[0].receiver {
			return // Every later argument is off by one.
		}
	}
}

// mismatchBeforeCallbacks is firstMismatch while a function literal still waits for the signature that is to type it.
func (c *checker) mismatchBeforeCallbacks(site *callSite, f *types.Func) int {
	waiting := slices.IndexFunc(site.args, func(arg argument) bool { return arg.typ == nil })
	if waiting < 0 || len(f.TypeParams) > 0 {
		return -1
	}
	before := *site
	before.args = site.args[:waiting]
	return c.firstMismatch(&before, f)
}

// passesOwnVarargs reports whether a Lua function hands on its `...`, whose type a comment gives, to another `...`.
func (c *checker) passesOwnVarargs(arg argument, f *types.Func) bool {
	_, isVararg := arg.expr.(*parser.Vararg)
	return isVararg && !c.tua && !f.Builtin && f.Vararg != nil
}

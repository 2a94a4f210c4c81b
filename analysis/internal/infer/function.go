package infer

import (
	"slices"

	"tua/analysis/internal/bind"
	"tua/analysis/internal/types"
	"tua/parser"
)

type bodyState uint8

const (
	waiting bodyState = iota
	running
	finished
)

// function is a function of the file being checked.
type function struct {
	bound      *bind.Func // nil in a protocol
	typ        *types.Func
	state      bodyState
	scope      typeScope
	class      *class
	owner      types.Type // the LuaCATS class that it is a member of, or nil
	overridden *types.Func

	self   types.Type
	params []types.Type // as the body sees them
	typed  []bool       // whether each is annotated
	vararg types.Type

	declared *types.Values // the results that returns are checked against; nil when they are inferred
	adopted  bool          // declared comes from the context
	listed   int           // how many results its comment lists, when it is sure to list them all
	returned []types.Values
}

// functionContext is what the place of a function says about it.
type functionContext struct {
	name  string
	doc   *parser.Doc
	scope typeScope
	self  types.Type  // the receiver in the body of a method; nil for other functions
	want  *types.Func // the type it must have, or nil
	// owner is the LuaCATS class that it is a member of, and overridden the function of a parent that it replaces.
	owner      types.Type
	overridden *types.Func
	// paramsOnly is set when want gives the parameters their types and asks for no results.
	paramsOnly bool
	// final is set for a local function that is never replaced.
	final bool
}

var noDoc = &parser.Doc{}

// deepestBodies bounds how many bodies may be checked inside one another to infer results.
const deepestBodies = 60

// functionValue returns the type of a function literal that stands where want is expected.
func (c *checker) functionValue(node *parser.Function, want types.Type, context functionContext) types.Type {
	if node.Body == nil {
		return types.Any
	}
	if context.doc == nil {
		context.doc = c.docFor(node)
	}
	self := context.scope.self
	if self == nil {
		self = c.fn.scope.self
	}
	context.scope = typeScope{self: self, params: slices.Concat(c.fn.scope.params, context.scope.params)}
	if want != nil {
		for _, member := range types.Members(c.sys.Expand(want)) {
			f, ok := member.(*types.Func)
			context.paramsOnly = context.paramsOnly || member == types.AnyFunction
			if ok && context.want != nil || ok && len(f.Overloads) > 0 {
				context.want = nil // Which one is meant cannot be told.
				break
			}
			if ok && !f.Untyped {
				context.want = f
			}
		}
	}
	f := c.signature(node, context)
	f.class = c.fn.class
	c.exprs[node.ID] = f.typ
	return f.typ
}

// signature builds the type of a function, and leaves its body for later.
func (c *checker) signature(node *parser.Function, context functionContext) *function {
	f := &function{self: context.self, owner: context.owner, overridden: context.overridden, vararg: types.Any}
	key := c.key(0).Derive(context.name)
	if node.Body != nil {
		f.bound = c.FuncOf(node)
		c.funcs[f.bound.Index], key = f, c.key(f.bound.Key)
	}
	doc := context.doc
	if doc == nil {
		doc = noDoc
	}
	f.typ = &types.Func{Key: key, Owner: c.unit, Name: context.name, Builtin: c.builtin, Method: context.self != nil, NoDiscard: doc.NoDiscard}
	if f.scope, f.typ.TypeParams = c.withParams(context.scope, key, node.Generics); len(node.Generics) == 0 {
		f.scope, f.typ.TypeParams = c.withParams(context.scope.inDoc(), key, doc.Generics)
		f.scope.doc = false
	}
	c.checkDocGenerics(doc, f.typ.Method)
	c.checkDocParams(node, doc)
	if doc.Deprecated != nil {
		f.typ.Deprecated, f.typ.Reason = true, doc.Deprecated.Text
	}
	c.parameters(f, node, doc, context.want)
	c.declareResults(f, node, doc, context)
	for _, written := range doc.Overloads {
		f.typ.Overloads = append(f.typ.Overloads, c.overload(f, written))
	}
	if c.damage.explains(node.ParamSpan) {
		f.typ.Untyped = true
	}
	return f
}

// checkDocGenerics notes the forms of `@generic` that Tua's compiler does not take.
func (c *checker) checkDocGenerics(doc *parser.Doc, isMethod bool) {
	for _, param := range doc.Generics {
		switch {
		case !c.tua:
		case isMethod:
			c.flaw(GenericMethod, param.Name, param.Name.Text, "")
		case param.Bound != nil:
			c.flaw(BoundInComment, param.Name, param.Name.Text, "")
		}
	}
}

func (c *checker) overload(f *function, written *parser.FunctionType) *types.Func {
	overload := c.resolveFunction(written, f.scope.inDoc())
	overload.Name, overload.TypeParams, overload.Method = f.typ.Name, f.typ.TypeParams, f.typ.Method
	if f.typ.Method && (len(overload.Params) == 0 || overload.Params[0].Name != "self") {
		overload.Params = slices.Insert(overload.Params, 0, f.typ.Params[0])
	}
	return overload
}

func docParam(doc *parser.Doc, name string) *parser.DocParam {
	for i := range doc.Params {
		if doc.Params[i].Name.Text == name {
			return &doc.Params[i]
		}
	}
	return nil
}

func (c *checker) parameters(f *function, node *parser.Function, doc *parser.Doc, want *types.Func) {
	t := f.typ
	if t.Method {
		t.Params = make([]types.Param, 0, len(node.Params)+1)
		self := types.Param{Name: "self", Type: types.Any, Optional: !c.tua && len(doc.Params) == 0}
		if named, ok := f.self.(*types.Named); ok && (c.builtin || named.Def != nil && named.Def.Nominal) {
			self.Type, self.Optional = named, false
		}
		if written := docParam(doc, "self"); written != nil && len(t.TypeParams) > 0 && !c.tua {
			self.Type = c.resolve(written.Type, f.scope.inDoc()) // So that a constructor gives the class that it is called on.
		}
		t.Params = append(t.Params, self)
	}
	t.Params = slices.Grow(t.Params, len(node.Params))
	f.params, f.typed = make([]types.Type, len(node.Params)), make([]bool, len(node.Params))
	documented := 0
	for i, binding := range node.Params {
		param := c.parameter(f, binding, docParam(doc, binding.Name.Text), want)
		f.params[i], f.typed[i] = param.inside, param.annotated
		if param.annotated {
			documented++
		}
		t.Params = append(t.Params, param.Param)
	}
	if rest := node.Vararg; rest != nil {
		if annotation := c.annotation(rest, docParam(doc, "..."), f.scope); annotation != nil {
			f.vararg = annotation
			documented++
		} else if want != nil && want.Vararg != nil && len(want.Params) <= len(t.Params) {
			f.vararg = want.Vararg
		}
		t.Vararg = f.vararg
	}
	t.FromDoc = !c.tua && (documented > 0 || len(doc.Returns) > 0 && len(node.Params) == 0 || c.builtin)
	t.Untyped = !c.tua && !t.FromDoc || documented == 0 && len(doc.Returns) == 0 && node.Results == nil && len(doc.Overloads) > 0 && !c.builtin
	if t.FromDoc && !c.builtin && documented < len(node.Params) && t.Vararg == nil {
		t.Vararg = types.Any // A comment that leaves parameters out says nothing of how many there are.
	}
}

type parameterType struct {
	types.Param
	inside    types.Type
	annotated bool
}

func (c *checker) parameter(f *function, binding *parser.Binding, doc *parser.DocParam, want *types.Func) parameterType {
	p := parameterType{Param: types.Param{Name: binding.Name.Text, Type: types.Any, Optional: true}, inside: types.Any}
	if t := c.annotation(binding, doc, f.scope); t != nil {
		p.Type, p.inside, p.annotated = t, t, true
		optional := binding.Optional || doc != nil && doc.Optional
		if optional && binding.Default == nil {
			p.inside = types.Optional(t)
		}
		// Comments often leave out the `?` of a parameter that the code is ready to miss.
		sloppy := binding.Type == nil && !c.builtin && (types.IsDynamic(t) || !c.tua && c.Symbols[c.Declared(binding)].Tested)
		if p.Optional = optional || sloppy || binding.Default != nil; p.Optional {
			p.Type = types.Optional(t)
		}
		if !c.tua && !c.builtin {
			p.TestedFields = c.TestedOnParam[c.Declared(binding)]
		}
	} else if want != nil {
		if given, ok := want.ParamAt(len(f.typ.Params)); ok {
			p.Type, p.inside = given.Type, given.Type
		}
	} else if i := len(f.typ.Params); f.overridden != nil && i < len(f.overridden.Params) {
		// Under another name, or with a test of its own, a parameter may be meant for something else.
		if given := f.overridden.Params[i]; given.Name == p.Name && p.Name != "self" && !c.Symbols[c.Declared(binding)].Tested {
			p.inside = given.Type
		}
	}
	if binding.Default != nil && types.HasNil(p.inside) && bind.KindOf(binding.Default) != bind.NilValue {
		p.inside = types.WithoutNil(p.inside)
	}
	return p
}

// annotation returns the type that a parameter is given natively or by a comment, or nil.
func (c *checker) annotation(binding *parser.Binding, doc *parser.DocParam, scope typeScope) types.Type {
	var commented types.Type
	if doc != nil {
		commented = c.resolve(doc.Type, scope.inDoc())
	}
	if binding.Type == nil {
		return commented
	}
	t := c.resolve(binding.Type, scope)
	if commented != nil && (doc.Optional || binding.Optional || binding.Default != nil) {
		c.laterDocs = append(c.laterDocs, docCheck{types.Optional(t), types.Optional(commented), binding.Type})
	} else if commented != nil {
		c.laterDocs = append(c.laterDocs, docCheck{t, commented, binding.Type})
	}
	return t
}

// docCheck is a native annotation and the comment that must agree with it.
type docCheck struct {
	native, commented types.Type
	at                parser.Node
}

func (c *checker) checkAgreement(d docCheck) {
	if !c.equivalent(d.native, d.commented) {
		c.note(DocConflict{siteAt(d.at), d.native, d.commented})
	}
}

func (c *checker) declareResults(f *function, node *parser.Function, doc *parser.Doc, context functionContext) {
	var commented types.Values
	for _, result := range doc.Returns {
		if t := c.resolve(result.Type, f.scope.inDoc()); result.Variadic {
			commented.Rest = t
		} else {
			commented.Types = append(commented.Types, t)
		}
	}
	switch want := context.want; {
	case node.Results != nil:
		results := c.resolveResults(node.Results, f.scope)
		f.declared = new(results)
		for i := range min(len(commented.Types), len(results.Types)) {
			c.laterDocs = append(c.laterDocs, docCheck{results.Types[i], commented.Types[i], node.Results.Types[i]})
		}
	case len(doc.Returns) > 0 || c.builtin:
		if commented.Rest == nil && len(doc.Malformed) == 0 && !slices.ContainsFunc(commented.Types, types.IsDynamic) {
			f.listed = len(commented.Types)
		}
		if commented.Rest == nil && !c.builtin && returnsMore(f.bound, len(commented.Types)) {
			commented.Rest = types.Any
		}
		f.declared = new(commented)
	case want != nil && !context.paramsOnly && want.Infer == nil && !types.IsDynamic(want.Results().At(0)):
		results := want.Results().Map(types.Widen)
		f.declared, f.adopted = new(results), true
	}
	switch {
	case f.declared != nil:
		f.typ.SetResults(*f.declared)
	case f.bound == nil:
	case slices.ContainsFunc(f.bound.Returns, func(r *parser.Return) bool { return len(r.Values) > 0 }):
		f.typ.SetResults(types.AnyValues)
		f.typ.Infer = func() { c.force(f) }
	case f.bound.End == bind.Unreachable && len(f.bound.Returns) == 0 && !f.typ.Method:
		f.typ.SetResults(types.One(types.Never))
	case !c.tua && (!context.final || len(node.Body.Stmts) == 0) || f.bound.End == bind.Unreachable || c.damage.reshaped && c.damage.explains(node.Span):
		f.typ.SetResults(types.AnyValues) // It may be a stub, or a hook that is replaced.
	}
	f.typ.Raises = f.bound != nil && f.bound.End == bind.Unreachable && len(f.bound.Returns) == 0
	f.typ.AllOrNothing = f.bound != nil && allOrNothing(f.bound)
}

// returnsMore reports whether a function may return more values than its comment lists.
func returnsMore(fn *bind.Func, listed int) bool {
	return fn == nil || len(fn.Returns) == 0 || slices.ContainsFunc(fn.Returns, func(r *parser.Return) bool {
		n := len(r.Values)
		return n > listed || n > 0 && parser.IsMultiValued(r.Values[n-1])
	})
}

// allOrNothing reports whether each return gives either a lone nil or the same number of other values.
func allOrNothing(fn *bind.Func) bool {
	full := 0
	for _, r := range fn.Returns {
		if !slices.ContainsFunc(r.Values, func(e parser.Expr) bool { return bind.KindOf(e) != bind.NilValue }) {
			continue
		}
		if full != 0 && full != len(r.Values) || bind.KindOf(r.Values[0]) == bind.BooleanValue ||
			slices.ContainsFunc(r.Values, func(e parser.Expr) bool { return bind.KindOf(e) == bind.NilValue }) {
			return false
		}
		full = len(r.Values)
	}
	return full > 1
}

package infer

import (
	"context"
	"slices"

	"tua/analysis/internal/bind"
	"tua/analysis/internal/diag"
	"tua/analysis/internal/types"
	"tua/parser"
)

// checker is the state of one check of one file.
type checker struct {
	*bind.File
	*Result
	*names
	sys  *types.System
	unit *types.Unit
	ctx  context.Context

	tua     bool
	mode    types.Mode
	builtin bool // the file is a built-in declaration file

	funcs   []*function // by bind.Func.Index; nil until the function is met
	fn      *function   // the one being checked
	nesting int         // how many bodies are being checked inside one another
	bodies  int         // how many have been begun
	steps   int         // statements checked, or -1 once the check is cancelled
	needed  parser.Expr // the latest value that was asked for as an operand

	overBudget bool // it has been noted

	vars    []variable // by symbol
	flow    flowState
	classes map[*types.Def]*class
	globals map[string]types.Type // what this file assigns, by dotted name
	casts   map[int32]parser.TypeExpr
	damage  damage

	argStack    []argument // the arguments of the calls being checked
	spareSites  spares[callSite]
	spareValues spares[fewValues]
	room        *scratch

	namespaces      map[string]*Interface         // of `import type NS`; nil for a module that is not known
	docValues       map[*types.Def]*types.Table   // the table that carries the methods of a LuaCATS class
	grown           map[*types.Table]bool         // the tables that got fields after their constructor
	instanceOf      map[*types.Table]*types.Table // the class table of each instance
	wasNarrowed     map[parser.ID]bool            // the fields whose type a guard or assignment changed
	protected       map[bind.SymbolID]types.Type  // the later results of `pcall`, as they are when it succeeds
	clearedSettings map[bind.PathID]bool          // the settings of `love.conf` that are given nil
	nilHinted       map[nilHint]bool

	// These wait until every type and result is known.
	laterBounds  []boundCheck
	laterDocs    []docCheck
	laterClasses []*class

	asCompiler
	memo
}

// memo holds answers that are worked out once, when first needed.
type memo struct {
	moduleNames       map[string]*bind.Require  // by the local that holds the module
	writeKinds        map[string]bind.ValueKind // by field name
	suggestions       map[string]string         // by undefined name
	keys              map[string]bool           // of the file's constructors
	dictionaries      map[candidates]*diag.Dictionary
	tags              map[unionField]map[string][]types.Type
	unionMembers      map[unionField]unionLookup // of large unions
	localNames        map[string]bool
	indexedTables     map[types.Key]bool // the constructors whose fields the file may replace under computed keys
	testedTypes       map[*parser.Is]types.Type
	replaced          map[*types.Func]bool // whether the project defines a built-in anew
	loveVersionTested *bool
	parameterGetsMeta *bool
}

// variable is what is known of a symbol beside its type.
type variable struct {
	initial   types.Type // its type where it is declared, which may be narrower
	whole     types.Type // the union of all that a Lua variable is ever given
	fixed     bool       // it keeps its type, and assignments are checked
	busy      bool
	entered   bool // a global that has been looked up
	undefined bool
}

// File checks one file. It fails only when ctx is cancelled.
func File(ctx context.Context, in Input, env Env) (*Result, error) {
	in.Bound.Prefetch()
	c := newChecker(ctx, in, env)
	c.run()
	c.addRefusals(ctx)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if in.Focus == nil {
		c.release()
	}
	return c.Result, nil
}

func newChecker(ctx context.Context, in Input, env Env) *checker {
	syntax, room := in.Bound.Syntax, scratches.Get().(*scratch)
	c := &checker{
		File: in.Bound,
		Result: &Result{
			Input:     in,
			Interface: &Interface{DocTypes: map[string]*types.Def{}},
			expected:  map[parser.ID]types.Type{},
			scope:     map[string]types.Type{},
		},
		unit:            &types.Unit{},
		ctx:             ctx,
		tua:             syntax.Options.Kind != parser.Lua,
		mode:            types.Lenient,
		funcs:           make([]*function, len(in.Bound.Funcs)),
		vars:            borrow(&room.vars, len(in.Bound.Symbols)),
		room:            room,
		flow:            newFlowState(in.Bound, room),
		classes:         map[*types.Def]*class{},
		globals:         map[string]types.Type{},
		casts:           in.Bound.Casts(),
		damage:          findDamage(in.Bound),
		namespaces:      map[string]*Interface{},
		docValues:       map[*types.Def]*types.Table{},
		grown:           map[*types.Table]bool{},
		instanceOf:      map[*types.Table]*types.Table{},
		wasNarrowed:     map[parser.ID]bool{},
		protected:       map[bind.SymbolID]types.Type{},
		clearedSettings: map[bind.PathID]bool{},
		nilHinted:       map[nilHint]bool{},
		asCompiler:      asCompiler{callStatements: map[parser.ID]bool{}},
		memo: memo{
			writeKinds:   map[string]bind.ValueKind{},
			tags:         map[unionField]map[string][]types.Type{},
			unionMembers: map[unionField]unionLookup{},
			suggestions:  map[string]string{},
			testedTypes:  map[*parser.Is]types.Type{},
			replaced:     map[*types.Func]bool{},
		},
	}
	if in.Summary {
		c.exprs, c.symbols = borrow(&room.exprs, int(syntax.IDs)), borrow(&room.symbols, len(in.Bound.Symbols))
	} else {
		c.exprs, c.symbols = make([]types.Type, syntax.IDs), make([]types.Type, len(in.Bound.Symbols))
	}
	if c.tua {
		c.mode = types.Strict
	}
	c.ownDocTypes = c.Interface.DocTypes
	c.names = newNames(in.Builtins, env, c.ownDocTypes)
	c.sys = types.NewSystem(c.names, types.NewBudget(ctx, len(syntax.Text)))
	c.sys.IgnoreEnums = c.tua
	return c
}

func (c *checker) run() {
	main := &function{bound: c.Funcs[0], vararg: types.Any}
	c.funcs[0], c.fn = main, main
	c.declareTypes()
	c.checkBody(main)
	if c.Input.Focus != nil {
		c.checkAround(*c.Input.Focus)
		return
	}
	for i := 1; i < len(c.funcs); i++ {
		if f := c.funcs[i]; f != nil && f.state == waiting && (!c.Input.Summary || c.addsToInterface(f.bound)) {
			c.checkBody(f)
		}
	}
	for _, k := range c.laterClasses {
		c.checkClass(k)
	}
	for _, use := range c.laterBounds {
		c.checkBounds(use)
	}
	for _, pair := range c.laterDocs {
		c.checkAgreement(pair)
	}
	c.checkDocs()
	c.export(main)
	c.noteOverBudget(parser.Span{})
	c.Facts = slices.DeleteFunc(c.Facts, func(f Fact) bool { return c.damage.explains(f.Where().Span) })
	c.separateTentative()
}

// cancelled reports, now and then, whether nobody waits for the result any more.
func (c *checker) cancelled() bool {
	if c.steps >= 0 {
		if c.steps++; c.steps%256 == 0 && c.ctx.Err() != nil {
			c.steps = -1
		}
	}
	return c.steps < 0
}

// noteOverBudget records the first place at which a question about types was cut short.
func (c *checker) noteOverBudget(at parser.Node) {
	if c.sys.Budget.Refusals > 0 && !c.overBudget {
		c.overBudget = true
		c.note(OverBudget{siteAt(at)})
	}
}

// evident reports whether the kind of a value can be read off the text of it and of the locals it names.
func (c *checker) evident(e parser.Expr) bool {
	for range 8 {
		s := c.Symbol(e)
		if s == nil {
			break
		}
		if s.Kind != bind.Local && s.Kind != bind.LocalFunction || len(s.Writes) > 0 {
			return false
		}
		if e = s.Init; e == nil {
			return len(s.Stmt.(*parser.Local).Values) == 0
		}
	}
	kind := bind.KindOf(e)
	return kind != bind.UnknownValue && kind != bind.ArithmeticValue
}

// DottedName returns a name with at most room of the names before it, as in `a.b:c`, and "" for any other expression.
func DottedName(e parser.Expr, room int) string {
	switch e := e.(type) {
	case *parser.Name:
		return e.Text
	case *parser.Field:
		separator := "."
		if e.Colon {
			separator = ":"
		}
		if room > 0 {
			if object := DottedName(e.Object, room-1); object != "" {
				return object + separator + e.Name.Text
			}
		}
		return e.Name.Text
	}
	return ""
}

func (c *checker) key(local uint32) types.Key { return types.Key{Path: c.Input.Path, Local: local} }

func (c *checker) docFor(node parser.Node) *parser.Doc {
	if len(c.Syntax.Docs) == 0 {
		return nil
	}
	return c.Syntax.DocFor(node.Extent().Start)
}

package pointsto

import (
	"slices"
)

// termID names a term of one code. Zero is the term with no value.
type termID = int32

// op is what a term computes, or what an effect does.
type op uint8

// The terms. The letters are the fields of term that each uses.
const (
	opConstant    op = iota // a: Flags
	opObject                // a: site
	opStandIn               // the table that a class is written as, in the eyes of the function that it is given to
	opFunction              // a: function
	opParam                 // a: function; b: position
	opVararg                // a: function
	opLocal                 // a: local
	opGlobal                // c: name
	opModule                // a: bind.RequireKind; c: the name as written
	opTypeName              // c: a name in a LuaCATS comment
	opMember                // a.c
	opElement               // a[?]
	opKey                   // a key of a
	opEither                // a or b
	opArithmetic            // a + b
	opInstance              // an instance of a
	opInstanceVia           // an instance of a, whose metatable is a.c
	opMetatable             // the metatable of a
	opCall                  // a(operands), or a:c(operands)
	opResult                // result b of the call a

	opAssign       // local a = b
	opStore        // a.c = b
	opStoreElement // a[c] = b
	opStoreGlobals // a global, named by the pattern c, for each key of a; its value is b
	opDefineType   // the LuaCATS name c stands for b
	opReturn       // function a has b as result c
	opOwn          // function a is a method of b
	opPerform      // the call a passes its arguments
	opInherit      // a takes members from b
	opAbsorb       // instances of a start as b
	opCopy         // the fields of b are copied into a
	opDerive       // b went into making the class a
	opMake         // the call b made the class a
	opEscape       // a is handed to code that cannot be seen
	ops
)

// traits qualify a term.
type traits uint16

const (
	onSelf    traits = 1 << iota // its value depends on the self of the function that it is in
	onParam                      // or on another of that function's parameters
	isMethod                     // a call with a colon
	forwards                     // a call whose last argument is `...`
	spreads                      // a call whose last argument is a call
	makes                        // a call that makes a class
	byNumber                     // an element whose key is surely a number
	isSibling                    // a module whose name is computed, but ends in the name of a file nearby
	isQuiet                      // a global that need not exist
	perCall                      // an effect that runs for each call of its function

	dependent = onSelf | onParam
)

// term is an expression or an effect.
type term struct {
	op      op
	count   uint8 // of a call's operands, which start at b
	traits  traits
	a, b, c int32
}

// field says what one of the fields a, b and c of a term refers to, where that is renumbered in a slice.
type field uint8

const (
	isTerm field = iota + 1
	isLocal
	isName
)

var layouts = [ops][3]field{
	opLocal:        {isLocal},
	opGlobal:       {2: isName},
	opModule:       {2: isName},
	opTypeName:     {2: isName},
	opMember:       {isTerm, 0, isName},
	opElement:      {isTerm},
	opKey:          {isTerm},
	opEither:       {isTerm, isTerm},
	opArithmetic:   {isTerm, isTerm},
	opInstance:     {isTerm},
	opInstanceVia:  {isTerm, 0, isName},
	opMetatable:    {isTerm},
	opCall:         {isTerm, 0, isName},
	opResult:       {isTerm},
	opAssign:       {isLocal, isTerm},
	opStore:        {isTerm, isTerm, isName},
	opStoreElement: {isTerm, isTerm, isTerm},
	opStoreGlobals: {isTerm, isTerm, isName},
	opDefineType:   {0, isTerm, isName},
	opReturn:       {0, isTerm},
	opOwn:          {0, isTerm},
	opPerform:      {isTerm},
	opInherit:      {isTerm, isTerm},
	opAbsorb:       {isTerm, isTerm},
	opCopy:         {isTerm, isTerm},
	opDerive:       {isTerm, isTerm},
	opMake:         {isTerm, isTerm},
	opEscape:       {isTerm},
}

// code is the terms of one file, or the slice of them that other files can feel.
type code struct {
	terms    []term
	operands []termID
	names    []string // the first is empty
	effects  []effect
	// assigned holds, for each local, its latest opAssign. Field c of that leads to the one before.
	assigned  []termID
	sites     []site // the first stands for the table of globals
	functions []function
}

// effect is a term that changes something, with the function that it is in.
type effect struct{ term, function int32 }

// site is a place that makes a table.
type site struct {
	key       uint32
	name      string
	annotated bool // it is the LuaCATS class of that name
	declared  bool // it is given methods
}

// function is the part of a function that its callers need.
type function struct {
	key       uint32
	name      string
	params    []string
	colon     bool
	method    bool // it takes self, and is stored in a table where it is declared
	variadic  bool
	annotated bool
	// returned are the opReturn effects, if any result depends on a parameter. They are then evaluated for each call.
	returned []termID
	// delegates are the tables that it looks its second argument up in, as an `__index` function does.
	delegates []termID
	// computes is set when it has other results too, and compares when those are for keys that it names.
	computes, compares bool
	// keeps lists the parameters that it stores in a table of its own, as `class.super = parent` does.
	keeps []kept
}

type kept struct{ param, name int32 }

func (f *function) equal(other *function) bool {
	return f.key == other.key && f.name == other.name && f.colon == other.colon && f.method == other.method && f.variadic == other.variadic &&
		f.annotated == other.annotated && f.computes == other.computes && f.compares == other.compares &&
		slices.Equal(f.params, other.params) && slices.Equal(f.returned, other.returned) &&
		slices.Equal(f.delegates, other.delegates) && slices.Equal(f.keeps, other.keeps)
}

func (c *code) clone() *code {
	return &code{
		terms: slices.Clone(c.terms), operands: slices.Clone(c.operands), names: slices.Clone(c.names), effects: slices.Clone(c.effects),
		assigned: slices.Clone(c.assigned), sites: c.sites, functions: slices.Clone(c.functions),
	}
}

func (c *code) equal(other *code) bool {
	if c == other {
		return true
	}
	if !slices.Equal(c.terms, other.terms) || !slices.Equal(c.operands, other.operands) || !slices.Equal(c.names, other.names) ||
		!slices.Equal(c.effects, other.effects) || !slices.Equal(c.sites, other.sites) || len(c.functions) != len(other.functions) {
		return false
	}
	for i := range c.functions {
		if !c.functions[i].equal(&other.functions[i]) {
			return false
		}
	}
	return true
}

func (c *code) argumentsOf(call *term) []termID { return c.operands[call.b : call.b+int32(call.count)] }

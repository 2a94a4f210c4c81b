package pointsto

import (
	"sync/atomic"

	"tua/analysis/internal/types"
)

// Mode says how a value stands to its object.
type Mode uint8

// The modes.
const (
	Itself   Mode = iota // the table or function
	Instance             // an instance of the class
	Family               // the class, an instance, or one of a descendant, as `self` is
)

// Value is one thing that an expression may be.
type Value struct {
	*Object
	Mode Mode

	alone [1]*Value // so that the set of this value needs no memory of its own
}

// Alone returns the set of this value.
func (v *Value) Alone() Set { return Set{Values: v.alone[:]} }

// Object is all the tables that one place makes, a LuaCATS class, a function, or something that a library declares.
type Object struct {
	// Key is the same in every revision. For a constructor or a function, it is the key of its type too.
	Key  types.Key
	Name string // of the variable or field that first held it; may be empty
	// Annotated is set for a LuaCATS class, whose Name is then the name of that type.
	Annotated bool
	isGlobals bool
	Function  *Function
	Type      types.Type // set for what a library declares

	library *Library
	itself  Value
	*shape  // nil for a function of the project
}

func newObject(o *Object) *Object {
	o.itself.Object, o.itself.alone[0] = o, &o.itself
	if o.Function == nil {
		if o.shape == nil {
			o.shape = &shape{}
		}
		for i := range o.others {
			v := &o.others[i]
			v.Object, v.Mode, v.alone[0] = o, Mode(i+1), v
		}
	}
	return o
}

// As returns the value of o in a mode. Only the project's tables have instances.
func (o *Object) As(mode Mode) *Value {
	if mode == Itself || !o.IsTable() {
		return &o.itself
	}
	return &o.others[mode-1]
}

// IsTable reports whether o is a table or class of the project.
func (o *Object) IsTable() bool { return o.Function == nil && o.library == nil }

// IsClass reports whether o is a table that is given methods, or a LuaCATS class.
func (o *Object) IsClass() bool { return o.IsTable() && o.declared }

// shape is what the project does to a table.
type shape struct {
	others   [2]Value // its Instance and its Family
	slots    byName[*slot]
	named    Set // all that is stored under names, unless it is a class
	parents  []edge
	children []edge
	// hidden says why it may have members that are not listed: the doubts of a parent that cannot be seen.
	hidden Flags
	// filled is the same for a table that fields are copied from.
	filled Flags

	keyed    bool // it is written under a computed key that may be a string
	declared bool // a class place made it, or it was given a method
	receives bool // a method is called on the table itself, so it is more than a mixin
	template bool // a function that makes classes returns it for each of them

	views    [2]atomic.Pointer[view] // without and with its descendants
	watchers []*view                 // whose relatives include it
}

// edge leads to an object that members are also looked for in, or back.
type edge struct {
	*Object
	kind edgeKind
}

type edgeKind uint8

const (
	inherited edgeKind = iota
	// absorbed leads to the constructor that an instance starts from, whose own parents do not count.
	absorbed
	// made leads from a class to the template that it was made of.
	made
	// passed leads to a parent that some caller gave. Those of a template belong to other classes than this one.
	passed
)

// slot is one named member of one object.
type slot struct {
	name  *name
	owner *Object
	// own is what is stored in the table itself, and instance what is stored through self or an instance.
	own, instance Set
	isOwn         bool // something, if only nil, is stored in the table itself
	isInstance    bool
	// hides is set when it stands in for what its ancestors' instances hold, as a class's link to its parent does.
	hides   bool
	writers []*unit
}

// name is all that is known under one member name.
type name struct {
	text  string
	slots []*slot
	// stray is what is stored under the name in values of which nothing is known.
	stray Set
	// origins has Outside if that is among what any of its slots holds.
	origins Flags
	typed   cell // what the LuaCATS name stands for
	// number is scattered over its range, to place the name in a byName.
	number uint32
	// mentioned is set when some summary's effects have it.
	mentioned bool
	// late is set when its slots are not among those of their owners. See Summary.plain.
	late bool
	// loose is set when it is stored through a value that may be something else than it seems.
	loose bool
	// outside is set when it is used on a value from outside, so that such values are known to have it.
	outside bool

	lookups  []*lookup
	guessers readers
}

func (s *slot) key() *name { return s.name }

// Function is one function of the project.
type Function struct {
	Object *Object
	// Index is its place among the functions of its file, as in bind.File.Funcs.
	Index int

	unit    *unit
	code    *function
	params  []cell
	vararg  cell
	owners  cell // the family of each table that it is a method of
	results [trackedResults]cell
	// perCall are the effects that run for each call, with that call's arguments.
	perCall []termID
	// related are the parameters that those make parents, mixins or copies of each other.
	related parameters
	callers readers
	called  bool // some call is known to reach it
}

// trackedResults is how many results of a function are told apart.
const trackedResults = 3

// Path returns the file that declares it.
func (f *Function) Path() string { return f.unit.path }

// ParamNames returns the names of the parameters, starting with an implicit self.
func (f *Function) ParamNames() []string { return f.code.params }

// HasImplicitSelf reports whether it is declared with a colon.
func (f *Function) HasImplicitSelf() bool { return f.code.colon }

// TakesSelf reports whether its first parameter is self, written or not.
func (f *Function) TakesSelf() bool { return len(f.code.params) > 0 && f.code.params[0] == "self" }

// IsVariadic reports whether it takes `...`.
func (f *Function) IsVariadic() bool { return f.code.variadic }

// IsAnnotated reports whether it has a doc comment or is written in Tua, so that its file knows a better type for it.
func (f *Function) IsAnnotated() bool { return f.code.annotated }

// Owners returns the family of each table that it is declared as a method of.
func (f *Function) Owners() Set { return f.owners.set() }

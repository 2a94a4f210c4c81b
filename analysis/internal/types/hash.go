package types

// Hasher sums up types by content, so that a recheck which changes nothing that others can see is noticed.
// A type that another unit owns is covered by that unit's hash, and is not entered.
type Hasher struct {
	unit *Unit
	sum  uint64
	seen map[any]uint64
	todo []any // what has been seen, and whose contents are yet to be added
}

// NewHasher returns a Hasher for the types of unit.
func NewHasher(unit *Unit) *Hasher { return &Hasher{unit: unit, seen: map[any]uint64{}} }

// Sum returns the hash of all that was added.
func (h *Hasher) Sum() uint64 {
	// Contents wait in a queue, since a chain of tables may be as long as the file.
	for i := 0; i < len(h.todo); i++ { //nolint:intrange // The list grows.
		switch item := h.todo[i].(type) {
		case *TypeParam:
			h.Type(item.Bound)
		case *Union:
			h.list(item.Members)
		case *Named:
			h.list(item.Args)
		case *Table:
			h.table(item)
		case *Func:
			h.function(item)
		case *Def:
			h.def(item)
		}
	}
	h.todo = h.todo[:0]
	return h.sum
}

// Text adds a string.
func (h *Hasher) Text(text string) { h.sum = mixText(h.sum, text) }

func (h *Hasher) number(n uint64) { h.sum = mix(h.sum, n) }

func (h *Hasher) flags(flags ...bool) {
	var bits uint64
	for _, flag := range flags {
		if bits <<= 1; flag {
			bits |= 1
		}
	}
	h.number(bits)
}

// enter adds a reference to something with contents, which are added once, later.
func (h *Hasher) enter(item any, owner *Unit) {
	if owner != nil && owner != h.unit {
		h.number(owner.Hash)
		return
	}
	order, ok := h.seen[item]
	if !ok {
		order = uint64(len(h.seen))
		h.seen[item], h.todo = order, append(h.todo, item)
	}
	h.number(order)
}

// Type adds a type, which may be nil.
func (h *Hasher) Type(t Type) {
	if t == nil {
		h.number(0)
		return
	}
	h.number(t.ID())
	switch t := t.(type) {
	case *Dynamic:
		h.Type(t.Hint)
		h.number(uint64(t.Why))
	case *Literal:
		h.flags(t.Fresh)
		h.Type(t.Wider)
	case *Readonly:
		h.Type(t.Inner)
	case *TypeParam:
		h.enter(t, nil)
	case *Union:
		if t.twin == nil {
			h.list(t.Members)
		} else {
			h.enter(t, nil)
		}
	case *Named:
		if len(t.Args) > 0 {
			h.enter(t, nil)
		}
		h.Def(t.Def)
	case *Table:
		h.enter(t, t.Owner)
	case *Func:
		h.enter(t, t.Owner)
	}
}

func (h *Hasher) list(list []Type) {
	h.number(uint64(len(list)))
	for _, t := range list {
		h.Type(t)
	}
}

func (h *Hasher) table(t *Table) {
	h.number(uint64(len(t.Fields))<<8 | uint64(t.Origin))
	for _, field := range t.Fields {
		h.Text(field.Name)
		h.Type(field.Type)
		h.flags(field.Optional, field.Deprecated, field.Added, field.Typed)
		h.number(uint64(field.Visibility))
	}
	h.list([]Type{t.Index, t.Value, t.Base, t.Meta})
	h.list(t.Items)
	h.flags(t.List, t.Fresh, t.Enum, t.Open)
	h.Text(t.Name)
	h.Text(t.Global)
	h.Text(t.Module)
}

func (h *Hasher) function(f *Func) {
	h.Text(f.Name)
	h.Text(f.Reason)
	h.typeParams(f.TypeParams)
	h.number(uint64(len(f.Params)))
	for _, param := range f.Params {
		h.Text(param.Name)
		h.Type(param.Type)
		h.flags(param.Optional)
		for _, name := range param.TestedFields {
			h.Text(name)
		}
	}
	results := f.Results()
	h.list(results.Types)
	h.list([]Type{f.Vararg, results.Rest})
	for _, field := range f.Keyed {
		h.Text(field.Name)
		h.Type(field.Type)
	}
	for _, overload := range f.Overloads {
		h.Type(overload)
	}
	h.flags(f.Method, f.Untyped, f.FromDoc, f.Builtin, f.AllOrNothing, f.Raises, f.NoDiscard, f.Deprecated)
}

func (h *Hasher) typeParams(params []*TypeParam) {
	h.number(uint64(len(params)))
	for _, param := range params {
		h.Type(param)
	}
}

// Def adds a definition, which may be nil.
func (h *Hasher) Def(d *Def) {
	if d == nil {
		h.number(0)
		return
	}
	h.Text(d.Name)
	h.enter(d, d.Owner)
}

func (h *Hasher) def(d *Def) {
	h.number(uint64(d.Kind))
	h.typeParams(d.Params)
	h.Type(d.Target)
	for _, members := range d.Members {
		h.Type(members)
	}
	h.list(d.Parents)
	h.list(d.Implements)
	for _, op := range d.Operators {
		h.Text(op.Name)
		h.list([]Type{op.Operand, op.Result})
	}
	h.flags(d.Enum, d.Nominal, d.Closed, d.Partial)
}

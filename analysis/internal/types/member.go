package types

// Member is the outcome of looking a name up in a type.
type Member struct {
	Field      // Type is nil when nothing is known of the name
	Found bool // it is a named member, as against a key of a dictionary or one that a function may supply
	Open  bool // a name that is not found may still be there
	// Hidden is set when it is open because something that it inherits from or is filled by cannot be seen.
	Hidden bool
	In     *Table // the table that has it
	Def    *Def   // the class that has it, if any
}

// search is one walk up the bases, parents and metatables of a type.
type search struct {
	*System
	steps  int
	open   bool // a class on the way takes any member
	hidden bool
	loose  bool // the walk has passed something unknown, which may override what comes after
}

// visitor sees each table with the arguments of the class that it belongs to, and ends the walk by returning true.
// It is no field of the search, since it would then have to live on the heap.
type visitor func(t *Table, def *Def, args Bindings) bool

func (w *search) walk(t Type, def *Def, args Bindings, visit visitor) bool {
	if w.steps++; w.steps > deepestAncestor*4 || !w.Budget.charge() {
		w.hidden = true
		return false
	}
	switch t := w.Expand(t).(type) {
	case *Table:
		return visit(t, def, args) || w.behind(t, visit)
	case *Named:
		return w.class(t, visit)
	case *Readonly:
		return w.walk(t.Inner, def, args, visit)
	case *TypeParam:
		if t.Bound != nil {
			return w.walk(t.Bound, nil, Bindings{}, visit)
		}
	case *Dynamic:
		if t.Hint != nil {
			w.hidden, w.loose = true, true
			return w.walk(t.Hint, nil, Bindings{}, visit)
		}
	case *Literal:
		return w.walk(w.resolver.StringLibrary(), nil, Bindings{}, visit)
	case Basic:
		if t == String {
			return w.walk(w.resolver.StringLibrary(), nil, Bindings{}, visit)
		}
	}
	w.hidden = true
	return false
}

// behind walks what a table takes members from: its base, then its metatable.
func (w *search) behind(t *Table, visit visitor) bool {
	w.hidden = w.hidden || t.Open
	if t.Base != nil && w.walk(t.Base, nil, Bindings{}, visit) {
		return true
	}
	if t.Meta == nil {
		return false
	}
	index, known := w.metaField(t.Meta, "__index")
	if index == nil {
		w.hidden = w.hidden || !known
		return false
	}
	w.loose = w.loose || IsDynamic(t.Meta)
	return w.walk(index, nil, Bindings{}, visit)
}

func (w *search) class(n *Named, visit visitor) bool {
	def := w.Def(n)
	args := w.bindArgs(def, n)
	for _, members := range def.Members {
		if visit(members, def, args) {
			return true
		}
	}
	for _, parent := range def.Parents {
		if w.walk(args.Apply(parent), nil, Bindings{}, visit) {
			return true
		}
	}
	// The parents that a comment names are surer than what its table's metatable is seen to hold.
	for _, members := range def.Members {
		if w.behind(members, visit) {
			return true
		}
	}
	w.open = w.open || !def.Closed
	return false
}

// metaField reads a field of a metatable as Lua does, without following its own metatable.
// known is false when the metatable may have fields that cannot be seen.
func (s *System) metaField(meta Type, name string) (field Type, known bool) {
	known = !IsDynamic(meta)
	for range deepestAncestor {
		switch t := s.Expand(Likely(meta)).(type) {
		case *Table:
			if f := t.Field(name); f != nil {
				return f.Type, true
			}
			if known = known && !t.Open; t.Base != nil {
				meta = t.Base
				continue
			}
			return nil, known
		case *Named:
			for _, members := range s.Def(t).Members {
				if f := members.Field(name); f != nil {
					return f.Type, true
				}
			}
			if name == "__index" {
				return t, true // A class used as a metatable is nearly always its own index.
			}
		}
		break
	}
	return nil, false
}

// Lookup finds a member of a type that is not a union.
func (s *System) Lookup(t Type, name string) Member {
	switch t := t.(type) {
	case *Table:
		if field := t.Field(name); field != nil {
			return Member{Field: *field, Found: true, In: t}
		}
		if t.Value == nil && t.Base == nil && t.Meta == nil {
			return Member{Open: t.Open, Hidden: t.Open}
		}
	case *Named:
		if def := s.Def(t); def != nil && len(def.Params) == 0 {
			for _, members := range def.Members {
				if field := members.Field(name); field != nil {
					return Member{Field: *field, Found: true, In: members, Def: def}
				}
			}
		}
	case *Dynamic:
		if t.Hint == nil {
			return Member{Open: true, Hidden: true}
		}
	}
	return s.lookupInherited(t, name)
}

func (s *System) lookupInherited(t Type, name string) Member {
	var member Member
	var dictionary Type
	w := search{System: s}
	visit := func(table *Table, def *Def, args Bindings) bool {
		if field := table.Field(name); field != nil {
			member = Member{Field: *field, Found: true, In: table, Def: def}
			member.Type = args.Apply(field.Type)
			return true
		}
		if dictionary == nil && table.Value != nil && !table.List && s.takesKey(args.Apply(table.Index), name) {
			dictionary = args.Apply(table.Value)
		}
		return false
	}
	if !w.walk(t, nil, Bindings{}, visit) {
		if member.Open, member.Hidden = w.open || w.hidden, w.hidden; dictionary != nil {
			member.Type = Optional(dictionary)
		}
	}
	if w.loose && member.Type != nil {
		member.Type = Loose(member.Type)
	}
	return member
}

func (s *System) takesKey(key Type, name string) bool {
	return key == String || s.Fits(&Literal{Value: name}, key, Strict)
}

// EachMember calls yield for every named member of a type that is not a union, nearest first, each name once.
func (s *System) EachMember(t Type, yield func(Member) bool) {
	seen := map[string]bool{}
	w := search{System: s}
	visit := func(table *Table, def *Def, args Bindings) bool {
		for _, field := range table.Fields {
			if !seen[field.Name] {
				seen[field.Name] = true
				field.Type = args.Apply(field.Type)
				if !yield(Member{Field: field, Found: true, In: table, Def: def}) {
					return true
				}
			}
		}
		return false
	}
	w.walk(t, nil, Bindings{}, visit)
}

// EachTable calls yield for every table that a lookup in t searches, nearest first.
func (s *System) EachTable(t Type, yield func(*Table) bool) {
	w := search{System: s}
	w.walk(t, nil, Bindings{}, func(table *Table, _ *Def, _ Bindings) bool { return !yield(table) })
}

// Container is the part of a type that is indexed by computed keys.
type Container struct {
	Index, Value Type // both nil when there is none
	Items        []Type
	List         bool
	Origin       Origin
}

// ContainerOf returns the array or dictionary that a type is or inherits from.
func (s *System) ContainerOf(t Type) Container {
	if table, ok := t.(*Table); ok && (table.Value != nil || table.Base == nil && table.Meta == nil) {
		return Container{table.Index, table.Value, table.Items, table.List, table.Origin}
	}
	if IsUnknown(t) {
		return Container{}
	}
	return s.inheritedContainer(t)
}

func (s *System) inheritedContainer(t Type) Container {
	var found Container
	w := search{System: s}
	visit := func(table *Table, _ *Def, args Bindings) bool {
		if table.Value != nil {
			found = Container{args.Apply(table.Index), args.Apply(table.Value), table.Items, table.List, table.Origin}
		}
		return table.Value != nil
	}
	if w.walk(t, nil, Bindings{}, visit) && w.loose {
		found.Value = Loose(found.Value)
	}
	return found
}

// Metamethod returns the handler that a table's metatable has for an event such as "__add".
// known is false when the value may have a handler that cannot be seen.
func (s *System) Metamethod(t Type, event string) (handler Type, known bool) {
	for range deepestAncestor {
		switch table := s.Expand(t).(type) {
		case *Readonly:
			t = table.Inner
			continue
		case *Table:
			if table.Meta != nil {
				return s.metaField(table.Meta, event)
			}
			if table.Base != nil {
				t = table.Base
				continue
			}
		case *Named:
			return s.classHandler(table, event), false
		}
		break
	}
	return nil, false
}

// classHandler finds a metamethod that a LuaCATS class has as a field, or in the metatable of its own table.
func (s *System) classHandler(n *Named, event string) Type {
	def := s.Def(n)
	if def.Kind != DocClassDef || event == "__call" {
		return nil // The class and its instances share one name, and are called in different ways.
	}
	for _, members := range def.Members {
		if field := members.Field(event); field != nil {
			return field.Type
		}
	}
	return nil
}

// Operators returns the operators of this name that a class declares.
func (s *System) Operators(t Type, event string) []Operator {
	if view, ok := t.(*Readonly); ok {
		t = view.Inner
	}
	n, _ := t.(*Named)
	var found []Operator
	for depth := 0; n != nil && found == nil && depth < deepestAncestor; depth++ {
		def := s.Def(n)
		if def == nil {
			break
		}
		for _, op := range def.Operators {
			if op.Name == event {
				args := s.bindArgs(def, n)
				found = append(found, Operator{event, args.Apply(op.Operand), args.Apply(op.Result)})
			}
		}
		n = s.Parent(n)
	}
	return found
}

// KindName returns what type() gives for a value of an expanded type that is no union, or "" when that is not sure.
func (s *System) KindName(t Type) string {
	switch t := t.(type) {
	case Basic:
		return [...]string{
			Nil: "nil", Boolean: "boolean", True: "boolean", False: "boolean", Number: "number", String: "string",
			AnyTable: "table", AnyFunction: "function", Userdata: "userdata", Thread: "thread",
		}[t]
	case *Literal:
		return "string"
	case *Func:
		return "function"
	case *Readonly:
		return s.KindName(t.Inner)
	case *Table:
		if t.Base == nil || !IsDynamic(t.Base) {
			return "table"
		}
	case *Named:
		if def := s.Def(t); def != nil && (def.Kind == ClassDef || def.Kind == ProtocolDef) {
			return "table"
		}
	}
	return ""
}

// IsPrimitive reports whether an expanded type that is no union is nil, a boolean, a number or a string.
func IsPrimitive(t Type) bool {
	if basic, ok := t.(Basic); ok {
		return basic >= Nil && basic <= String
	}
	_, ok := t.(*Literal)
	return ok
}

// AllPrimitive reports whether every member of an expanded type is primitive.
func AllPrimitive(t Type) bool {
	union, ok := t.(*Union)
	if !ok {
		return IsPrimitive(t)
	}
	if union.coarse != nil {
		return AllPrimitive(union.coarse)
	}
	for _, member := range union.Members {
		if !IsPrimitive(member) {
			return false
		}
	}
	return true
}

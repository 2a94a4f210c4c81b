package infer

// What it means when a type has no member of some name: mostly nothing, since tables are open.

import (
	"tua/analysis/internal/bind"
	"tua/analysis/internal/types"
	"tua/parser"
)

func (c *checker) missingMember(a access, object types.Type, member types.Member) types.Type {
	if t := c.globalMember(a, object); t != nil {
		return t
	}
	if t := c.indexedByFunction(object, a.name.Text); t != nil {
		return t
	}
	if c.Input.Summary {
		return types.Any
	}
	if c.tua && !member.Hidden && c.isDocumentedModule(a.object, object) && !c.writtenAnywhere(a.name.Text) {
		c.note(a.unknown(InDocumentedModule, object, c.nearestMember(object, a.name.Text)))
		return types.Any
	}
	if table, ok := c.unwrap(object).(*types.Table); member.Open || ok && (table.Module == "" || table.Enum && !c.tua) {
		if !member.Hidden && !c.TestsField(a.name.Text) {
			c.reportUnlisted(a, object)
		}
		return types.Any
	}
	switch t := c.unwrap(object).(type) {
	case *types.Named:
		if def := c.sys.Def(t); def.Path == types.BuiltinPath {
			c.reportUnknownBuiltin(a, object, def)
		} else {
			c.reportUnknownOfClass(a, object, def)
		}
	case *types.Table:
		c.reportMissingExport(a, t, false)
	}
	return types.Any
}

// isDocumentedModule reports whether e is a local that holds a required module whose table has a `@class` comment.
func (c *checker) isDocumentedModule(e parser.Expr, t types.Type) bool {
	named, ok := t.(*types.Named)
	s := c.Symbol(e)
	return ok && named.Path == "" && s != nil && s.Init != nil && len(s.Writes) == 0 && c.RequireAt(s.Init) != nil
}

// unwrap returns the class or table whose members a value has.
func (c *checker) unwrap(object types.Type) types.Type {
	switch t := object.(type) {
	case *types.Readonly:
		return c.sys.Expand(t.Inner)
	case *types.TypeParam:
		return c.sys.Expand(orAny(t.Bound))
	case *types.Table:
		if base, ok := t.Base.(*types.Table); ok && base.Module != "" && t.Meta == nil {
			return base
		}
	}
	if types.Primitive(object) == types.String {
		return c.sys.Expand(c.StringLibrary())
	}
	return object
}

// globalNames returns the dotted globals under which the project could define a member of object.
func (c *checker) globalNames(a access, object types.Type) []string {
	var names []string
	if path := c.GlobalPath(a.object); path != "" {
		names = append(names, path)
	}
	if named, ok := c.unwrap(object).(*types.Named); ok && named.Path == types.BuiltinPath {
		return append(names, LibraryGlobal(named.Name))
	}
	if !types.IsUnknown(object) {
		c.sys.EachTable(object, func(t *types.Table) bool {
			if t.Global != "" && (len(names) == 0 || names[0] != t.Global) {
				names = append(names, t.Global)
			}
			return true
		})
	}
	return names
}

// globalMember returns a member that the project adds to a global table, or nil.
func (c *checker) globalMember(a access, object types.Type) types.Type {
	for _, owner := range c.globalNames(a, object) {
		name := owner + "." + a.name.Text
		if owner == "_G" {
			name = a.name.Text
		}
		if c.Defined(name) {
			if t := c.globals[name]; t != nil && len(c.FieldWrites[a.name.Text]) == 1 {
				return t
			}
			return types.Loose(orAny(c.globals[name]))
		}
		if t := c.projectValue(name); t != nil {
			if kind := kindOfType(t); isScalar(kind) && c.isRewritten(a.name.Text, t) || kind == bind.BooleanValue {
				return types.Loose(t)
			}
			return t
		}
		if !types.IsUnknown(object) && c.definedAnywhere(bind.ComputedSpace.Key(owner)) {
			return types.Any
		}
	}
	return nil
}

func (c *checker) reportUnknownOfClass(a access, object types.Type, def *types.Def) {
	if def.Kind == types.DocClassDef && c.TestsField(a.name.Text) {
		return
	}
	fact := a.unknown(InClass, object, c.nearestMember(object, a.name.Text))
	fact.Def = def
	c.note(fact)
}

func (c *checker) reportUnknownBuiltin(a access, object types.Type, def *types.Def) {
	name, library := a.name.Text, LibraryGlobal(def.Name)
	if c.TestsField(name) {
		return
	}
	if reason, removed := c.set.Removed(library + "." + name); removed {
		c.note(Removed{a.site(), reason, true})
		return
	}
	if id := c.Global(library); id != 0 && c.Symbols[id].Exposure == bind.Passed || def.Nominal && c.writtenAnywhere(name) {
		return
	}
	fact := a.unknown(InLibrary, object, "")
	if types.Primitive(object) == types.String {
		if !c.tua && !a.called && !c.evident(a.object) && !c.isBuiltinResult(a.object) {
			return // Reading a field is a way to tell a string from a table.
		}
		if !c.tua && c.writtenAnywhere(name) {
			return // It may be added through the strings' metatable.
		}
		fact.Holder = InString
	}
	if fact.Def, fact.FoundIn = def, otherVersionWith(library, name); fact.FoundIn != "" {
		fact.Tested = c.testsVersion()
	} else {
		fact.Meant, fact.Tested = c.nearestMember(object, name), c.testsLoveVersion()
	}
	c.note(fact)
}

// isBuiltinResult reports whether a value comes straight from a library's or a host's function, whose declared type can be trusted.
func (c *checker) isBuiltinResult(e parser.Expr) bool {
	if s := c.Symbol(e); s != nil && len(s.Writes) == 0 {
		e = s.Init
	}
	call, ok := e.(*parser.Call)
	if !ok {
		return false
	}
	f, ok := c.TypeOf(call.Callee).(*types.Func)
	return ok && f.Builtin && len(f.TypeParams) == 0
}

// definedAnywhere reports whether this file or another adds a key to the project index.
func (c *checker) definedAnywhere(key bind.Key) bool {
	return c.Adds(key) || len(c.env.Definers(key)) > 0
}

// definedElsewhere reports whether another file assigns a dotted global.
func (c *checker) definedElsewhere(global string) bool {
	return len(c.env.Definers(bind.GlobalSpace.Key(global))) > 0
}

// writtenAnywhere reports whether some file assigns a field of this name to a table that it may not own.
func (c *checker) writtenAnywhere(name string) bool {
	return len(c.FieldWrites[name]) > 0 || len(c.env.Definers(bind.FieldSpace.Key(name))) > 0
}

// reportMissingExport reports a name that a required module lacks. Plain Lua may add to a module from anywhere.
func (c *checker) reportMissingExport(a access, module *types.Table, written bool) {
	name := a.name.Text
	if module.Module == "" || !c.tua && (written || c.TestsField(name) || len(c.FieldWrites[name]) > 0) {
		return
	}
	fact := a.unknown(InModule, module, "")
	if fact.Written = written; !written {
		fact.Meant = c.nearestMember(module, name)
	}
	c.note(fact)
}

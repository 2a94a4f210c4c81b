package infer

import (
	"slices"
	"strings"

	"tua/analysis/internal/bind"
	"tua/analysis/internal/diag"
	"tua/analysis/internal/types"
	"tua/parser"
)

// name returns the type of a variable where it is read.
func (c *checker) name(e *parser.Name, want types.Type) types.Type {
	id := c.SymbolOf(e)
	s := &c.Symbols[id]
	switch s.Kind {
	case bind.Super:
		return types.Any
	case bind.Global:
		if c.enterGlobal(id); c.vars[id].undefined {
			c.noteExpected(e, want)
			c.reportUndefined(e, s)
		}
	}
	if s.Path == 0 {
		return orAny(c.vars[id].initial)
	}
	return c.unlessStale(e, s.Path, c.flowType(s.Path, c.FlowAt(e), nil), orAny(c.symbols[id]))
}

// enterGlobal finds what a global is before this file assigns it.
func (c *checker) enterGlobal(id bind.SymbolID) {
	v, s := &c.vars[id], &c.Symbols[id]
	if v.entered {
		return
	}
	v.entered = true
	t := c.builtinGlobal(s.Name)
	switch {
	case s.Name == "_ENV" || s.Name == "" || s.Name == "import" && c.tua:
		t = types.Any
	case t != nil && len(s.Writes) > 0:
		t = types.Loose(t)
	case t != nil:
	case len(s.Writes) > 0:
		return
	case slices.Contains(c.Input.Globals, s.Name) || c.Defined(s.Name) || c.isModuleVariable(s):
		t = types.Any
		if value := c.projectValue(s.Name); value != nil {
			t = types.Loose(value)
		}
	case !c.tua:
		if t = c.projectValue(s.Name); t != nil && isScalar(kindOfType(t)) && otherVersionWith(s.Name, "") != "" {
			t = types.Any // Hosts keep what their version of Lua has dropped, such as `module`.
		}
	}
	if t == nil {
		t, v.undefined = types.Unknown(types.UndefinedGlobal), true
	}
	c.symbols[id], v.initial = t, t
}

// isModuleVariable reports whether s is one of the names that Lua 5.1's `module` sets.
func (c *checker) isModuleVariable(s *bind.Symbol) bool {
	return (s.Name == "_M" || s.Name == "_NAME" || s.Name == "_PACKAGE") && c.EnvironmentAt(s.Decl.Start) != nil
}

func (c *checker) reportUndefined(e *parser.Name, s *bind.Symbol) {
	if c.Input.Summary || c.damage.mentions(e.Text) {
		return
	}
	if reason, removed := c.set.Removed(e.Text); removed {
		if !s.Tested {
			c.note(Removed{Site: siteOf(e), Reason: reason})
		}
		return
	}
	fact := UndefinedName{Site: siteOf(e), Name: e.Text}
	if fact.FoundIn = otherVersionWith(e.Text, ""); fact.FoundIn != "" {
		fact.Tested, fact.MayExist = !c.tua && c.testsVersion(), !c.tua && c.mayExist(e, s)
		c.note(fact)
		return
	}
	switch fact.Meant = c.nearestName(e); {
	case c.set.MoreGlobals():
		fact.MayExist = true
	case c.tua:
		fact.SetElsewhere = fact.Meant == "" && c.definedElsewhere(e.Text)
	default:
		fact.LocalElsewhere = c.isLocalElsewhere(e.Text)
		fact.MayExist = c.EnvironmentAt(e.Start) != nil && !c.EnvironmentAt(e.Start).Module ||
			fact.Meant == "" && !fact.LocalElsewhere && c.mayExist(e, s)
	}
	c.note(fact)
}

// mayExist reports whether a global that nothing defines may be there all the same, or may be missing on purpose.
func (c *checker) mayExist(e *parser.Name, s *bind.Symbol) bool {
	return s.Tested || c.EnvironmentAt(e.Start) != nil
}

// isLocalElsewhere reports whether the name of a global of the file is also that of a local.
func (c *checker) isLocalElsewhere(name string) bool {
	if c.localNames == nil {
		c.localNames = map[string]bool{}
		for i := range c.Symbols {
			// `local unpack = unpack` is no sign that the global was meant to be that local.
			if s := &c.Symbols[i]; s.Kind != bind.Global && c.Global(s.Name) != 0 &&
				(s.Init == nil || !strings.Contains(c.Syntax.Source(s.Stmt)[s.Decl.End-s.Stmt.Extent().Start:], s.Name)) {
				c.localNames[s.Name] = true
			}
		}
	}
	return c.localNames[name]
}

// mostSuggestions bounds the undefined names of one file that get a "did you mean", each of which costs a search.
const mostSuggestions = 200

// nearestName returns the visible name that an undefined one is most likely a slip for, or "".
func (c *checker) nearestName(e *parser.Name) string {
	nearest, asked := c.suggestions[e.Text]
	if asked && (nearest == "" || c.isVisible(nearest, e.Start)) || len(c.suggestions) >= mostSuggestions {
		return nearest
	}
	nearest = diag.Nearest(e.Text, func(yield func(string) bool) {
		for i := 1; i < len(c.Symbols); i++ {
			s := &c.Symbols[i]
			if (s.Kind == bind.Global && len(s.Writes) > 0 || s.Kind != bind.Global && s.Scope.Contains(e.Start)) && !yield(s.Name) {
				return
			}
		}
		c.set.GlobalNames()(yield)
	})
	if nearest == "" && !c.tua {
		nearest = c.env.NearestGlobal(e.Text)
	}
	c.suggestions[e.Text] = nearest
	return nearest
}

func (c *checker) isVisible(name string, offset int32) bool {
	local := false
	for i := range c.Symbols {
		if s := &c.Symbols[i]; s.Name == name && s.Kind != bind.Global {
			if local = true; s.Scope.Contains(offset) {
				return true
			}
		}
	}
	return !local
}

// declaredType is the type that a variable has where nothing is known of the way there, as at the start of a closure.
func (c *checker) declaredType(id bind.SymbolID) types.Type {
	v, s := &c.vars[id], &c.Symbols[id]
	switch {
	case len(s.Writes) == 0:
		return orAny(v.initial)
	case v.fixed && c.symbols[id] == types.Nil:
		return types.Any // Its assignments are what is reported.
	case v.fixed:
		return c.symbols[id]
	case v.whole != nil:
		return v.whole
	case v.busy || s.Kind != bind.Global && v.initial == nil:
		return types.Any
	}
	v.busy = true
	whole, settled := c.wholeType(id)
	if v.busy = false; settled {
		v.whole = whole
	}
	return whole
}

// wholeType joins all that a Lua variable is ever given. settled is false while some of it can only be guessed.
func (c *checker) wholeType(id bind.SymbolID) (whole types.Type, settled bool) {
	s := &c.Symbols[id]
	values := make([]types.Type, 0, len(s.Writes)+1)
	if initial := c.vars[id].initial; initial != nil {
		values = append(values, initial)
	}
	var unseen []bind.Write
	for _, w := range s.Writes {
		if c.exprs[w.Target.ExprID()] == nil && (w.Kind == bind.UnknownValue || w.Kind == bind.TableValue || w.Kind == bind.FunctionValue) {
			c.forceAround(w.Func)
		}
		if t := c.exprs[w.Target.ExprID()]; t != nil && w.Kind != bind.ArithmeticValue {
			values = append(values, t)
		} else {
			unseen = append(unseen, w)
		}
	}
	seen := types.WithoutNil(c.joinValues(values...))
	for _, w := range unseen {
		values = append(values, c.guessWrite(w, id, seen))
	}
	// That it is nil before it is set, or is cleared, says nothing of any one use.
	if whole = types.WithoutNil(c.joinValues(values...)); whole == types.Never {
		whole = types.Any
	}
	if s.Kind == bind.Global && c.contested(s, whole) {
		whole = types.Loose(whole)
	}
	return whole, c.funcs[0].state == finished || len(s.Writes) > mostAlternatives
}

// contested reports whether other files give a global values of another kind than this file does.
func (c *checker) contested(s *bind.Symbol, own types.Type) bool {
	if types.IsDynamic(own) || c.EnvironmentAt(s.Decl.Start) != nil {
		return false
	}
	kind := kindOfType(own)
	if kind == bind.BooleanValue || slices.Contains(c.Input.Globals, s.Name) {
		return true
	}
	if !types.IsPrimitive(own) {
		return false // This file's own table or function wins here.
	}
	return slices.ContainsFunc(c.env.Definers(bind.GlobalSpace.Key(s.Name)), func(d Definer) bool { return kind.Join(d.Kind) != kind })
}

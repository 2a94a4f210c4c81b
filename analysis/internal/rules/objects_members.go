package rules

import (
	"slices"
	"strings"

	"tua/analysis/internal/bind"
	"tua/analysis/internal/diag"
	"tua/analysis/internal/infer"
	"tua/analysis/internal/pointsto"
	"tua/parser"
)

// member reports a member that its value cannot have, where nil would fail or the name is a slip for another.
func (p *objectPass) member(e *parser.Field, parent parser.Node) {
	name := e.Name.Text
	use := pointsto.UseOf(p.File, e, parent)
	evidence := p.EvidenceAt(e)
	if use != 0 && evidence.Written && !evidence.Loose && !p.noted[e.ID] {
		p.misusedMember(e, use)
	}
	if name == "" || evidence.Written && (use != pointsto.Called || evidence.Loose) || p.noted[e.ID] || p.TestsField(name) {
		return
	}
	receiver := p.Of(e.Object)
	found := p.Lookup(receiver.Widened(), name)
	isForeign := p.isFromOutside(receiver, found)
	if len(found.Members) > 0 || found.InLibrary || isForeign && (evidence.Written || len(receiver.Values) == 0) {
		return
	}
	if evidence.Written {
		p.methodOfAnother(e, receiver, found)
		return
	}
	meant := p.nearestMember(receiver, name, !isForeign)
	isSlip := meant != "" && diag.IsTypo(name, meant)
	if !isSlip && (use == 0 || isForeign || !p.mustFail(receiver, found, use)) || !p.isUnheardOf(name, receiver, found) || p.isReassigned(e.Object, receiver) {
		return
	}
	c := say(diag.UnknownMember, likely, "%s has no member %s", p.describe(e.Object, receiver), quoteName(name)).suggesting(e.Name.Span, meant)
	if isSlip || receiver.IsListed() {
		p.report(e.Name.Span, c)
	} else {
		p.undefined = append(p.undefined, undefinedMember{e, c})
	}
}

// undefinedMember is one that the project never defines, on a value that could not be followed.
type undefinedMember struct {
	*parser.Field
	claim
}

// reportUndefined passes over a value that has several. It is more likely from a library that is not here than misused so often.
func (p *objectPass) reportUndefined() {
	type value struct {
		root *bind.Symbol
		text string
	}
	valueOf := func(m undefinedMember) value { return value{p.Symbol(bind.Root(m.Object)), p.Syntax.Source(m.Object)} }
	last, hasSeveral := map[value]string{}, map[value]bool{}
	for _, m := range p.undefined {
		v := valueOf(m)
		hasSeveral[v], last[v] = hasSeveral[v] || last[v] != "" && last[v] != m.Name.Text, m.Name.Text
	}
	for _, m := range p.undefined {
		if !hasSeveral[valueOf(m)] {
			p.report(m.Name.Span, m.claim)
		}
	}
}

// isFromOutside reports whether a value may have members that the project never writes. In a game, the little that
// comes from outside finds its way into every mixture of the game's objects, and says nothing of any one use.
func (p *objectPass) isFromOutside(receiver pointsto.Set, found pointsto.Found) bool {
	isMixture := receiver.Flags&pointsto.Crowded != 0 || receiver.Flags&(pointsto.FromCallers|pointsto.FromContainer) != 0 &&
		slices.ContainsFunc(receiver.Values, func(v *pointsto.Value) bool { return v.Mode != pointsto.Itself && p.ClassOf(v) != nil })
	return found.Open&pointsto.Outside != 0 || receiver.Flags&pointsto.Outside != 0 && (!p.world.IsGame || !isMixture)
}

// isClosed reports whether every member of a value is known.
func isClosed(receiver pointsto.Set, found pointsto.Found) bool {
	return receiver.IsCertain() && found.Open == 0 && len(receiver.Values) > 0
}

// mustFail reports whether a name that the project never writes cannot be on a value at all. Outside a game, callers
// and subclasses that cannot be seen may bring it; and anywhere, a table that is filled by key may be data from a file.
func (p *objectPass) mustFail(receiver pointsto.Set, found pointsto.Found, use pointsto.Use) bool {
	if !p.world.IsGame {
		return isClosed(receiver, found) && !slices.ContainsFunc(receiver.Values, func(v *pointsto.Value) bool {
			return v.Mode == pointsto.Family || v.Annotated || !v.IsTable()
		})
	}
	isOfClass := len(receiver.Values) > 0 && !slices.ContainsFunc(receiver.Values, func(v *pointsto.Value) bool { return p.ClassOf(v) == nil })
	if found.Open&pointsto.FromContainer != 0 && !isOfClass {
		return false
	}
	return use == pointsto.Called || receiver.IsListed() && len(receiver.Values) > 0 && (isOfClass || found.Open == 0)
}

// isUnheardOf reports whether neither a library nor a computed key could give a value a name that the project never writes.
func (p *objectPass) isUnheardOf(name string, receiver pointsto.Set, found pointsto.Found) bool {
	if isClosed(receiver, found) && !p.Mentions(name) {
		return true
	}
	unheardOf, known := p.unheardOf[name]
	if !known {
		unheardOf = !p.Evidence(name).Foreign && !p.Mentions(name) && !p.LibraryHas(name)
		p.unheardOf[name] = unheardOf
	}
	return unheardOf
}

// isReassigned reports whether a value is a primitive by all that is seen, which means that something was missed.
func (p *objectPass) isReassigned(e parser.Expr, receiver pointsto.Set) bool {
	return len(receiver.Values) == 0 && receiver.IsListed() && receiver.Flags&pointsto.String == 0 && bind.KindOf(e) == bind.UnknownValue
}

// methodOfAnother reports a call of a method that only other classes have.
func (p *objectPass) methodOfAnother(e *parser.Field, receiver pointsto.Set, found pointsto.Found) {
	name := e.Name.Text
	if !receiver.IsListed() || len(receiver.Values) == 0 || receiver.Flags&pointsto.Primitives&^pointsto.Boolean != 0 ||
		!receiver.IsCertain() && (!p.world.IsGame || p.isTold(e.Object)) {
		return
	}
	if !p.hasClass(receiver) || slices.ContainsFunc(receiver.Values, func(v *pointsto.Value) bool {
		return v.Type != nil || !p.world.IsGame && (p.ClassOf(v) == nil || v.Mode == pointsto.Family || v.Annotated)
	}) {
		return
	}
	var owners []string
	for _, m := range p.Named(name) {
		// Into a table that is filled from elsewhere may come an option, or the functions of a table that is only a mixin.
		isMethod := m.Owner.IsClass() && p.IsOwn(m) && len(p.Holds(m).Functions()) > 0
		if found.Open != 0 && m.Owner.Type == nil && (!isMethod || p.MayBeMixin(m.Owner)) {
			return
		}
		if isMethod && parser.IsName(m.Owner.Name) && !slices.Contains(owners, m.Owner.Name) {
			owners = append(owners, m.Owner.Name)
		}
	}
	if slices.ContainsFunc(receiver.Values, p.HasUnseenParent) || slices.ContainsFunc(receiver.Values, p.MayCallByKey) {
		return
	}
	c := say(diag.UnknownMember, likely, "%s has no member %s", p.describe(e.Object, receiver), quoteName(name))
	if meant := p.nearestMember(receiver, name, false); meant != "" || len(owners) == 0 {
		c = c.suggesting(e.Name.Span, meant)
	} else {
		c.message += "; it belongs to " + listOwners(owners)
	}
	p.report(e.Name.Span, c)
}

func (p *objectPass) hasClass(values pointsto.Set) bool {
	return slices.ContainsFunc(values.Values, func(v *pointsto.Value) bool { return p.ClassOf(v) != nil })
}

// isTold reports whether the file tests a value or one of its fields, and so may know which of several classes it has.
func (p *objectPass) isTold(e parser.Expr) bool {
	path := p.PathOf(e)
	return path != 0 && p.Paths[path].Guarded
}

func listOwners(owners []string) string {
	const named = 2
	slices.Sort(owners)
	if len(owners) > named+1 {
		return "`" + strings.Join(owners[:named], "`, `") + "` and " + plural(len(owners)-named, "other")
	}
	last := len(owners) - 1
	if last == 0 {
		return "`" + owners[0] + "`"
	}
	return "`" + strings.Join(owners[:last], "`, `") + "` and `" + owners[last] + "`"
}

// describe names a value, and its class if that is sure and says more.
func (p *objectPass) describe(e parser.Expr, values pointsto.Set) string {
	if class := p.className(values); class != "" && values.IsCertain() && class != infer.DottedName(e, 0) {
		return valueName(e) + ", of class `" + class + "`,"
	}
	return valueName(e)
}

// nearestMember returns the member that a name is most likely a slip for, or "".
// With anywhere set, a value that is not certain may be meant to have any member of the project.
func (p *objectPass) nearestMember(receiver pointsto.Set, name string, anywhere bool) string {
	for _, v := range receiver.Values {
		if p.dictionaries[v] == nil {
			p.dictionaries[v] = diag.NewDictionary(func(yield func(string) bool) {
				for _, m := range p.Members(v.Alone()) {
					if !yield(m.Name) {
						return
					}
				}
			})
		}
		if meant := p.dictionaries[v].Nearest(name); meant != "" {
			return meant
		}
	}
	if anywhere && !receiver.IsCertain() && p.world.IsGame {
		if meant := p.NearestName(name); meant != "" && diag.IsTypo(name, meant) {
			return meant
		}
	}
	return ""
}

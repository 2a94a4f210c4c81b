package refs

import (
	"cmp"
	"strings"

	"tua/analysis/internal/bind"
	"tua/analysis/internal/types"
	"tua/parser"
)

type collector struct {
	File
	bound  *bind.File
	wanted func(span parser.Span, name string) bool
	roles  map[parser.ID]Role // of the targets of the assignment being visited
	found  []Occurrence
}

func (c *collector) wants(span parser.Span, name string) bool {
	return name != "" && c.wanted(span, name)
}

func (c *collector) role(e parser.Expr) Role {
	role := cmp.Or(c.roles[e.ExprID()], Read)
	delete(c.roles, e.ExprID())
	return role
}

func (c *collector) visit(node parser.Node) bool {
	switch n := node.(type) {
	case *parser.Assign:
		for _, target := range n.Targets {
			c.roles[target.ExprID()] = Write
		}
	case *parser.CompoundAssign:
		c.roles[n.Target.ExprID()] = Write
	case *parser.FunctionStmt:
		c.roles[n.Target.ExprID()] = Declaration
	case *parser.Binding:
		if id := c.bound.Declared(n); id != 0 && c.wants(n.Name.Span, n.Name.Text) {
			c.variable(n.Name.Span, id, Declaration)
		}
	case *parser.Name:
		if role, id := c.role(n), c.bound.SymbolOf(n); id != 0 && c.wants(n.Span, n.Text) {
			c.variable(n.Span, id, role)
		}
	case *parser.Field:
		c.access(n, n.Object, n.Name)
	case *parser.Index:
		if key, ok := n.Key.(*parser.String); ok {
			c.access(n, n.Object, parser.Ident{Span: bind.Inside(c.bound.Syntax, key), Text: key.Value})
		}
	case *parser.Table:
		c.entries(n)
	case *parser.Call:
		c.signal(n)
	case *parser.Class:
		c.constructor(n)
	case *parser.NamedType:
		c.qualifier(n)
	case *parser.TypeImport:
		if n.Namespace != nil && c.wants(n.Namespace.Span, n.Namespace.Text) {
			c.add(Occurrence{Span: n.Namespace.Span, Name: n.Namespace.Text, Role: Declaration, Kind: Module, Targets: []Target{c.local(0, n.Namespace.Text)}})
		}
	}
	return true
}

func (c *collector) add(o Occurrence) { c.found = append(c.found, o) }

func (c *collector) local(id bind.SymbolID, name string) Target {
	return Target{localSpace, types.Key{Path: c.Result.Input.Path, Local: uint32(id)}, name}
}

func (c *collector) variable(at parser.Span, id bind.SymbolID, role Role) {
	s, t := &c.bound.Symbols[id], c.Result.SymbolType(id)
	o := Occurrence{Span: at, Name: s.Name, Role: role, Kind: Local, Targets: []Target{c.local(id, s.Name)}}
	switch {
	case s.Kind == bind.Global:
		o.Kind, o.Targets[0] = Global, Target{space: globalSpace, name: s.Name}
		if own := c.Result.Environment; own != nil && own.Field(s.Name) != nil {
			o.Targets[0] = Target{memberSpace, own.Key, s.Name}
		}
		if role == Write && at == s.Decl {
			o.Role = Declaration
		}
	case s.Kind == bind.Parameter || s.Kind == bind.Self:
		o.Kind = Parameter
	case s.Kind == bind.Class:
		o.Kind, o.Targets[0] = TypeAlias, Target{typeSpace, types.Key{Path: c.Result.Input.Path}, s.Name}
	case s.Init != nil && c.bound.RequireAt(s.Init) != nil:
		o.Kind = Module
	}
	if _, isFunc := types.Likely(t).(*types.Func); isFunc && (s.Kind == bind.Global || bind.KindOf(s.Init) == bind.FunctionValue) {
		o.Kind, o.Targets = Function, append(o.Targets, ownName(t, s.Name)...)
	}
	c.add(o)
}

// ownName returns the target of a function that is used under the name it was declared with. It ties a local function
// to the field that exports it.
func ownName(t types.Type, name string) []Target {
	f, ok := types.Likely(t).(*types.Func)
	if !ok || f.Name[strings.LastIndexAny(f.Name, ".:")+1:] != name {
		return nil
	}
	return []Target{{functionSpace, f.Key, name}}
}

// qualifier handles the M of the type `M.T`.
func (c *collector) qualifier(t *parser.NamedType) {
	name := t.Qualifier
	if !c.wants(name.Span, name.Text) {
		return
	}
	for i := range c.bound.Symbols {
		if s := &c.bound.Symbols[i]; s.Name == name.Text && s.Init != nil && c.bound.RequireAt(s.Init) != nil {
			c.variable(name.Span, bind.SymbolID(i), Read)
			return
		}
	}
	c.add(Occurrence{Span: name.Span, Name: name.Text, Role: Read, Kind: Module, Targets: []Target{c.local(0, name.Text)}})
}

func (c *collector) typeUses() {
	for _, use := range c.Result.TypeUses {
		role := Read
		if use.Declares {
			role = Declaration
		}
		if use.Member != "" {
			c.declaredMember(use.Span, use.Type, use.Member)
		} else if named, ok := use.Type.(*types.Named); ok && c.wants(use.Span, named.Name) {
			target := Target{typeSpace, types.Key{Path: named.Path}, named.Name}
			c.add(Occurrence{Span: use.Span, Name: named.Name, Role: role, Kind: TypeAlias, Targets: []Target{target}})
		}
	}
}

func (c *collector) requires() {
	for i := range c.bound.Requires {
		r := &c.bound.Requires[i]
		if c.wants(r.Span, r.Name) {
			target := Target{space: moduleSpace, key: types.Key{Path: c.ModulePath(r)}}
			if target.key.Path == "" {
				target.name = r.Name
			}
			c.add(Occurrence{Span: r.Span, Name: r.Name, Role: Read, Kind: Module, Targets: []Target{target}})
		}
	}
}

// signalRoles lists the methods of a signal bus whose first argument names an event.
var signalRoles = map[string]Role{
	"declare": Declaration, "emit": Write,
	"on": Read, "once": Read, "off": Read, "clear": Read, "has": Read, "listeners": Read, "register": Read, "remove": Read,
}

// signal handles an event's name. Buses cannot be told apart, so a name is one event in the whole project.
func (c *collector) signal(call *parser.Call) {
	method, ok := call.Callee.(*parser.Field)
	if !ok || !method.Colon || len(call.Args) == 0 || signalRoles[method.Name.Text] == "" {
		return
	}
	event, ok := call.Args[0].(*parser.String)
	if !ok || !c.wants(event.Span, event.Value) {
		return
	}
	for _, receiver := range c.View.Alternatives(c.Result.TypeOf(method.Object)) {
		if bus, ok := receiver.(*types.Named); ok && bus.IsBuiltin("SignalBus") {
			c.add(Occurrence{
				Span: bind.Inside(c.bound.Syntax, event), Name: event.Value, Role: signalRoles[method.Name.Text], Kind: SignalEvent,
				Targets: []Target{{space: signalSpace, name: event.Value}},
			})
			return
		}
	}
}

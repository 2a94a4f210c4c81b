package libraries

import (
	"slices"
	"strings"

	"tua/analysis/internal/bind"
	"tua/analysis/internal/diag"
	"tua/analysis/internal/graph"
	"tua/analysis/internal/types"
	"tua/parser"
)

var poolHooks = []string{"reset", "dispose"}

// signPool gives the hooks of a pool the type of its objects, where `create` says it outright.
func signPool(s site) *types.Func {
	config := asTable(argument(s.Call, 0))
	create := field(config, "create")
	if create == nil {
		return nil
	}
	var object types.Type
	if literal, ok := create.(*parser.Function); ok && literal.Results != nil && len(literal.Results.Types) > 0 {
		object = s.Resolve(literal.Results.Types[0])
	} else if f, ok := s.TypeOf(create).(*types.Func); ok && len(f.TypeParams) == 0 && f.Infer == nil {
		object = types.Widen(f.Results().At(0))
	}
	if object == nil || object == types.Nil {
		return nil
	}
	options := &types.Table{Key: s.key(config, "options")}
	s.System().EachMember(builtin("ObjectPoolOptions", object), func(option types.Member) bool { options.Add(option.Field); return true })
	options.Add(types.Field{Name: "create", Type: types.AnyFunction})
	for _, name := range poolHooks {
		hook := suggesting(callback(s.key(config, "hook"), types.Param{Name: "object", Type: object}))
		options.Add(types.Field{Name: name, Type: types.Optional(hook), Optional: true})
	}
	f := s.returning(builtin("ObjectPool", object))
	f.TypeParams, f.Params[0].Type = nil, options
	return f
}

func (r *review) pool(call libraryCall) {
	object := typeArgument(r.system, r.TypeOf(call.Call), "ObjectPool", 0)
	for _, name := range poolHooks {
		if hook := field(asTable(argument(call.Call, 0)), name); hook != nil {
			if f, ok := r.TypeOf(hook).(*types.Func); ok && len(f.Params) > 0 && len(f.TypeParams) == 0 {
				if why := r.system.Compare(object, f.Params[0].Type, types.Strict); why != nil {
					r.report(diag.TypeMismatch, head(hook), "`%s` must take the pool's objects: %s", name, why)
				}
			}
		}
	}
}

// acquire reports an object that its local is the last to hold, and that no path gives back to its pool.
func (r *review) acquire(call libraryCall) {
	object, pool := r.localFor(call.Call), r.Symbol(call.receiver())
	if object == nil || pool == nil || len(object.Writes)+len(pool.Writes) > 0 {
		return
	}
	if made, _ := r.callOf(pool.Init); made.name != "objectPool" {
		return
	}
	for _, taken := range r.takings()[object] {
		if (taken.pool == nil || taken.pool == pool) && r.mayFollow(taken.at, call.Call) {
			return
		}
	}
	for _, cleared := range r.takings()[pool] {
		if cleared.pool == pool && r.mayFollow(cleared.at, call.Call) {
			return
		}
	}
	r.report(diag.UnreleasedObject, object.Decl, "`%s` is never given back; call `%s:release(%[1]s)` when it is done with", object.Name, pool.Name)
}

// taking is a place where a local's object is released or handed on, or where a local's pool is cleared.
type taking struct {
	at   *parser.Name
	pool *bind.Symbol // nil when the object goes where it cannot be followed
}

type takingsKey struct{}

func (r *review) takings() map[*bind.Symbol][]taking {
	return graph.Derive(&r.file.Memo, takingsKey{}, func() map[*bind.Symbol][]taking {
		takings := map[*bind.Symbol][]taking{}
		accounted := map[parser.Expr]bool{} // the names that are only looked at, or are taken already
		parser.Inspect(r.Syntax.Body, func(node parser.Node) bool {
			switch n := node.(type) {
			case *parser.Field:
				accounted[n.Object] = true
			case *parser.Index:
				accounted[n.Object] = true
			case *parser.Call:
				call, _ := r.callOf(n)
				for _, arg := range n.Args {
					accounted[arg] = onlyLooks(call.name)
				}
				if name, pool := r.released(call); name != nil {
					accounted[name], takings[r.Symbol(name)] = true, append(takings[r.Symbol(name)], taking{name, pool})
				}
			case *parser.Name:
				if local := r.Symbol(n); local != nil && local.Kind == bind.Local && !accounted[n] {
					takings[local] = append(takings[local], taking{at: n})
				}
			}
			return true
		})
		return takings
	})
}

// released returns the local that a call releases or clears, and the pool if that is surely not another's.
func (r *review) released(call libraryCall) (name *parser.Name, pool *bind.Symbol) {
	switch call.name {
	case "ObjectPool:release":
		name, _ = argument(call.Call, 0).(*parser.Name)
	case "ObjectPool:clear":
		name, _ = call.receiver().(*parser.Name)
	default:
		return nil, nil
	}
	if pool = r.Symbol(call.receiver()); pool != nil {
		if made, _ := r.callOf(pool.Init); made.name != "objectPool" || len(pool.Writes) > 0 {
			pool = nil
		}
	}
	return name, pool
}

// onlyLooks reports whether a declared function keeps nothing that it is given.
func onlyLooks(function string) bool {
	return slices.Contains([]string{"print", "tostring", "type", "pairs", "ipairs", "ObjectPool:owns"}, function) || strings.HasPrefix(function, "love.graphics.")
}

// mayFollow reports whether a name may be read after a call has run.
func (r *review) mayFollow(later *parser.Name, earlier *parser.Call) bool {
	if r.FuncAt(later.Start) != r.FuncAt(earlier.Start) {
		return true
	}
	// Every call in Tua has a flow node, which the way back from the name must pass.
	seen := map[bind.FlowID]bool{}
	for pending := []bind.FlowID{r.FlowAt(later)}; len(pending) > 0; {
		id := pending[len(pending)-1]
		if pending = pending[:len(pending)-1]; id == bind.Unreachable || seen[id] {
			continue
		}
		seen[id] = true
		switch node := &r.Flow[id]; {
		case node.Kind == bind.FlowCall && node.Node == parser.Node(earlier):
			return true
		case node.Kind != bind.FlowStart:
			pending = append(append(pending, node.Prev), r.Inputs(node)...)
		}
	}
	return false
}

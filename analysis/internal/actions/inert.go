package actions

import (
	"slices"
	"strings"

	"tua/analysis/internal/bind"
	"tua/analysis/internal/graph"
	"tua/analysis/internal/modules"
	"tua/parser"
)

// deepestLoad bounds the chain of modules that is followed.
const deepestLoad = 16

// loadsInertly reports whether loading a module only builds its value: it neither changes nor reads anything that
// another module could. known is false for a module whose text is not to be had.
func (f *file) loadsInertly(from *graph.Source, require *bind.Require, depth int) (inert, known bool) {
	found := f.project.Resolve(from, require)
	source := f.project.Source(found.Path)
	if _, builtin := f.project.Setup.BuiltinsOf(from).Module(require.Name); found.Path == "" && found.Status == modules.Resolved {
		// `table.new` and `love.audio` add to a library.
		isLibrary := f.project.Setup.BuiltinsOf(from).Global(require.Name) != nil
		return isLibrary || builtin && !strings.ContainsAny(require.Name, "./"), builtin || isLibrary
	}
	if source == nil || source.Library || source.Fault != "" {
		return false, false
	}
	if inert, asked := f.inert[source.Path]; asked {
		return inert, true
	}
	f.inert[source.Path] = false // A cycle is not inert.
	inert = depth < deepestLoad && len(source.Syntax().Errors) == 0
	parser.Inspect(source.Syntax().Body, func(node parser.Node) bool {
		inert = inert && f.isInertStep(source, node, depth)
		return inert && !is[*parser.Function](node)
	})
	f.inert[source.Path] = inert
	return inert, true
}

// pureCalls are the built-ins that a module may call as it loads.
var pureCalls = []string{"setmetatable", "ipairs", "pairs", "select", "tonumber", "tostring", "type", "vec2"}

func (f *file) isInertStep(source *graph.Source, node parser.Node, depth int) bool {
	module := source.Bound()
	switch n := node.(type) {
	case *parser.Name:
		s := module.Symbol(n)
		return s.Kind != bind.Global || n.Text != "_G" && len(s.Writes) == 0 && f.project.Setup.BuiltinsOf(source).Global(n.Text) != nil
	case *parser.Call:
		if require := module.RequireAt(n); require != nil {
			inert, _ := f.loadsInertly(source, require, depth+1)
			return inert
		}
		callee := module.GlobalPath(n.Callee)
		if callee == "setmetatable" {
			return len(n.Args) > 0 && isOwn(module, n.Args[0])
		}
		return slices.Contains(pureCalls, callee) || strings.HasPrefix(callee, "math.") && !strings.HasPrefix(callee, "math.random")
	case *parser.Assign:
		return !slices.ContainsFunc(n.Targets, func(target parser.Expr) bool { return !isOwnPlace(module, target) })
	case *parser.CompoundAssign:
		return isOwnPlace(module, n.Target)
	case *parser.FunctionStmt:
		return isOwnPlace(module, n.Target)
	}
	return true
}

// isOwn reports whether e is a table that the module made.
func isOwn(module *bind.File, e parser.Expr) bool {
	if s := module.Symbol(e); s != nil {
		if s.Kind == bind.Class {
			return true
		}
		if e = s.Init; len(s.Writes) > 0 {
			return false
		}
	}
	call, isCall := e.(*parser.Call)
	return is[*parser.Table](e) || isCall && module.GlobalPath(call.Callee) == "setmetatable"
}

func isOwnPlace(module *bind.File, target parser.Expr) bool {
	switch t := target.(type) {
	case *parser.Field:
		return isOwn(module, t.Object)
	case *parser.Index:
		return isOwn(module, t.Object)
	}
	return true // A global is refused as a name.
}

package bind

import (
	"slices"

	"tua/parser"
)

// noteConversion records a write such as `t[k] = load(v)`, which replaces the fields of a table that has no constructor
// of its own in a `local`. For one that has, Symbol.Indexed says enough.
func (b *binder) noteConversion(target *parser.Index, w Write) {
	if s := b.Symbol(target.Object); b.tua || s != nil && KindOf(s.Init) == TableValue {
		return
	}
	call, isCall := w.Value.(*parser.Call)
	if !isCall && w.Kind != TableValue {
		return
	}
	if converts, known := b.walksFields(target); converts || !known && isCall && b.passes(call, target) {
		b.define(AnyField, UnknownValue)
	}
}

// walksFields reports whether a key runs through the names of the very table that it indexes. known is set when the key
// does that, or counts.
func (b *binder) walksFields(target *parser.Index) (walks, known bool) {
	key := b.Symbol(target.Key)
	if key == nil || key.Kind != LoopVariable {
		return false, KindOf(target.Key) == ArithmeticValue
	}
	loop, ok := key.Stmt.(*parser.GenericFor)
	if !ok {
		return false, true
	}
	if key.Binding != loop.Vars[0] || len(loop.Values) == 0 {
		return false, false
	}
	if call, ok := loop.Values[0].(*parser.Call); ok {
		counts := b.globalName(call.Callee) == "ipairs"
		walks = !counts && b.passes(call, target.Object)
		return walks, walks || counts
	}
	walks = len(loop.Values) > 1 && b.sameText(loop.Values[1], target.Object)
	return walks, walks
}

func (b *binder) passes(call *parser.Call, value parser.Expr) bool {
	return slices.ContainsFunc(call.Args, func(arg parser.Expr) bool { return b.sameText(arg, value) })
}

func (b *binder) sameText(x, y parser.Expr) bool { return b.Syntax.Source(x) == b.Syntax.Source(y) }

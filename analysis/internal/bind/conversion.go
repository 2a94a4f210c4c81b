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
	if !b.counts(target.Key) && (b.walksFields(target) || isCall && b.passes(call, target)) {
		b.define(AnyField, UnknownValue)
	}
}

// counts reports whether a key is a position in a list.
func (b *binder) counts(key parser.Expr) bool {
	if s := b.Symbol(key); s != nil {
		if _, numeric := s.Stmt.(*parser.NumericFor); numeric {
			return true
		}
	}
	if iterator := b.iteratorOf(key); iterator != nil {
		call, ok := iterator[0].(*parser.Call)
		return ok && b.globalName(call.Callee) == "ipairs"
	}
	return KindOf(key) == ArithmeticValue
}

// walksFields reports whether a key comes from a loop over the very table that it indexes.
func (b *binder) walksFields(target *parser.Index) bool {
	iterator := b.iteratorOf(target.Key)
	if iterator == nil {
		return false
	}
	if call, ok := iterator[0].(*parser.Call); ok {
		return b.passes(call, target.Object)
	}
	return len(iterator) > 1 && b.sameText(iterator[1], target.Object)
}

// iteratorOf returns what follows `in` when key is the first variable of a `for`, or else nil.
func (b *binder) iteratorOf(key parser.Expr) []parser.Expr {
	if s := b.Symbol(key); s != nil {
		if loop, ok := s.Stmt.(*parser.GenericFor); ok && s.Binding == loop.Vars[0] && len(loop.Values) > 0 {
			return loop.Values
		}
	}
	return nil
}

func (b *binder) passes(call *parser.Call, value parser.Expr) bool {
	return slices.ContainsFunc(call.Args, func(arg parser.Expr) bool { return b.sameText(arg, value) })
}

func (b *binder) sameText(x, y parser.Expr) bool { return b.Syntax.Source(x) == b.Syntax.Source(y) }

package infer

// We narrow types in more ways than Tua's compiler does, so we can prove some programs safe that it refuses.
// A file that rests on one of those ways is checked a second time without them. What only that check finds is what the
// compiler would refuse.

import (
	"context"

	"tua/analysis/internal/bind"
	"tua/parser"
)

// CompilerRefuses is code that is safe, in which Tua's compiler would find the inner fact.
type CompilerRefuses struct{ Fact }

// asCompiler is the state of the comparison with the compiler.
type asCompiler struct {
	imitating   bool // this is the second check
	wentFurther bool
	// callStatements holds the calls whose results are dropped.
	callStatements map[parser.ID]bool
}

// compilerStops is asked before a step that the compiler does not take, and reports whether to leave it out.
func (c *checker) compilerStops() bool {
	c.wentFurther = true
	return c.imitating
}

func (c *checker) addRefusals(ctx context.Context) {
	if !c.wentFurther && !c.sys.OmittedAny || !c.tua || c.Input.Summary {
		return
	}
	compiler := newChecker(ctx, c.Input, c.env)
	compiler.imitating, compiler.sys.RequiresAny = true, true
	compiler.run()
	compiler.release()
	found := make(map[int32]int, len(c.Facts))
	for i, fact := range c.Facts {
		found[fact.Where().Start] = i
	}
	for _, fact := range compiler.Facts {
		switch fact.(type) {
		case Mismatch, MissingResult, PartlyUnusable, PartlyUnknownMember, BadOperand, BadOperands:
		default:
			continue
		}
		if at, isFault := found[fact.Where().Start]; !isFault {
			c.note(CompilerRefuses{fact})
		} else if ours, ok := c.Facts[at].(UnknownMember); ok && ours.Holder == InTable {
			c.Facts[at] = fact // It is not safe either, and the compiler's verdict is the stricter.
		}
	}
}

// hasComputedKey reports whether a path has a key that is no name, as `cache[key].n` has.
func (c *checker) hasComputedKey(id bind.PathID) bool {
	for ; c.Paths[id].Parent != 0; id = c.Paths[id].Parent {
		if c.Paths[id].Name == "" {
			return true
		}
	}
	return false
}

// absentLocal returns the local that a test finds missing, as `not x` and `x == nil` do, or nil.
func (c *checker) absentLocal(test parser.Expr) *bind.Symbol {
	switch test := parser.Unparen(test).(type) {
	case *parser.Unary:
		if test.Op == parser.Not {
			return c.Symbol(test.Operand)
		}
	case *parser.Binary:
		if test.Op == parser.Equal && bind.KindOf(test.Right) == bind.NilValue {
			return c.Symbol(test.Left)
		}
	}
	return nil
}

// noteElse records the `else` of a test that finds a local missing. Only there does the compiler let a call end the
// guard of a local.
func (c *checker) noteElse(s *parser.If) {
	if len(s.Clauses) == 0 || !c.tua {
		return
	}
	if local := c.absentLocal(s.Clauses[len(s.Clauses)-1].Cond); local != nil && local.WrittenInClosure {
		c.flow.elses[local] = s.Else.Span
	}
}

// clearsLocal reports whether a call in such an `else` is of a local function that may set the walk's variable to nil.
func (w *walk) clearsLocal(call *parser.Call) bool {
	callee := w.Symbol(call.Callee)
	if !w.root.WrittenInClosure || callee == nil || callee.Stmt == nil || !w.flow.elses[w.root].Contains(call.Start) {
		return false
	}
	for _, write := range w.root.Writes {
		if (write.Kind == bind.NilValue || write.Kind == bind.UnknownValue) && callee.Stmt.Extent().Contains(write.Stmt.Extent().Start) {
			return true
		}
	}
	return false
}

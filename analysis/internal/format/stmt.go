package format

import "tua/parser"

func (l *layout) stmt(s parser.Stmt, at place) doc {
	r := l.row(s.Extent().Start, at)
	switch s := s.(type) {
	case *parser.Local:
		r.declaration("local", s.Names, s.Values)
	case *parser.Global:
		r.declaration("global", s.Names, s.Values)
	case *parser.Assign:
		r.assignment(l.exprList(s.Span, s.Targets), "=", s.Values)
	case *parser.CompoundAssign:
		r.assignment(l.exprList(s.Span, []parser.Expr{s.Target}), s.Op.String()+"=", []parser.Expr{s.Value})
	case *parser.CallStmt:
		return l.plain(s.Call, at)
	case *parser.Return:
		r.returns(s.Values)
	case *parser.LocalFunction:
		r.words("local", "function")
		r.node(s.Name.Name, l.tokenOf(s.Name.Name.Span))
		r.function(s.Func, false)
	case *parser.FunctionStmt:
		if s.Global {
			r.words("global")
		}
		r.words("function")
		r.node(s.Target, l.plain(s.Target, anywhere))
		r.function(s.Func, false)
	case *parser.Break:
		r.word("break")
	case *parser.Goto:
		r.words("goto")
		r.word(s.Label.Text)
	case *parser.Label:
		r.word("::")
		r.word(s.Name.Text)
		r.word("::")
	default:
		r.control(s)
	}
	return r.doc
}

func (r *row) control(s parser.Stmt) {
	switch s := s.(type) {
	case *parser.Do:
		r.word("do")
		r.body(s.Body)
	case *parser.While:
		r.header("while", s.Cond, "do")
		r.body(s.Body)
	case *parser.Repeat:
		r.repeat(s)
	case *parser.If:
		r.branches(s)
	case *parser.NumericFor:
		r.numericFor(s)
	case *parser.GenericFor:
		r.genericFor(s)
	default:
		r.typeDeclaration(s)
	}
}

func (r *row) body(b *parser.Block) {
	r.block(b)
	r.word("end")
}

// header is a condition between two keywords: all on one line, or each on lines of its own.
func (r *row) header(opener string, cond parser.Expr, closer string) {
	r.word(opener)
	bare, span := r.bare(cond, condition), cond.Extent()
	d := r.plain(bare, r.start.plus(int32(len(opener)+1)))
	keywords := r.start.plus(int32(len(opener) + len(closer) + 2))
	if r.src.commentIn(r.offset, r.src.next(span.End)) || r.overWhole(keywords, d) {
		r.below(span, r.join(r.hang(bare, r.start.below(1), 0), r.dangling(r.src.next(span.End), true)))
	} else {
		r.node(span, r.concat(space, d, space))
	}
	r.word(closer)
}

// below adds the layout of n, indented between two line breaks.
func (r *row) below(n parser.Node, d doc) { r.node(n, r.join(r.nest(1, r.join(line, d)), line)) }

func (r *row) branches(s *parser.If) {
	keyword := "if"
	for i, clause := range s.Clauses {
		r.header(keyword, clause.Cond, "then")
		if i < len(s.Clauses)-1 || s.Else != nil {
			r.branch(clause.Body)
		} else {
			r.block(clause.Body)
		}
		keyword = "elseif"
	}
	if s.Else != nil {
		r.word("else")
		r.block(s.Else)
	}
	r.word("end")
}

func (r *row) repeat(s *parser.Repeat) {
	r.word("repeat")
	r.blockWith(s.Body, r.nest(-1, r.dangling(s.Body.End, len(s.Body.Stmts) > 0)))
	if len(s.Body.Stmts) > 0 {
		r.put(looseLine)
	}
	r.words("until")
	cond, at := r.bare(s.Cond, condition), r.start.plus(int32(len("until ")))
	if r.mustHang(cond) || r.overWhole(at, r.plain(cond, anywhere)) {
		r.put(r.hang(cond, at, 1))
	} else {
		r.put(r.plain(cond, at))
	}
}

func (r *row) numericFor(s *parser.NumericFor) {
	r.words("for")
	r.node(s.Var, r.binding(s.Var, r.here()))
	r.infix("=")
	bounds := []parser.Expr{s.From, s.To}
	if s.Step != nil {
		bounds = append(bounds, s.Step)
	}
	items := r.exprList(s.Span, bounds)
	items.item = func(i int, _ place) doc { return r.expr(bounds[i], r.start) }
	r.node(bounds[len(bounds)-1], r.series(items, r.start))
	r.put(space)
	r.doBlock(s.Body)
}

func (r *row) genericFor(s *parser.GenericFor) {
	r.words("for")
	names, lastName := r.bindings(s.Vars), s.Vars[len(s.Vars)-1]
	if beside := r.inline(names, anywhere); r.src.commentIn(s.Start, r.src.next(lastName.End)) || r.overFirst(r.here(), beside) {
		r.below(lastName, r.continued(names, r.start.below(1), 0))
	} else {
		r.node(lastName, beside)
	}
	r.infix("in")
	values, last := r.exprList(s.Span, s.Values), s.Values[len(s.Values)-1]
	beside := r.inline(values, r.here())
	switch {
	case r.src.gapAfter(r.offset).breaks() || r.brokenBetween(values):
		r.below(last, r.continued(values, r.start.below(1), 0))
	case r.iteratesOverTable(s.Values) || !r.multiline(beside) && !r.overFirst(r.here(), beside):
		r.node(last, r.join(beside, space))
	default:
		below := r.inline(values, r.start.below(1))
		if r.overWhole(r.start.below(1), below) {
			below = r.continued(values, r.start.below(1), 0)
		}
		r.below(last, below)
	}
	r.doBlock(s.Body)
}

// iteratesOverTable recognizes `ipairs({ ... })`, whose table can open up where it stands.
func (l *layout) iteratesOverTable(values []parser.Expr) bool {
	call, ok := values[0].(*parser.Call)
	if !ok || len(values) > 1 || len(call.Args) != 1 {
		return false
	}
	_, named := call.Callee.(*parser.Name)
	_, table := l.bare(call.Args[0], standalone).(*parser.Table)
	return named && table
}

func (r *row) doBlock(b *parser.Block) {
	if r.src.gapAfter(r.offset).breaks() {
		r.put(line)
	}
	r.word("do")
	r.body(b)
}

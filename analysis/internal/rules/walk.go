package rules

import (
	"tua/analysis/internal/bind"
	"tua/parser"
)

// hooks are the moments of the walk at which a rule runs. Most are nil.
type hooks struct {
	block  func(*pass, *parser.Block)
	stmt   func(*pass, parser.Stmt)
	branch func(*pass, *parser.If)
	assign func(*pass, *parser.Assign)
	class  func(*pass, *parser.Class)
	expr   func(*pass, parser.Expr)
	read   func(*pass, *parser.Name)
	field  func(*pass, *parser.Field) // one that is read
	call   func(*pass, *parser.Call)
	binary func(*pass, *parser.Binary)
	unary  func(*pass, *parser.Unary)
	table  func(*pass, *parser.Table)
	number func(*pass, *parser.Number)
	shape  func(*pass, *parser.ShapeType)

	// These run once all that is inside has been walked.
	loop     func(*pass, loop)
	function func(*pass, *frame)
	symbol   func(*pass, bind.SymbolID)
	file     func(*pass, *parser.File)
}

// listeners are the rules that run at one moment.
type listeners[N any] []listener[N]

type listener[N any] struct {
	rule *Rule
	run  func(*pass, N)
}

func (l *listeners[N]) add(rule *Rule, run func(*pass, N)) {
	if run != nil {
		*l = append(*l, listener[N]{rule, run})
	}
}

func (l listeners[N]) fire(p *pass, node N) {
	for _, each := range l {
		p.rule = each.rule
		each.run(p, node)
	}
}

// plan is the hooks of the rules that are on.
type plan struct {
	onBlock    listeners[*parser.Block]
	onStmt     listeners[parser.Stmt]
	onBranch   listeners[*parser.If]
	onAssign   listeners[*parser.Assign]
	onClass    listeners[*parser.Class]
	onExpr     listeners[parser.Expr]
	onRead     listeners[*parser.Name]
	onField    listeners[*parser.Field]
	onCall     listeners[*parser.Call]
	onBinary   listeners[*parser.Binary]
	onUnary    listeners[*parser.Unary]
	onTable    listeners[*parser.Table]
	onNumber   listeners[*parser.Number]
	onShape    listeners[*parser.ShapeType]
	onLoop     listeners[loop]
	onFunction listeners[*frame]
	onSymbol   listeners[bind.SymbolID]
	onFile     listeners[*parser.File]
}

func (p *plan) add(r *Rule) {
	p.onBlock.add(r, r.on.block)
	p.onStmt.add(r, r.on.stmt)
	p.onBranch.add(r, r.on.branch)
	p.onAssign.add(r, r.on.assign)
	p.onClass.add(r, r.on.class)
	p.onExpr.add(r, r.on.expr)
	p.onRead.add(r, r.on.read)
	p.onField.add(r, r.on.field)
	p.onCall.add(r, r.on.call)
	p.onBinary.add(r, r.on.binary)
	p.onUnary.add(r, r.on.unary)
	p.onTable.add(r, r.on.table)
	p.onNumber.add(r, r.on.number)
	p.onShape.add(r, r.on.shape)
	p.onLoop.add(r, r.on.loop)
	p.onFunction.add(r, r.on.function)
	p.onSymbol.add(r, r.on.symbol)
	p.onFile.add(r, r.on.file)
}

// walker is where the walk stands, and what it has counted on the way.
type walker struct {
	ancestors []parser.Node
	entering  bool
	visitor   func(parser.Node) bool

	frame     frame
	statement statement
	lastGoto  int32
	// reads holds the reads of each variable whose value depends on the way taken to them.
	reads map[bind.SymbolID][]read
}

// frame is the function being walked.
type frame struct {
	*bind.Func
	loops       int // how many enclose this point
	decisions   int
	readsVararg bool
}

// statement is the innermost statement being walked.
type statement struct {
	parser.Stmt
	tables  int  // how many constructors enclose this point
	flagged bool // for its layout
}

type loop struct {
	parser.Stmt
	body *parser.Block
}

type read struct {
	name *parser.Name
	in   *bind.Func
}

func (p *pass) run() {
	p.frame.Func, p.visitor, p.reads = p.Funcs[0], p.visit, map[bind.SymbolID][]read{}
	p.visit(p.Syntax.Body)
	for id := 1; id < len(p.Symbols); id++ {
		if p.Symbols[id].Name != "" {
			p.onSymbol.fire(p, bind.SymbolID(id))
		}
	}
	p.onFile.fire(p, p.Syntax)
}

// parent returns the node that holds the one whose hook is running.
func (p *pass) parent() parser.Node { return p.ancestors[len(p.ancestors)-1] }

func (p *pass) children(node parser.Node) {
	p.ancestors = append(p.ancestors, node)
	switch n := node.(type) { // The commonest are much quicker to walk by hand.
	case *parser.Field:
		p.walkExpr(n.Object)
	case *parser.Call:
		p.walkExpr(n.Callee)
		p.walkExprs(n.Args)
	case *parser.Binary:
		p.walkExpr(n.Left)
		p.walkExpr(n.Right)
	case *parser.Block:
		for _, stmt := range n.Stmts {
			p.walkStmt(stmt)
		}
	case *parser.CallStmt:
		p.walkExpr(n.Call)
	case *parser.Assign:
		p.walkExprs(n.Targets)
		p.walkExprs(n.Values)
	case *parser.Return:
		p.walkExprs(n.Values)
	default:
		p.entering = true
		parser.Inspect(node, p.visitor)
	}
	p.ancestors = p.ancestors[:len(p.ancestors)-1]
}

// visit lets Inspect into the node that children gave it, and takes over at each node below.
func (p *pass) visit(node parser.Node) bool {
	if p.entering {
		p.entering = false
		return true
	}
	switch n := node.(type) {
	case *parser.Block:
		p.onBlock.fire(p, n)
	case *parser.Binding:
		if n.Type == nil && n.Default == nil {
			return false
		}
	case *parser.NamedType:
		p.mentions.add(n.Qualifier.Text, p.statement.Stmt)
		if n.Qualifier.Text == "" {
			p.mentions.add(n.Name.Text, p.statement.Stmt)
		}
	case *parser.ShapeType:
		p.onShape.fire(p, n)
	case parser.Expr:
		p.walkExpr(n)
		return false
	}
	p.children(node)
	return false
}

func (p *pass) walkExprs(list []parser.Expr) {
	for _, e := range list {
		p.walkExpr(e)
	}
}

func (p *pass) walkStmt(stmt parser.Stmt) {
	outer := p.statement
	p.statement = statement{Stmt: stmt}
	p.onStmt.fire(p, stmt)
	switch s := stmt.(type) {
	case *parser.If:
		p.frame.decisions += len(s.Clauses)
		p.onBranch.fire(p, s)
	case *parser.Assign:
		p.onAssign.fire(p, s)
	case *parser.Class:
		p.onClass.fire(p, s)
	case *parser.Goto:
		p.lastGoto = s.Start
	}
	if body := loopBody(stmt); body != nil {
		p.frame.decisions++
		p.frame.loops++
		p.children(stmt)
		p.frame.loops--
		p.onLoop.fire(p, loop{stmt, body})
	} else {
		p.children(stmt)
	}
	p.statement = outer
}

func loopBody(stmt parser.Stmt) *parser.Block {
	switch s := stmt.(type) {
	case *parser.While:
		return s.Body
	case *parser.Repeat:
		return s.Body
	case *parser.NumericFor:
		return s.Body
	case *parser.GenericFor:
		return s.Body
	}
	return nil
}

func (p *pass) walkExpr(expr parser.Expr) {
	p.onExpr.fire(p, expr)
	switch e := expr.(type) {
	case *parser.Name:
		p.walkName(e)
	case *parser.String, *parser.Bool, *parser.Nil:
	case *parser.Number:
		p.onNumber.fire(p, e)
	case *parser.Vararg:
		p.frame.readsVararg = true
	case *parser.Field:
		if !p.isTarget(e) {
			p.onField.fire(p, e)
		}
		p.children(e)
	case *parser.Call:
		p.noteSchema(e)
		p.onCall.fire(p, e)
		p.children(e)
	case *parser.Binary:
		if isLogical(e.Op) {
			p.frame.decisions++
		}
		p.onBinary.fire(p, e)
		p.children(e)
	case *parser.Unary:
		p.onUnary.fire(p, e)
		p.children(e)
	case *parser.Table:
		p.onTable.fire(p, e)
		p.statement.tables++
		p.children(e)
		p.statement.tables--
	case *parser.Function:
		p.walkFunction(e)
	default:
		p.children(e)
	}
}

func (p *pass) walkName(e *parser.Name) {
	id := p.SymbolOf(e)
	if id == 0 || p.isTarget(e) {
		return
	}
	if s := &p.Symbols[id]; len(s.Writes) > 0 || lacksValue(s) {
		reads := p.reads[id]
		if reads == nil {
			reads = make([]read, 0, s.Reads)
		}
		p.reads[id] = append(reads, read{e, p.frame.Func})
	}
	p.onRead.fire(p, e)
}

// isTarget reports whether e is only being assigned.
func (p *pass) isTarget(e parser.Expr) bool {
	switch s := p.parent().(type) {
	case *parser.Assign:
		return len(s.Targets) > 0 && e.Extent().End <= s.Targets[len(s.Targets)-1].Extent().End
	case *parser.FunctionStmt:
		return s.Target == e
	}
	return false
}

func (p *pass) walkFunction(e *parser.Function) {
	if e.Body == nil {
		p.children(e)
		return
	}
	outer := p.frame
	p.frame = frame{Func: p.FuncOf(e)}
	p.children(e)
	p.onFunction.fire(p, &p.frame)
	p.frame = outer
}

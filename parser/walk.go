package parser

// Inspect calls visit for node and, unless that returns false, for all that is below it, in source order.
// It visits statements, expressions, written types, *Block, *Binding and *Method, and never nil. Doc comments are
// not part of the tree.
func Inspect(node Node, visit func(Node) bool) {
	inspector(visit).node(node)
}

// PathTo returns the nodes that hold an offset, from the file's body inwards. A cursor between two nodes that touch
// belongs to the later, unless that is a block.
func PathTo(file *File, offset int32) []Node {
	path := []Node{file.Body}
	for {
		var inner Node
		inspector(func(child Node) bool {
			_, isBlock := child.(*Block)
			if child.Extent().Contains(offset) && (inner == nil || !isBlock) {
				inner = child
			}
			return false
		}).children(path[len(path)-1])
		if inner == nil {
			return path
		}
		path = append(path, inner)
	}
}

// inspector switches on concrete types where it can, since turning one interface into another is slow until Go has
// cached that very conversion.
type inspector func(Node) bool

func (in inspector) node(node Node) {
	switch n := node.(type) {
	case nil:
	case *Block:
		in.block(n)
	case *Binding:
		in.binding(n)
	case *Method:
		if in(n) {
			in.function(n.Func)
		}
	case Expr:
		in.expr(n)
	case Stmt:
		in.stmt(n)
	default:
		if in(node) {
			in.belowType(node)
		}
	}
}

// children is node, but does not visit the node itself.
func (in inspector) children(node Node) {
	Inspect(node, func(inner Node) bool { return inner == node || in(inner) })
}

func inspectEach[N Node](in inspector, nodes []N) {
	for _, node := range nodes {
		in.node(node)
	}
}

func (in inspector) block(block *Block) {
	if block != nil && in(block) {
		for _, stmt := range block.Stmts {
			in.stmt(stmt)
		}
	}
}

func (in inspector) binding(b *Binding) {
	if b != nil && in(b) {
		in.node(b.Type)
		in.expr(b.Default)
	}
}

func (in inspector) bindings(list []*Binding) {
	for _, b := range list {
		in.binding(b)
	}
}

func (in inspector) exprs(list []Expr) {
	for _, e := range list {
		in.expr(e)
	}
}

func (in inspector) expr(expr Expr) {
	switch e := expr.(type) {
	case nil:
	case *Name:
		in(e)
	case *String:
		in(e)
	case *Number:
		in(e)
	case *Field:
		if in(e) {
			in.expr(e.Object)
		}
	case *Index:
		if in(e) {
			in.expr(e.Object)
			in.expr(e.Key)
		}
	case *Call:
		if in(e) {
			in.expr(e.Callee)
			in.exprs(e.Args)
		}
	case *Binary:
		if in(e) {
			in.expr(e.Left)
			in.expr(e.Right)
		}
	case *Function:
		in.function(e)
	default:
		if in(expr) {
			in.belowExpr(expr)
		}
	}
}

// belowExpr serves the rarer kinds.
func (in inspector) belowExpr(expr Expr) {
	switch e := expr.(type) {
	case *BadExpr:
		in.exprs(e.Parts)
	case *Paren:
		in.expr(e.Inner)
	case *Unary:
		in.expr(e.Operand)
	case *Is:
		in.expr(e.Subject)
		in.node(e.Type)
	case *Table:
		for i := range e.Entries {
			in.expr(e.Entries[i].Key)
			in.expr(e.Entries[i].Value)
		}
	}
}

func (in inspector) function(f *Function) {
	if in(f) {
		in.typeParams(f.Generics)
		in.bindings(f.Params)
		in.binding(f.Vararg)
		in.results(f.Results)
		in.block(f.Body)
	}
}

func (in inspector) stmt(stmt Stmt) {
	switch s := stmt.(type) {
	case *Local:
		if in(s) {
			in.bindings(s.Names)
			in.exprs(s.Values)
		}
	case *Assign:
		if in(s) {
			in.exprs(s.Targets)
			in.exprs(s.Values)
		}
	case *CallStmt:
		if in(s) {
			in.expr(s.Call)
		}
	case *Return:
		if in(s) {
			in.exprs(s.Values)
		}
	case *If:
		if in(s) {
			for i := range s.Clauses {
				in.expr(s.Clauses[i].Cond)
				in.block(s.Clauses[i].Body)
			}
			in.block(s.Else)
		}
	default:
		if in(stmt) {
			in.belowStmt(stmt)
		}
	}
}

// belowStmt serves the rarer kinds.
func (in inspector) belowStmt(stmt Stmt) {
	switch s := stmt.(type) {
	case *BadStmt:
		in.exprs(s.Parts)
	case *Global:
		in.bindings(s.Names)
		in.exprs(s.Values)
	case *LocalFunction:
		in.binding(s.Name)
		in.function(s.Func)
	case *FunctionStmt:
		in.expr(s.Target)
		in.function(s.Func)
	case *CompoundAssign:
		in.expr(s.Target)
		in.expr(s.Value)
	case *TypeAlias:
		in.typeParams(s.Params)
		in.node(s.Type)
	case *Enum:
		inspectEach(in, s.Members)
	case *TypeImport:
		in.node(s.Module)
	case *Class:
		in.class(s)
	case *Protocol:
		inspectEach(in, s.Methods)
	default:
		in.control(stmt)
	}
}

func (in inspector) control(stmt Stmt) {
	switch s := stmt.(type) {
	case *Do:
		in.block(s.Body)
	case *While:
		in.expr(s.Cond)
		in.block(s.Body)
	case *Repeat:
		in.block(s.Body)
		in.expr(s.Cond)
	case *NumericFor:
		in.binding(s.Var)
		in.expr(s.From)
		in.expr(s.To)
		in.expr(s.Step)
		in.block(s.Body)
	case *GenericFor:
		in.bindings(s.Vars)
		in.exprs(s.Values)
		in.block(s.Body)
	}
}

func (in inspector) class(c *Class) {
	in.node(c.Name)
	in.typeParams(c.Params)
	if c.Extends != nil {
		in.node(c.Extends)
	}
	inspectEach(in, c.Implements)
	fields := c.Fields
	for _, method := range c.Methods {
		for ; len(fields) > 0 && fields[0].Start < method.Start; fields = fields[1:] {
			in.node(fields[0])
		}
		in.node(method)
	}
	inspectEach(in, fields)
}

// belowType visits the parts of a written type.
func (in inspector) belowType(node Node) {
	switch t := node.(type) {
	case *NamedType:
		inspectEach(in, t.Args)
	case *OptionalType:
		in.node(t.Inner)
	case *ArrayType:
		in.node(t.Element)
	case *TupleType:
		inspectEach(in, t.Elements)
	case *UnionType:
		inspectEach(in, t.Members)
	case *ParenType:
		in.node(t.Inner)
	case *ShapeType:
		for _, member := range t.Members {
			in.node(member.Key)
			in.node(member.Type)
		}
	case *FunctionType:
		for _, param := range t.Params {
			in.node(param.Type)
		}
		in.node(t.Vararg)
		in.results(t.Results)
	}
}

func (in inspector) typeParams(params []TypeParam) {
	for _, param := range params {
		in.node(param.Bound)
	}
}

func (in inspector) results(results *Results) {
	if results != nil {
		inspectEach(in, results.Types)
		in.node(results.Rest)
	}
}

package parser

import "fmt"

// The limits of Tua's own compiler.
const (
	maxTuaConstructs = 64
	maxTuaOperators  = 128
)

// enterConstruct counts a block or a bracket. The caller takes it off again.
func (v *validator) enterConstruct(node Node) {
	if v.constructs++; v.constructs > maxTuaConstructs && v.opts.Kind != Lua && !v.reportedNesting {
		start := node.Extent().Start
		v.file.fail(Span{start, min(start+1, node.Extent().End)},
			fmt.Sprintf("this is nested too deeply; Tua's limit is %d levels", maxTuaConstructs))
		v.reportedNesting = true
	}
}

// tuaOnly reports Tua in a plain Lua file.
func (v *validator) tuaOnly(span Span, what, advice string, repair ...Edit) {
	v.file.fail(span, what+" is Tua, not plain Lua; "+advice+", or make this a `.tua` file", repair...)
}

func (v *validator) binding(b *Binding) {
	switch {
	case v.opts.Kind != Lua:
		v.writtenType(b.Type)
	case b.Type != nil:
		annotation := Span{b.Name.End, b.Type.Extent().End}
		v.tuaOnly(annotation, "a type annotation", "use a `---@type` or `---@param` comment", Edit{Span: annotation})
	case b.Default != nil:
		v.tuaOnly(Span{b.Name.End, b.End}, "a default value", "test the parameter for nil in the body")
	}
	if b.Default != nil {
		v.exprs([]Expr{b.Default})
	}
}

// writtenType counts the nesting of a type.
func (v *validator) writtenType(written TypeExpr) {
	switch written.(type) {
	case nil:
		return
	case *ShapeType, *ParenType, *FunctionType:
		v.enterConstruct(written)
		defer func() { v.constructs-- }()
	}
	if v.descend(written) {
		inspector(func(inner Node) bool {
			v.writtenType(inner.(TypeExpr))
			return false
		}).belowType(written)
		v.levels--
	}
}

func (v *validator) is(e *Is) {
	v.term(e.Subject)
	_, bare := e.Subject.(*Name)
	switch {
	case v.opts.Kind == Lua:
		v.tuaOnly(e.Span, "`is`", "compare the result of `type(...)`")
	case !bare:
		v.file.fail(e.Span, "`is` tests a plain name; put the value in a local first")
	case !v.inCondition:
		v.failInContext(e.Span, "`is` may stand only in the condition of an `if`, `elseif` or `while`")
	}
}

func (v *validator) typeDeclaration(stmt Stmt) {
	head := v.firstLine(stmt.Extent())
	if v.opts.Kind == Lua {
		v.tuaOnly(head, "this declaration", "use a `---@class` or `---@alias` comment")
		return
	}
	switch s := stmt.(type) {
	case *TypeAlias:
		for _, param := range s.Params {
			if param.Bound != nil {
				v.file.fail(param.Bound.Extent(), "the parameters of an alias take no bounds")
			}
		}
		v.writtenType(s.Type)
	case *Enum:
		v.enum(s)
	case *TypeImport:
		if !v.file.startsLine(s.Start) {
			v.file.fail(head, "a type import must begin its line")
		}
	case *Class:
		if len(v.blocks) > 1 && !v.unsure {
			v.file.add(Error{Span: head, Code: codeClass, Message: "a class must be declared at the top level of its file"})
		}
		v.class(s)
	case *Protocol:
		if len(v.blocks) > 1 {
			v.failInContext(head, "a protocol must be declared at the top level of its file")
		} else if !v.file.startsLine(s.Start) {
			v.failInContext(head, "a protocol must begin its line")
		}
		v.protocol(s)
	}
}

func (v *validator) firstLine(span Span) Span {
	return Span{span.Start, int32(lineEnd(v.file.Text[:span.End], int(span.Start)))}
}

func (v *validator) enum(enum *Enum) {
	laidOut := v.file.startsLine(enum.Start) && v.file.startsLine(max(enum.Start, enum.End-int32(len("end"))))
	seen := make(map[string]bool, len(enum.Members))
	for _, member := range enum.Members {
		if seen[member.Value] {
			v.file.fail(member.Span, "the enum "+quote(enum.Name.Text)+" already has the member "+quote(v.file.Source(member)))
		}
		seen[member.Value], laidOut = true, laidOut && v.file.startsLine(member.Start)
	}
	if !laidOut {
		v.failInContext(v.firstLine(enum.Span), "`enum`, each of its strings and its `end` must each begin a line")
	}
}

func (v *validator) class(class *Class) {
	v.declare(class.Name.Name, false)
	v.enterConstruct(class)
	for _, field := range class.Fields {
		v.binding(field)
	}
	for _, method := range class.Methods {
		v.noGenerics(method)
		v.function(method.Func, true)
	}
	v.constructs--
}

func (v *validator) noGenerics(method *Method) {
	if generics := method.Func.Generics; generics != nil {
		v.malformedMember(generics[0].Name.Span, "a method cannot be generic; write a generic function instead")
	}
}

func (v *validator) protocol(protocol *Protocol) {
	for _, method := range protocol.Methods {
		v.noGenerics(method)
		for _, param := range method.Func.Params {
			if param.Type == nil {
				v.malformedMember(param.Span, "a parameter in a protocol needs a type, as in "+quote(param.Name.Text+": number"))
			}
		}
		if method.Func.Results == nil {
			v.malformedMember(method.Span, "a signature in a protocol needs a result type; write `: nil` if there is none",
				insertion(method.Func.ParamSpan.End, ": nil"))
		}
		outside := v.enterBlock(nil)
		v.signature(method.Func)
		v.leaveBlock(outside)
	}
}

func (v *validator) malformedMember(span Span, message string, repair ...Edit) {
	v.file.add(Error{span, codeClass, message, repair})
}

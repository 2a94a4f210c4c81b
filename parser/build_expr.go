package parser

import (
	"slices"

	"tua/parser/internal/grammar"
)

var binaryOps = [tokenKinds]Op{
	TokenOr: Or, TokenAnd: And, TokenLess: Less, TokenGreater: Greater, TokenLessEqual: LessEqual,
	TokenGreaterEqual: GreaterEqual, TokenNotEqual: NotEqual, TokenEqual: Equal, TokenPipe: BitOr, TokenTilde: BitXor,
	TokenAmpersand: BitAnd, TokenShiftLeft: ShiftLeft, TokenShiftRight: ShiftRight, TokenConcat: Concat, TokenPlus: Add,
	TokenMinus: Subtract, TokenStar: Multiply, TokenSlash: Divide, TokenDoubleSlash: FloorDivide, TokenPercent: Modulo,
	TokenCaret: Power,
}

var unaryOps = [tokenKinds]Op{TokenNot: Not, TokenHash: Length, TokenMinus: Negate, TokenTilde: BitNot}

func (b *builder) exprs() []Expr {
	list := b.exprLists.start()
	for more := true; more; more = b.accept(TokenComma) {
		b.exprLists.add(b.expr())
	}
	return b.exprLists.finish(list)
}

func (b *builder) expr() Expr {
	rule := b.rule()
	switch rule {
	case grammar.NoRule:
		return b.leaf()
	case grammar.Call:
		return b.call()
	}
	span, end := b.enter()
	switch rule {
	case grammar.FieldExpression:
		object := b.expr()
		b.at++
		return b.fields.new(Field{b.base(span), false, object, b.ident()})
	case grammar.IndexExpression:
		object := b.expr()
		return b.indexes.new(Index{b.base(span), object, b.enclosed()})
	case grammar.Parenthesized:
		return b.parens.new(Paren{b.base(span), b.enclosed()})
	case grammar.BinaryExpression:
		left := b.expr()
		operator := b.take()
		return b.binaries.new(Binary{b.base(span), binaryOps[operator.Kind], operator.Start, left, b.expr()})
	case grammar.UnaryExpression:
		op := unaryOps[b.take().Kind]
		return b.unaries.new(Unary{b.base(span), op, b.expr()})
	case grammar.TableConstructor:
		return b.table(span)
	case grammar.FunctionExpression:
		b.at++
		return b.function(span)
	case grammar.IsExpression:
		subject := b.expr()
		b.at++
		return &Is{b.base(span), subject, b.namedType()}
	case grammar.CastExpression:
		return b.cast(span, end)
	}
	return b.ifExpression(span, end)
}

// enclosed reads an expression and the token on each side of it.
func (b *builder) enclosed() Expr {
	b.at++
	inner := b.expr()
	b.at++
	return inner
}

func (b *builder) leaf() Expr {
	token := b.take()
	base := b.base(token.Span)
	if token.supplied {
		return &BadExpr{ExprBase: base}
	}
	switch token.Kind {
	case TokenName:
		return b.names.new(Name{base, b.text(token.Span)})
	case TokenString, TokenLongString:
		return b.strings.new(String{base, b.stringValue(token)})
	case TokenNumber:
		return b.number(base)
	case TokenTrue, TokenFalse:
		return b.bools.new(Bool{base, token.Kind == TokenTrue})
	case TokenNil:
		return b.nils.new(Nil{base})
	case TokenEllipsis:
		return &Vararg{base}
	}
	b.luau(token.Span, "backtick strings", "join the parts with `..`, or use `string.format`")
	b.file.Skipped = append(b.file.Skipped, token.Span)
	return &BadExpr{ExprBase: base}
}

func (b *builder) stringLiteral() *String {
	token := b.take()
	return b.strings.new(String{b.base(token.Span), b.stringValue(token)})
}

func (b *builder) call() *Call {
	span, _ := b.enter()
	callee := b.expr()
	if b.accept(TokenColon) {
		name := b.ident()
		callee = b.fields.new(Field{b.base(b.since(span.Start)), true, callee, name})
	}
	call := b.calls.new(Call{ExprBase: b.base(span), Callee: callee, ArgSpan: Span{b.tokens[b.at].Start, span.End}})
	if call.Bare = !b.accept(TokenLeftParen); call.Bare {
		call.Args = b.exprLists.take(1)
		call.Args[0] = b.expr()
		return call
	}
	if b.kind() != TokenRightParen {
		call.Args = b.exprs()
	}
	b.at++
	return call
}

func (b *builder) table(span Span) Expr {
	list := b.entryLists.start()
	for b.at++; !b.accept(TokenRightBrace); {
		b.entryLists.add(b.entry())
		if b.kind() != TokenRightBrace {
			b.at++
		}
	}
	return b.tables.new(Table{b.base(span), b.entryLists.finish(list)})
}

func (b *builder) entry() Entry {
	var entry Entry
	switch b.rule() {
	case grammar.NamedEntry:
		entry.Span, _ = b.enter()
		name := b.ident()
		entry.Key, entry.Named = b.strings.new(String{b.base(name.Span), name.Text}), true
	case grammar.KeyedEntry:
		entry.Span, _ = b.enter()
		entry.Key = b.enclosed()
	default:
		value := b.expr()
		return Entry{Span: value.Extent(), Value: value}
	}
	b.at++
	entry.Value = b.expr()
	return entry
}

// function reads all that follows a function's name.
func (b *builder) function(span Span) *Function {
	function := b.signature(span)
	function.Body = b.block()
	b.at++
	return function
}

func (b *builder) signature(span Span) *Function {
	function := b.functions.new(Function{ExprBase: b.base(span), Generics: b.typeParams()})
	var end int32
	function.ParamSpan, end = b.enter()
	if slices.ContainsFunc(b.tokens[b.at:end-1], func(t Token) bool { return t.supplied }) {
		b.file.Repaired = append(b.file.Repaired, span) // Any name in its body may be a lost parameter.
	}
	list := b.bindingLists.start()
	for b.at++; !b.accept(TokenRightParen); b.accept(TokenComma) {
		if b.kind() == TokenEllipsis {
			function.Vararg = b.varargParameter()
		} else {
			b.bindingLists.add(b.binding(NoAttribute))
		}
	}
	function.Params = b.bindingLists.finish(list)
	if b.accept(TokenColon) {
		function.Results = b.results()
	}
	return function
}

func (b *builder) varargParameter() *Binding {
	span, _ := b.enter()
	binding := b.bindings.new(Binding{Span: span, ID: b.newID(), Name: b.ident()})
	if b.kind() == TokenName {
		binding.Name = b.ident()
	}
	if b.accept(TokenColon) {
		binding.Type = b.typeExpr()
	}
	return binding
}

func (b *builder) cast(span Span, end int32) Expr {
	value := b.expr()
	cast := Span{b.tokens[b.at].Start, span.End}
	b.skipTo(end)
	advice := "annotate a local instead, as in `local name: T = value`"
	if b.file.Options.Kind == Lua {
		advice = "write `--[[@as T]]` after the value"
	}
	b.luau(cast, "casts", advice, Edit{Span: Span{value.Extent().End, span.End}})
	b.file.Skipped = append(b.file.Skipped, cast)
	return &BadExpr{b.base(span), []Expr{value}}
}

func (b *builder) ifExpression(span Span, end int32) Expr {
	b.luau(b.tokens[b.at].Span, "`if` expressions", "write `condition and a or b`, or use an `if` statement")
	bad := &BadExpr{ExprBase: b.base(span)}
	for b.at < end {
		b.at++
		bad.Parts = append(bad.Parts, b.expr())
	}
	return bad
}

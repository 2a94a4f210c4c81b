package parser

import "tua/parser/internal/grammar"

// builder turns tree-sitter's nodes into the Go tree.
//
// The nodes come in preorder and leave tokens out, so the builder keeps one place in each list and moves both forward.
// What stands at the current token is the next node if that starts there, and otherwise the token alone.
// It also reports the mistakes that leave no trace in the tree; the validator reports the rest.
type builder struct {
	file   *File
	tokens []Token
	nodes  []grammar.Node
	at     int32 // the current token
	slabs
}

type slabs struct {
	names     slab[Name]
	fields    slab[Field]
	indexes   slab[Index]
	calls     slab[Call]
	strings   slab[String]
	numbers   slab[Number]
	bools     slab[Bool]
	nils      slab[Nil]
	parens    slab[Paren]
	unaries   slab[Unary]
	binaries  slab[Binary]
	tables    slab[Table]
	functions slab[Function]
	bindings  slab[Binding]
	blocks    slab[Block]
	locals    slab[Local]
	assigns   slab[Assign]
	callStmts slab[CallStmt]
	ifs       slab[If]
	returns   slab[Return]
	named     slab[NamedType]

	exprLists    lists[Expr]
	stmtLists    lists[Stmt]
	bindingLists lists[*Binding]
	entryLists   lists[Entry]
	clauseLists  lists[Clause]
}

// reserve sizes the slabs by counting the nodes and tokens. In Tua a few counts are off, which costs only a little room.
func (b *builder) reserve() {
	var rules [grammar.Rules]int
	var kinds [tokenKinds]int
	for i := range b.nodes {
		rules[b.nodes[i].Rule]++
	}
	for i := range b.tokens {
		kinds[b.tokens[i].Kind]++
	}
	fields := kinds[TokenDot] + max(kinds[TokenColon]-rules[grammar.NamedType], 0)
	bindings := rules[grammar.Binding] + rules[grammar.Parameter] + rules[grammar.VarargParameter] + rules[grammar.LocalFunction]
	callStmts := rules[grammar.Call] / 3 // a guess
	b.file.slabs = []prefetcher{
		b.names.expect(kinds[TokenName] - fields - bindings - rules[grammar.NamedEntry] - 2*rules[grammar.NamedType]),
		b.fields.expect(fields),
		b.bindings.expect(bindings),
		b.strings.expect(kinds[TokenString] + kinds[TokenLongString] + rules[grammar.NamedEntry]),
		b.numbers.expect(kinds[TokenNumber]),
		b.functions.expect(kinds[TokenFunction]),
		b.blocks.expect(1 + kinds[TokenFunction] + kinds[TokenThen] + kinds[TokenElse] + kinds[TokenDo]),
		b.clauseLists.expect(kinds[TokenThen]),
		b.indexes.expect(rules[grammar.IndexExpression]),
		b.calls.expect(rules[grammar.Call]),
		b.binaries.expect(rules[grammar.BinaryExpression]),
		b.tables.expect(rules[grammar.TableConstructor]),
		b.locals.expect(rules[grammar.LocalStatement]),
		b.assigns.expect(rules[grammar.Assignment]),
		b.ifs.expect(rules[grammar.IfStatement]),
		b.returns.expect(rules[grammar.ReturnStatement]),
		b.callStmts.expect(callStmts),
		b.exprLists.expect(rules[grammar.Call] + 2*rules[grammar.Assignment] + rules[grammar.LocalStatement] + rules[grammar.ReturnStatement]),
		b.stmtLists.expect(callStmts + rules[grammar.Assignment] + rules[grammar.LocalStatement] + rules[grammar.ReturnStatement] + rules[grammar.IfStatement]),
		b.bindingLists.expect(bindings),
	}
}

// recycled keeps the buffers that the next file can use.
func (s *slabs) recycled() slabs {
	return slabs{
		exprLists: s.exprLists.recycled(), stmtLists: s.stmtLists.recycled(), bindingLists: s.bindingLists.recycled(),
		entryLists: s.entryLists.recycled(), clauseLists: s.clauseLists.recycled(),
	}
}

// rule says what starts at the current token.
func (b *builder) rule() grammar.Rule {
	if len(b.nodes) > 0 && b.nodes[0].First == b.at {
		return b.nodes[0].Rule
	}
	return grammar.NoRule
}

// enter steps into the next node, and returns its span and the token after it.
func (b *builder) enter() (span Span, end int32) {
	node := b.nodes[0]
	b.nodes = b.nodes[1:]
	return Span{b.tokens[node.First].Start, b.tokens[node.End-1].End}, node.End
}

// skipTo moves to a later token, past any nodes before it.
func (b *builder) skipTo(end int32) {
	for b.at = end; len(b.nodes) > 0 && b.nodes[0].First < end; {
		b.nodes = b.nodes[1:]
	}
}

func (b *builder) kind() TokenKind { return b.tokens[b.at].Kind }

func (b *builder) take() Token {
	b.at++
	return b.tokens[b.at-1]
}

func (b *builder) accept(kind TokenKind) bool {
	if b.kind() != kind {
		return false
	}
	b.at++
	return true
}

// since returns the span from an offset to the end of the last token taken.
func (b *builder) since(start int32) Span { return Span{start, b.tokens[b.at-1].End} }

func (b *builder) text(span Span) string { return b.file.Text[span.Start:span.End] }

func (b *builder) ident() Ident {
	token := b.take()
	if token.supplied {
		return Ident{Span: Span{token.Start, token.Start}}
	}
	return Ident{token.Span, b.text(token.Span)}
}

func (b *builder) newID() ID {
	b.file.IDs++
	return ID(b.file.IDs - 1)
}

func (b *builder) base(span Span) ExprBase { return ExprBase{span, b.newID()} }

// luau reports a form that only Luau has, and says how else to write it.
func (b *builder) luau(span Span, what, advice string, repair ...Edit) {
	b.file.add(luauError(b.file.Options, span, what, advice, repair...))
	b.file.Repaired = append(b.file.Repaired, span)
}

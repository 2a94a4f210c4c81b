package parser

import "tua/parser/internal/grammar"

// typeDeclaration reads a statement that only Tua has.
func (b *builder) typeDeclaration(rule grammar.Rule, base StmtBase, end int32) Stmt {
	export := b.accept(wordExport)
	switch rule {
	case grammar.TypeAlias:
		b.at++
		alias := &TypeAlias{StmtBase: base, Export: export, Name: b.ident(), Params: b.typeParams()}
		b.at++
		alias.Type = b.typeExpr()
		return alias
	case grammar.EnumDeclaration:
		b.at++
		enum := &Enum{StmtBase: base, Name: b.ident()}
		for ; !b.accept(TokenEnd); b.accept(TokenComma) {
			enum.Members = append(enum.Members, b.stringLiteral())
		}
		return enum
	case grammar.TypeImport:
		return b.typeImport(&TypeImport{StmtBase: base, Export: export})
	case grammar.ClassDeclaration:
		return b.class(base)
	case grammar.ProtocolDeclaration:
		return b.protocol(&Protocol{StmtBase: base, Export: export})
	}
	b.luau(Span{base.Start, b.tokens[b.at+1].End}, "type functions", "write an alias, as in `type Name<T> = ...`")
	b.file.Skipped = append(b.file.Skipped, base.Span)
	b.skipTo(end)
	return &BadStmt{StmtBase: base}
}

func (b *builder) typeImport(stmt *TypeImport) Stmt {
	b.accept(wordImport)
	if b.at++; b.kind() == TokenName {
		name := b.ident()
		stmt.Namespace = &name
	} else {
		b.enter()
		for b.at++; !b.accept(TokenRightBrace); b.accept(TokenComma) {
			item := ImportItem{Name: b.ident()}
			if item.Alias = item.Name; b.accept(wordAs) {
				item.Alias = b.ident()
			}
			stmt.Items = append(stmt.Items, item)
		}
	}
	b.at++
	stmt.Module = b.stringLiteral()
	return stmt
}

func (b *builder) class(base StmtBase) Stmt {
	class := &Class{StmtBase: base, Open: b.accept(wordOpen), Final: b.accept(wordFinal)}
	b.at++
	class.Name, class.Params = b.bareBinding(), b.typeParams()
	if b.accept(wordExtends) {
		class.Extends = b.namedType()
	}
	for more := b.accept(wordImplements); more; more = b.accept(TokenComma) {
		class.Implements = append(class.Implements, b.namedType())
	}
	class.BodySpan = Span{b.take().Start, base.End}
	for !b.accept(TokenRightBrace) {
		if b.rule() == grammar.ClassField {
			class.Fields = append(class.Fields, b.binding(NoAttribute))
			continue
		}
		method := b.methodHeader()
		method.Func.Body = b.body()
		class.Methods = append(class.Methods, method)
	}
	return class
}

func (b *builder) protocol(protocol *Protocol) Stmt {
	b.at++
	protocol.Name = b.ident()
	protocol.BodySpan = Span{b.take().Start, protocol.End}
	for ; !b.accept(TokenRightBrace); b.accept(TokenComma) {
		protocol.Methods = append(protocol.Methods, b.methodHeader())
	}
	return protocol
}

func (b *builder) methodHeader() *Method {
	method := &Method{}
	for method.Span, _ = b.enter(); b.kind() != TokenName; b.at++ {
		modifier := &method.Override
		if b.kind() == wordFinal {
			modifier = &method.Final
		}
		if span := b.tokens[b.at].Span; *modifier {
			b.file.add(Error{span, codeClass, quote(b.text(span)) + " is written twice", []Edit{{Span: span}}})
		}
		*modifier = true
	}
	method.Name = b.ident()
	method.Func = b.signature(method.Span)
	return method
}

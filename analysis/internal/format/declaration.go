package format

import (
	"cmp"
	"slices"

	"tua/parser"
)

// typeDeclaration adds one of the statements that Tua has and Lua lacks.
func (r *row) typeDeclaration(s parser.Stmt) {
	switch s := s.(type) {
	case *parser.TypeAlias:
		r.alias(s)
	case *parser.Enum:
		r.enum(s)
	case *parser.TypeImport:
		r.typeImport(s)
	case *parser.Class:
		r.class(s)
	case *parser.Protocol:
		r.protocol(s)
	default:
		r.put(r.verbatim(s.Extent()))
	}
}

// modifier takes a word if the tree says that it is there.
func (r *row) modifier(present bool, word string) {
	if present {
		r.words(word)
	}
}

func (r *row) alias(s *parser.TypeAlias) {
	r.modifier(s.Export, "export")
	r.words("type")
	r.word(s.Name.Text)
	r.typeParams(s.Params)
	r.put(space)
	r.word("=")
	if u, ok := s.Type.(*parser.UnionType); ok && r.unionBreaks(u, r.here().plus(1)) {
		r.typeBelow(u)
	} else {
		r.typeAfter(s.Type)
	}
}

func (r *row) typeParams(params []parser.TypeParam) {
	if len(params) == 0 {
		return
	}
	r.word("<")
	for i, param := range params {
		if i > 0 {
			r.comma()
			r.put(space)
		}
		r.word(param.Name.Text)
		r.annotation(false, param.Bound)
	}
	r.word(">")
}

func (r *row) enum(s *parser.Enum) {
	r.words("enum")
	r.word(s.Name.Text)
	span := func(i int) parser.Span { return s.Members[i].Span }
	body := r.lines(len(s.Members), span, func(i int) doc { return r.join(r.str(span(i)), r.writtenComma(span(i).End)) })
	end := s.End - int32(len("end"))
	r.put(r.nest(1, r.concat(line, body, r.dangling(end, body != empty))), line, r.token(end, len("end")))
}

// writtenComma keeps the optional comma after a member of an enum or a protocol.
func (l *layout) writtenComma(offset int32) doc {
	if l.src.at(l.src.next(offset)) == ',' {
		return l.separator(offset, comma)
	}
	return empty
}

func (r *row) typeImport(s *parser.TypeImport) {
	if s.Export {
		r.words("export", "type")
	} else {
		r.words("import", "type")
	}
	if s.Namespace != nil {
		r.word(s.Namespace.Text)
	} else {
		names := r.importedNames(s.Items, r.src.next(r.offset))
		rest := int32(len(" from ")) + s.Module.End - s.Module.Start
		r.node(names.Span, r.braced(names, r.here().plus(rest-1)))
	}
	r.infix("from")
	r.put(r.str(s.Module.Span))
}

func (l *layout) importedNames(items []parser.ImportItem, open int32) list {
	closer := l.src.next(open + 1)
	if len(items) > 0 {
		closer = l.src.next(items[len(items)-1].Alias.End)
	}
	if l.src.at(closer) == ',' {
		closer = l.src.next(closer + 1)
	}
	return list{
		Span:  parser.Span{Start: open, End: closer + 1},
		count: len(items),
		span:  func(i int) parser.Span { return parser.Span{Start: items[i].Name.Start, End: items[i].Alias.End} },
		item: func(i int, at place) doc {
			r := l.row(items[i].Name.Start, at)
			r.word(items[i].Name.Text)
			if items[i].Alias.Span != items[i].Name.Span {
				r.infix("as")
				r.word(items[i].Alias.Text)
			}
			return r.doc
		},
	}
}

func (r *row) class(s *parser.Class) {
	r.modifier(s.Open, "open")
	r.modifier(s.Final, "final")
	r.words("class")
	r.word(s.Name.Name.Text)
	r.typeParams(s.Params)
	if s.Extends != nil {
		r.infix("extends")
		r.node(s.Extends, r.typ(s.Extends, anywhere))
	}
	for i, protocol := range s.Implements {
		if i == 0 {
			r.infix("implements")
		} else {
			r.comma()
			r.put(space)
		}
		r.node(protocol, r.typ(protocol, anywhere))
	}
	r.memberBody(s.BodySpan, s.Fields, s.Methods)
}

func (r *row) protocol(s *parser.Protocol) {
	r.modifier(s.Export, "export")
	r.words("protocol")
	r.word(s.Name.Text)
	r.memberBody(s.BodySpan, nil, s.Methods)
}

// memberBody adds the braces of a class or a protocol, and a line for each member.
func (r *row) memberBody(span parser.Span, fields []*parser.Binding, methods []*parser.Method) {
	members := make([]parser.Node, 0, len(fields)+len(methods))
	for _, field := range fields {
		members = append(members, field)
	}
	for _, method := range methods {
		members = append(members, method)
	}
	slices.SortFunc(members, func(a, b parser.Node) int { return cmp.Compare(a.Extent().Start, b.Extent().Start) })
	r.put(space)
	if len(members) == 0 && !r.src.commentIn(span.Start, span.End) {
		r.put(r.token(span.Start, 1), r.token(span.End-1, 1))
		return
	}
	body := r.lines(len(members), func(i int) parser.Span { return members[i].Extent() }, func(i int) doc {
		if method, ok := members[i].(*parser.Method); ok {
			return r.method(method, r.start.below(1))
		}
		return r.field(members[i].(*parser.Binding), r.start.below(1))
	})
	if body != empty {
		body = r.join(line, body)
	}
	r.put(r.enclose(span, body))
}

// field never adds a line to a field that has one, since the language ends a field with its line.
func (l *layout) field(b *parser.Binding, at place) doc {
	free := l.binding(b, anywhere)
	if !l.multiline(free) {
		return free
	}
	if written := measure(l.src.text[b.Start:b.End]); written.breaks == 0 {
		return l.source(kindInline, b.Span, written)
	}
	return l.binding(b, at)
}

func (l *layout) method(m *parser.Method, at place) doc {
	r := l.row(m.Start, at)
	for r.src.next(r.offset) < m.Name.Start {
		if r.peek() == 'o' {
			r.words("override")
		} else {
			r.words("final")
		}
	}
	r.word(m.Name.Text)
	r.function(m.Func, true)
	if m.Func.Body == nil {
		r.put(l.writtenComma(r.offset))
	}
	return r.doc
}

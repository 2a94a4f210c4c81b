package parser

import (
	"slices"
	"strings"
)

// Many comments put a description where LuaCATS puts a type: `@return true if it worked`. A wrong type raises false
// alarms and a missing one does not, so a type counts only if nothing about it looks like a sentence.

// wholeType reads a type that ends where a word can end. It returns nil, and stays put, if there is none.
func (r *docReader) wholeType() TypeExpr {
	start := r.place()
	written := r.docType()
	if written == nil || r.at < r.end && !isSpace(r.peek()) && strings.IndexByte(":,;.#@-", r.peek()) < 0 {
		r.moveTo(start)
		return nil
	}
	return written
}

// describedType is wholeType for a tag whose type a description may follow, or replace.
func (r *docReader) describedType() TypeExpr {
	start := r.place()
	written := r.wholeType()
	if written != nil && r.startsSentence(written) {
		r.moveTo(start)
		return nil
	}
	return written
}

func (r *docReader) startsSentence(written TypeExpr) bool {
	defer r.moveTo(r.place())
	comma := r.accept(",")
	next := r.peekName()
	if next == "or" {
		return true
	}
	named, ok := written.(*NamedType)
	if !ok || named.Args != nil || next == "" {
		return false
	}
	switch named.Name.Text {
	case "true", "false", "nil":
		return slices.Contains([]string{"if", "iff", "when", "on", "upon", "for", "in", "and", "unless", "otherwise"}, next)
	case "A", "a", "An", "an", "The", "the", "This", "this", "If", "if", "Whether", "whether", "or", "and", "True", "False":
		return !comma && !slices.ContainsFunc(r.doc.Generics, func(p TypeParam) bool { return p.Name.Text == named.Name.Text })
	}
	return false
}

// withMemberLines adds the `---| member` lines that follow to a type, which may be nil. Only in an alias may lines of
// description stand between them.
func (r *docReader) withMemberLines(first TypeExpr, alias bool) TypeExpr {
	var members []TypeExpr
	last := r.place()
	if first == nil && strings.TrimSpace(r.rest()) != "" {
		return nil
	}
	for r.nextLine() && r.peek() != '@' {
		member := r.memberLine(alias)
		if member == nil && !alias {
			break
		}
		if member != nil {
			members, last = append(members, member), r.place()
		}
	}
	if r.moveTo(last); members == nil {
		return first
	}
	if union, ok := first.(*UnionType); ok {
		members = append(union.Members, members...)
	} else if first != nil {
		members = append([]TypeExpr{first}, members...)
	}
	if len(members) == 1 {
		return members[0]
	}
	return &UnionType{TypeBase{Span{members[0].Extent().Start, members[len(members)-1].Extent().End}}, members}
}

func (r *docReader) memberLine(alias bool) TypeExpr {
	start, spaced := r.at, r.file.Text[r.at-1] != '-'
	if !r.touch("|") {
		return nil
	}
	_ = r.accept(">") || r.accept("+") // They mark a default and an addition.
	member := r.wholeType()
	switch {
	case member == nil && alias:
		return &BadType{TypeBase{Span{start, r.at}}}
	case member == nil:
		return nil
	}
	if _, literal := member.(*StringType); spaced && !alias && !literal {
		return nil // More likely a row of a Markdown table.
	}
	return member
}

package outline

import (
	"strconv"
	"strings"

	"tua/parser"
)

// typeText prints a written type on one line, without the comments that its source may hold. It gives "" for nil.
func typeText(written parser.TypeExpr) string {
	if written == nil {
		return ""
	}
	var p printer
	p.print(written)
	return p.text()
}

func resultsText(results *parser.Results) string {
	var p printer
	p.results(results)
	return p.text()
}

// longestType is about where the text of a type is cut, which also bounds the printer's depth.
const longestType = 1000

type printer struct {
	strings.Builder
	cut bool
}

func (p *printer) text() string {
	if p.cut {
		return p.String() + "..."
	}
	return p.String()
}

func (p *printer) write(texts ...string) {
	if p.cut = p.cut || p.Len() > longestType; !p.cut {
		for _, text := range texts {
			p.WriteString(text)
		}
	}
}

func (p *printer) print(written parser.TypeExpr) {
	if p.cut {
		return
	}
	switch t := written.(type) {
	case *parser.NamedType:
		if t.Qualifier.Text != "" {
			p.write(t.Qualifier.Text, ".")
		}
		p.write(t.Name.Text)
		if len(t.Args) > 0 {
			p.list("<", t.Args, ", ", ">")
		}
	case *parser.StringType:
		p.write(strconv.Quote(t.Value))
	case *parser.NumberType:
		p.write("number")
	case *parser.OptionalType:
		p.operand(t.Inner)
		p.write("?")
	case *parser.ArrayType:
		p.operand(t.Element)
		p.write("[]")
	case *parser.TupleType:
		p.list("[", t.Elements, ", ", "]")
	case *parser.UnionType:
		p.list("", t.Members, " | ", "")
	case *parser.ParenType:
		p.write("(")
		p.print(t.Inner)
		p.write(")")
	case *parser.ShapeType:
		p.shape(t)
	case *parser.FunctionType:
		p.function(t)
	default:
		p.write("any")
	}
}

// operand prints a type that a `?` or `[]` follows.
func (p *printer) operand(written parser.TypeExpr) {
	switch written.(type) {
	case *parser.UnionType, *parser.FunctionType:
		written = &parser.ParenType{Inner: written}
	}
	p.print(written)
}

func (p *printer) list(open string, types []parser.TypeExpr, separator, closing string) {
	p.write(open)
	for i, t := range types {
		if i > 0 {
			p.write(separator)
		}
		p.print(t)
	}
	p.write(closing)
}

func (p *printer) shape(t *parser.ShapeType) {
	if len(t.Members) == 0 {
		p.write("{}")
		return
	}
	separator := "{ "
	for _, member := range t.Members {
		p.write(separator)
		separator = ", "
		if member.Key != nil {
			p.list("[", []parser.TypeExpr{member.Key}, "", "]: ")
		} else {
			p.label(member.Name, member.Optional)
		}
		p.print(member.Type)
	}
	p.write(" }")
}

func (p *printer) label(name parser.Ident, optional bool) {
	switch {
	case name.Text == "":
	case optional:
		p.write(name.Text, "?: ")
	default:
		p.write(name.Text, ": ")
	}
}

func (p *printer) function(t *parser.FunctionType) {
	p.write("fun(")
	separator := ""
	for _, param := range t.Params {
		p.write(separator)
		separator = ", "
		p.label(param.Name, param.Optional)
		p.print(param.Type)
	}
	if t.Vararg != nil {
		p.write(separator, "...: ")
		p.print(t.Vararg)
	}
	p.write(")")
	if t.Results != nil {
		p.write(": ")
		p.results(t.Results)
	}
}

func (p *printer) results(results *parser.Results) {
	switch count := len(results.Types); {
	case results.Rest != nil:
		p.list("(", results.Types, ", ", "")
		if count > 0 {
			p.write(", ")
		}
		p.list("...", []parser.TypeExpr{results.Rest}, "", ")")
	case count == 0:
		p.write("nil")
	case count == 1:
		p.print(results.Types[0])
	default:
		p.list("(", results.Types, ", ", ")")
	}
}

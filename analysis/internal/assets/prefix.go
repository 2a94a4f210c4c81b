package assets

import (
	"strings"

	"tua/analysis/internal/bind"
	"tua/parser"
)

// prefix is the constant start of a string.
type prefix struct {
	text  string
	whole bool
}

// deepestPrefix bounds how far a path is followed, and so also the number of its alternatives.
const deepestPrefix = 8

// prefixes returns how the string e may start: one answer for each side of an `or`.
func (s *scanner) prefixes(e parser.Expr, depth int) []prefix {
	if depth > deepestPrefix {
		return []prefix{{}}
	}
	switch e := parser.Unparen(e).(type) {
	case *parser.String:
		return []prefix{{e.Value, true}}
	case *parser.Name:
		if value := onlyValue(s.bound.Symbol(e)); value != nil {
			return s.prefixes(value, depth+1)
		}
	case *parser.Binary:
		return s.binaryPrefixes(e, depth+1)
	case *parser.Call:
		if format := s.formatOf(e); format != nil {
			starts := s.prefixes(format, depth+1)
			for i := range starts {
				text, _, _ := strings.Cut(starts[i].text, "%")
				starts[i] = prefix{text: text}
			}
			return starts
		}
	}
	return []prefix{{}}
}

// onlyValue returns the initializer of a local that is never assigned again, or nil.
func onlyValue(symbol *bind.Symbol) parser.Expr {
	if symbol == nil || symbol.Kind != bind.Local || len(symbol.Writes) > 0 {
		return nil
	}
	return symbol.Init
}

func (s *scanner) binaryPrefixes(e *parser.Binary, depth int) []prefix {
	switch e.Op {
	case parser.And:
		return s.prefixes(e.Right, depth)
	case parser.Or:
		return append(s.prefixes(e.Left, depth), s.prefixes(e.Right, depth)...)
	case parser.Concat:
		left := s.prefixes(e.Left, depth)
		if len(left) == 1 && left[0].whole {
			right := s.prefixes(e.Right, depth)
			for i := range right {
				right[i].text = left[0].text + right[i].text
			}
			return right
		}
		for i := range left {
			left[i].whole = false
		}
		return left
	}
	return []prefix{{}}
}

// formatOf returns the format of `string.format(f, ...)` or `f:format(...)`, or nil.
func (s *scanner) formatOf(call *parser.Call) parser.Expr {
	if method, ok := call.Callee.(*parser.Field); ok && method.Colon && method.Name.Text == "format" {
		return method.Object
	}
	if len(call.Args) > 0 && s.callee(call.Callee) == "string.format" {
		return call.Args[0]
	}
	return nil
}

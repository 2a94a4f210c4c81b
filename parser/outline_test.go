package parser

import (
	"fmt"
	"reflect"
	"strings"
)

// outline prints a value of the tree without its spans, IDs and empty fields.
func outline(value any) string { return outlineValue(reflect.ValueOf(value)) }

func outlineValue(v reflect.Value) string {
	switch n := v.Interface().(type) {
	case Ident:
		return "'" + n.Text + "'"
	case *Name:
		return n.Text
	case *NamedType:
		if n.Args == nil && n.Qualifier.Text == "" {
			return n.Name.Text
		}
	case *Binding:
		if n.Span == n.Name.Span {
			return n.Name.Text
		}
	case *Block:
		return outline(n.Stmts)
	case *Number:
		return fmt.Sprint(n.Value)
	case *String:
		return fmt.Sprintf("%q", n.Value)
	case *StringType:
		return fmt.Sprintf("%q", n.Value)
	case *Binary:
		return fmt.Sprintf("(%s %s %s)", outline(n.Left), n.Op, outline(n.Right))
	case *Unary:
		return fmt.Sprintf("(%s %s)", n.Op, outline(n.Operand))
	case *CallStmt:
		return outline(n.Call)
	}
	var parts []string
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		return outlineValue(v.Elem())
	case reflect.Slice:
		for i := range v.Len() {
			parts = append(parts, outlineValue(v.Index(i)))
		}
		return "[" + strings.Join(parts, " ") + "]"
	case reflect.Struct:
		return v.Type().Name() + "(" + strings.Join(outlineFields(v), " ") + ")"
	}
	return fmt.Sprint(v.Interface())
}

func outlineFields(v reflect.Value) (parts []string) {
	for i := range v.NumField() {
		field, value := v.Type().Field(i), v.Field(i)
		switch {
		case field.Anonymous || !field.IsExported() || value.IsZero() || field.Type == reflect.TypeFor[Span]():
		case field.Name == "ID" || field.Name == "Target" && value.Kind() == reflect.Int32:
		case field.Name == "Malformed":
			parts = append(parts, field.Name)
		case value.Kind() == reflect.Bool:
			parts = append(parts, field.Name)
		default:
			parts = append(parts, outlineValue(value))
		}
	}
	return parts
}

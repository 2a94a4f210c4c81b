package api

import (
	"fmt"
	"reflect"

	"github.com/google/jsonschema-go/jsonschema"
)

// recursiveTypes stand in for the types that contain themselves, since several clients refuse a schema with $ref.
var recursiveTypes = map[reflect.Type]*jsonschema.Schema{
	reflect.TypeFor[symbolChildren](): {Type: "array", Items: &jsonschema.Schema{Type: "object"}},
}

// schemaOf infers the schema of a method's params or result. It panics on a type that has none, which any test finds.
func schemaOf(t reflect.Type, isParams bool) *jsonschema.Schema {
	schema, err := jsonschema.ForType(t, &jsonschema.ForOptions{TypeSchemas: recursiveTypes})
	if err != nil {
		panic(fmt.Sprintf("no schema for %s: %v", t, err))
	}
	refine(schema, t, field{}, isParams)
	return schema
}

// refine adds what the tags say to an inferred schema, and keeps to the forms that strict clients take: no list of
// types in params, and `properties` even when there are none. Results stay open, so that they can gain fields.
func refine(schema *jsonschema.Schema, t reflect.Type, f field, isParams bool) {
	nullable := t.Kind() == reflect.Pointer && !f.optional && !isParams
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if len(schema.Types) > 0 && !nullable {
		schema.Type, schema.Types = schema.Types[len(schema.Types)-1], nil
	}
	switch {
	case recursiveTypes[t] != nil:
	case t.Kind() == reflect.Slice:
		refine(schema.Items, t.Elem(), field{enum: f.enum}, isParams)
	case t.Kind() == reflect.Struct:
		refineObject(schema, t, isParams)
	case schema.Type == "integer":
		schema.Minimum, schema.Maximum = nil, nil
		if isParams {
			schema.Minimum = new(0.0)
		}
	case f.enum != nil:
		schema.Enum = convert(f.enum, func(name string) any { return name })
		if nullable {
			schema.Enum = append(schema.Enum, nil)
		}
	}
}

func refineObject(schema *jsonschema.Schema, t reflect.Type, isParams bool) {
	if !isParams {
		schema.AdditionalProperties = nil
	}
	if schema.Properties == nil {
		schema.Properties = map[string]*jsonschema.Schema{}
	}
	for _, f := range wireFields(t) {
		refine(schema.Properties[f.name], f.Type, f, isParams)
	}
}

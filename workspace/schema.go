package workspace

import (
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"
)

// SchemaKind says which values a Schema allows.
type SchemaKind uint8

// The kinds of schema. Whatever JSON Schema can say beyond these is AnySchema.
const (
	AnySchema SchemaKind = iota
	NullSchema
	BooleanSchema
	NumberSchema
	StringSchema
	ArraySchema
	ObjectSchema
	UnionSchema
	RefSchema
)

// Schema is the part of a JSON Schema that a type can express. Following a RefSchema may lead in a circle;
// nothing else does.
type Schema struct {
	Kind       SchemaKind
	Strings    []string   // the only strings allowed; empty when all are
	Properties []Property // of an object, in the order written
	Closed     bool       // an object has no other properties
	Members    []*Schema  // of a union
	// Inner is the items of an array, the other properties of an object, or the target of a reference. It may be nil.
	Inner *Schema
	Name  string // the last part of a reference
}

// Property is a named member of an object.
type Property struct {
	Name, Description string
	Required          bool
	Schema            *Schema
}

// Past these bounds a schema allows anything. They also keep the work near linear, since gjson rescans at each level.
const (
	deepestSchema  = 24
	mostReferences = 2000
)

type schemaReader struct {
	root       gjson.Result
	references map[string]*Schema
	pending    []string // the references whose targets are still to be read
}

func readSchema(root gjson.Result) *Schema {
	r := schemaReader{root: root, references: map[string]*Schema{}}
	schema := r.schema(root, 0)
	for len(r.pending) > 0 {
		pointer := r.pending[0]
		r.pending = r.pending[1:]
		r.references[pointer].Inner = r.schema(r.follow(pointer), 0)
	}
	return schema
}

func (r *schemaReader) schema(value gjson.Result, depth int) *Schema {
	if !value.IsObject() || depth > deepestSchema {
		return &Schema{}
	}
	keys := value.Map()
	schema := r.unlessNull(keys, depth+1)
	if keys["nullable"].Bool() {
		return unionOf([]*Schema{schema, {Kind: NullSchema}})
	}
	return schema
}

func (r *schemaReader) unlessNull(keys map[string]gjson.Result, depth int) *Schema {
	var members []*Schema
	options := slices.Concat(elements(keys["anyOf"]), elements(keys["oneOf"]))
	switch all := elements(keys["allOf"]); {
	case keys["$ref"].Type == gjson.String:
		return r.reference(keys["$ref"].Str)
	case keys["const"].Exists():
		return enumOf([]gjson.Result{keys["const"]})
	case keys["enum"].IsArray():
		return enumOf(elements(keys["enum"]))
	case len(options) > 0 && !keys["properties"].Exists():
		for _, option := range options {
			members = append(members, r.schema(option, depth))
		}
		if union := unionOf(members); union.Kind != AnySchema || !keys["type"].Exists() {
			return union
		}
		members = nil // The options only narrow the type beside them.
	case len(all) == 1 && !keys["properties"].Exists():
		return r.schema(all[0], depth)
	}
	var names []string
	for _, name := range keys["type"].Array() {
		names = append(names, name.Str)
	}
	if names == nil && keys["properties"].IsObject() {
		names = []string{"object"}
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		members = append(members, r.typed(name, keys, depth))
	}
	return unionOf(members)
}

func (r *schemaReader) typed(name string, keys map[string]gjson.Result, depth int) *Schema {
	switch name {
	case "null":
		return &Schema{Kind: NullSchema}
	case "boolean":
		return &Schema{Kind: BooleanSchema}
	case "number", "integer":
		return &Schema{Kind: NumberSchema}
	case "string":
		return &Schema{Kind: StringSchema}
	case "array":
		if keys["prefixItems"].Exists() {
			return &Schema{Kind: ArraySchema}
		}
		return &Schema{Kind: ArraySchema, Inner: r.schema(keys["items"], depth)}
	case "object":
		return r.object(keys, depth)
	}
	return &Schema{}
}

func (r *schemaReader) object(keys map[string]gjson.Result, depth int) *Schema {
	object := &Schema{Kind: ObjectSchema}
	if !keys["patternProperties"].Exists() {
		object.Closed = keys["additionalProperties"].Type == gjson.False
		object.Inner = r.schema(keys["additionalProperties"], depth)
	}
	required, seen := map[string]bool{}, map[string]bool{}
	for _, name := range elements(keys["required"]) {
		required[name.Str] = true
	}
	if properties := keys["properties"]; properties.IsObject() {
		properties.ForEach(func(key, value gjson.Result) bool {
			if !seen[key.Str] {
				seen[key.Str] = true
				object.Properties = append(object.Properties, Property{key.Str, value.Get("description").Str, required[key.Str], r.schema(value, depth)})
			}
			return true
		})
	}
	for _, name := range elements(keys["required"]) {
		if !seen[name.Str] && name.Type == gjson.String {
			seen[name.Str] = true
			object.Properties = append(object.Properties, Property{Name: name.Str, Required: true, Schema: &Schema{}})
		}
	}
	return object
}

// reference returns the one Schema that stands for a pointer into the same document.
func (r *schemaReader) reference(pointer string) *Schema {
	if known := r.references[pointer]; known != nil {
		return known
	}
	if pointer != "#" && !strings.HasPrefix(pointer, "#/") || len(r.references) >= mostReferences {
		return &Schema{}
	}
	r.references[pointer] = &Schema{Kind: RefSchema, Name: pointer[strings.LastIndexAny(pointer, "#/")+1:]}
	r.pending = append(r.pending, pointer)
	return r.references[pointer]
}

var pointerEscapes = strings.NewReplacer("~1", "/", "~0", "~")

func (r *schemaReader) follow(pointer string) gjson.Result {
	value := r.root
	for _, step := range strings.Split(pointer, "/")[1:] {
		if decoded, err := url.PathUnescape(step); err == nil {
			step = decoded
		}
		if _, err := strconv.Atoi(step); step == "" || err != nil && !value.IsObject() {
			return gjson.Result{}
		}
		value = value.Get(gjson.Escape(pointerEscapes.Replace(step)))
	}
	return value
}

func enumOf(values []gjson.Result) *Schema {
	texts := &Schema{Kind: StringSchema}
	var members []*Schema
	for _, value := range values {
		switch value.Type {
		case gjson.String:
			if texts.Strings = append(texts.Strings, value.Str); len(texts.Strings) == 1 {
				members = append(members, texts)
			}
		case gjson.Number:
			members = append(members, &Schema{Kind: NumberSchema})
		case gjson.True, gjson.False:
			members = append(members, &Schema{Kind: BooleanSchema})
		case gjson.Null:
			members = append(members, &Schema{Kind: NullSchema})
		default:
			return &Schema{}
		}
	}
	return unionOf(members)
}

func unionOf(members []*Schema) *Schema {
	switch {
	case len(members) == 0 || slices.ContainsFunc(members, func(s *Schema) bool { return s.Kind == AnySchema }):
		return &Schema{}
	case len(members) == 1:
		return members[0]
	}
	return &Schema{Kind: UnionSchema, Members: members}
}

package docs

import (
	"cmp"
	"slices"
	"strings"

	"tua/parser"
)

// longestDetail bounds the text of one type or signature.
const longestDetail = 300

type extractor struct {
	file    *parser.File
	module  string
	entries []Entry
	// owners gives the name that other files know a top-level local by. Its members are then named after it.
	owners map[string]string
	locals map[string]bool
	// classes gives the class that a variable holds. Its methods are named after that.
	classes map[string]string
	// libraries gives, in a declaration file, the table that a class only exists to describe.
	libraries map[string]string
}

// Extract lists the top-level declarations of a file, in source order. module is the name that `require` knows it by,
// or "". What the file exports is named after that, so `M.new` in player.lua is "player.new".
func Extract(file *parser.File, module string) []Entry {
	x := extractor{
		file: file, module: module, locals: map[string]bool{},
		owners: map[string]string{}, classes: map[string]string{}, libraries: map[string]string{},
	}
	x.findOwners()
	if slices.ContainsFunc(file.Docs, func(doc *parser.Doc) bool { return doc.Meta != nil }) {
		x.findLibraries()
	}
	for _, stmt := range file.Body.Stmts {
		x.statement(stmt)
	}
	for _, doc := range file.Docs {
		x.docTypes(doc)
	}
	slices.SortStableFunc(x.entries, func(a, b Entry) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	return x.entries
}

func (x *extractor) findOwners() {
	for _, stmt := range x.file.Body.Stmts {
		switch s := stmt.(type) {
		case *parser.Local:
			if class := x.classAbove(s); class != "" && len(s.Names) > 0 {
				x.owners[s.Names[0].Name.Text], x.classes[s.Names[0].Name.Text] = class, class
			}
		case *parser.Return:
			if len(s.Values) > 0 && x.module != "" {
				x.findExports(s.Values[0])
			}
		}
	}
}

func (x *extractor) classAbove(stmt parser.Stmt) string {
	if doc := x.file.DocFor(stmt.Extent().Start); doc != nil && len(doc.Classes) > 0 {
		return doc.Classes[len(doc.Classes)-1].Name.Text
	}
	return ""
}

func (x *extractor) findLibraries() {
	for _, stmt := range x.file.Body.Stmts {
		switch s := stmt.(type) {
		case *parser.Local:
			if len(s.Names) > 0 && x.module != "" && x.owners[s.Names[0].Name.Text] == x.module {
				x.libraries[x.classAbove(s)] = x.module
			}
		case *parser.Assign:
			if global, ok := valueAt(s.Targets, 0).(*parser.Name); ok {
				x.libraries[x.classAbove(s)] = global.Text
			}
		}
	}
}

func (x *extractor) findExports(value parser.Expr) {
	switch value := parser.Unparen(value).(type) {
	case *parser.Name:
		x.owners[value.Text] = x.module
	case *parser.Call: // setmetatable(M, ...)
		if len(value.Args) > 0 {
			if name, ok := value.Args[0].(*parser.Name); ok {
				x.owners[name.Text] = x.module
			}
		}
	case *parser.Table:
		for _, entry := range value.Entries {
			key, named := entry.Key.(*parser.String)
			if local, ok := entry.Value.(*parser.Name); ok && named {
				x.owners[local.Text] = x.module + "." + key.Value
			}
		}
	}
}

// nameOf returns the name of a variable or a chain of fields, and whether it is private to the file.
func (x *extractor) nameOf(target parser.Expr) (name string, local bool) {
	var parts []string
	for {
		switch e := target.(type) {
		case *parser.Field:
			separator := "."
			if e.Colon {
				separator = ":"
			}
			parts, target = append(parts, separator+e.Name.Text), e.Object
		case *parser.Name:
			slices.Reverse(parts)
			root, local := x.rootName(e.Text)
			if class := x.classes[e.Text]; class != "" && len(parts) == 1 && parts[0][0] == ':' {
				root = class
			}
			return root + strings.Join(parts, ""), local
		default:
			return "", false
		}
	}
}

func (x *extractor) rootName(variable string) (name string, local bool) {
	if owner := x.owners[variable]; owner != "" && x.locals[variable] {
		return owner, false
	}
	return variable, x.locals[variable]
}

func (x *extractor) statement(stmt parser.Stmt) {
	start := stmt.Extent().Start
	switch s := stmt.(type) {
	case *parser.LocalFunction:
		x.local(s.Name, s.Func, start)
	case *parser.Local:
		for i, binding := range s.Names {
			x.local(binding, valueAt(s.Values, i), start)
		}
	case *parser.FunctionStmt:
		x.assigned(s.Target, s.Func, start)
	case *parser.Assign:
		for i, target := range s.Targets {
			x.assigned(target, valueAt(s.Values, i), start)
		}
	case *parser.Return:
		if table, ok := valueAt(s.Values, 0).(*parser.Table); ok && x.module != "" {
			x.tableFields(x.module, table, true)
		}
	case *parser.TypeAlias:
		x.add(Entry{Name: s.Name.Text, Kind: Type, Detail: x.text(s.Type), Span: s.Name.Span, Local: !s.Export}, start)
	case *parser.Enum:
		x.add(Entry{Name: s.Name.Text, Kind: Type, Span: s.Name.Span, Local: true}, start)
	case *parser.Protocol:
		x.add(Entry{Name: s.Name.Text, Kind: Type, Detail: "protocol", Span: s.Name.Span, Local: !s.Export}, start)
		x.methods(s.Name.Text, "", s.Methods, !s.Export)
	case *parser.Class:
		x.class(s)
	}
}

func valueAt(values []parser.Expr, i int) parser.Expr {
	if i < len(values) {
		return values[i]
	}
	return nil
}

func (x *extractor) local(binding *parser.Binding, value parser.Expr, start int32) {
	x.locals[binding.Name.Text] = true
	name, local := x.rootName(binding.Name.Text)
	doc := x.file.DocFor(start)
	_, isFunction := value.(*parser.Function)
	if isFunction || !local && (name == x.module || doc == nil || len(doc.Classes) == 0) {
		x.value(Entry{Name: name, Span: binding.Name.Span, Local: local}, value, start)
	}
}

func (x *extractor) assigned(target, value parser.Expr, start int32) {
	name, local := x.nameOf(target)
	_, isFunction := value.(*parser.Function)
	if name == "" || local && !isFunction {
		return
	}
	span := target.Extent()
	if field, ok := target.(*parser.Field); ok {
		span = field.Name.Span
	}
	x.value(Entry{Name: name, Span: span, Local: local}, value, start)
}

func (x *extractor) value(entry Entry, value parser.Expr, start int32) {
	entry.Kind = Value
	doc := x.file.DocFor(start)
	if doc != nil && len(doc.Types) > 0 {
		entry.Detail = x.text(doc.Types[0])
	}
	switch value := value.(type) {
	case *parser.Function:
		if entry.Kind, entry.Detail = Function, x.signature(value, doc); strings.Contains(entry.Name, ":") {
			entry.Kind = Method
		}
	case *parser.Table:
		if entry.Name == x.module || doc != nil && len(doc.Classes) > 0 && x.libraries[doc.Classes[len(doc.Classes)-1].Name.Text] != "" {
			entry.Kind = Module
		}
		if entry.Name == x.module || !strings.Contains(entry.Name, ".") {
			x.tableFields(entry.Name, value, false)
		}
	}
	x.add(entry, start)
}

// mostFields keeps a table of data from flooding the index.
const mostFields = 200

func (x *extractor) tableFields(owner string, table *parser.Table, returned bool) {
	for _, field := range table.Entries[:min(len(table.Entries), mostFields)] {
		key, named := field.Key.(*parser.String)
		if variable, ok := field.Value.(*parser.Name); !named || ok && returned && x.locals[variable.Text] {
			continue // An exported local has its entry where it is declared.
		}
		value := field.Value
		if _, nested := value.(*parser.Table); nested {
			value = nil
		}
		x.value(Entry{Name: owner + "." + key.Value, Span: key.Span}, value, field.Start)
	}
}

func (x *extractor) class(class *parser.Class) {
	x.locals[class.Name.Name.Text] = true
	name, local := x.rootName(class.Name.Name.Text)
	name, constructor := class.Name.Name.Text, name+".new"
	x.add(Entry{Name: name, Kind: Type, Detail: "class", Span: class.Name.Name.Span, Local: local}, class.Start)
	for _, field := range class.Fields {
		x.add(Entry{Name: name + "." + field.Name.Text, Kind: Value, Detail: x.text(field.Type), Span: field.Name.Span, Local: local}, field.Start)
	}
	x.methods(name, constructor, class.Methods, local)
}

func (x *extractor) methods(owner, constructor string, methods []*parser.Method, local bool) {
	for _, method := range methods {
		name := owner + ":" + method.Name.Text
		if method.Name.Text == "init" && constructor != "" {
			name = constructor
		}
		x.value(Entry{Name: name, Span: method.Name.Span, Local: local}, method.Func, method.Start)
	}
}

func (x *extractor) docTypes(doc *parser.Doc) {
	for _, class := range doc.Classes {
		entry := Entry{Name: class.Name.Text, Kind: Type, Detail: "class", Span: class.Name.Span}
		if len(class.Parents) > 0 {
			entry.Detail = "class: " + x.text(class.Parents[0])
		}
		if library := x.libraries[entry.Name]; library != "" {
			entry.Name = library
		} else {
			x.add(entry, class.Name.Start)
		}
		for _, field := range class.Fields {
			name, span := field.Name.Text, field.Name.Span
			if key, ok := field.Key.(*parser.StringType); ok {
				name, span = key.Value, key.Span
			}
			if name != "" && field.Type != nil {
				comment := commentAfter(x.file, field.Type.Extent().End)
				x.entries = append(x.entries, Entry{Name: entry.Name + "." + name, Kind: Value, Detail: x.text(field.Type), Comment: comment, Span: span})
			}
		}
	}
	for _, alias := range doc.Aliases {
		x.add(Entry{Name: alias.Name.Text, Kind: Type, Detail: x.text(alias.Type), Span: alias.Name.Span}, alias.Name.Start)
	}
	if doc.Enum != nil {
		x.add(Entry{Name: doc.Enum.Name.Text, Kind: Type, Detail: "enum", Span: doc.Enum.Name.Span}, doc.Enum.Name.Start)
	}
}

func (x *extractor) add(entry Entry, start int32) {
	if doc := x.file.DocFor(start); doc != nil {
		entry.Deprecated = doc.Deprecated != nil
	}
	if startsLine(x.file.Text, start) || entry.Kind == Type {
		entry.Comment = commentAbove(x.file, start, false)
	}
	x.entries = append(x.entries, entry)
}

// text returns a written type on one line. One that spans lines may hold comments, and is left out.
func (x *extractor) text(node parser.Node) string {
	if node == nil {
		return ""
	}
	text := x.file.Source(node)
	if strings.Contains(text, "--") {
		return ""
	}
	return clip(strings.Join(strings.Fields(text), " "), longestDetail)
}

// signature writes `(a: T, b?: U): R` from the annotations, or else the tags.
func (x *extractor) signature(f *parser.Function, doc *parser.Doc) string {
	if doc == nil {
		doc = &parser.Doc{}
	}
	bindings := f.Params
	if f.Vararg != nil {
		bindings = append(slices.Clip(bindings), f.Vararg)
	}
	params := make([]string, len(bindings))
	for i, binding := range bindings {
		params[i] = x.parameter(binding, doc.Params)
	}
	var results []string
	for _, result := range doc.Returns {
		if results = append(results, x.text(result.Type)); result.Variadic {
			results[len(results)-1] = "..." + results[len(results)-1]
		}
	}
	if f.Results != nil {
		results = []string{x.text(f.Results)}
	}
	return clip(strings.TrimSuffix("("+strings.Join(params, ", ")+"): "+strings.Join(results, ", "), ": "), longestDetail)
}

func (x *extractor) parameter(binding *parser.Binding, tags []parser.DocParam) string {
	name, optional, typ := binding.Name.Text, binding.Optional || binding.Default != nil, binding.Type
	if at := slices.IndexFunc(tags, func(tag parser.DocParam) bool { return tag.Name.Text == name }); at >= 0 && typ == nil {
		optional, typ = optional || tags[at].Optional, tags[at].Type
	}
	if optional {
		name += "?"
	}
	if text := x.text(typ); text != "" {
		name += ": " + text
	}
	return name
}

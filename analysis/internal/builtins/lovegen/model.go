package main

import (
	"fmt"
	"strings"
)

// api is all of LÖVE.
type api struct {
	owners    map[string]*owner // modules by dotted name, object types by plain name
	enums     map[string]*enum
	callbacks map[string]signature
}

// owner is a module or an object type.
type owner struct {
	name      string
	module    string // the module that an object type belongs to; empty for a module
	parent    string
	fields    []string // as in a `@field` tag
	functions map[string]*function
}

type function struct {
	signatures []signature
	deprecated string // what to use instead
	tuaOnly    string // the description of a function that Tua adds
}

type enum struct {
	module string
	values []string // quoted
}

type signature struct {
	params  []param
	results []result
}

// param has a name that ends in `?` when it is optional, and is `...` for the rest.
type param struct{ name, typ string }

// result is named `...` when it repeats.
type result struct{ typ, name string }

// function finds or creates the function of a name such as love.graphics.draw or Image:getWidth.
func (a *api) function(name string) (*function, error) {
	cut := strings.LastIndexAny(name, ".:")
	if cut < 0 || a.owners[name[:cut]] == nil {
		return nil, fmt.Errorf("%s belongs to no known module or type", name)
	}
	functions := a.owners[name[:cut]].functions
	if functions[name[cut+1:]] == nil {
		functions[name[cut+1:]] = &function{}
	}
	return functions[name[cut+1:]], nil
}

// parseSignature reads `(a: T, b?: U, ...: V): R, S name`. A parameter with no type is a number.
func parseSignature(text string) (signature, error) {
	params, results, ok := cutOutsideBrackets(strings.TrimPrefix(text, "("), ')')
	if !ok || !strings.HasPrefix(text, "(") {
		return signature{}, fmt.Errorf("%q is not a signature", text)
	}
	var s signature
	for _, item := range splitList(params) {
		name, typ, typed := strings.Cut(item, ":")
		if !typed {
			typ = "number"
		}
		s.params = append(s.params, param{name, strings.TrimSpace(typ)})
	}
	for _, item := range splitList(strings.TrimPrefix(results, ":")) {
		typ, name, _ := cutOutsideBrackets(item, ' ')
		s.results = append(s.results, result{typ, name})
	}
	return s, nil
}

func splitList(text string) []string {
	var items []string
	for strings.TrimSpace(text) != "" {
		var item string
		item, text, _ = cutOutsideBrackets(text, ',')
		items = append(items, strings.TrimSpace(item))
	}
	return items
}

func cutOutsideBrackets(text string, separator byte) (before, after string, found bool) {
	depth := 0
	for i := range len(text) {
		switch c := text[i]; {
		case c == separator && depth == 0:
			return text[:i], text[i+1:], true
		case strings.IndexByte("({[<", c) >= 0:
			depth++
		case strings.IndexByte(")}]>", c) >= 0:
			depth--
		}
	}
	return text, "", false
}

// String writes the signature as a LuaCATS function type.
func (s signature) String() string {
	var params, results []string
	for _, p := range s.params {
		params = append(params, p.name+": "+p.typ)
	}
	for _, r := range s.results {
		if r.name == "..." {
			results = append(results, "...: "+r.typ)
		} else {
			results = append(results, r.typ)
		}
	}
	text := "fun(" + strings.Join(params, ", ") + ")"
	if len(results) > 0 {
		text += ": " + strings.Join(results, ", ")
	}
	return text
}

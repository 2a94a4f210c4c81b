package main

import (
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"
)

// reader follows the published files line by line. Tags gather until the `function` line that they describe.
type reader struct {
	*api
	module    string
	enum      *enum
	main      signature
	overloads []signature
}

func readLibrary(library fs.FS) (*api, error) {
	modules, err := fs.Glob(library, "love/*.lua")
	if err != nil {
		return nil, err
	}
	r := reader{api: &api{owners: map[string]*owner{}, enums: map[string]*enum{}, callbacks: map[string]signature{}}}
	for _, path := range append([]string{"love.lua"}, modules...) {
		text, err := fs.ReadFile(library, path)
		if err != nil {
			return nil, err
		}
		r.module = strings.ReplaceAll(strings.TrimSuffix(path, ".lua"), "/", ".")
		for line := range strings.Lines(string(text)) {
			if err := r.line(strings.TrimSpace(line)); err != nil {
				return nil, fmt.Errorf("%s: %w", path, err)
			}
		}
	}
	return r.api, nil
}

var (
	typePrefix   = regexp.MustCompile(`love\.([A-Z])`)
	unknownTypes = strings.NewReplacer("lightuserdata", "any", "ffi.cdata*", "any", "...,", "...: any,", "...)", "...: any)")
)

func (r *reader) line(line string) error {
	tag, rest, _ := strings.Cut(line, " ")
	rest, _, _ = strings.Cut(rest, " #")
	rest = unknownTypes.Replace(typePrefix.ReplaceAllString(rest, "$1"))
	switch tag {
	case "---@class":
		r.class(rest)
	case "---@alias":
		return r.alias(rest)
	case "---|":
		if !slices.Contains(r.enum.values, rest) {
			r.enum.values = append(r.enum.values, rest)
		}
	case "---@param":
		name, typ, _ := strings.Cut(rest, " ")
		r.main.params = append(r.main.params, param{name, typ})
	case "---@vararg":
		r.main.params = append(r.main.params, param{"...", rest})
	case "---@return":
		typ, name, _ := cutOutsideBrackets(rest, ' ')
		r.main.results = append(r.main.results, result{typ, name})
	case "---@overload":
		return r.overload(rest)
	case "function":
		name, _, _ := strings.Cut(rest, "(")
		f, err := r.function(name)
		if err != nil {
			return err
		}
		f.signatures = append([]signature{r.main}, r.overloads...)
		r.main, r.overloads = signature{}, nil
	}
	return nil
}

func (r *reader) class(header string) {
	name, ancestors, _ := strings.Cut(header, ": ")
	o := &owner{name: name, functions: map[string]*function{}}
	if name != r.module {
		o.module = r.module
	}
	// The list holds every ancestor, the nearest first, except that Object may stand anywhere.
	for ancestor := range strings.SplitSeq(ancestors, ", ") {
		if o.parent == "" || o.parent == "Object" {
			o.parent = ancestor
		}
	}
	r.owners[name] = o
}

// alias reads an enum, whose values follow, or the type of a callback.
func (r *reader) alias(text string) error {
	name, typ, isCallback := strings.Cut(text, " fun")
	if !isCallback {
		r.enum = &enum{module: r.module}
		r.enums[name] = r.enum
		return nil
	}
	current, _, _ := strings.Cut(typ, "|fun")
	s, err := parseSignature(current)
	r.callbacks[strings.TrimPrefix(name, "love.")] = s
	return err
}

func (r *reader) overload(text string) error {
	s, err := parseSignature(strings.TrimPrefix(text, "fun"))
	if len(s.params) > 0 && s.params[0].name == "self" {
		s.params = s.params[1:]
	}
	r.overloads = append(r.overloads, s)
	return err
}

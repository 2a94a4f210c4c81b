package modules

import (
	"path"
	"strings"

	"tua/analysis/internal/bind"
	"tua/parser"
)

// Offer is what one file adds to the ways in which modules are found.
type Offer struct {
	// Meta is the module name of a `---@meta name` comment.
	Meta string
	// Patterns are what the file adds to `package.path` or gives `love.filesystem.setRequirePath`, joined by ";".
	Patterns string
	// Preloads are the names that the file puts into `package.preload` or `package.loaded`, joined by ";".
	Preloads string
}

// OfferOf reads the offer of a file.
func OfferOf(file *bind.File) Offer {
	var offer Offer
	for _, doc := range file.Syntax.Docs {
		if doc.Meta != nil {
			if name := strings.Trim(doc.Meta.Text, `"'`); name != "_" {
				offer.Meta = name
			}
			break
		}
	}
	for _, definition := range file.Defines {
		for _, table := range [...]string{"package.preload.", "package.loaded."} {
			if name, ok := strings.CutPrefix(definition.Name, table); ok && definition.Kind != bind.NilValue && definition.Space == bind.GlobalSpace {
				offer.Preloads += name + ";"
			}
		}
	}
	var patterns []string
	for _, write := range file.FieldWrites["path"] {
		if write.Value != nil && file.GlobalPath(write.Target) == "package.path" {
			patterns = appendPatterns(patterns, file, write.Value)
		}
	}
	// The search stops at each first letter, so it leaves out `set`: an R is rarer than an s.
	if strings.Contains(file.Syntax.Text, "RequirePath") {
		parser.Inspect(file.Syntax.Body, func(node parser.Node) bool {
			call, ok := node.(*parser.Call)
			if ok && len(call.Args) > 0 && file.GlobalPath(call.Callee) == "love.filesystem.setRequirePath" {
				patterns = appendPatterns(patterns, file, call.Args[0])
			}
			return true
		})
	}
	offer.Patterns = strings.Join(patterns, ";")
	return offer
}

// appendPatterns takes the patterns from every string literal in a value, and in the locals that it names.
func appendPatterns(patterns []string, file *bind.File, value parser.Expr) []string {
	var collect func(root parser.Node, followLocals bool)
	collect = func(root parser.Node, followLocals bool) {
		parser.Inspect(root, func(node parser.Node) bool {
			switch node := node.(type) {
			case *parser.String:
				for pattern := range strings.SplitSeq(node.Value, ";") {
					if strings.Contains(pattern, "?") && len(patterns) < maxPatterns {
						patterns = append(patterns, pattern)
					}
				}
			case *parser.Name:
				if init := file.Symbol(node); followLocals && init != nil && init.Init != nil {
					collect(init.Init, false)
				}
			}
			return true
		})
	}
	collect(value, true)
	return patterns
}

// maxPatterns bounds the added search patterns of a file, and of a project.
const maxPatterns = 64

// pattern is a place to look for a module: the key goes between the two parts.
type pattern struct{ prefix, suffix string }

// parsePattern reads a pattern such as "./lib/?.lua" as one below root. What a program computes in front of the
// literal part, as in `base .. "/lib/?.lua"`, is taken to be that root.
func parsePattern(root, written string) (pattern, bool) {
	written = strings.ReplaceAll(written, `\`, "/")
	if _, rest, formatted := strings.Cut(written, "%s"); formatted {
		written = rest
	}
	const mark = "?"
	prefix, suffix, ok := strings.Cut(path.Join(root, strings.TrimSpace(written)), mark)
	return pattern{prefix, suffix}, ok && !strings.Contains(suffix, mark) && !strings.HasPrefix(prefix, "../")
}

// keyFor is the inverse of a pattern: the key under which it finds a file.
func (p pattern) keyFor(file string) (string, bool) {
	rest, hasPrefix := strings.CutPrefix(file, p.prefix)
	key, hasSuffix := strings.CutSuffix(rest, p.suffix)
	return key, hasPrefix && hasSuffix && key != "" && !strings.Contains(key, ".")
}

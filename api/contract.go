package api

import "tua"

type contractResult struct {
	Format  string `json:"format"`
	Content string `json:"content"`
	Core    string `json:"core" jsonschema:"The opening of content, about 1 KB, for a short prompt."`
}

var languageContractMethod = method[none, contractResult]{
	name:  "languageContract",
	title: "Tua language guide",
	description: "Get a short guide to Tua for a reader who knows Lua: types, classes, modules, built-ins, and what Tua lacks. " +
		"Read it before writing a .tua file. Plain .lua files do not need it.",
	immediate: true,
	run: func(*call, none) (contractResult, error) {
		return contractResult{Format: "text/plain", Content: tua.Contract(), Core: tua.ContractCore()}, nil
	},
	text: func(t *text, r contractResult) { t.verbatim(r.Content) },
}

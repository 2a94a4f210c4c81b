// Package tua holds the language contract, which the servers hand to models and completion prompts embed.
// The analyser is in package analysis, and its servers are in packages api and mcp.
package tua

import (
	_ "embed"
	"strings"
)

//go:embed llms.txt
var contract string

// Contract returns llms.txt: a description of Tua for a reader who knows Lua.
func Contract() string { return contract }

// ContractCore returns the opening of the contract, up to its first section. It is about 1 KB and ends with a line end.
func ContractCore() string {
	core, _, _ := strings.Cut(contract, "\n## ")
	return core
}

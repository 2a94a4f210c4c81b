package grammar

// #include <stdlib.h>
// #include "bridge.h"
import "C"

import (
	"unsafe"

	sitter "github.com/smacker/go-tree-sitter"

	"tua/parser/internal/grammar/src"
)

// load copies the generated language, and makes the copy read terminals, show only rules, and use a faster table.
func load() *Grammar {
	generated := (*C.TSLanguage)(src.Language())
	language := &allocate[C.TSLanguage](1)[0]
	*language = *generated
	g := &Grammar{terminals: map[string]Terminal{}, rules: make([]Rule, generated.symbol_count)}

	metadata, hidden := allocate[C.TSSymbolMetadata](len(g.rules)), make([]bool, len(g.rules))
	for symbol, text := range unsafe.Slice(generated.symbol_names, generated.symbol_count) {
		name := C.GoString(text)
		if symbol >= int(generated.token_count) {
			g.rules[symbol] = ruleNamed[name]
			hidden[symbol] = g.rules[symbol] == NoRule && name != "chunk"
			// Being named spares a hidden list the balancing that only tree-sitter's own reparsing needs.
			metadata[symbol] = C.TSSymbolMetadata{visible: C.bool(!hidden[symbol]), named: true}
		} else if symbol > 0 {
			g.terminals[name] = Terminal(symbol)
		}
	}
	g.table, g.abridger, g.splitter = shortcut(generatedTable(), hidden), newAbridger(g.terminals), newSplitter(g.terminals)
	g.pinned.Pin(&g.cells[0])
	g.pinned.Pin(&g.actions[0])
	language.state_count = C.uint32_t(len(g.cells) / g.width)
	language.parse_actions = (*C.TSParseActionEntry)(unsafe.Pointer(&g.actions[0]))
	language.symbol_metadata = &metadata[0]
	language.parse_table = (*C.uint16_t)(&g.cells[0])
	language.large_state_count = language.state_count
	language.lex_modes = &allocate[C.TSLexerMode](int(language.state_count))[0]
	language.lex_fn = (*[0]byte)(C.tua_lex_terminal)
	language.keyword_capture_token = 0

	loaded := sitter.NewLanguage(unsafe.Pointer(language))
	g.parsers.New = func() any {
		p := &parser{Parser: sitter.NewParser()}
		p.SetLanguage(loaded)
		return p
	}
	return g
}

// allocate returns zeroed memory that C may keep for ever.
func allocate[T any](count int) []T {
	var item T
	return unsafe.Slice((*T)(C.calloc(C.size_t(count), C.size_t(unsafe.Sizeof(item)))), count)
}

// generatedTable returns the generated table, in place.
func generatedTable() packedTable {
	language := (*C.TSLanguage)(src.Language())
	width, large := int(language.symbol_count), int(language.large_state_count)
	t := packedTable{
		width: width, terminals: int(language.token_count), states: int(language.state_count),
		dense:  unsafe.Slice((*uint16)(language.parse_table), large*width),
		starts: unsafe.Slice((*uint32)(language.small_parse_table_map), int(language.state_count)-large),
	}
	// The other two lists have no stated length, so each is read up to the end of its last entry.
	small, end := (*uint16)(language.small_parse_table), int(t.starts[len(t.starts)-1])+1
	for range unsafe.Slice(small, end)[end-1] {
		end += 2 + int(unsafe.Slice(small, end+2)[end+1])
	}
	t.small = unsafe.Slice(small, end)
	var last uint16
	for state := range t.states {
		for g := range t.groups(state) {
			if t.isTerminal(g) {
				last = max(last, g.cell)
			}
		}
	}
	actions := (*action)(unsafe.Pointer(language.parse_actions))
	t.actions = unsafe.Slice(actions, int(last)+1+int(unsafe.Slice(actions, last+1)[last].kind))
	return t
}

package grammar

// #include <stdlib.h>
// #include "bridge.h"
import "C"

import (
	"unsafe"

	sitter "github.com/smacker/go-tree-sitter"

	"tua/parser/internal/grammar/src"
)

// load copies the generated language, and makes the copy read terminals, show only rules, and use a dense table.
func load() *Grammar {
	generated := (*C.TSLanguage)(src.Language())
	language := &allocate[C.TSLanguage](1)[0]
	*language = *generated
	g := &Grammar{table: expand(generated), terminals: map[string]Terminal{}, rules: make([]Rule, generated.symbol_count)}

	metadata := allocate[C.TSSymbolMetadata](len(g.rules))
	for symbol, text := range unsafe.Slice(generated.symbol_names, generated.symbol_count) {
		name := C.GoString(text)
		if symbol >= int(generated.token_count) {
			g.rules[symbol] = ruleNamed[name]
			metadata[symbol].visible = g.rules[symbol] != NoRule || name == "chunk"
		} else if symbol > 0 {
			g.terminals[name] = Terminal(symbol)
		}
	}
	language.symbol_metadata = &metadata[0]
	language.parse_table = (*C.uint16_t)(&g.cells[0])
	language.large_state_count = language.state_count
	language.lex_modes = &allocate[C.TSLexerMode](int(language.state_count))[0]
	language.lex_fn = (*[0]byte)(C.tua_lex_terminal)
	language.keyword_capture_token = 0

	loaded := sitter.NewLanguage(unsafe.Pointer(language))
	g.parsers.New = func() any {
		parser := sitter.NewParser()
		parser.SetLanguage(loaded)
		return parser
	}
	return g
}

// allocate returns zeroed memory that C may keep for ever.
func allocate[T any](count int) []T {
	var item T
	return unsafe.Slice((*T)(C.calloc(C.size_t(count), C.size_t(unsafe.Sizeof(item)))), count)
}

// expand unpacks the generated table. Past the first few, a state is stored as groups of symbols that share a cell.
func expand(language *C.TSLanguage) table {
	width, states, large := int(language.symbol_count), int(language.state_count), int(language.large_state_count)
	t := table{width: width, cells: allocate[uint16](states * width)}
	copy(t.cells, unsafe.Slice((*uint16)(language.parse_table), large*width))
	for i, start := range unsafe.Slice(language.small_parse_table_map, states-large) {
		row, at := t.cells[(large+i)*width:], unsafe.Add(unsafe.Pointer(language.small_parse_table), 2*start)
		next := func() uint16 {
			value := *(*uint16)(at)
			at = unsafe.Add(at, 2)
			return value
		}
		for range next() {
			cell := next()
			for range next() {
				row[next()] = cell
			}
		}
	}
	last := uint16(0)
	for state := range states {
		for _, cell := range t.cells[state*width:][:language.token_count] {
			last = max(last, cell)
		}
	}
	t.actions = unsafe.Slice((*action)(unsafe.Pointer(language.parse_actions)), int(last)+2)
	return t
}

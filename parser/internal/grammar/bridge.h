#ifndef TUA_BRIDGE_H
#define TUA_BRIDGE_H

#include "src/tree_sitter/parser.h"

// Added to a terminal to make its byte of input, so that none is a line break.
enum { TUA_TERMINAL_BASE = 16 };

// As in tree-sitter's api.h, which cgo cannot include from another module.
typedef struct { uint32_t context[4]; const void *id, *tree; } TSNode;

typedef struct { uint16_t symbol, depth; int32_t first, end; } TuaNode;

bool tua_lex_terminal(TSLexer *lexer, TSStateId state);
uint32_t ts_node_descendant_count(TSNode node);
void tua_flatten(TSNode root, TuaNode *nodes);

#endif

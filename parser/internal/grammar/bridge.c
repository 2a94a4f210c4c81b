#include "bridge.h"

// As in tree-sitter's api.h. smacker/go-tree-sitter links the definitions.
typedef struct { const void *tree, *id; uint32_t context[3]; } TSTreeCursor;
TSTreeCursor ts_tree_cursor_new(TSNode node);
void ts_tree_cursor_delete(TSTreeCursor *cursor);
TSNode ts_tree_cursor_current_node(const TSTreeCursor *cursor);
bool ts_tree_cursor_goto_first_child(TSTreeCursor *cursor);
bool ts_tree_cursor_goto_next_sibling(TSTreeCursor *cursor);
bool ts_tree_cursor_goto_parent(TSTreeCursor *cursor);
TSSymbol ts_node_grammar_symbol(TSNode node);
uint32_t ts_node_start_byte(TSNode node);
uint32_t ts_node_end_byte(TSNode node);

// The lexer for input that holds one terminal in each byte.
bool tua_lex_terminal(TSLexer *lexer, TSStateId state) {
  if (lexer->lookahead == 0) {
    lexer->result_symbol = ts_builtin_sym_end;
    return true;
  }
  lexer->result_symbol = (TSSymbol)(lexer->lookahead - TUA_TERMINAL_BASE);
  lexer->advance(lexer, false);
  return true;
}

// Writes the visible nodes below root in preorder.
void tua_flatten(TSNode root, TuaNode *nodes) {
  TSTreeCursor cursor = ts_tree_cursor_new(root);
  uint32_t depth = ts_tree_cursor_goto_first_child(&cursor);
  while (depth > 0) {
    TSNode node = ts_tree_cursor_current_node(&cursor);
    *nodes++ = (TuaNode){
      .symbol = ts_node_grammar_symbol(node),
      .depth = depth < UINT16_MAX ? (uint16_t)depth : UINT16_MAX,
      .first = (int32_t)ts_node_start_byte(node),
      .end = (int32_t)ts_node_end_byte(node),
    };
    if (ts_node_descendant_count(node) > 1 && ts_tree_cursor_goto_first_child(&cursor)) {
      depth++;
      continue;
    }
    while (depth > 0 && !ts_tree_cursor_goto_next_sibling(&cursor)) {
      ts_tree_cursor_goto_parent(&cursor);
      depth--;
    }
  }
  ts_tree_cursor_delete(&cursor);
}

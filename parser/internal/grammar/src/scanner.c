// The external tokens of grammar.js, for programs that give the grammar plain text, such as editors.
// Tua gives it tokens instead, and makes the same decisions in parser/words.go.

#include <string.h>

#include "tree_sitter/parser.h"

// In the order of `externals`.
enum Token {
  LONG_COMMENT, LONG_STRING,
  CLASS, CONST, CONTINUE, ENUM, EXPORT, FINAL, GLOBAL, GOTO, IMPORT, IS, OPEN, OVERRIDE, PROTOCOL, TYPE, TYPEOF, ACCESS,
  LABEL_START, OPTIONAL_MARK, CUT,
};

static const struct { const char *text; enum Token token; } words[] = {
  {"class", CLASS}, {"const", CONST}, {"continue", CONTINUE}, {"enum", ENUM}, {"export", EXPORT}, {"final", FINAL},
  {"global", GLOBAL}, {"goto", GOTO}, {"import", IMPORT}, {"is", IS}, {"open", OPEN}, {"override", OVERRIDE},
  {"protocol", PROTOCOL}, {"type", TYPE}, {"typeof", TYPEOF}, {"read", ACCESS}, {"write", ACCESS},
};

enum { WORD_SIZE = 16 };

static bool starts_name(int32_t c) { return c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
static bool in_name(int32_t c) { return starts_name(c) || (c >= '0' && c <= '9'); }
static bool is_one_of(int32_t c, const char *set) { return c > 0 && c < 128 && strchr(set, c); }

static bool eat(TSLexer *lexer, int32_t c) {
  if (lexer->lookahead != c) return false;
  lexer->advance(lexer, false);
  return true;
}

static void pass_space(TSLexer *lexer, bool skip) {
  while (is_one_of(lexer->lookahead, " \t\r\n\v\f")) lexer->advance(lexer, skip);
}

// Reads a name, cut to fit: no keyword is that long.
static void read_word(TSLexer *lexer, char word[WORD_SIZE]) {
  size_t length = 0;
  for (; in_name(lexer->lookahead); lexer->advance(lexer, false)) {
    if (length < WORD_SIZE - 1) word[length++] = (char)lexer->lookahead;
  }
  word[length] = 0;
}

static bool long_bracket(TSLexer *lexer) {
  unsigned level = 0;
  if (!eat(lexer, '[')) return false;
  while (eat(lexer, '=')) level++;
  if (!eat(lexer, '[')) return false;
  while (!lexer->eof(lexer)) {
    if (!eat(lexer, ']')) {
      lexer->advance(lexer, false);
      continue;
    }
    unsigned closing = 0;
    while (eat(lexer, '=')) closing++;
    if (closing == level && eat(lexer, ']')) return true;
  }
  return false;
}

// Says whether what follows a contextual word makes it a keyword.
static bool acts_as_keyword(TSLexer *lexer, enum Token token, const bool *valid) {
  pass_space(lexer, false);
  int32_t next = lexer->lookahead;
  switch (token) {
  case CONTINUE: return !is_one_of(next, "({[\"'.:,=+*/%") && !(eat(lexer, '-') && lexer->lookahead == '=');
  case TYPEOF: return next == '(';
  case GLOBAL: return starts_name(next) || next == '*' || next == '<';
  case TYPE: return starts_name(next) || !valid[ENUM]; // Where no statement can start, `import` or `export` came first.
  default: return starts_name(next);
  }
}

static bool contextual_word(TSLexer *lexer, const bool *valid) {
  char word[WORD_SIZE];
  read_word(lexer, word);
  lexer->mark_end(lexer);
  for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
    if (valid[words[i].token] && strcmp(word, words[i].text) == 0) {
      lexer->result_symbol = words[i].token;
      return acts_as_keyword(lexer, words[i].token, valid);
    }
  }
  return false;
}

static bool label_start(TSLexer *lexer) {
  char word[WORD_SIZE];
  if (!eat(lexer, ':') || !eat(lexer, ':')) return false;
  lexer->mark_end(lexer);
  pass_space(lexer, false);
  read_word(lexer, word);
  pass_space(lexer, false);
  return word[0] && eat(lexer, ':') && eat(lexer, ':');
}

static bool optional_mark(TSLexer *lexer) {
  lexer->advance(lexer, false);
  lexer->mark_end(lexer);
  pass_space(lexer, false);
  return lexer->lookahead == ':';
}

bool tree_sitter_tua_external_scanner_scan(void *payload, TSLexer *lexer, const bool *valid) {
  pass_space(lexer, true);
  switch (lexer->lookahead) {
  case '-':
    lexer->result_symbol = LONG_COMMENT;
    return eat(lexer, '-') && eat(lexer, '-') && long_bracket(lexer);
  case '[':
    lexer->result_symbol = LONG_STRING;
    return valid[LONG_STRING] && long_bracket(lexer);
  case ':':
    lexer->result_symbol = LABEL_START;
    return valid[LABEL_START] && label_start(lexer);
  case '?':
    lexer->result_symbol = OPTIONAL_MARK;
    return valid[OPTIONAL_MARK] && optional_mark(lexer);
  default:
    return starts_name(lexer->lookahead) && contextual_word(lexer, valid);
  }
}

void *tree_sitter_tua_external_scanner_create(void) { return NULL; }
void tree_sitter_tua_external_scanner_destroy(void *payload) {}
unsigned tree_sitter_tua_external_scanner_serialize(void *payload, char *buffer) { return 0; }
void tree_sitter_tua_external_scanner_deserialize(void *payload, const char *buffer, unsigned length) {}

// What the lexer gives the offside filter.
#ifndef CLEF_TOKENS_H
#define CLEF_TOKENS_H

#include <setjmp.h>

#include "passgen/context.h"

typedef struct Token {
  int kind;        // one of grammar.y's terminals; 0 at the end of the file
  int fallback;    // how to read it where `kind` does not fit, or 0
  uint32_t column; // from 0, in characters
  bool starts_line;
  bool is_infix;
  PgPosition position;
  const PgString *text; // a name, an operator, a string's contents, or a number's suffix
  PgValue value;        // of a number or a character
} Token;

// Where a syntax error is reported. The first one ends the parse of its file.
typedef struct Errors {
  PgContext *context;
  jmp_buf exit;
} Errors;

_Noreturn void syntax_error(Errors *errors, PgPosition position, const char *format, ...) PG_PRINTF(3, 4);

typedef struct Lexer {
  Errors *errors;
  const PgFile *file;
  const char *cursor;
  const char *counted; // columns are known up to here
  uint32_t column;
  bool is_at_line_start;
  int type_depth; // inside how many `<…>` of type arguments
  Token *tokens;
  size_t count;
  size_t capacity;
} Lexer;

// lexer.re
Token *lex_file(Errors *errors, const PgFile *file);
// Lexes one token, or skips one run of space or one comment.
void lex_next(Lexer *lexer);

// tokens.c. A token runs from `start` to the cursor.
Token *add_token(Lexer *lexer, int kind, const char *start);
PgPosition span_from(const Lexer *lexer, const char *start);
void add_word(Lexer *lexer, const char *start);
void add_operator(Lexer *lexer, const char *start);
void add_bracket(Lexer *lexer, const char *start, int kind, int kind_if_adjacent);
bool opens_type_arguments(const Lexer *lexer, const char *less);

// literals.c. These start with the cursor after the literal's opening quotes.
typedef struct {
  bool is_verbatim;
  bool is_triple;
  bool is_interpolated;
} StringForm;
void lex_string(Lexer *lexer, const char *start, StringForm form);
void skip_comment(Lexer *lexer, const char *start);
// These start with the cursor after the whole literal.
void add_character(Lexer *lexer, const char *start);
void add_number(Lexer *lexer, const char *start, const char *suffix, bool is_fraction);

#endif

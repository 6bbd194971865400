// What the lexer, the grammar and the loader share.
#ifndef PASSGEN_PARSE_H
#define PASSGEN_PARSE_H

#include "model.h"

typedef struct Token {
  const char *text;
  PgPosition position;
} Token;

typedef struct Parser {
  Model *model;
  const PgFile *file;
  const char *cursor;
  const char *limit;
  Token token; // the latest
  int depth;   // of includes and of templates within templates
  // The declarations that are open.
  Language *language;
  Category *category;
  Production *production;
  Field *field;
  Pass *pass;
  Part *part;
  Term *result; // of parsing one expression
} Parser;

// lexer.re. Returns the next token's kind, or 0 at the limit, and sets parser->token.
int next_token(Parser *parser);

// load.c
void include_file(Parser *parser, Token path);
Term *parse_expression(const Parser *outer, const char *start, const char *end);
PgPosition span_between(const Parser *parser, const char *start, const char *end);
const char *start_of(const Parser *parser, Token token);
// `fits` tells, for each kind of token, whether the parser could have taken it instead.
_Noreturn void reject_token(Token token, const bool *fits);

// literal.c. The `skip_` functions start after the opening delimiter and return what follows the
// closing one, or NULL if there is none.
const char *skip_string(const char *text, const char *limit);
const char *skip_c(const char *text, const char *limit, const char *closer);
const char *plain_string(const Parser *parser, Token token);
Term *string_term(const Parser *parser, Token token);
Term *number_term(Token token);
Term *c_term(const Parser *parser, TermKind kind, Token token);

// grammar.y
void *DefParseAlloc(void *(*allocator)(size_t));
void DefParse(void *engine, int kind, Token token, Parser *parser);

#endif

// What the lexer gives the offside filter.
#ifndef CLEF_TOKENS_H
#define CLEF_TOKENS_H

#include "passgen/context.h"
#include "passgen/table.h"

typedef struct Token {
  int kind;        // one of the grammar's terminals; 0 at the end of the file
  int fallback;    // how to read it where `kind` does not fit, or 0
  uint32_t column; // from 0, in characters
  bool starts_line;
  bool is_infix;
  PgPosition position;
  const PgString *text; // a name, an operator, a string's contents, a number's suffix, or a complaint
  PgValue value;        // of a number or a character; for an INVALID token, the diagnostic's code
} Token;

#define SYNTAX_CODE "CCS8001"
#define DOTNET_CODE "CCS8011"
#define LIMIT_CODE "CCS8090"
enum { DEEPEST_NESTING = 2000 };

typedef struct Lexer {
  PgContext *context;
  const PgFile *file;
  PgTable *keywords;     // their kinds, by their interned text
  PgTable *absent_words; // likewise, what to say of each
  const char *cursor;
  const char *counted; // columns are known up to here
  uint32_t column;
  bool is_at_line_start;
  int type_depth;      // inside how many `<…>` of type arguments
  int hole_depth;      // inside how many interpolated strings
  int open_conditions; // `#if` lines whose `#endif` is still to come
  PgArena *room;       // for the tokens
  Token *tokens;
  size_t count;
  size_t capacity;
} Lexer;

// lexer.re
Token *lex_file(PgContext *context, const PgFile *file, PgArena *room);
// Lexes one token, or skips one run of space or one comment.
void lex_next(Lexer *lexer);

// tokens.c. A token runs from `start` to the cursor.
Token *add_token(Lexer *lexer, int kind, const char *start);
Token *add_token_with_text(Lexer *lexer, int kind, const char *start, const PgString *text);
// What is wrong with the text is reported when the parser reaches it, so that errors come in order.
void add_invalid(Lexer *lexer, const char *start, const char *code, const char *complaint);
bool is_at_end(const Lexer *lexer);
bool follows_operand(const Lexer *lexer, const char *start);
int bracket_balance(int kind); // 1 for an opening bracket, -1 for a closing one
PgPosition span_from(const Lexer *lexer, const char *start);
void add_word(Lexer *lexer, const char *start);
void add_operator(Lexer *lexer, const char *start);
void add_parenthesis(Lexer *lexer, const char *start);
void add_square_bracket(Lexer *lexer, const char *start);
PgTable *keyword_table(PgContext *context);
int keyword_kind(const Lexer *lexer, const PgString *word); // 0 for any other word

// type_arguments.c
bool opens_type_arguments(const Lexer *lexer, const char *less);

// foreign.c
PgTable *absent_word_table(PgContext *context);
// Each gives what to tell the programmer, or NULL.
const char *complaint_about_word(const Lexer *lexer, const PgString *word);
const char *complaint_about_character(const char *character);

// contracts.c. The string's contents begin at `first`, and the cursor is after its closing quote.
bool awaits_contract(const Lexer *lexer);
void lex_contract(Lexer *lexer, const char *quote, const char *first, const PgBuffer *text);

// directives.c. The cursor is after the `#`.
void lex_directive(Lexer *lexer, const char *start);

// literals.c. These start with the cursor after the literal's opening quotes.
typedef struct {
  bool is_verbatim;
  bool is_triple;
  size_t dollars; // in an interpolated string, how many braces open a hole
} StringForm;
uint32_t read_scalar(const char **text);
void lex_string(Lexer *lexer, const char *start, StringForm form);
void skip_comment(Lexer *lexer, const char *start);
// These start with the cursor after the whole literal.
void add_character(Lexer *lexer, const char *start);
void add_number(Lexer *lexer, const char *start, const char *suffix, bool is_fraction);

#endif

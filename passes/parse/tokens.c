// Classifies words and operators, and records where each token stands.
#include "tokens.h"

#include <ctype.h>

#include "grammar.h"

typedef struct {
  const char *text;
  int kind;
} Spelling;

static const Spelling keywords[] = {
    {"and", TK_AND},
    {"and!", TK_AND_BANG},
    {"as", TK_AS},
    {"assert", TK_ASSERT},
    {"begin", TK_OPEN_PAREN},
    {"do", TK_DO},
    {"do!", TK_KEYWORD},
    {"done", TK_DONE},
    {"downto", TK_DOWNTO},
    {"elif", TK_ELIF},
    {"else", TK_ELSE},
    {"end", TK_CLOSE_PAREN},
    {"false", TK_BOOLEAN},
    {"for", TK_FOR},
    {"fun", TK_FUN},
    {"function", TK_FUNCTION},
    {"if", TK_IF},
    {"in", TK_IN},
    {"inline", TK_MODIFIER},
    {"internal", TK_MODIFIER},
    {"lazy", TK_LAZY},
    {"let", TK_LET},
    {"let!", TK_LET_BANG},
    {"match", TK_MATCH},
    {"match!", TK_MATCH},
    {"member", TK_MEMBER},
    {"module", TK_MODULE},
    {"mutable", TK_MODIFIER},
    {"namespace", TK_NAMESPACE},
    {"new", TK_NEW},
    {"of", TK_OF},
    {"open", TK_OPEN},
    {"override", TK_MEMBER},
    {"private", TK_MODIFIER},
    {"public", TK_MODIFIER},
    {"rec", TK_REC},
    {"return", TK_KEYWORD},
    {"return!", TK_KEYWORD},
    {"static", TK_STATIC},
    {"struct", TK_STRUCT},
    {"then", TK_THEN},
    {"to", TK_TO},
    {"true", TK_BOOLEAN},
    {"type", TK_TYPE},
    {"upcast", TK_NEW},
    {"when", TK_WHEN},
    {"while", TK_WHILE},
    {"while!", TK_WHILE},
    {"with", TK_WITH},
    {"yield", TK_KEYWORD},
    {"yield!", TK_KEYWORD},
};

static const Spelling punctuation[] = {
    {"|", TK_BAR}, {"->", TK_ARROW}, {".", TK_DOT}, {"..", TK_DOTS}, {"<-", TK_ASSIGN}, {"?", TK_QUESTION},
};

static const Spelling operators[] = {
    {"=", TK_EQUAL},    {"&", TK_AMPERSAND},   {"&&", TK_AND_ALSO}, {"||", TK_OR_ELSE}, {"::", TK_CONS},
    {":=", TK_SET_REF}, {"*", TK_STAR},        {"/", TK_SLASH},     {"^", TK_HAT},      {"-", TK_MINUS},
    {"+", TK_PLUS},     {"!=", TK_COMPARISON}, {":>", TK_COERCE},
};

static int find_spelling(const Spelling *spellings, size_t count, const PgString *text) {
  for (size_t i = 0; i < count; i++) {
    if (spellings[i].text[0] == text->text[0] && strcmp(spellings[i].text, text->text) == 0) {
      return spellings[i].kind;
    }
  }
  return 0;
}

#define FIND(spellings, text) find_spelling(spellings, sizeof(spellings) / sizeof *(spellings), text)

PgTable *keyword_table(PgContext *context) {
  PgTable *table = pg_table(&context->arena, NULL);
  for (size_t i = 0; i < sizeof keywords / sizeof *keywords; i++) {
    pg_table_set(table, pg_pointer(pg_string(context, keywords[i].text)), pg_integer(keywords[i].kind));
  }
  return table;
}

int keyword_kind(const Lexer *lexer, const PgString *word) {
  const PgValue *kind = pg_table_find(lexer->keywords, pg_pointer(word));
  return kind ? (int)kind->integer : 0;
}

bool is_at_end(const Lexer *lexer) { return lexer->cursor >= lexer->file->text + lexer->file->length; }

PgPosition span_from(const Lexer *lexer, const char *start) {
  return pg_position(lexer->file, (size_t)(start - lexer->file->text),
                     (size_t)(lexer->cursor - lexer->file->text));
}

Token *add_token_with_text(Lexer *lexer, int kind, const char *start, const PgString *text) {
  if (lexer->count == lexer->capacity) {
    lexer->capacity = 2 * lexer->capacity + lexer->file->length / 2 + 8;
    Token *tokens = pg_allocate(lexer->room, lexer->capacity * sizeof *tokens);
    lexer->tokens = lexer->count ? memcpy(tokens, lexer->tokens, lexer->count * sizeof *tokens) : tokens;
  }
  for (; lexer->counted < start; lexer->counted++) {
    lexer->column = *lexer->counted == '\n' ? 0 : lexer->column + ((*lexer->counted & 0xC0) != 0x80);
  }
  Token *token = &lexer->tokens[lexer->count++];
  *token = (Token){.kind = kind,
                   .column = lexer->column,
                   .starts_line = lexer->is_at_line_start,
                   .position = span_from(lexer, start),
                   .text = text};
  lexer->is_at_line_start = false;
  return token;
}

Token *add_token(Lexer *lexer, int kind, const char *start) {
  const PgString *text = pg_string_of_length(lexer->context, start, (size_t)(lexer->cursor - start));
  return add_token_with_text(lexer, kind, start, text);
}

static void invalidate(Lexer *lexer, Token *token, const char *code, const char *complaint) {
  token->kind = TK_INVALID;
  token->text = pg_string(lexer->context, complaint);
  token->value = pg_pointer(code);
}

void add_invalid(Lexer *lexer, const char *start, const char *code, const char *complaint) {
  invalidate(lexer, add_token(lexer, 0, start), code, complaint);
}

// These look like spaces or punctuation, but have been read as part of a word.
static bool rejects_odd_character(Lexer *lexer, const char *start) {
  for (const char *next = start; next < lexer->cursor; next++) {
    const char *complaint = (unsigned char)*next >= 0xC0 ? complaint_about_character(next) : NULL;
    if (complaint) {
      lexer->cursor = next;
      read_scalar(&lexer->cursor);
      add_invalid(lexer, next, SYNTAX_CODE, complaint);
      return true;
    }
  }
  return false;
}

static bool rejects_absent_word(Lexer *lexer, Token *token) {
  const char *complaint = complaint_about_word(lexer, token->text);
  if (complaint) {
    invalidate(lexer, token, DOTNET_CODE, complaint);
  }
  return complaint != NULL;
}

void add_word(Lexer *lexer, const char *start) {
  if (rejects_odd_character(lexer, start)) {
    return;
  }
  Token *token = add_token(lexer, TK_NAME, start);
  if (rejects_absent_word(lexer, token)) {
    return;
  }
  int keyword = keyword_kind(lexer, token->text);
  token->kind = keyword ? keyword : TK_NAME;
  if (keyword == TK_NEW && lexer->count > 1 && token[-1].kind == TK_OPEN_BRACE) {
    invalidate(lexer, token, DOTNET_CODE, complaint_about_word(lexer, pg_string(lexer->context, "{ new")));
  }
  // After `new`, this is the type and not the conversion.
  if (lexer->count > 1 && token[-1].kind == TK_NEW && strcmp(token[-1].text->text, "new") == 0 &&
      strcmp(token->text->text, "string") == 0) {
    token->text = pg_string(lexer->context, "String");
  }
  // `else if` on one line is `elif`: its own `else` lines up with the first `if`.
  if (keyword == TK_IF && lexer->count > 1 && token[-1].kind == TK_ELSE && !token->starts_line) {
    token[-1].kind = TK_ELIF;
    lexer->count--;
  }
}

// Whether the text at `start` directly follows something that it could be an argument or an index of.
bool follows_operand(const Lexer *lexer, const char *start) {
  const Token *last = lexer->count ? &lexer->tokens[lexer->count - 1] : NULL;
  if (!last || pg_position_end(last->position) != pg_position_start(span_from(lexer, start))) {
    return false;
  }
  switch (last->kind) {
  case TK_NAME:
  case TK_WHOLE:
  case TK_FRACTION:
  case TK_CHARACTER:
  case TK_STRING:
  case TK_STRING_END:
  case TK_BYTES:
  case TK_BOOLEAN:
  case TK_TYPE_CLOSE:
    return true;
  default:
    return bracket_balance(last->kind) < 0;
  }
}

// `f(x)` binds tighter than `f x`, but `f (x)(y)` and `f "text"(y)` pass two arguments.
void add_parenthesis(Lexer *lexer, const char *start) {
  int last = follows_operand(lexer, start) ? lexer->tokens[lexer->count - 1].kind : 0;
  bool is_call = last == TK_NAME || last == TK_TYPE_CLOSE || last == TK_CLOSE_BRACKET;
  add_token(lexer, is_call ? TK_CALL_PAREN : TK_OPEN_PAREN, start)->fallback = TK_OPEN_PAREN;
}

void add_square_bracket(Lexer *lexer, const char *start) {
  int kind = follows_operand(lexer, start) ? TK_INDEX_BRACKET : TK_OPEN_BRACKET;
  add_token(lexer, kind, start)->fallback = TK_OPEN_BRACKET;
}

int bracket_balance(int kind) {
  switch (kind) {
  case TK_OPEN_PAREN:
  case TK_CALL_PAREN:
  case TK_OPEN_BRACKET:
  case TK_INDEX_BRACKET:
  case TK_OPEN_ARRAY:
  case TK_OPEN_BRACE:
  case TK_OPEN_RECORD:
  case TK_OPEN_COPY:
  case TK_OPEN_ANONYMOUS:
  case TK_OPEN_ANONYMOUS_COPY:
  case TK_OPEN_MEMBER_CALL:
    return 1;
  case TK_CLOSE_PAREN:
  case TK_CLOSE_BRACKET:
  case TK_CLOSE_ARRAY:
  case TK_CLOSE_BRACE:
  case TK_CLOSE_ANONYMOUS:
    return -1;
  default:
    return 0;
  }
}

// As in F#, an operator's first characters, after any dots, give its precedence.
static int precedence_class(const char *text) {
  text += strspn(text, ".?");
  if (strncmp(text, "**", 2) == 0) {
    return TK_POWER;
  }
  switch (text[0]) {
  case '*':
  case '/':
  case '%':
    return TK_MULTIPLICATIVE;
  case '+':
  case '-':
    return TK_ADDITIVE;
  case '@':
  case '^':
    return TK_APPEND;
  case '!':
  case '~':
    return TK_PREFIX;
  default:
    return TK_COMPARISON;
  }
}

void add_operator(Lexer *lexer, const char *start) {
  bool is_adjacent = follows_operand(lexer, start);
  Token *token = add_token(lexer, 0, start);
  token->kind = FIND(punctuation, token->text);
  if (token->kind || rejects_absent_word(lexer, token)) {
    return;
  }
  int known = FIND(operators, token->text);
  token->kind = known ? known : precedence_class(token->text->text);
  token->is_infix = token->kind != TK_PREFIX;
  // In `f -x` the sign belongs to the argument.
  if (token->text->length == 1 && strchr("+-%&", *start) && !is_adjacent &&
      !isspace((unsigned char)*lexer->cursor)) {
    token->fallback = token->kind;
    token->kind = TK_SIGN;
    token->is_infix = false;
  }
}

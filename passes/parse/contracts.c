// The string in a Requires or an Ensures attribute holds an expression, which is lexed where it stands.
#include "grammar.h"
#include "tokens.h"

static bool is_inside_attribute(const Lexer *lexer) {
  for (size_t i = lexer->count; i > 0; i--) {
    int kind = lexer->tokens[i - 1].kind;
    if (kind == TK_OPEN_ATTRIBUTE || kind == TK_CLOSE_ATTRIBUTE) {
      return kind == TK_OPEN_ATTRIBUTE;
    }
  }
  return false;
}

bool awaits_contract(const Lexer *lexer) {
  if (lexer->count < 2) {
    return false;
  }
  const Token *last = &lexer->tokens[lexer->count - 1];
  const Token *name = last->kind == TK_CALL_PAREN || last->kind == TK_OPEN_PAREN ? last - 1 : last;
  return name->kind == TK_NAME &&
         (strcmp(name->text->text, "Requires") == 0 || strcmp(name->text->text, "Ensures") == 0) &&
         is_inside_attribute(lexer);
}

// The quotes become parentheses. Each escape moves the positions after it a little to the left.
void lex_contract(Lexer *lexer, const char *quote, const char *first, const PgBuffer *text) {
  const PgFile *file = lexer->file;
  const char *end = lexer->cursor;
  lexer->cursor = first;
  add_token(lexer, TK_OPEN_PAREN, quote);

  PgFile contents = {.path = file->path,
                     .text = pg_buffer_text(text),
                     .length = (uint32_t)text->length,
                     .base = file->base + (uint32_t)(first - file->text)};
  uint32_t column = lexer->column;
  lexer->column += (uint32_t)(first - quote);
  lexer->file = &contents;
  lexer->cursor = lexer->counted = contents.text;
  while (!is_at_end(lexer)) {
    lex_next(lexer);
  }

  lexer->file = file;
  lexer->column = column;
  lexer->counted = quote;
  lexer->cursor = end;
  lexer->is_at_line_start = false;
  add_token(lexer, TK_CLOSE_PAREN, end - 1);
}

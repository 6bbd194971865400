// After a syntax error, parsing starts again at the next declaration, only to find more errors.
#include "grammar.h"
#include "parser.h"

enum { MOST_ERRORS = 20 };

void syntax_error(Parser *parser, PgPosition position, const char *code, const char *format, ...) {
  PgContext *context = parser->builder->context;
  va_list arguments;
  va_start(arguments, format);
  const char *message = pg_vformat(&context->arena, format, arguments);
  va_end(arguments);
  if (!parser->is_quiet) {
    pg_report(&context->diagnostics, PG_ERROR, position, code, "%s", message);
  }
  parser->fault = position;
  longjmp(parser->recovery, 1);
}

bool parses(Parser *parser, uint32_t column) {
  if (setjmp(parser->recovery)) {
    return false;
  }
  parse_tokens(parser, column);
  return true;
}

static bool starts_declaration(const Token *token) {
  int kind = token->kind;
  bool is_exception = kind == TK_INVALID && token->column == 0;
  return kind == TK_LET || kind == TK_TYPE || kind == TK_MODULE || kind == TK_OPEN ||
         kind == TK_OPEN_ATTRIBUTE || is_exception;
}

// The first declaration from `earliest` on that is indented under nothing but modules.
static Token *next_declaration(Token *token, const Token *earliest) {
  uint32_t inside = UINT32_MAX; // the column of the declaration that these lines are part of
  for (; token->kind != 0; token++) {
    if (!token->starts_line || token->column > inside) {
      continue;
    }
    if (token >= earliest && starts_declaration(token)) {
      break;
    }
    inside = token->kind == TK_MODULE ? UINT32_MAX : token->column;
  }
  return token;
}

List parse_declarations(Parser *parser, Token *tokens) {
  parser->token = tokens;
  if (parses(parser, 0)) {
    return parser->statements;
  }
  const PgDiagnostics *diagnostics = &parser->builder->context->diagnostics;
  Token *start = tokens;
  for (bool has_failed = true; parser->token->kind != 0 && diagnostics->error_count < MOST_ERRORS;) {
    bool is_spent = has_failed && (parser->token == start || parser->token->kind == TK_INVALID);
    start = next_declaration(start, parser->token + is_spent);
    parser->token = start;
    has_failed = !parses(parser, start->column);
  }
  return NULL;
}

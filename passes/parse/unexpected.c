// Explains why a token cannot come next.
#include "grammar.h"
#include "parser.h"

enum { LONGEST_QUOTATION = 24 };

// The innermost bracket that is open before the token.
static const Token *open_bracket(const Parser *parser) {
  int depth = 0;
  for (const Token *earlier = parser->token; earlier > parser->first;) {
    depth += bracket_balance((--earlier)->kind);
    if (depth > 0) {
      return earlier;
    }
  }
  return NULL;
}

static bool is_ever_closed(const Token *bracket) {
  int depth = 0;
  for (const Token *token = bracket; token->kind != 0; token++) {
    depth += bracket_balance(token->kind);
    if (depth == 0) {
      return true;
    }
  }
  return false;
}

static const char *described(Parser *parser, const Token *token) {
  switch (token->kind) {
  case TK_WHOLE:
  case TK_FRACTION:
    return "a number";
  case TK_CHARACTER:
    return "a character";
  case TK_STRING:
  case TK_STRING_PART:
  case TK_STRING_END:
  case TK_BYTES:
    return "a string";
  case TK_HOLE_END:
    return "the end of the hole";
  default: {
    PgBuffer text = {.arena = &parser->builder->context->arena};
    pg_printf(&text, "`%.*s`", LONGEST_QUOTATION, token->text->text);
    return text.text;
  }
  }
}

// The `if`, `match` or loop before the token that has not had its second keyword, or NULL.
static const Token *unfinished_construct(const Parser *parser) {
  int depth = 0;
  for (const Token *earlier = parser->token; earlier > parser->first && depth <= 0;) {
    depth += bracket_balance((--earlier)->kind);
    int kind = depth == 0 ? earlier->kind : 0;
    if (kind == TK_IF || kind == TK_ELIF || kind == TK_MATCH || kind == TK_FOR || kind == TK_WHILE) {
      return earlier;
    }
    if (kind == TK_THEN || kind == TK_WITH || kind == TK_DO || kind == TK_LET || kind == TK_ARROW) {
      break;
    }
  }
  return NULL;
}

static void reject_unfinished(Parser *parser) {
  const Token *start = unfinished_construct(parser);
  if (!start) {
    return;
  }
  bool is_loop = start->kind == TK_FOR || start->kind == TK_WHILE;
  const char *missing = start->kind == TK_MATCH ? "with" : "then";
  if (start->kind == TK_FOR && parser_accepts(parser->engine, 0, TK_IN)) {
    missing = "in";
  } else if (is_loop) {
    missing = parser_accepts(parser->engine, 0, TK_TO) ? "to" : "do";
  }
  syntax_error(parser, start->position, SYNTAX_CODE, "this `%s` has no `%s`", start->text->text, missing);
}

// What the parser would take instead, or NULL if no one thing stands out.
static const char *expectation(const Parser *parser) {
  void *engine = parser->engine;
  bool takes_operand = parser_accepts(engine, 0, TK_FUN) || parser_accepts(engine, TK_BEGIN, TK_FUN);
  if (takes_operand) {
    return "an expression";
  }
  if (parser_accepts(engine, 0, TK_TYPE_VARIABLE) && !parser_accepts(engine, 0, TK_STAR)) {
    return "a type";
  }
  if (parser_accepts(engine, 0, TK_OPEN_ARRAY) && !parser_accepts(engine, 0, TK_CONS) &&
      !parser_accepts(engine, 0, TK_ARROW)) {
    return "a name or a pattern";
  }
  if (parser_accepts(engine, 0, TK_ARROW) && !parser_accepts(engine, 0, TK_HAT)) {
    return "`->`";
  }
  if (parser_accepts(engine, 0, TK_EQUAL) && !parser_accepts(engine, 0, TK_OR_ELSE)) {
    return "`=`";
  }
  return parser_accepts(engine, 0, TK_NAME) && !parser_accepts(engine, 0, TK_OPEN_PAREN) ? "a name" : NULL;
}

static void reject_brackets(Parser *parser) {
  const Token *token = parser->token;
  const Token *bracket = open_bracket(parser);
  bool is_closing = bracket_balance(token->kind) < 0;
  if (is_closing && !bracket) {
    syntax_error(parser, token->position, SYNTAX_CODE, "this `%s` closes nothing", token->text->text);
  }
  if (bracket && !is_closing && (token->kind == 0 || token->starts_line) && !is_ever_closed(bracket)) {
    syntax_error(parser, bracket->position, SYNTAX_CODE, "this `%s` is never closed", bracket->text->text);
  }
  if (is_closing && !expectation(parser)) {
    PgLocation opened = pg_locate(&parser->builder->context->diagnostics, bracket->position);
    syntax_error(parser, token->position, SYNTAX_CODE, "this `%s` does not fit the `%s` on line %u",
                 token->text->text, bracket->text->text, opened.line);
  }
}

void reject_token(Parser *parser, const Token *offside) {
  const Token *token = parser->token;
  reject_brackets(parser);
  const char *wanted = expectation(parser);
  if (!wanted) {
    reject_unfinished(parser);
  }
  bool is_on_later_line = token > parser->first && (token->kind == 0 || token->starts_line);
  if (wanted && is_on_later_line) {
    syntax_error(parser, token[-1].position, SYNTAX_CODE, "expected %s after this", wanted);
  }
  if (token->kind == 0) {
    syntax_error(parser, token[-1].position, SYNTAX_CODE, "the file ends too early, after this");
  }
  if (wanted) {
    syntax_error(parser, token->position, SYNTAX_CODE, "expected %s, but found %s", wanted,
                 described(parser, token));
  }
  if (token == offside || (token->starts_line && token->kind == TK_LET)) {
    syntax_error(parser, token->position, SYNTAX_CODE,
                 "this line does not line up with the lines before it\n"
                 "the lines of a block start in the same column");
  }
  bool is_between_fields = token->kind == TK_COMMA && parser_accepts(parser->engine, 0, TK_SEMICOLON);
  syntax_error(parser, token->position, SYNTAX_CODE, "%s was not expected here%s", described(parser, token),
               is_between_fields ? "\nfields are separated by `;` or by new lines" : "");
}

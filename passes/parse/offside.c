// The offside rule. Indentation becomes BEGIN, NEWLINE and END tokens, and the parser is asked what
// it can take: a block opens where the grammar wants one, and closes at a line that starts left of
// it, or at a token that cannot go on inside it, such as `)` or `else`.
#include "grammar.h"
#include "parser.h"

enum { DEEPEST_NESTING = 2000 };

typedef struct {
  uint32_t column;
  uint32_t bar_column; // the cases of `function` or `match` may start left of their block
  uint32_t margin;     // the column of the nearest block that starts a line
} Block;

typedef struct {
  Parser *parser;
  void *engine;
  const Token *first;
  Token *token;
  const Token *previous;
  Block blocks[DEEPEST_NESTING];
  int depth;
} Filter;

static Block *innermost(Filter *filter) { return &filter->blocks[filter->depth - 1]; }

static void send(Filter *filter, int kind) { ClefParse(filter->engine, kind, filter->token, filter->parser); }

// The way of reading the token that fits after `before`, or -1.
static int fitting_kind(const Filter *filter, int before) {
  const Token *token = filter->token;
  if (parser_accepts(filter->engine, before, token->kind)) {
    return token->kind;
  }
  return token->fallback && parser_accepts(filter->engine, before, token->fallback) ? token->fallback : -1;
}

static bool close_block(Filter *filter) {
  if (filter->depth == 0 || !parser_accepts(filter->engine, 0, TK_END)) {
    return false;
  }
  send(filter, TK_END);
  filter->depth--;
  return true;
}

static bool is_opening(int kind) {
  return kind == TK_OPEN_PAREN || kind == TK_CALL_PAREN || kind == TK_OPEN_BRACKET ||
         kind == TK_INDEX_BRACKET || kind == TK_OPEN_ARRAY || kind == TK_OPEN_BRACE ||
         kind == TK_OPEN_RECORD || kind == TK_OPEN_COPY;
}

static bool is_closing(int kind) {
  return kind == TK_CLOSE_PAREN || kind == TK_CLOSE_BRACKET || kind == TK_CLOSE_ARRAY ||
         kind == TK_CLOSE_BRACE;
}

static void open_block(Filter *filter, int kind) {
  const Token *token = filter->token;
  uint32_t margin = filter->depth > 0 ? innermost(filter)->margin : 0;
  bool follows_equal = filter->previous && filter->previous->kind == TK_EQUAL;
  bool is_level = token->starts_line && token->column == margin && follows_equal;
  if (token->starts_line && (token->column < margin || (is_level && token->kind != TK_BAR))) {
    syntax_error(filter->parser->errors, token->position,
                 "this line must be indented more: it is part of the `%s` before it",
                 filter->previous->text->text);
  }
  if (filter->depth == DEEPEST_NESTING) {
    syntax_error(filter->parser->errors, token->position, "blocks and brackets nest more than %d deep here",
                 DEEPEST_NESTING);
  }
  filter->blocks[filter->depth++] =
      (Block){token->column + is_level, token->column, token->starts_line ? token->column : margin};
  send(filter, kind);
}

static bool is_offside(const Block *block, const Token *token) {
  if (token->kind == TK_BAR) {
    return token->column < block->bar_column;
  }
  // An operator may hang to the left, so that its operands line up.
  return token->column + (token->is_infix ? token->text->length + 1 : 0) < block->column;
}

static void start_line(Filter *filter) {
  const Token *token = filter->token;
  while (filter->depth > 0 && is_offside(innermost(filter), token)) {
    if (!close_block(filter)) {
      innermost(filter)->bar_column = token->kind == TK_BAR ? token->column : innermost(filter)->bar_column;
      return;
    }
  }
  // A token that cannot continue this block may start a line of one further out.
  while (filter->depth > 0 && token->column == innermost(filter)->column && !token->is_infix) {
    if (fitting_kind(filter, TK_NEWLINE) >= 0) {
      send(filter, TK_NEWLINE);
      return;
    }
    if (fitting_kind(filter, 0) >= 0 || !close_block(filter)) {
      return;
    }
  }
}

static _Noreturn void reject(Filter *filter) {
  const Token *token = filter->token;
  Errors *errors = filter->parser->errors;
  const Token *unclosed = NULL;
  int depth = 0;
  for (const Token *earlier = filter->previous; earlier && !unclosed;
       earlier = earlier > filter->first ? earlier - 1 : NULL) {
    depth += is_closing(earlier->kind) - is_opening(earlier->kind);
    unclosed = depth < 0 ? earlier : NULL;
  }
  if (unclosed && (token->kind == 0 || (token->starts_line && !is_closing(token->kind)))) {
    syntax_error(errors, unclosed->position, "this `%s` is never closed", unclosed->text->text);
  }
  if (token->kind == 0) {
    syntax_error(errors, filter->previous->position, "the file ends too early, after this");
  }
  syntax_error(errors, token->position, "this was not expected here");
}

static void take_token(Filter *filter) {
  Token *token = filter->token;
  if (token->starts_line && token->kind != 0) {
    start_line(filter);
    if (filter->depth > 0 && fitting_kind(filter, TK_INDENT) >= 0) {
      open_block(filter, TK_INDENT);
    }
  }
  int kind;
  while ((kind = fitting_kind(filter, 0)) < 0) {
    if (fitting_kind(filter, TK_BEGIN) >= 0) {
      open_block(filter, TK_BEGIN);
    } else if (!close_block(filter)) {
      reject(filter);
    }
  }
  send(filter, kind);
  filter->parser->latest = token->position;
}

// A brace opens a record if a field's name follows, and a copy if an expression and `with` do.
static void classify_brace(Token *brace, const Token *previous) {
  const Token *next = brace + 1;
  while (next[0].kind == TK_NAME && next[1].kind == TK_DOT) {
    next += 2;
  }
  bool follows_seq = previous && pg_string_is(previous->text, "seq", 3);
  if (next[0].kind == TK_NAME && next[1].kind == TK_EQUAL && !follows_seq) {
    brace->kind = TK_OPEN_RECORD;
    return;
  }
  for (int depth = 0; next->kind != 0 && depth >= 0; next++) {
    if (depth == 0 && (next->kind == TK_WITH || next->kind == TK_MATCH || next->kind == TK_LET ||
                       next->kind == TK_COLON || next->kind == TK_FOR)) {
      brace->kind = next->kind == TK_WITH ? TK_OPEN_COPY : TK_OPEN_BRACE;
      return;
    }
    depth += is_opening(next->kind) - is_closing(next->kind);
  }
}

List parse_tokens(Parser *parser, Token *tokens) {
  PgArena *arena = &parser->builder->context->arena;
  Filter *filter = pg_allocate(arena, sizeof *filter);
  filter->parser = parser;
  filter->engine = new_engine(arena);
  filter->first = tokens;
  for (filter->token = tokens;; filter->previous = filter->token++) {
    if (filter->token->kind == TK_OPEN_BRACE) {
      classify_brace(filter->token, filter->previous);
    }
    take_token(filter);
    if (filter->token->kind == 0) {
      return parser->statements;
    }
  }
}

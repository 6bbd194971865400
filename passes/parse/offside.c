// The offside rule. Indentation becomes BEGIN, NEWLINE and END tokens, and the parser is asked what
// it can take: a block opens where the grammar wants one, and closes at a line that starts left of
// it, or at a token that cannot go on inside it, such as `)` or `else`.
#include "grammar.h"
#include "parser.h"

typedef struct {
  uint32_t column;
  uint32_t bar_column; // the cases of a union, `function` or `match` may start left of their block
  uint32_t margin;     // the column of the nearest block that starts a line
  bool is_bracketed;   // only a closing bracket can follow it
  int record_depth;    // of the block of fields that it is in, with no bracket between; or 0
} Block;

typedef struct {
  Parser *parser;
  const Token *offside; // the latest token that closed a block without lining up with another
  int depth;
  Block blocks[DEEPEST_NESTING];
} Filter;

static Block *innermost(Filter *filter) { return &filter->blocks[filter->depth - 1]; }

static void send(Filter *filter, int kind) {
  ClefParse(filter->parser->engine, kind, filter->parser->token, filter->parser);
}

// The way of reading the token that fits after `before`, or -1.
static int fitting_kind(const Filter *filter, int before) {
  const Token *token = filter->parser->token;
  void *engine = filter->parser->engine;
  if (parser_accepts(engine, before, token->kind)) {
    return token->kind;
  }
  bool has_other = token->fallback && token->fallback != token->kind;
  return has_other && parser_accepts(engine, before, token->fallback) ? token->fallback : -1;
}

static bool close_block(Filter *filter) {
  if (filter->depth == 0 || !parser_accepts(filter->parser->engine, 0, TK_END)) {
    return false;
  }
  send(filter, TK_END);
  filter->depth--;
  return true;
}

static void open_block(Filter *filter, int kind) {
  Parser *parser = filter->parser;
  const Token *token = parser->token;
  Block outer = filter->depth > 0 ? *innermost(filter) : (Block){0};
  int opener = token > parser->first ? token[-1].kind : 0;
  bool is_level = token->starts_line && token->column == outer.margin && opener == TK_EQUAL;
  if (token->starts_line && (token->column < outer.margin || (is_level && token->kind != TK_BAR))) {
    syntax_error(parser, token->position, SYNTAX_CODE,
                 "this line must be indented more, or else something is missing after the `%s` before it",
                 token[-1].text->text);
  }
  if (filter->depth == DEEPEST_NESTING) {
    syntax_error(parser, token->position, LIMIT_CODE, "blocks and brackets nest more than %d deep here",
                 DEEPEST_NESTING);
  }
  Block block = {.column = token->column + is_level,
                 .bar_column = parser_accepts(parser->engine, kind, TK_BAR) ? 0 : token->column,
                 .margin = token->starts_line ? token->column : outer.margin,
                 .is_bracketed = bracket_balance(opener) > 0};
  block.record_depth = block.is_bracketed ? 0 : outer.record_depth;
  if (opener == TK_OPEN_RECORD || opener == TK_OPEN_ANONYMOUS || opener == TK_WITH) {
    block.record_depth = filter->depth + 1;
  }
  filter->blocks[filter->depth++] = block;
  send(filter, kind);
}

static bool is_offside(const Block *block, const Token *token) {
  if (token->kind == TK_BAR) {
    return token->column < block->bar_column;
  }
  // In brackets, a line need only stay right of the line that they are part of.
  if (block->is_bracketed && block->margin < block->column && token->column > block->margin) {
    return false;
  }
  // An operator may hang to the left, so that its operands line up.
  return token->column + (token->is_infix ? token->text->length + 1 : 0) < block->column;
}

static void start_line(Filter *filter) {
  const Token *token = filter->parser->token;
  while (filter->depth > 0 && is_offside(innermost(filter), token)) {
    filter->offside = token;
    if (!close_block(filter)) {
      innermost(filter)->bar_column = token->kind == TK_BAR ? token->column : innermost(filter)->bar_column;
      return;
    }
  }
  // A token that cannot continue this block may start a line of one further out.
  while (filter->depth > 0 && token->column == innermost(filter)->column && !token->is_infix) {
    filter->offside = NULL;
    if (fitting_kind(filter, TK_NEWLINE) >= 0) {
      send(filter, TK_NEWLINE);
      return;
    }
    if (fitting_kind(filter, 0) >= 0 || !close_block(filter)) {
      return;
    }
  }
}

static bool starts_field(const Token *token) {
  while (token[0].kind == TK_NAME && token[1].kind == TK_DOT) {
    token += 2;
  }
  return token[0].kind == TK_NAME && token[1].kind == TK_EQUAL;
}

// In `{ A = if c then 1 else 2; B = 3 }`, the semicolon ends the field and not only the branch.
static void end_field(Filter *filter) {
  int depth = filter->depth > 0 ? innermost(filter)->record_depth : 0;
  while (depth > 0 && filter->depth > depth && close_block(filter)) {
  }
}

static void take_token(Filter *filter) {
  Token *token = filter->parser->token;
  if (token->starts_line && token->kind != 0) {
    start_line(filter);
    if (filter->depth > 0 && fitting_kind(filter, TK_INDENT) >= 0) {
      open_block(filter, TK_INDENT);
    }
  }
  if (token->kind == TK_SEMICOLON && starts_field(token + 1)) {
    end_field(filter);
  }
  int kind;
  while ((kind = fitting_kind(filter, 0)) < 0) {
    if (fitting_kind(filter, TK_BEGIN) >= 0) {
      open_block(filter, TK_BEGIN);
    } else if (token->kind == TK_LET && filter->offside != token &&
               fitting_kind(filter, TK_OPERAND_BEGIN) >= 0) {
      open_block(filter, TK_OPERAND_BEGIN);
    } else if (!close_block(filter)) {
      reject_token(filter->parser, filter->offside);
    }
  }
  send(filter, kind);
  filter->parser->latest = token->position;
}

// Whether an expression and `with` come next.
static bool starts_copy(const Token *token) {
  for (int depth = 0; token->kind != 0 && depth >= 0; token++) {
    int kind = token->kind;
    if (depth == 0 && (kind == TK_WITH || kind == TK_MATCH || kind == TK_LET || kind == TK_LET_BANG ||
                       kind == TK_KEYWORD || kind == TK_COLON || kind == TK_FOR || kind == TK_EQUAL)) {
      return kind == TK_WITH;
    }
    depth += bracket_balance(kind);
  }
  return false;
}

// `(^a : (member …` or `((^a or ^b) : (static member …`
static bool starts_member_call(const Token *token) {
  if (token[0].kind == TK_OPEN_PAREN) {
    return token[1].kind == TK_TYPE_VARIABLE && token[2].kind == TK_NAME;
  }
  return token[0].kind == TK_TYPE_VARIABLE && token[1].kind == TK_COLON;
}

// Tells apart the uses of a bracket that the grammar's one token of lookahead cannot.
static void classify_bracket(const Parser *parser, Token *bracket) {
  bool follows_seq = bracket > parser->first && pg_string_is(bracket[-1].text, "seq", 3);
  if (bracket->kind == TK_OPEN_BRACE && !follows_seq && starts_field(bracket + 1)) {
    bracket->kind = TK_OPEN_RECORD;
  } else if (bracket->kind == TK_OPEN_BRACE && starts_copy(bracket + 1)) {
    bracket->kind = TK_OPEN_COPY;
  } else if (bracket->kind == TK_OPEN_ANONYMOUS && starts_copy(bracket + 1)) {
    bracket->kind = TK_OPEN_ANONYMOUS_COPY;
  } else if (bracket->kind == TK_OPEN_PAREN && starts_member_call(bracket + 1)) {
    bracket->kind = TK_OPEN_MEMBER_CALL;
  }
}

void parse_tokens(Parser *parser, uint32_t column) {
  Filter filter = {.parser = parser};
  ClefParseInit(parser->engine);
  for (parser->first = parser->token; parser->token->kind != 0; parser->token++) {
    Token *token = parser->token;
    if (token->starts_line && token->column < column) {
      return;
    }
    if (token->kind == TK_INVALID) {
      syntax_error(parser, token->position, token->value.pointer, "%s", token->text->text);
    }
    classify_bracket(parser, token);
    take_token(&filter);
  }
  take_token(&filter);
}

// The source of the pipeline. It parses
//   expression = "let" name "=" expression "in" expression | sum
//   sum        = product {("+" | "-") product}
//   product    = factor {("*" | "/") factor}
//   factor     = number | name | "read" | ("-" | "print") factor | "(" expression ")"
#include <ctype.h>
#include <errno.h>
#include <setjmp.h>
#include <stdlib.h>

#include "source_parse.h"

typedef struct {
  PgBuilder *builder;
  const PgFile *file;
  const char *next;
  const PgMap *scope; // names, to variables
  jmp_buf on_error;
} Parser;

static Surface_Expr parse_expression(Parser *parser);

// Also makes the next token the position of new nodes and of errors.
static char peek(Parser *parser) {
  parser->next += strspn(parser->next, " \t\r\n");
  size_t offset = (size_t)(parser->next - parser->file->text);
  parser->builder->context->position = pg_position(parser->file, offset, offset + 1);
  return *parser->next;
}

static _Noreturn void fail(Parser *parser, const char *message) {
  PgContext *context = parser->builder->context;
  pg_report(&context->diagnostics, PG_ERROR, context->position, NULL, "%s", message);
  longjmp(parser->on_error, 1);
}

static bool accept(Parser *parser, const char *token) {
  size_t length = strlen(token);
  peek(parser);
  if (strncmp(parser->next, token, length) != 0 ||
      (isalpha((unsigned char)*token) && isalnum((unsigned char)parser->next[length]))) {
    return false;
  }
  parser->next += length;
  return true;
}

static void expect(Parser *parser, const char *token, const char *message) {
  if (!accept(parser, token)) {
    fail(parser, message);
  }
}

static const PgString *parse_name(Parser *parser) {
  if (!isalpha((unsigned char)peek(parser))) {
    fail(parser, "expected a name or a number");
  }
  const char *start = parser->next;
  while (isalnum((unsigned char)*parser->next)) {
    parser->next++;
  }
  return pg_string_of_length(parser->builder->context, start, (size_t)(parser->next - start));
}

static Surface_Expr parse_number(Parser *parser) {
  char *end;
  errno = 0;
  int64_t number = strtoll(parser->next, &end, 10);
  if (errno) {
    fail(parser, "this number is too large");
  }
  parser->next = end;
  return Surface_make_Num(parser->builder, number);
}

static Surface_Expr parse_factor(Parser *parser) {
  if (isdigit((unsigned char)peek(parser))) {
    return parse_number(parser);
  }
  if (accept(parser, "read")) {
    return Surface_make_Read(parser->builder);
  }
  if (accept(parser, "-")) {
    return Surface_make_Neg(parser->builder, parse_factor(parser));
  }
  if (accept(parser, "print")) {
    return Surface_make_Print(parser->builder, parse_factor(parser));
  }
  if (accept(parser, "(")) {
    Surface_Expr inner = parse_expression(parser);
    expect(parser, ")", "expected `)`");
    return inner;
  }
  const PgValue *variable = pg_map_find(parser->scope, pg_pointer(parse_name(parser)));
  if (!variable) {
    fail(parser, "this name is not defined");
  }
  return Surface_make_Ref(parser->builder, variable->pointer);
}

static Surface_Expr parse_product(Parser *parser) {
  Surface_Expr left = parse_factor(parser);
  while (peek(parser) == '*' || peek(parser) == '/') {
    bool is_times = *parser->next++ == '*';
    left = (is_times ? Surface_make_Mul : Surface_make_Div)(parser->builder, left, parse_factor(parser));
  }
  return left;
}

static Surface_Expr parse_sum(Parser *parser) {
  Surface_Expr left = parse_product(parser);
  while (peek(parser) == '+' || peek(parser) == '-') {
    bool is_plus = *parser->next++ == '+';
    left = (is_plus ? Surface_make_Add : Surface_make_Sub)(parser->builder, left, parse_product(parser));
  }
  return left;
}

static Surface_Expr parse_expression(Parser *parser) {
  if (!accept(parser, "let")) {
    return parse_sum(parser);
  }
  PgContext *context = parser->builder->context;
  const PgString *name = parse_name(parser);
  expect(parser, "=", "expected `=`");
  Surface_Expr init = parse_expression(parser);
  expect(parser, "in", "expected `in`");
  const PgVar *variable = pg_fresh(context, name, pg_node(init)->type);
  const PgMap *outer = parser->scope;
  parser->scope = pg_map_put(context, outer, pg_pointer(name), pg_pointer(variable));
  Surface_Expr body = parse_expression(parser);
  parser->scope = outer;
  return Surface_make_Let(parser->builder, variable, init, body);
}

Surface_Expr source_parse(PgBuilder *builder) {
  const PgFile *file = builder->context->user;
  Parser parser = {
      .builder = builder, .file = file, .next = file->text, .scope = pg_map(builder->context, "w")};
  if (setjmp(parser.on_error)) {
    return NULL;
  }
  Surface_Expr program = parse_expression(&parser);
  if (peek(&parser) != '\0') {
    fail(&parser, "expected an operator");
  }
  return program;
}

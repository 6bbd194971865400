// The insides of long tokens: numbers, strings with `{holes}`, and C with `templates`.
#include <errno.h>
#include <stdlib.h>

#include "parse.h"

// Starts after the opening brace of a hole in a string.
static const char *skip_hole(const char *text, const char *limit) {
  for (int depth = 1; text && text < limit && *text != '\n';) {
    char character = *text++;
    depth += (character == '{') - (character == '}');
    if (depth == 0) {
      return text;
    }
    text = character == '"' ? skip_string(text, limit) : text;
  }
  return NULL;
}

const char *skip_string(const char *text, const char *limit) {
  while (text && text < limit && *text != '\n') {
    char character = *text++;
    if (character == '"') {
      return text;
    }
    text = character == '{' ? skip_hole(text, limit) : text + (character == '\\');
  }
  return NULL;
}

// Steps over one character of C, or over a whole literal or comment.
static const char *next_c(const char *text, const char *limit) {
  if (*text == '"' || *text == '\'') {
    char quote = *text++;
    while (text < limit && *text != quote && *text != '\n') {
      text += *text == '\\' ? 2 : 1;
    }
    return text + 1;
  }
  if (strncmp(text, "/*", 2) == 0 && strstr(text, "*/")) {
    return strstr(text, "*/") + 2;
  }
  return text + (strncmp(text, "//", 2) == 0 ? strcspn(text, "\n") : 1);
}

const char *skip_c(const char *text, const char *limit, const char *closer) {
  for (int depth = 0; text < limit; text = next_c(text, limit)) {
    if (strncmp(text, closer, strlen(closer)) == 0 && (depth == 0 || *closer == '%')) {
      return text + strlen(closer);
    }
    depth += (*text == '(') - (*text == ')');
  }
  return NULL;
}

static Term *text_term(TermKind kind, PgPosition position, const char *text) {
  return NEW(Term, .kind = kind, .position = position, .name = text);
}

static char escaped(const Parser *parser, const char *backslash) {
  const char *letters = "ntr\\\"{}";
  const char *found = strchr(letters, backslash[1]);
  if (!found || !*found) {
    fail(span_between(parser, backslash, backslash + 2),
         "unknown escape; the escapes are \\n \\t \\r \\\\ \\\" \\{ and \\}");
  }
  return "\n\t\r\\\"{}"[found - letters];
}

Term *string_term(const Parser *parser, Token token) {
  Term *whole = new_term(TERM_INTERPOLATION, token.position, NULL, NULL, NULL);
  PgBuffer *piece = new_buffer();
  for (const char *text = start_of(parser, token) + 1; *text != '"'; text++) {
    if (*text == '{') {
      const char *closing = skip_hole(text + 1, parser->limit) - 1;
      PUSH(whole->operands, text_term(TERM_STRING, token.position, pg_buffer_text(piece)));
      PUSH(whole->operands, parse_expression(parser, text + 1, closing));
      piece = new_buffer();
      text = closing;
    } else {
      pg_printf(piece, "%c", *text == '\\' ? escaped(parser, text) : *text);
      text += *text == '\\';
    }
  }
  Term *last = text_term(TERM_STRING, token.position, pg_buffer_text(piece));
  PUSH(whole->operands, last);
  return whole->operands.count == 1 ? last : whole;
}

const char *plain_string(const Parser *parser, Token token) {
  const Term *term = string_term(parser, token);
  if (term->kind != TERM_STRING) {
    fail(token.position, "this string cannot have holes; write \\{ for a brace");
  }
  return term->name;
}

Term *number_term(Token token) {
  bool is_hex = strncmp(token.text, "0x", 2) == 0;
  if (!is_hex && strpbrk(token.text, ".eE")) {
    return NEW(Term, .kind = TERM_REAL, .position = token.position, .real = strtod(token.text, NULL));
  }
  errno = 0;
  int64_t integer = strtoll(token.text, NULL, is_hex ? 16 : 10);
  if (errno) {
    fail(token.position, "this number does not fit 64 signed bits");
  }
  return NEW(Term, .kind = TERM_INTEGER, .position = token.position, .integer = integer);
}

static void add_c_text(const Parser *parser, Term *code, const char *start, const char *end) {
  PgPosition position = span_between(parser, start, end);
  PUSH(code->operands, text_term(TERM_C_TEXT, position, text_at(position)));
}

Term *c_term(const Parser *parser, TermKind kind, Token token) {
  Term *code = text_term(kind, token.position, token.text);
  const char *start = start_of(parser, token) + 2;
  const char *end = start + strlen(token.text) - 4;
  for (const char *text = start; text < end; text = next_c(text, end)) {
    if (*text != '`') {
      continue;
    }
    const char *closing = memchr(text + 1, '`', (size_t)(end - text - 1));
    if (!closing) {
      fail(span_between(parser, text, text + 1), "this template is never closed");
    }
    add_c_text(parser, code, start, text);
    PUSH(code->operands, parse_expression(parser, text + 1, closing));
    text = closing;
    start = closing + 1;
  }
  add_c_text(parser, code, start, end);
  if (parser->pass) {
    parser->pass->c_lines++;
    for (const char *text = token.text; *text; text++) {
      parser->pass->c_lines += *text == '\n';
    }
  }
  return code;
}

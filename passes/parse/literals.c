// Numbers, characters, strings and block comments.
#include <ctype.h>
#include <errno.h>
#include <stdlib.h>

#include "grammar.h"
#include "tokens.h"

void add_number(Lexer *lexer, const char *start, const char *suffix, bool is_fraction) {
  PgContext *context = lexer->errors->context;
  PgBuffer digits = {.arena = &context->arena};
  for (const char *next = start; next < suffix; next++) {
    pg_write(&digits, next, *next != '_');
  }
  Token *token = add_token(lexer, is_fraction ? TK_FRACTION : TK_WHOLE, start);
  token->text = pg_string_of_length(context, suffix, (size_t)(lexer->cursor - suffix));
  if (is_fraction) {
    token->value =
        pg_real(tolower((unsigned char)*suffix) == 'f' && token->text->length ? strtof(digits.text, NULL)
                                                                              : strtod(digits.text, NULL));
    return;
  }
  int letter = tolower((unsigned char)digits.text[1]);
  int base = letter == 'x' ? 16 : letter == 'o' ? 8 : letter == 'b' ? 2 : 10;
  errno = 0;
  token->value = pg_integer((int64_t)strtoull(digits.text + (base == 10 ? 0 : 2), NULL, base));
  if (errno) {
    syntax_error(lexer->errors, token->position, "this number does not fit 64 bits");
  }
}

static bool read_digits(const char **text, int count, int base, uint32_t *value) {
  *value = 0;
  for (int i = 0; i < count; i++) {
    int digit = (unsigned char)(*text)[i];
    if (!(base == 16 ? isxdigit(digit) : isdigit(digit))) {
      return false;
    }
    *value = *value * (uint32_t)base + (uint32_t)(isdigit(digit) ? digit - '0' : tolower(digit) - 'a' + 10);
  }
  *text += count;
  return true;
}

// Starts after a backslash. As in F#, one that starts no escape stands for itself.
static uint32_t read_escape(const char **text) {
  static const char letters[] = "ntrbafv\\\"'0";
  static const char meanings[] = "\n\t\r\b\a\f\v\\\"'";
  uint32_t value;
  const char *after = *text + 1;
  if (read_digits(text, 3, 10, &value)) {
    return value;
  }
  if (**text && strchr("xuU", **text) &&
      read_digits(&after,
                  **text == 'x'   ? 2
                  : **text == 'u' ? 4
                                  : 8,
                  16, &value)) {
    *text = after;
    return value;
  }
  const char *found = **text ? strchr(letters, **text) : NULL;
  *text += found != NULL;
  return found ? (uint32_t)meanings[found - letters] : '\\';
}

static uint32_t read_scalar(const char **text) {
  uint32_t scalar = (unsigned char)*(*text)++;
  int extra = scalar >= 0xF0 ? 3 : scalar >= 0xE0 ? 2 : scalar >= 0xC0;
  scalar &= extra ? 0x3FU >> extra : 0xFFU;
  for (; extra > 0 && (**text & 0xC0) == 0x80; extra--) {
    scalar = scalar << 6 | (*(*text)++ & 0x3F);
  }
  return scalar;
}

static void write_scalar(PgBuffer *out, uint32_t scalar) {
  int extra = scalar >= 0x10000 ? 3 : scalar >= 0x800 ? 2 : scalar >= 0x80;
  char bytes[4] = {(char)(extra ? 0xFF80U >> extra | scalar >> 6 * extra : scalar)};
  for (int i = 1; i <= extra; i++) {
    bytes[i] = (char)(0x80 | (scalar >> 6 * (extra - i) & 0x3F));
  }
  pg_write(out, bytes, (size_t)extra + 1);
}

void add_character(Lexer *lexer, const char *start) {
  const char *text = start + 1 + (start[1] == '\\');
  bool is_byte = lexer->cursor[-1] == 'B';
  Token *token = add_token(lexer, is_byte ? TK_WHOLE : TK_CHARACTER, start);
  token->value = pg_integer(start[1] == '\\' ? read_escape(&text) : read_scalar(&text));
  token->text = pg_string(lexer->errors->context, "uy");
}

static bool take(Lexer *lexer, const char *text) {
  bool is_next = strncmp(lexer->cursor, text, strlen(text)) == 0;
  lexer->cursor += is_next ? strlen(text) : 0;
  return is_next;
}

static void require_more(Lexer *lexer, const char *start, const char *what) {
  if (lexer->cursor >= lexer->file->text + lexer->file->length) {
    lexer->cursor = start + 1;
    syntax_error(lexer->errors, span_from(lexer, start), "this %s is never closed", what);
  }
}

static void append_escape(Lexer *lexer, PgBuffer *text) {
  if (take(lexer, "\n") || take(lexer, "\r\n")) {
    lexer->cursor += strspn(lexer->cursor, " \t");
    return;
  }
  uint32_t scalar = read_escape(&lexer->cursor);
  if (scalar >> 10 == 0xD800 >> 10 && take(lexer, "\\")) {
    scalar = 0x10000 + ((scalar & 0x3FF) << 10 | (read_escape(&lexer->cursor) & 0x3FF));
  }
  write_scalar(text, scalar);
}

// Returns whether it stopped at a hole rather than at the closing quote.
static bool read_text(Lexer *lexer, const char *start, StringForm form, PgBuffer *text) {
  for (;;) {
    require_more(lexer, start, "string");
    if (form.is_verbatim && take(lexer, "\"\"")) {
      pg_puts(text, "\"");
    } else if (take(lexer, form.is_triple ? "\"\"\"" : "\"")) {
      return false;
    } else if (form.is_interpolated && (take(lexer, "{{") || take(lexer, "}}"))) {
      pg_write(text, lexer->cursor - 1, 1);
    } else if (form.is_interpolated && take(lexer, "{")) {
      return true;
    } else if (!form.is_verbatim && !form.is_triple && take(lexer, "\\")) {
      append_escape(lexer, text);
    } else {
      pg_write(text, lexer->cursor++, 1);
    }
  }
}

static void add_text(Lexer *lexer, int kind, const char *start, const PgBuffer *text) {
  add_token(lexer, kind, start)->text =
      pg_string_of_length(lexer->errors->context, pg_buffer_text(text), text->length);
}

// The token that ends a hole holds the format after its colon.
static void lex_hole(Lexer *lexer, const char *string) {
  const char *next = lexer->cursor;
  for (int depth = 0; depth > 0 || (*next != '}' && (*next != ':' || next[1] == ':')); next = lexer->cursor) {
    require_more(lexer, string, "string");
    depth += (strchr("([{", *next) != NULL) - (strchr(")]}", *next) != NULL);
    size_t count = lexer->count;
    lex_next(lexer);
    int kind = lexer->count > count ? lexer->tokens[count].kind : 0;
    depth += (kind == TK_INDEX_BRACKET && *next == '.') - (kind == TK_CLOSE_ARRAY) -
             (kind == TK_NAME && *next == '(') - (!kind && *next == '(');
  }
  PgBuffer format = {.arena = &lexer->errors->context->arena};
  take(lexer, ":");
  while (!take(lexer, "}")) {
    require_more(lexer, string, "string");
    pg_write(&format, lexer->cursor++, 1);
  }
  add_text(lexer, TK_HOLE_END, next, &format);
}

void lex_string(Lexer *lexer, const char *start, StringForm form) {
  for (const char *piece = start;; piece = lexer->cursor) {
    PgBuffer text = {.arena = &lexer->errors->context->arena};
    bool has_hole = read_text(lexer, start, form, &text);
    add_text(lexer,
             has_hole               ? TK_STRING_PART
             : form.is_interpolated ? TK_STRING_END
                                    : TK_STRING,
             piece, &text);
    if (!has_hole) {
      return;
    }
    lex_hole(lexer, start);
  }
}

void skip_comment(Lexer *lexer, const char *start) {
  PgBuffer ignored = {.arena = &lexer->errors->context->arena};
  for (int depth = 1; depth > 0;) {
    require_more(lexer, start, "comment");
    if (take(lexer, "(*)") || take(lexer, "'\"'")) {
      continue;
    }
    if (take(lexer, "(*")) {
      depth++;
    } else if (take(lexer, "*)")) {
      depth--;
    } else if (take(lexer, "\"")) {
      read_text(lexer, start, (StringForm){0}, &ignored);
    } else {
      lexer->is_at_line_start |= *lexer->cursor++ == '\n';
    }
  }
}

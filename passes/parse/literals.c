// Numbers, characters, strings and block comments.
#include <ctype.h>
#include <errno.h>
#include <stdlib.h>

#include "grammar.h"
#include "tokens.h"

enum {
  HIGH_SURROGATES = 0xD800,
  LOW_SURROGATES = 0xDC00,
  SURROGATE_BITS = 10,
  REPLACEMENT_CHARACTER = 0xFFFD,
  LAST_SCALAR = 0x10FFFF,
};

// The greatest value of the signed type that has this suffix. Inference checks the unsigned ones.
static uint64_t greatest_signed(const char *suffix) {
  static const struct {
    const char *suffix;
    uint64_t greatest;
  } types[] = {{"", INT64_MAX},  {"L", INT64_MAX}, {"n", INT64_MAX},
               {"l", INT32_MAX}, {"s", INT16_MAX}, {"y", INT8_MAX}};
  for (size_t i = 0; i < sizeof types / sizeof *types; i++) {
    if (strcmp(types[i].suffix, suffix) == 0) {
      return types[i].greatest;
    }
  }
  return UINT64_MAX;
}

// A sized type takes any pattern of its bits in another base, as in 0xFFy.
static bool read_whole(const char *digits, const char *suffix, bool is_negated, PgValue *value) {
  int letter = tolower((unsigned char)digits[1]);
  int base = letter == 'x' ? 16 : letter == 'o' ? 8 : letter == 'b' ? 2 : 10;
  errno = 0;
  uint64_t magnitude = strtoull(digits + (base == 10 ? 0 : 2), NULL, base);
  *value = pg_integer((int64_t)magnitude);
  bool is_bit_pattern = base != 10 && *suffix;
  return !errno && (is_bit_pattern || magnitude == 0 || magnitude - is_negated <= greatest_signed(suffix));
}

// 0x3FF0000000000000LF and 0x3F800000lf give the bits of a real.
static void read_as_real_bits(Lexer *lexer, Token *token) {
  bool is_single = strcmp(token->text->text, "lf") == 0;
  uint32_t low_bits = (uint32_t)token->value.integer;
  float single;
  memcpy(&single, &low_bits, sizeof single);
  token->kind = TK_FRACTION;
  token->value = is_single ? pg_real(single) : token->value;
  token->text = pg_string(lexer->context, is_single ? "f" : "");
}

static const char *without_underscores(Lexer *lexer, const char *start, const char *end) {
  char *digits = pg_allocate(&lexer->context->arena, (size_t)(end - start) + 1);
  size_t length = 0;
  for (const char *next = start; next < end; next++) {
    if (*next != '_') {
      digits[length++] = *next;
    }
  }
  digits[length] = '\0';
  return digits;
}

void add_number(Lexer *lexer, const char *start, const char *suffix, bool is_fraction) {
  const char *digits = without_underscores(lexer, start, suffix);
  const PgString *letters = pg_string_of_length(lexer->context, suffix, (size_t)(lexer->cursor - suffix));
  bool is_negated = lexer->count > 0 && lexer->tokens[lexer->count - 1].kind == TK_SIGN && start[-1] == '-';
  PgValue value;
  if (is_fraction) {
    value = pg_real(letters->length ? strtof(digits, NULL) : strtod(digits, NULL));
  } else if (!read_whole(digits, letters->text, is_negated, &value)) {
    add_invalid(lexer, start, SYNTAX_CODE,
                letters->length ? "this number is outside the range of its type"
                                : "this number does not fit an `int` of 64 signed bits");
    return;
  }
  Token *token = add_token_with_text(lexer, is_fraction ? TK_FRACTION : TK_WHOLE, start, letters);
  token->value = value;
  bool has_base = isalpha((unsigned char)digits[1]);
  if (has_base && (strcmp(letters->text, "lf") == 0 || strcmp(letters->text, "LF") == 0)) {
    read_as_real_bits(lexer, token);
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

static int hex_digits_after(char letter) {
  switch (letter) {
  case 'x':
    return 2;
  case 'u':
    return 4;
  case 'U':
    return 8;
  default:
    return 0;
  }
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
  int digit_count = hex_digits_after(**text);
  if (digit_count > 0 && read_digits(&after, digit_count, 16, &value)) {
    *text = after;
    return value;
  }
  const char *found = **text ? strchr(letters, **text) : NULL;
  *text += found != NULL;
  return found ? (uint32_t)meanings[found - letters] : '\\';
}

uint32_t read_scalar(const char **text) {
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
  const char *closing_quote = lexer->cursor - 1 - is_byte;
  uint32_t scalar = start[1] == '\\' ? read_escape(&text) : read_scalar(&text);
  if (text != closing_quote || scalar > LAST_SCALAR) {
    add_invalid(lexer, start, SYNTAX_CODE, "this stands for no character\nwrite a backslash as '\\\\'");
    return;
  }
  const PgString *suffix = pg_string(lexer->context, "uy");
  add_token_with_text(lexer, is_byte ? TK_WHOLE : TK_CHARACTER, start, suffix)->value = pg_integer(scalar);
}

static bool take(Lexer *lexer, const char *text) {
  bool is_next = strncmp(lexer->cursor, text, strlen(text)) == 0;
  lexer->cursor += is_next ? strlen(text) : 0;
  return is_next;
}

// The complaint points at the opening, and nothing after it is read.
static void abandon(Lexer *lexer, size_t token_count, const char *start, const char *complaint) {
  lexer->count = token_count;
  lexer->cursor = start + 1;
  add_invalid(lexer, start, SYNTAX_CODE, complaint);
  lexer->cursor = lexer->file->text + lexer->file->length;
}

static bool is_among(uint32_t surrogates, uint32_t unit) {
  return unit >> SURROGATE_BITS == surrogates >> SURROGATE_BITS;
}

// Takes the escape at the cursor only if it is the second half of a UTF-16 pair.
static uint32_t join_surrogates(Lexer *lexer, uint32_t high) {
  const char *after = lexer->cursor + 1;
  uint32_t low = *lexer->cursor == '\\' ? read_escape(&after) : 0;
  if (!is_among(LOW_SURROGATES, low)) {
    return REPLACEMENT_CHARACTER;
  }
  lexer->cursor = after;
  return 0x10000 + ((high - HIGH_SURROGATES) << SURROGATE_BITS | (low - LOW_SURROGATES));
}

static void append_escape(Lexer *lexer, PgBuffer *text) {
  if (take(lexer, "\n") || take(lexer, "\r\n")) {
    lexer->cursor += strspn(lexer->cursor, " \t");
    return;
  }
  uint32_t scalar = read_escape(&lexer->cursor);
  if (is_among(HIGH_SURROGATES, scalar)) {
    scalar = join_surrogates(lexer, scalar);
  } else if (is_among(LOW_SURROGATES, scalar) || scalar > LAST_SCALAR) {
    scalar = REPLACEMENT_CHARACTER;
  }
  write_scalar(text, scalar);
}

typedef enum { AT_QUOTE, AT_HOLE, AT_END } Stop;

// With several dollars, the last braces of a run open the hole.
static bool opens_hole(const Lexer *lexer, StringForm form) {
  return form.dollars > 0 && strspn(lexer->cursor, "{") == form.dollars;
}

// With several dollars, as many percent signs start a specifier, and fewer stand for themselves.
static void append_percent(Lexer *lexer, StringForm form, PgBuffer *text) {
  bool starts_specifier = strspn(lexer->cursor, "%") == form.dollars;
  pg_puts(text, starts_specifier ? "%" : "%%");
  lexer->cursor += starts_specifier ? form.dollars : 1;
}

static Stop read_text(Lexer *lexer, StringForm form, PgBuffer *text) {
  while (!is_at_end(lexer)) {
    if (form.is_verbatim && take(lexer, "\"\"")) {
      pg_puts(text, "\"");
    } else if (take(lexer, form.is_triple ? "\"\"\"" : "\"")) {
      return AT_QUOTE;
    } else if (form.dollars == 1 && (take(lexer, "{{") || take(lexer, "}}"))) {
      pg_write(text, lexer->cursor - 1, 1);
    } else if (opens_hole(lexer, form)) {
      lexer->cursor += form.dollars;
      return AT_HOLE;
    } else if (form.dollars > 1 && *lexer->cursor == '%') {
      append_percent(lexer, form, text);
    } else if (!form.is_verbatim && !form.is_triple && take(lexer, "\\")) {
      append_escape(lexer, text);
    } else {
      pg_write(text, lexer->cursor++, 1);
    }
  }
  return AT_END;
}

static void add_text(Lexer *lexer, int kind, const char *start, const PgBuffer *text) {
  add_token_with_text(lexer, kind, start,
                      pg_string_of_length(lexer->context, pg_buffer_text(text), text->length));
}

static bool ends_hole(const char *text) { return *text == '}' || (*text == ':' && text[1] != ':'); }

// The token that ends a hole holds the format after its colon.
static void lex_hole(Lexer *lexer, StringForm form) {
  lexer->hole_depth++;
  for (int depth = 0; !is_at_end(lexer) && (depth > 0 || !ends_hole(lexer->cursor));) {
    size_t count = lexer->count;
    lex_next(lexer);
    depth += lexer->count > count ? bracket_balance(lexer->tokens[count].kind) : 0;
  }
  lexer->hole_depth--;
  const char *start = lexer->cursor;
  PgBuffer format = {.arena = &lexer->context->arena};
  take(lexer, ":");
  while (!is_at_end(lexer) && *lexer->cursor != '}') {
    if (!take(lexer, "``")) {
      pg_write(&format, lexer->cursor++, 1);
    }
  }
  for (size_t i = 0; i < form.dollars; i++) {
    take(lexer, "}");
  }
  add_text(lexer, TK_HOLE_END, start, &format);
}

void lex_string(Lexer *lexer, const char *start, StringForm form) {
  size_t token_count = lexer->count;
  const char *first = lexer->cursor;
  for (const char *piece = start;; piece = lexer->cursor) {
    PgBuffer text = {.arena = &lexer->context->arena};
    Stop stop = lexer->hole_depth < DEEPEST_NESTING ? read_text(lexer, form, &text) : AT_END;
    if (stop == AT_END) {
      abandon(lexer, token_count, start,
              form.dollars ? "this string, or a `{` in it, is never closed" : "this string is never closed");
      return;
    }
    if (stop == AT_QUOTE && !form.dollars && awaits_contract(lexer)) {
      lex_contract(lexer, start, first, &text);
      return;
    }
    if (stop == AT_QUOTE) {
      int plain = !form.dollars && take(lexer, "B") ? TK_BYTES : TK_STRING;
      add_text(lexer, form.dollars ? TK_STRING_END : plain, piece, &text);
      return;
    }
    add_text(lexer, TK_STRING_PART, piece, &text);
    lex_hole(lexer, form);
  }
}

// As in F#, a string inside a comment is read as a string.
void skip_comment(Lexer *lexer, const char *start) {
  PgBuffer ignored = {.arena = &lexer->context->arena};
  for (int depth = 1; depth > 0;) {
    if (is_at_end(lexer)) {
      abandon(lexer, lexer->count, start, "this comment is never closed");
      return;
    }
    if (take(lexer, "(*)") || take(lexer, "'\"'")) {
      continue;
    }
    if (take(lexer, "(*")) {
      depth++;
    } else if (take(lexer, "*)")) {
      depth--;
    } else if (take(lexer, "@\"") || take(lexer, "\"")) {
      read_text(lexer, (StringForm){.is_verbatim = lexer->cursor[-2] == '@'}, &ignored);
    } else {
      lexer->is_at_line_start |= *lexer->cursor++ == '\n';
    }
  }
}

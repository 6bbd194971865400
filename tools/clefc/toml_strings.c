// TOML's four kinds of string.
#include <stdlib.h>

#include "toml_reader.h"
#include "unicode.h"

static void read_unicode_escape(TomlReader *reader, const char *start, size_t digit_count, PgBuffer *out) {
  if (strspn(reader->cursor, "0123456789abcdefABCDEF") < digit_count) {
    toml_fail(reader, start, "`\\%c` needs %zu hexadecimal digits\nin a path, write `/` or `\\\\`", start[1],
              digit_count);
  }
  int64_t code = strtoll(pg_copy_text(out->arena, reader->cursor, digit_count), NULL, 16);
  reader->cursor += digit_count;
  if (!is_scalar(code)) {
    toml_fail(reader, start, "this escape is not a Unicode scalar");
  }
  write_utf8(out, (int32_t)code);
}

static void read_escape(TomlReader *reader, bool spans_lines, PgBuffer *out) {
  static const char letters[] = "btnfr\"\\";
  static const char meanings[] = "\b\t\n\f\r\"\\";
  const char *start = reader->cursor++;
  const char *letter = *reader->cursor ? strchr(letters, *reader->cursor) : NULL;
  if (letter) {
    pg_write(out, &meanings[letter - letters], 1);
    reader->cursor++;
  } else if (toml_accept(reader, "u") || toml_accept(reader, "U")) {
    read_unicode_escape(reader, start, start[1] == 'u' ? 4 : 8, out);
  } else if (spans_lines && reader->cursor[strspn(reader->cursor, " \t")] == '\n') {
    reader->cursor += strspn(reader->cursor, " \t\n");
  } else {
    toml_fail(reader, start, "unknown escape in a string\nin a path, write `/` or `\\\\`");
  }
}

// Up to two more quotes before the closing three belong to the string.
static bool accept_closing_quotes(TomlReader *reader, const char *quote, bool spans_lines, PgBuffer *out) {
  if (!spans_lines) {
    return toml_accept(reader, quote);
  }
  size_t count = strspn(reader->cursor, quote);
  if (count < 3) {
    return false;
  }
  size_t kept = count < 5 ? count - 3 : 2;
  pg_write(out, reader->cursor, kept);
  reader->cursor += kept + 3;
  return true;
}

const PgString *toml_read_string(TomlReader *reader, bool may_span_lines) {
  const char *start = reader->cursor;
  const char *quote = *start == '"' ? "\"" : "'";
  bool spans_lines = may_span_lines && strspn(start, quote) >= 3;
  reader->cursor += spans_lines ? 3 + (start[3] == '\n') : 1;
  PgBuffer text = {.arena = &reader->context->arena};
  while (!accept_closing_quotes(reader, quote, spans_lines, &text)) {
    if (!*reader->cursor || (*reader->cursor == '\n' && !spans_lines)) {
      toml_fail(reader, start, "this string has no closing quote");
    }
    toml_refuse_control_character(reader);
    if (*reader->cursor == '\\' && *quote == '"') {
      read_escape(reader, spans_lines, &text);
    } else {
      pg_write(&text, reader->cursor++, 1);
    }
  }
  return pg_string_of_length(reader->context, pg_buffer_text(&text), text.length);
}

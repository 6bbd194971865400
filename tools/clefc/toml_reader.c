// The TOML reader's cursor and its errors.
#include "toml_reader.h"

void toml_fail(TomlReader *reader, const char *start, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *message = pg_vformat(&reader->context->arena, format, arguments);
  va_end(arguments);
  const char *text = reader->file->text;
  PgPosition position = pg_position(reader->file, (size_t)(start - text), (size_t)(reader->cursor - text));
  pg_report(&reader->context->diagnostics, PG_ERROR, position, "CCS0002", "%s", message);
  longjmp(reader->on_error, 1);
}

static bool is_at(const TomlReader *reader, const char *text) {
  return strncmp(reader->cursor, text, strlen(text)) == 0;
}

void toml_fail_expecting(TomlReader *reader, const char *wanted) {
  static const struct {
    const char *text;
    const char *name;
  } surprises[] = {
      {"\u00A0", "a non-breaking space; use a plain one"},
      {"\u202F", "a non-breaking space; use a plain one"},
      {"\u200B", "a zero-width space; delete it"},
      {"\u2018", "a smart quote; use a straight one"},
      {"\u2019", "a smart quote; use a straight one"},
      {"\u201C", "a smart quote; use a straight one"},
      {"\u201D", "a smart quote; use a straight one"},
      {"//", "`//`; a comment starts with `#`"},
      {"\n", "the end of the line"},
  };
  for (size_t i = 0; i < sizeof surprises / sizeof *surprises; i++) {
    if (is_at(reader, surprises[i].text)) {
      toml_fail(reader, reader->cursor, "expected %s, but found %s", wanted, surprises[i].name);
    }
  }
  toml_fail(reader, reader->cursor, "expected %s%s", wanted, *reader->cursor ? "" : ", but the file ends");
}

bool toml_accept(TomlReader *reader, const char *text) {
  bool is_there = is_at(reader, text);
  reader->cursor += is_there ? strlen(text) : 0;
  return is_there;
}

void toml_refuse_control_character(TomlReader *reader) {
  unsigned char byte = (unsigned char)*reader->cursor;
  if ((byte < ' ' && byte != '\t' && byte != '\n') || byte == 0x7F) {
    toml_fail(reader, reader->cursor, "the control character U+%04X cannot be used here", byte);
  }
}

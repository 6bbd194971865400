// What the parts of the TOML reader share.
#ifndef CLEFC_TOML_READER_H
#define CLEFC_TOML_READER_H

#include <setjmp.h>

#include "toml.h"

typedef struct TomlReader {
  PgContext *context;
  const PgFile *file;
  const char *cursor;
  int depth; // of arrays and inline tables
  jmp_buf on_error;
} TomlReader;

// Reports an error in the text from `start` to the cursor.
_Noreturn void toml_fail(TomlReader *reader, const char *start, const char *format, ...) PG_PRINTF(3, 4);
// Reports that `wanted` is not at the cursor, naming any look-alike character that is.
_Noreturn void toml_fail_expecting(TomlReader *reader, const char *wanted);
// Moves past `text` if it is at the cursor.
bool toml_accept(TomlReader *reader, const char *text);
void toml_refuse_control_character(TomlReader *reader);

// The cursor is at the opening quote.
const PgString *toml_read_string(TomlReader *reader, bool may_span_lines);
// Moves past a number, a boolean, a date or a time.
TomlKind toml_read_scalar(TomlReader *reader);

#endif

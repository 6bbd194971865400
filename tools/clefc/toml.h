// Reads TOML 1.0.
#ifndef CLEFC_TOML_H
#define CLEFC_TOML_H

#include "passgen/context.h"

typedef enum {
  TOML_STRING,
  TOML_INTEGER,
  TOML_FLOAT,
  TOML_BOOLEAN,
  TOML_DATE_TIME,
  TOML_ARRAY,
  TOML_TABLE
} TomlKind;

// How a table or an array came to be, which decides what may add to it later.
typedef enum {
  TOML_BY_VALUE,      // written whole, after `=`
  TOML_BY_HEADER,     // [a] or [[a]]
  TOML_BY_PREFIX,     // the a of [a.b]
  TOML_BY_DOTTED_KEY, // the a of a.b = 1
} TomlOrigin;

typedef struct Toml {
  TomlKind kind;
  TomlOrigin origin;
  PgPosition position;
  const PgString *text; // of a string; of any other scalar, its spelling
  const PgList *items;  // of an array
  PgTable *entries;     // of a table: from PgString to Toml, in the file's order
} Toml;

// Returns the root table, or NULL after reporting the first error.
const Toml *toml_parse(PgContext *context, const PgFile *file);
// Returns NULL if `table` is NULL, is no table, or lacks the key.
const Toml *toml_find(PgContext *context, const Toml *table, const char *key);
const char *toml_key_at(const Toml *table, size_t index);
// The value of an integer.
int64_t toml_integer(PgContext *context, const Toml *integer);
// The value of an integer or a float, 1 for true, and 0 for anything else.
double toml_number(PgContext *context, const Toml *value);
// "a string", "an array" and so on.
const char *toml_describe(TomlKind kind);

#endif

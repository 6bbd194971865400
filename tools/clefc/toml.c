// TOML's keys, arrays and tables.
#include <ctype.h>

#include "toml_reader.h"

enum { DEEPEST_NESTING = 1000 };

// The last part of a dotted key, and the table that the parts before it lead to.
typedef struct Slot {
  Toml *table;
  const PgString *name;
  const char *start; // of the whole key
} Slot;

static Toml *read_value(TomlReader *reader);

static PgPosition span_from(const TomlReader *reader, const char *start) {
  const char *text = reader->file->text;
  return pg_position(reader->file, (size_t)(start - text), (size_t)(reader->cursor - text));
}

static Toml *new_value(TomlReader *reader, TomlKind kind, TomlOrigin origin) {
  PgArena *arena = &reader->context->arena;
  Toml *value = pg_allocate(arena, sizeof *value);
  *value = (Toml){.kind = kind, .origin = origin, .items = &pg_empty_list, .entries = pg_table(arena, NULL)};
  return value;
}

static void append(TomlReader *reader, Toml *array, const Toml *item) {
  array->items = pg_list_append(reader->context, array->items, pg_pointer(item));
}

static void skip_spaces(TomlReader *reader) { reader->cursor += strspn(reader->cursor, " \t"); }

static void skip_spaces_and_comment(TomlReader *reader) {
  skip_spaces(reader);
  if (*reader->cursor == '#') {
    for (; *reader->cursor && *reader->cursor != '\n'; reader->cursor++) {
      toml_refuse_control_character(reader);
    }
  }
}

static void skip_blank_lines(TomlReader *reader) {
  do {
    skip_spaces_and_comment(reader);
  } while (toml_accept(reader, "\n"));
}

static void expect(TomlReader *reader, const char *text, const char *description) {
  if (!toml_accept(reader, text)) {
    toml_fail_expecting(reader, description);
  }
}

static bool is_at_quote(const TomlReader *reader) {
  return *reader->cursor == '"' || *reader->cursor == '\'';
}

static const PgString *read_name(TomlReader *reader) {
  if (is_at_quote(reader)) {
    return toml_read_string(reader, false);
  }
  const char *start = reader->cursor;
  while (isalnum((unsigned char)*reader->cursor) || *reader->cursor == '_' || *reader->cursor == '-') {
    reader->cursor++;
  }
  if (reader->cursor == start) {
    toml_fail_expecting(reader, "a key");
  }
  return pg_string_of_length(reader->context, start, (size_t)(reader->cursor - start));
}

static Toml *value_in(Slot slot) { return (Toml *)pg_table_get(slot.table->entries, slot.name); }

static Toml *fill(TomlReader *reader, Slot slot, TomlKind kind, TomlOrigin origin) {
  Toml *value = new_value(reader, kind, origin);
  value->position = span_from(reader, slot.start);
  pg_table_put(slot.table->entries, slot.name, value);
  return value;
}

static _Noreturn void fail_redefining(TomlReader *reader, Slot slot) {
  const Toml *old = value_in(slot);
  toml_fail(reader, slot.start, "`%s` is already defined, as %s on line %u", slot.name->text,
            toml_describe(old->kind), pg_locate(&reader->context->diagnostics, old->position).line);
}

// Goes into the table that a part of a key names, making it if there is none.
static Toml *enter(TomlReader *reader, Slot slot, TomlOrigin origin) {
  Toml *inner = value_in(slot);
  if (!inner) {
    return fill(reader, slot, TOML_TABLE, origin);
  }
  if (inner->origin == TOML_BY_VALUE || (inner->origin == TOML_BY_HEADER && origin == TOML_BY_DOTTED_KEY)) {
    fail_redefining(reader, slot);
  }
  if (origin == TOML_BY_DOTTED_KEY) {
    inner->origin = origin;
  }
  return inner->kind == TOML_ARRAY ? (Toml *)inner->items->items[inner->items->count - 1].pointer : inner;
}

static Slot read_key(TomlReader *reader, Toml *table, TomlOrigin origin) {
  skip_spaces(reader);
  Slot slot = {.table = table, .start = reader->cursor};
  for (;;) {
    slot.name = read_name(reader);
    skip_spaces(reader);
    if (!toml_accept(reader, ".")) {
      return slot;
    }
    slot.table = enter(reader, slot, origin);
    skip_spaces(reader);
  }
}

static void read_pair(TomlReader *reader, Toml *table) {
  Slot slot = read_key(reader, table, TOML_BY_DOTTED_KEY);
  if (value_in(slot)) {
    fail_redefining(reader, slot);
  }
  expect(reader, "=", "`=` after the key");
  skip_spaces(reader);
  pg_table_put(slot.table->entries, slot.name, read_value(reader));
}

static void read_array(TomlReader *reader, Toml *array) {
  for (skip_blank_lines(reader); !toml_accept(reader, "]"); skip_blank_lines(reader)) {
    append(reader, array, read_value(reader));
    skip_blank_lines(reader);
    if (*reader->cursor != ']') {
      expect(reader, ",", "`,` or `]`");
    }
  }
}

static void read_inline_table(TomlReader *reader, Toml *table) {
  skip_spaces(reader);
  if (toml_accept(reader, "}")) {
    return;
  }
  do {
    read_pair(reader, table);
    skip_spaces(reader);
  } while (toml_accept(reader, ","));
  expect(reader, "}", "`,` or `}`");
}

static Toml *read_value(TomlReader *reader) {
  const char *start = reader->cursor;
  if (++reader->depth > DEEPEST_NESTING) {
    toml_fail(reader, start, "values are nested deeper than the limit of %d", DEEPEST_NESTING);
  }
  Toml *value = new_value(reader, TOML_STRING, TOML_BY_VALUE);
  if (is_at_quote(reader)) {
    value->text = toml_read_string(reader, true);
  } else if (toml_accept(reader, "[")) {
    value->kind = TOML_ARRAY;
    read_array(reader, value);
  } else if (toml_accept(reader, "{")) {
    value->kind = TOML_TABLE;
    read_inline_table(reader, value);
  } else {
    value->kind = toml_read_scalar(reader);
    value->text = pg_string_of_length(reader->context, start, (size_t)(reader->cursor - start));
  }
  value->position = span_from(reader, start);
  reader->depth--;
  return value;
}

static Toml *read_table_header(TomlReader *reader, Toml *root) {
  Slot slot = read_key(reader, root, TOML_BY_PREFIX);
  Toml *table = value_in(slot) ? value_in(slot) : fill(reader, slot, TOML_TABLE, TOML_BY_PREFIX);
  if (table->origin != TOML_BY_PREFIX) {
    fail_redefining(reader, slot);
  }
  table->origin = TOML_BY_HEADER;
  expect(reader, "]", "`]` after the table's name");
  return table;
}

static Toml *read_array_header(TomlReader *reader, Toml *root) {
  Slot slot = read_key(reader, root, TOML_BY_PREFIX);
  Toml *array = value_in(slot) ? value_in(slot) : fill(reader, slot, TOML_ARRAY, TOML_BY_HEADER);
  if (array->kind != TOML_ARRAY || array->origin != TOML_BY_HEADER) {
    fail_redefining(reader, slot);
  }
  Toml *table = new_value(reader, TOML_TABLE, TOML_BY_HEADER);
  table->position = span_from(reader, slot.start);
  append(reader, array, table);
  expect(reader, "]]", "`]]` after the array's name");
  return table;
}

static const Toml *read_document(TomlReader *reader) {
  Toml *root = new_value(reader, TOML_TABLE, TOML_BY_HEADER);
  root->position = span_from(reader, reader->cursor);
  Toml *table = root;
  for (skip_blank_lines(reader); *reader->cursor; skip_blank_lines(reader)) {
    if (toml_accept(reader, "[[")) {
      table = read_array_header(reader, root);
    } else if (toml_accept(reader, "[")) {
      table = read_table_header(reader, root);
    } else {
      read_pair(reader, table);
    }
    skip_spaces_and_comment(reader);
    if (*reader->cursor) {
      expect(reader, "\n", "the end of the line");
    }
  }
  return root;
}

const Toml *toml_parse(PgContext *context, const PgFile *file) {
  TomlReader reader = {.context = context, .file = file, .cursor = file->text};
  if (setjmp(reader.on_error)) {
    return NULL;
  }
  return read_document(&reader);
}

const Toml *toml_find(PgContext *context, const Toml *table, const char *key) {
  return table ? pg_table_get(table->entries, pg_string(context, key)) : NULL;
}

const char *toml_key_at(const Toml *table, size_t index) {
  return ((const PgString *)table->entries->entries[index].key.pointer)->text;
}

const char *toml_describe(TomlKind kind) {
  static const char *const names[] = {"a string",       "an integer", "a float", "a boolean",
                                      "a date or time", "an array",   "a table"};
  return names[kind];
}

// Reads the text that print.c writes.
#include <ctype.h>
#include <errno.h>
#include <setjmp.h>
#include <stdlib.h>

#include "internal.h"
#include "passgen/check.h"
#include "passgen/text.h"

typedef struct {
  PgBuilder builder;
  PgContext *context;
  const PgLanguage *language;
  const PgFile *file;
  const char *next;
  PgTable variables; // by name and number
  bool knows_types;  // of variables, which the first of two readings collects
  jmp_buf on_error;
} Reader;

static const PgNode *read_node(Reader *reader, const char *category);

static PgPosition span(const Reader *reader, const char *start) {
  return pg_position(reader->file, (size_t)(start - reader->file->text),
                     (size_t)(reader->next - reader->file->text));
}

static _Noreturn void fail(Reader *reader, const char *start, const char *expected) {
  pg_report(&reader->context->diagnostics, PG_ERROR, span(reader, start), NULL, "expected %s", expected);
  longjmp(reader->on_error, 1);
}

static const char *skip_space(Reader *reader) {
  for (;;) {
    reader->next += strspn(reader->next, " \t\r\n");
    if (strncmp(reader->next, "//", 2) != 0) {
      return reader->next;
    }
    reader->next += strcspn(reader->next, "\n");
  }
}

static bool is_name_character(char character) {
  return isalnum((unsigned char)character) || character == '_';
}

static bool accept(Reader *reader, const char *word) {
  size_t length = strlen(word);
  const char *start = skip_space(reader);
  if (strncmp(start, word, length) != 0 || (is_name_character(*word) && is_name_character(start[length]))) {
    return false;
  }
  reader->next += length;
  return true;
}

static void expect(Reader *reader, const char *word) {
  if (!accept(reader, word)) {
    PgBuffer quoted = {.arena = &reader->context->arena};
    pg_printf(&quoted, "`%s`", word);
    fail(reader, reader->next, quoted.text);
  }
}

static const PgString *read_name(Reader *reader, const char *expected) {
  const char *start = skip_space(reader);
  while (is_name_character(*reader->next)) {
    reader->next++;
  }
  if (reader->next == start) {
    fail(reader, start, expected);
  }
  return pg_string_of_length(reader->context, start, (size_t)(reader->next - start));
}

static PgValue read_number(Reader *reader, PgFieldKind kind) {
  const char *start = skip_space(reader);
  char *end;
  errno = 0;
  PgValue number =
      kind == PG_FIELD_REAL ? pg_real(strtod(start, &end)) : pg_integer(strtoll(start, &end, 10));
  reader->next = end;
  if (end == start || (kind == PG_FIELD_INT && errno)) {
    fail(reader, start, kind == PG_FIELD_REAL ? "a number" : "a 64-bit integer");
  }
  return number;
}

static char read_escape(Reader *reader) {
  if (*reader->next < '0' || *reader->next > '7') {
    char letter = *reader->next;
    reader->next += letter != '\0';
    return (char)(letter == 'n' ? '\n' : letter);
  }
  int byte = 0;
  for (int i = 0; i < 3 && *reader->next >= '0' && *reader->next <= '7'; i++) {
    byte = 8 * byte + (*reader->next++ - '0');
  }
  return (char)byte;
}

static const PgString *read_string(Reader *reader) {
  PgBuffer text = {.arena = &reader->context->arena};
  expect(reader, "\"");
  for (; *reader->next != '"';) {
    if (*reader->next == '\0') {
      fail(reader, reader->next, "a closing quote");
    }
    char byte = *reader->next++;
    if (byte == '\\') {
      byte = read_escape(reader);
    }
    pg_write(&text, &byte, 1);
  }
  reader->next++;
  return pg_string_of_length(reader->context, pg_buffer_text(&text), text.length);
}

static const PgVar *read_variable(Reader *reader, bool may_have_type) {
  const PgString *name = *skip_space(reader) == '"' ? read_string(reader) : read_name(reader, "a variable");
  PgValue number = accept(reader, "#") ? read_number(reader, PG_FIELD_INT) : pg_integer(1);
  const PgList *key = pg_list(reader->context, 2, (PgValue[]){pg_pointer(name), number});
  PgVar *variable = (PgVar *)pg_table_get(&reader->variables, key);
  if (!variable) {
    variable = (PgVar *)pg_fresh(reader->context, name, NULL);
    pg_table_put(&reader->variables, key, variable);
  }
  if (may_have_type && accept(reader, ":")) {
    variable->type = read_node(reader, "Type");
  }
  return variable;
}

static const PgDimension *read_dimension(Reader *reader) {
  const PgDimension *dimension = pg_dimension_one(reader->context);
  expect(reader, "<");
  while (!accept(reader, ">")) {
    const PgDimension *atom = pg_dimension_atom(reader->context, read_variable(reader, false));
    int64_t exponent = accept(reader, "^") ? read_number(reader, PG_FIELD_INT).integer : 1;
    dimension = pg_dimension_multiply(reader->context, dimension, atom, exponent);
  }
  return dimension;
}

static PgValue read_item(Reader *reader, const PgField *field) {
  const char *start = skip_space(reader);
  switch (field->kind) {
  case PG_FIELD_INT:
  case PG_FIELD_REAL:
    return read_number(reader, field->kind);
  case PG_FIELD_BOOL:
    if (!accept(reader, "true") && !accept(reader, "false")) {
      fail(reader, start, "`true` or `false`");
    }
    return pg_integer(*start == 't');
  case PG_FIELD_STRING:
    return pg_pointer(read_string(reader));
  case PG_FIELD_POSITION:
    expect(reader, "here");
    return pg_integer((int64_t)span(reader, start));
  case PG_FIELD_DIMENSION:
    return pg_pointer(read_dimension(reader));
  case PG_FIELD_NODE:
    return pg_pointer(read_node(reader, field->category));
  default:
    return pg_pointer(read_variable(reader, field->kind != PG_FIELD_USE));
  }
}

static PgValue read_value(Reader *reader, const PgField *field) {
  if (field->arity != PG_LIST) {
    return field->arity == PG_OPTIONAL && accept(reader, "none") ? pg_pointer(NULL)
                                                                 : read_item(reader, field);
  }
  const PgList *list = &pg_empty_list;
  expect(reader, "[");
  while (!accept(reader, "]")) {
    if (list->count > 0) {
      expect(reader, ",");
    }
    list = pg_list_append(reader->context, list, read_item(reader, field));
  }
  return pg_pointer(list);
}

static const PgProduction *read_production(Reader *reader, const char *category) {
  const char *start = skip_space(reader);
  const PgString *name = read_name(reader, "a production");
  for (uint32_t tag = 0; tag < reader->language->tag_count; tag++) {
    const PgProduction *production = reader->language->productions[tag];
    if (production && strcmp(production->name, name->text) == 0 &&
        strcmp(production->category, category) == 0) {
      return production;
    }
  }
  PgBuffer expected = {.arena = &reader->context->arena};
  pg_printf(&expected, "one of %s's %s productions, not %s", reader->language->name, category, name->text);
  fail(reader, start, expected.text);
}

static const PgNode *read_note(Reader *reader, const PgNode *node) {
  const char *start = skip_space(reader);
  const PgString *name = read_name(reader, "an annotation");
  for (const PgAnnotation *const *annotation = reader->language->annotations; *annotation; annotation++) {
    if (strcmp((*annotation)->field.name, name->text) == 0) {
      expect(reader, "(");
      PgValue value = read_value(reader, &(*annotation)->field);
      expect(reader, ")");
      return node ? pg_annotate(&reader->builder, node, *annotation, value) : NULL;
    }
  }
  fail(reader, start, "a declared annotation");
}

static const PgNode *read_node(Reader *reader, const char *category) {
  const char *start = skip_space(reader);
  const PgProduction *production = read_production(reader, category);
  PgValue fields[PG_MOST_FIELDS];
  for (int i = 0; i < production->field_count; i++) {
    expect(reader, i == 0 ? "(" : ",");
    fields[i] = read_value(reader, &production->fields[i]);
  }
  if (production->field_count > 0) {
    expect(reader, ")");
  }
  reader->context->position = span(reader, start);
  const PgNode *node =
      reader->knows_types || production->is_type ? pg_build(&reader->builder, production, fields) : NULL;
  while (!production->is_type && accept(reader, "@")) {
    node = read_note(reader, node);
  }
  return node;
}

// A variable may be used before the binder that gives its type, so the text is read twice.
static const PgNode *read_twice(Reader *reader) {
  if (setjmp(reader->on_error)) {
    return NULL;
  }
  read_node(reader, reader->language->root);
  if (skip_space(reader) != reader->file->text + reader->file->length) {
    fail(reader, reader->next, "the end of the file");
  }
  reader->next = reader->file->text;
  reader->knows_types = true;
  const PgNode *tree = read_node(reader, reader->language->root);
  PgVerdict verdict = pg_check(reader->context, reader->language, tree);
  if (verdict.problem) {
    pg_report(&reader->context->diagnostics, PG_ERROR, verdict.position, NULL, "%s", verdict.problem);
  }
  return verdict.problem ? NULL : tree;
}

const PgNode *pg_read(PgContext *context, const PgLanguage *language, const PgFile *file) {
  Reader reader = {
      .builder = pg_builder(context),
      .context = context,
      .language = language,
      .file = file,
      .next = file->text,
      .variables = {.arena = &context->arena, .shape = "(ww)"},
  };
  context->reader = &reader.on_error;
  const PgNode *tree = read_twice(&reader);
  context->reader = NULL;
  return tree;
}

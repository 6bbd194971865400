#include "manifest.h"

#include <strings.h>

#include "paths.h"
#include "text_file.h"

const Manifest *manifest_read(PgContext *context, const char *path, PgPosition named_at) {
  const PgFile *file = read_text_file(context, path, named_at);
  const Toml *root = file ? toml_parse(context, file) : NULL;
  if (!root) {
    return NULL;
  }
  Manifest *manifest = pg_allocate(&context->arena, sizeof *manifest);
  *manifest = (Manifest){context, path, root};
  return manifest;
}

void manifest_error(const Manifest *manifest, const Toml *culprit, const char *format, ...) {
  PgBuffer message = {.arena = &manifest->context->arena};
  va_list arguments;
  va_start(arguments, format);
  pg_vprintf(&message, format, arguments);
  va_end(arguments);
  pg_report(&manifest->context->diagnostics, PG_ERROR, culprit->position, "CCS0003", "%s", message.text);
}

static const Toml *of_kind(const Manifest *manifest, const Toml *value, const char *subject, TomlKind kind) {
  if (value && value->kind != kind) {
    manifest_error(manifest, value, "%s must be %s, but it is %s", subject, toml_describe(kind),
                   toml_describe(value->kind));
    return NULL;
  }
  if (value && kind == TOML_STRING &&
      (value->text->length == 0 || strlen(value->text->text) < value->text->length)) {
    manifest_error(manifest, value, "%s cannot be empty or hold a NUL", subject);
    return NULL;
  }
  return value;
}

static const Toml *field(const Manifest *manifest, const Toml *table, const char *key, TomlKind kind) {
  PgContext *context = manifest->context;
  return of_kind(manifest, toml_find(context, table, key), path_format(context, "`%s`", key), kind);
}

const Toml *manifest_table(const Manifest *manifest, const char *name) {
  return field(manifest, manifest->root, name, TOML_TABLE);
}

const Toml *manifest_string(const Manifest *manifest, const Toml *table, const char *key) {
  return field(manifest, table, key, TOML_STRING);
}

const PgList *manifest_strings(const Manifest *manifest, const Toml *table, const char *key) {
  const Toml *array = field(manifest, table, key, TOML_ARRAY);
  const char *subject = path_format(manifest->context, "an item of `%s`", key);
  const PgList *strings = &pg_empty_list;
  for (int64_t i = 0; array && i < array->items->count; i++) {
    if (of_kind(manifest, array->items->items[i].pointer, subject, TOML_STRING)) {
      strings = pg_list_append(manifest->context, strings, array->items->items[i]);
    }
  }
  return strings;
}

int manifest_choice(const Manifest *manifest, const Toml *string, const char *what,
                    const char *const *choices) {
  PgBuffer listed = {.arena = &manifest->context->arena};
  for (int i = 0; choices[i]; i++) {
    if (strcasecmp(string->text->text, choices[i]) == 0) {
      return i;
    }
    pg_printf(&listed, "%s%s", i > 0 ? ", " : "", choices[i]);
  }
  manifest_error(manifest, string, "unknown %s `%s`\nthe choices are %s", what, string->text->text,
                 listed.text);
  return -1;
}

const char *manifest_path(const Manifest *manifest, const Toml *string) {
  char *path = pg_copy_text(&manifest->context->arena, string->text->text, string->text->length);
  for (char *backslash = strchr(path, '\\'); backslash; backslash = strchr(backslash, '\\')) {
    *backslash = '/';
  }
  while (strncmp(path, "./", 2) == 0 && path[2] && path[2] != '/') {
    path += 2;
  }
  return path_beside(manifest->context, manifest->path, path);
}

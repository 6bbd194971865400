#include "manifest.h"

#include <inttypes.h>
#include <math.h>
#include <strings.h>

#include "paths.h"
#include "text_file.h"

const Manifest *manifest_read(PgContext *context, const char *path, PgPosition named_at) {
  const PgFile *file = read_text_file(context, path, named_at);
  return file ? manifest_parse(context, file) : NULL;
}

const Manifest *manifest_parse(PgContext *context, const PgFile *file) {
  const Toml *root = toml_parse(context, file);
  if (!root) {
    return NULL;
  }
  Manifest *manifest = pg_allocate(&context->arena, sizeof *manifest);
  *manifest = (Manifest){context, file->path, root};
  return manifest;
}

void manifest_error(const Manifest *manifest, const Toml *culprit, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *message = pg_vformat(&manifest->context->arena, format, arguments);
  va_end(arguments);
  pg_report(&manifest->context->diagnostics, PG_ERROR, culprit->position, "CCS0003", "%s", message);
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

const Toml *manifest_field(const Manifest *manifest, const Toml *table, const char *key, TomlKind kind) {
  PgContext *context = manifest->context;
  return of_kind(manifest, toml_find(context, table, key), pg_format(&context->arena, "`%s`", key), kind);
}

const Toml *manifest_table(const Manifest *manifest, const char *name) {
  return manifest_field(manifest, manifest->root, name, TOML_TABLE);
}

const Toml *manifest_string(const Manifest *manifest, const Toml *table, const char *key) {
  return manifest_field(manifest, table, key, TOML_STRING);
}

const PgList *manifest_strings(const Manifest *manifest, const Toml *table, const char *key) {
  const Toml *array = manifest_field(manifest, table, key, TOML_ARRAY);
  const char *subject = pg_format(&manifest->context->arena, "an item of `%s`", key);
  const PgList *strings = &pg_empty_list;
  for (int64_t i = 0; array && i < array->items->count; i++) {
    if (of_kind(manifest, array->items->items[i].pointer, subject, TOML_STRING)) {
      strings = pg_list_append(manifest->context, strings, array->items->items[i]);
    }
  }
  return strings;
}

const Toml *manifest_require(const Manifest *manifest, const Toml *table, const char *key,
                             const char *owner) {
  const Toml *value = toml_find(manifest->context, table, key);
  if (!value) {
    manifest_error(manifest, table, "%s needs the key `%s`", owner, key);
  }
  return value;
}

static void refuse_key(const Manifest *manifest, const char *key, const Toml *value,
                       const char *const *keys) {
  const char *likeliest = NULL;
  PgBuffer listed = {.arena = &manifest->context->arena};
  for (const char *const *allowed = keys; *allowed; allowed++) {
    likeliest = pg_is_better_spelling(key, *allowed, likeliest) ? *allowed : likeliest;
    pg_printf(&listed, "%s%s", allowed > keys ? ", " : "", *allowed);
  }
  manifest_error(manifest, value,
                 likeliest ? "unknown key `%s`\ndid you mean `%s`?"
                           : "unknown key `%s`\nthe keys here are %s",
                 key, likeliest ? likeliest : listed.text);
}

void manifest_allow_keys(const Manifest *manifest, const Toml *table, const char *const *keys) {
  for (size_t i = 0; table && i < table->entries->count; i++) {
    const char *const *allowed = keys;
    while (*allowed && strcmp(*allowed, toml_key_at(table, i)) != 0) {
      allowed++;
    }
    if (!*allowed) {
      refuse_key(manifest, toml_key_at(table, i), table->entries->entries[i].value.pointer, keys);
    }
  }
}

bool manifest_flag(const Manifest *manifest, const Toml *table, const char *key, bool otherwise) {
  const Toml *flag = manifest_field(manifest, table, key, TOML_BOOLEAN);
  return flag ? toml_number(manifest->context, flag) != 0 : otherwise;
}

int64_t manifest_integer(const Manifest *manifest, const Toml *value, const char *subject, int64_t least,
                         int64_t most) {
  if (!of_kind(manifest, value, subject, TOML_INTEGER)) {
    return 0;
  }
  int64_t integer = toml_integer(manifest->context, value);
  if (integer < least || integer > most) {
    manifest_error(manifest, value, "%s must be at %s %" PRId64, subject, integer < least ? "least" : "most",
                   integer < least ? least : most);
    return 0;
  }
  return integer;
}

double manifest_positive(const Manifest *manifest, const Toml *value, const char *subject) {
  double number = value && value->kind != TOML_BOOLEAN ? toml_number(manifest->context, value) : 0;
  if (value && !(number > 0 && isfinite(number))) {
    manifest_error(manifest, value, "%s must be a positive number", subject);
    return 0;
  }
  return number;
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

#define _GNU_SOURCE
#include "platforms.h"

#include <strings.h>

#include "backends/cpu/cross.h"
#include "paths.h"
#include "platform_file.h"

enum { FORMAT = 1, LONGEST_ANCESTRY = 16 };

// Each file as its path and its text, both ending in NUL, and then an empty path.
extern const char clef_platforms[];

static const char *after(const char *text) { return text + strlen(text) + 1; }

bool names_platform_file(const char *word) { return strchr(word, '/') || path_has_extension(word, ".toml"); }

static const char *embedded_named(PgContext *context, const char *name) {
  for (const char *path = clef_platforms; *path; path = after(after(path))) {
    if (strcasecmp(path_stem(context, path), name) == 0) {
      return path;
    }
  }
  return NULL;
}

bool is_built_in_platform_file(const PgFile *file) {
  bool is_found = false;
  for (const char *path = clef_platforms; *path; path = after(after(path))) {
    is_found |= file->text == after(path);
  }
  return is_found;
}

static const Manifest *read_embedded(PgContext *context, const char *path) {
  return manifest_parse(context, pg_add_file(&context->diagnostics, path, after(path), strlen(after(path))));
}

static bool has_known_format(const Manifest *file) {
  const Toml *format = toml_find(file->context, file->root, "format");
  if (!format) {
    manifest_error(file, file->root, "a platform file starts with `format = %d`", FORMAT);
  } else if (format->kind != TOML_INTEGER || toml_integer(file->context, format) != FORMAT) {
    manifest_error(file, format, "this clefc reads platform files of format %d only", FORMAT);
  } else {
    return true;
  }
  return false;
}

// What says which platform a file is does not pass to those that extend it.
static bool is_inherited(const char *key) {
  return strcmp(key, "name") != 0 && strcmp(key, "aliases") != 0 && strcmp(key, "default") != 0;
}

// Tables merge key by key, and any other value replaces the parent's.
static const Toml *merged(PgContext *context, const Toml *parent, const Toml *child, bool is_root) {
  if (!parent || parent->kind != TOML_TABLE || child->kind != TOML_TABLE) {
    return child;
  }
  Toml *both = pg_allocate(&context->arena, sizeof *both);
  *both = *child;
  both->entries = pg_table(&context->arena, NULL);
  for (size_t i = 0; i < parent->entries->count; i++) {
    PgEntry entry = parent->entries->entries[i];
    if (!is_root || is_inherited(toml_key_at(parent, i))) {
      pg_table_put(both->entries, entry.key.pointer, entry.value.pointer);
    }
  }
  for (size_t i = 0; i < child->entries->count; i++) {
    PgEntry entry = child->entries->entries[i];
    const Toml *inherited = pg_table_get(both->entries, entry.key.pointer);
    pg_table_put(both->entries, entry.key.pointer, merged(context, inherited, entry.value.pointer, false));
  }
  return both;
}

static const Manifest *read_parent(const Manifest *file, const Toml *name) {
  PgContext *context = file->context;
  if (names_platform_file(name->text->text)) {
    return manifest_read(context, manifest_path(file, name), name->position);
  }
  const char *path = embedded_named(context, name->text->text);
  if (!path) {
    manifest_error(file, name, "there is no platform `%s` to extend\nthe built-in ones are %s",
                   name->text->text, built_in_platform_names(context));
  }
  return path ? read_embedded(context, path) : NULL;
}

// Gives the file's root with all that it inherits, or NULL after an error.
static const Toml *with_ancestors(const Manifest *file, int depth) {
  if (!file || !has_known_format(file)) {
    return NULL;
  }
  if (!toml_find(file->context, file->root, "extends")) {
    return file->root;
  }
  const Toml *name = manifest_string(file, file->root, "extends");
  if (name && depth == LONGEST_ANCESTRY) {
    manifest_error(file, name, "these platforms extend each other in a cycle, or more than %d deep", depth);
    return NULL;
  }
  const Toml *parent = name ? with_ancestors(read_parent(file, name), depth + 1) : NULL;
  return parent ? merged(file->context, parent, file->root, true) : NULL;
}

static const Platform *load(const Manifest *file) {
  const Toml *root = with_ancestors(file, 0);
  return root ? describe_platform(&(Manifest){file->context, file->path, root}) : NULL;
}

const Platform *load_platform_file(PgContext *context, const char *path, PgPosition named_at) {
  return load(manifest_read(context, path, named_at));
}

static const Platform *load_embedded(PgContext *context, const char *path) {
  const Platform *platform = load(read_embedded(context, path));
  if (!platform) {
    pg_fault(context, "the built-in platform %s is faulty", path);
  }
  return platform;
}

typedef bool Likeness(const char *text, const char *name);

static bool is_same(const char *text, const char *name) { return strcasecmp(text, name) == 0; }
static bool has_inside(const char *text, const char *name) { return strcasestr(text, name) != NULL; }

// The longest name wins, so that a path which names a board is not taken for its family.
static const Platform *search(PgContext *context, const char *text, Likeness *is_like) {
  const Platform *best = NULL;
  size_t best_length = 0;
  for (const char *path = clef_platforms; *path; path = after(after(path))) {
    const Platform *platform = load_embedded(context, path);
    const PgList *names =
        pg_list_append(context, platform->aliases, pg_pointer(pg_string(context, platform->name)));
    for (int64_t i = 0; i < names->count; i++) {
      const PgString *name = names->items[i].pointer;
      if (name->length > best_length && is_like(text, name->text)) {
        best = platform;
        best_length = name->length;
      }
    }
  }
  return best;
}

const Platform *built_in_platform(PgContext *context, const char *name_or_alias) {
  const char *path = embedded_named(context, name_or_alias);
  return path ? load_embedded(context, path) : search(context, name_or_alias, is_same);
}

const Platform *platform_mentioned_in(PgContext *context, const char *text) {
  return search(context, text, has_inside);
}

const Platform *default_platform(PgContext *context, PlatformTarget target) {
  if (target == PLATFORM_CPU) {
    return built_in_platform(context, OWN_ARCHITECTURE "-linux");
  }
  for (const char *path = clef_platforms; *path; path = after(after(path))) {
    const Platform *platform = load_embedded(context, path);
    if (platform->is_default && platform->target == target) {
      return platform;
    }
  }
  return NULL;
}

const char *built_in_platform_names(PgContext *context) {
  PgBuffer names = {.arena = &context->arena};
  for (const char *path = clef_platforms; *path; path = after(after(path))) {
    pg_printf(&names, "%s%s", names.length > 0 ? ", " : "", path_stem(context, path));
  }
  return names.text;
}

int show_platforms(PgContext *context, const Platform *one) {
  PgBuffer out = {.arena = &context->arena};
  pg_puts(&out, one ? one->file->text : "");
  for (const char *path = clef_platforms; !one && *path; path = after(after(path))) {
    const Platform *platform = load_embedded(context, path);
    pg_printf(&out, "%-16s %-5s %s\n", platform->name, platform_target_names[platform->target],
              platform->description);
  }
  return pg_deliver(context, &out, NULL);
}

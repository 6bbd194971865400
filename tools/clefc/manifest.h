// One project or platform file, and checked access to its keys.
#ifndef CLEFC_MANIFEST_H
#define CLEFC_MANIFEST_H

#include "passes/workshop/workshop.h"
#include "toml.h"

typedef struct Manifest {
  PgContext *context;
  const char *path;
  const Toml *root;
} Manifest;

// These return NULL after reporting why not.
const Manifest *manifest_read(PgContext *context, const char *path, PgPosition named_at);
const Manifest *manifest_parse(PgContext *context, const PgFile *file);
void manifest_error(const Manifest *manifest, const Toml *culprit, const char *format, ...) PG_PRINTF(3, 4);

// These give NULL, or an empty list, for a key that is absent, and also after reporting one of the wrong
// kind.
const Toml *manifest_field(const Manifest *manifest, const Toml *table, const char *key, TomlKind kind);
const Toml *manifest_table(const Manifest *manifest, const char *name);
const Toml *manifest_string(const Manifest *manifest, const Toml *table, const char *key);
const PgList *manifest_strings(const Manifest *manifest, const Toml *table, const char *key);
// Gives NULL after reporting that `owner`, such as "a pin", needs the key.
const Toml *manifest_require(const Manifest *manifest, const Toml *table, const char *key, const char *owner);
// Reports each key of a table, which may be NULL, that is not among `keys`.
void manifest_allow_keys(const Manifest *manifest, const Toml *table, const char *const *keys);
bool manifest_flag(const Manifest *manifest, const Toml *table, const char *key, bool otherwise);
// These give 0 for NULL, and after reporting a value of the wrong kind or size.
int64_t manifest_integer(const Manifest *manifest, const Toml *value, const char *subject, int64_t least,
                         int64_t most);
double manifest_positive(const Manifest *manifest, const Toml *value, const char *subject);
// The index of the string among `choices`, which end in NULL; or -1, after reporting that it is not there.
int manifest_choice(const Manifest *manifest, const Toml *string, const char *what,
                    const char *const *choices);
// The file that a string names. A backslash separates folders too.
const char *manifest_path(const Manifest *manifest, const Toml *string);

#endif

// One project file, and checked access to its keys.
#ifndef CLEFC_MANIFEST_H
#define CLEFC_MANIFEST_H

#include "toml.h"

typedef struct Manifest {
  PgContext *context;
  const char *path;
  const Toml *root;
} Manifest;

// Returns NULL after reporting why not.
const Manifest *manifest_read(PgContext *context, const char *path, PgPosition named_at);
void manifest_error(const Manifest *manifest, const Toml *culprit, const char *format, ...) PG_PRINTF(3, 4);

// These give NULL, or an empty list, for a key that is absent, and also after reporting one of the wrong
// kind.
const Toml *manifest_table(const Manifest *manifest, const char *name);
const Toml *manifest_string(const Manifest *manifest, const Toml *table, const char *key);
const PgList *manifest_strings(const Manifest *manifest, const Toml *table, const char *key);
// The index of the string among `choices`, which end in NULL; or -1, after reporting that it is not there.
int manifest_choice(const Manifest *manifest, const Toml *string, const char *what,
                    const char *const *choices);
// The file that a string names. A backslash separates folders too.
const char *manifest_path(const Manifest *manifest, const Toml *string);

#endif

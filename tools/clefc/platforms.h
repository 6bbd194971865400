// Finds platform descriptions: those inside clefc, and a user's files.
#ifndef CLEFC_PLATFORMS_H
#define CLEFC_PLATFORMS_H

#include "passes/platform/platform.h"

// Whether `--platform` takes this as a file: it has a slash or ends in `.toml`.
bool names_platform_file(const char *word);
// Returns NULL after reporting why not.
const Platform *load_platform_file(PgContext *context, const char *path, PgPosition named_at);

// These search the built-in platforms, and give NULL, with no report, if there is none.
const Platform *built_in_platform(PgContext *context, const char *name_or_alias);
const Platform *platform_mentioned_in(PgContext *context, const char *text);
const Platform *default_platform(PgContext *context, PlatformTarget target);
// Their names, for a message.
const char *built_in_platform_names(PgContext *context);
bool is_built_in_platform_file(const PgFile *file);

// Lists the built-in platforms, or prints the file of `one`, with no changes. Returns an exit status.
int show_platforms(PgContext *context, const Platform *one);

#endif

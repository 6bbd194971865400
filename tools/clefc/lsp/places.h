// Files and positions as the protocol writes them: URIs, and lines and UTF-16 units from 0.
#ifndef CLEFC_LSP_PLACES_H
#define CLEFC_LSP_PLACES_H

#include <jansson.h>

#include "passgen/context.h"

// A URI of another scheme than `file`, such as an unsaved buffer's, is its own path.
const char *path_of_uri(PgArena *arena, const char *uri);
const char *uri_of_path(PgArena *arena, const char *path);

// A position past the end of its line stands for that end.
size_t offset_of(const char *text, const json_t *position);
// How many UTF-16 units some UTF-8 would take.
size_t units_between(const char *start, const char *end);
json_t *range_of(PgContext *context, PgPosition position);
json_t *position_at(size_t line, size_t character);

#endif

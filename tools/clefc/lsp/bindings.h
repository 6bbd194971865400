// In the server: the rows of `clefc explain`, which outlast their analysis. They take a whole compilation to
// find, so after an edit the old ones move with their lines and are shown as outdated.
#ifndef CLEFC_LSP_BINDINGS_H
#define CLEFC_LSP_BINDINGS_H

#include "channel.h"

typedef struct Bindings {
  json_t *rows;    // lists, by URI
  json_t *current; // has each URI whose rows were found after the latest change to any text
} Bindings;

// Takes the rows of a worker's message.
void bindings_renew(Bindings *bindings, const json_t *files, const json_t *rows_by_uri);
// Moves the rows after the lines that differ, and drops the rows in them.
void bindings_follow_edit(Bindings *bindings, const char *uri, const char *before, const char *after);

static inline bool bindings_are_current(const Bindings *bindings, const char *uri) {
  return json_object_get(bindings->current, uri) != NULL;
}

#endif

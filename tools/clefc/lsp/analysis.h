// In the server: the latest analysis, of the project of one document.
#ifndef CLEFC_LSP_ANALYSIS_H
#define CLEFC_LSP_ANALYSIS_H

#include "bindings.h"
#include "worker.h"

typedef struct Analysis {
  Worker worker;
  json_t *uri;   // NULL if there is no analysis
  json_t *known; // the members of all the worker's messages
} Analysis;

void analysis_start(Analysis *analysis, Task task);
void analysis_forget(Analysis *analysis);
// Takes what the worker has sent, publishes its diagnostics, and marks the documents that it covers as
// "checked". Returns whether it has renewed the bindings.
bool analysis_listen(Analysis *analysis, json_t *documents, Bindings *bindings);

bool analysis_covers(const Analysis *analysis, const char *uri);
// Whether the worker may yet send this member.
bool analysis_awaits(const Analysis *analysis, const char *key);

// reports.c
json_t *hover_for(const Analysis *analysis, const Bindings *bindings, const json_t *sighting);
json_t *hints_in(const Bindings *bindings, const char *uri, const json_t *range);

#endif

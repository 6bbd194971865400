// In the server: the latest analysis, of the project of one document.
#ifndef CLEFC_LSP_ANALYSIS_H
#define CLEFC_LSP_ANALYSIS_H

#include "worker.h"

typedef struct Analysis {
  Worker worker;
  json_t *uri;   // NULL if there is no analysis
  json_t *known; // the members of all the worker's messages
} Analysis;

void analysis_start(Analysis *analysis, Task task);
void analysis_forget(Analysis *analysis);
// Takes what the worker has sent, publishes its diagnostics, and marks the documents that it covers as
// "checked".
void analysis_listen(Analysis *analysis, json_t *documents);

bool analysis_covers(const Analysis *analysis, const char *uri);
// Whether the worker may yet send this member.
bool analysis_awaits(const Analysis *analysis, const char *key);
// The "bindings" or the "obligations" in one file; NULL if there are none.
json_t *analysis_list(const Analysis *analysis, const char *key, const char *uri);

// reports.c
json_t *hover_for(const Analysis *analysis, const json_t *sighting);
json_t *hints_in(const Analysis *analysis, const char *uri, const json_t *range);

#endif

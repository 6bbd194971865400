// A private folder for the files that other programs pass between them, and a way to run those programs.
#ifndef PASSES_WORKSHOP_H
#define PASSES_WORKSHOP_H

#include "passgen/context.h"

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef struct Workshop {
  PgContext *context;
  const char *folder;
  const PgList *files;
  const char *tool;    // the last that was tried
  const char *printed; // by it, on both streams
} Workshop;

typedef enum { TOOL_SUCCEEDED, TOOL_FAILED, TOOL_MISSING } ToolResult;

// The functions that return bool have reported why they return false.
bool workshop_open(Workshop *workshop, PgContext *context);
void workshop_close(Workshop *workshop);
const char *workshop_path(Workshop *workshop, const char *name);
bool workshop_write(Workshop *workshop, const char *path, const char *bytes, size_t length);
// Copies a finished file to its place, with its permissions, in one step.
bool workshop_deliver(Workshop *workshop, const char *path, const char *output);
// Tries each of the names, which end in NULL, until one is found on the PATH.
ToolResult workshop_run(Workshop *workshop, const char *const *names, const PgList *arguments);
// The same, for a tool that leaves files in its working directory.
ToolResult workshop_run_inside(Workshop *workshop, const char *const *names, const PgList *arguments);
// Appends words, which end in NULL, to a command line.
const PgList *with_words(PgContext *context, const PgList *arguments, const char *const *words);

#endif

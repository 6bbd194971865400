// The parts of linking.
#ifndef CPU_LINK_H
#define CPU_LINK_H

#include "passes/export/boundary.h"

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

// link_tools.c. A private folder for the files that the tools pass between them.
typedef struct Workshop {
  PgContext *context;
  const char *folder;
  const PgList *files;
  const char *complaint; // what the last tool printed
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
// Reports any result but success.
bool workshop_check(Workshop *workshop, ToolResult result, const char *const *names);
// Appends words, which end in NULL, to a command line.
const PgList *with_words(PgContext *context, const PgList *arguments, const char *const *words);

// link_imports.c. The linker's arguments for the C libraries that `object` uses, or NULL after an error.
const PgList *library_arguments(PgContext *context, const PgBuffer *object);
// Returns whether the linker's complaint is about an imported function, having reported it.
bool report_undefined_imports(PgContext *context, const char *complaint);

// link_entry_points.c. An object with a C function for each export; for clang, LLVM's text.
void write_entry_points(PgContext *context, const PgList *exports, PgBuffer *object);
// link_header.c
void write_header(PgContext *context, const Boundary *boundary, PgBuffer *out);

#endif

// In a worker: the project that a document belongs to, with the editor's text in place of what is saved.
#ifndef CLEFC_LSP_COMPILATION_H
#define CLEFC_LSP_COMPILATION_H

#include "passes/editor/editor.h"
#include "worker.h"

typedef struct Compilation {
  const Task *task;
  PgContext *context;
  Project project;
  const PgFile *file; // the task's document; NULL if its text is refused
  bool is_large;      // so that the whole analysis takes longer than an editor should wait
  Editor editor;
  json_t *diagnostics; // lists, by URI
  PgTable *uris;       // by file
} Compilation;

void compilation_load(Compilation *compilation, const Task *task);
// Call it once. The log may be NULL.
int compilation_run(Compilation *compilation, Options options, struct ObligationLog *log);
// Runs inference alone, on the declarations that touch the focus, or on all for 0. Returns whether its
// answers are as good as those from all.
bool compilation_infer(Compilation *compilation, PgPosition focus);
// The library's files are given copies on disk, for the editor to open.
const char *uri_of_file(const Compilation *compilation, const PgFile *file);

// library_copies.c
const char *copy_of_library_file(PgContext *context, const PgFile *file);
bool is_library_copy(PgArena *arena, const char *path);

#endif

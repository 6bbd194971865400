// `clefc lsp`: the language server. docs/editors.md describes it.
#ifndef CLEFC_LSP_H
#define CLEFC_LSP_H

#include "../options.h"
#include "../project.h"

// The two halves of a command, which the server runs on the editor's text.
typedef struct Commands {
  void (*install)(PgContext *context, PgDriver *driver, const Project *project, const Options *options,
                  const Platform *flagged);
  int (*perform)(PgContext *context, PgDriver *driver, const Project *project, Options *options);
} Commands;

// Serves standard input and output until the editor leaves. Returns an exit status.
int serve_editor(const Commands *commands);

#endif

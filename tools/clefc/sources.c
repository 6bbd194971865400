#include "sources.h"

#include <errno.h>

// Each library file as its path and its text, both ending in NUL, and then an empty path.
extern const char clef_library[];

static const char *after(const char *text) { return text + strlen(text) + 1; }

Inputs *load_sources(PgContext *context, const char *path) {
  size_t count = 1;
  for (const char *name = clef_library; *name; name = after(after(name))) {
    count++;
  }
  SourceFile *files = pg_allocate(&context->arena, count * sizeof *files);
  SourceFile *next = files;
  for (const char *name = clef_library; *name; name = after(after(name))) {
    *next++ = (SourceFile){pg_add_file(&context->diagnostics, name, after(name), strlen(after(name))), true};
  }
  PgBuffer text = {.arena = &context->arena};
  if (!pg_load_file(&text, path)) {
    pg_report(&context->diagnostics, PG_ERROR, 0, NULL, "cannot read %s: %s", path, strerror(errno));
    return NULL;
  }
  *next = (SourceFile){pg_add_file(&context->diagnostics, path, text.text, text.length), false};
  Inputs *inputs = pg_allocate(&context->arena, sizeof *inputs);
  *inputs = (Inputs){.files = files, .count = count};
  return inputs;
}

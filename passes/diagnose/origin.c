#include "origin.h"

#include "passes/parse/inputs.h"

// The library's files come first, so their offsets are below those of the first other file.
bool is_library_position(PgContext *context, PgPosition position) {
  const Inputs *inputs = context->user;
  for (size_t i = 0; inputs && i < inputs->count; i++) {
    if (!inputs->files[i].is_library) {
      return pg_position_start(position) < inputs->files[i].file->base;
    }
  }
  return false;
}

const PgString *place_of(PgContext *context, PgPosition position) {
  PgLocation location = pg_locate(&context->diagnostics, position);
  PgBuffer text = {.arena = &context->arena};
  pg_printf(&text, "%s:%u", location.file ? location.file->path : "?", location.line);
  return pg_string(context, text.text);
}

// Finds the file and the line of a position.
#include "origin.h"

#include "passes/parse/inputs.h"

bool is_library_position(PgContext *context, PgPosition position) {
  const Inputs *inputs = context->user;
  for (size_t i = 0; inputs && i < inputs->count; i++) {
    const PgFile *file = inputs->files[i].file;
    if (pg_position_start(position) - file->base <= file->length) {
      return inputs->files[i].is_library;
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

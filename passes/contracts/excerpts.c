#include "excerpts.h"

#include <ctype.h>

const PgString *excerpt_at(PgContext *context, PgPosition position) {
  const PgFile *file = pg_locate(&context->diagnostics, position).file;
  if (!file) {
    return pg_string(context, "");
  }
  const char *start = &file->text[pg_position_start(position) - file->base];
  const char *end = &file->text[pg_position_end(position) - file->base];
  int depth = 0;
  PgBuffer text = {.arena = &context->arena};
  for (const char *next = start; next < end; next++) {
    depth += (*next == '(') - (*next == ')');
    if (depth < 0) {
      pg_puts(&text, "(");
      depth = 0;
    }
  }
  for (const char *next = start; next < end; next++) {
    bool is_space = isspace((unsigned char)*next);
    pg_write(&text, is_space ? " " : next, !is_space || !isspace((unsigned char)next[1]));
  }
  for (; depth > 0; depth--) {
    pg_puts(&text, ")");
  }
  return pg_string(context, pg_buffer_text(&text));
}

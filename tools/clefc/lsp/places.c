#include "places.h"

#include <ctype.h>
#include <stdlib.h>

#include "channel.h"

static const char scheme[] = "file://";

const char *path_of_uri(PgArena *arena, const char *uri) {
  const char *next = strncmp(uri, scheme, strlen(scheme)) == 0 ? strchr(uri + strlen(scheme), '/') : NULL;
  if (!next) {
    return uri;
  }
  PgBuffer path = {.arena = arena};
  while (*next) {
    bool is_escape = *next == '%' && isxdigit((unsigned char)next[1]) && isxdigit((unsigned char)next[2]);
    char byte = is_escape ? (char)strtol((char[]){next[1], next[2], '\0'}, NULL, 16) : *next;
    pg_write(&path, &byte, 1);
    next += is_escape ? 3 : 1;
  }
  return path.text;
}

const char *uri_of_path(PgArena *arena, const char *path) {
  PgBuffer uri = {.arena = arena};
  pg_puts(&uri, scheme);
  for (; *path; path++) {
    if (isalnum((unsigned char)*path) || strchr("/-._~", *path)) {
      pg_write(&uri, path, 1);
    } else {
      pg_printf(&uri, "%%%02X", (unsigned char)*path);
    }
  }
  return uri.text;
}

// A character's first byte says how many it takes.
static size_t units_at(const char *byte) {
  unsigned value = (unsigned char)*byte;
  return value >= 0xF0 ? 2 : (value & 0xC0) != 0x80;
}

size_t units_between(const char *start, const char *end) {
  size_t units = 0;
  for (; start < end; start++) {
    units += units_at(start);
  }
  return units;
}

size_t offset_of(const char *text, const json_t *position) {
  const char *next = text;
  for (json_int_t line = integer_at(position, "line"); line > 0 && *next; line--) {
    next += strcspn(next, "\n");
    next += *next == '\n';
  }
  for (json_int_t left = integer_at(position, "character"); *next && *next != '\n' && *next != '\r'; next++) {
    if (left <= 0 && units_at(next) > 0) {
      break;
    }
    left -= (json_int_t)units_at(next);
  }
  return (size_t)(next - text);
}

json_t *position_at(size_t line, size_t character) {
  return json_pack("{sI sI}", "line", (json_int_t)line, "character", (json_int_t)character);
}

static json_t *position_of(PgContext *context, uint32_t offset) {
  PgLocation location = pg_locate(&context->diagnostics, (PgPosition)offset << 32);
  const PgFile *file = location.file;
  if (!file) {
    return position_at(0, 0);
  }
  size_t inside = offset - file->base < file->length ? offset - file->base : file->length;
  return position_at(location.line - 1,
                     units_between(file->text + file->line_starts[location.line - 1], file->text + inside));
}

json_t *range_of(PgContext *context, PgPosition position) {
  return json_pack("{so so}", "start", position_of(context, pg_position_start(position)), "end",
                   position_of(context, pg_position_end(position)));
}

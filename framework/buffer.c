#include "passgen/buffer.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "passgen/interrupts.h"

static void reserve(PgBuffer *buffer, size_t extra) {
  if (buffer->length + extra < buffer->capacity) {
    return;
  }
  buffer->capacity = 2 * (buffer->length + extra) + 16;
  char *text = pg_allocate(buffer->arena, buffer->capacity);
  memcpy(text, pg_buffer_text(buffer), buffer->length);
  buffer->text = text;
}

void pg_write(PgBuffer *buffer, const char *text, size_t length) {
  reserve(buffer, length);
  memcpy(buffer->text + buffer->length, text, length);
  buffer->length += length;
  buffer->text[buffer->length] = '\0';
}

void pg_puts(PgBuffer *buffer, const char *text) { pg_write(buffer, text, strlen(text)); }

void pg_vprintf(PgBuffer *buffer, const char *format, va_list arguments) {
  va_list measured;
  va_copy(measured, arguments);
  size_t length = (size_t)vsnprintf(NULL, 0, format, measured);
  va_end(measured);
  reserve(buffer, length);
  vsnprintf(buffer->text + buffer->length, length + 1, format, arguments);
  buffer->length += length;
}

void pg_printf(PgBuffer *buffer, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  pg_vprintf(buffer, format, arguments);
  va_end(arguments);
}

const char *pg_vformat(PgArena *arena, const char *format, va_list arguments) {
  PgBuffer buffer = {.arena = arena};
  pg_vprintf(&buffer, format, arguments);
  return buffer.text;
}

const char *pg_format(PgArena *arena, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *text = pg_vformat(arena, format, arguments);
  va_end(arguments);
  return text;
}

void pg_write_quoted(PgBuffer *buffer, const char *text, size_t length) {
  pg_puts(buffer, "\"");
  for (size_t i = 0; i < length; i++) {
    unsigned char byte = (unsigned char)text[i];
    bool would_be_trigraph = byte == '?' && i > 0 && text[i - 1] == '?';
    if (byte == '"' || byte == '\\' || would_be_trigraph) {
      pg_printf(buffer, "\\%c", byte);
    } else if (byte == '\n') {
      pg_puts(buffer, "\\n");
    } else if (byte < ' ' || byte > '~') {
      pg_printf(buffer, "\\%03o", byte);
    } else {
      pg_write(buffer, &text[i], 1);
    }
  }
  pg_puts(buffer, "\"");
}

const char *pg_buffer_text(const PgBuffer *buffer) { return buffer->text ? buffer->text : ""; }

bool pg_load_file(PgBuffer *buffer, const char *path) {
  FILE *file = fopen(path, "rb");
  if (!file) {
    return false;
  }
  char block[BUFSIZ];
  size_t length;
  do {
    length = fread(block, 1, sizeof block, file);
    pg_write(buffer, block, length);
  } while (length == sizeof block);
  int cause = ferror(file) ? errno : 0;
  fclose(file);
  errno = cause;
  return cause == 0;
}

static bool write_file(const PgBuffer *buffer, const char *path) {
  FILE *file = fopen(path, "wb");
  if (!file) {
    return false;
  }
  bool is_whole = fwrite(pg_buffer_text(buffer), 1, buffer->length, file) == buffer->length;
  return fclose(file) == 0 && is_whole;
}

bool pg_save_file(const PgBuffer *buffer, const char *path) {
  // A device or a pipe must be written to, not replaced.
  struct stat status;
  if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
    return write_file(buffer, path);
  }
  PgBuffer partial = {.arena = buffer->arena};
  pg_printf(&partial, "%s.%ld.partial", path, (long)getpid());
  pg_note_temporary(partial.text);
  bool is_saved = write_file(buffer, partial.text) && rename(partial.text, path) == 0;
  int cause = errno;
  if (!is_saved) {
    remove(partial.text);
  }
  pg_forget_temporary(partial.text);
  errno = cause;
  return is_saved;
}

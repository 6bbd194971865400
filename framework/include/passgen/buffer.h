// Text that grows in an arena, and whole-file input and output.
#ifndef PASSGEN_BUFFER_H
#define PASSGEN_BUFFER_H

#include <stdarg.h>
#include <stdbool.h>

#include "passgen/arena.h"

#define PG_PRINTF(format_index, first_argument) __attribute__((format(printf, format_index, first_argument)))

typedef struct PgBuffer {
  PgArena *arena;
  char *text; // ends in NUL once anything has been written
  size_t length;
  size_t capacity;
} PgBuffer;

void pg_write(PgBuffer *buffer, const char *text, size_t length);
void pg_puts(PgBuffer *buffer, const char *text);
void pg_printf(PgBuffer *buffer, const char *format, ...) PG_PRINTF(2, 3);
void pg_vprintf(PgBuffer *buffer, const char *format, va_list arguments) PG_PRINTF(2, 0);
// Writes a C string literal, with its quotes.
void pg_write_quoted(PgBuffer *buffer, const char *text, size_t length);
const char *pg_buffer_text(const PgBuffer *buffer);
// Prints to a new string in the arena.
const char *pg_format(PgArena *arena, const char *format, ...) PG_PRINTF(2, 3);
const char *pg_vformat(PgArena *arena, const char *format, va_list arguments) PG_PRINTF(2, 0);

// These return false and leave the cause in errno. A failed save leaves the old file untouched.
bool pg_load_file(PgBuffer *buffer, const char *path);
bool pg_save_file(const PgBuffer *buffer, const char *path);

#endif

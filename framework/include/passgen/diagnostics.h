// Source files, positions in them, and located messages.
#ifndef PASSGEN_DIAGNOSTICS_H
#define PASSGEN_DIAGNOSTICS_H

#include <stdint.h>
#include <stdio.h>

#include "passgen/buffer.h"

enum { PG_EXIT_INPUT = 1, PG_EXIT_USAGE = 2, PG_EXIT_FAULT = 3 };

// A span of bytes. All files share one range of offsets, and 0 is nowhere.
typedef uint64_t PgPosition;

typedef struct PgFile {
  const char *path;
  const char *text; // ends in NUL
  uint32_t length;
  uint32_t base;         // the shared offset of text[0]
  uint32_t *line_starts; // computed on first use
  uint32_t line_count;
  struct PgFile *previous;
} PgFile;

typedef struct PgLocation {
  const PgFile *file; // NULL for nowhere
  uint32_t line;      // from 1
  uint32_t column;    // from 1, in characters
} PgLocation;

typedef enum { PG_ERROR, PG_WARNING, PG_NOTE } PgSeverity;

// Takes a report in place of the stream. Returns whether, if it is an error, it counts as one.
typedef bool PgListener(void *data, PgSeverity severity, PgPosition position, const char *code,
                        const char *message);

typedef struct PgDiagnostics {
  PgArena *arena;
  PgFile *files; // newest first
  FILE *stream;  // NULL means standard error
  size_t error_count;
  PgListener *listener; // may be NULL
  void *listener_data;
} PgDiagnostics;

PgFile *pg_add_file(PgDiagnostics *diagnostics, const char *path, const char *text, size_t length);
PgPosition pg_position(const PgFile *file, size_t start, size_t end);
// The span from the start of `first` to the end of `last`.
PgPosition pg_position_join(PgPosition first, PgPosition last);
PgLocation pg_locate(PgDiagnostics *diagnostics, PgPosition position);

static inline uint32_t pg_position_start(PgPosition position) { return (uint32_t)(position >> 32); }
static inline uint32_t pg_position_end(PgPosition position) { return (uint32_t)position; }

// Prints `file:line:col: error[code]: message`, then the line with a caret. `code` may be NULL.
// Lines of the message after the first are printed below the caret.
void pg_report(PgDiagnostics *diagnostics, PgSeverity severity, PgPosition position, const char *code,
               const char *format, ...) PG_PRINTF(5, 6);

// Whether `candidate` is a likelier spelling of `word` than `best`, which may be NULL.
bool pg_is_better_spelling(const char *word, const char *candidate, const char *best);

#endif

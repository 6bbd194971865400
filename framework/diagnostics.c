#include "passgen/diagnostics.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { EXCERPT_MARGIN = 100, LONGEST_SUGGESTION = 64 };

PgFile *pg_add_file(PgDiagnostics *diagnostics, const char *path, const char *text, size_t length) {
  PgFile *previous = diagnostics->files;
  PgFile *file = pg_allocate(diagnostics->arena, sizeof *file);
  file->path = pg_copy_text(diagnostics->arena, path, strlen(path));
  file->text = text;
  file->length = (uint32_t)length;
  file->base = previous ? previous->base + previous->length + 1 : 1;
  file->previous = previous;
  diagnostics->files = file;
  return file;
}

PgPosition pg_position(const PgFile *file, size_t start, size_t end) {
  return (PgPosition)(file->base + start) << 32 | (file->base + end);
}

PgPosition pg_position_join(PgPosition first, PgPosition last) {
  if (!first || !last) {
    return first | last;
  }
  return (PgPosition)pg_position_start(first) << 32 | pg_position_end(last);
}

static void index_lines(PgArena *arena, PgFile *file) {
  size_t count = 1;
  for (uint32_t i = 0; i < file->length; i++) {
    count += file->text[i] == '\n';
  }
  file->line_starts = pg_allocate(arena, count * sizeof *file->line_starts);
  file->line_count = 1;
  for (uint32_t i = 0; i < file->length; i++) {
    if (file->text[i] == '\n') {
      file->line_starts[file->line_count++] = i + 1;
    }
  }
}

static bool starts_character(char byte) { return (byte & 0xC0) != 0x80; }

PgLocation pg_locate(PgDiagnostics *diagnostics, PgPosition position) {
  PgFile *file = diagnostics->files;
  while (file && file->base > pg_position_start(position)) {
    file = file->previous;
  }
  if (!file) {
    return (PgLocation){0};
  }
  if (!file->line_starts) {
    index_lines(diagnostics->arena, file);
  }
  uint32_t offset = pg_position_start(position) - file->base;
  uint32_t low = 0;
  for (uint32_t high = file->line_count; high - low > 1;) {
    uint32_t middle = (low + high) / 2;
    *(file->line_starts[middle] <= offset ? &low : &high) = middle;
  }
  PgLocation location = {file, low + 1, 1};
  for (uint32_t i = file->line_starts[low]; i < offset; i++) {
    location.column += starts_character(file->text[i]);
  }
  return location;
}

// Prints the line, cut to a margin around the position, and underlines the span.
static void print_excerpt(FILE *stream, PgLocation location, PgPosition position) {
  const PgFile *file = location.file;
  const char *start = file->text + (pg_position_start(position) - file->base);
  const char *end = file->text + (pg_position_end(position) - file->base);
  const char *left = file->text + file->line_starts[location.line - 1];
  while (start - left > EXCERPT_MARGIN || (left < start && !starts_character(*left))) {
    left++;
  }
  const char *right = start;
  while (*right && *right != '\n' && *right != '\r' &&
         (right - start < EXCERPT_MARGIN || !starts_character(*right))) {
    right++;
  }
  fprintf(stream, "%5u | %.*s\n      | ", location.line, (int)(right - left), left);
  for (const char *byte = left; byte < start; byte++) {
    if (starts_character(*byte)) {
      fputc(*byte == '\t' ? '\t' : ' ', stream);
    }
  }
  fputc('^', stream);
  for (const char *byte = start + 1; byte < end && byte < right; byte++) {
    if (starts_character(*byte)) {
      fputc('~', stream);
    }
  }
  fputc('\n', stream);
}

static void print_heading(FILE *stream, PgSeverity severity, const char *code) {
  static const char *const names[] = {"error", "warning", "note"};
  static const char *const colours[] = {"\033[1;31m", "\033[1;35m", "\033[1;36m"};
  bool has_colour = isatty(fileno(stream)) && !getenv("NO_COLOR");
  fprintf(stream, "%s%s", has_colour ? colours[severity] : "", names[severity]);
  if (code) {
    fprintf(stream, "[%s]", code);
  }
  fprintf(stream, "%s: ", has_colour ? "\033[0m" : "");
}

void pg_report(PgDiagnostics *diagnostics, PgSeverity severity, PgPosition position, const char *code,
               const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *message = pg_vformat(diagnostics->arena, format, arguments);
  va_end(arguments);
  if (diagnostics->listener) {
    bool counts = diagnostics->listener(diagnostics->listener_data, severity, position, code, message);
    diagnostics->error_count += counts && severity == PG_ERROR;
    return;
  }

  FILE *stream = diagnostics->stream ? diagnostics->stream : stderr;
  PgLocation location = pg_locate(diagnostics, position);
  if (location.file) {
    fprintf(stream, "%s:%u:%u: ", location.file->path, location.line, location.column);
  }
  print_heading(stream, severity, code);
  const char *line = message;
  int length = (int)strcspn(line, "\n");
  fprintf(stream, "%.*s\n", length, line);
  if (location.file) {
    print_excerpt(stream, location, position);
  }
  while (line[length]) {
    line += length + 1;
    length = (int)strcspn(line, "\n");
    fprintf(stream, "      = %.*s\n", length, line);
  }
  diagnostics->error_count += severity == PG_ERROR;
}

static size_t smaller(size_t left, size_t right) { return left < right ? left : right; }

// Edits needed to turn one word into the other, ignoring case. Swapping neighbours is one edit.
static size_t edit_distance(const char *from, const char *to) {
  size_t rows = strlen(from);
  size_t columns = strlen(to);
  if (rows >= LONGEST_SUGGESTION || columns >= LONGEST_SUGGESTION) {
    return SIZE_MAX;
  }
  size_t cost[LONGEST_SUGGESTION][LONGEST_SUGGESTION];
  for (size_t i = 0; i <= rows; i++) {
    for (size_t j = 0; j <= columns; j++) {
      if (i == 0 || j == 0) {
        cost[i][j] = i + j;
        continue;
      }
      bool differs = tolower((unsigned char)from[i - 1]) != tolower((unsigned char)to[j - 1]);
      cost[i][j] = smaller(smaller(cost[i - 1][j], cost[i][j - 1]) + 1, cost[i - 1][j - 1] + differs);
      if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1]) {
        cost[i][j] = smaller(cost[i][j], cost[i - 2][j - 2] + 1);
      }
    }
  }
  return cost[rows][columns];
}

bool pg_is_better_spelling(const char *word, const char *candidate, const char *best) {
  size_t distance = edit_distance(word, candidate);
  return distance <= strlen(word) / 3 && strcmp(word, candidate) != 0 &&
         (!best || distance < edit_distance(word, best));
}

// The memory, text and errors of one run.
#include "support.h"

#include <setjmp.h>
#include <stdlib.h>

static PgContext *context;
static jmp_buf *innermost_attempt;
static PgArena *scratch;
static const PgFile *last_file; // that text_at has read

PgContext *run_context(void) {
  if (!context) {
    context = pg_context_create();
  }
  return context;
}

void end_run(void) {
  pg_context_destroy(run_context());
  context = NULL;
  last_file = NULL;
}

PgArena *current_arena(void) { return scratch ? scratch : &run_context()->arena; }

PgArena *use_scratch(PgArena *arena) {
  PgArena *before = scratch;
  scratch = arena;
  return before;
}

void *allocate(size_t size) { return pg_allocate(current_arena(), size); }

// Vectors are passed by value, so one whose next slot a copy has taken moves to new memory.
void *make_room(void *items, int count) {
  void **slots = items;
  bool is_full = (count & (count - 1)) == 0;
  if (!is_full && !slots[count]) {
    return items;
  }
  size_t capacity = 1;
  while (capacity <= (size_t)count) {
    capacity *= 2;
  }
  void *room = allocate(capacity * sizeof *slots);
  return count ? memcpy(room, items, (size_t)count * sizeof *slots) : room;
}

bool has_pointer(const void *const *items, int count, const void *item) {
  for (int i = 0; i < count; i++) {
    if (items[i] == item) {
      return true;
    }
  }
  return false;
}

PgBuffer *new_buffer(void) { return NEW(PgBuffer, .arena = current_arena()); }

PG_PRINTF(1, 0) static const char *format_arguments(const char *pattern, va_list arguments) {
  char short_text[200];
  va_list again;
  va_copy(again, arguments);
  size_t size = (size_t)vsnprintf(short_text, sizeof short_text, pattern, arguments) + 1;
  char *text = allocate(size);
  if (size <= sizeof short_text) {
    memcpy(text, short_text, size);
  } else {
    vsnprintf(text, size, pattern, again);
  }
  va_end(again);
  return text;
}

const char *format(const char *pattern, ...) {
  va_list arguments;
  va_start(arguments, pattern);
  const char *text = format_arguments(pattern, arguments);
  va_end(arguments);
  return text;
}

const char *quoted(const char *text) {
  PgBuffer *buffer = new_buffer();
  pg_write_quoted(buffer, text, strlen(text));
  return buffer->text;
}

const char *join(Strings strings, const char *separator) {
  PgBuffer *buffer = new_buffer();
  for (int i = 0; i < strings.count; i++) {
    pg_printf(buffer, "%s%s", i > 0 ? separator : "", strings.items[i]);
  }
  return pg_buffer_text(buffer);
}

const PgFile *file_of(PgPosition position) { return pg_locate(&run_context()->diagnostics, position).file; }

const char *text_at(PgPosition position) {
  uint32_t start = pg_position_start(position);
  if (!last_file || start - last_file->base > last_file->length) {
    last_file = file_of(position);
  }
  return pg_copy_text(current_arena(), last_file->text + (start - last_file->base),
                      pg_position_end(position) - start);
}

const char *file_and_line(PgPosition position) {
  PgLocation location = pg_locate(&run_context()->diagnostics, position);
  return format("%s:%u", location.file->path, location.line);
}

const char *without_folders(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? slash + 1 : path;
}

const char *suggestion(const char *word, Strings candidates) {
  const char *best = NULL;
  FOR_EACH(candidate, candidates) {
    best = pg_is_better_spelling(word, candidate, best) ? candidate : best;
  }
  return best ? format("; did you mean %s?", best) : "";
}

void report_error(PgPosition position, const char *pattern, ...) {
  va_list arguments;
  va_start(arguments, pattern);
  pg_report(&run_context()->diagnostics, PG_ERROR, position, NULL, "%s",
            format_arguments(pattern, arguments));
  va_end(arguments);
}

void fail(PgPosition position, const char *pattern, ...) {
  va_list arguments;
  va_start(arguments, pattern);
  report_error(position, "%s", format_arguments(pattern, arguments));
  va_end(arguments);
  if (!innermost_attempt) {
    exit(PG_EXIT_INPUT);
  }
  longjmp(*innermost_attempt, 1);
}

bool attempt(void (*work)(void *data), void *data) {
  jmp_buf *outer = innermost_attempt;
  jmp_buf recovery;
  innermost_attempt = &recovery;
  if (setjmp(recovery)) {
    innermost_attempt = outer;
    return false;
  }
  work(data);
  innermost_attempt = outer;
  return true;
}

bool has_errors(void) { return run_context()->diagnostics.error_count > 0; }

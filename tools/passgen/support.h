// Memory, text, vectors and errors for one run of passgen, which frees nothing until it exits.
#ifndef PASSGEN_SUPPORT_H
#define PASSGEN_SUPPORT_H

#include <string.h>

#include "passgen/context.h"

#define NEW(Type, ...) ((Type *)memcpy(allocate(sizeof(Type)), &(Type){__VA_ARGS__}, sizeof(Type)))

// A growable array of pointers.
#define VECTOR(Item) \
  struct { \
    Item **items; \
    int count; \
  }

#define PUSH(vector, item) \
  do { \
    __typeof__(*(vector).items) pushed = (item); \
    (vector).items = make_room((void *)(vector).items, (vector).count); \
    (vector).items[(vector).count++] = pushed; \
  } while (0)

// Also visits the items that the loop's body pushes. A `break` ends only the current turn.
#define FOR_EACH(item, vector) \
  for (int item##_index = 0; item##_index < (vector).count; item##_index++) \
    for (__typeof__(**(vector).items) *item = (vector).items[item##_index], *item##_once = item; \
         item##_once; item##_once = NULL)

#define CONTAINS(vector, item) has_pointer((const void *const *)(vector).items, (vector).count, item)

#define PUSH_NEW(vector, item) \
  do { \
    if (!CONTAINS(vector, item)) { \
      PUSH(vector, item); \
    } \
  } while (0)

typedef VECTOR(const char) Strings;

PgContext *run_context(void);
// Frees everything, so that another run can start in the same process.
void end_run(void);
PgArena *current_arena(void);
// Until it is called with NULL, all memory comes from this arena. Returns the one that was in use.
PgArena *use_scratch(PgArena *arena);
void *allocate(size_t size);
void *make_room(void *items, int count);
bool has_pointer(const void *const *items, int count, const void *item);

PgBuffer *new_buffer(void);
const char *format(const char *pattern, ...) PG_PRINTF(1, 2);
const char *quoted(const char *text);
const char *join(Strings strings, const char *separator);
const PgFile *file_of(PgPosition position);
const char *text_at(PgPosition position);
const char *file_and_line(PgPosition position);
const char *without_folders(const char *path);
// "; did you mean X?" for the closest of the candidates, or "".
const char *suggestion(const char *word, Strings candidates);
static inline bool same(const char *left, const char *right) { return strcmp(left, right) == 0; }

void report_error(PgPosition position, const char *pattern, ...) PG_PRINTF(2, 3);
// Reports an error and abandons the innermost `attempt`.
_Noreturn void fail(PgPosition position, const char *pattern, ...) PG_PRINTF(2, 3);
// Calls `work`, and returns false if it failed.
bool attempt(void (*work)(void *data), void *data);
bool has_errors(void);

#endif

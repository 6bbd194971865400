// Bump allocation. Everything in an arena is freed at once.
#ifndef PASSGEN_ARENA_H
#define PASSGEN_ARENA_H

#include <stddef.h>

typedef struct PgArena {
  struct PgChunk *chunks; // newest first
  char *next;             // the free part of the newest chunk
  char *end;
  size_t chunk_size;
} PgArena;

// Returns zeroed memory aligned for any scalar field. Exits if the machine has none left.
void *pg_allocate(PgArena *arena, size_t size);
// Gives back a block early, with the size that it was allocated with. Only a large one is reused.
void pg_discard(PgArena *arena, const void *memory, size_t size);
char *pg_copy_text(PgArena *arena, const char *text, size_t length);
void pg_arena_release(PgArena *arena);

#endif

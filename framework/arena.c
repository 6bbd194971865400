#include "passgen/arena.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "passgen/diagnostics.h"

enum { CHUNK_SIZE = 1 << 20, ALIGNMENT = 8 };

struct PgChunk {
  struct PgChunk *previous;
  char bytes[];
};

static char *add_chunk(PgArena *arena, size_t size) {
  struct PgChunk *chunk = calloc(1, sizeof *chunk + size);
  if (!chunk) {
    fputs("error: out of memory\n", stderr);
    exit(PG_EXIT_FAULT);
  }
  chunk->previous = arena->chunks;
  arena->chunks = chunk;
  return chunk->bytes;
}

void *pg_allocate(PgArena *arena, size_t size) {
  size = (size + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);
  if (size > CHUNK_SIZE / 4) {
    return add_chunk(arena, size);
  }
  if (!arena->next || size > (size_t)(arena->end - arena->next)) {
    arena->next = add_chunk(arena, CHUNK_SIZE);
    arena->end = arena->next + CHUNK_SIZE;
  }
  void *memory = arena->next;
  arena->next += size;
  return memory;
}

char *pg_copy_text(PgArena *arena, const char *text, size_t length) {
  char *copy = pg_allocate(arena, length + 1);
  memcpy(copy, text, length);
  return copy;
}

void pg_arena_release(PgArena *arena) {
  while (arena->chunks) {
    struct PgChunk *chunk = arena->chunks;
    arena->chunks = chunk->previous;
    free(chunk);
  }
  *arena = (PgArena){0};
}

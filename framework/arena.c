#define _DEFAULT_SOURCE
#include "passgen/arena.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "passgen/diagnostics.h"

// Chunks grow, so that a small arena is cheap and a large one can use huge pages.
enum { FIRST_CHUNK = 1 << 16, LARGEST_CHUNK = 1 << 24, HUGE_PAGE = 1 << 21, ALIGNMENT = 8 };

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
  size_t slack = -(uintptr_t)chunk % HUGE_PAGE;
  if (size >= slack + HUGE_PAGE) {
    madvise((char *)chunk + slack, size - slack, MADV_HUGEPAGE);
  }
  chunk->previous = arena->chunks;
  arena->chunks = chunk;
  return chunk->bytes;
}

void *pg_allocate(PgArena *arena, size_t size) {
  size = (size + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);
  if (!arena->next || size > (size_t)(arena->end - arena->next)) {
    size_t room = arena->chunk_size == 0              ? FIRST_CHUNK
                  : arena->chunk_size < LARGEST_CHUNK ? 16 * arena->chunk_size
                                                      : LARGEST_CHUNK;
    if (size > room / 4) {
      return add_chunk(arena, size);
    }
    arena->chunk_size = room;
    arena->next = add_chunk(arena, room);
    arena->end = arena->next + room;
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

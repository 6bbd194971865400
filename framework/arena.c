#define _DEFAULT_SOURCE
#include "passgen/arena.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "passgen/diagnostics.h"

// Chunks grow, so that a small arena is cheap and a large one can use huge pages.
enum { FIRST_CHUNK = 1 << 13, LARGEST_CHUNK = 1 << 24, GROWTH = 8, HUGE_PAGE = 1 << 21, ALIGNMENT = 8 };

// A block of this size has a chunk to itself.
enum { LARGE_BLOCK = 1 << 16 };

// Under ASan so has every block, since that gives each its own bounds.
#ifdef __SANITIZE_ADDRESS__
enum { SEPARATES_BLOCKS = 1 };
#else
enum { SEPARATES_BLOCKS = 0 };
#endif

struct PgChunk {
  struct PgChunk *previous;
  struct PgChunk *next;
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
  if (arena->chunks) {
    arena->chunks->next = chunk;
  }
  arena->chunks = chunk;
  return chunk->bytes;
}

static void *populate(void *chunk) {
  madvise((char *)chunk + -(uintptr_t)chunk % HUGE_PAGE, LARGEST_CHUNK - HUGE_PAGE, MADV_POPULATE_WRITE);
  return NULL;
}

// Clearing pages is a fifth of a large compilation, and another core can do it. If this fails, nothing is
// lost.
static void prepare_pages(char *chunk) {
  pthread_t thread;
  if (pthread_create(&thread, NULL, populate, chunk) == 0) {
    pthread_detach(thread);
  }
}

static size_t aligned(size_t size) { return (size + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1); }

__attribute__((noinline)) static void *allocate_in_new_chunk(PgArena *arena, size_t size) {
  if (size >= LARGE_BLOCK) {
    return add_chunk(arena, size);
  }
  bool is_large = arena->chunk_size == LARGEST_CHUNK;
  size_t room = arena->chunk_size ? GROWTH * arena->chunk_size : FIRST_CHUNK;
  arena->chunk_size = room < size ? LARGE_BLOCK : room < LARGEST_CHUNK ? room : LARGEST_CHUNK;
  char *memory = add_chunk(arena, arena->chunk_size);
  if (is_large) {
    prepare_pages(memory);
  }
  arena->next = memory + size;
  arena->end = memory + arena->chunk_size;
  return memory;
}

void *pg_allocate(PgArena *arena, size_t size) {
  if (SEPARATES_BLOCKS) {
    return add_chunk(arena, size);
  }
  size = aligned(size);
  if (size >= LARGE_BLOCK || size >= (uintptr_t)arena->end - (uintptr_t)arena->next) {
    return allocate_in_new_chunk(arena, size);
  }
  void *memory = arena->next;
  arena->next += size;
  return memory;
}

void pg_discard(PgArena *arena, const void *memory, size_t size) {
  if (aligned(size) < LARGE_BLOCK) {
    return;
  }
  struct PgChunk *chunk = (struct PgChunk *)memory - 1;
  *(chunk->next ? &chunk->next->previous : &arena->chunks) = chunk->previous;
  if (chunk->previous) {
    chunk->previous->next = chunk->next;
  }
  free(chunk);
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

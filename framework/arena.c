#define _DEFAULT_SOURCE
#include "passgen/arena.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "passgen/diagnostics.h"

// Chunks grow, so that a small arena is cheap and a large one can use huge pages.
enum { FIRST_CHUNK = 1 << 13, LARGEST_CHUNK = 1 << 24, GROWTH = 8, ALIGNMENT = 8 };
enum { HUGE_PAGE = 1 << 21, LARGEST_PAGE = 1 << 16 };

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
  size_t mapped;           // its size, if it is pages of its own and not from malloc
  struct PgChunk *reserve; // is being made ready to follow this one, and is in no arena yet
  char bytes[];
};

static size_t rounded_up(size_t size, size_t unit) { return (size + unit - 1) & ~(unit - 1); }

// Maps whole pages, from the start of a huge one. Returns NULL if there are none.
static void *map_pages(size_t size) {
  char *mapping = mmap(NULL, size + HUGE_PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapping == MAP_FAILED) {
    return NULL;
  }
  size_t slack = -(uintptr_t)mapping % HUGE_PAGE;
  if (slack > 0) {
    munmap(mapping, slack);
  }
  munmap(mapping + slack + size, HUGE_PAGE - slack);
  madvise(mapping + slack, size, MADV_HUGEPAGE);
  return mapping + slack;
}

// The size includes the header.
static struct PgChunk *new_chunk(size_t size) {
  size_t mapped = size >= HUGE_PAGE && !SEPARATES_BLOCKS ? rounded_up(size, LARGEST_PAGE) : 0;
  struct PgChunk *chunk = mapped ? map_pages(mapped) : calloc(1, size);
  if (!chunk) {
    fputs("error: out of memory\n", stderr);
    exit(PG_EXIT_FAULT);
  }
  chunk->mapped = mapped;
  return chunk;
}

static void free_chunk(struct PgChunk *chunk) {
  if (chunk->reserve) {
    munmap(chunk->reserve, LARGEST_CHUNK);
  }
  if (chunk->mapped) {
    munmap(chunk, chunk->mapped);
  } else {
    free(chunk);
  }
}

static char *add_chunk(PgArena *arena, struct PgChunk *chunk) {
  chunk->previous = arena->chunks;
  if (arena->chunks) {
    arena->chunks->next = chunk;
  }
  arena->chunks = chunk;
  return chunk->bytes;
}

// A page at a time, since no other thread can map memory meanwhile.
static void *populate(void *pages) {
  char *end = (char *)pages + LARGEST_CHUNK;
  for (char *page = pages; page < end && madvise(page, HUGE_PAGE, MADV_POPULATE_WRITE) == 0;) {
    page += HUGE_PAGE;
  }
  return NULL;
}

// Clearing pages is a fifth of a large compilation, and another core can do it ahead of need. If this fails,
// nothing is lost.
static struct PgChunk *prepare_reserve(void) {
  void *pages = map_pages(LARGEST_CHUNK);
  pthread_t thread;
  if (pages && pthread_create(&thread, NULL, populate, pages) == 0) {
    pthread_detach(thread);
  }
  return pages;
}

static struct PgChunk *chunk_after(struct PgChunk *full) {
  struct PgChunk *chunk = full->reserve ? full->reserve : new_chunk(LARGEST_CHUNK);
  full->reserve = NULL;
  chunk->mapped = LARGEST_CHUNK;
  chunk->reserve = prepare_reserve();
  return chunk;
}

__attribute__((noinline)) static void *allocate_in_new_chunk(PgArena *arena, size_t size) {
  if (size >= LARGE_BLOCK || SEPARATES_BLOCKS) {
    return add_chunk(arena, new_chunk(sizeof(struct PgChunk) + size));
  }
  bool is_large = arena->chunk_size == LARGEST_CHUNK;
  size_t room = arena->chunk_size ? GROWTH * arena->chunk_size : FIRST_CHUNK;
  room = room < sizeof(struct PgChunk) + size ? 2 * (size_t)LARGE_BLOCK : room;
  arena->chunk_size = room < LARGEST_CHUNK ? room : LARGEST_CHUNK;
  struct PgChunk *chunk =
      is_large ? chunk_after((struct PgChunk *)(arena->end - LARGEST_CHUNK)) : new_chunk(arena->chunk_size);
  arena->next = chunk->bytes + size;
  arena->end = (char *)chunk + arena->chunk_size;
  return add_chunk(arena, chunk);
}

void *pg_allocate(PgArena *arena, size_t size) {
  if (SEPARATES_BLOCKS) {
    return allocate_in_new_chunk(arena, size);
  }
  size = rounded_up(size, ALIGNMENT);
  if (size >= LARGE_BLOCK || size >= (uintptr_t)arena->end - (uintptr_t)arena->next) {
    return allocate_in_new_chunk(arena, size);
  }
  void *memory = arena->next;
  arena->next += size;
  return memory;
}

void pg_discard(PgArena *arena, const void *memory, size_t size) {
  if (rounded_up(size, ALIGNMENT) < LARGE_BLOCK) {
    return;
  }
  struct PgChunk *chunk = (struct PgChunk *)memory - 1;
  *(chunk->next ? &chunk->next->previous : &arena->chunks) = chunk->previous;
  if (chunk->previous) {
    chunk->previous->next = chunk->next;
  }
  free_chunk(chunk);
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
    free_chunk(chunk);
  }
  *arena = (PgArena){0};
}

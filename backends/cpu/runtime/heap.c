// Allocation and freeing. Small objects come from a free list for each size, and the rest from malloc.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "object.h"

enum { BLOCK_BYTES = sizeof(void *) < CLEF_WORD ? 1 << 10 : 1 << 15 };

ClefFree *clef_free_lists[CLEF_POOLED_WORDS];
bool clef_uses_malloc;

static size_t unpooled_count;

// Objects that have died and whose fields are still to be released. Freeing never recurses.
static struct {
  ClefObject **items;
  size_t count;
  size_t capacity;
} dead;

static void *checked(void *memory) {
  if (!memory) {
    clef_fail(NULL, "out of memory");
  }
  return memory;
}

// Cuts a new block into objects of one size, and returns the first.
void *clef_allocate_slowly(size_t words) {
  size_t size = words * CLEF_WORD;
  if (words >= CLEF_POOLED_WORDS || clef_uses_malloc) {
    unpooled_count++;
    return checked(malloc(size));
  }
  char *block = checked(malloc(BLOCK_BYTES));
  for (size_t index = BLOCK_BYTES / size - 1; index > 0; index--) {
    clef_give_back(block + index * size, words);
  }
  return block;
}

void clef_give_back_slowly(void *memory) {
  unpooled_count--;
  free(memory);
}

static __attribute__((noinline)) ClefArray *allocate_zeroed(uint32_t shape, int64_t length) {
  if (length >> CLEF_LENGTH_BITS || (uint64_t)length * clef_shape_tag(shape) > PTRDIFF_MAX) {
    clef_fail(NULL, "out of memory");
  }
  size_t words = clef_array_words(shape, length);
  if (words >= CLEF_POOLED_WORDS) {
    unpooled_count++;
    return checked(calloc(words, CLEF_WORD));
  }
  return memset(clef_take(words), 0, words * CLEF_WORD);
}

// Most strings are so short that one store clears them.
ClefArray *clef_new_array(uint32_t shape, int64_t length) {
  enum { SHORT_BYTES = 2 * CLEF_WORD };
  ClefArray *array;
  if ((uint64_t)length < SHORT_BYTES && (uint64_t)length * clef_shape_tag(shape) < SHORT_BYTES) {
    size_t words = clef_array_words(shape, length);
    array = clef_take(words);
    memset((char *)array + words * CLEF_WORD - SHORT_BYTES, 0, SHORT_BYTES);
  } else {
    array = allocate_zeroed(shape, length);
  }
  array->header = (ClefObject){1, shape};
  array->length = length;
  return array;
}

ClefArray *clef_resource(ClefResource *resource) {
  ClefArray *holder = clef_new_array(CLEF_RESOURCE, 0);
  *(ClefResource **)holder->items = resource;
  return holder;
}

static CLEF_KEEPS_REGISTERS __attribute__((noinline)) void make_room_for_dead(void) {
  dead.capacity = 2 * dead.capacity + 64;
  dead.items = (ClefObject **)checked(realloc((void *)dead.items, dead.capacity * sizeof *dead.items));
}

// Releases some fields. Of those that die, and `next`, it returns one and leaves the rest for later.
static inline ClefObject *release_fields(const ClefField *fields, size_t count, ClefObject *next) {
#pragma clang loop unroll(disable)
  for (const ClefField *end = fields + count; fields != end; fields++) {
    ClefObject *field = fields->object;
    if (!clef_is_stored(field) || --field->count > 0) {
      continue;
    }
    if (next) {
      if (__builtin_expect(dead.count == dead.capacity, 0)) {
        make_room_for_dead();
      }
      dead.items[dead.count++] = next;
    }
    next = field;
  }
  return next;
}

static CLEF_KEEPS_REGISTERS __attribute__((noinline)) ClefObject *free_array(ClefArray *array) {
  uint32_t shape = array->header.shape;
  ClefObject *next = NULL;
  if (shape == CLEF_RESOURCE) {
    ClefResource *resource = *(ClefResource **)array->items;
    resource->close(resource);
  }
  for (int64_t i = 0; clef_shape_pointers(shape) > 0 && i < array->length; i++) {
    next = release_fields(clef_item_pointers(array, i), clef_shape_pointers(shape), next);
  }
  clef_give_back(array, clef_array_words(shape, array->length));
  return next;
}

static CLEF_KEEPS_REGISTERS __attribute__((noinline)) void free_branching(ClefObject *object) {
  while (object) {
    uint32_t shape = object->shape;
    ClefObject *next;
    if (clef_shape_words(shape) == 0) {
      next = free_array((ClefArray *)object);
    } else {
      next = release_fields((ClefField *)(object + 1), clef_shape_pointers(shape), NULL);
      clef_give_back(object, clef_shape_words(shape));
    }
    object = next || dead.count == 0 ? next : dead.items[--dead.count];
  }
}

// A chain of small objects, such as a list of numbers, needs no record of the dead and few registers.
void clef_free(ClefObject *object) {
  do {
    size_t words = clef_shape_words(object->shape);
    size_t pointers = clef_shape_pointers(object->shape);
    if (words == 0 && pointers == 0) {
      clef_give_back(object, clef_array_words(object->shape, ((ClefArray *)object)->length));
      return;
    }
    if (pointers > 1 || words == 0 || words >= CLEF_POOLED_WORDS || clef_uses_malloc) {
      free_branching(object);
      return;
    }
    ClefObject *next = pointers > 0 ? ((ClefField *)(object + 1))->object : NULL;
    clef_give_back(object, words);
    object = next;
  } while (clef_is_stored(object) && --object->count == 0);
}

// The process is about to end, so this is worth doing only in a search for leaks.
void clef_release_global(ClefObject *object) {
  if (clef_uses_malloc && clef_is_stored(object) && --object->count == 0) {
    clef_free(object);
  }
}

void clef_check_leaks(void) {
  if (clef_uses_malloc && unpooled_count > 0) {
    char message[64];
    snprintf(message, sizeof message, "objects that were never freed: %zu", unpooled_count);
    clef_fail(NULL, message);
  }
  free((void *)dead.items);
}

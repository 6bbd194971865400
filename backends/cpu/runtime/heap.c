// Allocation and freeing.
#include <stdlib.h>
#include <string.h>

#include "object.h"

enum { WORD = 8, BLOCK_BYTES = 1 << 15 };

ClefFree *clef_free_lists[CLEF_POOLED_WORDS];

static void *checked(void *memory) {
  if (!memory) {
    clef_fail(NULL, "out of memory");
  }
  return memory;
}

// Cuts a new block into objects of one size, and returns the first.
void *clef_allocate_slowly(size_t words) {
  size_t size = words * WORD;
  if (words >= CLEF_POOLED_WORDS) {
    return checked(malloc(size));
  }
  char *block = checked(malloc(BLOCK_BYTES));
  for (size_t index = BLOCK_BYTES / size - 1; index > 0; index--) {
    ClefFree *spare = (ClefFree *)(block + index * size);
    spare->next = clef_free_lists[words];
    clef_free_lists[words] = spare;
  }
  return block;
}

static size_t array_words(uint32_t shape, int64_t length) {
  return (sizeof(ClefArray) + clef_shape_tag(shape) * (size_t)length + WORD) / WORD;
}

ClefArray *clef_new_array(uint32_t shape, int64_t length) {
  if (length > INT64_MAX >> 15) {
    clef_fail(NULL, "out of memory");
  }
  size_t words = array_words(shape, length);
  ClefArray *array;
  if (words >= CLEF_POOLED_WORDS) {
    array = checked(calloc(words, WORD));
  } else {
    ClefFree *first = clef_free_lists[words];
    clef_free_lists[words] = first ? first->next : NULL;
    array = memset(first ? first : clef_allocate_slowly(words), 0, words * WORD);
  }
  array->header = (ClefObject){1, shape};
  array->length = length;
  return array;
}

ClefArray *clef_new_string(const char *text, size_t length) {
  ClefArray *string = clef_new_array(CLEF_BYTES, (int64_t)length);
  memcpy(string->items, text, length);
  return string;
}

static void give_back(void *memory, size_t words) {
  if (words >= CLEF_POOLED_WORDS) {
    free(memory);
    return;
  }
  ClefFree *spare = memory;
  spare->next = clef_free_lists[words];
  clef_free_lists[words] = spare;
}

// Objects that have died and whose fields are still to be released. Freeing never recurses.
static struct {
  ClefObject **items;
  size_t count;
  size_t capacity;
} dead;

static void release_fields(ClefObject *const *fields, size_t count) {
  for (size_t i = 0; i < count; i++) {
    if (clef_is_stored(fields[i]) && --fields[i]->count == 0) {
      if (dead.count == dead.capacity) {
        dead.capacity = 2 * dead.capacity + 64;
        dead.items = (ClefObject **)checked(realloc((void *)dead.items, dead.capacity * sizeof *dead.items));
      }
      dead.items[dead.count++] = fields[i];
    }
  }
}

static void free_array(ClefArray *array) {
  uint32_t shape = array->header.shape;
  for (int64_t i = 0; i < array->length && clef_shape_pointers(shape) > 0; i++) {
    release_fields((ClefObject **)(array->items + i * clef_shape_tag(shape)), clef_shape_pointers(shape));
  }
  give_back(array, array_words(shape, array->length));
}

void clef_free(ClefObject *object) {
  for (;; object = dead.items[--dead.count]) {
    if (clef_shape_words(object->shape) == 0) {
      free_array((ClefArray *)object);
    } else {
      release_fields((ClefObject **)(object + 1), clef_shape_pointers(object->shape));
      give_back(object, clef_shape_words(object->shape));
    }
    if (dead.count == 0) {
      return;
    }
  }
}

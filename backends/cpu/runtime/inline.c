// The fast paths. These are linked into each program as bitcode, so that LLVM can inline them.
#include "object.h"

#define FAST_PATH __attribute__((always_inline))

FAST_PATH ClefObject *clef_allocate(uint32_t shape) {
  size_t words = clef_shape_words(shape);
  ClefFree *first = words < CLEF_POOLED_WORDS ? clef_free_lists[words] : NULL;
  ClefObject *object = (ClefObject *)first;
  if (__builtin_expect(first != NULL, 1)) {
    clef_free_lists[words] = first->next;
  } else {
    object = clef_allocate_slowly(words);
  }
  *object = (ClefObject){1, shape};
  __builtin_assume((uintptr_t)object >= CLEF_FIRST_ADDRESS);
  return object;
}

FAST_PATH void clef_retain(ClefObject *object) {
  if (clef_is_stored(object)) {
    object->count++;
  }
}

FAST_PATH void clef_release(ClefObject *object) {
  if (clef_is_stored(object) && --object->count == 0) {
    clef_free(object);
  }
}

FAST_PATH uint32_t clef_stored_tag(const ClefObject *object) { return clef_shape_tag(object->shape); }

FAST_PATH uint32_t clef_tag(const ClefObject *object) {
  return clef_is_stored(object) ? clef_stored_tag(object) : (uint32_t)(uintptr_t)object;
}

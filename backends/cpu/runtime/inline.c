// The fast paths. These are linked into each program as bitcode, so that LLVM can inline them.
#include "object.h"

#define FAST_PATH __attribute__((always_inline))

static inline ClefObject *with_header(ClefFree *memory, uint32_t count, uint32_t shape) {
  __builtin_assume((uintptr_t)memory >= CLEF_FIRST_ADDRESS);
  memory->header = (ClefObject){count, shape};
  return &memory->header;
}

FAST_PATH ClefObject *clef_allocate(uint32_t shape) {
  return with_header(clef_take(clef_shape_words(shape)), 1, shape);
}

// `spare` is a dead object of the same size, whose count is still 1, or else NULL.
FAST_PATH ClefObject *clef_reallocate(ClefObject *spare, uint32_t shape) {
  if (!clef_is_stored(spare)) {
    return clef_allocate(shape);
  }
  spare->shape = shape;
  return spare;
}

FAST_PATH void clef_discard(ClefObject *spare, size_t words) {
  if (clef_is_stored(spare)) {
    clef_give_back(spare, words);
  }
}

// Makes an object of memory on the stack.
FAST_PATH ClefObject *clef_adopt(ClefFree *memory, uint32_t shape) {
  memory->header = (ClefObject){CLEF_IMMORTAL, shape};
  return &memory->header;
}

// The length is stored again, where LLVM can see it.
FAST_PATH ClefArray *clef_allocate_array(uint32_t shape, int64_t length) {
  ClefArray *array = clef_new_array(shape, length);
  __builtin_assume((uintptr_t)array >= CLEF_FIRST_ADDRESS);
  array->length = length;
  return array;
}

FAST_PATH int64_t clef_length(const ClefArray *array) { return array->length; }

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

FAST_PATH bool clef_is_unique(const ClefObject *object) { return object->count == 1; }

FAST_PATH void clef_release_shared(ClefObject *object) { object->count--; }

FAST_PATH uint32_t clef_stored_tag(const ClefObject *object) { return clef_shape_tag(object->shape); }

FAST_PATH uint32_t clef_tag(const ClefObject *object) {
  return clef_is_stored(object) ? clef_stored_tag(object) : (uint32_t)(uintptr_t)object;
}

FAST_PATH void clef_note_line(const ClefArray *line) { clef_line = line; }

FAST_PATH uintptr_t clef_noted_line(void) { return (uintptr_t)clef_line; }

FAST_PATH void clef_restore_line(uintptr_t line) {
  clef_line = (const ClefArray *)line; // NOLINT(performance-no-int-to-ptr): compiled code holds it as a word
}

// The fast paths. These are linked into each program as bitcode, so that LLVM can inline them.
#include "object.h"

#define FAST_PATH __attribute__((always_inline))

// Without a heap nothing is freed, so nothing is counted.
#ifdef CLEF_NO_HEAP
static const bool has_heap = false;
#else
static const bool has_heap = true;
#endif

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

FAST_PATH void clef_discard(ClefObject *spare, int64_t words) {
  if (has_heap && clef_is_stored(spare)) {
    clef_give_back(spare, (size_t)words);
  }
}

// Makes an object of memory on the stack.
FAST_PATH ClefObject *clef_adopt(ClefFree *memory, uint32_t shape) {
  memory->header = (ClefObject){CLEF_IMMORTAL, shape};
  return &memory->header;
}

// Makes an array of memory on the stack, or of static memory. It starts as a copy of `original`, or as
// zeroes.
FAST_PATH ClefArray *clef_adopt_array(ClefArray *array, uint32_t shape, int64_t length,
                                      const ClefArray *original) {
  size_t size = clef_array_words(shape, length) * CLEF_WORD;
  if (original) {
    __builtin_memcpy(array, original, size);
  } else {
    __builtin_memset(array, 0, size);
  }
  array->header = (ClefObject){CLEF_IMMORTAL, shape};
  array->length = length;
  return array;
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
  if (has_heap && clef_is_stored(object)) {
    object->count++;
  }
}

FAST_PATH void clef_release(ClefObject *object) {
  if (has_heap && clef_is_stored(object) && --object->count == 0) {
    clef_free(object);
  }
}

FAST_PATH bool clef_is_unique(const ClefObject *object) { return has_heap && object->count == 1; }

FAST_PATH void clef_release_shared(ClefObject *object) { object->count -= has_heap; }

FAST_PATH uint32_t clef_stored_tag(const ClefObject *object) { return clef_shape_tag(object->shape); }

FAST_PATH uint32_t clef_tag(const ClefObject *object) {
  return clef_is_stored(object) ? clef_stored_tag(object) : (uint32_t)(uintptr_t)object;
}

FAST_PATH void clef_note_line(const ClefArray *line) { clef_line = line; }

FAST_PATH uint64_t clef_noted_line(void) { return (uintptr_t)clef_line; }

FAST_PATH void clef_restore_line(uint64_t line) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): compiled code holds it as a word
  clef_line = (const ClefArray *)(uintptr_t)line;
}

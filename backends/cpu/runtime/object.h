// The layout of heap objects, which compiled code and the run-time library share.
#ifndef CLEF_OBJECT_H
#define CLEF_OBJECT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The counted pointers come first among the fields, so that an object can be freed without its type.
typedef struct ClefObject {
  uint32_t count;
  // From the low bits: a tag (14 bits), the number of counted pointers (9), and the size in words (9).
  // An array has size 0. Its tag is the size of an item in bytes, and its pointers are those of an item.
  uint32_t shape;
} ClefObject;

// A string is an array of bytes. One more zero byte follows the items, for C.
typedef struct ClefArray {
  ClefObject header;
  int64_t length;
  char items[];
} ClefArray;

enum {
  CLEF_FIRST_ADDRESS = 4096, // a smaller number in place of a pointer is the tag of an empty object
  CLEF_IMMORTAL = 1 << 30,   // the count of a static object
  CLEF_BYTES = 1,            // the shape of a string
  CLEF_POOLED_WORDS = 64,    // smaller objects come from free lists, one for each size
};

static inline uint32_t clef_shape_tag(uint32_t shape) { return shape & 0x3FFF; }
static inline uint32_t clef_shape_pointers(uint32_t shape) { return shape >> 14 & 0x1FF; }
static inline uint32_t clef_shape_words(uint32_t shape) { return shape >> 23; }
static inline bool clef_is_stored(const ClefObject *object) {
  return (uintptr_t)object >= CLEF_FIRST_ADDRESS;
}

typedef struct ClefFree {
  struct ClefFree *next;
} ClefFree;

extern ClefFree *clef_free_lists[CLEF_POOLED_WORDS];

void *clef_allocate_slowly(size_t words);
// Frees an object whose count has reached 0, and all that only it kept alive.
void clef_free(ClefObject *object);
ClefArray *clef_new_array(uint32_t shape, int64_t length);
ClefArray *clef_new_string(const char *text, size_t length);
// Flushes the output, prints `place: message` and exits with 70. `place` may be NULL.
__attribute__((cold)) _Noreturn void clef_fail(const char *place, const char *message);
void clef_flush(void);

#endif

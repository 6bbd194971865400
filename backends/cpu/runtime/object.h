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

// A pointer among an object's fields takes a whole word, whatever the processor's pointers are.
typedef struct ClefField {
  _Alignas(uint64_t) ClefObject *object;
} ClefField;

// A string is an array of bytes. One more zero byte follows the items, for C.
typedef struct ClefArray {
  ClefObject header;
  int64_t length;
  char items[];
} ClefArray;

// The start of something of C's, such as a GPU's memory, which is closed when its last reference goes.
typedef struct ClefResource {
  void (*close)(struct ClefResource *resource);
} ClefResource;

enum {
  CLEF_WORD = 8,
  CLEF_FIRST_ADDRESS = 4096, // a smaller number in place of a pointer is the tag of an empty object
  CLEF_IMMORTAL = 1 << 30,   // the count of a static object
  CLEF_BYTES = 1,            // the shape of a string
  CLEF_RESOURCE = 1 << 14,   // the shape of an empty array whose room holds a ClefResource's address
  CLEF_POOLED_WORDS = 64,    // smaller objects come from free lists, one for each size
  CLEF_LENGTH_BITS = 48,     // an array's length fits this many
};

static inline uint32_t clef_shape_tag(uint32_t shape) { return shape & 0x3FFF; }
static inline uint32_t clef_shape_pointers(uint32_t shape) { return shape >> 14 & 0x1FF; }
static inline uint32_t clef_shape_words(uint32_t shape) { return shape >> 23; }
static inline bool clef_is_stored(const ClefObject *object) {
  return (uintptr_t)object >= CLEF_FIRST_ADDRESS;
}

// A free object's header holds the next free object of its size.
typedef union ClefFree {
  union ClefFree *next;
  ClefObject header;
} ClefFree;

#pragma GCC visibility push(hidden)

extern ClefFree *clef_free_lists[CLEF_POOLED_WORDS];
// Whether each object comes from malloc and is counted, as CLEF_HEAP=malloc asks.
extern bool clef_uses_malloc;
// The line of the program that last called into the library, which a stop there reports.
extern const ClefArray *clef_line;

// Compiled code calls these three often, and they leave its registers alone.
#if defined(__x86_64__) || defined(__aarch64__)
#define CLEF_KEEPS_REGISTERS __attribute__((preserve_most))
#else
#define CLEF_KEEPS_REGISTERS
#endif
CLEF_KEEPS_REGISTERS void *clef_allocate_slowly(size_t words);
CLEF_KEEPS_REGISTERS void clef_give_back_slowly(void *memory);
// Frees an object whose count has reached 0, and all that only it kept alive.
CLEF_KEEPS_REGISTERS void clef_free(ClefObject *object);

static inline void *clef_take(size_t words) {
  ClefFree *first = words < CLEF_POOLED_WORDS ? clef_free_lists[words] : NULL;
  if (__builtin_expect(first == NULL, 0)) {
    return clef_allocate_slowly(words);
  }
  clef_free_lists[words] = first->next;
  return first;
}

static inline void clef_give_back(void *memory, size_t words) {
  if (__builtin_expect(words >= CLEF_POOLED_WORDS || clef_uses_malloc, 0)) {
    clef_give_back_slowly(memory);
    return;
  }
  ((ClefFree *)memory)->next = clef_free_lists[words];
  clef_free_lists[words] = memory;
}

static inline size_t clef_array_words(uint32_t shape, int64_t length) {
  return (sizeof(ClefArray) + clef_shape_tag(shape) * (size_t)length + CLEF_WORD) / CLEF_WORD;
}

static inline ClefField *clef_item_pointers(ClefArray *array, int64_t index) {
  return (ClefField *)(array->items + index * clef_shape_tag(array->header.shape));
}

// With CLEF_HEAP=malloc, stops the program if any object has not been freed.
void clef_check_leaks(void);
ClefArray *clef_new_array(uint32_t shape, int64_t length);
ClefArray *clef_new_string(const char *text, size_t length);
// Flushes the output, prints `place: message` and exits with 70. `place` may be NULL.
__attribute__((cold)) _Noreturn void clef_fail(const char *place, const char *message);
void clef_flush(void);

#pragma GCC visibility pop

#endif

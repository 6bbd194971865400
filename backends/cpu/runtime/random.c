// Uniform draws, from the system's entropy.
#define _GNU_SOURCE
#include <unistd.h>

#include "object.h"

enum { POOL_WORDS = 32 }; // the most that getentropy gives at once

static uint64_t next_word(void) {
  static uint64_t pool[POOL_WORDS];
  static int left;
  if (left == 0) {
    if (getentropy(pool, sizeof pool) != 0) {
      clef_fail(NULL, "the system gives no random numbers");
    }
    left = POOL_WORDS;
  }
  return pool[--left];
}

// The words at the bottom that would favour some values are drawn again.
int64_t clef_random_below(int64_t bound) {
  uint64_t count = (uint64_t)bound;
  uint64_t word = next_word();
  while (word < -count % count) {
    word = next_word();
  }
  return (int64_t)(word % count);
}

// What the libFuzzer targets share. Each gives its bytes to one parser, and aborts if a promise is broken.
#ifndef TESTS_FUZZ_H
#define TESTS_FUZZ_H

#include <stdlib.h>

#include "passgen/context.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size); // NOLINT(readability-identifier-naming)

static inline const char *text_of(PgContext *context, const uint8_t *bytes, size_t size) {
  return pg_copy_text(&context->arena, (const char *)bytes, size);
}

static inline void require(bool holds) {
  if (!holds) {
    abort();
  }
}

#endif

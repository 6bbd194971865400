// Interned strings.
#include <inttypes.h>

#include "internal.h"

typedef struct {
  const char *text;
  size_t length;
} Bytes;

static bool has_bytes(const void *key, const void *wanted) {
  const Bytes *bytes = wanted;
  return pg_string_is(key, bytes->text, bytes->length);
}

static const void *create_string(PgArena *arena, const void *wanted) {
  const Bytes *bytes = wanted;
  PgString *string = pg_allocate(arena, sizeof *string + bytes->length + 1);
  string->length = bytes->length;
  memcpy(string->text, bytes->text, bytes->length);
  return string;
}

const PgString *pg_string_of_length(PgContext *context, const char *text, size_t length) {
  static const PgInterner interner = {has_bytes, create_string};
  uint64_t hash = length;
  for (size_t i = 0; i < length; i++) {
    hash = hash * 131 + (unsigned char)text[i];
  }
  return pg_table_intern(&context->strings, &interner, pg_hash_mix(0, hash), &(Bytes){text, length});
}

const PgString *pg_string(PgContext *context, const char *text) {
  return pg_string_of_length(context, text, strlen(text));
}

__attribute__((noinline)) static void cache_literal(PgContext *context, size_t slot, const char *text) {
  context->literals[slot].text = text;
  context->literals[slot].string = pg_string(context, text);
}

const PgString *pg_literal(PgContext *context, const char *text) {
  size_t slot = (uintptr_t)text % PG_CACHED_LITERALS;
  if (context->literals[slot].text != text) {
    cache_literal(context, slot, text);
  }
  return context->literals[slot].string;
}

const PgString *pg_string_of_integer(PgContext *context, int64_t integer) {
  char digits[sizeof "-9223372036854775808"];
  snprintf(digits, sizeof digits, "%" PRId64, integer);
  return pg_string(context, digits);
}

const PgString *pg_string_join(PgContext *context, const PgList *strings, const PgString *separator) {
  PgScratch scratch;
  PgBuffer joined = {.arena = pg_open_scratch(&scratch)};
  for (int64_t i = 0; i < strings->count; i++) {
    const PgString *string = strings->items[i].pointer;
    if (i > 0 && separator) {
      pg_write(&joined, separator->text, separator->length);
    }
    pg_write(&joined, string->text, string->length);
  }
  const PgString *result = pg_string_of_length(context, pg_buffer_text(&joined), joined.length);
  pg_arena_release(joined.arena);
  return result;
}

const PgString *pg_string_slice(PgContext *context, const PgString *string, int64_t start, int64_t end) {
  if (start < 0 || end < start || (size_t)end > string->length) {
    pg_fault(context, "slice %" PRId64 "..%" PRId64 " is outside \"%s\"", start, end, string->text);
  }
  return pg_string_of_length(context, string->text + start, (size_t)(end - start));
}

int64_t pg_string_byte(PgContext *context, const PgString *string, int64_t index) {
  if (index < 0 || (size_t)index >= string->length) {
    pg_fault(context, "index %" PRId64 " is outside \"%s\"", index, string->text);
  }
  return (unsigned char)string->text[index];
}

int pg_string_compare(const PgString *left, const PgString *right) {
  int order = memcmp(left->text, right->text, left->length < right->length ? left->length : right->length);
  return order ? order : (left->length > right->length) - (left->length < right->length);
}

// Bytes, and the exact conversions between reals and decimal text.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "object.h"

// The caller has checked the bounds.
void clef_copy_bytes(const ClefArray *from, int64_t start, ClefArray *to, int64_t offset, int64_t count) {
  memmove(to->items + offset, from->items + start, (size_t)count);
}

int64_t clef_compare_bytes(const ClefArray *left, const ClefArray *right) {
  int order = memcmp(left->items, right->items,
                     (size_t)(left->length < right->length ? left->length : right->length));
  return order ? (order > 0) - (order < 0) : (left->length > right->length) - (left->length < right->length);
}

// `style` is one of printf's letters e, f and g, in either case.
ClefArray *clef_format_real(double value, int64_t precision, uint32_t style) {
  const char format[] = {'%', '.', '*', (char)style, '\0'};
  ClefArray *text = clef_new_array(CLEF_BYTES, snprintf(NULL, 0, format, (int)precision, value));
  snprintf(text->items, (size_t)text->length + 1, format, (int)precision, value);
  return text;
}

double clef_parse_real(const ClefArray *text) { return strtod(text->items, NULL); }

// Bytes and characters. The library checks every index before it calls these.
#define _GNU_SOURCE
#include <locale.h>
#include <string.h>
#include <wctype.h>

#include "object.h"

enum { REPLACEMENT = 0xFFFD, LAST_SCALAR = 0x10FFFF };

void clef_copy_bytes(const ClefArray *from, int64_t start, ClefArray *to, int64_t offset, int64_t count) {
  memmove(to->items + offset, from->items + start, (size_t)count);
}

ClefArray *clef_substring(const ClefArray *text, int64_t start, int64_t count) {
  return clef_new_string(text->items + start, (size_t)count);
}

ClefArray *clef_join_bytes(const ClefArray *left, const ClefArray *right) {
  ClefArray *text = clef_new_array(CLEF_BYTES, left->length + right->length);
  memcpy(text->items, left->items, (size_t)left->length);
  memcpy(text->items + left->length, right->items, (size_t)right->length);
  return text;
}

ClefArray *clef_pad_bytes(const ClefArray *text, uint8_t filler, int64_t before, int64_t after) {
  ClefArray *padded = clef_new_array(CLEF_BYTES, before + text->length + after);
  memset(padded->items, filler, (size_t)padded->length);
  memcpy(padded->items + before, text->items, (size_t)text->length);
  return padded;
}

bool clef_holds_at(const ClefArray *text, int64_t start, const ClefArray *wanted) {
  return memcmp(text->items + start, wanted->items, (size_t)wanted->length) == 0;
}

int64_t clef_find_bytes(const ClefArray *text, int64_t start, const ClefArray *wanted) {
  const char *found =
      memmem(text->items + start, (size_t)(text->length - start), wanted->items, (size_t)wanted->length);
  return found ? found - text->items : -1;
}

// As in F#, the result is the difference between the first bytes that differ, or else between the lengths.
int64_t clef_compare_bytes(const ClefArray *left, const ClefArray *right) {
  int64_t common = left->length < right->length ? left->length : right->length;
  int64_t index = 0;
  while (index + 8 <= common && memcmp(left->items + index, right->items + index, 8) == 0) {
    index += 8;
  }
  for (; index < common; index++) {
    if (left->items[index] != right->items[index]) {
      return (unsigned char)left->items[index] - (unsigned char)right->items[index];
    }
  }
  // .NET compares two characters at a time, and so may set one against the zero that ends the shorter string.
  bool reads_on = common == 0 || common % 2 == 1;
  int64_t next = reads_on ? (unsigned char)left->items[common] - (unsigned char)right->items[common] : 0;
  return next != 0 ? next : left->length - right->length;
}

// FNV-1a.
uint64_t clef_hash_bytes(const ClefArray *text) {
  uint64_t hash = 14695981039346656037U;
  for (int64_t i = 0; i < text->length; i++) {
    hash = (hash ^ (unsigned char)text->items[i]) * 1099511628211U;
  }
  return hash;
}

ClefArray *clef_string_of_scalar(uint32_t code) {
  static const unsigned char leads[] = {0x00, 0xC0, 0xE0, 0xF0};
  uint32_t scalar = code > LAST_SCALAR || (code >= 0xD800 && code <= 0xDFFF) ? REPLACEMENT : code;
  int extra = (scalar >= 0x80) + (scalar >= 0x800) + (scalar >= 0x10000);
  ClefArray *text = clef_new_array(CLEF_BYTES, extra + 1);
  for (int i = extra; i > 0; i--) {
    text->items[i] = (char)(0x80 | (scalar & 0x3F));
    scalar >>= 6;
  }
  text->items[0] = (char)(leads[extra] | scalar);
  return text;
}

// The byte at `index` is not ASCII.
uint32_t clef_decode_scalar(const ClefArray *text, int64_t index) {
  const unsigned char *bytes = (const unsigned char *)text->items + index;
  int extra = (bytes[0] >= 0xC0) + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
  if (extra == 0 || index + extra >= text->length) {
    return REPLACEMENT;
  }
  uint32_t scalar = bytes[0] & 0x3FU >> extra;
  for (int i = 1; i <= extra; i++) {
    if ((bytes[i] & 0xC0) != 0x80) {
      return REPLACEMENT;
    }
    scalar = scalar << 6 | (bytes[i] & 0x3FU);
  }
  return scalar > LAST_SCALAR ? REPLACEMENT : scalar;
}

// The same tables whatever the user's locale is. A system without them knows only ASCII.
static locale_t unicode(void) {
  static locale_t locale;
  if (!locale) {
    locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
  }
  if (!locale) {
    locale = newlocale(LC_CTYPE_MASK, "C", NULL);
  }
  return locale;
}

bool clef_is_in_class(const ClefArray *name, uint32_t scalar) {
  return iswctype_l(scalar, wctype_l(name->items, unicode()), unicode()) != 0;
}

uint32_t clef_to_upper(uint32_t scalar) { return towupper_l(scalar, unicode()); }

uint32_t clef_to_lower(uint32_t scalar) { return towlower_l(scalar, unicode()); }

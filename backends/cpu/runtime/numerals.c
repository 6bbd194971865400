// The exact conversions between numbers and decimal text.
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "object.h"

enum { ROOM = 72 };

// Writes backwards from `end`, and returns the first digit.
static inline char *write_digits(char *end, uint64_t value, uint64_t radix) {
  do {
    *--end = "0123456789abcdefghijklmnopqrstuvwxyz"[value % radix];
    value /= radix;
  } while (value > 0);
  return end;
}

ClefArray *clef_format_unsigned(uint64_t value, int64_t radix) {
  char room[ROOM];
  char *end = room + ROOM;
  // Division by a constant is much faster.
  const char *start = radix == 10 ? write_digits(end, value, 10) : write_digits(end, value, (uint64_t)radix);
  return clef_new_string(start, (size_t)(end - start));
}

ClefArray *clef_format_signed(int64_t value) {
  char room[ROOM];
  char *start = write_digits(room + ROOM, value < 0 ? -(uint64_t)value : (uint64_t)value, 10);
  if (value < 0) {
    *--start = '-';
  }
  return clef_new_string(start, (size_t)(room + ROOM - start));
}

// `style` is one of printf's letters e, f and g, in either case.
ClefArray *clef_format_real(double value, int64_t precision, uint32_t style) {
  const char format[] = {'%', '.', '*', (char)style, '\0'};
  char room[ROOM];
  int length = snprintf(room, ROOM, format, (int)precision, value);
  if (length < 0) {
    clef_fail(NULL, "the precision of a format is too large");
  }
  if (length < ROOM) {
    return clef_new_string(room, (size_t)length);
  }
  ClefArray *text = clef_new_array(CLEF_BYTES, length);
  (void)snprintf(text->items, (size_t)length + 1, format, (int)precision, value);
  return text;
}

static bool reads_back(const char *text, double value, bool is_single) {
  return is_single ? strtof(text, NULL) == (float)value : strtod(text, NULL) == value;
}

// Turns 1.5E+03 into 1500, if that has at most `limit` digits.
static void spell_out(char *text, long limit) {
  char *end = strstr(text, "E+");
  long count = end ? strtol(end + 2, NULL, 10) + 1 : 0;
  if (!end || count > limit) {
    return;
  }
  char *digits = text + (text[0] == '-');
  if (digits[1] == '.') {
    end--;
    memmove(digits + 1, digits + 2, (size_t)(end - digits - 1));
  }
  memset(end, '0', (size_t)(digits + count - end));
  digits[count] = '\0';
}

// A normal number that needs fewer digits than its type guarantees has the same ones, followed by zeros.
ClefArray *clef_format_shortest(double value, bool is_single) {
  int guaranteed = is_single ? FLT_DIG : DBL_DIG;
  int digits = fabs(value) < (is_single ? FLT_MIN : DBL_MIN) ? 0 : guaranteed - 1;
  char room[ROOM];
  do {
    (void)snprintf(room, ROOM, "%.*G", ++digits, value);
  } while (!reads_back(room, value, is_single));
  spell_out(room, is_single ? FLT_DECIMAL_DIG : DBL_DECIMAL_DIG);
  return clef_new_string(room, strlen(room));
}

double clef_parse_real(const ClefArray *text) { return strtod(text->items, NULL); }

float clef_parse_single(const ClefArray *text) { return strtof(text->items, NULL); }

// TOML's numbers, booleans, dates and times. They are checked, and kept as they are spelled.
#include <ctype.h>
#include <errno.h>
#include <stdlib.h>

#include "toml_reader.h"

static const char decimal_digits[] = "0123456789";

// In a shape, 9 stands for any digit.
static bool has_shape(const char *text, const char *shape) {
  for (; *shape; shape++, text++) {
    if (*shape == '9' ? !isdigit((unsigned char)*text) : *text != *shape) {
      return false;
    }
  }
  return true;
}

// Reads a part of a date or a time, whose shape has been checked.
static int read_field(TomlReader *reader, const char *name, int digit_count, int least, int most) {
  const char *start = reader->cursor;
  int value = 0;
  for (int i = 0; i < digit_count; i++) {
    value = value * 10 + (*reader->cursor++ - '0');
  }
  if (value < least || value > most) {
    toml_fail(reader, start, "the %s must be from %d to %d", name, least, most);
  }
  return value;
}

static void read_date(TomlReader *reader) {
  static const int days[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
  int year = read_field(reader, "year", 4, 0, 9999);
  toml_accept(reader, "-");
  int month = read_field(reader, "month", 2, 1, 12);
  toml_accept(reader, "-");
  bool has_leap_day = month == 2 && year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
  read_field(reader, "day", 2, 1, days[month - 1] + has_leap_day);
}

static void read_hour_and_minute(TomlReader *reader) {
  read_field(reader, "hour", 2, 0, 23);
  toml_accept(reader, ":");
  read_field(reader, "minute", 2, 0, 59);
}

static void read_time(TomlReader *reader) {
  if (!has_shape(reader->cursor, "99:99:99")) {
    toml_fail_expecting(reader, "a time such as 07:32:00");
  }
  read_hour_and_minute(reader);
  toml_accept(reader, ":");
  read_field(reader, "second", 2, 0, 60);
  if (has_shape(reader->cursor, ".9")) {
    reader->cursor += 1 + strspn(reader->cursor + 1, decimal_digits);
  }
}

static void read_date_and_any_time(TomlReader *reader) {
  read_date(reader);
  if (toupper((unsigned char)*reader->cursor) != 'T' && !has_shape(reader->cursor, " 99:")) {
    return;
  }
  reader->cursor++;
  read_time(reader);
  if (has_shape(reader->cursor, "+99:99") || has_shape(reader->cursor, "-99:99")) {
    reader->cursor++;
    read_hour_and_minute(reader);
  } else if (!toml_accept(reader, "Z")) {
    toml_accept(reader, "z");
  }
}

static bool accept_sign(TomlReader *reader) { return toml_accept(reader, "+") || toml_accept(reader, "-"); }

// An underscore must stand between two digits. Returns the digits alone.
static const char *read_digits(TomlReader *reader, const char *digits) {
  PgBuffer plain = {.arena = &reader->context->arena};
  do {
    size_t count = strspn(reader->cursor, digits);
    if (count == 0) {
      toml_fail_expecting(reader, "a digit");
    }
    pg_write(&plain, reader->cursor, count);
    reader->cursor += count;
  } while (toml_accept(reader, "_"));
  return plain.text;
}

static TomlKind check_integer(TomlReader *reader, const char *start, const char *digits, int base) {
  errno = 0;
  unsigned long long magnitude = strtoull(digits, NULL, base);
  if (errno == ERANGE || magnitude > (unsigned long long)INT64_MAX + (*start == '-')) {
    toml_fail(reader, start, "this integer does not fit in 64 bits");
  }
  return TOML_INTEGER;
}

static TomlKind read_decimal(TomlReader *reader, const char *start) {
  const char *whole = read_digits(reader, decimal_digits);
  if (whole[0] == '0' && whole[1]) {
    toml_fail(reader, start, "a number cannot start with a zero");
  }
  bool has_fraction = toml_accept(reader, ".");
  if (has_fraction) {
    read_digits(reader, decimal_digits);
  }
  if (has_fraction && *reader->cursor == '.') {
    toml_fail(reader, start, "a number has at most one point; put a version in quotes");
  }
  bool has_exponent = toml_accept(reader, "e") || toml_accept(reader, "E");
  if (has_exponent) {
    accept_sign(reader);
    read_digits(reader, decimal_digits);
  }
  return has_fraction || has_exponent ? TOML_FLOAT : check_integer(reader, start, whole, 10);
}

static TomlKind read_number(TomlReader *reader) {
  const char *start = reader->cursor;
  if (toml_accept(reader, "0x")) {
    return check_integer(reader, start, read_digits(reader, "0123456789abcdefABCDEF"), 16);
  }
  if (toml_accept(reader, "0o")) {
    return check_integer(reader, start, read_digits(reader, "01234567"), 8);
  }
  if (toml_accept(reader, "0b")) {
    return check_integer(reader, start, read_digits(reader, "01"), 2);
  }
  bool has_sign = accept_sign(reader);
  if (toml_accept(reader, "inf") || toml_accept(reader, "nan")) {
    return TOML_FLOAT;
  }
  if (!has_sign && !isdigit((unsigned char)*start)) {
    toml_fail_expecting(reader, isalpha((unsigned char)*start) ? "a value; text needs quotes" : "a value");
  }
  return read_decimal(reader, start);
}

TomlKind toml_read_scalar(TomlReader *reader) {
  if (toml_accept(reader, "true") || toml_accept(reader, "false")) {
    return TOML_BOOLEAN;
  }
  if (has_shape(reader->cursor, "9999-99-99")) {
    read_date_and_any_time(reader);
    return TOML_DATE_TIME;
  }
  if (has_shape(reader->cursor, "99:")) {
    read_time(reader);
    return TOML_DATE_TIME;
  }
  return read_number(reader);
}

static const char *without_underscores(PgContext *context, const Toml *number) {
  PgBuffer plain = {.arena = &context->arena};
  for (const char *next = number->text->text; *next; next++) {
    pg_write(&plain, next, *next != '_');
  }
  return pg_buffer_text(&plain);
}

int64_t toml_integer(PgContext *context, const Toml *integer) {
  const char *digits = without_underscores(context, integer);
  if (digits[0] != '0' || !digits[1]) {
    return strtoll(digits, NULL, 10);
  }
  int base = digits[1] == 'x' ? 16 : digits[1] == 'o' ? 8 : 2;
  return strtoll(digits + 2, NULL, base);
}

double toml_number(PgContext *context, const Toml *value) {
  if (value->kind == TOML_INTEGER) {
    return (double)toml_integer(context, value);
  }
  if (value->kind == TOML_FLOAT) {
    return strtod(without_underscores(context, value), NULL);
  }
  return value->kind == TOML_BOOLEAN && value->text->text[0] == 't';
}

// Integer arithmetic in passes. It is exact: a result that does not fit is a fault, except under
// `in_range`, which it makes false.
#ifndef PASSGEN_INTEGER_H
#define PASSGEN_INTEGER_H

#include "passgen/build.h"

static inline int64_t pg_exact(PgBuilder *builder, bool has_failed, int64_t result) {
  if (has_failed && builder->range_tests == 0) {
    pg_fault(builder->context, "an integer operation overflows or is undefined");
  }
  builder->is_out_of_range |= has_failed;
  return has_failed ? 0 : result;
}

static inline int64_t pg_add(PgBuilder *builder, int64_t left, int64_t right) {
  int64_t sum;
  bool overflows = __builtin_add_overflow(left, right, &sum);
  return pg_exact(builder, overflows, sum);
}

static inline int64_t pg_subtract(PgBuilder *builder, int64_t left, int64_t right) {
  int64_t difference;
  bool overflows = __builtin_sub_overflow(left, right, &difference);
  return pg_exact(builder, overflows, difference);
}

static inline int64_t pg_multiply(PgBuilder *builder, int64_t left, int64_t right) {
  int64_t product;
  bool overflows = __builtin_mul_overflow(left, right, &product);
  return pg_exact(builder, overflows, product);
}

static inline int64_t pg_divide(PgBuilder *builder, int64_t left, int64_t right) {
  bool fails = right == 0 || (left == INT64_MIN && right == -1);
  return pg_exact(builder, fails, fails ? 0 : left / right);
}

static inline int64_t pg_remainder(PgBuilder *builder, int64_t left, int64_t right) {
  return pg_exact(builder, right == 0, right == 0 || right == -1 ? 0 : left % right);
}

static inline int64_t pg_shift_right(PgBuilder *builder, int64_t value, int64_t count) {
  return pg_exact(builder, count < 0, value >> (count < 0 || count > 63 ? 63 : count));
}

static inline int64_t pg_shift_left(PgBuilder *builder, int64_t value, int64_t count) {
  int64_t result = count < 0 || count > 63 ? 0 : (int64_t)((uint64_t)value << count);
  return pg_exact(builder, count < 0 || (count > 63 ? value != 0 : result >> count != value), result);
}

// The low bits of a value. A width outside 1 to 63 leaves it alone.
static inline int64_t pg_wrap(int64_t value, int64_t width, bool is_signed) {
  int spare = width < 1 || width > 63 ? 0 : (int)(64 - width);
  uint64_t high = (uint64_t)value << spare;
  return is_signed ? (int64_t)high >> spare : (int64_t)(high >> spare);
}

static inline int64_t pg_wrapping_shift(int64_t value, int64_t count) {
  return count > 63 ? 0 : (int64_t)((uint64_t)value << (count < 0 ? 0 : count));
}

// Truncates to the nearest 64-bit integer. NaN gives 0.
static inline int64_t pg_saturate(double value) {
  if (value >= -0x1p63 && value < 0x1p63) {
    return (int64_t)value;
  }
  return value > 0 ? INT64_MAX : value < 0 ? INT64_MIN : 0;
}

#endif

#include "big.h"

#include <ctype.h>
#include <gmp.h>
#include <math.h>
#include <stdlib.h>

enum { DECIMAL = 10, HEXADECIMAL = 16, SMALL_BITS = 62, WORD_BITS = 64 };

static bool is_infinite(Big a) { return a == BIG_INFINITY || a == -BIG_INFINITY; }

static Big with_sign(bool is_negative, Big magnitude) { return is_negative ? -magnitude : magnitude; }

static const PgString *digits_of(Big large) {
  return (PgValue){.integer = llabs(large) - BIG_LEAST_LARGE}.pointer;
}

static void load(mpz_t out, Big a) {
  if (big_is_small(a)) {
    mpz_init_set_si(out, a);
    return;
  }
  mpz_init_set_str(out, digits_of(a)->text, DECIMAL);
  if (a < 0) {
    mpz_neg(out, out);
  }
}

// Clears the number.
static Big store(PgContext *context, mpz_t number) {
  bool is_negative = mpz_sgn(number) < 0;
  size_t bits = mpz_sizeinbase(number, 2);
  Big magnitude = BIG_INFINITY;
  mpz_abs(number, number);
  if (bits <= SMALL_BITS) {
    magnitude = mpz_get_si(number);
  } else if (bits <= BIG_MOST_BITS) {
    char digits[BIG_MOST_BITS];
    magnitude =
        BIG_LEAST_LARGE + pg_pointer(pg_string(context, mpz_get_str(digits, DECIMAL, number))).integer;
  }
  mpz_clear(number);
  return with_sign(is_negative, magnitude);
}

// The second operand is not zero if it divides, nor negative if it counts. Gives false if the result is not
// small.
static bool apply_small(BigOperation operation, int64_t a, int64_t b, Big *result) {
  switch (operation) {
  case BIG_ADD:
    *result = a + b;
    return big_is_small(*result);
  case BIG_MULTIPLY:
    return !__builtin_mul_overflow(a, b, result) && big_is_small(*result);
  case BIG_DIVIDE:
    *result = a / b;
    return true;
  case BIG_REMAINDER:
    *result = a % b;
    return true;
  case BIG_AND:
    *result = a & b;
    return big_is_small(*result);
  case BIG_OR:
    *result = a | b;
    return true;
  case BIG_XOR:
    *result = a ^ b;
    return big_is_small(*result);
  case BIG_SHIFT_LEFT:
    return b < SMALL_BITS && apply_small(BIG_MULTIPLY, a, (int64_t)1 << b, result);
  default:
    *result = a >> (b < SMALL_BITS ? b : SMALL_BITS);
    return true;
  }
}

static Big apply_infinite(BigOperation operation, Big a, Big b) {
  bool is_negative = (a < 0) != (b < 0);
  switch (operation) {
  case BIG_ADD:
    return is_infinite(a) ? a : b;
  case BIG_MULTIPLY:
    return a == 0 || b == 0 ? 0 : with_sign(is_negative, BIG_INFINITY);
  case BIG_DIVIDE:
    return is_infinite(a) ? with_sign(is_negative, BIG_INFINITY) : 0;
  case BIG_SHIFT_LEFT:
    return a == 0 ? 0 : with_sign(a < 0, BIG_INFINITY);
  default:
    return is_infinite(a) ? a : -(a < 0);
  }
}

static Big apply_large(PgContext *context, BigOperation operation, Big a, Big b) {
  static void (*const functions[])(mpz_ptr, mpz_srcptr, mpz_srcptr) = {
      [BIG_ADD] = mpz_add, [BIG_MULTIPLY] = mpz_mul, [BIG_DIVIDE] = mpz_tdiv_q, [BIG_REMAINDER] = mpz_tdiv_r,
      [BIG_AND] = mpz_and, [BIG_OR] = mpz_ior,       [BIG_XOR] = mpz_xor};
  mpz_t left;
  load(left, a);
  if (operation >= BIG_SHIFT_LEFT) {
    (operation == BIG_SHIFT_LEFT ? mpz_mul_2exp : mpz_fdiv_q_2exp)(left, left, (mp_bitcnt_t)b);
  } else {
    mpz_t right;
    load(right, b);
    functions[operation](left, left, right);
    mpz_clear(right);
  }
  return store(context, left);
}

Big big_apply(PgContext *context, BigOperation operation, Big a, Big b) {
  bool shifts = operation >= BIG_SHIFT_LEFT;
  if (b == 0 && operation == BIG_DIVIDE) {
    return 0;
  }
  if ((b == 0 && operation == BIG_REMAINDER) || (shifts && b <= 0)) {
    return a;
  }
  Big result;
  if (big_is_small(a) && big_is_small(b) && apply_small(operation, a, b, &result)) {
    return result;
  }
  if (is_infinite(a) || is_infinite(b) || (shifts && b > BIG_MOST_BITS)) {
    return apply_infinite(operation, a, b);
  }
  return apply_large(context, operation, a, b);
}

Big big_wrap(PgContext *context, Big a, int64_t width, bool is_signed) {
  if (big_is_small(a) && width > 0 && width < SMALL_BITS) {
    uint64_t high = (uint64_t)a << (WORD_BITS - width);
    return is_signed ? (int64_t)high >> (WORD_BITS - width) : (int64_t)(high >> (WORD_BITS - width));
  }
  mpz_t number;
  load(number, a);
  mpz_fdiv_r_2exp(number, number, (mp_bitcnt_t)width);
  if (is_signed && width > 0 && mpz_tstbit(number, (mp_bitcnt_t)width - 1)) {
    mpz_cdiv_r_2exp(number, number, (mp_bitcnt_t)width);
  }
  return store(context, number);
}

bool big_is_less(Big a, Big b) {
  if (big_is_small(a) || big_is_small(b) || is_infinite(a) || is_infinite(b) || (a < 0) != (b < 0)) {
    return a < b;
  }
  const PgString *first = digits_of(a < 0 ? b : a);
  const PgString *second = digits_of(a < 0 ? a : b);
  return first->length == second->length ? strcmp(first->text, second->text) < 0
                                         : first->length < second->length;
}

int64_t big_length(Big a) {
  if (big_is_small(a)) {
    return a == 0 ? 0 : WORD_BITS - __builtin_clzll((uint64_t)llabs(a));
  }
  if (is_infinite(a)) {
    return BIG_MOST_BITS + 1;
  }
  mpz_t number;
  load(number, a);
  size_t bits = mpz_sizeinbase(number, 2);
  mpz_clear(number);
  return (int64_t)bits;
}

Big big_of_integer(PgContext *context, int64_t value) {
  if (big_is_small(value)) {
    return value;
  }
  mpz_t number;
  mpz_init_set_si(number, value);
  return store(context, number);
}

Big big_of_real(PgContext *context, double value) {
  if (!isfinite(value)) {
    return isnan(value) ? 0 : with_sign(value < 0, BIG_INFINITY);
  }
  mpz_t number;
  mpz_init_set_d(number, value);
  return store(context, number);
}

double big_to_real(Big a) {
  if (big_is_small(a)) {
    return (double)a;
  }
  return copysign(is_infinite(a) ? INFINITY : strtod(digits_of(a)->text, NULL), (double)a);
}

bool big_parse(PgContext *context, const char *text, Big *result) {
  bool is_negative = *text == '-';
  text += is_negative;
  if (strcmp(text, "inf") == 0) {
    *result = with_sign(is_negative, BIG_INFINITY);
    return true;
  }
  int prefix = text[0] == '0' ? tolower((unsigned char)text[1]) : 0;
  int radix = prefix == 'x' ? HEXADECIMAL : prefix == 'b' ? 2 : DECIMAL;
  text += radix == DECIMAL ? 0 : 2;
  mpz_t number;
  bool is_numeral =
      mpz_init_set_str(number, text, radix) == 0 && !text[strspn(text, "0123456789abcdefABCDEF")];
  *result = with_sign(is_negative, store(context, number));
  return is_numeral;
}

const PgString *big_text(PgContext *context, Big a, int radix) {
  if (is_infinite(a)) {
    return pg_string(context, a < 0 ? "-inf" : "inf");
  }
  char digits[BIG_MOST_BITS + 2];
  mpz_t number;
  load(number, a);
  mpz_get_str(digits, radix, number);
  mpz_clear(number);
  return pg_string(context, digits);
}

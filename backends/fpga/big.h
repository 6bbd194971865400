// Integers of any size, and the two infinities, each in one word.
#ifndef FPGA_BIG_H
#define FPGA_BIG_H

#include "passgen/context.h"

// A number nearer zero than 2^62 is itself. Any other is 2^62 plus the address of its interned digits, with
// its sign. So equal numbers are equal words, and `-` and comparisons with small numbers work as they are.
typedef int64_t Big;

#define BIG_INFINITY INT64_MAX
#define BIG_LEAST_LARGE ((int64_t)1 << 62)

// A result with more bits than this is infinite.
enum { BIG_MOST_BITS = 4096 };

typedef enum {
  BIG_ADD,
  BIG_MULTIPLY,
  BIG_DIVIDE, // toward zero. Dividing by zero gives 0, and leaves the dividend as the remainder.
  BIG_REMAINDER,
  BIG_AND,
  BIG_OR,
  BIG_XOR,
  BIG_SHIFT_LEFT, // a negative count shifts by 0
  BIG_SHIFT_RIGHT,
} BigOperation;

static inline bool big_is_small(Big a) { return a > -BIG_LEAST_LARGE && a < BIG_LEAST_LARGE; }

// Only sums, products, quotients and shifts take an infinity.
Big big_apply(PgContext *context, BigOperation operation, Big a, Big b);
Big big_wrap(PgContext *context, Big a, int64_t width, bool is_signed);
bool big_is_less(Big a, Big b);
// The number of bits in a magnitude.
int64_t big_length(Big a);

Big big_of_integer(PgContext *context, int64_t value);
Big big_of_real(PgContext *context, double value); // truncates
double big_to_real(Big a);
// Reads decimal, `0x` and `0b` numerals, `inf` and `-inf`.
bool big_parse(PgContext *context, const char *text, Big *result);
const PgString *big_text(PgContext *context, Big a, int radix);

#endif

// Exact integers as formulas. Each result is wide enough to hold every value that it can have.
#include "formula.h"

static int larger(int left, int right) { return left > right ? left : right; }

static const Formula *operation(int width, const char *over_integers, const char *over_bits,
                                const Formula *left, const Formula *right) {
  return smt_make((Formula){FORMULA_INTEGER, width, {over_integers, over_bits}, .parts = {left, right}});
}

static const Formula *constant(int64_t value, int width) {
  unsigned long long magnitude = value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
  return smt_make((Formula){FORMULA_INTEGER,
                            width,
                            {format(value < 0 ? "(- %llu)" : "%llu", magnitude),
                             format(value < 0 ? "(bvneg (_ bv%llu %d))" : "(_ bv%llu %d)", magnitude, width)},
                            .is_known = true,
                            .known = value,
                            .is_natural = value >= 0});
}

const Formula *smt_integer(int64_t value) { return constant(value, 64 - __builtin_clrsbll(value)); }

static const char *decimal_power(int exponent) {
  int length = exponent / 3 + 1;
  char *digits = (char *)format("%0*d", length, 0);
  for (int doubling = 0; doubling <= exponent; doubling++) {
    int carry = doubling == 0;
    for (int i = length - 1; i >= 0; i--) {
      int digit = (digits[i] - '0') * 2 + carry;
      digits[i] = (char)('0' + digit % 10);
      carry = digit / 10;
    }
  }
  return digits + strspn(digits, "0");
}

const char *smt_decimal_power(int exponent) {
  static const char *known[512];
  if (exponent >= (int)(sizeof known / sizeof *known)) {
    return decimal_power(exponent);
  }
  known[exponent] = known[exponent] ? known[exponent] : decimal_power(exponent);
  return known[exponent];
}

const Formula *smt_power_of_two(int exponent) {
  if (exponent < 63) {
    return smt_integer(INT64_C(1) << exponent);
  }
  const char *digits = smt_decimal_power(exponent);
  return operation(exponent + 2, digits, format("(_ bv%s %d)", digits, exponent + 2), NULL, NULL);
}

const Formula *smt_widen(const Formula *value, int width) {
  if (value->kind != FORMULA_INTEGER || value->width >= width) {
    return value;
  }
  return value->is_known
             ? constant(value->known, width)
             : operation(width, "$0", format("((_ sign_extend %d) $0)", width - value->width), value, NULL);
}

static bool surely_fits(const Formula *value, int width, bool is_signed) {
  return !value->is_unbounded &&
         (is_signed ? value->width <= width : value->is_natural && value->width <= width + 1);
}

const Formula *smt_wrap(const Formula *value, int width, bool is_signed) {
  if (surely_fits(value, width, is_signed)) {
    return value;
  }
  if (value->is_known && width < 64) {
    uint64_t high = (uint64_t)value->known << (64 - width);
    return smt_integer(is_signed ? (int64_t)high >> (64 - width) : (int64_t)(high >> (64 - width)));
  }
  if (value->is_wrapped && value->wrapped_width >= width) {
    return smt_wrap(value->parts[0], width, is_signed);
  }
  const char *modulus = smt_decimal_power(width);
  const char *half = smt_decimal_power(width - 1);
  const char *low = value->width < width ? format("((_ sign_extend %d) $0)", width - value->width)
                                         : format("((_ extract %d 0) $0)", width - 1);
  return smt_make((Formula){
      FORMULA_INTEGER,
      width + !is_signed,
      {is_signed ? format("(- (mod (+ $0 %s) %s) %s)", half, modulus, half) : format("(mod $0 %s)", modulus),
       is_signed ? low : format("(concat #b0 %s)", low)},
      .parts = {value},
      .is_wrapped = true,
      .wrapped_width = width,
      .is_natural = !is_signed});
}

const Formula *smt_fits(const Formula *value, int width, bool is_signed) {
  if (surely_fits(value, width, is_signed)) {
    return smt_truth(true);
  }
  const Formula *limit = smt_power_of_two(width - is_signed);
  const Formula *least = is_signed ? smt_arithmetic('-', smt_integer(0), limit) : smt_integer(0);
  return smt_and(smt_not(smt_less(value, least)), smt_less(value, limit));
}

// Widths and signs choose paths through a rule, so arithmetic on them must give known values.
static const Formula *folded(char symbol, int64_t left, int64_t right) {
  int64_t result = 0;
  bool has_failed = false;
  switch (symbol) {
  case '+':
    has_failed = __builtin_add_overflow(left, right, &result);
    break;
  case '-':
    has_failed = __builtin_sub_overflow(left, right, &result);
    break;
  case '*':
    has_failed = __builtin_mul_overflow(left, right, &result);
    break;
  case '/':
  case '%':
    has_failed = right <= 0;
    result = has_failed ? 0 : symbol == '/' ? left / right : left % right;
    break;
  default:
    result = symbol == '&' ? left & right : symbol == '|' ? left | right : left ^ right;
  }
  return has_failed ? NULL : smt_integer(result);
}

static bool is_low_mask(const Formula *value) {
  return value->is_known && value->known > 0 && ((uint64_t)value->known & ((uint64_t)value->known + 1)) == 0;
}

const Formula *smt_arithmetic(char symbol, const Formula *left, const Formula *right) {
  static const struct {
    char symbol;
    const char *over_integers;
    const char *over_bits;
  } operators[] = {
      {'+', "(+ $0 $1)", "(bvadd $0 $1)"},
      {'-', "(- $0 $1)", "(bvsub $0 $1)"},
      {'*', "(* $0 $1)", "(bvmul $0 $1)"},
      {'/', "(ite (= $1 0) 0 (ite (>= $0 0) (div $0 $1) (- (div (- $0) $1))))",
       "(ite (= $1 (bvsub $1 $1)) $1 (bvsdiv $0 $1))"},
      {'%', "(ite (= $1 0) $0 (ite (>= $0 0) (mod $0 $1) (- (mod (- $0) $1))))", "(bvsrem $0 $1)"},
      {'&', NULL, "(bvand $0 $1)"},
      {'|', NULL, "(bvor $0 $1)"},
      {'^', NULL, "(bvxor $0 $1)"},
  };
  const Formula *known = left->is_known && right->is_known ? folded(symbol, left->known, right->known) : NULL;
  if (known) {
    return known;
  }
  if (symbol == '&' && is_low_mask(right)) {
    return smt_wrap(left, __builtin_popcountll((uint64_t)right->known), false);
  }
  int index = 0;
  while (operators[index].symbol != symbol) {
    index++;
  }
  int width = symbol == '*' ? left->width + right->width
                            : larger(left->width, right->width) + (strchr("+-/", symbol) != NULL);
  return smt_make((Formula){FORMULA_INTEGER,
                            width,
                            {operators[index].over_integers, operators[index].over_bits},
                            .parts = {smt_widen(left, width), smt_widen(right, width)},
                            .has_division = strchr("/%", symbol) && !right->is_known});
}

const Formula *smt_less(const Formula *left, const Formula *right) {
  if (left->is_known && right->is_known) {
    return smt_truth(left->known < right->known);
  }
  int width = larger(left->width, right->width);
  return smt_make((Formula){FORMULA_BOOL,
                            0,
                            {"(< $0 $1)", "(bvslt $0 $1)"},
                            .parts = {smt_widen(left, width), smt_widen(right, width)}});
}

// The count, brought between 0 and the limit, as a bit-vector of exactly the width.
static const Formula *clamped(const Formula *count, int limit, int width) {
  const Formula *most = smt_integer(limit);
  if (!count->is_natural) {
    count = smt_if(smt_less(count, smt_integer(0)), smt_integer(0), count);
  }
  count = smt_if(smt_less(most, count), most, count);
  return smt_widen(smt_wrap(count, most->width, true), width);
}

const Formula *smt_shift_left(const Formula *value, const Formula *count, int limit) {
  int width = value->width + limit + 1;
  count = clamped(count, limit, width);
  return count->is_known ? smt_arithmetic('*', value, smt_power_of_two((int)count->known))
                         : operation(width, NULL, "(bvshl $0 $1)", smt_widen(value, width), count);
}

const Formula *smt_shift_right(const Formula *value, const Formula *count) {
  int width = larger(value->width, 4);
  const Formula *places = clamped(count, width, width);
  if (value->is_known && places->is_known) {
    return smt_integer(value->known >> (places->known < 63 ? places->known : 63));
  }
  bool is_division = count->is_known && count->known == places->known;
  return operation(width, is_division ? format("(div $0 %s)", smt_decimal_power((int)count->known)) : NULL,
                   "(bvashr $0 $1)", smt_widen(value, width), places);
}

const Formula *smt_trailing_zeros(const Formula *value, int width) {
  const Formula *count = smt_integer(0);
  for (int zeros = 1; zeros <= width; zeros++) {
    count = smt_if(smt_identical(smt_wrap(value, zeros, false), smt_integer(0)), smt_integer(zeros), count);
  }
  return count;
}

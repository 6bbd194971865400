// IEEE 754 floats as formulas, rounding to the nearest with ties to even.
#include "formula.h"

static const char widening[] = "((_ to_fp 11 53) RNE $0)";

static const Formula *operation(FormulaKind kind, int width, const char *text, const Formula *left,
                                const Formula *right) {
  return smt_make((Formula){kind, width, {NULL, text}, .parts = {left, right}});
}

const Formula *smt_float(double value) {
  unsigned long long bits;
  memcpy(&bits, &value, sizeof bits);
  return operation(FORMULA_FLOAT, 64, format("((_ to_fp 11 53) #x%016llx)", bits), NULL, NULL);
}

static bool is_widened(const Formula *value) {
  return value->text[THEORY_BITS] == widening && value->parts[0]->kind == FORMULA_FLOAT;
}

const Formula *smt_round(const Formula *value, int width) {
  if (value->kind == FORMULA_FLOAT && value->width == width) {
    return value;
  }
  // Widening is exact, so narrowing undoes it.
  if (is_widened(value)) {
    return value->parts[0];
  }
  // The solver converts no integer that is narrower than this.
  const int least_width = 16;
  const char *text = width == 64 ? widening : "((_ to_fp 8 24) RNE $0)";
  return operation(FORMULA_FLOAT, width, text, smt_widen(value, least_width), NULL);
}

const Formula *smt_float_negate(const Formula *value) {
  return operation(FORMULA_FLOAT, value->width, "(fp.neg $0)", value, NULL);
}

const Formula *smt_float_arithmetic(char symbol, const Formula *left, const Formula *right) {
  // IEEE 754 makes these two commute, which the solver would take minutes to find out from their circuits.
  if (strchr("+*", symbol) && left->digest.halves[0] > right->digest.halves[0]) {
    return smt_float_arithmetic(symbol, right, left);
  }
  const char *text = symbol == '+'   ? "(fp.add RNE $0 $1)"
                     : symbol == '-' ? "(fp.sub RNE $0 $1)"
                     : symbol == '*' ? "(fp.mul RNE $0 $1)"
                                     : "(fp.div RNE $0 $1)";
  return operation(FORMULA_FLOAT, left->width, text, left, right);
}

const Formula *smt_is_nan(const Formula *value) {
  return operation(FORMULA_BOOL, 0, "(fp.isNaN $0)", value, NULL);
}

static const Formula *least_integer(int width, bool is_signed) {
  return is_signed ? smt_arithmetic('-', smt_integer(0), smt_power_of_two(width - 1)) : smt_integer(0);
}

static const Formula *bound(const Formula *value, int exponent) {
  double power = 1;
  for (int i = 0; i < exponent; i++) {
    power *= 2;
  }
  return smt_round(smt_float(power), value->width);
}

const Formula *smt_float_fits(const Formula *value, int width, bool is_signed) {
  const Formula *limit = bound(value, width - is_signed);
  const Formula *least = is_signed ? smt_float_negate(limit) : smt_round(smt_float(0), value->width);
  return smt_and(smt_compare(">=", value, least), smt_compare("<", value, limit));
}

const Formula *smt_saturate(const Formula *value, int width, bool is_signed) {
  const Formula *whole =
      operation(FORMULA_INTEGER, width + 1, format("((_ fp.to_sbv %d) RTZ $0)", width + 1), value, NULL);
  const Formula *most = smt_arithmetic('-', smt_power_of_two(width - is_signed), smt_integer(1));
  const Formula *is_high = smt_compare(">=", value, bound(value, width - is_signed));
  const Formula *end =
      smt_if(is_high, most, smt_if(smt_is_nan(value), smt_integer(0), least_integer(width, is_signed)));
  return smt_wrap(smt_if(smt_float_fits(value, width, is_signed), whole, end), width, is_signed);
}

const Formula *smt_compare(const char *symbol, const Formula *left, const Formula *right) {
  if (*symbol == '>') {
    return smt_compare(symbol[1] ? "<=" : "<", right, left);
  }
  if (is_widened(left) && is_widened(right)) {
    return smt_compare(symbol, left->parts[0], right->parts[0]);
  }
  if (*symbol == '!') {
    return smt_not(smt_compare("==", left, right));
  }
  if (left->kind == FORMULA_FLOAT) {
    const char *text = *symbol == '=' ? "(fp.eq $0 $1)" : symbol[1] ? "(fp.leq $0 $1)" : "(fp.lt $0 $1)";
    return operation(FORMULA_BOOL, 0, text, left, right);
  }
  if (*symbol == '=') {
    return smt_identical(left, right);
  }
  return symbol[1] ? smt_not(smt_less(right, left)) : smt_less(left, right);
}

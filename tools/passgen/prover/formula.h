// Formulas over truth values, exact integers and IEEE floats, and the solver that decides them.
//
// Integers never wrap unless `smt_wrap` says so. Each knows a width that holds it, so one formula
// can be put to the solver either over its integers or over bit-vectors that are too wide to wrap.
#ifndef PASSGEN_PROVER_FORMULA_H
#define PASSGEN_PROVER_FORMULA_H

#include "support.h"

typedef enum { FORMULA_BOOL, FORMULA_INTEGER, FORMULA_FLOAT } FormulaKind;
typedef enum { THEORY_INTEGERS, THEORY_BITS, THEORY_COUNT } Theory;

typedef struct Digest {
  uint64_t halves[2];
} Digest;

typedef struct Formula {
  FormulaKind kind;
  int width; // of a float, or of an integer in two's complement
  // SMT-LIB, in which $0 is the first part. NULL if the theory cannot say it.
  const char *text[THEORY_COUNT];
  const struct Formula *parts[3];
  bool is_variable;
  bool is_unbounded; // over the integers, it may exceed its width
  bool is_known;
  int64_t known;
  bool is_wrapped; // it is its first part, wrapped to `wrapped_width` bits
  int wrapped_width;
  bool is_natural; // never negative

  // Summaries of the whole formula.
  bool needs_bits;
  bool has_wrapping;
  bool has_division; // by an unknown
  bool has_floats;
  Digest digest;
} Formula;
typedef VECTOR(const Formula) Formulas;

// formula.c
const Formula *smt_make(Formula formula);
bool smt_is_same(const Formula *left, const Formula *right);
const Formula *smt_variable(int number, FormulaKind kind, int width, bool is_unbounded);
const Formula *smt_truth(bool value);
bool smt_is(const Formula *formula, bool value);
const Formula *smt_not(const Formula *formula);
const Formula *smt_and(const Formula *left, const Formula *right);
const Formula *smt_or(const Formula *left, const Formula *right);
const Formula *smt_if(const Formula *condition, const Formula *yes, const Formula *no);
// Identity, so that 0.0 and -0.0 differ and NaN is NaN.
const Formula *smt_identical(const Formula *left, const Formula *right);
// A script that asserts the goal, and names each of `shown` s0, s1 and so on.
const char *smt_script(const Formula *goal, Formulas shown, Theory theory);

// integer.c
const Formula *smt_integer(int64_t value);
const Formula *smt_power_of_two(int exponent);
const char *smt_decimal_power(int exponent);
const Formula *smt_widen(const Formula *value, int width);
const Formula *smt_wrap(const Formula *value, int width, bool is_signed);
const Formula *smt_fits(const Formula *value, int width, bool is_signed);
// One of + - * / % & | ^. Division truncates; over zero, the quotient is 0 and the remainder the dividend.
const Formula *smt_arithmetic(char symbol, const Formula *left, const Formula *right);
const Formula *smt_less(const Formula *left, const Formula *right);
// A count below 0 shifts by 0, and one above the limit by the limit.
const Formula *smt_shift_left(const Formula *value, const Formula *count, int limit);
const Formula *smt_shift_right(const Formula *value, const Formula *count);
const Formula *smt_trailing_zeros(const Formula *value, int width);

// float.c
const Formula *smt_float(double value);
// Rounds an integer or a float to the nearest float of the width.
const Formula *smt_round(const Formula *value, int width);
const Formula *smt_float_negate(const Formula *value);
const Formula *smt_float_arithmetic(char symbol, const Formula *left, const Formula *right);
const Formula *smt_is_nan(const Formula *value);
const Formula *smt_float_fits(const Formula *value, int width, bool is_signed);
// Truncates to the nearest integer of the width. NaN gives 0.
const Formula *smt_saturate(const Formula *value, int width, bool is_signed);
// One of == != < <= > >=, on two integers or, as IEEE 754 has it, on two floats.
const Formula *smt_compare(const char *symbol, const Formula *left, const Formula *right);

// solver.c
typedef enum { ANSWER_IMPOSSIBLE, ANSWER_POSSIBLE, ANSWER_UNKNOWN } Answer;
void solver_open_cache(const char *path);
void solver_save_cache(void);
Answer solver_decide(const Formula *goal);
// The values of `shown` in some case where the goal holds, or none if no case is found.
Strings solver_example(const Formula *goal, Formulas shown);

#endif

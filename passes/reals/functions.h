// What the functions of the C maths library give over an interval.
#ifndef PASSES_REALS_FUNCTIONS_H
#define PASSES_REALS_FUNCTIONS_H

typedef struct {
  double low;
  double high;
} Interval;

// Only `pow` and `atan2` have a second operand. An end that is not known is infinite or NaN.
Interval image_of(const char *function, Interval first, Interval second);

#endif

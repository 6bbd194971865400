#include "functions.h"

#include <math.h>
#include <stdbool.h>
#include <string.h>

static const double pi = 3.141592653589793;
static const Interval everything = {-INFINITY, INFINITY};

// Each rises or falls over the whole of its domain.
static const struct {
  const char *name;
  double (*compute)(double);
  Interval domain;
} monotone[] = {
    {"sqrt", sqrt, {0, INFINITY}},
    {"log", log, {0, INFINITY}},
    {"log10", log10, {0, INFINITY}},
    {"exp", exp, {-INFINITY, INFINITY}},
    {"asin", asin, {-1, 1}},
    {"acos", acos, {-1, 1}},
    {"atan", atan, {-INFINITY, INFINITY}},
    {"sinh", sinh, {-INFINITY, INFINITY}},
    {"tanh", tanh, {-INFINITY, INFINITY}},
    {"floor", floor, {-INFINITY, INFINITY}},
    {"ceil", ceil, {-INFINITY, INFINITY}},
    {"rint", rint, {-INFINITY, INFINITY}},
    {"trunc", trunc, {-INFINITY, INFINITY}},
};

static Interval spanning(double a, double b) { return (Interval){fmin(a, b), fmax(a, b)}; }

static Interval magnitudes(Interval x) {
  return (Interval){fmax(0, fmax(x.low, -x.high)), fmax(-x.low, x.high)};
}

// Whether the interval holds `phase` plus some multiple of `period`.
static bool passes(Interval x, double phase, double period) {
  return x.low < x.high && ceil((x.low - phase) / period) <= floor((x.high - phase) / period);
}

static Interval wave(double (*compute)(double), double crest, Interval x) {
  Interval ends = spanning(compute(x.low), compute(x.high));
  return (Interval){passes(x, crest + pi, 2 * pi) ? -1 : ends.low, passes(x, crest, 2 * pi) ? 1 : ends.high};
}

static Interval power(Interval base, Interval exponent) {
  bool is_whole = exponent.low == exponent.high && exponent.low == trunc(exponent.low);
  if (is_whole && fmod(exponent.low, 2) == 0) {
    base = magnitudes(base);
  } else if (base.low < 0 && !(is_whole && (exponent.low > 0 || base.high < 0))) {
    return everything;
  }
  Interval first = spanning(pow(base.low, exponent.low), pow(base.low, exponent.high));
  Interval last = spanning(pow(base.high, exponent.low), pow(base.high, exponent.high));
  return (Interval){fmin(first.low, last.low), fmax(first.high, last.high)};
}

Interval image_of(const char *function, Interval first, Interval second) {
  for (size_t i = 0; i < sizeof monotone / sizeof *monotone; i++) {
    if (strcmp(function, monotone[i].name) == 0) {
      return spanning(monotone[i].compute(fmax(first.low, monotone[i].domain.low)),
                      monotone[i].compute(fmin(first.high, monotone[i].domain.high)));
    }
  }
  if (strcmp(function, "sin") == 0) {
    return wave(sin, pi / 2, first);
  }
  if (strcmp(function, "cos") == 0) {
    return wave(cos, 0, first);
  }
  if (strcmp(function, "tan") == 0) {
    return passes(first, pi / 2, pi) ? everything : spanning(tan(first.low), tan(first.high));
  }
  if (strcmp(function, "cosh") == 0) {
    return spanning(cosh(magnitudes(first).low), cosh(magnitudes(first).high));
  }
  if (strcmp(function, "atan2") == 0) {
    return (Interval){-pi, pi};
  }
  return strcmp(function, "pow") == 0 ? power(first, second) : everything;
}

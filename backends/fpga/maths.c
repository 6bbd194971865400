#include "maths.h"

#include <math.h>
#include <string.h>

double apply_maths(const char *name, double a, double b) {
  static const struct {
    const char *name;
    double (*unary)(double);
    double (*binary)(double, double);
  } functions[] = {
      {"sqrt", sqrt, NULL},   {"cbrt", cbrt, NULL}, {"exp", exp, NULL},     {"log", log, NULL},
      {"log10", log10, NULL}, {"log2", log2, NULL}, {"sin", sin, NULL},     {"cos", cos, NULL},
      {"tan", tan, NULL},     {"asin", asin, NULL}, {"acos", acos, NULL},   {"atan", atan, NULL},
      {"sinh", sinh, NULL},   {"cosh", cosh, NULL}, {"tanh", tanh, NULL},   {"floor", floor, NULL},
      {"ceil", ceil, NULL},   {"rint", rint, NULL}, {"trunc", trunc, NULL}, {"pow", NULL, pow},
      {"atan2", NULL, atan2}, {"fmod", NULL, fmod},
  };
  for (size_t i = 0; i < sizeof functions / sizeof *functions; i++) {
    if (strcmp(functions[i].name, name) == 0) {
      return functions[i].unary ? functions[i].unary(a) : functions[i].binary(a, b);
    }
  }
  return NAN;
}

#include "numbers.h"

#include <float.h>
#include <math.h>

typedef struct {
  const char *name;
  double (*wide)(double);
  float (*narrow)(float);
} Function;

static const Function functions[] = {
    {"sqrt", sqrt, sqrtf},    {"exp", exp, expf},       {"log", log, logf},    {"log10", log10, log10f},
    {"sin", sin, sinf},       {"cos", cos, cosf},       {"tan", tan, tanf},    {"asin", asin, asinf},
    {"acos", acos, acosf},    {"atan", atan, atanf},    {"sinh", sinh, sinhf}, {"cosh", cosh, coshf},
    {"tanh", tanh, tanhf},    {"floor", floor, floorf}, {"ceil", ceil, ceilf}, {"rint", rint, rintf},
    {"trunc", trunc, truncf},
};

static double compute_unary(const char *name, bool is_narrow, double a) {
  for (size_t i = 0; i < sizeof functions / sizeof *functions; i++) {
    if (strcmp(name, functions[i].name) == 0) {
      return is_narrow ? functions[i].narrow((float)a) : functions[i].wide(a);
    }
  }
  return strcmp(name, "neg") == 0 ? -a : a;
}

// For the five operators, rounding a double result again gives what a float operation would.
static double compute_binary(const char *name, bool is_narrow, double a, double b) {
  if (strcmp(name, "pow") == 0) {
    return is_narrow ? powf((float)a, (float)b) : pow(a, b);
  }
  if (strcmp(name, "atan2") == 0) {
    return is_narrow ? atan2f((float)a, (float)b) : atan2(a, b);
  }
  if (strcmp(name, "add") == 0 || strcmp(name, "sub") == 0) {
    return name[0] == 'a' ? a + b : a - b;
  }
  if (strcmp(name, "mul") == 0 || strcmp(name, "div") == 0) {
    return name[0] == 'm' ? a * b : a / b;
  }
  return fmod(a, b);
}

double compute_real(const char *name, int64_t bits, const PgList *operands) {
  double first = operands->items[0].real;
  double result = operands->count == 1 ? compute_unary(name, bits == 32, first)
                                       : compute_binary(name, bits == 32, first, operands->items[1].real);
  return bits == 32 ? (float)result : result;
}

double real_of_integer(int64_t integer, int64_t bits) {
  return bits == 32 ? (float)integer : (double)integer;
}

double real_beside(double value, int64_t bits, int64_t places) {
  float direction = places < 0 ? -INFINITY : INFINITY;
  for (int64_t i = 0; i < llabs(places); i++) {
    value = bits == 32 ? nextafterf((float)value, direction) : nextafter(value, direction);
  }
  return value;
}

double real_of_text(const PgString *text) {
  char *end = NULL;
  long double value = strtold(text->text, &end);
  value = *end == '/' ? value / strtold(end + 1, NULL) : value;
  return isfinite(value) && value > 1.5L * DBL_MAX ? NAN : (double)value;
}

enum { LONGEST_DECIMAL = 32 };

// As `%e` writes it.
static void write_shortest(char *digits, double value, int64_t bits) {
  for (int precision = 0; precision < DBL_DECIMAL_DIG; precision++) {
    snprintf(digits, LONGEST_DECIMAL, "%.*e", precision, value);
    if ((bits == 32 ? strtof(digits, NULL) : strtod(digits, NULL)) == value) {
      return;
    }
  }
}

static int digits_after_point(const char *digits) {
  const char *point = strchr(digits, '.');
  return point ? (int)strcspn(point + 1, "e") : 0;
}

static int exponent_in(const char *digits) { return (int)strtol(strchr(digits, 'e') + 1, NULL, 10); }

// Without an exponent.
static void write_plainly(PgBuffer *out, const char *digits) {
  int exponent = exponent_in(digits);
  int count = digits_after_point(digits) + 1;
  for (int place = exponent < 0 ? 0 : exponent; place >= -1 || exponent - place < count; place--) {
    int index = exponent - place;
    pg_printf(out, "%c%s", index < 0 || index >= count ? '0' : digits[index + (index > 0)], place ? "" : ".");
  }
}

const PgString *shortest_decimal(PgContext *context, double value, int64_t bits) {
  if (isnan(value)) {
    return pg_string(context, "nan");
  }
  PgBuffer text = {.arena = &context->arena};
  char digits[LONGEST_DECIMAL];
  pg_puts(&text, signbit(value) ? "-" : "");
  write_shortest(digits, fabs(value), bits);
  if (isinf(value)) {
    pg_puts(&text, "infinity");
  } else if (abs(exponent_in(digits)) > DBL_DIG / 2) {
    pg_puts(&text, digits);
  } else {
    write_plainly(&text, digits);
  }
  return pg_string(context, text.text);
}

const PgString *exact_fraction(PgContext *context, double value) {
  if (!isfinite(value)) {
    return pg_string(context, isnan(value) ? "NaN" : value > 0 ? "infinity" : "(- infinity)");
  }
  // Every float has a decimal that ends, and the C library prints all of it.
  PgBuffer digits = {.arena = &context->arena};
  pg_printf(&digits, "%.*f", DBL_MANT_DIG - DBL_MIN_EXP, fabs(value));
  size_t length = digits.length;
  while (digits.text[length - 1] == '0' && digits.text[length - 2] != '.') {
    length--;
  }
  PgBuffer text = {.arena = &context->arena};
  pg_printf(&text, value < 0 ? "(- %.*s)" : "%.*s", (int)length, digits.text);
  return pg_string(context, text.text);
}

const PgString *written_fraction(PgContext *context, double value, int64_t bits) {
  char digits[LONGEST_DECIMAL];
  PgBuffer text = {.arena = &context->arena};
  write_shortest(digits, fabs(value), bits);
  pg_puts(&text, value < 0 ? "(- " : "");
  write_plainly(&text, digits);
  pg_puts(&text, value < 0 ? ")" : "");
  return pg_string(context, text.text);
}

// In every format, the bits of the positive values are in the order of those values. So all follows from
// decoding.
#include "formats.h"

#include <math.h>
#include <string.h>

// Wide enough for the midpoint of two doubles.
typedef long double Wide;

// A posit's pattern of spacings repeats after four binades, and one gap can be four wide.
enum { TELLING_BINADES = 8 };

RealFormat real_format(const char *family, int64_t bits, int64_t fraction_bits) {
  RealFamily found = REAL_BINARY;
  while (strcmp(real_family_names[found], family) != 0) {
    found++;
  }
  return (RealFormat){.family = found, .bits = (int)bits, .fraction_bits = (int)fraction_bits};
}

static int exponent_bits(RealFormat binary) { return binary.bits == 16 ? 5 : binary.bits == 32 ? 8 : 11; }

static int stored_digits(RealFormat binary) { return binary.bits - 1 - exponent_bits(binary); }

static Wide decode_binary(RealFormat format, uint64_t bits) {
  int digits = stored_digits(format);
  int exponent = (int)(bits >> digits);
  uint64_t hidden = UINT64_C(1) << digits;
  int bias = (1 << (exponent_bits(format) - 1)) - 1;
  return exponent == 0 ? ldexpl(bits, 1 - bias - digits)
                       : ldexpl(hidden + (bits % hidden), exponent - bias - digits);
}

static Wide decode_posit(int size, uint64_t bits) {
  if (bits == 0) {
    return 0;
  }
  uint64_t rest = bits << (65 - size);
  bool is_large = rest >> 63;
  int run = __builtin_clzll(is_large ? ~rest : rest);
  rest <<= run + 1;
  int exponent = (4 * (is_large ? run - 1 : -run)) + (int)(rest >> 62);
  return ldexpl(1 + ldexpl(rest << 2, -64), exponent);
}

static Wide decode(RealFormat format, uint64_t bits) {
  if (format.family == REAL_FIXED) {
    return ldexpl(bits, -format.fraction_bits);
  }
  return format.family == REAL_POSIT ? decode_posit(format.bits, bits) : decode_binary(format, bits);
}

// The last magnitude that anything rounds to. That is infinity, maxpos, or the least fixed-point value.
static uint64_t last_bits(RealFormat format) {
  uint64_t sign = UINT64_C(1) << (format.bits - 1);
  if (format.family == REAL_BINARY) {
    return sign - (UINT64_C(1) << stored_digits(format));
  }
  return format.family == REAL_POSIT ? sign - 1 : sign;
}

double real_least(RealFormat format) { return (double)decode(format, 1); }

double real_greatest(RealFormat format) {
  return (double)decode(format, last_bits(format) - (format.family != REAL_POSIT));
}

static Wide smallest_normal(RealFormat format) {
  return decode(format, format.family == REAL_BINARY ? UINT64_C(1) << stored_digits(format) : 1);
}

// The greatest value that is at most `magnitude`.
static uint64_t bits_below(RealFormat format, Wide magnitude) {
  uint64_t bits = 0;
  for (uint64_t bit = UINT64_C(1) << (format.bits - 1); bit != 0; bit >>= 1) {
    if ((bits | bit) <= last_bits(format) && decode(format, bits | bit) <= magnitude) {
      bits |= bit;
    }
  }
  return bits;
}

// Where rounding changes from `bits` to the next. For posits that is a value of the format with one more bit.
static Wide boundary_after(RealFormat format, uint64_t bits) {
  if (format.family == REAL_POSIT) {
    return bits == 0 ? 0 : decode_posit(format.bits + 1, (2 * bits) + 1);
  }
  return (decode(format, bits) + decode(format, bits + 1)) / 2;
}

static uint64_t rounded(RealFormat format, Wide magnitude) {
  uint64_t bits = bits_below(format, magnitude);
  if (bits == last_bits(format)) {
    return bits;
  }
  Wide boundary = boundary_after(format, bits);
  return bits + (magnitude > boundary || (magnitude == boundary && bits % 2 == 1));
}

int64_t real_encode(RealFormat format, double value) {
  int64_t sign = INT64_C(1) << (format.bits - 1);
  int64_t magnitude = (int64_t)rounded(format, fabs(value));
  if (format.family == REAL_BINARY) {
    return (isnan(value) ? sign - 1 : magnitude) + (signbit(value) ? sign : 0);
  }
  if (format.family == REAL_POSIT && !isfinite(value)) {
    return -sign;
  }
  return value < 0 ? -magnitude : magnitude - (magnitude == sign);
}

static Wide error_of(RealFormat format, Wide magnitude, uint64_t bits) {
  return fabsl(magnitude - decode(format, bits)) / fmaxl(magnitude, smallest_normal(format));
}

// On either side of the two boundaries that follow `start`, as far as they are between the ends.
static Wide worst_after(RealFormat format, Wide start, Wide least, Wide most) {
  Wide worst = 0;
  uint64_t first = bits_below(format, start);
  for (uint64_t bits = first; bits <= first + 1 && bits < last_bits(format); bits++) {
    Wide boundary = boundary_after(format, bits);
    if (least < boundary && boundary <= most) {
      worst = fmaxl(worst, error_of(format, boundary, bits));
    }
    if (least <= boundary && boundary < most) {
      worst = fmaxl(worst, error_of(format, boundary, bits + 1));
    }
  }
  return worst;
}

// Within a binade the first boundary is the worst, and the binades are worst towards the ends of a range.
double real_worst_error(RealFormat format, double low, double high) {
  Wide least = fmax(0, fmax(low, -high));
  Wide most = fmax(-low, high);
  Wide worst =
      fmaxl(error_of(format, least, rounded(format, least)), error_of(format, most, rounded(format, most)));
  if (least < most) {
    worst = fmaxl(worst, worst_after(format, least, least, most));
    int first = ilogbl(fmaxl(least, smallest_normal(format)));
    for (int i = 0; i <= TELLING_BINADES; i++) {
      worst = fmaxl(worst, worst_after(format, ldexpl(1, first + i), least, most));
      worst = fmaxl(worst, worst_after(format, ldexpl(1, ilogbl(most) - i), least, most));
    }
  }
  return (double)worst;
}

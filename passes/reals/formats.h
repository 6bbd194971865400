// The values of each format of reals, and how far rounding to them can be out.
#ifndef PASSES_REALS_FORMATS_H
#define PASSES_REALS_FORMATS_H

#include "passes/platform/platform.h"

// `family` is spelled as in a platform file. The point of a fixed format may lie outside its bits.
RealFormat real_format(const char *family, int64_t bits, int64_t fraction_bits);

double real_least(RealFormat format); // positive value
double real_greatest(RealFormat format);

// The bits of the rounded value: signed for posits and fixed point, and unsigned for binary16 and 32.
int64_t real_encode(RealFormat format, double value);

// The least upper bound of |x - round(x)| / max(|x|, smallest normal) over a range that the format covers.
double real_worst_error(RealFormat format, double low, double high);

#endif

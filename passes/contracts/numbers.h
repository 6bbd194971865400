// Floats, as the machine computes them and as a solver or a programmer reads them.
#ifndef PASSES_CONTRACTS_NUMBERS_H
#define PASSES_CONTRACTS_NUMBERS_H

#include <stdlib.h>

#include "passgen/context.h"

// The name is "add", "sub", "mul", "div", "rem", "neg", "convert", or that of a function of the C library.
double compute_real(const char *name, int64_t bits, const PgList *operands);
double real_of_integer(int64_t integer, int64_t bits);
// The float that is this many places above the value, or below it if `places` is negative.
double real_beside(double value, int64_t bits, int64_t places);
// Of a solver's model, where NaN and the infinities are the large numbers that proofs/lemmas/floats.smt2
// gives.
double real_of_text(const PgString *text);

// The fewest digits that read back as the value.
const PgString *shortest_decimal(PgContext *context, double value, int64_t bits);
// In SMT-LIB: the value itself, and the number that its shortest decimal spells.
const PgString *exact_fraction(PgContext *context, double value);
const PgString *written_fraction(PgContext *context, double value, int64_t bits);

#endif

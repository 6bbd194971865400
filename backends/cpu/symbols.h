// What the witness needs to know about the object file: its symbols, and the bytes of its numbers.
#ifndef CPU_SYMBOLS_H
#define CPU_SYMBOLS_H

#include "passgen/generated.h"

// Whether the run time, or a function that LLVM may call unasked, could have this name.
bool cpu_is_reserved_symbol(const char *name);
// The name with an underscore for each punctuation mark, so that it means nothing to an assembler.
const PgString *cpu_plain_name(PgContext *context, const PgString *name);
const PgString *cpu_integer_bytes(PgContext *context, int64_t value, int64_t size);
int64_t cpu_real_bits(double value, int64_t size);

#endif

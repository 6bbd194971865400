// What the witness needs to know about C and the run-time library.
#ifndef CPU_SYMBOLS_H
#define CPU_SYMBOLS_H

#include "passgen/context.h"

// Whether the run-time library has this name, or LLVM may call or recognise a C function of this name.
bool cpu_is_reserved_symbol(const char *name);
// `file:line`, as a stop reports it.
const PgString *cpu_file_and_line(PgContext *context, PgPosition position);
// The bytes of a string object that is never freed.
const PgString *cpu_string_image(PgContext *context, const PgString *text);

#endif

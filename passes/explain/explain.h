// `clefc explain`: what the compiler has settled about each binding.
#ifndef PASSES_EXPLAIN_EXPLAIN_H
#define PASSES_EXPLAIN_EXPLAIN_H

#include "passgen/context.h"
#include "passgen/driver.h"

// Compiles the installed sources and prints the report to standard output. Returns an exit status.
int explain_program(PgContext *context, PgDriver *driver, bool as_json);

#endif

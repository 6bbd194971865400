// Validates the range analysis of one program with Z3.
#ifndef BACKENDS_SMT_SMT_H
#define BACKENDS_SMT_SMT_H

#include "passgen/context.h"
#include "passgen/driver.h"

// Call this before a pipeline runs. Under --verify-each or --record, Z3 then decides every obligation, and
// one that is not proved is a fault. If `script` is not NULL, the obligations are appended to it in SMT-LIB.
void smt_watch_ranges(PgContext *context, PgDriver *driver, PgBuffer *script);

#endif

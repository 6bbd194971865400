// Asks Z3 for what a proof of a contract needs beyond a verdict: a model, or the facts that conflict.
#ifndef PASSES_CONTRACTS_PROVER_H
#define PASSES_CONTRACTS_PROVER_H

#include "passgen/context.h"

typedef struct Prover Prover;

Prover *prover_open(PgContext *context);
void prover_close(Prover *prover);

// The script declares and asserts. `effort` is in Z3's own units of work, so that an answer does not depend
// on the machine. Gives "unsat" or "unknown"; or "sat", and then a name and a value for each constant.
const PgList *prover_check(Prover *prover, const PgString *script, int64_t effort);
// Some of the named Booleans that cannot all be true, from which none can be left out; or all of them, if Z3
// cannot tell.
const PgList *prover_core(PgContext *context, const PgString *script, const PgList *names, int64_t effort);

#endif

// The ends of dual pairs in MLIR, which are calls with the attribute `clef.pair`.
#ifndef BACKENDS_MLIR_PAIRS_H
#define BACKENDS_MLIR_PAIRS_H

#include <mlir-c/IR.h>

#include "passgen/context.h"

// A line for each end, in order: its function, its role and its pair. NULL if the module has none.
const PgString *list_pair_ends(PgContext *context, MlirModule module);
// It is a fault if the MLIR step of this name has lost, copied, moved or rejoined any of those ends.
void check_pair_ends(PgContext *context, MlirModule module, const PgString *ends, const char *step);
// Erases the ends, which have no effect at run time.
void consume_pair_ends(PgContext *context, MlirModule module);

#endif

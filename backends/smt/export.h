// Builds obligations in MLIR's smt dialect, and has MLIR write them in SMT-LIB.
#ifndef BACKENDS_SMT_EXPORT_H
#define BACKENDS_SMT_EXPORT_H

#include "Smt.h"
#include "dialect.h"

// The text has one check-sat for each Prove, in order, which is `unsat` if the goal holds.
const char *export_problem(PgContext *context, MlirContext mlir, Smt_Problem problem, bool is_incremental);

#endif

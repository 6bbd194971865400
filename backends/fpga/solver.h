// Builds a query in MLIR's smt dialect, and has Z3 decide it.
#ifndef FPGA_SOLVER_H
#define FPGA_SOLVER_H

#include "passgen/node.h"

typedef struct Solver Solver;

Solver *solver_open(PgContext *context);
// Takes NULL too.
void solver_close(Solver *solver);
// Whether the facts imply the goal. A claim of the compiler's own is worth more patience than a search.
bool solver_proves(Solver *solver, const PgNode *query, bool is_patient);
// Adds a query that was proved to the build's log of obligations, if one is kept. Returns whether one is.
bool solver_record(Solver *solver, const PgNode *query);

#endif

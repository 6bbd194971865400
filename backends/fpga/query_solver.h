// Builds a query in MLIR's smt dialect, and has Z3 decide it.
#ifndef FPGA_QUERY_SOLVER_H
#define FPGA_QUERY_SOLVER_H

#include "passgen/node.h"

typedef struct QuerySolver QuerySolver;

QuerySolver *query_solver_open(PgContext *context);
void query_solver_close(QuerySolver *solver);
// Whether the facts imply the goal. A claim of the compiler's own is worth more patience than a search.
bool query_solver_proves(QuerySolver *solver, const PgNode *query, bool is_patient);
// Adds a query that was proved to the build's log of obligations, if one is kept.
void query_solver_record(QuerySolver *solver, const PgNode *query);

#endif

// Puts SMT-LIB text to Z3.
#ifndef CLEF_SOLVER_H
#define CLEF_SOLVER_H

#include "passgen/context.h"

typedef struct Solver Solver;

// Z3 is slow to start, so that waits for the first script.
Solver *new_solver(PgContext *context);
// Gives what the script prints, or Z3's complaint. Nothing that it declares or asserts outlives it. `effort`
// limits each check-sat, in Z3's own units, so that a verdict does not depend on the machine.
const char *solve(Solver *solver, const char *script, int64_t effort);
// The same, with Z3's strongest tactics, which it cannot use inside a push. It is much slower to start.
const char *solve_afresh(Solver *solver, const char *script, int64_t effort);
void close_solver(Solver *solver);

#endif

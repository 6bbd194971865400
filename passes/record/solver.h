// Puts SMT-LIB text to Z3. Every use of Z3 in clefc starts here.
#ifndef CLEF_SOLVER_H
#define CLEF_SOLVER_H

#include "passgen/context.h"

typedef struct Solver Solver;

typedef struct SolverLimits {
  int64_t effort;   // in Z3's own units of work, so that a verdict does not depend on the machine
  int milliseconds; // since Z3 does not count some of its work on polynomials; 0 for no limit
} SolverLimits;

// Z3 is slow to start, so that waits until it is first needed.
Solver *new_solver(PgContext *context);
// Stops Z3. It starts again if the solver is used again.
void close_solver(Solver *solver);

// Gives what the script prints, or Z3's complaint. Nothing that it declares or asserts outlives it. `effort`
// limits each check-sat.
const char *solve(Solver *solver, const char *script, int64_t effort);
// The same, with Z3's strongest tactics, which it cannot use inside a push. It is much slower to start.
const char *solve_afresh(Solver *solver, const char *script, int64_t effort);
// As `solve`, but the effort is for the whole script, and Z3 is not stopped after a complaint.
const char *solve_within(Solver *solver, const char *script, SolverLimits limits);

// A Z3_context, for what text cannot ask. An error in it sets its error code, and stops nothing.
struct _Z3_context *solver_z3(Solver *solver); // NOLINT(bugprone-reserved-identifier): Z3's name

#endif

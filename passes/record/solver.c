#include "solver.h"

#include <inttypes.h>
#include <z3.h>

enum { QUICK_MILLISECONDS = 10000, PATIENT_MILLISECONDS = 120000 };

struct Solver {
  PgContext *context;
  Z3_context z3; // NULL while Z3 is stopped
};

Solver *new_solver(PgContext *context) {
  Solver *solver = pg_allocate(&context->arena, sizeof *solver);
  solver->context = context;
  return solver;
}

Z3_context solver_z3(Solver *solver) {
  if (!solver->z3) {
    solver->z3 = Z3_mk_context(NULL);
    Z3_set_error_handler(solver->z3, NULL);
  }
  return solver->z3;
}

void close_solver(Solver *solver) {
  if (solver->z3) {
    Z3_del_context(solver->z3);
    solver->z3 = NULL;
  }
}

// Z3 charges all the work inside a push to the limit that was set before it.
typedef enum { NO_SCOPE, LIMITS_INSIDE_SCOPE, LIMITS_AROUND_SCOPE } Scoping;

static void set_limits(PgBuffer *query, SolverLimits limits) {
  pg_printf(query, "(set-option :rlimit %" PRId64 ")\n(set-option :timeout %d)\n", limits.effort,
            limits.milliseconds);
}

// The options are global, so they are put back afterwards.
static const char *evaluate(Solver *solver, const char *script, SolverLimits limits, Scoping scoping) {
  PgBuffer query = {.arena = &solver->context->arena};
  pg_puts(&query, scoping == LIMITS_INSIDE_SCOPE ? "(push 1)\n" : "");
  set_limits(&query, limits);
  pg_puts(&query, scoping == LIMITS_AROUND_SCOPE ? "(push 1)\n" : "");
  pg_printf(&query, "%s\n", script);
  set_limits(&query, (SolverLimits){0});
  pg_puts(&query, scoping == NO_SCOPE ? "" : "(pop 1)\n");
  return pg_string(solver->context, Z3_eval_smtlib2_string(solver_z3(solver), query.text))->text;
}

const char *solve(Solver *solver, const char *script, int64_t effort) {
  const char *answers =
      evaluate(solver, script, (SolverLimits){effort, QUICK_MILLISECONDS}, LIMITS_INSIDE_SCOPE);
  if (Z3_get_error_code(solver->z3) != Z3_OK) {
    close_solver(solver); // what the script declared may still be there
  }
  return answers;
}

const char *solve_afresh(Solver *solver, const char *script, int64_t effort) {
  close_solver(solver);
  const char *answers = evaluate(solver, script, (SolverLimits){effort, PATIENT_MILLISECONDS}, NO_SCOPE);
  close_solver(solver);
  return answers;
}

const char *solve_within(Solver *solver, const char *script, SolverLimits limits) {
  return evaluate(solver, script, limits, LIMITS_AROUND_SCOPE);
}

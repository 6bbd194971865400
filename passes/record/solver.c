#include "solver.h"

#include <inttypes.h>
#include <z3.h>

struct Solver {
  PgContext *context;
  Z3_context z3;
};

Solver *new_solver(PgContext *context) {
  Solver *solver = pg_allocate(&context->arena, sizeof *solver);
  solver->context = context;
  return solver;
}

// Z3 does not count some of its work on polynomials, so each goal also has a time limit.
enum { QUICK_MILLISECONDS = 10000, PATIENT_MILLISECONDS = 120000 };

static const char *evaluate(Solver *solver, const char *script, int64_t effort, int milliseconds,
                            bool is_scoped) {
  if (!solver->z3) {
    solver->z3 = Z3_mk_context(NULL);
    Z3_set_error_handler(solver->z3, NULL);
  }
  PgBuffer query = {.arena = &solver->context->arena};
  pg_printf(&query, "%s(set-option :rlimit %" PRId64 ")\n(set-option :timeout %d)\n%s\n",
            is_scoped ? "(push 1)\n" : "", effort, milliseconds, script);
  pg_printf(&query, "(set-option :rlimit 0)\n(set-option :timeout 0)\n%s", is_scoped ? "(pop 1)\n" : "");
  const char *answers = pg_string(solver->context, Z3_eval_smtlib2_string(solver->z3, query.text))->text;
  if (!is_scoped || Z3_get_error_code(solver->z3) != Z3_OK) {
    close_solver(solver); // what the script declared may still be there
  }
  return answers;
}

const char *solve(Solver *solver, const char *script, int64_t effort) {
  return evaluate(solver, script, effort, QUICK_MILLISECONDS, true);
}

const char *solve_afresh(Solver *solver, const char *script, int64_t effort) {
  close_solver(solver);
  return evaluate(solver, script, effort, PATIENT_MILLISECONDS, false);
}

void close_solver(Solver *solver) {
  if (solver->z3) {
    Z3_del_context(solver->z3);
    solver->z3 = NULL;
  }
}

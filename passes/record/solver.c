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

const char *solve(Solver *solver, const char *script, int64_t effort) {
  if (!solver->z3) {
    solver->z3 = Z3_mk_context(NULL);
    Z3_set_error_handler(solver->z3, NULL);
  }
  PgBuffer query = {.arena = &solver->context->arena};
  pg_printf(&query, "(push 1)\n(set-option :rlimit %" PRId64 ")\n%s\n(set-option :rlimit 0)\n(pop 1)\n",
            effort, script);
  const char *answers = pg_string(solver->context, Z3_eval_smtlib2_string(solver->z3, query.text))->text;
  if (Z3_get_error_code(solver->z3) != Z3_OK) {
    close_solver(solver); // its scopes may be out of step
  }
  return answers;
}

void close_solver(Solver *solver) {
  if (solver->z3) {
    Z3_del_context(solver->z3);
    solver->z3 = NULL;
  }
}

// Has Z3 decide a program's obligations, or writes them down.
#include "smt.h"

#include "export.h"
#include "passes.h"
#include "passes/record/obligations.h"
#include "passes/record/solver.h"

// For all the goals of one function.
static const SolverLimits limits = {.effort = 20000000};

typedef struct {
  PgContext *context;
  PgBuffer *script;
  MlirContext mlir;
  Solver *solver;
} Session;

static bool has_goals(const PgList *commands) {
  for (int64_t i = 0; i < commands->count; i++) {
    uint16_t tag = pg_node((Smt_Command)commands->items[i].pointer)->tag;
    if (tag == Smt_Prove_TAG || tag == Smt_Scope_TAG) {
      return true;
    }
  }
  return false;
}

// Takes one line of the answers for each goal, and returns the rest. `last` is the goal before these.
static const char *demand_proofs(PgContext *context, const PgList *commands, const char *answers,
                                 Obligation *last) {
  static const char proved[] = "unsat\n";
  for (int64_t i = 0; i < commands->count; i++) {
    Smt_Command command = commands->items[i].pointer;
    if (pg_node(command)->tag == Smt_Scope_TAG) {
      answers = demand_proofs(context, Smt_Scope_commands(command), answers, last);
    } else if (pg_node(command)->tag == Smt_Prove_TAG) {
      if (strncmp(answers, proved, strlen(proved)) != 0) {
        context->pass = "infer_ranges";
        context->position = pg_node(command)->position;
        pg_fault(context, "Z3 does not prove that %s: it answers %.*s", Smt_Prove_claim(command)->text,
                 (int)strcspn(answers, "\n"), answers);
      }
      answers += strlen(proved);
      last->claim = Smt_Prove_claim(command)->text;
      last->position = pg_node(command)->position;
      last->goal++;
      log_obligation(context, *last);
    }
  }
  return answers;
}

static void decide(Session *session, Smt_Problem problem) {
  const char *commands = export_problem(session->context, session->mlir, problem, true);
  const char *answers = solve_within(session->solver, commands, limits);
  if (strstr(answers, "(error")) {
    pg_fault(session->context, "Z3 refuses the obligations: %s", answers);
  }
  PgBuffer script = {.arena = &session->context->arena};
  pg_printf(&script, "(push 1)\n%s(pop 1)\n", commands);
  Obligation goal = {.tier = 2,
                     .verdict = VERDICT_PROVED,
                     .trusted = "Z3, state_obligations",
                     .replay = REPLAY_SMTLIB,
                     .script = script.text,
                     .step = "infer_ranges"};
  demand_proofs(session->context, Smt_Problem_commands(problem), answers, &goal);
}

static void write_down(Session *session, Smt_Problem problem) {
  const char *title = Smt_Problem_title(problem)->text;
  pg_printf(session->script, "\n; %.*s\n%s(reset)\n", (int)strcspn(title, "\r\n"), title,
            export_problem(session->context, session->mlir, problem, false));
}

static void for_each_problem(Session *session, const PgNode *script, void (*act)(Session *, Smt_Problem)) {
  const PgList *problems = Smt_Script_problems((Smt_Script)script);
  for (int64_t i = 0; i < problems->count; i++) {
    Smt_Problem problem = problems->items[i].pointer;
    if (has_goals(Smt_Problem_commands(problem))) {
      act(session, problem);
    }
  }
}

static bool must_decide(const Session *session, const PgDriver *driver) {
  return pg_driver_verifies_each(driver) || is_recording(session->context);
}

static void state_obligations(PgDriver *driver, const PgNode *ranged, void *data) {
  const Session *session = data;
  if (session->script || must_decide(session, driver)) {
    pg_run_pipeline(driver, &pipeline_obligations, ranged);
  }
}

static void discharge(PgDriver *driver, const PgNode *script, void *data) {
  Session *session = data;
  const PgNode *merged =
      session->script ? pg_run_pipeline(driver, &pipeline_merged_obligations, script) : NULL;
  pg_begin_step(driver, "smt");
  session->mlir = new_smt_context();
  if (must_decide(session, driver)) {
    for_each_problem(session, script, decide);
  }
  if (merged) {
    pg_printf(session->script, "; One query for each function. `unsat` means that its ranges are right.\n");
    for_each_problem(session, merged, write_down);
  }
  close_solver(session->solver);
  mlirContextDestroy(session->mlir);
  pg_end_step(driver);
}

void smt_watch_ranges(PgContext *context, PgDriver *driver, PgBuffer *script) {
  Session *session = pg_allocate(&context->arena, sizeof *session);
  *session = (Session){.context = context, .script = script, .solver = new_solver(context)};
  pg_driver_observe(driver, "infer_ranges", state_obligations, session);
  pg_driver_observe(driver, "state_obligations", discharge, session);
}

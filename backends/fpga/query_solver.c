#include "query_solver.h"

#include <mlir-c/BuiltinAttributes.h>
#include <mlir-c/Dialect/SMT.h>

#include "Queries.h"
#include "backends/smt/dialect.h"
#include "passes/record/obligations.h"
#include "passes/record/solver.h"

static const SolverLimits hasty = {.effort = 2000000, .milliseconds = 20000};
static const SolverLimits patient = {.effort = 20000000, .milliseconds = 20000};

struct QuerySolver {
  PgContext *context;
  Solver *z3;
  SmtBuilder builder;
  PgTable *values; // terms, to MLIR's values
};

QuerySolver *query_solver_open(PgContext *context) {
  QuerySolver *solver = pg_allocate(&context->arena, sizeof *solver);
  *solver = (QuerySolver){.context = context, .z3 = new_solver(context), .builder.mlir = new_smt_context()};
  return solver;
}

void query_solver_close(QuerySolver *solver) {
  close_solver(solver->z3);
  mlirContextDestroy(solver->builder.mlir);
}

static MlirType type_of(const QuerySolver *solver, Queries_Sort sort) {
  MlirContext mlir = solver->builder.mlir;
  switch (pg_node(sort)->tag) {
  case Queries_Booleans_TAG:
    return mlirSMTTypeGetBool(mlir);
  case Queries_Integers_TAG:
    return mlirSMTTypeGetInt(mlir);
  default:
    return mlirSMTTypeGetBitVector(mlir, (int32_t)Queries_Vectors_width(sort));
  }
}

// The C API makes no attribute wider than 64 bits, so these are parsed.
static MlirValue build_numeral(QuerySolver *solver, Queries_Term term) {
  Queries_Sort sort = Queries_Numeral_sort(term);
  const PgString *digits = Queries_Numeral_digits(term);
  bool is_vector = pg_node(sort)->tag == Queries_Vectors_TAG;
  PgBuffer text = {.arena = &solver->context->arena};
  if (is_vector) {
    pg_printf(&text, "#smt.bv<%s> : !smt.bv<%d>", digits->text, (int)Queries_Vectors_width(sort));
  } else {
    pg_printf(&text, "%s : i%zu", digits->text, (4 * digits->length) + 1);
  }
  MlirOperationState state = smt_begin(&solver->builder, is_vector ? "smt.bv.constant" : "smt.int.constant");
  smt_add_attribute(&solver->builder, &state, "value",
                    mlirAttributeParseGet(solver->builder.mlir, mlir_text(text.text)));
  return smt_finish(&solver->builder, &state, type_of(solver, sort));
}

static MlirValue build_term(QuerySolver *solver, Queries_Term term);

static MlirValue *build_terms(QuerySolver *solver, const PgList *terms) {
  MlirValue *values = pg_allocate(&solver->context->arena, (size_t)terms->count * sizeof *values);
  for (int64_t i = 0; i < terms->count; i++) {
    values[i] = build_term(solver, terms->items[i].pointer);
  }
  return values;
}

static MlirValue build_formula(QuerySolver *solver, Queries_Term term) {
  SmtBuilder *builder = &solver->builder;
  const char *name = Queries_Formula_operation(term)->text;
  const char *predicate = Queries_Formula_predicate(term)->text;
  const PgList *operands = Queries_Formula_operands(term);
  const MlirValue *values = build_terms(solver, operands);
  if (strcmp(name, "smt.and") == 0 || strcmp(name, "smt.or") == 0) {
    return smt_connect(builder, strcmp(name, "smt.and") == 0, operands->count, values);
  }
  MlirOperationState state = smt_begin(builder, name);
  mlirOperationStateAddOperands(&state, operands->count, values);
  if (*predicate) {
    bool is_of_vectors = strcmp(name, "smt.bv.cmp") == 0;
    smt_add_attribute(builder, &state, "pred",
                      (is_of_vectors ? mlirSMTAttrGetBVCmpPredicate
                                     : mlirSMTAttrGetIntPredicate)(builder->mlir, mlir_text(predicate)));
  }
  return smt_finish(builder, &state, mlirSMTTypeGetBool(builder->mlir));
}

static MlirValue build_new_term(QuerySolver *solver, Queries_Term term) {
  switch (pg_node(term)->tag) {
  case Queries_Unknown_TAG:
    return smt_declare(&solver->builder, solver->context, Queries_Unknown_x(term),
                       type_of(solver, Queries_Unknown_sort(term)));
  case Queries_Numeral_TAG:
    return build_numeral(solver, term);
  case Queries_Formula_TAG:
    return build_formula(solver, term);
  default: {
    const PgList *operands = Queries_Operation_operands(term);
    return smt_apply(&solver->builder, Queries_Operation_operation(term)->text,
                     type_of(solver, Queries_Operation_sort(term)), operands->count,
                     build_terms(solver, operands));
  }
  }
}

static MlirValue build_term(QuerySolver *solver, Queries_Term term) {
  MlirValue value = {pg_table_get(solver->values, term)};
  if (!value.ptr) {
    value = build_new_term(solver, term);
    pg_table_put(solver->values, term, value.ptr);
  }
  return value;
}

static const char *script_of(QuerySolver *solver, Queries_Query query) {
  SmtBuilder *builder = &solver->builder;
  solver->values = pg_table(&solver->context->arena, NULL);
  *builder = (SmtBuilder){.mlir = builder->mlir, .block = mlirBlockCreate(0, NULL, NULL)};
  const PgList *facts = Queries_Query_facts(query);
  for (int64_t i = 0; i < facts->count; i++) {
    smt_assert(builder, build_term(solver, facts->items[i].pointer));
  }
  MlirValue goal = build_term(solver, Queries_Query_goal(query));
  smt_assert(builder, smt_apply(builder, "smt.not", mlirSMTTypeGetBool(builder->mlir), 1, &goal));
  smt_check(builder);
  const char *script = smt_export(builder, solver->context);
  if (!script) {
    pg_fault(solver->context, "MLIR refuses the obligation that %s", Queries_Query_claim(query)->text);
  }
  return script;
}

bool query_solver_proves(QuerySolver *solver, const PgNode *query, bool is_patient) {
  const char *script = script_of(solver, (Queries_Query)query);
  const char *answer = solve_within(solver->z3, script, is_patient ? patient : hasty);
  if (strstr(answer, "(error") && !strstr(answer, "resource limit") && !strstr(answer, "canceled")) {
    pg_fault(solver->context, "Z3 refuses an obligation: %s", answer);
  }
  return strcmp(answer, "unsat\n") == 0;
}

void query_solver_record(QuerySolver *solver, const PgNode *query) {
  if (is_recording(solver->context)) {
    log_obligation(solver->context, (Obligation){.claim = Queries_Query_claim((Queries_Query)query)->text,
                                                 .position = query->position,
                                                 .tier = 2,
                                                 .verdict = VERDICT_PROVED,
                                                 .trusted = "Z3",
                                                 .replay = REPLAY_SMTLIB,
                                                 .script = script_of(solver, (Queries_Query)query)});
  }
}

#include "prover.h"

#include <z3.h>

#include "passes/record/solver.h"

enum { MOST_MILLISECONDS = 20000, DIGITS_OF_A_ROOT = 20 };

struct Prover {
  PgContext *context;
  Solver *solver;
};

Prover *prover_open(PgContext *context) {
  Prover *prover = pg_allocate(&context->arena, sizeof *prover);
  *prover = (Prover){context, new_solver(context)};
  return prover;
}

void prover_close(Prover *prover) { close_solver(prover->solver); }

static Z3_solver load(const Prover *prover, const PgString *script, int64_t effort) {
  Z3_context z3 = solver_z3(prover->solver);
  Z3_solver loaded = Z3_mk_solver(z3);
  Z3_solver_inc_ref(z3, loaded);
  Z3_params limits = Z3_mk_params(z3);
  Z3_params_inc_ref(z3, limits);
  Z3_params_set_uint(z3, limits, Z3_mk_string_symbol(z3, "rlimit"), (unsigned)effort);
  Z3_params_set_uint(z3, limits, Z3_mk_string_symbol(z3, "timeout"), MOST_MILLISECONDS);
  Z3_solver_set_params(z3, loaded, limits);
  Z3_params_dec_ref(z3, limits);
  Z3_solver_from_string(z3, loaded, script->text);
  if (Z3_get_error_code(z3) != Z3_OK) {
    pg_fault(prover->context, "Z3 refuses a question: %s", Z3_get_error_msg(z3, Z3_get_error_code(z3)));
  }
  return loaded;
}

// A bit-vector is read as signed.
static const char *text_of(Z3_context z3, Z3_ast value) {
  switch (Z3_get_sort_kind(z3, Z3_get_sort(z3, value))) {
  case Z3_BOOL_SORT:
    return Z3_get_bool_value(z3, value) == Z3_L_TRUE ? "true" : "false";
  case Z3_BV_SORT:
    return Z3_get_numeral_string(z3, Z3_simplify(z3, Z3_mk_bv2int(z3, value, true)));
  default:
    if (Z3_is_algebraic_number(z3, value)) {
      return Z3_get_numeral_decimal_string(z3, value, DIGITS_OF_A_ROOT);
    }
    return Z3_is_numeral_ast(z3, value) ? Z3_get_numeral_string(z3, value) : "?";
  }
}

static const PgList *with_text(const Prover *prover, const PgList *list, const char *text) {
  return pg_list_append(prover->context, list, pg_pointer(pg_string(prover->context, text)));
}

static const char *name_of(Z3_context z3, Z3_func_decl constant) {
  return Z3_get_symbol_string(z3, Z3_get_decl_name(z3, constant));
}

static const PgList *with_model(const Prover *prover, const PgList *list, Z3_solver loaded) {
  Z3_context z3 = solver_z3(prover->solver);
  Z3_model model = Z3_solver_get_model(z3, loaded);
  Z3_model_inc_ref(z3, model);
  for (unsigned i = 0; i < Z3_model_get_num_consts(z3, model); i++) {
    Z3_func_decl constant = Z3_model_get_const_decl(z3, model, i);
    list = with_text(prover, list, name_of(z3, constant));
    list = with_text(prover, list, text_of(z3, Z3_model_get_const_interp(z3, model, constant)));
  }
  Z3_model_dec_ref(z3, model);
  return list;
}

const PgList *prover_check(Prover *prover, const PgString *script, int64_t effort) {
  Z3_solver loaded = load(prover, script, effort);
  Z3_lbool verdict = Z3_solver_check(solver_z3(prover->solver), loaded);
  const PgList *answer = verdict == Z3_L_TRUE
                             ? with_model(prover, with_text(prover, &pg_empty_list, "sat"), loaded)
                             : with_text(prover, &pg_empty_list, verdict == Z3_L_FALSE ? "unsat" : "unknown");
  Z3_solver_dec_ref(solver_z3(prover->solver), loaded);
  return answer;
}

// NULL unless the names are shown to conflict.
static const PgList *conflict_among(const Prover *prover, Z3_solver loaded, const PgList *names) {
  Z3_context z3 = solver_z3(prover->solver);
  Z3_ast *literals = pg_allocate(&prover->context->arena, (size_t)(names->count + 1) * sizeof(Z3_ast));
  for (int64_t i = 0; i < names->count; i++) {
    const PgString *name = names->items[i].pointer;
    literals[i] = Z3_mk_const(z3, Z3_mk_string_symbol(z3, name->text), Z3_mk_bool_sort(z3));
  }
  if (Z3_solver_check_assumptions(z3, loaded, (unsigned)names->count, literals) != Z3_L_FALSE) {
    return NULL;
  }
  Z3_ast_vector core = Z3_solver_get_unsat_core(z3, loaded);
  Z3_ast_vector_inc_ref(z3, core);
  const PgList *kept = &pg_empty_list;
  for (int64_t i = 0; i < names->count; i++) {
    bool is_in_core = false;
    for (unsigned j = 0; j < Z3_ast_vector_size(z3, core); j++) {
      is_in_core |= Z3_is_eq_ast(z3, Z3_ast_vector_get(z3, core, j), literals[i]);
    }
    kept = is_in_core ? pg_list_append(prover->context, kept, names->items[i]) : kept;
  }
  Z3_ast_vector_dec_ref(z3, core);
  return kept;
}

// A core depends on all that its context has been asked, so it gets one of its own.
const PgList *prover_core(PgContext *context, const PgString *script, const PgList *names, int64_t effort) {
  Prover *prover = prover_open(context);
  Z3_solver loaded = load(prover, script, effort);
  const PgList *core = conflict_among(prover, loaded, names);
  for (int64_t i = 0; core && i < core->count;) {
    const PgList *others = pg_list_concat(context, pg_list_slice(context, core, 0, i),
                                          pg_list_slice(context, core, i + 1, core->count));
    const PgList *smaller = conflict_among(prover, loaded, others);
    core = smaller ? smaller : core;
    i += !smaller;
  }
  Z3_solver_dec_ref(solver_z3(prover->solver), loaded);
  prover_close(prover);
  return core ? core : names;
}

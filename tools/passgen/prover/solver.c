// Asks Z3, and remembers its answers by the digest of each question.
#include <stdlib.h>
#include <unistd.h>
#include <z3.h>

#include "formula.h"
#include "passgen/table.h"

// Limits count the solver's steps, not seconds, so that an answer does not depend on the machine.
enum {
  QUICK_INTEGER_LIMIT = 100000,
  INTEGER_LIMIT = 2000000,
  QUICK_BIT_LIMIT = 4000000,
  BIT_LIMIT = 12000000
};

// Z3 does not count the steps of its search for roots of polynomials, so that is also cut off by the
// clock.
enum { PATIENCE_MILLISECONDS = 30000 };

static struct {
  const char *path;
  PgTable *answers; // digests, to answers other than "unknown"
  bool has_grown;
  Z3_context z3; // made on first need, and shared by the quick attempts
} session;

static PgValue key_of(Digest digest) {
  PgValue halves[] = {pg_integer((int64_t)digest.halves[0]), pg_integer((int64_t)digest.halves[1])};
  return pg_pointer(pg_list(run_context(), 2, halves));
}

static const char *cache_heading(void) { return format("passgen proofs 1, Z3 %s\n", Z3_get_full_version()); }

void solver_open_cache(const char *path) {
  session.path = path;
  session.answers = pg_table(&run_context()->arena, "(ww)");
  PgBuffer *file = new_buffer();
  const char *heading = cache_heading();
  if (!path || !pg_load_file(file, path) || strncmp(pg_buffer_text(file), heading, strlen(heading)) != 0) {
    return;
  }
  for (char *next = file->text + strlen(heading); *next; next++) {
    Digest digest;
    digest.halves[0] = strtoull(next, &next, 16);
    digest.halves[1] = strtoull(next, &next, 16);
    bool is_possible = strncmp(next, " sat\n", strlen(" sat\n")) == 0;
    if (!is_possible && strncmp(next, " unsat\n", strlen(" unsat\n")) != 0) {
      return;
    }
    pg_table_set(session.answers, key_of(digest),
                 pg_integer(is_possible ? ANSWER_POSSIBLE : ANSWER_IMPOSSIBLE));
    next = strchr(next, '\n');
  }
}

// A cache that cannot be written only costs time, so failures are ignored.
void solver_save_cache(void) {
  if (!session.path || !session.has_grown) {
    return;
  }
  PgBuffer *file = new_buffer();
  pg_puts(file, cache_heading());
  for (size_t i = 0; i < session.answers->count; i++) {
    const PgEntry *entry = &session.answers->entries[i];
    const PgList *halves = entry->key.pointer;
    pg_printf(file, "%016llx %016llx %s\n", (unsigned long long)halves->items[0].integer,
              (unsigned long long)halves->items[1].integer,
              entry->value.integer == ANSWER_POSSIBLE ? "sat" : "unsat");
  }
  const char *draft = format("%s.%ld", session.path, (long)getpid());
  if (pg_save_file(file, draft) && rename(draft, session.path) != 0) {
    remove(draft);
  }
}

static Z3_context new_context(void) {
  Z3_config config = Z3_mk_config();
  Z3_context z3 = Z3_mk_context(config);
  Z3_del_config(config);
  Z3_set_error_handler(z3, NULL);
  return z3;
}

// Most questions about bits are answered by rewriting, and the rest go to the SAT solver.
static Z3_solver new_bit_solver(Z3_context z3, bool has_floats) {
  static const char *const steps[] = {
      "propagate-values", "solve-eqs", "fpa2bv", "simplify", "ackermannize_bv",
      "max-bv-sharing",   "bit-blast", "aig",    "sat"};
  Z3_params multiplies_out = Z3_mk_params(z3);
  Z3_params_inc_ref(z3, multiplies_out);
  Z3_params_set_bool(z3, multiplies_out, Z3_mk_string_symbol(z3, "som"), true);
  Z3_tactic all = Z3_tactic_using_params(z3, Z3_mk_tactic(z3, "simplify"), multiplies_out);
  Z3_tactic_inc_ref(z3, all);
  Z3_params_dec_ref(z3, multiplies_out);
  for (size_t i = 0; i < sizeof steps / sizeof *steps; i++) {
    if (has_floats || (!same(steps[i], "fpa2bv") && !same(steps[i], "ackermannize_bv"))) {
      Z3_tactic step = Z3_mk_tactic(z3, steps[i]);
      Z3_tactic_inc_ref(z3, step);
      Z3_tactic longer = Z3_tactic_and_then(z3, all, step);
      Z3_tactic_inc_ref(z3, longer);
      Z3_tactic_dec_ref(z3, all);
      Z3_tactic_dec_ref(z3, step);
      all = longer;
    }
  }
  Z3_solver solver = Z3_mk_solver_from_tactic(z3, all);
  Z3_tactic_dec_ref(z3, all);
  return solver;
}

static Z3_solver new_solver(Z3_context z3, bool has_floats, Theory theory, unsigned limit) {
  Z3_solver solver = theory == THEORY_INTEGERS ? Z3_mk_simple_solver(z3) : new_bit_solver(z3, has_floats);
  Z3_solver_inc_ref(z3, solver);
  Z3_params parameters = Z3_mk_params(z3);
  Z3_params_inc_ref(z3, parameters);
  Z3_params_set_uint(z3, parameters, Z3_mk_string_symbol(z3, "rlimit"), limit);
  if (theory == THEORY_INTEGERS) {
    Z3_params_set_uint(z3, parameters, Z3_mk_string_symbol(z3, "timeout"), PATIENCE_MILLISECONDS);
  }
  Z3_solver_set_params(z3, solver, parameters);
  Z3_params_dec_ref(z3, parameters);
  return solver;
}

static const char *float_text(Z3_context z3, Z3_model model, Z3_ast value) {
  if (Z3_fpa_is_numeral_nan(z3, value)) {
    return "NaN";
  }
  uint64_t bits = 0;
  Z3_model_eval(z3, model, Z3_mk_fpa_to_ieee_bv(z3, value), true, &value);
  Z3_get_numeral_uint64(z3, value, &bits);
  double real;
  memcpy(&real, &bits, sizeof real);
  const char *text = format("%.17g", real);
  return strpbrk(text, ".en") ? text : format("%s.0", text);
}

static const char *value_text(Z3_context z3, Z3_model model, int index, const Formula *formula,
                              Theory theory) {
  Z3_sort sort = formula->kind == FORMULA_BOOL    ? Z3_mk_bool_sort(z3)
                 : formula->kind == FORMULA_FLOAT ? Z3_mk_fpa_sort_64(z3)
                 : theory == THEORY_INTEGERS      ? Z3_mk_int_sort(z3)
                                                  : Z3_mk_bv_sort(z3, (unsigned)formula->width);
  Z3_ast value = Z3_mk_const(z3, Z3_mk_string_symbol(z3, format("s%d", index)), sort);
  bool is_vector = formula->kind == FORMULA_INTEGER && theory == THEORY_BITS;
  Z3_model_eval(z3, model, is_vector ? Z3_mk_bv2int(z3, value, true) : value, true, &value);
  if (formula->kind == FORMULA_FLOAT) {
    return float_text(z3, model, value);
  }
  return format("%s", formula->kind == FORMULA_BOOL ? Z3_ast_to_string(z3, value)
                                                    : Z3_get_numeral_string(z3, value));
}

typedef struct {
  const Formula *goal;
  Formulas shown;
  Strings values; // of `shown`, once the goal is found possible
} Question;

static Answer ask(Z3_context z3, Question *question, Theory theory, unsigned limit) {
  bool has_floats = question->goal->has_floats;
  FOR_EACH(formula, question->shown) {
    has_floats |= formula->has_floats;
  }
  Z3_solver solver = new_solver(z3, has_floats, theory, limit);
  Z3_solver_from_string(z3, solver, smt_script(question->goal, question->shown, theory));
  if (Z3_get_error_code(z3) != Z3_OK) {
    fail(0, "Z3 rejects a formula, which is a fault in passgen: %s",
         Z3_get_error_msg(z3, Z3_get_error_code(z3)));
  }
  Z3_lbool result = Z3_solver_check(z3, solver);
  if (result == Z3_L_TRUE && question->shown.count > 0) {
    Z3_model model = Z3_solver_get_model(z3, solver);
    Z3_model_inc_ref(z3, model);
    for (int i = 0; i < question->shown.count; i++) {
      PUSH(question->values, value_text(z3, model, i, question->shown.items[i], theory));
    }
    Z3_model_dec_ref(z3, model);
  }
  Z3_solver_dec_ref(z3, solver);
  return result == Z3_L_FALSE ? ANSWER_IMPOSSIBLE : result == Z3_L_TRUE ? ANSWER_POSSIBLE : ANSWER_UNKNOWN;
}

// A context of its own makes the answer independent of what was asked before.
static Answer ask_alone(Question *question, Theory theory, unsigned limit) {
  Z3_context z3 = new_context();
  Answer answer = ask(z3, question, theory, limit);
  Z3_del_context(z3);
  return answer;
}

static Answer try_each_theory(Question *question) {
  bool needs_bits = question->goal->needs_bits;
  FOR_EACH(formula, question->shown) {
    needs_bits |= formula->needs_bits;
  }
  session.z3 = session.z3 ? session.z3 : new_context();
  bool prefers_bits = needs_bits || (question->goal->has_wrapping && !question->goal->has_division);
  Answer answer = prefers_bits ? ask(session.z3, question, THEORY_BITS, QUICK_BIT_LIMIT)
                               : ask(session.z3, question, THEORY_INTEGERS, QUICK_INTEGER_LIMIT);
  if (answer == ANSWER_UNKNOWN && !needs_bits) {
    answer = ask_alone(question, THEORY_INTEGERS, INTEGER_LIMIT);
  }
  return answer == ANSWER_UNKNOWN ? ask_alone(question, THEORY_BITS, BIT_LIMIT) : answer;
}

Answer solver_decide(const Formula *goal) {
  PgValue key = key_of(goal->digest);
  const PgValue *known = pg_table_find(session.answers, key);
  if (known) {
    return (Answer)known->integer;
  }
  Answer answer = try_each_theory(&(Question){.goal = goal});
  if (answer != ANSWER_UNKNOWN) {
    pg_table_set(session.answers, key, pg_integer(answer));
    session.has_grown = true;
  }
  return answer;
}

Strings solver_example(const Formula *goal, Formulas shown) {
  Question question = {.goal = goal};
  FOR_EACH(formula, shown) {
    PUSH(question.shown, formula->kind == FORMULA_FLOAT ? smt_round(formula, 64) : formula);
  }
  try_each_theory(&question);
  return question.values;
}

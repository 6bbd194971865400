// Proves the claims that are not rules: each `commutes`, and each `lemma`.
#include "case.h"

static Term *named(TermKind kind, const char *name, PgPosition position, Term *first, Term *second) {
  Term *term = new_term(kind, position, first, second, NULL);
  term->name = name;
  return term;
}

static Term *field_term(const Production *production, int index) {
  return named(TERM_NAME, production->fields.items[index]->name.text, production->name.position, NULL, NULL);
}

// P(a, b) => P(b, a) when pure(a) && pure(b)
static Clause *swapping_clause(const Production *production) {
  PgPosition position = production->name.position;
  Term *sides[2];
  Term *purities[2];
  for (int i = 0; i < 2; i++) {
    sides[i] = named(TERM_CONSTRUCT, production->name.text, position, field_term(production, i),
                     field_term(production, 1 - i));
    purities[i] = named(TERM_CALL, "pure", position, field_term(production, i), NULL);
  }
  return NEW(Clause, sides[0], named(TERM_BINARY, "&&", position, purities[0], purities[1]), sides[1], NULL,
             position);
}

static void check_production(const Model *model, const Production *production) {
  Name language = production->origin->name;
  Pass *pass = NEW(Pass, .name = production->name, .from_name = language, .to_name = language);
  Rule *rule = NEW(Rule, .clause = swapping_clause(production), .pass = pass);
  PUSH(pass->rules, rule);
  size_t errors = run_context()->diagnostics.error_count;
  check_made_up_pass(model, pass);
  if (run_context()->diagnostics.error_count == errors) {
    prove_rule(rule, format("the claim that %s commutes", production->name.text));
  }
}

void check_commutation(const Model *model) {
  FOR_EACH(language, model->languages) {
    FOR_EACH(category, language->declared) {
      FOR_EACH(production, category->declared) {
        if (production->commutes) {
          check_production(model, production);
        }
      }
    }
  }
}

static void run_lemma(Case *proof, const Function *lemma) {
  if (setjmp(proof->exit)) {
    return;
  }
  proof->stage = STAGE_RESULT;
  FOR_EACH(parameter, lemma->locals) {
    pg_table_put(proof->bindings, parameter, value_unknown(proof, parameter->name, parameter->type));
  }
  proof->ending = rule_holds(proof, proof->bindings, lemma->body, false) ? ENDING_COMPARED : ENDING_WRONG;
}

static void collect_numbers(const char *name, Value *value, Strings *names, Formulas *numbers) {
  if (value->formula) {
    PUSH(*names, name);
    PUSH(*numbers, value->formula);
  }
  for (int i = 0; value->production && i < value->parts.count; i++) {
    collect_numbers(format("%s.%s", name, value->production->fields.items[i]->name.text),
                    value->parts.items[i], names, numbers);
  }
}

static const char *describe_arguments(const Case *proof, const Function *lemma, const Formula *goal) {
  Strings names = {0};
  Formulas numbers = {0};
  FOR_EACH(parameter, lemma->locals) {
    collect_numbers(parameter->name, (Value *)pg_table_get(proof->bindings, parameter), &names, &numbers);
  }
  Strings values = solver_example(goal, numbers);
  for (int i = 0; i < values.count; i++) {
    values.items[i] = format("%s = %s", names.items[i], values.items[i]);
  }
  return format("%s%s", values.count ? " when " : "", join(values, ", "));
}

static const char *why_lemma_fails(const Case *proof, const Function *lemma) {
  if (proof->ending == ENDING_UNREADABLE) {
    return format("cannot be proved, since it %s", proof->reason);
  }
  const Formula *goals[] = {proof->faults, smt_and(proof->assumed, smt_truth(proof->ending == ENDING_WRONG))};
  const char *verdicts[] = {"overflows or is undefined", "is false"};
  for (int i = 0; i < 2; i++) {
    Answer answer = solver_decide(goals[i]);
    if (answer != ANSWER_IMPOSSIBLE) {
      return answer == ANSWER_UNKNOWN
                 ? "cannot be decided by the solver"
                 : format("%s%s", verdicts[i], describe_arguments(proof, lemma, goals[i]));
    }
  }
  return NULL;
}

void prove_lemma(const Function *lemma) {
  Path path = {0};
  const char *why = NULL;
  int count = 0;
  do {
    Case *proof = new_case(lemma->pass, &path);
    run_lemma(proof, lemma);
    why = ++count == MOST_CASES ? "has too many cases" : why_lemma_fails(proof, lemma);
  } while (!why && case_next_path(&path));
  if (why) {
    report_error(lemma->name.position, "the lemma %s %s", lemma->name.text, why);
  }
}

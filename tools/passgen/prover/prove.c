// Proves each rule whose productions all have a meaning, one case at a time.
#include "case.h"

static void run_rule(Case *proof, const Rule *rule) {
  const Clause *clause = rule->clause;
  Value *sides[2] = {value_unknown(proof, "_", node_type(rule->category))};
  if (!rule_match(proof, proof->bindings, clause->pattern, sides[0], true)) {
    case_end(proof, ENDING_IMPOSSIBLE, NULL);
  }
  proof->stage = STAGE_GUARD;
  if (clause->guard && !rule_holds(proof, proof->bindings, clause->guard, true)) {
    case_end(proof, ENDING_IMPOSSIBLE, NULL);
  }
  proof->stage = STAGE_RESULT;
  sides[1] = rule_evaluate(proof, proof->bindings, clause->body);
  if (!rule_equal(proof, value_type(sides[0]), value_type(sides[1]), true)) {
    case_end(proof, ENDING_WRONG,
             format("it changes the type from %s to %s", value_text(value_type(sides[0])),
                    value_text(value_type(sides[1]))));
  }
  settle_sorts(proof, sides[1]);
  settle_sorts(proof, sides[0]);
  const Formula *world =
      datum_unknown(proof, plain_sort(SORT_ABSTRACT, 0, false), proof, "start", (Formulas){0}, false)
          ->formula;
  const Formula *no = smt_truth(false);
  for (int side = 0; side < 2; side++) {
    proof->stage = side == 0 ? STAGE_LEFT : STAGE_RIGHT;
    proof->progress = (Progress){world, no, world, no, no, smt_truth(true)};
    proof->results[side] = run_tree(proof, sides[side], NULL);
    proof->ends[side] = proof->progress;
  }
  if (!same_sort(proof->results[0]->sort, proof->results[1]->sort)) {
    case_end(proof, ENDING_UNREADABLE, "has sides whose types are not known");
  }
  proof->assumed = smt_and(proof->assumed, proof->ends[0].given);
}

Case *new_case(const Pass *pass, Path *path) {
  return NEW(Case, .pass = pass, .path = path, .assumed = smt_truth(true), .faults = smt_truth(false),
             .bindings = new_bindings());
}

static Case *run_case(const Rule *rule, Path *path, bool is_explaining) {
  Case *proof = new_case(rule->pass, path);
  proof->is_explaining = is_explaining;
  if (!setjmp(proof->exit)) {
    run_rule(proof, rule);
  }
  return proof;
}

// What holds exactly when this case is a counterexample.
static const Formula *refutation_of(const Case *proof) {
  const Formula *is_wrong =
      proof->ending == ENDING_COMPARED ? case_differs(proof) : smt_truth(proof->ending == ENDING_WRONG);
  return smt_or(proof->faults, smt_and(proof->assumed, is_wrong));
}

static void refuse(const Rule *rule, const char *claim, Path *path, Answer answer) {
  Case *proof = run_case(rule, path, true);
  PgPosition position = rule->clause->position;
  if (answer == ANSWER_UNKNOWN) {
    report_error(position, "the solver cannot decide %s; make it simpler, or mark it `unproved \"why\"`",
                 claim);
    return;
  }
  const char *advice = "\n  A guard in C, or one that reads a table or an annotation, says nothing. "
                       "If the rule rests on one, mark it `unproved \"why\"`.";
  report_error(position, "%s is wrong: %s%s", claim,
               proof->ending == ENDING_WRONG ? proof->reason
                                             : describe_counterexample(proof, refutation_of(proof)),
               proof->has_silent_guard ? advice : "");
}

static void find_meaningless(Term *term, void *found) {
  const Production *production = term->kind == TERM_CONSTRUCT ? term->production : NULL;
  if (production && !production->is_type && !has_meaning(production)) {
    *(const Production **)found = production;
  }
}

static const char *why_out_of_reach(const Rule *rule) {
  const Production *meaningless = NULL;
  FOR_EACH(root, rule->roots) {
    meaningless = root->is_type || !has_meaning(root) ? root : meaningless;
  }
  walk_term(rule->clause->pattern, find_meaningless, (void *)&meaningless);
  if (meaningless) {
    return meaningless->is_type ? "changes types"
                                : format("matches %s, which has no meaning", meaningless->name.text);
  }
  FOR_EACH(other, rule->pass->rules) {
    if (other->roots.items[0]->is_type) {
      return "is in a pass that changes types";
    }
  }
  return rule->clause->unproved ? format("is unproved: %s", rule->clause->unproved) : NULL;
}

void prove_rule(Rule *rule, const char *claim) {
  rule->why_tested = why_out_of_reach(rule);
  if (rule->why_tested) {
    return;
  }
  Path path = {0};
  bool can_fire = false;
  const char *why_never = rule->clause->guard ? "its guard never holds" : "no well-typed tree matches it";
  int count = 0;
  do {
    const Case *proof = run_case(rule, &path, false);
    if (proof->ending == ENDING_UNREADABLE || ++count == MOST_CASES) {
      rule->why_tested = proof->reason ? proof->reason : "has too many cases";
    }
    Answer answer =
        proof->ending == ENDING_UNREADABLE ? ANSWER_IMPOSSIBLE : solver_decide(refutation_of(proof));
    if (answer != ANSWER_IMPOSSIBLE) {
      refuse(rule, claim, &path, answer);
      return;
    }
    can_fire =
        can_fire || (proof->ending == ENDING_COMPARED && solver_decide(proof->assumed) != ANSWER_IMPOSSIBLE);
    why_never = proof->ending == ENDING_IMPOSSIBLE && proof->reason && !rule->clause->guard ? proof->reason
                                                                                            : why_never;
  } while (count < MOST_CASES && case_next_path(&path));
  if (!can_fire && !rule->why_tested) {
    report_error(rule->clause->position, "this clause is impossible: %s", why_never);
  }
  rule->is_proved = can_fire && !rule->why_tested;
}

static bool same_clause(const Term *left, const Term *right) {
  return left && right ? same(text_at(left->position), text_at(right->position)) : left == right;
}

// A default clause keeps the meaning unless the target language gives the production another.
static const char *why_defaults_are_tested(const Pass *pass) {
  FOR_EACH(category, pass->from->categories) {
    FOR_EACH(source, category->productions) {
      const Production *target = default_target(pass, source);
      if (target && target != source &&
          !(same_clause(source->means, target->means) && same_clause(source->stops, target->stops) &&
            source->overflows == target->overflows)) {
        return format("%s gives %s another meaning", pass->to->name.text, source->name.text);
      }
    }
  }
  return NULL;
}

static void prove_pass(Pass *pass) {
  pass->why_tested = pass->rules.count == 0 ? "it has no rules" : why_defaults_are_tested(pass);
  FOR_EACH(rule, pass->rules) {
    prove_rule(rule, "this rule");
    if (rule->why_tested && !pass->why_tested) {
      const char *place = file_and_line(rule->clause->position);
      pass->why_tested = format("%s %s", without_folders(place), rule->why_tested);
    }
  }
}

void check_meanings(Model *model) {
  solver_open_cache(model->proof_cache);
  check_commutation(model);
  FOR_EACH(pass, model->passes) {
    prove_pass(pass);
    FOR_EACH(function, pass->functions) {
      if (function->is_lemma) {
        prove_lemma(function);
      }
    }
  }
  if (!has_errors()) {
    check_termination(model);
  }
  solver_save_cache();
}

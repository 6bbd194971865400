// Shows that a `fix` group without fuel ends.
//
// The measure is the weight of the tree. The solver looks for weights under which every rule's right
// side is lighter than its left.
#include "case.h"

typedef VECTOR(const Rule) Rules;

static void collect_rules(const Step *step, Rules *rules) {
  for (int i = 0; step->pass && i < step->pass->rules.count; i++) {
    PUSH(*rules, step->pass->rules.items[i]);
  }
  FOR_EACH(inner, step->group) {
    collect_rules(inner, rules);
  }
}

static void check_group(const Step *fix) {
  Rules rules = {0};
  collect_rules(fix, &rules);
  PgTable *weights = new_bindings();
  Formulas so_far = {0};
  PUSH(so_far, smt_truth(true));
  FOR_EACH(rule, rules) {
    PUSH(so_far, smt_and(so_far.items[so_far.count - 1], shrinks(rule, weights)));
  }
  if (solver_decide(so_far.items[rules.count]) == ANSWER_POSSIBLE) {
    return;
  }
  int culprit = 0;
  while (culprit + 1 < rules.count && solver_decide(so_far.items[culprit + 1]) == ANSWER_POSSIBLE) {
    culprit++;
  }
  bool is_alone = solver_decide(shrinks(rules.items[culprit], weights)) != ANSWER_POSSIBLE;
  report_error(fix->name.position,
               "this group may never end: the rule at %s %s; state a limit, as in `fix fuel 20 { … }`",
               file_and_line(rules.items[culprit]->clause->position),
               is_alone ? "is not sure to make the tree lighter" : "may undo the rules before it");
}

static void check_step(const Step *step, Names *seen) {
  bool is_new = step->kind == STEP_FIX && !step->fuel;
  FOR_EACH(name, *seen) {
    is_new &= name->position != step->name.position;
  }
  if (is_new) {
    PUSH(*seen, (Name *)&step->name);
    check_group(step);
  }
  FOR_EACH(inner, step->group) {
    check_step(inner, seen);
  }
}

void check_termination(const Model *model) {
  Names seen = {0};
  FOR_EACH(pipeline, model->pipelines) {
    FOR_EACH(step, pipeline->steps) {
      check_step(step, &seen);
    }
  }
}

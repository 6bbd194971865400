// What a guard says about symbols.
#include "symbolic.h"

// Records or looks up that a variable does not occur in a tree, or is not another variable.
static bool is_absent(Trial *trial, Frame *frame, const Term *test, Mode mode) {
  Symbol *variable = resolve(trial, evaluate(trial, frame, operand(test, 0)));
  Symbol *tree = resolve(trial, evaluate(trial, frame, operand(test, 1)));
  if (mode == ASSUME) {
    PUSH(tree->absent, variable);
    PUSH(variable->absent, tree);
  }
  return CONTAINS(tree->absent, variable);
}

static bool is_about_numbers(const Term *condition) {
  return is_call_of(condition, "in_range") ||
         (condition->kind == TERM_BINARY && operand(condition, 0)->type->kind <= META_STRING);
}

static bool is_integer(const Term *term, int64_t value) {
  return term->kind == TERM_INTEGER && term->integer == value;
}

static bool counts_uses(const Term *term) { return is_call_of(term, "uses") && term->operands.count == 2; }

static bool limits_uses(const Term *condition) {
  return (is_operator(condition, "==") || is_operator(condition, "<=")) &&
         counts_uses(operand(condition, 0)) && is_integer(operand(condition, 1), 1);
}

static void find_function_call(Term *term, void *is_found) {
  *(bool *)is_found |= term->kind == TERM_CALL && term->function;
}

// A test such as `is_atom(e)`, which is worth reading because it calls no other.
static bool is_simple_test(const Function *function) {
  bool calls = false;
  walk_term(function->body, find_function_call, &calls);
  return !calls && (function->body->kind == TERM_IS || function->body->kind == TERM_BINARY);
}

static bool holds_by_definition(Trial *trial, Frame *frame, const Term *call) {
  Frame *inner = frame_for_call(trial, frame, call);
  trial->call_depth++;
  bool result = holds(trial, inner, call->function->body, ASSUME);
  trial->call_depth--;
  return result;
}

// Nothing can be learned from what a function gives, if it is only compared with `none`.
static bool is_mere_test(const Term *condition) {
  if (condition->kind != TERM_IS || !operand(condition, 0)->function) {
    return false;
  }
  const Term *pattern = operand(condition, 1);
  return pattern->kind == TERM_NONE ||
         (pattern->kind == TERM_SOME && operand(pattern, 0)->kind == TERM_WILDCARD);
}

// Assumes that the condition is false. Returns false if it cannot be.
static bool may_fail(Trial *trial, Frame *frame, const Term *condition) {
  if (is_operator(condition, "!")) {
    return holds(trial, frame, operand(condition, 0), ASSUME);
  }
  if (is_operator(condition, "||")) {
    return may_fail(trial, frame, operand(condition, 0)) && may_fail(trial, frame, operand(condition, 1));
  }
  if (is_operator(condition, "!=") && !is_about_numbers(condition)) {
    Symbols sides = evaluate_all(trial, frame, condition->operands);
    return equate(trial, sides.items[0], sides.items[1], ASSUME);
  }
  if (is_call_of(condition, "occurs")) {
    return is_absent(trial, frame, condition, ASSUME);
  }
  if (condition->kind != TERM_IS || operand(condition, 0)->kind != TERM_NAME) {
    return true;
  }
  return may_differ(trial, frame, operand(condition, 1), evaluate(trial, frame, operand(condition, 0)));
}

bool holds(Trial *trial, Frame *frame, const Term *condition, Mode mode) {
  if (condition->kind == TERM_BOOL) {
    return condition->integer;
  }
  if (mode == ASSUME && is_mere_test(condition)) {
    trial->may_know_more = true;
    return true;
  }
  if (condition->kind == TERM_IS) {
    return match(trial, frame, operand(condition, 1), evaluate(trial, frame, operand(condition, 0)), mode);
  }
  if (is_operator(condition, "&&")) {
    return holds(trial, frame, operand(condition, 0), mode) &&
           holds(trial, frame, operand(condition, 1), mode);
  }
  if (mode == ASSUME && limits_uses(condition)) {
    Symbols counted = evaluate_all(trial, frame, operand(condition, 0)->operands);
    Symbol *variable = resolve(trial, counted.items[0]);
    variable->sole_user = counted.items[1];
    PUSH(trial->counted, variable);
    return true;
  }
  if (is_operator(condition, "==") && counts_uses(operand(condition, 0)) &&
      is_integer(operand(condition, 1), 0)) {
    return is_absent(trial, frame, operand(condition, 0), mode);
  }
  if (is_operator(condition, "||")) {
    return mode == ASSUME ? holds(trial, frame, operand(condition, choose_second(trial)), mode)
                          : holds(trial, frame, operand(condition, 0), DECIDE) ||
                                holds(trial, frame, operand(condition, 1), DECIDE);
  }
  if (mode == ASSUME && trial->effort != EFFORT_QUICK && is_call_of(condition, "all") &&
      operand(condition, 0)->kind == TERM_COMPREHENSION) {
    assume_all(trial, frame, operand(condition, 0));
    return true;
  }
  if (condition->kind == TERM_CALL && condition->function && mode == ASSUME &&
      trial->call_depth < DEEPEST_CALL && is_simple_test(condition->function)) {
    return holds_by_definition(trial, frame, condition);
  }
  if (is_operator(condition, "==") && !is_about_numbers(condition)) {
    return equate(trial, evaluate(trial, frame, operand(condition, 0)),
                  evaluate(trial, frame, operand(condition, 1)), mode);
  }
  if (is_operator(condition, "!") && is_call_of(operand(condition, 0), "occurs")) {
    return is_absent(trial, frame, operand(condition, 0), mode);
  }
  if (is_operator(condition, "!=") && operand(condition, 0)->type->kind == META_VAR) {
    return is_absent(trial, frame, condition, mode);
  }
  if (mode == ASSUME && is_operator(condition, "!") && trial->effort != EFFORT_QUICK) {
    return may_fail(trial, frame, operand(condition, 0));
  }
  if (mode == ASSUME && is_call_of(condition, "is_global")) {
    resolve(trial, evaluate(trial, frame, operand(condition, 0)))->is_in_scope = true;
  } else if (mode == ASSUME && (is_call_of(condition, "pure") || is_call_of(condition, "constant"))) {
    Symbol *tree = resolve(trial, evaluate(trial, frame, operand(condition, 0)));
    tree->is_pure = true;
    tree->is_constant |= is_call_of(condition, "constant");
  } else if (mode == ASSUME && !is_about_numbers(condition)) {
    trial->may_know_more = true;
  }
  return mode == ASSUME;
}

bool branches(Trial *trial, Frame *frame, const Term *condition) {
  bool is_true = !choose_second(trial);
  trial->may_know_more |= !is_true;
  bool is_possible = is_true ? holds(trial, frame, condition, ASSUME)
                             : trial->effort == EFFORT_QUICK || may_fail(trial, frame, condition);
  if (!is_possible) {
    end_trial(trial, TRIAL_STOPS, NULL);
  }
  return is_true;
}

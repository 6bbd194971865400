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

bool is_operator(const Term *term, const char *symbol) {
  return (term->kind == TERM_BINARY || term->kind == TERM_UNARY) && same(term->name, symbol);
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

Frame *frame_for_call(Trial *trial, Frame *frame, const Term *call) {
  Frame *inner = new_frame();
  for (int i = 0; i < call->operands.count; i++) {
    pg_table_put(inner, call->function->locals.items[i], evaluate(trial, frame, operand(call, i)));
  }
  return inner;
}

static bool holds_by_definition(Trial *trial, Frame *frame, const Term *call) {
  Frame *inner = frame_for_call(trial, frame, call);
  trial->call_depth++;
  bool result = holds(trial, inner, call->function->body, ASSUME);
  trial->call_depth--;
  return result;
}

bool holds(Trial *trial, Frame *frame, const Term *condition, Mode mode) {
  if (condition->kind == TERM_BOOL) {
    return condition->integer;
  }
  if (condition->kind == TERM_IS) {
    return match(trial, frame, operand(condition, 1), evaluate(trial, frame, operand(condition, 0)), mode);
  }
  if (is_operator(condition, "&&")) {
    return holds(trial, frame, operand(condition, 0), mode) &&
           holds(trial, frame, operand(condition, 1), mode);
  }
  if (mode == ASSUME && limits_uses(condition)) {
    resolve(trial, evaluate(trial, frame, operand(operand(condition, 0), 0)))->sole_user =
        evaluate(trial, frame, operand(operand(condition, 0), 1));
    return true;
  }
  if (is_operator(condition, "==") && counts_uses(operand(condition, 0)) &&
      is_integer(operand(condition, 1), 0)) {
    return is_absent(trial, frame, operand(condition, 0), mode);
  }
  if (is_operator(condition, "||") && mode == ASSUME) {
    return holds(trial, frame, operand(condition, choose_second(trial)), mode);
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
  if (mode == ASSUME && (is_call_of(condition, "pure") || is_call_of(condition, "constant"))) {
    Symbol *tree = resolve(trial, evaluate(trial, frame, operand(condition, 0)));
    tree->is_pure = true;
    tree->is_constant |= is_call_of(condition, "constant");
  } else if (mode == ASSUME && !is_about_numbers(condition)) {
    trial->may_know_more = true;
  }
  return mode == ASSUME;
}

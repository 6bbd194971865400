// The operators and the built-in functions of rules, as formulas. The C of each is in
// passgen/integer.h or builtins.c.
#include "case.h"

static Value *exact(Case *proof, const Formula *result, const Formula *is_undefined) {
  const Formula *fails = smt_or(is_undefined, smt_not(smt_fits(result, 64, true)));
  if (proof->out_of_range) {
    proof->out_of_range = smt_or(proof->out_of_range, fails);
  } else {
    proof->faults = smt_or(proof->faults, smt_and(proof->assumed, fails));
  }
  return value_scalar(result);
}

static Value *operate_on_integers(Case *proof, const char *symbol, const Formula *left,
                                  const Formula *right) {
  const Formula *zero = smt_integer(0);
  if (same(symbol, "<<") || same(symbol, ">>")) {
    return exact(proof, *symbol == '<' ? smt_shift_left(left, right, 64) : smt_shift_right(left, right),
                 smt_less(right, zero));
  }
  return exact(proof, smt_arithmetic(*symbol, left, right),
               strchr("/%", *symbol) ? smt_identical(right, zero) : smt_truth(false));
}

Value *rule_operate(Case *proof, const Term *term, Values operands) {
  const Formula *first = operands.items[0]->formula;
  if (!first) {
    return value_opaque(format("uses `%s`", term->name));
  }
  if (term->kind == TERM_UNARY) {
    return first->kind == FORMULA_INTEGER
               ? operate_on_integers(proof, "-", smt_integer(0), first)
               : value_scalar(first->kind == FORMULA_BOOL ? smt_not(first) : smt_float_negate(first));
  }
  const Formula *second = operands.items[1]->formula;
  if (term->type->kind == META_BOOL) {
    return value_scalar(smt_compare(term->name, first, second));
  }
  return first->kind == FORMULA_FLOAT ? value_scalar(smt_float_arithmetic(*term->name, first, second))
                                      : operate_on_integers(proof, term->name, first, second);
}

bool is_test_of_shape(const Term *call) {
  return is_call_of(call, "pure") || is_call_of(call, "constant") || is_call_of(call, "occurs") ||
         is_call_of(call, "is_power_of_two");
}

// With a null `proof`, only what is known already counts.
static bool test_purity(Case *proof, Value *tree, bool must) {
  tree = value_resolve(tree);
  const Production *production = tree->production;
  if (tree->kind == VALUE_UNKNOWN && !tree->is_variable) {
    tree->is_pure = tree->is_pure || (proof && (must || case_fork(proof, 2) == 0));
    return tree->is_pure;
  }
  if (tree->kind == VALUE_OPAQUE) {
    return proof && case_guess(proof, tree, must);
  }
  bool is_pure = !production || !(production->has_effect || production->stops);
  for (int i = 0; is_pure && i < tree->parts.count; i++) {
    const Field *field = production ? production->fields.items[i] : NULL;
    bool runs_now = !field || (is_operand_field(field) && field->shape.evaluation != PG_LATER);
    is_pure = !runs_now || test_purity(proof, tree->parts.items[i], must);
  }
  return is_pure;
}

bool value_is_pure(Value *tree) { return test_purity(NULL, tree, false); }

static bool test_constancy(Case *proof, Value *tree, bool must) {
  if (tree->kind == VALUE_NODE) {
    return is_constant_production(tree->production);
  }
  if (!tree->definition && (tree->is_constant || must || case_fork(proof, 2) == 0)) {
    tree->is_constant = tree->is_pure = true;
  }
  return tree->is_constant;
}

static bool test_occurrence(Case *proof, Value *variable, Value *tree) {
  tree = value_resolve(tree);
  if (tree->kind == VALUE_OPAQUE || tree->is_variable) {
    return rule_equal(proof, tree, variable, false);
  }
  if (tree->kind == VALUE_UNKNOWN) {
    bool occurs = !CONTAINS(tree->absent, variable) && case_fork(proof, 2) == 1;
    if (!occurs) {
      PUSH(tree->absent, variable);
    }
    return occurs;
  }
  bool occurs = false;
  for (int i = 0; !occurs && i < tree->parts.count; i++) {
    const Field *field = tree->production ? tree->production->fields.items[i] : NULL;
    bool holds_uses =
        !field || is_operand_field(field) || (holds_variable(field) && field->shape.kind != PG_FIELD_BIND);
    occurs = holds_uses && test_occurrence(proof, variable, tree->parts.items[i]);
  }
  return occurs;
}

// Each power is a case of its own, since the solver cannot divide by an unknown one.
static bool test_power_of_two(Case *proof, Value *number) {
  enum { POWERS = 63 };
  const Formula *formula = number->formula;
  if (formula->is_known) {
    return formula->known > 0 && (formula->known & (formula->known - 1)) == 0;
  }
  int exponent = case_fork(proof, POWERS + 1);
  if (exponent == POWERS) {
    return false;
  }
  number->formula = smt_power_of_two(exponent);
  return case_decide(proof, smt_identical(formula, number->formula), true);
}

bool rule_test(Case *proof, const Term *call, Values arguments, bool must) {
  Value *subject = arguments.items[arguments.count - 1];
  if (subject->kind == VALUE_REPLACED) {
    case_end(proof, ENDING_UNREADABLE, "looks at the result of a substitution");
  }
  return is_call_of(call, "pure")       ? test_purity(proof, subject, must)
         : is_call_of(call, "constant") ? test_constancy(proof, subject, must)
         : is_call_of(call, "occurs")   ? test_occurrence(proof, arguments.items[0], subject)
                                        : test_power_of_two(proof, subject);
}

static Value *count_uses(Case *proof, Value *variable, Value *tree) {
  if (!test_occurrence(proof, variable, tree)) {
    return value_scalar(smt_integer(0));
  }
  const Formula *count = case_variable(proof, FORMULA_INTEGER, 32, false);
  case_decide(proof, smt_less(smt_integer(0), count), true);
  return value_scalar(count);
}

static Value *replaced(const char *name, Value *tree, Value *variable, Value *node) {
  Value *result = NEW(Value, .kind = VALUE_REPLACED, .name = name);
  PUSH(result->parts, tree);
  PUSH(result->parts, variable);
  PUSH(result->parts, node);
  return result;
}

static Value *call_on_trees(Case *proof, const Term *call, Value **arguments) {
  if (call->annotation || is_call_of(call, "rewrite") || is_call_of(call, "descend") ||
      is_call_of(call, "copy")) {
    return arguments[0];
  }
  if (is_call_of(call, "fresh")) {
    return NEW(Value, .kind = VALUE_UNKNOWN, .name = "fresh", .is_variable = true, .is_fresh = true,
               .type = call->operands.count == 2 ? arguments[1] : NULL);
  }
  if (is_call_of(call, "uses") && call->operands.count == 2) {
    return count_uses(proof, arguments[0], arguments[1]);
  }
  if (is_call_of(call, "replace")) {
    return replaced(call->name, arguments[0], arguments[1], arguments[2]);
  }
  if (is_call_of(call, "subst") && arguments[1]->parts.count == 1 && arguments[2]->parts.count == 1) {
    return replaced(call->name, arguments[0], arguments[1]->parts.items[0], arguments[2]->parts.items[0]);
  }
  return NULL;
}

static const Formula *call_on_integers(const char *name, const Formula *const *numbers) {
  if (same(name, "min") || same(name, "max")) {
    return smt_if(smt_compare(same(name, "min") ? "<" : ">", numbers[0], numbers[1]), numbers[0], numbers[1]);
  }
  if (same(name, "wrap")) {
    bool is_known = numbers[1]->is_known && numbers[1]->known > 0 && numbers[2]->is_known;
    return !is_known                ? NULL
           : numbers[1]->known < 64 ? smt_wrap(numbers[0], (int)numbers[1]->known, numbers[2]->known)
                                    : numbers[0];
  }
  if (same(name, "trailing_zeros")) {
    return smt_trailing_zeros(numbers[0], 64);
  }
  const char *symbol = same(name, "wrapping_add")   ? "+"
                       : same(name, "wrapping_sub") ? "-"
                       : same(name, "wrapping_mul") ? "*"
                                                    : NULL;
  if (symbol) {
    return smt_wrap(smt_arithmetic(*symbol, numbers[0], numbers[1]), 64, true);
  }
  if (same(name, "wrapping_shift")) {
    return smt_wrap(smt_shift_left(numbers[0], numbers[1], 64), 64, true);
  }
  return same(name, "to_real") ? smt_round(numbers[0], 64) : NULL;
}

static const Formula *call_on_reals(const char *name, const Formula *const *numbers) {
  const char *symbol = same(name, "add32")   ? "+"
                       : same(name, "sub32") ? "-"
                       : same(name, "mul32") ? "*"
                       : same(name, "div32") ? "/"
                                             : NULL;
  if (symbol) {
    return smt_round(smt_float_arithmetic(*symbol, smt_round(numbers[0], 32), smt_round(numbers[1], 32)), 64);
  }
  if (same(name, "round32")) {
    return smt_round(smt_round(numbers[0], 32), 64);
  }
  return same(name, "to_int") ? smt_saturate(numbers[0], 64, true) : NULL;
}

Value *rule_call_builtin(Case *proof, const Term *call, Values arguments) {
  const Formula *numbers[3] = {0};
  for (int i = 0; i < arguments.count && i < 3; i++) {
    numbers[i] = arguments.items[i]->formula;
  }
  Value *result = call_on_trees(proof, call, arguments.items);
  if (!result && numbers[0]) {
    const Formula *number =
        (numbers[0]->kind == FORMULA_FLOAT ? call_on_reals : call_on_integers)(call->name, numbers);
    result = number ? value_scalar(number) : NULL;
  }
  return result ? result : value_opaque(format("calls %s", call->name));
}

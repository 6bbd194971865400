// Evaluates a rule's guard and result. These are the very terms that the emitter turns into C.
#include "case.h"

Bindings *new_bindings(void) { return pg_table(&run_context()->arena, NULL); }

static Values evaluate_operands(Case *proof, Bindings *bindings, const Term *term) {
  Values values = {0};
  FOR_EACH(inner, term->operands) {
    PUSH(values, value_resolve(rule_evaluate(proof, bindings, inner)));
  }
  return values;
}

static Value *first_opaque(Values values) {
  FOR_EACH(value, values) {
    if (value->kind == VALUE_OPAQUE) {
      return value;
    }
  }
  return NULL;
}

static bool is_control(const Term *term) {
  return term->kind == TERM_IS || is_operator(term, "&&") || is_operator(term, "||") ||
         is_operator(term, "==") || is_operator(term, "!=") || is_test_of_shape(term);
}

static bool is_true(Case *proof, Value *value, bool must) {
  if (value->kind == VALUE_OPAQUE) {
    proof->has_silent_guard = true;
    return case_guess(proof, value, must);
  }
  return case_decide(proof, value->formula, must);
}

bool rule_holds(Case *proof, Bindings *bindings, const Term *condition, bool must) {
  if (is_operator(condition, "!")) {
    return !rule_holds(proof, bindings, operand(condition, 0), false);
  }
  if (!is_control(condition)) {
    return is_true(proof, value_resolve(rule_evaluate(proof, bindings, condition)), must);
  }
  if (condition->kind == TERM_IS) {
    Value *subject = rule_evaluate(proof, bindings, operand(condition, 0));
    proof->has_silent_guard |= subject->kind == VALUE_OPAQUE;
    return rule_match(proof, bindings, operand(condition, 1), subject, must);
  }
  if (is_operator(condition, "&&")) {
    return rule_holds(proof, bindings, operand(condition, 0), must) &&
           rule_holds(proof, bindings, operand(condition, 1), must);
  }
  if (is_operator(condition, "||")) {
    return rule_holds(proof, bindings, operand(condition, 0), false) ||
           rule_holds(proof, bindings, operand(condition, 1), must);
  }
  Values operands = evaluate_operands(proof, bindings, condition);
  if (first_opaque(operands)) {
    return is_true(proof, first_opaque(operands), must);
  }
  if (condition->kind == TERM_CALL) {
    return rule_test(proof, condition, operands, must);
  }
  bool wants_equal = is_operator(condition, "==");
  return rule_compare(proof, operands.items[0], operands.items[1], must && wants_equal) == wants_equal;
}

static Value *evaluate_construct(Case *proof, Bindings *bindings, const Term *term) {
  Value *node = NEW(Value, .kind = VALUE_NODE, .name = term->name, .production = term->production,
                    .parts = evaluate_operands(proof, bindings, term));
  if (!value_apply_typing(proof, node, false)) {
    case_end(proof, ENDING_WRONG, format("%s is ill typed", value_text(node)));
  }
  return node;
}

static Value *evaluate_range_test(Case *proof, Bindings *bindings, const Term *call) {
  const Formula *outer = proof->out_of_range;
  proof->out_of_range = smt_truth(false);
  Value *number = value_resolve(rule_evaluate(proof, bindings, operand(call, 0)));
  const Formula *fits = smt_not(proof->out_of_range);
  proof->out_of_range = outer;
  return number->kind == VALUE_OPAQUE ? number : value_scalar(fits);
}

static Value *evaluate_call(Case *proof, Bindings *bindings, const Term *call) {
  if (is_call_of(call, "in_range")) {
    return evaluate_range_test(proof, bindings, call);
  }
  Values arguments = evaluate_operands(proof, bindings, call);
  const Function *function = call->function;
  if (!function) {
    bool is_readable = !first_opaque(arguments) || is_call_of(call, "fresh") || call->annotation;
    return is_readable ? rule_call_builtin(proof, call, arguments) : first_opaque(arguments);
  }
  if (CONTAINS(proof->calls, function)) {
    return value_opaque(format("calls %s, which is recursive", call->name));
  }
  Bindings *inner = new_bindings();
  for (int i = 0; i < arguments.count; i++) {
    pg_table_put(inner, function->locals.items[i], arguments.items[i]);
  }
  PUSH(proof->calls, function);
  Value *result = rule_evaluate(proof, inner, function->body);
  proof->calls.count--;
  return result;
}

static Value *evaluate_match(Case *proof, Bindings *bindings, const Term *term) {
  Value *subject = rule_evaluate(proof, bindings, operand(term, 0));
  if (subject->kind == VALUE_OPAQUE) {
    return subject;
  }
  FOR_EACH(clause, term->clauses) {
    if (rule_match(proof, bindings, clause->pattern, subject, false) &&
        (!clause->guard || rule_holds(proof, bindings, clause->guard, false))) {
      return rule_evaluate(proof, bindings, clause->body);
    }
  }
  case_end(proof, ENDING_IMPOSSIBLE, NULL); // the clauses cover every value
}

static Value *evaluate_block(Case *proof, Bindings *bindings, const Term *block) {
  int last = block->operands.count - 1;
  for (int i = 0; i < last; i++) {
    const Term *statement = operand(block, i);
    if (statement->kind != TERM_LET) {
      return value_opaque("has loops, assignments or reports");
    }
    Value *value = rule_evaluate(proof, bindings, operand(statement, 1));
    if (!rule_match(proof, bindings, operand(statement, 0), value, false)) {
      return value_opaque("has a `let` that may fail");
    }
  }
  return last < 0 ? value_opaque("gives no value") : rule_evaluate(proof, bindings, operand(block, last));
}

static Value *evaluate_index(Case *proof, Bindings *bindings, const Term *term) {
  Values operands = evaluate_operands(proof, bindings, term);
  const Value *list = operands.items[0];
  if (list->kind == VALUE_UNKNOWN && same(list->category, "Type")) {
    return value_unknown(proof, "_", term->type);
  }
  for (int i = 0; list->kind == VALUE_LIST && !first_opaque(operands) && i < list->parts.count; i++) {
    if (rule_equal(proof, operands.items[1], value_scalar(smt_integer(i)), false)) {
      return list->parts.items[i];
    }
  }
  return value_opaque("looks something up");
}

static Value *evaluate_field(Case *proof, Bindings *bindings, const Term *term) {
  Value *owner = value_resolve(rule_evaluate(proof, bindings, operand(term, 0)));
  if (term->production && owner->kind == VALUE_NODE) {
    return owner->parts.items[term->integer];
  }
  return !term->production && same(term->name, "type") ? value_type(owner)
                                                       : value_opaque(format("reads .%s", term->name));
}

static Value *evaluate_operator(Case *proof, Bindings *bindings, const Term *term) {
  if (is_operator(term, "??")) {
    Value *optional = rule_evaluate(proof, bindings, operand(term, 0));
    return optional->kind == VALUE_NONE ? rule_evaluate(proof, bindings, operand(term, 1)) : optional;
  }
  Values operands = evaluate_operands(proof, bindings, term);
  return first_opaque(operands) ? first_opaque(operands) : rule_operate(proof, term, operands);
}

static Value *evaluate_literal(const Term *term) {
  if (term->type->kind == META_DIMENSION || term->kind == TERM_STRING) {
    return value_opaque(format("depends on a %s", type_text(term->type)));
  }
  return value_scalar(term->kind == TERM_INTEGER ? smt_integer(term->integer)
                      : term->kind == TERM_REAL  ? smt_float(term->real)
                                                 : smt_truth(term->integer));
}

static Value *evaluate_list(Case *proof, Bindings *bindings, const Term *term) {
  FOR_EACH(item, term->operands) {
    if (item->kind == TERM_SPREAD) {
      return value_opaque("builds a list of any length");
    }
  }
  return NEW(Value, .kind = VALUE_LIST, .parts = evaluate_operands(proof, bindings, term));
}

Value *rule_evaluate(Case *proof, Bindings *bindings, const Term *term) {
  if (is_control(term)) {
    return value_scalar(smt_truth(rule_holds(proof, bindings, term, false)));
  }
  switch (term->kind) {
  case TERM_INTEGER:
  case TERM_REAL:
  case TERM_STRING:
  case TERM_BOOL:
    return evaluate_literal(term);
  case TERM_NONE:
    return NEW(Value, .kind = VALUE_NONE);
  case TERM_NAME:
    return pg_table_get(bindings, term->local) ? (Value *)pg_table_get(bindings, term->local)
                                               : value_opaque(format("reads %s", term->name));
  case TERM_CONSTRUCT:
    return evaluate_construct(proof, bindings, term);
  case TERM_CALL:
    return evaluate_call(proof, bindings, term);
  case TERM_LIST:
  case TERM_TUPLE:
    return evaluate_list(proof, bindings, term);
  case TERM_UNARY:
  case TERM_BINARY:
    return evaluate_operator(proof, bindings, term);
  case TERM_INDEX:
    return evaluate_index(proof, bindings, term);
  case TERM_FIELD:
    return evaluate_field(proof, bindings, term);
  case TERM_IF:
    return term->operands.count < 3
               ? value_opaque("gives no value")
               : rule_evaluate(proof, bindings,
                               operand(term, rule_holds(proof, bindings, operand(term, 0), false) ? 1 : 2));
  case TERM_MATCH:
    return evaluate_match(proof, bindings, term);
  case TERM_BLOCK:
    return evaluate_block(proof, bindings, term);
  case TERM_CONVERT: // by induction, a rewritten operand means what it meant
    return rule_evaluate(proof, bindings, operand(term, 0));
  case TERM_C_EXPRESSION:
  case TERM_C_STATEMENTS:
    return value_opaque("runs C");
  default:
    return value_opaque("has loops, assignments or reports");
  }
}

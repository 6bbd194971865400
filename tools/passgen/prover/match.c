// Matches patterns against unknown trees, and compares them. Where the answer is open, the case forks.
#include "case.h"

static bool is_type_category(const Case *proof, const char *name) {
  const Category *category = name ? find_category(proof->pass->from, name) : NULL;
  return category && category->productions.count > 0 && category->productions.items[0]->is_type;
}

static bool is_unknown_type(const Case *proof, const Value *value) {
  return value->kind == VALUE_UNKNOWN && !value->is_list && is_type_category(proof, value->category);
}

static bool equal_scalars(Case *proof, Value *left, Value *right, bool must) {
  const Formula *is_equal = smt_identical(left->formula, right->formula);
  // Fields and literal patterns compare reals by their bits, so two NaNs may differ.
  if (left->formula->kind == FORMULA_FLOAT && !must && !is_equal->is_known) {
    const Formula *have_same_bits = case_variable(proof, FORMULA_BOOL, 0, false);
    is_equal = smt_and(is_equal, smt_or(smt_not(smt_is_nan(left->formula)), have_same_bits));
  }
  if (!case_decide(proof, is_equal, must)) {
    return false;
  }
  // The solver does far better with a constant than with a variable that equals one.
  if (left->formula->is_variable) {
    left->formula = right->formula;
  } else if (right->formula->is_variable) {
    right->formula = left->formula;
  }
  return true;
}

static bool is_inside(const Value *unknown, Value *tree) {
  tree = value_resolve(tree);
  bool is_found = tree == unknown;
  FOR_EACH(inner, tree->parts) {
    is_found = is_found || is_inside(unknown, inner);
  }
  return is_found;
}

static bool equal_to_unknown(Case *proof, Value *unknown, Value *other, bool must) {
  if (unknown->is_fresh || other->is_fresh || is_inside(unknown, other)) {
    return false;
  }
  if (!must && case_fork(proof, 2) == 1) {
    if (unknown->is_variable) {
      PUSH(unknown->absent, other);
      PUSH(other->absent, unknown);
    }
    return false;
  }
  unknown->link = other;
  other->is_pure |= unknown->is_pure;
  other->is_constant |= unknown->is_constant;
  other->definition = other->definition ? other->definition : unknown->definition;
  FOR_EACH(variable, unknown->absent) {
    PUSH(other->absent, variable);
  }
  if (other->kind == VALUE_UNKNOWN && same(other->name, "_")) {
    other->name = unknown->name;
  }
  return !unknown->type || rule_equal(proof, unknown->type, value_type(other), true);
}

bool rule_equal(Case *proof, Value *left, Value *right, bool must) {
  left = value_resolve(left);
  right = value_resolve(right);
  if (left == right) {
    return true;
  }
  if (left->kind == VALUE_OPAQUE || right->kind == VALUE_OPAQUE) {
    return case_guess(proof, left->kind == VALUE_OPAQUE ? left : right, must);
  }
  if (left->kind != VALUE_UNKNOWN && right->kind == VALUE_UNKNOWN) {
    return rule_equal(proof, right, left, must);
  }
  if (!must && right->kind == VALUE_NODE && is_unknown_type(proof, left)) {
    left = value_expand(proof, left);
  }
  if (left->kind == VALUE_UNKNOWN) {
    return right->kind != VALUE_NONE && equal_to_unknown(proof, left, right, must);
  }
  if (left->kind == VALUE_REPLACED || right->kind == VALUE_REPLACED) {
    case_end(proof, ENDING_UNREADABLE, "looks at the result of a substitution");
  }
  if (left->production && !left->production->origin) {
    return case_guess(proof, value_opaque("compares `data` values by identity"), must);
  }
  if (left->kind == VALUE_SCALAR && right->kind == VALUE_SCALAR) {
    return equal_scalars(proof, left, right, must);
  }
  bool is_equal = left->kind == right->kind && left->parts.count == right->parts.count &&
                  (left->kind != VALUE_NODE || same(left->name, right->name));
  for (int i = 0; is_equal && i < left->parts.count; i++) {
    if (left->kind == VALUE_NODE && left->production->fields.items[i]->shape.kind == PG_FIELD_BIND) {
      case_end(proof, ENDING_UNREADABLE, "compares binders");
    }
    is_equal = rule_equal(proof, left->parts.items[i], right->parts.items[i], must);
  }
  return is_equal;
}

bool rule_compare(Case *proof, Value *left, Value *right, bool must) {
  bool are_reals = left->formula && right->formula && left->formula->kind == FORMULA_FLOAT;
  return are_reals ? case_decide(proof, smt_compare("==", left->formula, right->formula), must)
                   : rule_equal(proof, left, right, must);
}

static bool match_parts(Case *proof, Bindings *bindings, const Term *pattern, const Value *value, bool must) {
  bool matches = value->parts.count == pattern->operands.count;
  for (int i = 0; matches && i < pattern->operands.count; i++) {
    matches = rule_match(proof, bindings, operand(pattern, i), value->parts.items[i], must);
  }
  return matches;
}

static bool match_constructor(Case *proof, Bindings *bindings, const Term *pattern, Value *value, bool must) {
  if (value->kind == VALUE_REPLACED) {
    case_end(proof, ENDING_UNREADABLE, "looks at the result of a substitution");
  }
  if (!must && is_unknown_type(proof, value)) {
    value_expand(proof, value);
  } else if (value->kind == VALUE_UNKNOWN) {
    if (!must && case_fork(proof, 2) == 1) {
      return false;
    }
    if (!value_refine(proof, value, pattern->production)) {
      case_end(proof, ENDING_IMPOSSIBLE, NULL);
    }
  }
  value = value_resolve(value);
  return value->kind == VALUE_NODE && same(value->name, pattern->name) &&
         match_parts(proof, bindings, pattern, value, must);
}

static bool match_items(Case *proof, Bindings *bindings, const Term *pattern, Value *value, bool must) {
  FOR_EACH(item, pattern->operands) {
    if (item->kind == TERM_SPREAD) {
      case_end(proof, ENDING_UNREADABLE, "matches a list of any length");
    }
  }
  if (value->kind == VALUE_UNKNOWN) {
    Value *list = NEW(Value, .kind = VALUE_LIST);
    FOR_EACH(item, pattern->operands) {
      PUSH(list->parts, value_unknown(proof, "_", item->type));
    }
    if (!equal_to_unknown(proof, value, list, must)) {
      return false;
    }
  }
  return match_parts(proof, bindings, pattern, value_resolve(value), must);
}

// Either the node itself matches, or it is a variable whose definition does.
static bool match_through(Case *proof, Bindings *bindings, const Term *pattern, Value *value, bool must) {
  if (value->definition) {
    return rule_match(proof, bindings, operand(pattern, 0), value->definition, must);
  }
  if (value->kind == VALUE_NODE && is_variable_production(value->production)) {
    case_end(proof, ENDING_UNREADABLE, "looks both at a variable and through it");
  }
  if (value->kind == VALUE_UNKNOWN && !value->is_constant && case_fork(proof, 2) == 1) {
    value->definition = value_unknown(proof, "_", pattern->type);
    value->definition->type = value_type(value);
    value->is_pure = true;
    value = value->definition;
  }
  return rule_match(proof, bindings, operand(pattern, 0), value, must);
}

typedef struct {
  Bindings *bindings;
  Value *value;
} OpaqueMatch;

static void bind_opaque(Term *term, void *data) {
  const OpaqueMatch *match = data;
  if (term->kind == TERM_BIND) {
    pg_table_put(match->bindings, term->local, match->value);
  }
}

static void bind_local(Case *proof, Bindings *bindings, const Term *pattern, Value *value) {
  bool is_nameless = value->kind == VALUE_UNKNOWN || value->kind == VALUE_SCALAR;
  if (bindings == proof->bindings && is_nameless && (!value->name || same(value->name, "_"))) {
    value->name = pattern->name;
  }
  pg_table_put(bindings, pattern->local, value);
}

bool rule_match(Case *proof, Bindings *bindings, const Term *pattern, Value *value, bool must) {
  value = value_resolve(value);
  if (value->kind == VALUE_OPAQUE && pattern->kind != TERM_WILDCARD && pattern->kind != TERM_BIND) {
    walk_term((Term *)pattern, bind_opaque, &(OpaqueMatch){bindings, value});
    return case_guess(proof, value, must);
  }
  switch (pattern->kind) {
  case TERM_WILDCARD:
    return true;
  case TERM_BIND:
    bind_local(proof, bindings, pattern, value);
    return true;
  case TERM_SOME:
    return value->kind != VALUE_NONE && rule_match(proof, bindings, operand(pattern, 0), value, must);
  case TERM_SAME:
    return rule_compare(proof, value, rule_evaluate(proof, bindings, operand(pattern, 0)), must);
  case TERM_THROUGH:
    return match_through(proof, bindings, pattern, value, must);
  case TERM_ALIAS:
    return rule_match(proof, bindings, operand(pattern, 0), value, must) &&
           rule_match(proof, bindings, operand(pattern, 1), value, must);
  case TERM_EITHER:
    return must ? rule_match(proof, bindings, operand(pattern, case_fork(proof, 2)), value, true)
                : rule_match(proof, bindings, operand(pattern, 0), value, false) ||
                      rule_match(proof, bindings, operand(pattern, 1), value, false);
  case TERM_LIST:
  case TERM_TUPLE:
    return match_items(proof, bindings, pattern, value, must);
  case TERM_CONSTRUCT:
    return match_constructor(proof, bindings, pattern, value, must);
  default:
    return rule_equal(proof, value, rule_evaluate(proof, bindings, pattern), must);
  }
}

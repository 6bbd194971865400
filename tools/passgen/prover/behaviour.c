// Runs a tree as a program: its value, its effects in order, and where it stops or overflows.
#include "case.h"

// A node whose strict operands have run.
typedef struct {
  const Value *node;
  const Binding *scope;
  const Datum **fields;
} Activation;

static void stop_if(Case *proof, const Formula *condition) {
  Progress *progress = &proof->progress;
  if (!smt_is(condition, false)) {
    progress->stopped_in = smt_if(progress->has_stopped, progress->stopped_in, progress->world);
    progress->has_stopped = smt_or(progress->has_stopped, condition);
  }
}

static void overflow_if(Case *proof, const Formula *condition) {
  Progress *progress = &proof->progress;
  progress->has_overflowed =
      smt_or(progress->has_overflowed, smt_and(smt_not(progress->has_stopped), condition));
}

static const Formula *exceeds_limit(const Datum *datum) {
  const Formula *exceeds = datum->sort->kind == SORT_INTEGER
                               ? smt_not(smt_fits(datum->formula, datum->sort->width, true))
                               : smt_truth(false);
  FOR_EACH(inner, datum->parts) {
    exceeds = smt_or(exceeds, exceeds_limit(inner));
  }
  return exceeds;
}

static Progress merged(const Formula *condition, const Progress *yes, const Progress *no) {
  return (Progress){smt_if(condition, yes->world, no->world),
                    smt_if(condition, yes->has_stopped, no->has_stopped),
                    smt_if(condition, yes->stopped_in, no->stopped_in),
                    smt_if(condition, yes->has_overflowed, no->has_overflowed),
                    smt_if(condition, yes->is_too_large, no->is_too_large),
                    smt_if(condition, yes->given, no->given)};
}

static const Datum *bound_datum(const Value *variable, const Binding *scope) {
  while (scope && scope->variable != variable) {
    scope = scope->outer;
  }
  return scope ? scope->datum : NULL;
}

static bool is_absent(const Value *variable, const Value *tree) {
  bool is_found = tree->is_constant || variable->is_fresh;
  FOR_EACH(absent, tree->absent) {
    is_found |= value_resolve(absent) == variable;
  }
  return is_found;
}

// An unknown is a function of the variables that the left side binds around it.
static Formulas inputs_of(Case *proof, Value *unknown, const Binding *scope) {
  for (const Binding *binding = scope; binding && !unknown->has_run; binding = binding->outer) {
    if (!is_absent(binding->variable, unknown)) {
      PUSH(unknown->depends_on, (Value *)binding->variable);
    }
  }
  unknown->has_run = true;
  Formulas inputs = {0};
  FOR_EACH(variable, unknown->depends_on) {
    const Datum *datum = bound_datum(variable, scope);
    const Sort *sort = sort_of(proof, value_type(variable), false);
    datum_flatten(datum ? datum : datum_unknown(proof, sort, variable, "unbound", (Formulas){0}, true),
                  &inputs);
  }
  return inputs;
}

// The definition ran at some earlier time, and neither stopped nor overflowed.
static const Datum *run_definition(Case *proof, const Value *use, const Binding *scope) {
  Progress now = proof->progress;
  const Formula *no = smt_truth(false);
  const Formula *world = value_is_pure(use->definition)
                             ? now.world
                             : case_variable(proof, FORMULA_INTEGER, now.world->width, false);
  proof->progress = (Progress){world, no, world, no, no, now.given};
  const Datum *datum = run_tree(proof, use->definition, scope);
  const Progress *then = &proof->progress;
  now.given =
      smt_and(then->given, smt_or(now.has_stopped, smt_not(smt_or(then->has_stopped, then->has_overflowed))));
  proof->progress = now;
  return datum;
}

static const Datum *run_variable(Case *proof, Value *variable, const Binding *scope) {
  bool is_first_use = !variable->has_run;
  Formulas inputs = inputs_of(proof, variable, scope);
  const Sort *sort = sort_of(proof, value_type(variable), false);
  if (variable->definition && is_first_use && sort->kind != SORT_TUPLE) {
    const Datum *datum = run_definition(proof, variable, scope);
    return new_datum(sort, case_apply(proof, variable, "value", inputs, datum->formula));
  }
  const Datum *datum = datum_unknown(proof, sort, variable, "value", inputs, inputs.count > 0);
  if (variable->definition && is_first_use) {
    const Formula *is_defined = datum_identical(datum, run_definition(proof, variable, scope));
    proof->progress.given = smt_and(proof->progress.given, is_defined);
  }
  return datum;
}

static bool has_effects(const Language *language) {
  bool is_found = false;
  FOR_EACH(category, language->categories) {
    FOR_EACH(production, category->productions) {
      is_found |= production->has_effect || production->stops;
    }
  }
  return is_found;
}

static const Datum *run_unknown(Case *proof, Value *tree, const Binding *scope) {
  if (tree->is_list) {
    case_end(proof, ENDING_UNREADABLE, "has a list of any length");
  }
  if (tree->definition || tree->is_constant) {
    return run_variable(proof, tree, scope);
  }
  Progress *progress = &proof->progress;
  const Sort *flag = plain_sort(SORT_BOOL, 0, false);
  Formulas inputs = inputs_of(proof, tree, scope);
  tree->is_pure = tree->is_pure || !has_effects(proof->pass->from);
  if (!tree->is_pure) {
    PUSH(inputs, progress->world);
  }
  const Datum *datum =
      datum_unknown(proof, sort_of(proof, value_type(tree), false), tree, "value", inputs, true);
  overflow_if(proof, smt_or(datum_unknown(proof, flag, tree, "overflows", inputs, false)->formula,
                            exceeds_limit(datum)));
  if (!tree->is_pure) {
    progress->world =
        datum_unknown(proof, plain_sort(SORT_ABSTRACT, 0, false), tree, "world", inputs, false)->formula;
    stop_if(proof, datum_unknown(proof, flag, tree, "stops", inputs, false)->formula);
  }
  return datum;
}

// A pure replacement gives the same value wherever it stands. The tree may or may not get that far.
static const Datum *run_replaced(Case *proof, const Value *tree, const Binding *scope) {
  if (!value_is_pure(tree->parts.items[2])) {
    case_end(proof, ENDING_UNREADABLE, "substitutes a tree that may have an effect");
  }
  Progress before = proof->progress;
  Binding binding = {value_resolve(tree->parts.items[1]), run_tree(proof, tree->parts.items[2], scope),
                     scope};
  proof->progress = merged(case_variable(proof, FORMULA_BOOL, 0, false), &proof->progress, &before);
  return run_tree(proof, tree->parts.items[0], &binding);
}

static const Datum *run_field(Case *proof, const Activation *activation, int index) {
  const Production *production = activation->node->production;
  const Field *field = production->fields.items[index];
  Value *value = value_resolve(activation->node->parts.items[index]);
  if (!field->shape.category) {
    if (!value->formula) {
      case_end(proof, ENDING_UNREADABLE, value->name);
    }
    FormulaKind kind = value->formula->kind;
    return kind == FORMULA_BOOL
               ? new_datum(plain_sort(SORT_BOOL, 0, false), value->formula)
               : NEW(Datum, plain_sort(kind == FORMULA_FLOAT ? SORT_FLOAT : SORT_INTEGER, 64, true),
                     value->formula, .adapts = true);
  }
  if (!is_operand_field(field)) {
    return new_datum(sort_of(proof, value, false), NULL);
  }
  const Binding *scope = activation->scope;
  for (int i = 0; i < production->fields.count; i++) {
    if (field->shape.scope >> i & 1) {
      const Datum *datum = activation->fields[defining_field(production, i)];
      scope = NEW(Binding, value_resolve(activation->node->parts.items[i]), datum, scope);
    }
  }
  return run_tree(proof, value, scope);
}

static const Datum *run_clause(Case *proof, const Activation *activation, const Term *term);

static const Formula *run_condition(Case *proof, const Activation *activation, const Term *term) {
  return datum_adapt(proof, term, run_clause(proof, activation, term), plain_sort(SORT_BOOL, 0, false))
      ->formula;
}

// Also runs `a && b` and `a || b`, as `if a then b else false` and `if a then true else b`.
static const Datum *run_conditional(Case *proof, const Activation *activation, const Term *term) {
  static const Term constants[] = {{.kind = TERM_BOOL, .integer = false},
                                   {.kind = TERM_BOOL, .integer = true}};
  const Formula *condition = run_condition(proof, activation, operand(term, 0));
  bool is_or = same(term->name, "||");
  const Term *first = is_or ? &constants[true] : operand(term, 1);
  const Term *second = term->kind == TERM_IF ? operand(term, 2)
                       : is_or               ? operand(term, 1)
                                             : &constants[false];
  if (condition->is_known) {
    return run_clause(proof, activation, condition->known ? first : second);
  }
  Progress before = proof->progress;
  const Datum *yes = run_clause(proof, activation, first);
  Progress after_yes = proof->progress;
  proof->progress = before;
  const Datum *no = run_clause(proof, activation, second);
  proof->progress = merged(condition, &after_yes, &proof->progress);
  datum_reconcile(proof, term, &yes, &no);
  return datum_if(condition, yes, no);
}

static const Datum *run_clause(Case *proof, const Activation *activation, const Term *term) {
  if (term->kind == TERM_NAME) {
    int index = find_field(activation->node->production, term->name);
    return activation->fields[index] ? activation->fields[index] : run_field(proof, activation, index);
  }
  if (term->kind == TERM_BOOL) {
    return new_datum(plain_sort(SORT_BOOL, 0, false), smt_truth(term->integer));
  }
  if (term->kind == TERM_INTEGER || term->kind == TERM_REAL) {
    bool is_real = term->kind == TERM_REAL;
    return NEW(Datum, plain_sort(is_real ? SORT_FLOAT : SORT_INTEGER, 64, true),
               is_real ? smt_float(term->real) : smt_integer(term->integer), .adapts = true,
               .is_written = true);
  }
  if (term->kind == TERM_IF || same(term->name, "&&") || same(term->name, "||")) {
    return run_conditional(proof, activation, term);
  }
  const Datum *operands[2] = {0};
  for (int i = 0; i < term->operands.count; i++) {
    operands[i] = run_clause(proof, activation, operand(term, i));
  }
  return term->kind == TERM_CALL ? meaning_of_call(proof, term, operands)
                                 : meaning_of_operator(proof, term, operands[0], operands[1]);
}

static const Datum *run_node(Case *proof, Value *node, const Binding *scope) {
  const Production *production = node->production;
  if (!production->means) {
    Value *variable = value_resolve(node->parts.items[0]);
    if (variable->kind == VALUE_OPAQUE) {
      case_end(proof, ENDING_UNREADABLE, variable->name);
    }
    return bound_datum(variable, scope) ? bound_datum(variable, scope) : run_variable(proof, variable, scope);
  }
  Activation activation = {node, scope,
                           (const Datum **)allocate((size_t)production->fields.count * sizeof(Datum *))};
  for (int i = 0; i < production->fields.count; i++) {
    const Field *field = production->fields.items[i];
    if (is_operand_field(field) && field->shape.evaluation == PG_STRICT) {
      activation.fields[i] = run_field(proof, &activation, i);
    }
  }
  if (production->stops) {
    stop_if(proof, run_condition(proof, &activation, production->stops));
  }
  const Datum *datum = run_clause(proof, &activation, production->means);
  bool is_typed = production->result && type_category(proof->pass->from);
  datum = datum_adapt(proof, production->means, datum,
                      is_typed ? sort_of(proof, value_type(node), false) : datum->sort);
  if (production->overflows) {
    overflow_if(proof, exceeds_limit(datum));
  }
  return datum;
}

static const Datum *run_list(Case *proof, const Value *list, const Binding *scope) {
  Sort *sort = NEW(Sort, .kind = SORT_TUPLE);
  Datum *tuple = new_datum(sort, NULL);
  FOR_EACH(item, list->parts) {
    const Datum *datum = run_tree(proof, item, scope);
    PUSH(tuple->parts, datum);
    PUSH(sort->parts, datum->sort);
  }
  return tuple;
}

const Datum *run_tree(Case *proof, Value *tree, const Binding *scope) {
  tree = value_resolve(tree);
  const Datum *datum = tree->kind == VALUE_NODE       ? run_node(proof, tree, scope)
                       : tree->kind == VALUE_LIST     ? run_list(proof, tree, scope)
                       : tree->kind == VALUE_REPLACED ? run_replaced(proof, tree, scope)
                                                      : run_unknown(proof, tree, scope);
  observe(proof, tree, datum);
  return datum;
}

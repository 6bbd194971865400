// Evaluates calls over symbols.
#include "symbolic.h"

typedef struct {
  const Function *function;
  bool is_found;
} Search;

static void find_call(Term *term, void *data) {
  Search *search = data;
  search->is_found |= term->function == search->function;
}

static bool calls_itself(const Function *function) {
  Search search = {function, false};
  walk_term(function->body, find_call, &search);
  return search.is_found;
}

Frame *frame_for_call(Trial *trial, Frame *frame, const Term *call) {
  Frame *inner = new_frame();
  for (int i = 0; i < call->operands.count; i++) {
    pg_table_put(inner, call->function->locals.items[i], evaluate(trial, frame, operand(call, i)));
  }
  return inner;
}

static bool holds_variables_or_types(const MetaType *type) {
  bool holds_some = type->kind == META_VAR || type->kind == META_NODE;
  FOR_EACH(inner, type->parts) {
    holds_some |= type->kind < META_TABLE && holds_variables_or_types(inner);
  }
  return holds_some;
}

static Symbol *evaluate_function(Trial *trial, Frame *frame, const Term *call) {
  if (call->type->kind == META_NEVER) {
    end_trial(trial, TRIAL_STOPS, NULL);
  }
  bool is_thorough = trial->effort != EFFORT_QUICK;
  bool is_worth_reading = call->type->kind == META_NODE || holds_terms(call->type) ||
                          (is_thorough && holds_variables_or_types(call->type));
  Symbol *result = NULL;
  if (is_worth_reading && trial->call_depth < DEEPEST_CALL) {
    if (calls_itself(call->function)) {
      result = is_thorough ? evaluate_recursion(trial, frame, call) : NULL;
    } else {
      Frame *inner = frame_for_call(trial, frame, call);
      trial->call_depth++;
      result = evaluate(trial, inner, call->function->body);
      trial->call_depth--;
    }
  }
  return result ? result : opaque(trial, call, format("calls %s", call->name));
}

static Symbol *evaluate_fresh(Trial *trial, Frame *frame, const Term *call) {
  const Term *name = operand(call, 0);
  Symbol *variable = unknown(name->kind == TERM_STRING ? name->name : "a fresh variable", call->type);
  variable->is_fresh = true;
  variable->axes = trial->axes;
  variable->type = call->operands.count == 2 ? evaluate(trial, frame, operand(call, 1)) : NULL;
  return variable;
}

static Symbol *with_rewritten_parts(Trial *trial, Symbol *node) {
  Symbol *rebuilt = NEW(Symbol, .kind = SYMBOL_NODE, .name = node->name, .meta = node->meta,
                        .production = node->production, .type = type_of(trial, node), .axes = node->axes);
  FOR_EACH(part, node->parts) {
    const Field *field = node->production->fields.items[part_index];
    bool holds_term = field->shape.category && holds_terms(field_type(trial->pass->from, field));
    PUSH(rebuilt->parts, holds_term ? apply("rewrite", part) : part);
  }
  return rebuilt;
}

// Rules may change a node's production, and how often it uses a variable.
static Symbol *evaluate_traversal(Trial *trial, Frame *frame, const Term *call) {
  Symbol *tree = resolve(trial, evaluate(trial, frame, operand(call, 0)));
  FOR_EACH(variable, trial->counted) {
    if (variable->sole_user &&
        (tree->kind != SYMBOL_UNKNOWN || resolve(trial, variable->sole_user) == tree)) {
      variable->sole_user = NULL;
    }
  }
  tree->unneeded = NULL;
  if (!holds_terms(call->type)) {
    return rewritten(trial, tree);
  }
  bool keeps_production = is_call_of(call, "descend") && tree->kind == SYMBOL_NODE &&
                          !trial->pass->translates_types &&
                          default_target(trial->pass, tree->production) == tree->production;
  if (keeps_production) {
    return looks_beyond_its_match(trial->pass) ? with_rewritten_parts(trial, tree) : tree;
  }
  // What is known to be needed or absent may change if rules bring in variables. A declaration has no such
  // facts.
  bool is_as_good =
      tree->kind == SYMBOL_UNKNOWN && (!looks_beyond_its_match(trial->pass) || tree->is_declaration);
  return is_as_good ? rewritten(trial, tree) : apply("rewrite", tree);
}

static Symbol *evaluate_substitution(Trial *trial, Frame *frame, const Term *call) {
  if (is_call_of(call, "copy") || (is_call_of(call, "subst") && !holds_terms(call->type))) {
    return compound(SYMBOL_APPLY, call->name, evaluate_all(trial, frame, call->operands));
  }
  if (!holds_terms(operand(call, 2)->type) || !holds_terms(call->type)) {
    return NULL;
  }
  return compound(SYMBOL_APPLY, is_call_of(call, "replace") ? "replace" : "copy",
                  evaluate_all(trial, frame, call->operands));
}

Symbol *evaluate_call(Trial *trial, Frame *frame, const Term *call) {
  if (call->function) {
    return evaluate_function(trial, frame, call);
  }
  if (is_call_of(call, "error") || is_call_of(call, "fault")) {
    end_trial(trial, TRIAL_STOPS, NULL);
  }
  if (is_call_of(call, "warning") || is_call_of(call, "trace")) {
    return literal("no value");
  }
  if (is_call_of(call, "definition")) {
    return definition_of(trial, resolve(trial, evaluate(trial, frame, operand(call, 0))),
                         part(call->type, 0));
  }
  if (is_call_of(call, "declaration")) {
    Symbol *variable = resolve(trial, evaluate(trial, frame, operand(call, 0)));
    if (!variable->declaration) {
      variable->declaration = unknown_part(variable, "a declaration", call->type);
      variable->declaration->is_declaration = true;
    }
    return variable->declaration;
  }
  if (is_call_of(call, "fresh")) {
    return evaluate_fresh(trial, frame, call);
  }
  if (call->annotation || is_call_of(call, "relocate")) {
    return evaluate(trial, frame, operand(call, 0));
  }
  if (is_call_of(call, "rewrite") || is_call_of(call, "descend")) {
    Symbol *result = evaluate_traversal(trial, frame, call);
    return holds_terms(call->type) ? under_contexts(trial, result) : result;
  }
  if (is_call_of(call, "put")) {
    return pair_of(evaluate(trial, frame, operand(call, 0)), evaluate(trial, frame, operand(call, 2)));
  }
  bool substitutes = is_call_of(call, "copy") || is_call_of(call, "subst") || is_call_of(call, "replace");
  Symbol *result = substitutes                     ? evaluate_substitution(trial, frame, call)
                   : trial->effort != EFFORT_QUICK ? evaluate_list_call(trial, frame, call)
                                                   : NULL;
  return result ? result : opaque(trial, call, format("calls %s", call->name));
}

// A `scoped` context holds only variables that are in scope. A rule may use those that it reads there,
// because whatever is rewritten under a `with` is taken to use those that it puts there.
#include "symbolic.h"

struct Setting {
  const Local *context;
  Symbol *value;
  Setting *outer;
};

Symbol *evaluate_with(Trial *trial, Frame *frame, const Term *term) {
  const Local *context = operand(term, 0)->local;
  Setting *outer = trial->setting;
  if (context->is_scoped) {
    trial->setting = NEW(Setting, context, evaluate(trial, frame, operand(term, 1)), outer);
  }
  Symbol *result = evaluate(trial, frame, operand(term, 2));
  trial->setting = outer;
  return result;
}

Symbol *read_context(Trial *trial, const Term *name) {
  for (const Setting *setting = trial->setting; setting; setting = setting->outer) {
    if (setting->context == name->local) {
      return setting->value;
    }
  }
  Symbol *value = opaque(trial, name, format("reads %s", name->name));
  value->is_in_scope = true;
  return value;
}

static void collect_variables(Trial *trial, Symbol *value, Symbols *variables) {
  value = resolve(trial, value);
  if (value->is_in_scope || (value->production && value->production->origin)) {
    return;
  }
  if (value->kind == SYMBOL_UNKNOWN ? value->meta && holds_variables(value->meta)
                                    : value->kind == SYMBOL_APPLY) {
    PUSH(*variables, value);
    return;
  }
  FOR_EACH(inner, value->parts) {
    collect_variables(trial, inner, variables);
  }
}

Symbol *under_contexts(Trial *trial, Symbol *tree) {
  Symbols variables = {0};
  for (const Setting *setting = trial->setting; setting; setting = setting->outer) {
    collect_variables(trial, setting->value, &variables);
  }
  if (variables.count == 0) {
    return tree;
  }
  Symbol *sites = apply("sites", tree);
  sites->brought_in = variables;
  return sites;
}

// `eliminate` and recursive functions both change a tree at sites that the rule cannot see. One arbitrary
// site is checked here, as a rule of its own. What its image takes from outside is checked with the whole
// rule.
#include "symbolic.h"

struct Recursion {
  const Function *function;
  int subject; // the parameter that is the tree
  Symbols arguments;
  Symbol *type; // that every tree given to the function has, or NULL
  Recursion *outer;
};

static Symbol *new_site(Trial *trial, const MetaType *meta) {
  PUSH(trial->axes, new_axis());
  Symbol *site = unknown("a part of the tree", meta);
  site->axes = trial->axes;
  return site;
}

static Symbol *changed_at(Trial *trial, Symbol *tree, Symbol *site, Symbol *image, Symbol *wanted) {
  Axis *axis = trial->axes.items[--trial->axes.count];
  check_replacement(trial, site, image, wanted, axis);
  Symbol *sites = compound(SYMBOL_APPLY, "sites", pair_of(tree, image)->parts);
  sites->order.axis = axis;
  return sites;
}

// A variable's own node and its parent are two sites of one use.
static bool may_match_variable(const Term *pattern) {
  if (pattern->kind == TERM_EITHER) {
    return may_match_variable(operand(pattern, 0)) || may_match_variable(operand(pattern, 1));
  }
  if (pattern->kind == TERM_ALIAS) {
    return may_match_variable(operand(pattern, 1));
  }
  return pattern->kind != TERM_CONSTRUCT || is_variable_production(pattern->production);
}

static Symbol *run_clause(Trial *trial, Frame *frame, const Clause *clause, Symbol *tree) {
  Symbol *site = new_site(trial, clause->pattern->type);
  if (!match(trial, frame, clause->pattern, site, ASSUME) ||
      (clause->guard && !holds(trial, frame, clause->guard, ASSUME))) {
    end_trial(trial, TRIAL_STOPS, NULL);
  }
  return changed_at(trial, tree, site, evaluate(trial, frame, clause->body), type_of(trial, site));
}

Symbol *evaluate_elimination(Trial *trial, Frame *frame, const Term *term) {
  Symbol *variable = resolve(trial, evaluate(trial, frame, operand(term, 0)));
  Symbol *tree = resolve(trial, evaluate(trial, frame, operand(term, 1)));
  bool is_once = variable->sole_user && resolve(trial, variable->sole_user) == tree;
  Symbol *sites = NULL;
  FOR_EACH(clause, term->clauses) {
    is_once &= !may_match_variable(clause->pattern);
    sites = sites || choose_second(trial) ? sites : run_clause(trial, frame, clause, tree);
  }
  sites = sites ? sites : apply("sites", tree);
  sites->eliminated = variable;
  sites->is_once = is_once;
  sites->origin = term;
  return sites;
}

// The tree is the first parameter of the result's category, or of that category's name in the other language.
static int find_subject(const Function *function) {
  const MetaType *result = function->result;
  for (int i = 0; i < function->locals.count && result->kind == META_NODE && holds_terms(result); i++) {
    const MetaType *type = function->locals.items[i]->type;
    if (type->kind == META_NODE && same(type->category->name.text, result->category->name.text)) {
      return i;
    }
  }
  return -1;
}

static bool is_plain(const MetaType *type) { return type->kind <= META_POSITION; }

static Symbol *as_result(const Trial *trial, const Recursion *recursion, Symbol *symbol) {
  const Function *function = recursion->function;
  bool translates = !same_type(function->locals.items[recursion->subject]->type, function->result);
  return translates ? rewritten(trial, symbol) : symbol;
}

// By induction the call's result can take its tree's place, if all else is as in the outer call.
static Symbol *assume_hypothesis(Trial *trial, const Recursion *recursion, Symbols arguments) {
  FOR_EACH(argument, arguments) {
    bool may_differ = argument_index == recursion->subject ||
                      is_plain(recursion->function->locals.items[argument_index]->type);
    if (!may_differ && !equate(trial, argument, recursion->arguments.items[argument_index], DECIDE)) {
      return NULL;
    }
  }
  Symbol *tree = arguments.items[recursion->subject];
  if (recursion->type && !equate(trial, type_of(trial, tree), recursion->type, PROVE)) {
    trial->needs_any_type = true;
    end_trial(trial, TRIAL_UNDECIDED,
              format("calls %s on trees of other types", recursion->function->name.text));
  }
  return apply("sites", as_result(trial, recursion, tree));
}

static Symbol *run_any_call(Trial *trial, Recursion *recursion, const Term *call) {
  const Function *function = recursion->function;
  Symbol *tree = recursion->arguments.items[recursion->subject];
  recursion->type = trial->effort == EFFORT_SAME_TYPE ? type_of(trial, tree) : NULL;
  Symbol *site = new_site(trial, function->locals.items[recursion->subject]->type);
  site->type = recursion->type;
  Frame *frame = new_frame();
  FOR_EACH(parameter, function->locals) {
    pg_table_put(frame, parameter,
                 parameter_index == recursion->subject ? site
                 : is_plain(parameter->type)           ? opaque(trial, operand(call, parameter_index), "")
                                                       : recursion->arguments.items[parameter_index]);
  }
  trial->recursion = recursion;
  trial->call_depth++;
  Symbol *image = evaluate(trial, frame, function->body);
  trial->call_depth--;
  trial->recursion = recursion->outer;
  Symbol *sites = changed_at(trial, as_result(trial, recursion, tree), site, image,
                             as_result(trial, recursion, type_of(trial, site)));
  sites->origin = call;
  return sites;
}

Symbol *evaluate_recursion(Trial *trial, Frame *frame, const Term *call) {
  int subject = find_subject(call->function);
  if (subject < 0) {
    return NULL;
  }
  Symbols arguments = evaluate_all(trial, frame, call->operands);
  for (const Recursion *outer = trial->recursion; outer; outer = outer->outer) {
    if (outer->function == call->function) {
      return assume_hypothesis(trial, outer, arguments);
    }
  }
  return run_any_call(trial, &(Recursion){call->function, subject, arguments, NULL, trial->recursion}, call);
}

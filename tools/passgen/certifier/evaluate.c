// Evaluates terms over symbols.
#include "symbolic.h"

Frame *new_frame(void) { return pg_table(&run_context()->arena, NULL); }

bool holds_terms(const MetaType *type) {
  bool has_terms = false;
  FOR_EACH(inner, type->parts) {
    has_terms |= holds_terms(inner);
  }
  if (type->kind == META_NODE) {
    Productions productions = type->category->productions;
    return productions.count == 0 || !productions.items[0]->is_type;
  }
  return has_terms;
}

// An opaque tree may be looked at freely. It costs the certificate only if it ends up in the result.
static Symbol *opaque(Trial *trial, const Term *term, const char *reason) {
  trial->has_stored |= term->type->kind == META_VOID;
  if (holds_terms(term->type)) {
    trial->has_stored = trial->may_know_more = true;
    trial->why_opaque = reason;
  }
  Symbol *value = unknown(text_at(term->position), term->type);
  value->is_opaque = true;
  return value;
}

static Symbols evaluate_all(Trial *trial, Frame *frame, Terms terms) {
  Symbols values = {0};
  FOR_EACH(term, terms) {
    PUSH(values, evaluate(trial, frame, term));
  }
  return values;
}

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

static Symbol *evaluate_function(Trial *trial, Frame *frame, const Term *call) {
  bool gives_trees = call->type->kind == META_NODE || holds_terms(call->type);
  if (call->type->kind == META_NEVER) {
    end_trial(trial, TRIAL_STOPS, NULL);
  }
  if (!gives_trees || trial->call_depth == DEEPEST_CALL || calls_itself(call->function)) {
    return opaque(trial, call, format("calls %s", call->name));
  }
  Frame *inner = frame_for_call(trial, frame, call);
  trial->call_depth++;
  Symbol *result = evaluate(trial, inner, call->function->body);
  trial->call_depth--;
  return result;
}

static Symbol *evaluate_call(Trial *trial, Frame *frame, const Term *call) {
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
  if (is_call_of(call, "fresh")) {
    Symbol *variable = unknown(
        operand(call, 0)->kind == TERM_STRING ? operand(call, 0)->name : "a fresh variable", call->type);
    variable->is_fresh = true;
    variable->type = call->operands.count == 2 ? evaluate(trial, frame, operand(call, 1)) : NULL;
    return variable;
  }
  if (call->annotation) {
    return evaluate(trial, frame, operand(call, 0));
  }
  if (is_call_of(call, "rewrite") || is_call_of(call, "descend")) {
    return rewritten(trial, evaluate(trial, frame, operand(call, 0)));
  }
  if (is_call_of(call, "copy") || (is_call_of(call, "subst") && !holds_terms(call->type))) {
    return compound(SYMBOL_APPLY, call->name, evaluate_all(trial, frame, call->operands));
  }
  if (is_call_of(call, "replace") || is_call_of(call, "subst")) {
    Symbols parts = evaluate_all(trial, frame, call->operands);
    if (holds_terms(operand(call, 2)->type)) {
      return compound(SYMBOL_APPLY, is_call_of(call, "subst") ? "copy" : "replace", parts);
    }
  }
  return opaque(trial, call, format("calls %s", call->name));
}

static Symbol *evaluate_match(Trial *trial, Frame *frame, const Term *term) {
  Symbol *subject = evaluate(trial, frame, operand(term, 0));
  for (int i = 0; i < term->clauses.count; i++) {
    const Clause *clause = term->clauses.items[i];
    if (!clause->guard && match(trial, frame, clause->pattern, subject, PROVE)) {
      return evaluate(trial, frame, clause->body);
    }
    if (!choose_second(trial)) {
      if (!match(trial, frame, clause->pattern, subject, ASSUME) ||
          (clause->guard && !holds(trial, frame, clause->guard, ASSUME))) {
        break;
      }
      return evaluate(trial, frame, clause->body);
    }
    trial->may_know_more = true;
  }
  end_trial(trial, TRIAL_STOPS, NULL);
}

static Symbol *evaluate_if(Trial *trial, Frame *frame, const Term *term) {
  if (choose_second(trial)) {
    trial->may_know_more = true;
    return term->operands.count == 3 ? evaluate(trial, frame, operand(term, 2)) : literal("no value");
  }
  if (!holds(trial, frame, operand(term, 0), ASSUME)) {
    end_trial(trial, TRIAL_STOPS, NULL);
  }
  return evaluate(trial, frame, operand(term, 1));
}

static Symbol *evaluate_field(Trial *trial, Frame *frame, const Term *term) {
  if (!term->production && !same(term->name, "type")) {
    return opaque(trial, term, "");
  }
  Symbol *owner = resolve(trial, evaluate(trial, frame, operand(term, 0)));
  const Category *category = operand(term, 0)->type->category;
  if (!term->production) {
    return type_of(trial, owner);
  }
  if (owner->kind != SYMBOL_NODE && category->productions.count > 1) {
    return opaque(trial, term, format("reads the field %s", term->name));
  }
  return (owner->kind == SYMBOL_NODE ? owner : refine(trial, owner, term->production, category))
      ->parts.items[term->integer];
}

static Symbol *evaluate_binary(Trial *trial, Frame *frame, const Term *term) {
  if (term->type->kind == META_DIMENSION && !is_operator(term, "??")) {
    Symbols sides = evaluate_all(trial, frame, term->operands);
    return product(sides.items[0], sides.items[1], is_operator(term, "*") ? 1 : -1);
  }
  if (term->type->kind != META_LIST || !is_operator(term, "++")) {
    return opaque(trial, term, format("uses `%s`", term->name));
  }
  Symbols runs = {0};
  FOR_EACH(side, term->operands) {
    PUSH(runs, spread_of(evaluate(trial, frame, side)));
  }
  return compound(SYMBOL_LIST, NULL, runs);
}

static bool changes_language(const MetaType *from, const MetaType *to) {
  return from->kind != META_NEVER &&
         !same_type(to->kind == META_OPTIONAL && from->kind != META_OPTIONAL ? part(to, 0) : to, from);
}

static Symbol *evaluate_block(Trial *trial, Frame *frame, const Term *block) {
  Symbol *value = literal("no value");
  FOR_EACH(statement, block->operands) {
    bool is_last = statement == operand(block, block->operands.count - 1);
    if (statement->kind != TERM_LET) {
      // No statement can change a tree, and what one stores is opaque when it is read.
      trial->has_stored |= !is_last;
      value = is_last || is_call_of(statement, "error") || statement->type->kind == META_NEVER
                  ? evaluate(trial, frame, statement)
                  : value;
    } else if (!match(trial, frame, operand(statement, 0), evaluate(trial, frame, operand(statement, 1)),
                      ASSUME)) {
      end_trial(trial, TRIAL_STOPS, NULL);
    }
  }
  return value;
}

Symbol *evaluate(Trial *trial, Frame *frame, const Term *term) {
  switch (term->kind) {
  case TERM_INTEGER:
  case TERM_REAL:
  case TERM_STRING:
  case TERM_BOOL:
  case TERM_NONE:
    return literal_of(term);
  case TERM_NAME:
    return pg_table_get(frame, term->local) ? (Symbol *)pg_table_get(frame, term->local)
                                            : opaque(trial, term, format("reads %s", term->name));
  case TERM_CONSTRUCT:
    return NEW(Symbol, .kind = SYMBOL_NODE, .name = term->name, .meta = term->type,
               .production = term->production, .parts = evaluate_all(trial, frame, term->operands),
               .position = term->position);
  case TERM_CALL:
    return evaluate_call(trial, frame, term);
  case TERM_LIST:
  case TERM_TUPLE:
  case TERM_SPREAD:
    return compound(term->kind == TERM_SPREAD ? SYMBOL_SPREAD : SYMBOL_LIST, NULL,
                    evaluate_all(trial, frame, term->operands));
  case TERM_BINARY:
    return evaluate_binary(trial, frame, term);
  case TERM_INDEX: {
    bool is_list = operand(term, 0)->type->kind == META_LIST;
    Symbol *item = is_list ? item_of(trial, evaluate_all(trial, frame, term->operands), term->type) : NULL;
    return item ? item : opaque(trial, term, "looks up a node");
  }
  case TERM_FIELD:
    return evaluate_field(trial, frame, term);
  case TERM_IF:
    return evaluate_if(trial, frame, term);
  case TERM_MATCH:
    return evaluate_match(trial, frame, term);
  case TERM_BLOCK:
    return evaluate_block(trial, frame, term);
  case TERM_WITH:
    return evaluate(trial, frame, operand(term, 2));
  case TERM_CONVERT: {
    Symbol *value = evaluate(trial, frame, operand(term, 0));
    return changes_language(operand(term, 0)->type, term->type) ? rewritten(trial, value) : value;
  }
  case TERM_C_EXPRESSION:
  case TERM_C_STATEMENTS:
    return opaque(trial, term, "runs C");
  case TERM_COMPREHENSION: {
    Symbol *list = evaluate_comprehension(trial, frame, term);
    return list ? list : opaque(trial, term, "builds a list of nodes in a loop");
  }
  default:
    return opaque(trial, term, "has loops or assignments");
  }
}

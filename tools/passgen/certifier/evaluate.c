// Evaluates terms over symbols.
#include "symbolic.h"

Frame *new_frame(void) { return pg_table(current_arena(), NULL); }

// An opaque tree may be looked at freely. It costs the certificate only if it ends up in the result.
Symbol *opaque(Trial *trial, const Term *term, const char *reason) {
  trial->has_stored |= term->type->kind == META_VOID;
  if (holds_terms(term->type)) {
    trial->has_stored = trial->may_know_more = true;
    trial->why_opaque = reason;
  }
  Symbol *value = unknown(text_at(term->position), term->type);
  value->is_opaque = true;
  value->axes = trial->axes;
  return value;
}

Symbols evaluate_all(Trial *trial, Frame *frame, Terms terms) {
  Symbols values = {0};
  FOR_EACH(term, terms) {
    PUSH(values, evaluate(trial, frame, term));
  }
  return values;
}

// Nothing is asked of variables that have neither a scope nor a type, so the paths to them need no trials.
static Symbol *evaluate_template(Trial *trial, Frame *frame, const Term *term) {
  Symbols parts = {0};
  FOR_EACH(value, term->operands) {
    const Field *field = term->production->fields.items[value_index];
    bool is_unchecked = term->production->origin && field->shape.kind == PG_FIELD_VAR &&
                        field->shape.arity == PG_LIST && !field->typing;
    PUSH(parts, is_unchecked ? opaque(trial, value, "") : evaluate(trial, frame, value));
  }
  return NEW(Symbol, .kind = SYMBOL_NODE, .name = term->name, .meta = term->type,
             .production = term->production, .parts = parts, .position = term->position, .axes = trial->axes);
}

static Symbol *evaluate_match(Trial *trial, Frame *frame, const Term *term) {
  Symbol *subject = evaluate(trial, frame, operand(term, 0));
  for (int i = 0; i < term->clauses.count; i++) {
    const Clause *clause = term->clauses.items[i];
    if (!clause->guard && match(trial, frame, clause->pattern, subject, DECIDE)) {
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
    if (trial->effort != EFFORT_QUICK && !clause->guard &&
        !may_differ(trial, frame, clause->pattern, subject)) {
      break;
    }
  }
  end_trial(trial, TRIAL_STOPS, NULL);
}

static Symbol *evaluate_if(Trial *trial, Frame *frame, const Term *term) {
  if (branches(trial, frame, operand(term, 0))) {
    return evaluate(trial, frame, operand(term, 1));
  }
  return term->operands.count == 3 ? evaluate(trial, frame, operand(term, 2)) : literal("no value");
}

static Symbol *evaluate_otherwise(Trial *trial, Frame *frame, const Term *term) {
  Symbol *optional = evaluate(trial, frame, operand(term, 0));
  Term *present = new_term(TERM_SOME, term->position, NEW(Term, .kind = TERM_WILDCARD), NULL, NULL);
  return may_match(trial, frame, present, optional) ? optional : evaluate(trial, frame, operand(term, 1));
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
  if (is_operator(term, "??") && trial->effort != EFFORT_QUICK && term->type->kind >= META_VAR) {
    return evaluate_otherwise(trial, frame, term);
  }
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

static Symbol *evaluate_conversion(Trial *trial, Frame *frame, const Term *term) {
  Symbol *value = evaluate(trial, frame, operand(term, 0));
  if (!changes_language(operand(term, 0)->type, term->type)) {
    return value;
  }
  return holds_terms(term->type) ? under_contexts(trial, rewritten(trial, value)) : rewritten(trial, value);
}

static Symbol *evaluate_index(Trial *trial, Frame *frame, const Term *term) {
  MetaKind kind = operand(term, 0)->type->kind;
  Symbol *item =
      kind == META_LIST ? item_of(trial, evaluate_all(trial, frame, term->operands), term->type) : NULL;
  if (!item) {
    item = opaque(trial, term, "looks up a node");
    item->is_in_scope =
        kind == META_MAP && resolve(trial, evaluate(trial, frame, operand(term, 0)))->is_in_scope;
  }
  return item;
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
    if (term->local->is_scoped) {
      return read_context(trial, term);
    }
    return pg_table_get(frame, term->local) ? (Symbol *)pg_table_get(frame, term->local)
                                            : opaque(trial, term, format("reads %s", term->name));
  case TERM_CONSTRUCT:
    return evaluate_template(trial, frame, term);
  case TERM_CALL:
    return evaluate_call(trial, frame, term);
  case TERM_LIST:
  case TERM_TUPLE:
  case TERM_SPREAD:
    return compound(term->kind == TERM_SPREAD ? SYMBOL_SPREAD : SYMBOL_LIST, NULL,
                    evaluate_all(trial, frame, term->operands));
  case TERM_BINARY:
    return evaluate_binary(trial, frame, term);
  case TERM_INDEX:
    return evaluate_index(trial, frame, term);
  case TERM_FIELD:
    return evaluate_field(trial, frame, term);
  case TERM_IF:
    return evaluate_if(trial, frame, term);
  case TERM_MATCH:
    return evaluate_match(trial, frame, term);
  case TERM_BLOCK:
    return evaluate_block(trial, frame, term);
  case TERM_WITH:
    return evaluate_with(trial, frame, term);
  case TERM_CONVERT:
    return evaluate_conversion(trial, frame, term);
  case TERM_C_EXPRESSION:
  case TERM_C_STATEMENTS:
    return opaque(trial, term, "runs C");
  case TERM_COMPREHENSION: {
    Symbol *list = evaluate_comprehension(trial, frame, term);
    return list ? list : opaque(trial, term, "builds a list of nodes in a loop");
  }
  case TERM_ELIMINATE:
    return trial->effort == EFFORT_QUICK ? opaque(trial, term, "eliminates a variable")
                                         : evaluate_elimination(trial, frame, term);
  case TERM_FOR:
  case TERM_ASSIGN:
    return execute(trial, frame, term);
  default:
    return opaque(trial, term, "has loops or assignments");
  }
}

#include "occurrences.h"

void collect_binders(Trial *trial, Symbol *symbol, Symbols *binders) {
  symbol = resolve(trial, symbol);
  for (int i = 0; i < symbol->parts.count; i++) {
    if (!symbol->production || symbol->production->fields.items[i]->shape.is_exported) {
      collect_binders(trial, symbol->parts.items[i], binders);
    }
  }
  if (symbol->kind == SYMBOL_UNKNOWN) {
    PUSH(*binders, symbol);
  }
}

static void collect_field(Trial *trial, const Symbol *node, int index, Occurrence place, Occurrences *found) {
  const Field *field = node->production->fields.items[index];
  if (field->shape.kind != PG_FIELD_NODE && field->shape.kind != PG_FIELD_BIND &&
      field->shape.kind != PG_FIELD_USE) {
    return;
  }
  place.role = field->shape.kind == PG_FIELD_NODE   ? ROLE_OPERAND
               : field->shape.kind == PG_FIELD_BIND ? ROLE_BINDER
                                                    : ROLE_USE;
  place.evaluation = field->shape.evaluation > place.evaluation ? field->shape.evaluation : place.evaluation;
  place.is_linear = field->shape.is_linear;
  for (int i = 0; i < node->parts.count; i++) {
    if (field->shape.scope >> i & 1) {
      collect_binders(trial, node->parts.items[i], &place.scope);
    }
  }
  Symbol *value = resolve(trial, node->parts.items[index]);
  Symbols items =
      field->shape.is_sequential && value->kind == SYMBOL_LIST ? value->parts : (Symbols){&value, 1};
  FOR_EACH(item, items) {
    collect_occurrences(trial, item, place, found);
    collect_binders(trial, item, &place.scope);
  }
}

// The variables are as good as bound in the term. Each value may be evaluated any number of times,
// and is copied unless a guard limits the uses of its variable.
static void collect_substitution(Trial *trial, const Symbol *call, Occurrence place, Occurrences *found) {
  Symbol *term = call->parts.items[0];
  const Symbol *sole_user = resolve(trial, call->parts.items[1])->sole_user;
  Occurrence inside = place;
  inside.is_copy |= same(call->name, "copy");
  place.is_copy = inside.is_copy;
  collect_binders(trial, call->parts.items[1], &inside.scope);
  collect_occurrences(trial, term, inside, found);
  place.evaluation = PG_LATER;
  bool is_once = sole_user && resolve(trial, (Symbol *)sole_user) == resolve(trial, term);
  for (int copies = is_once ? 1 : 2; copies > 0; copies--) {
    collect_occurrences(trial, call->parts.items[2], place, found);
  }
}

void collect_occurrences(Trial *trial, Symbol *symbol, Occurrence place, Occurrences *found) {
  symbol = resolve(trial, symbol);
  if (is_substitution(symbol)) {
    trial->may_know_more = true; // of where the uses are, which is not modelled
    trial->has_stored = true;
    collect_substitution(trial, symbol, place, found);
    return;
  }
  place.symbol = symbol;
  place.owner = symbol->owner ? resolve(trial, symbol->owner) : place.owner;
  if (symbol->definition && place.is_on_left) {
    collect_occurrences(
        trial, symbol->definition,
        (Occurrence){
            .evaluation = PG_LATER, .scope = place.scope, .is_on_left = true, .is_seen_through = true},
        found);
  }
  place.is_pure |= symbol->is_pure && place.evaluation == PG_STRICT;
  FOR_EACH(variable, symbol->absent) {
    PUSH(place.absent, resolve(trial, variable));
  }
  if (symbol->kind == SYMBOL_NODE) {
    if (symbol->is_opaque && !place.is_on_left) {
      end_trial(trial, TRIAL_UNDECIDED, trial->why_opaque);
    }
    for (int i = 0;
         i < symbol->parts.count &&
         !(symbol->production->is_type && symbol->production->fields.items[i]->shape.kind == PG_FIELD_BIND);
         i++) {
      collect_field(trial, symbol, i, place, found);
    }
    place.role = ROLE_EFFECT;
  } else {
    place.is_copy |= symbol->kind == SYMBOL_APPLY && same(symbol->name, "copy");
    FOR_EACH(inner, symbol->parts) {
      collect_occurrences(trial, inner, place, found);
    }
  }
  bool is_tree = symbol->kind == SYMBOL_UNKNOWN && symbol->meta &&
                 (place.role != ROLE_OPERAND || holds_terms(symbol->meta));
  if (is_tree || (symbol->production && symbol->production->has_effect)) {
    place.is_pure |= symbol->is_pure;
    PUSH(*found, memcpy(allocate(sizeof place), &place, sizeof place));
  }
}

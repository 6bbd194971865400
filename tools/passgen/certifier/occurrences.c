// Walks one side of a rule in order of evaluation, and notes where each thing stands.
#include "occurrences.h"

static void collect_field(Trial *trial, const Symbol *node, int index, Occurrence place, Occurrences *found) {
  const Field *field = node->production->fields.items[index];
  if (field->shape.kind != PG_FIELD_NODE && field->shape.kind != PG_FIELD_BIND &&
      field->shape.kind != PG_FIELD_USE) {
    return;
  }
  place.role = field->shape.kind == PG_FIELD_NODE   ? ROLE_OPERAND
               : field->shape.kind == PG_FIELD_BIND ? ROLE_BINDER
                                                    : ROLE_USE;
  place.is_linear = field->shape.is_linear;
  place.field = field;
  Symbol *label = field->handles.text
                      ? resolve(trial, node->parts.items[find_field(node->production, field->handles.text)])
                      : NULL;
  place.handled = label && !field->restarts ? label : place.handled;
  // Nothing that was matched can use a fresh label, so only effects that the rule adds can restart the field.
  bool runs_once = label && field->restarts && label->is_fresh && !has_linear_binders(trial->pass->to);
  if (field->shape.evaluation > place.evaluation && !runs_once) {
    place.evaluation = field->shape.evaluation;
  }
  place.is_in_type |=
      node->production->is_type || (field->shape.category && same(field->shape.category, "Type"));
  for (int i = 0; i < node->parts.count; i++) {
    if (field->shape.scope >> i & 1) {
      collect_binders(trial, as_seen_from(trial, node->parts.items[i], node->parts.items[index]),
                      &place.scope);
    }
  }
  place.is_sequential = field->shape.is_sequential;
  collect_occurrences(trial, node->parts.items[index], place, found);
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

static void add(Occurrences *found, Occurrence place) {
  PUSH(*found, memcpy(allocate(sizeof place), &place, sizeof place));
}

// What is the same in every instance of a repetition is there any number of times, as two copies say.
static void add_instances(Occurrences *found, Occurrence place) {
  bool is_repeated = false;
  FOR_EACH(repetition, place.within) {
    const Symbol *around = repetition->symbol;
    bool is_own = CONTAINS(place.symbol->axes, around->order.axis);
    if (is_own && is_applied(around, "sites")) {
      return; // checked with its site
    }
    is_repeated |= !is_own && !around->is_once && !place.is_on_left;
    bool wraps_earlier = is_applied(around, "fold") && !repetition->is_past_hole;
    place.is_backward |= is_own && around->order.is_reversed != wraps_earlier;
  }
  place.evaluation = is_repeated ? PG_LATER : place.evaluation;
  for (int copies = is_repeated ? 2 : 1; copies > 0; copies--) {
    add(found, place);
  }
}

static void enter(Trial *trial, const Symbol *symbol, Occurrence *place, Occurrences *found) {
  Repetition *repetition = NEW(Repetition, .symbol = symbol, .evaluation = place->evaluation);
  repetition->origin = symbol->origin ? (const void *)symbol->origin : place->field;
  FOR_EACH(earlier, *found) {
    repetition->ordinal += earlier->role == ROLE_SIBLINGS &&
                           earlier->within.items[earlier->within.count - 1]->origin == repetition->origin;
  }
  FOR_EACH(outer, place->within) {
    if (outer->symbol->order.axis == symbol->order.axis && !place->is_in_type) {
      end_trial(trial, TRIAL_UNDECIDED, "puts a list inside each of its own items");
    }
  }
  PUSH(place->within, repetition);
  if (!place->is_in_type && place->role != ROLE_BINDER) {
    Occurrence siblings = *place;
    siblings.role = ROLE_SIBLINGS;
    add(found, siblings);
  }
}

// The value before a loop stands inside the wrappers of all its turns, and is not repeated with them.
static void collect_hole(Trial *trial, const Symbol *hole, Occurrence place, Occurrences *found) {
  Repetitions others = {0};
  Repetition *fold = NULL;
  FOR_EACH(repetition, place.within) {
    if (repetition->symbol->order.axis == hole->order.axis) {
      fold = repetition;
    } else {
      PUSH(others, repetition);
    }
  }
  if (!fold) {
    end_trial(trial, TRIAL_UNDECIDED, "keeps a value from the middle of a loop");
  }
  hole->order.axis->is_guarded |= place.evaluation != fold->evaluation;
  place.within = others;
  add_other_instances(&place.scope, 0, hole->order.axis);
  collect_occurrences(trial, hole->parts.items[0], place, found);
  fold->is_past_hole = true;
}

static void collect_sites(Trial *trial, const Symbol *sites, Occurrence place, Occurrences *found) {
  if (sites->eliminated) {
    PUSH(place.scope, sites->eliminated);
  }
  collect_occurrences(trial, sites->parts.items[0], place, found);
  FOR_EACH(variable, sites->brought_in) {
    Occurrence use = place;
    use.role = ROLE_USE;
    use.evaluation = PG_LATER;
    collect_occurrences(trial, variable, use, found);
  }
  if (sites->parts.count > 1) {
    place.evaluation = PG_LATER;
    place.handled = sites->eliminated;
    PUSH(place.within, NEW(Repetition, .symbol = sites));
    collect_occurrences(trial, sites->parts.items[1], place, found);
  }
}

static bool needs_checking(const Production *production) {
  bool is_axiom = !production->result && production->premises.count == 1 &&
                  production->premises.items[0]->kind == TERM_BOOL && production->premises.items[0]->integer;
  bool needs = !is_axiom || production->has_effect || production->pairing;
  FOR_EACH(field, production->fields) {
    needs |= field->typing || field->shape.kind == PG_FIELD_BIND || field->shape.kind == PG_FIELD_USE ||
             field->shape.kind == PG_FIELD_DIMENSION;
  }
  return needs;
}

// Every node of such a category is well formed anywhere, so it may come from a table.
static bool is_inert(const MetaType *type) {
  const MetaType *item = type->kind == META_LIST || type->kind == META_OPTIONAL ? part(type, 0) : type;
  return item->kind == META_NODE && item->category->language && !can_hold(item, needs_checking);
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
  if (symbol->unneeded && !place.is_on_left) {
    collect_binders(trial, symbol->unneeded, &place.scope);
  }
  if (is_applied(symbol, "hole") || is_applied(symbol, "sites")) {
    (is_applied(symbol, "hole") ? collect_hole : collect_sites)(trial, symbol, place, found);
    return;
  }
  if (is_applied(symbol, "needed")) {
    place.evaluation = PG_LATER;
    collect_occurrences(trial, symbol->parts.items[0], place, found);
    return;
  }
  if (place.is_sequential) {
    collect_earlier_binders(trial, symbol, &place.scope);
  }
  if (symbol->kind == SYMBOL_FAMILY || is_applied(symbol, "fold")) {
    enter(trial, symbol, &place, found);
  }
  place.owner = symbol->owner ? resolve(trial, symbol->owner) : place.owner;
  if (place.is_on_left && place.role != ROLE_BINDER) {
    Occurrence elsewhere = {
        .evaluation = PG_LATER, .scope = place.scope, .is_on_left = true, .is_seen_through = true};
    if (symbol->definition) {
      collect_occurrences(trial, symbol->definition, elsewhere, found);
    }
    elsewhere.is_declared = true;
    if (symbol->declaration && !place.is_declared) {
      collect_occurrences(trial, symbol->declaration, elsewhere, found);
    }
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
      if (place.is_sequential) {
        collect_binders(trial, inner, &place.scope);
      }
    }
  }
  bool is_tree = symbol->kind == SYMBOL_UNKNOWN && symbol->meta &&
                 (place.role != ROLE_OPERAND || (holds_terms(symbol->meta) && !is_inert(symbol->meta)));
  if (is_tree || (symbol->production && symbol->production->has_effect && !symbol->is_cancelled)) {
    place.is_pure |= symbol->is_pure;
    add_instances(found, place);
  }
}

// Effects of the same production count as the same thing.
bool is_same_thing(const Occurrence *left, const Occurrence *right) {
  return left->role == right->role &&
         (left->role == ROLE_EFFECT ? left->symbol->production == right->symbol->production
                                    : left->symbol == right->symbol);
}

Occurrences occurrences_like(Occurrences all, const Occurrence *wanted) {
  Occurrences found = {0};
  FOR_EACH(occurrence, all) {
    if (is_same_thing(occurrence, wanted)) {
      PUSH(found, occurrence);
    }
  }
  return found;
}

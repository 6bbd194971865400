// Compares where a rule's operands stand on its two sides: under which binders, in which order,
// and how often they are evaluated.
#include "occurrences.h"

bool can_hold(const MetaType *type, bool (*test)(const Production *)) {
  while (type->kind != META_NODE) {
    type = part(type, 0);
  }
  Categories reached = {0};
  PUSH(reached, type->category);
  bool is_found = false;
  FOR_EACH(category, reached) {
    FOR_EACH(production, category->productions) {
      is_found |= test(production);
      FOR_EACH(field, production->fields) {
        if (field->shape.category) {
          PUSH_NEW(reached, find_category(category->language, field->shape.category));
        }
      }
    }
  }
  return is_found;
}

_Noreturn void refute(Trial *trial, const char *message) {
  end_trial(trial, trial->has_stored ? TRIAL_UNDECIDED : TRIAL_REFUTED,
            trial->has_stored ? format("may be wrong: %s", message) : message);
}

static bool has_linear_binder(const Production *production) {
  bool is_found = false;
  FOR_EACH(field, production->fields) {
    is_found |= field->shape.is_linear;
  }
  return is_found;
}

bool has_linear_binders(const Language *language) {
  return can_hold(node_type(language->root), has_linear_binder);
}

// Any operand might use a linear variable, so in such a language each must stay as it is.
static void check_linearity(Trial *trial, Occurrences left, Occurrences right) {
  Occurrences both = left;
  FOR_EACH(occurrence, right) {
    PUSH(both, occurrence);
  }
  FOR_EACH(occurrence, both) {
    Occurrences before = occurrences_like(left, occurrence);
    Occurrences after = occurrences_like(right, occurrence);
    bool is_kept = before.count == after.count && before.items[0]->evaluation == after.items[0]->evaluation &&
                   before.items[0]->is_linear == after.items[0]->is_linear;
    bool is_exempt = occurrence->role >= ROLE_EFFECT || occurrence->symbol->is_constant;
    if (!is_kept && !is_exempt) {
      end_trial(trial, TRIAL_UNDECIDED,
                format("may change how often %s uses a linear variable", occurrence->symbol->name));
    }
  }
}

// Part of a variable's definition can be repeated wherever the variable is in scope, if that
// evaluates nothing and binds nothing twice. The effects of a declaration's code are the rule's to add.
static bool is_borrowed(Trial *trial, Occurrences matched, Occurrences seen, const Occurrence *now) {
  const Occurrence *source = NULL;
  FOR_EACH(old, seen) {
    source = old->symbol == now->symbol || old->symbol == now->owner ? old : source;
  }
  if (!source || occurrences_like(matched, now).count > 0) {
    return false;
  }
  bool is_safe = source->is_declared || now->evaluation == PG_LATER || !may_have_effect(now);
  bool has_binders = now->role == ROLE_BINDER || may_hold_binders(now);
  is_safe &= (now->is_copy || !has_binders) && !has_linear_binders(trial->pass->to);
  FOR_EACH(binder, source->scope) {
    is_safe &= CONTAINS(now->scope, binder);
  }
  if (!is_safe) {
    end_trial(trial, TRIAL_UNDECIDED, format("repeats %s from a variable's definition", now->symbol->name));
  }
  trial->pass->may_move_code = true;
  return true;
}

void check_hygiene(Trial *trial, Symbol *left, Symbol *right, const Axis *site) {
  Occurrences before = {0};
  Occurrences after = {0};
  Occurrences seen = {0};
  Occurrences found = {0};
  collect_occurrences(trial, left, (Occurrence){.is_on_left = true}, &found);
  FOR_EACH(old, found) {
    PUSH(*(old->is_seen_through ? &seen : &before), old);
  }
  found = (Occurrences){0};
  collect_occurrences(trial, right, (Occurrence){0}, &found);
  FOR_EACH(now, found) {
    bool is_new = occurrences_like(before, now).count == 0;
    if (now->role == ROLE_OPERAND && now->symbol->is_opaque && is_new) {
      end_trial(trial, TRIAL_UNDECIDED, trial->why_opaque);
    }
    bool is_from_outside = site && is_new && now->role != ROLE_SIBLINGS && !CONTAINS(now->symbol->axes, site);
    if (!is_from_outside && !is_borrowed(trial, before, seen, now)) {
      PUSH(after, now);
    }
  }
  // An effect that the rule replaces as a whole is a matter of meaning, not of structure.
  Occurrences compared = {0};
  FOR_EACH(old, before) {
    bool is_replaced = old->role == ROLE_EFFECT && (old->symbol == resolve(trial, left) ||
                                                    !find_production(trial->pass->to, old->symbol->name));
    if (!is_replaced && (old->role == ROLE_OPERAND || old->role == ROLE_EFFECT)) {
      PUSH(compared, old);
    }
  }
  check_binders(trial, before, after);
  check_effects(trial, compared, after);
  check_scopes(trial, resolve(trial, left), before, after);
  check_exports(trial, left, right);
  if (has_linear_binders(trial->pass->to)) {
    check_linearity(trial, before, after);
  }
}

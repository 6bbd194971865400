// Compares where a rule's operands stand on its two sides: under which binders, in which order,
// and how often they are evaluated.
#include "occurrences.h"

// Effects of the same production count as the same thing.
static bool is_same(const Occurrence *left, const Occurrence *right) {
  return left->role == right->role &&
         (left->role == ROLE_EFFECT ? left->symbol->production == right->symbol->production
                                    : left->symbol == right->symbol);
}

static Occurrences occurrences_like(Occurrences all, const Occurrence *wanted) {
  Occurrences found = {0};
  FOR_EACH(occurrence, all) {
    if (is_same(occurrence, wanted)) {
      PUSH(found, occurrence);
    }
  }
  return found;
}

static bool binds(Occurrences all, Symbol *variable) {
  return occurrences_like(all, &(Occurrence){.symbol = variable, .role = ROLE_BINDER}).count > 0;
}

// Whether some node of the type can have a production that passes the test.
static bool can_hold(const MetaType *type, bool (*test)(const Production *)) {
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

static bool has_effect(const Production *production) { return production->has_effect || production->stops; }

static bool has_binder(const Production *production) {
  bool is_found = false;
  FOR_EACH(field, production->fields) {
    is_found |= field->shape.kind == PG_FIELD_BIND && !production->is_type;
  }
  return is_found;
}

static bool has_linear_binder(const Production *production) {
  bool is_found = false;
  FOR_EACH(field, production->fields) {
    is_found |= field->shape.is_linear;
  }
  return is_found;
}

static _Noreturn void refute(Trial *trial, const char *message) {
  end_trial(trial, trial->has_stored ? TRIAL_UNDECIDED : TRIAL_REFUTED,
            trial->has_stored ? format("may be wrong: %s", message) : message);
}

static int count_uncopied(Occurrences occurrences) {
  int count = 0;
  FOR_EACH(occurrence, occurrences) {
    count += !occurrence->is_copy;
  }
  return count;
}

static void check_binder(Trial *trial, Occurrences left, Occurrences right, const Occurrence *binder) {
  const char *name = binder->symbol->name;
  if (binder->symbol->is_opaque) {
    end_trial(trial, TRIAL_UNDECIDED, format("binds %s, which it looks up", name));
  }
  if (!binder->symbol->is_fresh && !binds(left, binder->symbol)) {
    refute(
        trial,
        format("this rule captures %s: it binds a variable that the left side only uses; bind a `fresh` one",
               name));
  }
  if (count_uncopied(occurrences_like(right, binder)) > 1) {
    refute(trial, format("this rule binds %s twice, so one binder captures the other's uses", name));
  }
}

// An untyped binder is a type variable, which cannot be leaked into a language whose types have none.
static bool is_erased(const Trial *trial, const Symbol *binder) {
  const Category *types = type_category(trial->pass->to);
  return binder->meta && binder->meta->kind == META_VAR && !binder->type && trial->changes_types &&
         !can_hold(node_type(types), is_variable_production);
}

static void check_in_scope(Trial *trial, Occurrences left, const Occurrence *now) {
  Symbol *symbol = now->symbol;
  Occurrences before = occurrences_like(left, now);
  bool is_local = now->role == ROLE_USE && (symbol->is_fresh || binds(left, symbol));
  if (is_local && !CONTAINS(now->scope, symbol)) {
    refute(trial, format("this rule leaks %s: it is used outside its binder", symbol->name));
  }
  if (is_local || symbol->is_constant) {
    return;
  }
  if (before.count == 0) {
    end_trial(trial, TRIAL_UNDECIDED, format("uses %s, which is not part of what it matched", symbol->name));
  }
  const Occurrence *old = before.items[0];
  FOR_EACH(binder, old->scope) {
    if (!CONTAINS(now->scope, binder) && !CONTAINS(old->absent, binder) && binder != symbol &&
        !is_erased(trial, binder)) {
      if (trial->may_know_more) {
        end_trial(trial, TRIAL_UNDECIDED,
                  format("moves %s out of the scope of %s", symbol->name, binder->name));
      }
      refute(trial,
             format("this rule leaks %s: %s may use it, but leaves its scope", binder->name, symbol->name));
    }
  }
  trial->pass->may_move_code |=
      old->scope.count != now->scope.count || old->evaluation != PG_STRICT || now->evaluation != PG_STRICT;
}

static void check_exports(Trial *trial, Symbol *left, Symbol *right) {
  Symbols before = {0};
  Symbols after = {0};
  collect_binders(trial, left, &before);
  collect_binders(trial, right, &after);
  FOR_EACH(binder, before) {
    if (!CONTAINS(after, binder)) {
      end_trial(trial, TRIAL_UNDECIDED, format("no longer exports %s", binder->name));
    }
  }
}

static bool may_have_effect(const Occurrence *occurrence) {
  return occurrence->role == ROLE_EFFECT || (occurrence->role == ROLE_OPERAND && !occurrence->is_pure &&
                                             can_hold(occurrence->symbol->meta, has_effect));
}

static int count_strict(Occurrences occurrences) {
  int count = 0;
  FOR_EACH(occurrence, occurrences) {
    count += occurrence->evaluation == PG_STRICT;
  }
  return count;
}

static void check_count(Trial *trial, Occurrences before, Occurrences after) {
  const Occurrence *old = before.items[0];
  const char *name = old->symbol->name;
  const char *advice = old->role == ROLE_OPERAND ? format("; guard the rule with pure(%s)", name) : "";
  if (may_have_effect(old) && count_strict(after) < count_strict(before)) {
    refute(trial, format("this rule %s %s, which may have an effect%s",
                         after.count < before.count ? "drops" : "may skip or repeat", name, advice));
  }
  if (may_have_effect(old) && after.count > before.count) {
    refute(trial,
           format("this rule copies %s, which may have an effect; bind it to a `fresh` variable", name));
  }
  FOR_EACH(now, after) {
    if (may_have_effect(old) && now->evaluation == PG_LATER && old->evaluation != PG_LATER) {
      refute(trial, format("this rule may skip or repeat %s, which may have an effect%s", name, advice));
    }
  }
  if (old->role == ROLE_OPERAND && count_uncopied(after) > before.count && !old->symbol->is_constant &&
      can_hold(old->symbol->meta, has_binder)) {
    refute(trial,
           format("this rule copies the binders in %s, so that they could capture each other; write copy(%s)",
                  name, name));
  }
}

static int first_index(Occurrences all, const Occurrence *wanted) {
  for (int i = 0; i < all.count; i++) {
    if (is_same(all.items[i], wanted)) {
      return all.items[i]->evaluation == PG_LATER ? -1 : i;
    }
  }
  return -1;
}

static void check_order(Trial *trial, Occurrences left, Occurrences right) {
  for (int i = 0; i < left.count; i++) {
    for (int j = i + 1; j < left.count; j++) {
      const Occurrence *first = left.items[i];
      const Occurrence *second = left.items[j];
      bool is_ordered = first_index(left, first) == i && first_index(left, second) == j &&
                        (first->evaluation == PG_STRICT || second->evaluation == PG_STRICT);
      int moved = first_index(right, second);
      if (is_ordered && may_have_effect(first) && may_have_effect(second) && moved >= 0 &&
          moved < first_index(right, first)) {
        refute(trial, format("this rule reorders %s and %s, which may have effects", first->symbol->name,
                             second->symbol->name));
      }
    }
  }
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
    bool is_exempt = occurrence->role == ROLE_EFFECT || occurrence->symbol->is_constant;
    if (!is_kept && !is_exempt) {
      end_trial(trial, TRIAL_UNDECIDED,
                format("may change how often %s uses a linear variable", occurrence->symbol->name));
    }
  }
}

// Part of a variable's definition can be repeated wherever the variable is in scope, if that
// evaluates nothing and binds nothing twice.
static bool is_borrowed(Trial *trial, Occurrences matched, Occurrences seen, const Occurrence *now) {
  const Occurrence *source = NULL;
  FOR_EACH(old, seen) {
    source = old->symbol == now->symbol || old->symbol == now->owner ? old : source;
  }
  if (!source || occurrences_like(matched, now).count > 0) {
    return false;
  }
  bool is_safe = now->evaluation == PG_LATER || !may_have_effect(now);
  bool has_binders = now->role == ROLE_BINDER || (now->role == ROLE_OPERAND && !now->symbol->is_constant &&
                                                  can_hold(now->symbol->meta, has_binder));
  is_safe &= (now->is_copy || !has_binders) && !can_hold(node_type(trial->pass->to->root), has_linear_binder);
  FOR_EACH(binder, source->scope) {
    is_safe &= CONTAINS(now->scope, binder);
  }
  if (!is_safe) {
    end_trial(trial, TRIAL_UNDECIDED, format("repeats %s from a variable's definition", now->symbol->name));
  }
  trial->pass->may_move_code = true;
  return true;
}

void check_hygiene(Trial *trial, Symbol *left, Symbol *right) {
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
    if (now->role == ROLE_OPERAND && now->symbol->is_opaque && occurrences_like(before, now).count == 0) {
      end_trial(trial, TRIAL_UNDECIDED, trial->why_opaque);
    }
    if (!is_borrowed(trial, before, seen, now)) {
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
  FOR_EACH(now, after) {
    if (now->role == ROLE_BINDER) {
      check_binder(trial, before, after, now);
    }
  }
  FOR_EACH(old, compared) {
    check_count(trial, occurrences_like(before, old), occurrences_like(after, old));
  }
  check_order(trial, compared, after);
  FOR_EACH(now, after) {
    if (now->role == ROLE_OPERAND || now->role == ROLE_USE) {
      check_in_scope(trial, before, now);
    }
  }
  check_exports(trial, left, right);
  if (can_hold(node_type(trial->pass->to->root), has_linear_binder)) {
    check_linearity(trial, before, after);
  }
}

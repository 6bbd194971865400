// Checks that a rule binds each variable once, and keeps each use under its binder.
#include "occurrences.h"

static bool binds(Occurrences all, Symbol *variable) {
  return occurrences_like(all, &(Occurrence){.symbol = variable, .role = ROLE_BINDER}).count > 0;
}

static bool has_binder(const Production *production) {
  return !production->is_type && has_field(production, PG_FIELD_BIND);
}

bool may_hold_binders(const Occurrence *occurrence) {
  return occurrence->role == ROLE_OPERAND && !occurrence->symbol->is_constant &&
         can_hold(occurrence->symbol->meta, has_binder);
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

void check_binders(Trial *trial, Occurrences left, Occurrences right) {
  FOR_EACH(now, right) {
    if (now->role == ROLE_BINDER) {
      check_binder(trial, left, right, now);
    }
  }
}

static void check_copies(Trial *trial, Occurrences left, Occurrences right) {
  FOR_EACH(old, left) {
    const char *name = old->symbol->name;
    if (may_hold_binders(old) &&
        count_uncopied(occurrences_like(right, old)) > occurrences_like(left, old).count) {
      refute(
          trial,
          format("this rule copies the binders in %s, so that they could capture each other; write copy(%s)",
                 name, name));
    }
  }
}

// An untyped binder is a type variable, which cannot be leaked into a language whose types have none.
static bool is_erased(const Trial *trial, const Symbol *binder) {
  const Category *types = type_category(trial->pass->to);
  return binder->meta && binder->meta->kind == META_VAR && !binder->type && trial->pass->translates_types &&
         !can_hold(node_type(types), is_variable_production);
}

static void require_binders(Trial *trial, Symbols binders, Symbols absent, const Occurrence *now) {
  const char *name = now->symbol->name;
  FOR_EACH(binder, binders) {
    if (CONTAINS(now->scope, binder) || CONTAINS(absent, binder) || binder == now->symbol ||
        is_erased(trial, binder)) {
      continue;
    }
    if (trial->may_know_more) {
      end_trial(trial, TRIAL_UNDECIDED, format("moves %s out of the scope of %s", name, binder->name));
    }
    refute(trial, format("this rule leaks %s: %s may use it, but leaves its scope", binder->name, name));
  }
}

static bool is_whole_tree(const Trial *trial, const Symbol *root) {
  return root->meta && root->meta->category == trial->pass->from->root->canonical;
}

// A variable that the left side does not show is in scope if it is global, or wherever its source may stand.
static bool check_outside_variable(Trial *trial, Symbol *root, Occurrences left, const Occurrence *now) {
  Symbol *variable = now->symbol;
  Symbols needed = {0};
  if (now->role == ROLE_USE && variable->is_in_scope && !is_whole_tree(trial, root)) {
    return true;
  }
  if (now->role != ROLE_USE || !variable->source) {
    return false;
  }
  Symbol *source = resolve(trial, variable->source);
  Occurrences before = occurrences_like(left, &(Occurrence){.symbol = source, .role = ROLE_OPERAND});
  if (variable->is_exported) {
    collect_binders(trial, source, &needed);
  } else if (before.count > 0) {
    needed = before.items[0]->scope;
  } else {
    return false;
  }
  require_binders(trial, needed, (Symbols){0}, now);
  return true;
}

static void check_in_scope(Trial *trial, Symbol *root, Occurrences left, const Occurrence *now) {
  Symbol *symbol = now->symbol;
  Occurrences before = occurrences_like(left, now);
  bool is_local = now->role == ROLE_USE && (symbol->is_fresh || binds(left, symbol));
  if (is_local && !CONTAINS(now->scope, symbol)) {
    refute(trial, format("this rule leaks %s: it is used outside its binder", symbol->name));
  }
  // Rules that bring in globals may do so anywhere, so at the root nothing is known to be free of them.
  // Those that bring in a declaration's code may bring the variables of any group around it.
  bool may_gain_globals =
      trial->pass->uses_declarations || (trial->pass->uses_globals && is_whole_tree(trial, root));
  if (is_local || (symbol->is_constant && !may_gain_globals)) {
    return;
  }
  if (before.count == 0) {
    if (check_outside_variable(trial, root, left, now)) {
      return;
    }
    end_trial(trial, TRIAL_UNDECIDED, format("uses %s, which is not part of what it matched", symbol->name));
  }
  const Occurrence *old = before.items[0];
  require_binders(trial, old->scope, may_gain_globals ? (Symbols){0} : old->absent, now);
  trial->pass->may_move_code |=
      old->scope.count != now->scope.count || old->evaluation != PG_STRICT || now->evaluation != PG_STRICT;
}

// The items of a list may use each other's binders, whichever of them this trial has kept.
static void check_siblings(Trial *trial, Occurrences left, const Occurrence *now) {
  const Axis *axis = now->symbol->order.axis;
  Symbols needed = {0};
  FOR_EACH(old, left) {
    for (int i = 0; old->role == ROLE_SIBLINGS && old->symbol->order.axis == axis && i < old->scope.count;
         i++) {
      if (CONTAINS(old->scope.items[i]->axes, axis)) {
        PUSH(needed, old->scope.items[i]);
      }
    }
  }
  require_binders(trial, needed, (Symbols){0}, now);
}

void check_scopes(Trial *trial, Symbol *root, Occurrences left, Occurrences right) {
  check_copies(trial, left, right);
  FOR_EACH(now, right) {
    if (now->role == ROLE_OPERAND || now->role == ROLE_USE) {
      check_in_scope(trial, root, left, now);
    } else if (now->role == ROLE_SIBLINGS) {
      check_siblings(trial, left, now);
    }
  }
}

void check_exports(Trial *trial, Symbol *left, Symbol *right) {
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

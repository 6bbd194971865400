// Checks that a rule runs each effect as often as before, and in the same order.
#include "occurrences.h"

static bool has_effect(const Production *production) { return production->has_effect || production->stops; }

bool may_have_effect(const Occurrence *occurrence) {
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
  if (count_strict(after) < count_strict(before)) {
    refute(trial, format("this rule %s %s, which may have an effect%s",
                         after.count < before.count ? "drops" : "may skip or repeat", name, advice));
  }
  if (after.count > before.count) {
    refute(trial,
           format("this rule copies %s, which may have an effect; bind it to a `fresh` variable", name));
  }
  FOR_EACH(now, after) {
    if (now->evaluation == PG_LATER && old->evaluation != PG_LATER) {
      refute(trial, format("this rule may skip or repeat %s, which may have an effect%s", name, advice));
    }
  }
}

static int first_index(Occurrences all, const Occurrence *wanted) {
  for (int i = 0; i < all.count; i++) {
    if (is_same_thing(all.items[i], wanted)) {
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

// A list on the left, and where the effects of its items have gone on some path.
typedef struct {
  Repetition from;
  Repetition to;
} Landing;

struct Landings {
  VECTOR(Landing) all;
};

Landings *new_landings(void) { return allocate(sizeof(Landings)); }

static bool is_same_place(const Repetition *left, const Repetition *right) {
  return left->origin == right->origin && left->ordinal == right->ordinal;
}

static bool is_on_this_path(Occurrences right, const Repetition *wanted) {
  bool is_found = false;
  FOR_EACH(now, right) {
    is_found |= now->role == ROLE_SIBLINGS && is_same_place(now->within.items[now->within.count - 1], wanted);
  }
  return is_found;
}

// Different items may take different paths, so a list must land in one place on all of them, and alone.
static bool keeps_order(Trial *trial, Occurrences right, const Repetition *from, const Repetition *to) {
  bool is_kept = !to->symbol->order.axis->is_guarded;
  bool is_new = true;
  FOR_EACH(earlier, trial->landings->all) {
    bool shares_source = is_same_place(&earlier->from, from);
    bool shares_target = is_same_place(&earlier->to, to);
    is_kept &= shares_source == shares_target || (shares_source && !is_on_this_path(right, &earlier->to));
    is_new &= !(shares_source && shares_target);
  }
  if (is_new) {
    PgArena *scratch = use_scratch(NULL); // a landing outlives its trial
    PUSH(trial->landings->all, NEW(Landing, *from, *to));
    use_scratch(scratch);
  }
  return is_kept;
}

static void check_order_of_items(Trial *trial, const Occurrence *old, Occurrences right) {
  Occurrences after = occurrences_like(right, old);
  FOR_EACH(now, after) {
    bool is_kept =
        now->evaluation == PG_LATER || (!now->is_backward && now->within.count == old->within.count);
    for (int i = 0; is_kept && now->evaluation != PG_LATER && i < old->within.count; i++) {
      is_kept = keeps_order(trial, right, old->within.items[i], now->within.items[i]);
    }
    if (!is_kept) {
      refute(trial, format("this rule reorders the effects of %s and its like", old->symbol->name));
    }
  }
}

// Code that runs only in place of a variable's uses may move to them.
static bool has_moved_to_its_uses(const Occurrence *old, Occurrences after) {
  bool has_moved = old->handled && old->evaluation != PG_STRICT;
  FOR_EACH(now, after) {
    has_moved &= now->handled == old->handled && now->evaluation == PG_LATER;
  }
  return has_moved;
}

void check_effects(Trial *trial, Occurrences left, Occurrences right) {
  FOR_EACH(old, left) {
    Occurrences after = occurrences_like(right, old);
    if (may_have_effect(old) && !has_moved_to_its_uses(old, after)) {
      check_count(trial, occurrences_like(left, old), after);
    }
    if (may_have_effect(old) && old->within.count > 0) {
      check_order_of_items(trial, old, right);
    }
  }
  check_order(trial, left, right);
}

// Says how two sides may differ, and shows a case in which they do.
#include "case.h"

typedef enum { FLAW_OVERFLOW, FLAW_STOP, FLAW_EFFECT, FLAW_VALUE, FLAW_COUNT } Flaw;

enum { SIDE_GIVEN = -1 };

static const Formula *differ(const Formula *left, const Formula *right) {
  return smt_not(smt_identical(left, right));
}

// Apart from overflow, the sides are compared as if integers had no limit.
static const Formula *has_flaw(const Case *proof, Flaw flaw) {
  const Progress *left = &proof->ends[0];
  const Progress *right = &proof->ends[1];
  const Formula *is_exact = smt_not(smt_or(left->is_too_large, right->is_too_large));
  switch (flaw) {
  case FLAW_OVERFLOW:
    return smt_is_same(left->has_overflowed, right->has_overflowed)
               ? smt_truth(false)
               : smt_and(right->has_overflowed, smt_not(left->has_overflowed));
  case FLAW_STOP:
    return smt_and(is_exact, differ(left->has_stopped, right->has_stopped));
  case FLAW_EFFECT:
    return smt_and(is_exact, smt_if(left->has_stopped, differ(left->stopped_in, right->stopped_in),
                                    differ(left->world, right->world)));
  default:
    return smt_if(
        is_exact,
        smt_and(smt_not(left->has_stopped), smt_not(datum_identical(proof->results[0], proof->results[1]))),
        smt_not(right->has_overflowed));
  }
}

const Formula *case_differs(const Case *proof) {
  const Formula *any = smt_truth(false);
  for (Flaw flaw = 0; flaw < FLAW_COUNT; flaw++) {
    any = smt_or(any, has_flaw(proof, flaw));
  }
  return any;
}

static void note(Case *proof, int side, const char *label, const Formula *formula, bool is_flag) {
  FOR_EACH(earlier, proof->observations) {
    if (earlier->side == side && same(earlier->label, label) &&
        (!formula || smt_is_same(earlier->formula, formula))) {
      return;
    }
  }
  PUSH(proof->observations, NEW(Observation, label, formula, is_flag, side));
}

void observe(Case *proof, Value *tree, const Datum *datum) {
  if (proof->is_explaining && datum->formula) {
    note(proof, proof->stage == STAGE_RIGHT, value_text(tree), datum->formula, false);
  }
}

static void note_givens(Case *proof) {
  for (size_t i = 0; i < proof->bindings->count; i++) {
    const Local *local = proof->bindings->entries[i].key.pointer;
    Value *value = value_resolve((Value *)proof->bindings->entries[i].value.pointer);
    if (value->formula) {
      note(proof, SIDE_GIVEN, local->name, value->formula, false);
    } else if (value->kind == VALUE_NODE && value->production->is_type) {
      note(proof, SIDE_GIVEN, format("%s is %s", local->name, value_text(value)), NULL, false);
    } else if (value->type && value_type(value)->kind == VALUE_NODE) {
      note(proof, SIDE_GIVEN, format("%s has type %s", local->name, value_text(value->type)), NULL, false);
    }
  }
}

static void note_endings(Case *proof) {
  for (int side = 0; side < 2; side++) {
    note(proof, side, "it overflows", proof->ends[side].has_overflowed, true);
    note(proof, side, "it stops", proof->ends[side].has_stopped, true);
  }
}

// The plainest counterexample has no stop and no overflow, so that is tried first.
static Strings find_plain_example(const Case *proof, const Formula *goal, Formulas shown,
                                  const char **headline) {
  static const char *const headlines[] = {
      [FLAW_OVERFLOW] = "the right side overflows where the left does not",
      [FLAW_STOP] = "only one side stops",
      [FLAW_EFFECT] = "the sides have different effects, or have them in another order",
      [FLAW_VALUE] = "the sides give different values",
  };
  static const Flaw order[] = {FLAW_EFFECT, FLAW_STOP, FLAW_VALUE, FLAW_OVERFLOW};
  const Progress *ends = proof->ends;
  const Formula *is_calm =
      smt_not(smt_or(ends[0].has_overflowed, smt_and(ends[0].has_stopped, ends[1].has_stopped)));
  const Formula *is_quiet = smt_not(smt_or(smt_or(ends[0].has_stopped, ends[1].has_stopped),
                                           smt_or(ends[0].has_overflowed, ends[1].has_overflowed)));
  const Formula *settings[] = {is_quiet, is_calm, smt_truth(true)};
  for (int attempt = 0; attempt < 3 * FLAW_COUNT; attempt++) {
    Flaw flaw = order[attempt % FLAW_COUNT];
    Strings values =
        solver_example(smt_and(smt_and(goal, settings[attempt / FLAW_COUNT]), has_flaw(proof, flaw)), shown);
    if (values.count > 0) {
      *headline = headlines[flaw];
      return values;
    }
  }
  return (Strings){0};
}

static void print_side(PgBuffer *text, const Case *proof, int side, Strings values) {
  const char *heading = side == SIDE_GIVEN ? "with" : side == 0 ? "left" : "right";
  int next = 0;
  FOR_EACH(observation, proof->observations) {
    const char *value = observation->formula ? values.items[next++] : NULL;
    if (observation->side == side && !(observation->is_flag && value && same(value, "false"))) {
      pg_printf(text, "\n  %-5s  %s", heading, observation->label);
      if (value && !observation->is_flag) {
        pg_printf(text, " = %s", value);
      }
      heading = "";
    }
  }
}

const char *describe_counterexample(Case *proof, const Formula *goal) {
  bool is_fault = solver_decide(proof->faults) == ANSWER_POSSIBLE;
  const char *headline = "its own arithmetic can overflow or be undefined; guard it with in_range";
  if (is_fault) {
    proof->observations.count = 0;
  } else {
    note_endings(proof);
  }
  note_givens(proof);
  Formulas shown = {0};
  FOR_EACH(observation, proof->observations) {
    if (observation->formula) {
      PUSH(shown, observation->formula);
    }
  }
  Strings values =
      is_fault ? solver_example(proof->faults, shown) : find_plain_example(proof, goal, shown, &headline);
  if (values.count < shown.count) {
    return is_fault ? headline : "the sides differ";
  }
  PgBuffer *text = new_buffer();
  pg_puts(text, headline);
  for (int side = SIDE_GIVEN; side < 2; side++) {
    print_side(text, proof, side, values);
  }
  return text->text;
}

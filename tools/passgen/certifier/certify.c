// Tries every path through every clause of a pass, written or default, and derives its evidence.
#include "symbolic.h"

enum { MOST_TRIALS = 2000 };

// A written rule, or the default clause of a production.
typedef struct {
  const Rule *rule;
  const Category *category;
  const Production *production;
} Subject;

static bool follows_a_partial_rule(const Pass *pass, const Subject *subject) {
  Productions roots =
      subject->rule ? subject->rule->roots : (Productions){(const Production **)&subject->production, 1};
  bool follows = false;
  for (int i = 0; i < pass->rules.count && pass->rules.items[i] != subject->rule; i++) {
    const Rule *earlier = pass->rules.items[i];
    // Only what a guard or a translation says of types could make a later clause well typed.
    FOR_EACH(root, roots) {
      follows |= CONTAINS(earlier->roots, root) && is_translation(pass);
    }
  }
  return follows;
}

static Symbol *run_rule(Trial *trial, const Clause *clause, Symbol *left) {
  Frame *frame = new_frame();
  if (!match(trial, frame, clause->pattern, left, ASSUME)) {
    end_trial(trial, TRIAL_UNREACHABLE, "its pattern contradicts itself");
  }
  if (clause->guard && !holds(trial, frame, clause->guard, ASSUME)) {
    end_trial(trial, TRIAL_UNREACHABLE, "its guard never holds");
  }
  return evaluate(trial, frame, clause->body);
}

static Symbol *run_default(Trial *trial, const Subject *subject, Symbol *left) {
  Symbol *rebuilt = descended(trial, refine(trial, left, subject->production, subject->category));
  rebuilt->position = trial->position;
  return rebuilt;
}

static void check_types(Trial *trial, Symbol *left, Symbol *right, Symbol *wanted) {
  if (!carries(trial->pass->from, "type") || !carries(trial->pass->to, "type")) {
    end_trial(trial, TRIAL_UNDECIDED, NULL);
  }
  prove_well_typed(trial, left);
  prove_well_typed(trial, right);
  // Bottom-up, the left side's children are translated already, and its type may not be derivable.
  if (trial->pass->translates_types && is_bottom_up(trial->pass)) {
    end_trial(trial, TRIAL_UNDECIDED, "changes types within one language");
  }
  Symbol *found = type_of(trial, right);
  const Production *root = resolve(trial, left)->production;
  if ((!root || root->result) && !equate(trial, wanted, found, PROVE)) {
    const char *message = format("this rule changes the type from %s to %s", symbol_text(trial, wanted),
                                 symbol_text(trial, found));
    refute_typing(trial, pair_of(wanted, found), message);
  }
}

void check_replacement(Trial *trial, Symbol *left, Symbol *right, Symbol *wanted, const Axis *site) {
  check_pairing(trial, left, right);
  check_hygiene(trial, left, right, site);
  check_types(trial, left, right, wanted);
}

static void run_trial(Trial *trial, const Subject *subject) {
  if (setjmp(trial->exit)) {
    return;
  }
  Symbol *left = unknown("the matched node", node_type(subject->category));
  Symbol *right =
      subject->rule ? run_rule(trial, subject->rule->clause, left) : run_default(trial, subject, left);
  check_replacement(trial, left, right, rewritten(trial, type_of(trial, left)), NULL);
  trial->outcome = TRIAL_HOLDS;
}

// Moves to the next path in depth-first order. Returns false after the last.
static bool advance(Trial *trial) {
  while (trial->choice_count > 0 && trial->choices[trial->choice_count - 1]) {
    trial->choice_count--;
  }
  if (trial->choice_count > 0) {
    trial->choices[trial->choice_count - 1] = true;
  }
  return trial->choice_count > 0;
}

// The worst outcome of any path, except that one possible path makes the clause possible.
static Trial try_all_paths(Pass *pass, const Subject *subject, PgPosition position, Effort effort) {
  Trial trial = {.pass = pass, .position = position, .effort = effort, .landings = new_landings()};
  Trial worst = {.outcome = TRIAL_UNREACHABLE};
  int count = 0;
  do {
    trial.next_choice = trial.call_depth = 0;
    trial.has_stored = effort != EFFORT_QUICK;
    trial.may_know_more = effort != EFFORT_QUICK || follows_a_partial_rule(pass, subject);
    trial.named_calls = trial.counted = (Symbols){0};
    trial.axes = (Axes){0};
    trial.why_opaque = "uses a node that it looks up";
    trial.recursion = NULL;
    trial.setting = NULL;
    PgArena symbols = {0};
    use_scratch(&symbols);
    run_trial(&trial, subject);
    use_scratch(NULL);
    trial.reason = trial.outcome != TRIAL_HOLDS && trial.reason ? format("%s", trial.reason) : NULL;
    pg_arena_release(&symbols);
    if (++count == MOST_TRIALS) {
      return (Trial){.outcome = TRIAL_UNDECIDED, .reason = "has too many cases"};
    }
    if (worst.outcome == TRIAL_UNREACHABLE || trial.outcome > TRIAL_STOPS) {
      worst = trial;
    }
  } while (worst.outcome <= TRIAL_STOPS && advance(&trial));
  return worst;
}

// Thorough trials are many, so they are spent only on a rule that seems wrong, or a pass that can still be
// certified.
static Trial try_harder(Pass *pass, const Subject *subject, PgPosition position) {
  Trial quick = try_all_paths(pass, subject, position, EFFORT_QUICK);
  if (quick.outcome <= TRIAL_STOPS || (quick.outcome == TRIAL_UNDECIDED && pass->why_rechecked)) {
    return quick;
  }
  Trial thorough = try_all_paths(pass, subject, position, EFFORT_SAME_TYPE);
  if (thorough.needs_any_type) {
    thorough = try_all_paths(pass, subject, position, EFFORT_ANY_TYPE);
  }
  bool is_better = thorough.outcome == TRIAL_HOLDS || thorough.outcome == TRIAL_STOPS;
  return is_better || (thorough.outcome == TRIAL_UNDECIDED && quick.outcome == TRIAL_UNDECIDED) ? thorough
                                                                                                : quick;
}

static void certify(Pass *pass, const Subject *subject) {
  PgPosition position = subject->rule ? subject->rule->clause->position : pass->name.position;
  const char *clause = subject->rule ? file_and_line(position)
                                     : format("the default clause for %s", subject->production->name.text);
  Trial worst = try_harder(pass, subject, position);
  if (worst.outcome == TRIAL_REFUTED) {
    report_error(position, "%s%s", subject->rule ? "" : format("%s is wrong here: ", clause), worst.reason);
  } else if (worst.outcome == TRIAL_UNREACHABLE && subject->rule) {
    report_error(position, "this clause is impossible: %s", worst.reason);
  } else if (worst.outcome == TRIAL_UNDECIDED) {
    pass->may_move_code |= worst.reason && subject->rule;
    if (!pass->why_rechecked) {
      pass->why_rechecked = format("%s %s", without_folders(clause), worst.reason);
    }
  }
}

void certify_pass(Pass *pass) {
  if (!carries(pass->from, "type") || !carries(pass->to, "type")) {
    pass->why_rechecked =
        format("%s carries no types", (carries(pass->from, "type") ? pass->to : pass->from)->name.text);
  }
  FOR_EACH(rule, pass->rules) {
    if (!rule->roots.items[0]->is_type) {
      certify(pass, &(Subject){rule, rule->category, NULL});
    }
  }
  FOR_EACH(category, pass->rewritten) {
    FOR_EACH(production, category->productions) {
      const Production *target = default_target(pass, production);
      bool is_used = !always_handles(pass, category, production) || CONTAINS(pass->descended, category);
      if (target && is_used && !production->is_type &&
          (target != production || (pass->translates_types && has_typing_rule(production)))) {
        certify(pass, &(Subject){NULL, category, production});
      }
    }
  }
}

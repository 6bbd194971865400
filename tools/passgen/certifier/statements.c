// Runs blocks over symbols. A mutable local is followed if every assignment to it is a plain statement.
#include "symbolic.h"

static void find_assignment(Term *term, void *assigned) {
  if (term->kind == TERM_ASSIGN && operand(term, 0)->kind == TERM_NAME) {
    PUSH(*(Locals *)assigned, operand(term, 0)->local);
  }
}

// With one entry for each assignment.
static Locals assigned_in(const Term *term) {
  Locals assigned = {0};
  walk_term((Term *)term, find_assignment, &assigned);
  return assigned;
}

static int count_plain_assignments(const Term *term, const Local *local) {
  int count = term->kind == TERM_ASSIGN && operand(term, 0)->local == local;
  int first = term->kind == TERM_BLOCK                          ? 0
              : term->kind == TERM_IF || term->kind == TERM_FOR ? 1
              : term->kind == TERM_WITH                         ? 2
                                                                : term->operands.count;
  for (int i = first; i < term->operands.count; i++) {
    count += count_plain_assignments(operand(term, i), local);
  }
  for (int i = 0; term->kind == TERM_MATCH && i < term->clauses.count; i++) {
    count += count_plain_assignments(term->clauses.items[i]->body, local);
  }
  return count;
}

static bool can_be_followed(const Term *block, const Local *local) {
  int count = 0;
  Locals assigned = assigned_in(block);
  FOR_EACH(target, assigned) {
    count += target == local;
  }
  return local->type->kind == META_NODE && count == count_plain_assignments(block, local);
}

static Locals followed_in(const Frame *frame, const Term *statement) {
  Locals followed = {0};
  Locals assigned = assigned_in(statement);
  FOR_EACH(local, assigned) {
    if (pg_table_get(frame, local)) {
      PUSH_NEW(followed, local);
    }
  }
  return followed;
}

static int count_holes(Trial *trial, Symbol *symbol, const Symbol *hole) {
  symbol = resolve(trial, symbol);
  int count = 0;
  for (int i = 0; symbol != hole && i < symbol->parts.count; i++) {
    count += count_holes(trial, symbol->parts.items[i], hole);
  }
  return symbol == hole ? 1 : count;
}

static void run_turn(Trial *trial, Frame *frame, const Term *loop, Symbol *item) {
  if (may_match(trial, frame, operand(operand(loop, 0), 0), item)) {
    evaluate(trial, frame, operand(loop, 1));
  }
}

// If any one turn wraps the local's value once and keeps its type, then so do all the turns together.
static bool run_all_turns(Trial *trial, Frame *frame, const Term *loop, const Local *local,
                          const Symbol *family) {
  if (CONTAINS(trial->axes, family->order.axis)) {
    return false;
  }
  Symbol *hole = apply("hole", (Symbol *)pg_table_get(frame, local));
  hole->order = family->order;
  pg_table_put(frame, local, hole);
  PUSH(trial->axes, family->order.axis);
  FOR_EACH(item, family->parts) {
    if (item->kind == SYMBOL_SPREAD) {
      end_trial(trial, TRIAL_UNDECIDED, "loops over a list of lists");
    }
    run_turn(trial, frame, loop, item);
  }
  trial->axes.count--;
  Symbol *fold = apply("fold", (Symbol *)pg_table_get(frame, local));
  fold->order = family->order;
  fold->origin = loop;
  pg_table_put(frame, local, fold);
  return count_holes(trial, fold, hole) == 1 &&
         equate(trial, type_of(trial, fold), type_of(trial, hole), PROVE);
}

static bool run_loop(Trial *trial, Frame *frame, const Term *loop, const Local *local) {
  const Term *list = operand(operand(loop, 0), 1);
  Symbols pieces = {0};
  bool is_followed =
      holds_terms(local->type) && split_list(trial, evaluate(trial, frame, list), list->type, &pieces);
  for (int i = 0; is_followed && i < pieces.count; i++) {
    Symbol *piece = pieces.items[i];
    if (piece->kind == SYMBOL_SPREAD) {
      is_followed = run_all_turns(trial, frame, loop, local, piece->parts.items[0]);
    } else {
      run_turn(trial, frame, loop, piece);
    }
  }
  return is_followed;
}

Symbol *execute(Trial *trial, Frame *frame, const Term *statement) {
  Locals followed = followed_in(frame, statement);
  trial->has_stored = true;
  if (followed.count == 1 && statement->kind == TERM_ASSIGN) {
    pg_table_put(frame, followed.items[0], evaluate(trial, frame, operand(statement, 1)));
  } else if (followed.count != 1 || !run_loop(trial, frame, statement, followed.items[0])) {
    FOR_EACH(local, followed) {
      const Term stand_in = {.position = statement->position, .type = local->type};
      pg_table_put(frame, local, opaque(trial, &stand_in, format("rebuilds %s in a loop", local->name)));
    }
  }
  return literal("no value");
}

static bool always_stops(const Term *statement) {
  return is_call_of(statement, "error") || statement->type->kind == META_NEVER;
}

// No other statement can change a tree, and what one stores is opaque when it is read.
static bool matters(const Trial *trial, const Frame *frame, const Term *statement) {
  bool is_assertion = statement->kind == TERM_IF && always_stops(operand(statement, 1));
  return always_stops(statement) ||
         (trial->effort != EFFORT_QUICK && (is_assertion || followed_in(frame, statement).count > 0));
}

Symbol *evaluate_block(Trial *trial, Frame *frame, const Term *block) {
  Symbol *value = literal("no value");
  FOR_EACH(statement, block->operands) {
    bool is_last = statement_index == block->operands.count - 1;
    bool binds =
        statement->kind == TERM_LET || (statement->kind == TERM_MUTABLE && trial->effort != EFFORT_QUICK &&
                                        can_be_followed(block, operand(statement, 0)->local));
    if (!binds) {
      trial->has_stored |= !is_last;
      value = is_last || matters(trial, frame, statement) ? evaluate(trial, frame, statement) : value;
    } else if (!match(trial, frame, operand(statement, 0), evaluate(trial, frame, operand(statement, 1)),
                      ASSUME)) {
      end_trial(trial, TRIAL_STOPS, NULL);
    }
  }
  return value;
}

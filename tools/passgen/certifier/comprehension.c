// Comprehensions over symbols.
#include "symbolic.h"

typedef struct {
  Trial *trial;
  Frame *frame;
  const Term *term;
  bool assumes_head;
} Comprehension;

static bool add_items(const Comprehension *comprehension, int step, Symbols *items);

static bool add_items_for(const Comprehension *comprehension, int step, Symbol *item, Symbols *items) {
  const Term *pattern = operand(operand(comprehension->term, step), 0);
  return !may_match(comprehension->trial, comprehension->frame, pattern, item) ||
         add_items(comprehension, step + 1, items);
}

static bool gives_one_item_each(const Term *term, int step) {
  return step == term->operands.count - 1 && operand(term, 0)->kind != TERM_SPREAD &&
         matches_anything(operand(operand(term, step), 0));
}

static bool add_family(const Comprehension *comprehension, int step, const Symbol *source, Symbols *items) {
  Trial *trial = comprehension->trial;
  Symbol *family = family_of(source->order, (Symbols){0});
  family->origin = comprehension->term;
  if (!gives_one_item_each(comprehension->term, step)) {
    family->order.selection = family;
  }
  bool is_known = !CONTAINS(trial->axes, source->order.axis);
  PUSH(trial->axes, source->order.axis);
  FOR_EACH(item, source->parts) {
    is_known =
        is_known && item->kind != SYMBOL_SPREAD && add_items_for(comprehension, step, item, &family->parts);
  }
  trial->axes.count--;
  family->is_uniform = trial->next_choice == source->order.axis->choice_count;
  PUSH(*items, spread_of(family));
  return is_known;
}

// The first operand is the head, and each later one is a step: a generator or a condition.
static bool add_items(const Comprehension *comprehension, int step, Symbols *items) {
  Trial *trial = comprehension->trial;
  Frame *frame = comprehension->frame;
  const Term *term = comprehension->term;
  if (step == term->operands.count) {
    if (!comprehension->assumes_head) {
      PUSH(*items, evaluate(trial, frame, operand(term, 0)));
    } else if (!holds(trial, frame, operand(term, 0), ASSUME)) {
      end_trial(trial, TRIAL_STOPS, NULL);
    }
    return true;
  }
  if (operand(term, step)->kind != TERM_GENERATOR) {
    return !branches(trial, frame, operand(term, step)) || add_items(comprehension, step + 1, items);
  }
  const Term *list = operand(operand(term, step), 1);
  Symbols pieces = {0};
  bool is_known = split_list(trial, evaluate(trial, frame, list), list->type, &pieces);
  FOR_EACH(piece, pieces) {
    is_known = is_known &&
               (piece->kind == SYMBOL_SPREAD ? add_family(comprehension, step, piece->parts.items[0], items)
                                             : add_items_for(comprehension, step, piece, items));
  }
  return is_known;
}

Symbol *evaluate_comprehension(Trial *trial, Frame *frame, const Term *term) {
  Symbols items = {0};
  bool is_known =
      trial->effort != EFFORT_QUICK && add_items(&(Comprehension){trial, frame, term, false}, 1, &items);
  return is_known ? compound(SYMBOL_LIST, NULL, items) : NULL;
}

void assume_all(Trial *trial, Frame *frame, const Term *term) {
  add_items(&(Comprehension){trial, frame, term, true}, 1, &(Symbols){0});
}

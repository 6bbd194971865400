// Comprehensions over symbols.
#include "symbolic.h"

static bool matches_every_item(const Term *pattern) {
  bool is_total = pattern->kind == TERM_BIND || pattern->kind == TERM_WILDCARD ||
                  pattern->kind == TERM_ALIAS ||
                  (pattern->kind == TERM_CONSTRUCT && pattern->type->category->productions.count == 1);
  FOR_EACH(inner, pattern->operands) {
    is_total &= matches_every_item(inner);
  }
  return is_total;
}

static bool is_known_list(const Symbol *list) {
  bool is_known = list->kind == SYMBOL_LIST;
  FOR_EACH(item, list->parts) {
    is_known &= item->kind != SYMBOL_SPREAD;
  }
  return is_known;
}

static Symbol *map_item(Trial *trial, Frame *frame, const Term *comprehension, Symbol *item) {
  if (!match(trial, frame, operand(operand(comprehension, 1), 0), item, ASSUME)) {
    end_trial(trial, TRIAL_UNDECIDED, "builds a list in a loop");
  }
  return evaluate(trial, frame, operand(comprehension, 0));
}

// If an arbitrary item's image can take its place, the list is as good as rewritten.
static Symbol *map_unknown_list(Trial *trial, Frame *frame, const Term *comprehension, Symbol *list) {
  const MetaType *item_type = operand(operand(comprehension, 1), 0)->type;
  Symbol *item = unknown("an item", item_type);
  item->type = resolve(trial, type_of(trial, list))->each;
  Symbol *image = resolve(trial, map_item(trial, frame, comprehension, item));
  if (item->type && image == resolve(trial, item->type)) {
    return type_of(trial, list);
  }
  if (item->type && image->kind == SYMBOL_APPLY && same(image->name, "rewrite") &&
      resolve(trial, image->parts.items[0]) == resolve(trial, item->type)) {
    return rewritten(trial, type_of(trial, list));
  }
  const MetaType *image_type = operand(comprehension, 0)->type;
  if (item_type->kind != META_NODE || !holds_terms(item_type) || !item_type->category->language ||
      image_type->category != target_category(trial->pass, item_type->category)) {
    return NULL;
  }
  trial->has_stored = trial->may_know_more = true; // a map may mean to do something else
  check_replacement(trial, item, image);
  return rewritten(trial, list);
}

// NULL unless the comprehension maps each item of one list to one item.
Symbol *evaluate_comprehension(Trial *trial, Frame *frame, const Term *term) {
  const Term *generator = operand(term, 1);
  if (term->operands.count != 2 || operand(term, 0)->kind == TERM_SPREAD ||
      !matches_every_item(operand(generator, 0)) || part(term->type, 0)->kind != META_NODE) {
    return NULL;
  }
  Symbol *list = resolve(trial, evaluate(trial, frame, operand(generator, 1)));
  if (!is_known_list(list)) {
    return list->kind == SYMBOL_UNKNOWN && !list->is_opaque ? map_unknown_list(trial, frame, term, list)
                                                            : NULL;
  }
  Symbols images = {0};
  FOR_EACH(item, list->parts) {
    PUSH(images, map_item(trial, frame, term, item));
  }
  return compound(SYMBOL_LIST, NULL, images);
}

Symbol *item_of(Trial *trial, Symbols arguments, const MetaType *meta) {
  Symbol *item = resolve(trial, compound(SYMBOL_APPLY, "[", arguments));
  Symbol *list = resolve(trial, arguments.items[0]);
  if (item->kind != SYMBOL_APPLY || !holds_terms(meta)) {
    return item;
  }
  if (list->kind != SYMBOL_UNKNOWN || meta->kind != META_NODE || list->is_opaque) {
    return NULL;
  }
  Symbol *types = resolve(trial, type_of(trial, list));
  item = unknown("an item", meta);
  item->owner = list;
  item->is_pure = list->is_pure;
  item->type =
      types->each ? types->each : compound(SYMBOL_APPLY, "[", pair_of(types, arguments.items[1])->parts);
  trial->has_stored = true; // the other items may be meant to go
  return item;
}

// Lists of symbols: taking them apart, and the functions that line them up.
#include "symbolic.h"

static bool is_in_place(const Symbol *list) {
  return list->kind == SYMBOL_FAMILY && !list->order.selection && !list->order.is_reversed;
}

static bool has_known_length(const Symbol *list) {
  bool is_known = list->kind == SYMBOL_LIST;
  FOR_EACH(item, list->parts) {
    is_known &= item->kind != SYMBOL_SPREAD;
  }
  return is_known;
}

static Symbol *unknown_item(const Symbol *list, const MetaType *meta) {
  Symbol *item = unknown_part(list, format("an item of %s", list->name), part(meta, 0));
  item->is_pure = list->is_pure;
  item->source = list->source;
  item->is_exported = list->is_exported;
  return item;
}

// An unknown list is empty on one path, and has an arbitrary item on another. It is as long as its list of
// types.
static void expand(Trial *trial, Symbol *list, const MetaType *meta) {
  Symbol *types = list->type ? resolve(trial, list->type) : NULL;
  bool has_length = types && has_known_length(types);
  bool has_axis = types && is_in_place(types);
  Symbol *shape = compound(SYMBOL_LIST, NULL, (Symbols){0});
  for (int i = 0; has_length && i < types->parts.count; i++) {
    PUSH(shape->parts, unknown_item(list, meta));
  }
  if (!has_length && (has_axis || !choose_second(trial))) {
    Symbol *item = unknown_item(list, meta);
    shape = family_of((Order){.axis = has_axis ? types->order.axis : new_axis()}, (Symbols){0});
    PUSH(item->axes, shape->order.axis);
    PUSH(shape->parts, item);
    shape->type = types && types->kind != SYMBOL_UNKNOWN && !has_axis ? types : NULL;
  }
  if (!equate(trial, list, shape, ASSUME)) {
    end_trial(trial, TRIAL_STOPS, NULL);
  }
  if (shape->kind == SYMBOL_FAMILY) {
    Axis *axis = shape->order.axis;
    axis->choice_count = has_axis ? axis->choice_count : trial->next_choice;
    PUSH(axis->lists, shape);
    if (shape->type && is_in_place(shape->type) && shape->type->order.axis == axis) {
      PUSH(axis->lists, shape->type);
    }
  }
}

bool split_list(Trial *trial, Symbol *list, const MetaType *meta, Symbols *pieces) {
  list = resolve(trial, list);
  if (is_applied(list, "rewrite")) {
    Symbol *before = resolve(trial, list->parts.items[0]);
    if (before->kind == SYMBOL_UNKNOWN && before->meta && before->meta->kind == META_LIST) {
      expand(trial, before, before->meta);
    }
  } else if (list->kind == SYMBOL_UNKNOWN) {
    expand(trial, list, meta);
  }
  list = resolve(trial, list);
  if (list->kind == SYMBOL_FAMILY) {
    PUSH(*pieces, spread_of(list));
    return true;
  }
  bool is_split = list->kind == SYMBOL_LIST;
  for (int i = 0; is_split && i < list->parts.count; i++) {
    Symbol *item = list->parts.items[i];
    if (item->kind == SYMBOL_SPREAD) {
      is_split = split_list(trial, item->parts.items[0], meta, pieces);
    } else {
      PUSH(*pieces, item);
    }
  }
  return is_split;
}

Symbol *map_items(Trial *trial, const Symbol *list, Symbol *(*map)(Trial *, Symbol *)) {
  Symbols items = {0};
  FOR_EACH(item, list->parts) {
    Symbol *mapped = map(trial, item->kind == SYMBOL_SPREAD ? item->parts.items[0] : item);
    PUSH(items, item->kind == SYMBOL_SPREAD ? spread_of(mapped) : mapped);
  }
  return NEW(Symbol, .kind = list->kind, .name = list->name, .parts = items, .order = list->order,
             .origin = list->origin);
}

// NULL unless the two pieces line up.
static Symbol *zip_pieces(Symbol *left, Symbol *right) {
  if (left->kind != SYMBOL_SPREAD || right->kind != SYMBOL_SPREAD) {
    return left->kind == SYMBOL_SPREAD || right->kind == SYMBOL_SPREAD ? NULL : pair_of(left, right);
  }
  const Symbol *ours = left->parts.items[0];
  const Symbol *theirs = right->parts.items[0];
  bool lines_up =
      ours->order.axis == theirs->order.axis && ours->order.selection == theirs->order.selection &&
      ours->order.is_reversed == theirs->order.is_reversed && ours->parts.count == theirs->parts.count;
  Symbols pairs = {0};
  for (int i = 0; lines_up && i < ours->parts.count; i++) {
    lines_up = ours->parts.items[i]->kind != SYMBOL_SPREAD && theirs->parts.items[i]->kind != SYMBOL_SPREAD;
    PUSH(pairs, pair_of(ours->parts.items[i], theirs->parts.items[i]));
  }
  return lines_up ? spread_of(family_of(ours->order, pairs)) : NULL;
}

static Symbol *zip(Symbols left, Symbols right) {
  Symbols pairs = {0};
  for (int i = 0; i < left.count && left.count == right.count; i++) {
    Symbol *pair = zip_pieces(left.items[i], right.items[i]);
    if (!pair) {
      return NULL;
    }
    PUSH(pairs, pair);
  }
  return left.count == right.count ? compound(SYMBOL_LIST, NULL, pairs) : NULL;
}

static Symbol *some_index(const Trial *trial, Axis *axis) {
  Symbol *index = unknown("an index", plain_type(META_INT));
  index->axes = trial->axes;
  if (axis) {
    PUSH(index->axes, axis);
  }
  return index;
}

// Indices are known up to the first run, and in that run if it starts the list.
static Symbols indices_of(const Trial *trial, Symbols pieces) {
  Symbols indices = {0};
  bool is_counted = true;
  FOR_EACH(piece, pieces) {
    if (piece->kind != SYMBOL_SPREAD) {
      PUSH(indices, is_counted ? literal(format("%d", piece_index)) : some_index(trial, NULL));
      continue;
    }
    const Symbol *run = piece->parts.items[0];
    Symbols own = {0};
    for (int i = 0; i < run->parts.count; i++) {
      PUSH(own, piece_index == 0 && is_in_place(run) ? run->order.axis->index
                                                     : some_index(trial, run->order.axis));
    }
    PUSH(indices, spread_of(family_of(run->order, own)));
    is_counted = false;
  }
  return indices;
}

static Symbol *reverse(Symbols pieces) {
  Symbols reversed = {0};
  for (int i = pieces.count - 1; i >= 0; i--) {
    Symbol *piece = pieces.items[i];
    if (piece->kind == SYMBOL_SPREAD) {
      const Symbol *run = piece->parts.items[0];
      if (run->parts.count > 1 || (run->parts.count == 1 && run->parts.items[0]->kind == SYMBOL_SPREAD)) {
        return NULL;
      }
      piece = spread_of(
          family_of((Order){run->order.axis, run->order.selection, !run->order.is_reversed}, run->parts));
      piece->parts.items[0]->origin = run->origin;
    }
    PUSH(reversed, piece);
  }
  return compound(SYMBOL_LIST, NULL, reversed);
}

static Symbol *variables_of(Trial *trial, Frame *frame, const Term *call) {
  Symbol *tree = resolve(trial, evaluate(trial, frame, operand(call, 0)));
  Symbol *list = unknown_part(tree, text_at(call->position), call->type);
  list->source = tree;
  list->is_exported = is_call_of(call, "exports");
  return list;
}

static bool split_term(Trial *trial, Frame *frame, const Term *list, Symbols *pieces) {
  return list->type->kind == META_LIST && split_list(trial, evaluate(trial, frame, list), list->type, pieces);
}

Symbol *evaluate_list_call(Trial *trial, Frame *frame, const Term *call) {
  Symbols pieces = {0};
  Symbols others = {0};
  if (is_call_of(call, "exports") || is_call_of(call, "free")) {
    return variables_of(trial, frame, call);
  }
  if (is_call_of(call, "needed")) {
    return compound(SYMBOL_APPLY, "needed", evaluate_all(trial, frame, call->operands));
  }
  if (is_call_of(call, "range")) {
    const Term *start = operand(call, 0);
    bool covers_a_list = start->kind == TERM_INTEGER && start->integer == 0 &&
                         is_call_of(operand(call, 1), "len") &&
                         split_term(trial, frame, operand(operand(call, 1), 0), &pieces);
    return covers_a_list ? compound(SYMBOL_LIST, NULL, indices_of(trial, pieces)) : NULL;
  }
  bool is_known = is_call_of(call, "zip") || is_call_of(call, "indexed") || is_call_of(call, "reverse");
  if (!is_known || !split_term(trial, frame, operand(call, 0), &pieces)) {
    return NULL;
  }
  if (is_call_of(call, "zip")) {
    return split_term(trial, frame, operand(call, 1), &others) ? zip(pieces, others) : NULL;
  }
  return is_call_of(call, "indexed") ? zip(indices_of(trial, pieces), pieces) : reverse(pieces);
}

// What a type of the arbitrary item is at another index, or NULL.
static Symbol *at_index(Symbol *type, const Axis *axis, Symbol *index) {
  FOR_EACH(list, axis->lists) {
    if (list->parts.items[0] == type || list->parts.items[0]->value == type) {
      return compound(SYMBOL_APPLY, "[", pair_of(list, index)->parts);
    }
  }
  bool is_template = type->kind == SYMBOL_NODE && type->position;
  if (!is_template) {
    return varies_along(type, axis) ? NULL : type;
  }
  Symbol *instance = NEW(Symbol, .kind = SYMBOL_NODE, .name = type->name, .production = type->production);
  FOR_EACH(inner, type->parts) {
    Symbol *part = at_index(inner, axis, index);
    if (!part) {
      return NULL;
    }
    PUSH(instance->parts, part);
  }
  return instance;
}

// One of a list of fresh variables is in scope wherever all of them are.
static Symbol *variable_at(Symbol *list, Symbol *index, const MetaType *meta) {
  const Symbol *any = is_in_place(list) && list->is_uniform ? list->parts.items[0] : NULL;
  Symbol *type = any && any->is_fresh && any->type ? at_index(any->type, list->order.axis, index) : NULL;
  return type ? NEW(Symbol, .kind = SYMBOL_UNKNOWN, .name = any->name, .meta = meta, .type = type,
                    .source = list, .is_exported = true)
              : NULL;
}

Symbol *item_of(Trial *trial, Symbols arguments, const MetaType *meta) {
  Symbol *list = resolve(trial, arguments.items[0]);
  if (list->kind == SYMBOL_LIST && list->parts.count == 0) {
    end_trial(trial, TRIAL_STOPS, NULL);
  }
  const Symbol *known = list->kind == SYMBOL_UNKNOWN && list->type ? resolve(trial, list->type) : NULL;
  if (known && is_in_place(known) && known->order.axis->index == resolve(trial, arguments.items[1])) {
    expand(trial, list, compound_type(META_LIST, meta, NULL));
  }
  Symbol *item = resolve(trial, compound(SYMBOL_APPLY, "[", arguments));
  if (!is_applied(item, "[") || (!holds_terms(meta) && meta->kind != META_VAR)) {
    return item;
  }
  if (meta->kind == META_VAR) {
    return variable_at(list, resolve(trial, arguments.items[1]), meta);
  }
  if (list->kind != SYMBOL_UNKNOWN || meta->kind != META_NODE || list->is_opaque) {
    return NULL;
  }
  Symbol *types = resolve(trial, type_of(trial, list));
  item = unknown_part(list, "an item", meta);
  item->owner = list;
  item->is_pure = list->is_pure;
  item->type =
      types->each ? types->each : compound(SYMBOL_APPLY, "[", pair_of(types, arguments.items[1])->parts);
  trial->has_stored = true; // the other items may be meant to go
  return item;
}

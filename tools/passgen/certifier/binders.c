// The binders that a symbol brings into scope. One that belongs to an instance has two stand-ins: for all the
// instances along an axis, and for those before this one.
#include "occurrences.h"

static bool exports_something(const Production *production) {
  bool is_found = false;
  FOR_EACH(field, production->fields) {
    is_found |= field->shape.is_exported;
  }
  return is_found;
}

static bool may_bind(const MetaType *type) {
  bool may = !type || type->kind == META_VAR;
  for (int i = 0; type && i < type->parts.count; i++) {
    may |= may_bind(part(type, i));
  }
  for (int i = 0; type && type->kind == META_NODE && i < type->category->productions.count; i++) {
    may |= exports_something(type->category->productions.items[i]);
  }
  return may;
}

// The axis is NULL for the items of an unknown list.
static Symbol *stand_in(Symbol *binder, Axis *axis, bool is_for_earlier) {
  FOR_EACH(known, binder->stand_ins) {
    if (known->order.axis == axis && known->is_for_earlier == is_for_earlier) {
      return known;
    }
  }
  Symbol *made = unknown_part(binder, binder->name, NULL);
  made->order.axis = axis;
  made->is_for_earlier = is_for_earlier;
  PUSH(binder->stand_ins, made);
  return made;
}

void add_other_instances(Symbols *binders, int start, Axis *axis) {
  for (int i = start, end = binders->count; i < end; i++) {
    Symbol *binder = binders->items[i];
    if (CONTAINS(binder->axes, axis) && binder->order.axis != axis) {
      PUSH_NEW(*binders, stand_in(binder, axis, false));
      PUSH_NEW(*binders, stand_in(binder, axis, true));
    }
  }
}

static bool is_unknown_list(const Symbol *symbol) {
  return symbol->kind == SYMBOL_UNKNOWN && symbol->meta && symbol->meta->kind == META_LIST;
}

void collect_earlier_binders(Trial *trial, Symbol *run, Symbols *binders) {
  Symbols all = {0};
  if (run->kind == SYMBOL_FAMILY ? !run->order.is_reversed : is_unknown_list(run)) {
    collect_binders(trial, run, &all);
  }
  FOR_EACH(binder, all) {
    if (binder->is_for_earlier && binder->order.axis == run->order.axis) {
      PUSH(*binders, binder);
    }
  }
}

void collect_binders(Trial *trial, Symbol *symbol, Symbols *binders) {
  symbol = resolve(trial, symbol);
  if (is_applied(symbol, "needed")) {
    return;
  }
  int start = binders->count;
  for (int i = 0; i < (is_variant(symbol) ? 1 : symbol->parts.count); i++) {
    if (!symbol->production || symbol->production->fields.items[i]->shape.is_exported) {
      collect_binders(trial, symbol->parts.items[i], binders);
    }
  }
  if (symbol->kind == SYMBOL_UNKNOWN && may_bind(symbol->meta)) {
    PUSH(*binders, symbol);
    if (is_unknown_list(symbol)) {
      PUSH(*binders, stand_in(symbol, NULL, true));
    }
  }
  if (symbol->kind == SYMBOL_FAMILY) {
    add_other_instances(binders, start, symbol->order.axis);
  }
}

// To their user and to each other, the needed declarations are as good as all of them.
Symbol *as_seen_from(Trial *trial, Symbol *binders, Symbol *viewer) {
  binders = resolve(trial, binders);
  viewer = resolve(trial, viewer);
  bool is_whole = is_applied(binders, "needed") &&
                  (viewer == binders || viewer == resolve(trial, binders->parts.items[1]));
  return is_whole ? binders->parts.items[0] : binders;
}

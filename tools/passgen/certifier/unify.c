// The normal forms of symbols, and unification.
#include <stdlib.h>

#include "symbolic.h"

static void multiply(Trial *trial, Symbol *result, Symbol *factor, int power) {
  while (factor->value) {
    factor = factor->value;
  }
  if (factor->kind == SYMBOL_PRODUCT) {
    for (int i = 0; i < factor->parts.count; i++) {
      multiply(trial, result, factor->parts.items[i], power * factor->powers[i]);
    }
    return;
  }
  int index = 0;
  while (index < result->parts.count && !equate(trial, result->parts.items[index], factor, PROVE)) {
    index++;
  }
  if (index == result->parts.count) {
    int *powers = allocate((size_t)(index + 1) * sizeof *powers);
    result->powers = index ? memcpy(powers, result->powers, (size_t)index * sizeof *powers) : powers;
    PUSH(result->parts, factor);
  }
  result->powers[index] += power;
}

static Symbol *normal_product(Trial *trial, Symbol *symbol) {
  Symbol *all = NEW(Symbol, .kind = SYMBOL_PRODUCT);
  multiply(trial, all, symbol, 1);
  Symbol *result = NEW(Symbol, .kind = SYMBOL_PRODUCT, .powers = all->powers);
  for (int i = 0; i < all->parts.count; i++) {
    if (all->powers[i] != 0) {
      result->powers[result->parts.count] = all->powers[i];
      PUSH(result->parts, all->parts.items[i]);
    }
  }
  return result;
}

static Symbol *flat_list(Trial *trial, Symbol *list) {
  Symbols items = {0};
  FOR_EACH(item, list->parts) {
    Symbol *run = item->kind == SYMBOL_SPREAD ? resolve(trial, item->parts.items[0]) : NULL;
    Symbols spliced = run && run->kind == SYMBOL_LIST ? run->parts : (Symbols){&item, 1};
    FOR_EACH(inner, spliced) {
      PUSH(items, inner);
    }
  }
  bool is_one_run = items.count == 1 && items.items[0]->kind == SYMBOL_SPREAD;
  return is_one_run ? resolve(trial, items.items[0]->parts.items[0]) : compound(SYMBOL_LIST, NULL, items);
}

static Symbol *item_at(Trial *trial, const Symbol *call) {
  const Symbol *list = resolve(trial, call->parts.items[0]);
  const Symbol *index = resolve(trial, call->parts.items[1]);
  if (list->kind == SYMBOL_FAMILY) {
    bool is_in_place = !list->order.selection && !list->order.is_reversed;
    return is_in_place && index == list->order.axis->index ? list->parts.items[0] : NULL;
  }
  long wanted = index->kind == SYMBOL_LITERAL ? strtol(index->name, NULL, 10) : -1;
  for (int i = 0;
       list->kind == SYMBOL_LIST && i < list->parts.count && list->parts.items[i]->kind != SYMBOL_SPREAD;
       i++) {
    if (i == wanted) {
      return list->parts.items[i];
    }
  }
  return NULL;
}

static bool equate_parts(Trial *trial, const Symbol *left, const Symbol *right, Mode mode);

// Equal arguments give equal results.
static Symbol *assumed_result(Trial *trial, const Symbol *call) {
  Symbols named = trial->named_calls;
  Symbol *result = NULL;
  for (int i = 0; i < named.count && !result; i++) {
    trial->named_calls.count = i; // comparing the arguments may ask again, but only about earlier calls
    result = equate_parts(trial, named.items[i], call, DECIDE) ? named.items[i]->value : NULL;
  }
  trial->named_calls = named;
  return result;
}

Symbol *resolve(Trial *trial, Symbol *symbol) {
  if (!symbol->value && symbol->kind == SYMBOL_APPLY) {
    symbol->value = same(symbol->name, "rewrite") ? translate(trial, symbol->parts.items[0])
                    : same(symbol->name, "[")     ? item_at(trial, symbol)
                                                  : NULL;
    symbol->value = symbol->value ? symbol->value : assumed_result(trial, symbol);
  }
  if (symbol->value) {
    return resolve(trial, symbol->value);
  }
  return symbol->kind == SYMBOL_LIST      ? flat_list(trial, symbol)
         : symbol->kind == SYMBOL_PRODUCT ? normal_product(trial, symbol)
                                          : symbol;
}

static bool occurs_in(Trial *trial, const Symbol *wanted, Symbol *symbol) {
  symbol = resolve(trial, symbol);
  bool is_found = symbol == wanted;
  FOR_EACH(inner, symbol->parts) {
    is_found |= occurs_in(trial, wanted, inner);
  }
  return is_found;
}

// What equals a thing that is the same in every instance is the same in every instance too.
static void keep_axes(Trial *trial, Symbol *symbol, Axes allowed) {
  symbol = resolve(trial, symbol);
  Axes kept = {0};
  FOR_EACH(axis, symbol->axes) {
    if (CONTAINS(allowed, axis)) {
      PUSH(kept, axis);
    }
  }
  symbol->axes = kept;
  for (int i = 0; i < symbol->parts.count && symbol->kind != SYMBOL_FAMILY; i++) {
    if (!symbol->production || !symbol->production->is_type) {
      keep_axes(trial, symbol->parts.items[i], allowed);
    }
  }
}

// What was known of the unknown now holds of its value.
static bool bind(Trial *trial, Symbol *variable, Symbol *value) {
  if (occurs_in(trial, variable, value)) {
    return !is_transparent(trial, value);
  }
  const MetaType *meta = variable->meta;
  if (meta && (meta->kind == META_VAR || holds_terms(meta)) && !variable->is_placeholder) {
    keep_axes(trial, value, variable->axes);
  }
  variable->value = value;
  value->is_in_scope |= variable->is_in_scope;
  value->is_pure |= variable->is_pure;
  value->definition = value->definition ? value->definition : variable->definition;
  value->declaration = value->declaration ? value->declaration : variable->declaration;
  value->owner = value->owner ? value->owner : variable->owner;
  value->is_constant |= variable->is_constant;
  trial->may_know_more |= variable->is_opaque && value->kind == SYMBOL_UNKNOWN;
  FOR_EACH(absent, variable->absent) {
    PUSH(value->absent, absent);
  }
  return (!variable->type || value->kind == SYMBOL_LITERAL ||
          equate(trial, variable->type, type_of(trial, value), ASSUME)) &&
         (!variable->each || equate_each(trial, value, variable->each, ASSUME));
}

static bool equate_dimensions(Trial *trial, Symbol *left, Symbol *right, Mode mode) {
  Symbol *quotient = normal_product(trial, product(left, right, -1));
  for (int i = 0; mode == ASSUME && i < quotient->parts.count; i++) {
    Symbol *atom = quotient->parts.items[i];
    if (atom->kind == SYMBOL_UNKNOWN && abs(quotient->powers[i]) == 1) {
      atom->value = normal_product(trial, product(atom, quotient, -quotient->powers[i]));
      return true;
    }
  }
  trial->may_know_more |= mode == ASSUME && quotient->parts.count > 0;
  return mode == ASSUME || quotient->parts.count == 0;
}

static Symbol *list_from(const Symbol *list, int start) {
  return compound(SYMBOL_LIST, NULL, (Symbols){list->parts.items + start, list->parts.count - start});
}

static bool equate_lists(Trial *trial, Symbol *left, Symbol *right, Mode mode) {
  Symbol *ours = left->parts.count ? left->parts.items[0] : NULL;
  Symbol *theirs = right->parts.count ? right->parts.items[0] : NULL;
  if (!ours && !theirs) {
    return true;
  }
  bool has_run = (ours && ours->kind == SYMBOL_SPREAD) || (theirs && theirs->kind == SYMBOL_SPREAD);
  if (ours && theirs && (ours->kind == SYMBOL_SPREAD) == (theirs->kind == SYMBOL_SPREAD) &&
      (!has_run || equate(trial, ours, theirs, mode == PROVE ? PROVE : DECIDE))) {
    return equate(trial, ours, theirs, mode) && equate(trial, list_from(left, 1), list_from(right, 1), mode);
  }
  // Runs of unknown length could line up in many ways, so nothing is learned.
  trial->may_know_more |= has_run && mode == ASSUME;
  return has_run && mode == ASSUME;
}

// Lists are equal if each index gives the same to both. The converse needs lists that line up.
static bool equate_families(Trial *trial, const Symbol *left, const Symbol *right, Mode mode) {
  bool are_parallel = left->kind == right->kind && left->order.axis == right->order.axis &&
                      left->order.is_reversed == right->order.is_reversed;
  if (mode == ASSUME && (!are_parallel || left->order.selection != right->order.selection)) {
    return true;
  }
  return mode != DECIDE && are_parallel &&
         equate(trial, compound(SYMBOL_LIST, NULL, left->parts), compound(SYMBOL_LIST, NULL, right->parts),
                mode);
}

static bool equate_parts(Trial *trial, const Symbol *left, const Symbol *right, Mode mode) {
  bool is_equal = left->kind == right->kind && left->production == right->production && !left->order.axis &&
                  !right->order.axis && left->parts.count == right->parts.count &&
                  (left->production || !left->name || same(left->name, right->name));
  for (int i = 0; is_equal && i < left->parts.count; i++) {
    is_equal = equate(trial, left->parts.items[i], right->parts.items[i], mode);
  }
  return is_equal;
}

bool equate(Trial *trial, Symbol *left, Symbol *right, Mode mode) {
  left = resolve(trial, left);
  right = resolve(trial, right);
  if (left == right) {
    return true;
  }
  if (left->kind == SYMBOL_PRODUCT || right->kind == SYMBOL_PRODUCT) {
    return equate_dimensions(trial, left, right, mode);
  }
  if (left->kind == SYMBOL_UNKNOWN || right->kind == SYMBOL_UNKNOWN) {
    // What was looked up becomes what it equals, and not the other way round.
    bool binds_right =
        right->kind == SYMBOL_UNKNOWN &&
        (left->kind != SYMBOL_UNKNOWN || (right->is_opaque && !left->is_opaque && !left->is_placeholder));
    return mode == ASSUME && (binds_right ? bind(trial, right, left) : bind(trial, left, right));
  }
  if (left->kind == SYMBOL_APPLY || right->kind == SYMBOL_APPLY) {
    // Equal results do not imply equal arguments, so an assumption only names the result.
    if (equate_parts(trial, left, right, mode == PROVE ? PROVE : DECIDE)) {
      return true;
    }
    Symbol *call = left->kind == SYMBOL_APPLY ? left : right;
    Symbol *other = call == left ? right : left;
    call->value = mode == ASSUME && !occurs_in(trial, call, other) ? other : NULL;
    if (call->value) {
      PUSH(trial->named_calls, call);
      trial->has_stored |= is_variant(call); // its parts no longer show where they came from
    }
    trial->may_know_more |= mode == ASSUME;
    return mode == ASSUME;
  }
  if (left->kind == SYMBOL_FAMILY || right->kind == SYMBOL_FAMILY) {
    return equate_families(trial, left, right, mode);
  }
  return left->kind == SYMBOL_LIST && right->kind == SYMBOL_LIST ? equate_lists(trial, left, right, mode)
                                                                 : equate_parts(trial, left, right, mode);
}

bool varies_along(const Symbol *symbol, const Axis *axis) {
  bool varies = CONTAINS(symbol->axes, axis);
  for (int i = 0; i < symbol->parts.count && symbol->order.axis != axis; i++) {
    varies |= varies_along(symbol->parts.items[i], axis);
  }
  return varies;
}

bool equate_each(Trial *trial, Symbol *list, Symbol *item, Mode mode) {
  list = resolve(trial, list);
  if (list->kind == SYMBOL_FAMILY) {
    return (mode == ASSUME || !varies_along(item, list->order.axis)) &&
           equate_each(trial, compound(SYMBOL_LIST, NULL, list->parts), item, mode);
  }
  if (list->kind == SYMBOL_APPLY && same(list->name, "rewrite") && mode == PROVE) {
    Symbol *before = resolve(trial, list->parts.items[0])->each;
    return before && equate(trial, rewritten(trial, before), item, PROVE);
  }
  if (list->kind != SYMBOL_LIST) {
    list->each = mode == ASSUME && !list->each ? item : list->each;
    return mode == ASSUME || (list->each && equate(trial, list->each, item, PROVE));
  }
  bool all_are = true;
  FOR_EACH(inner, list->parts) {
    all_are &= inner->kind == SYMBOL_SPREAD ? equate_each(trial, inner->parts.items[0], item, mode)
                                            : equate(trial, inner, item, mode);
  }
  return all_are;
}

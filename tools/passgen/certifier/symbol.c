// Making and showing symbols, and the paths of a trial.
#include "symbolic.h"

Symbol *unknown(const char *name, const MetaType *meta) {
  return NEW(Symbol, .kind = SYMBOL_UNKNOWN, .name = name, .meta = meta);
}

Symbol *unknown_part(const Symbol *whole, const char *name, const MetaType *meta) {
  // Only the variables themselves are known to be in scope, and not those in a table or in a node of a
  // language.
  const MetaType *outer =
      whole->meta && whole->meta->kind == META_OPTIONAL ? part(whole->meta, 0) : whole->meta;
  bool is_plain =
      outer && outer->kind != META_TABLE && (outer->kind != META_NODE || !outer->category->language);
  return NEW(Symbol, .kind = SYMBOL_UNKNOWN, .name = name, .meta = meta, .is_opaque = whole->is_opaque,
             .axes = whole->axes, .is_in_scope = whole->is_in_scope && is_plain && meta);
}

Symbol *literal(const char *text) { return NEW(Symbol, .kind = SYMBOL_LITERAL, .name = text); }

Symbol *compound(SymbolKind kind, const char *name, Symbols parts) {
  return NEW(Symbol, .kind = kind, .name = name, .parts = parts);
}

Symbol *apply(const char *name, Symbol *argument) {
  Symbols parts = {0};
  PUSH(parts, argument);
  return compound(SYMBOL_APPLY, name, parts);
}

bool is_applied(const Symbol *symbol, const char *name) {
  return symbol->kind == SYMBOL_APPLY && same(symbol->name, name);
}

Symbol *spread_of(Symbol *list) {
  Symbol *spread = NEW(Symbol, .kind = SYMBOL_SPREAD);
  PUSH(spread->parts, list);
  return spread;
}

Symbol *pair_of(Symbol *first, Symbol *second) {
  Symbol *pair = NEW(Symbol, .kind = SYMBOL_LIST);
  PUSH(pair->parts, first);
  PUSH(pair->parts, second);
  return pair;
}

Symbol *product(Symbol *left, Symbol *right, int power) {
  Symbol *result = compound(SYMBOL_PRODUCT, NULL, pair_of(left, right)->parts);
  result->powers = allocate(2 * sizeof(int));
  result->powers[0] = 1;
  result->powers[1] = power;
  return result;
}

Symbol *family_of(Order order, Symbols parts) {
  return NEW(Symbol, .kind = SYMBOL_FAMILY, .name = "the other items", .order = order, .parts = parts);
}

Axis *new_axis(void) {
  Axis *axis = NEW(Axis, .index = unknown("an index", plain_type(META_INT)));
  PUSH(axis->index->axes, axis);
  return axis;
}

void end_trial(Trial *trial, Outcome outcome, const char *reason) {
  trial->outcome = outcome;
  trial->reason = reason;
  longjmp(trial->exit, 1);
}

bool choose_second(Trial *trial) {
  if (trial->next_choice == MOST_CHOICES) {
    end_trial(trial, TRIAL_UNDECIDED, "has too many cases");
  }
  if (trial->next_choice == trial->choice_count) {
    trial->choices[trial->choice_count++] = false;
  }
  return trial->choices[trial->next_choice++];
}

bool is_transparent(Trial *trial, Symbol *symbol) {
  symbol = resolve(trial, symbol);
  bool is_clear = !symbol->is_opaque && symbol->kind != SYMBOL_APPLY;
  FOR_EACH(inner, symbol->parts) {
    is_clear &= is_transparent(trial, inner);
  }
  return is_clear;
}

const char *symbol_text(Trial *trial, Symbol *symbol) {
  symbol = resolve(trial, symbol);
  Strings parts = {0};
  for (int i = 0; i < symbol->parts.count; i++) {
    const char *text = symbol_text(trial, symbol->parts.items[i]);
    PUSH(parts, symbol->powers && symbol->powers[i] != 1 ? format("%s^%d", text, symbol->powers[i]) : text);
  }
  switch (symbol->kind) {
  case SYMBOL_LIST:
    return format("[%s]", join(parts, ", "));
  case SYMBOL_SPREAD:
    return format("...%s", join(parts, ""));
  case SYMBOL_PRODUCT:
    return parts.count ? join(parts, " * ") : "1";
  default:
    return parts.count ? format("%s(%s)", symbol->name, join(parts, ", ")) : symbol->name;
  }
}

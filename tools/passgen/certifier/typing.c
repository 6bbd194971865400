// Typing rules, applied to symbols.
#include "symbolic.h"

bool is_substitution(const Symbol *symbol) {
  return symbol->kind == SYMBOL_APPLY && (same(symbol->name, "replace") || same(symbol->name, "copy")) &&
         symbol->parts.count == 3;
}

bool is_variant(const Symbol *symbol) {
  static const char *const names[] = {"copy", "replace", "rewrite", "fold", "hole", "sites"};
  bool is_found = false;
  for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
    is_found |= is_applied(symbol, names[i]);
  }
  return is_found;
}

Symbol *type_of(Trial *trial, Symbol *symbol) {
  symbol = resolve(trial, symbol);
  if (symbol->kind == SYMBOL_LIST) {
    return map_items(trial, symbol, type_of);
  }
  if (symbol->kind == SYMBOL_FAMILY && !symbol->type) {
    symbol->type = map_items(trial, symbol, type_of);
  }
  if (is_applied(symbol, "rewrite")) {
    return rewritten(trial, type_of(trial, symbol->parts.items[0]));
  }
  if (is_variant(symbol)) {
    return type_of(trial, symbol->parts.items[0]);
  }
  if (!symbol->type && symbol->kind == SYMBOL_NODE && symbol->position) {
    apply_typing_rule(trial, symbol, PROVE);
  }
  if (!symbol->type) {
    symbol->type = unknown_part(symbol, format("%s.type", symbol->name), NULL);
    symbol->type->is_opaque |= symbol->kind == SYMBOL_APPLY;
  }
  return symbol->type;
}

void refute_typing(Trial *trial, Symbol *found, const char *message) {
  bool is_certain = !trial->may_know_more && is_transparent(trial, found);
  end_trial(trial, is_certain ? TRIAL_REFUTED : TRIAL_UNDECIDED,
            is_certain ? message : format("may be wrong: %s", message));
}

// Everything that a rule has looked at so far, to judge whether a mismatch is certain.
static Symbol *considered(const Frame *frame, Symbol *found) {
  Symbol *all = pair_of(found, found);
  for (size_t i = 0; i < frame->count; i++) {
    const Local *local = frame->entries[i].key.pointer;
    if (!holds_terms(local->type)) {
      PUSH(all->parts, (Symbol *)frame->entries[i].value.pointer);
    }
  }
  return all;
}

static void apply_field_premise(Trial *trial, Frame *frame, const Symbol *node, int index, Mode mode) {
  const Field *field = node->production->fields.items[index];
  Symbol *value = resolve(trial, node->parts.items[index]);
  if (!field->typing || (field->shape.arity == PG_OPTIONAL && value->kind == SYMBOL_LITERAL)) {
    return;
  }
  Symbol *type = type_of(trial, value);
  if (field->types_each ? equate_each(trial, type, evaluate(trial, frame, field->typing), mode)
                        : match(trial, frame, field->typing, type, mode)) {
    return;
  }
  const Term *compared = field->typing->kind == TERM_SAME ? operand(field->typing, 0)
                         : field->types_each              ? field->typing
                                                          : NULL;
  Symbol *wanted = compared ? evaluate(trial, frame, compared) : literal(text_at(field->typing->position));
  const char *message =
      format("%s of %s must have type %s, but %s has type %s", field->name.text, node->name,
             symbol_text(trial, wanted), symbol_text(trial, value), symbol_text(trial, type));
  if (mode == ASSUME) {
    end_trial(trial, TRIAL_UNREACHABLE, message);
  }
  refute_typing(trial, considered(frame, pair_of(type, wanted)),
                format("the right side is ill typed: %s", message));
}

void apply_typing_rule(Trial *trial, Symbol *node, Mode mode) {
  const Production *production = node->production;
  if (!production->origin || production->is_type || !carries(trial->pass->from, "type")) {
    return;
  }
  Frame *frame = new_frame();
  for (int i = 0; i < production->fields.count; i++) {
    pg_table_put(frame, production->fields.items[i]->local, node->parts.items[i]);
  }
  for (int i = 0; i < production->fields.count; i++) {
    apply_field_premise(trial, frame, node, i, mode);
  }
  FOR_EACH(premise, production->premises) {
    if (!holds(trial, frame, premise, mode)) {
      end_trial(trial, mode == ASSUME ? TRIAL_UNREACHABLE : TRIAL_UNDECIDED,
                format("does not show `%s` for %s", text_at(premise->position), node->name));
    }
  }
  node->type = production->result ? evaluate(trial, frame, production->result) : literal("no type");
}

void prove_well_typed(Trial *trial, Symbol *symbol) {
  symbol = resolve(trial, symbol);
  FOR_EACH(inner, symbol->parts) {
    prove_well_typed(trial, inner);
  }
  if (is_substitution(symbol)) {
    Symbol *wanted = type_of(trial, symbol->parts.items[1]);
    Symbol *found = type_of(trial, symbol->parts.items[2]);
    if (!equate(trial, wanted, found, PROVE)) {
      end_trial(trial, TRIAL_UNDECIDED, "substitutes a value whose type could not be derived");
    }
  }
  const Production *production = symbol->production;
  if (production && production->origin && !production->is_type) {
    if (!has_typing_rule(production)) {
      end_trial(trial, TRIAL_UNDECIDED, format("uses %s, which has no typing rule", symbol->name));
    }
    type_of(trial, symbol);
  }
}

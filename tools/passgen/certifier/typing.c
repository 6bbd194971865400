// Typing rules and the pass's type translation, applied to symbols.
#include "symbolic.h"

// A language that only adds to its parent's types changes none of them.
bool changes_types(const Pass *pass) {
  bool is_changed = false;
  FOR_EACH(rule, pass->rules) {
    is_changed |= rule->roots.items[0]->is_type;
  }
  FOR_EACH(category, pass->rewritten) {
    FOR_EACH(production, category->productions) {
      is_changed |= production->is_type && default_target(pass, production) != production;
    }
  }
  return is_changed;
}

bool is_substitution(const Symbol *symbol) {
  return symbol->kind == SYMBOL_APPLY && (same(symbol->name, "replace") || same(symbol->name, "copy")) &&
         symbol->parts.count == 3;
}

Symbol *rewritten(const Trial *trial, Symbol *symbol) {
  return trial->changes_types ? apply("rewrite", symbol) : symbol;
}

static Symbol *map_items(Trial *trial, const Symbol *list, Symbol *(*map)(Trial *, Symbol *)) {
  Symbols items = {0};
  FOR_EACH(item, list->parts) {
    Symbol *mapped = map(trial, item->kind == SYMBOL_SPREAD ? item->parts.items[0] : item);
    PUSH(items, item->kind == SYMBOL_SPREAD ? spread_of(mapped) : mapped);
  }
  return compound(SYMBOL_LIST, NULL, items);
}

Symbol *type_of(Trial *trial, Symbol *symbol) {
  symbol = resolve(trial, symbol);
  if (symbol->kind == SYMBOL_LIST) {
    return map_items(trial, symbol, type_of);
  }
  if (symbol->kind == SYMBOL_APPLY && same(symbol->name, "rewrite")) {
    return rewritten(trial, type_of(trial, symbol->parts.items[0]));
  }
  if (symbol->kind == SYMBOL_APPLY && (same(symbol->name, "copy") || is_substitution(symbol))) {
    return type_of(trial, symbol->parts.items[0]);
  }
  if (!symbol->type && symbol->kind == SYMBOL_NODE && symbol->position) {
    apply_typing_rule(trial, symbol, PROVE);
  }
  if (!symbol->type) {
    symbol->type = unknown(format("%s.type", symbol->name), NULL);
    symbol->type->is_opaque = symbol->is_opaque || symbol->kind == SYMBOL_APPLY;
  }
  return symbol->type;
}

void refute_typing(Trial *trial, Symbol *found, const char *message) {
  bool is_certain = !trial->may_know_more && is_transparent(trial, found);
  end_trial(trial, is_certain ? TRIAL_REFUTED : TRIAL_UNDECIDED,
            is_certain ? message : "has a type that could not be derived");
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

static Symbol *rewrite_part(Trial *trial, Symbol *symbol) { return rewritten(trial, symbol); }

// Only a first rule that surely matches tells what a type becomes.
static Symbol *translate_type(Trial *trial, Symbol *type) {
  Symbol *children = NEW(Symbol, .kind = SYMBOL_NODE, .name = type->name,
                         .production = default_target(trial->pass, type->production));
  for (int i = 0; i < type->parts.count; i++) {
    const Field *field = type->production->fields.items[i];
    PUSH(children->parts, field->shape.category || holds_variable(field)
                              ? rewritten(trial, type->parts.items[i])
                              : type->parts.items[i]);
  }
  FOR_EACH(rule, trial->pass->rules) {
    if (CONTAINS(rule->roots, type->production)) {
      Frame *frame = new_frame();
      bool applies = !rule->clause->guard && match(trial, frame, rule->clause->pattern,
                                                   is_bottom_up(trial->pass) ? children : type, PROVE);
      return applies ? evaluate(trial, frame, rule->clause->body) : NULL;
    }
  }
  return children->production ? children : NULL;
}

static void find_inspection(Term *term, void *inspects) {
  *(bool *)inspects |= term->kind != TERM_BIND && term->kind != TERM_WILDCARD;
  *(bool *)inspects |= term->kind == TERM_BIND && term->type->kind == META_DIMENSION;
}

static void find_computation(Term *term, void *computes) {
  TermKind kind = term->kind;
  *(bool *)computes |= kind != TERM_CONSTRUCT && kind != TERM_LIST && kind != TERM_CONVERT &&
                       kind > TERM_BOOL && !(kind == TERM_NAME && !term->local->is_state);
}

static bool has_field(const Production *production, PgFieldKind kind) {
  bool is_found = false;
  FOR_EACH(field, production->fields) {
    is_found |= field->shape.kind == kind;
  }
  return is_found;
}

// It does if its rules are plain templates that look at no child and touch no variable or binder,
// and if it forgets either every dimension or none.
static bool commutes_with_substitution(const Pass *pass) {
  bool is_spoiled = false;
  Productions changed = {0};
  FOR_EACH(rule, pass->rules) {
    const Clause *clause = rule->clause;
    const Production *root = rule->roots.items[0];
    if (root->is_type) {
      is_spoiled |= clause->guard || clause->pattern->kind != TERM_CONSTRUCT ||
                    is_variable_production(root) || has_field(root, PG_FIELD_BIND);
      FOR_EACH(field, clause->pattern->operands) {
        walk_term(field, find_inspection, &is_spoiled);
      }
      walk_term(clause->body, find_computation, &is_spoiled);
      PUSH(changed, root);
    }
  }
  bool forgets = false;
  bool keeps = false;
  FOR_EACH(category, pass->rewritten) {
    FOR_EACH(production, category->productions) {
      *(CONTAINS(changed, production) ? &forgets : &keeps) |=
          production->is_type && has_field(production, PG_FIELD_DIMENSION);
    }
  }
  return !is_spoiled && !(forgets && keeps);
}

static Symbol *translate_call(Trial *trial, const Symbol *call) {
  bool is_index = same(call->name, "[");
  if (!is_index && !(same(call->name, "subst") && commutes_with_substitution(trial->pass))) {
    return NULL;
  }
  Symbols parts = {0};
  for (int i = 0; i < call->parts.count; i++) {
    PUSH(parts, is_index && i == 1 ? call->parts.items[i] : rewritten(trial, call->parts.items[i]));
  }
  return compound(SYMBOL_APPLY, call->name, parts);
}

Symbol *translate(Trial *trial, Symbol *symbol) {
  symbol = resolve(trial, symbol);
  if (symbol->kind == SYMBOL_APPLY) {
    return translate_call(trial, symbol);
  }
  if (symbol->kind == SYMBOL_LIST) {
    return map_items(trial, symbol, rewrite_part);
  }
  if (symbol->kind == SYMBOL_LITERAL || symbol->kind == SYMBOL_PRODUCT) {
    return symbol;
  }
  bool is_source_type = symbol->production && symbol->production->is_type &&
                        find_production(trial->pass->from, symbol->name) == symbol->production;
  return is_source_type ? translate_type(trial, symbol) : NULL;
}

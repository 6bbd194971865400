// The pass's translation of types, applied to symbols.
#include "symbolic.h"

Symbol *rewritten(const Trial *trial, Symbol *symbol) {
  return trial->pass->translates_types ? apply("rewrite", symbol) : symbol;
}

Symbol *descended(const Trial *trial, const Symbol *node) {
  Symbol *rebuilt = NEW(Symbol, .kind = SYMBOL_NODE, .name = node->name, .axes = node->axes,
                        .production = default_target(trial->pass, node->production));
  for (int i = 0; i < node->parts.count; i++) {
    const Field *field = node->production->fields.items[i];
    PUSH(rebuilt->parts, field->shape.category || holds_variable(field)
                             ? rewritten(trial, node->parts.items[i])
                             : node->parts.items[i]);
  }
  return rebuilt;
}

static Symbol *rewrite_part(Trial *trial, Symbol *symbol) { return rewritten(trial, symbol); }

// Only a first rule that surely matches tells what a type becomes.
static Symbol *translate_type(Trial *trial, Symbol *type) {
  Symbol *children = descended(trial, type);
  FOR_EACH(rule, trial->pass->rules) {
    if (CONTAINS(rule->roots, type->production)) {
      Frame *frame = new_frame();
      bool applies = !rule->clause->guard && match(trial, frame, rule->clause->pattern,
                                                   is_bottom_up(trial->pass) ? children : type, DECIDE);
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

// The translation commutes if its rules are plain templates that look at no child and touch no variable or
// binder, and if it forgets either every dimension or none.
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
      bool has_dimension = production->is_type && has_field(production, PG_FIELD_DIMENSION);
      forgets |= has_dimension && CONTAINS(changed, production);
      keeps |= has_dimension && !CONTAINS(changed, production);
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
  if (symbol->kind == SYMBOL_LIST || symbol->kind == SYMBOL_FAMILY) {
    return map_items(trial, symbol, rewrite_part);
  }
  if (symbol->kind == SYMBOL_LITERAL || symbol->kind == SYMBOL_PRODUCT) {
    return symbol;
  }
  bool is_source_type = symbol->production && symbol->production->is_type &&
                        find_production(trial->pass->from, symbol->name) == symbol->production;
  return is_source_type ? translate_type(trial, symbol) : NULL;
}

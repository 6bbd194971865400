// Matches patterns against symbols, refining what is unknown.
#include "symbolic.h"

Symbol *literal_of(const Term *term) {
  if (term->kind == TERM_INTEGER && term->type->kind == META_DIMENSION) {
    return NEW(Symbol, .kind = SYMBOL_PRODUCT);
  }
  return literal(term->kind == TERM_INTEGER  ? format("%lld", (long long)term->integer)
                 : term->kind == TERM_REAL   ? format("%a", term->real)
                 : term->kind == TERM_STRING ? quoted(term->name)
                                             : term->name);
}

Symbol *refine(Trial *trial, Symbol *value, const Production *production, const Category *category) {
  Symbol *node = NEW(Symbol, .kind = SYMBOL_NODE, .name = production->name.text, .production = production,
                     .meta = node_type(category), .axes = value->axes);
  node->is_opaque = value->is_opaque && !production->is_type;
  FOR_EACH(field, production->fields) {
    PUSH(node->parts, unknown_part(value, field->name.text, field_type(category->language, field)));
  }
  apply_typing_rule(trial, node, ASSUME);
  if (!equate(trial, value, node, ASSUME)) {
    end_trial(trial, TRIAL_UNREACHABLE,
              format("%s has type %s, but its place needs %s", node->name,
                     symbol_text(trial, type_of(trial, node)), symbol_text(trial, value->type)));
  }
  return node;
}

static bool match_constructor(Trial *trial, Frame *frame, const Term *pattern, Symbol *value, Mode mode) {
  if (value->kind != SYMBOL_NODE && value->kind != SYMBOL_LITERAL && mode == ASSUME) {
    value = refine(trial, value, pattern->production, pattern->type->category);
  }
  bool matches = value->production == pattern->production;
  for (int i = 0; matches && i < pattern->operands.count; i++) {
    matches = match(trial, frame, operand(pattern, i), value->parts.items[i], mode);
  }
  return matches;
}

static bool match_items(Trial *trial, Frame *frame, const Term *pattern, Symbol *value, Mode mode) {
  if (mode == ASSUME && pattern->operands.count == 0 && is_applied(value, "needed")) {
    resolve(trial, value->parts.items[1])->unneeded = value->parts.items[0];
    return true;
  }
  Symbols items = {0};
  int spread = pattern->operands.count;
  for (int i = 0; i < pattern->operands.count; i++) {
    const Term *item = operand(pattern, i);
    spread = item->kind == TERM_SPREAD ? i : spread;
    Symbol *part = unknown_part(value, "an item", i == spread ? pattern->type : item->type);
    part->is_placeholder = value->kind == SYMBOL_LIST;
    PUSH(items, i == spread ? spread_of(part) : part);
  }
  // The parts are new, so binding them assumes nothing about the value.
  bool lines_up = value->kind == SYMBOL_LIST && value->parts.count >= spread && spread >= items.count - 1;
  for (int i = 0; lines_up && i < (spread < items.count ? spread : value->parts.count); i++) {
    lines_up = value->parts.items[i]->kind != SYMBOL_SPREAD;
  }
  bool matches =
      (mode == ASSUME || lines_up) && equate(trial, compound(SYMBOL_LIST, NULL, items), value, ASSUME);
  for (int i = 0; matches && i < items.count; i++) {
    matches = i == spread
                  ? match(trial, frame, operand(operand(pattern, i), 0), items.items[i]->parts.items[0], mode)
                  : match(trial, frame, operand(pattern, i), items.items[i], mode);
  }
  return matches;
}

Symbol *definition_of(Trial *trial, Symbol *variable, const MetaType *meta) {
  if (!variable->definition) {
    variable->definition = unknown("a definition", meta);
    variable->definition->type = type_of(trial, variable);
  }
  return variable->definition;
}

// What a variable stands for is some other, pure copy of a value of the same type.
static bool match_through(Trial *trial, Frame *frame, const Term *pattern, Symbol *value) {
  if (!choose_second(trial)) {
    return match(trial, frame, operand(pattern, 0), value, ASSUME);
  }
  value->is_pure = true;
  return match(trial, frame, operand(pattern, 0), definition_of(trial, value, pattern->type), ASSUME);
}

static bool is_none(const Symbol *value) {
  return value->kind == SYMBOL_LITERAL && same(value->name, "none");
}

// An optional that is present is the same symbol as its value.
static bool is_present(const Symbol *value) {
  bool may_be_optional = !value->meta || value->meta->kind == META_OPTIONAL;
  return value->kind == SYMBOL_UNKNOWN || value->kind == SYMBOL_APPLY ? !may_be_optional : !is_none(value);
}

bool match(Trial *trial, Frame *frame, const Term *pattern, Symbol *value, Mode mode) {
  value = resolve(trial, value);
  switch (pattern->kind) {
  case TERM_WILDCARD:
    return true;
  case TERM_BIND:
    if (value->kind == SYMBOL_UNKNOWN && mode == ASSUME && trial->call_depth == 0 && !value->is_fresh) {
      value->name = pattern->name;
    }
    pg_table_put(frame, pattern->local, value);
    return true;
  case TERM_SOME:
    return (mode == ASSUME ? !is_none(value) : is_present(value)) &&
           match(trial, frame, operand(pattern, 0), value, mode);
  case TERM_NONE:
    return !is_present(value) && equate(trial, value, literal_of(pattern), mode);
  case TERM_SAME:
    return equate(trial, value, evaluate(trial, frame, operand(pattern, 0)), mode);
  case TERM_THROUGH:
    return mode == ASSUME && match_through(trial, frame, pattern, value);
  case TERM_ALIAS:
    return match(trial, frame, operand(pattern, 0), value, mode) &&
           match(trial, frame, operand(pattern, 1), value, mode);
  case TERM_EITHER:
    return mode == ASSUME ? match(trial, frame, operand(pattern, choose_second(trial)), value, mode)
                          : match(trial, frame, operand(pattern, 0), value, mode) ||
                                match(trial, frame, operand(pattern, 1), value, mode);
  case TERM_LIST:
  case TERM_TUPLE:
    return match_items(trial, frame, pattern, value, mode);
  case TERM_CONSTRUCT:
    return match_constructor(trial, frame, pattern, value, mode);
  default:
    return equate(trial, value, literal_of(pattern), mode);
  }
}

bool matches_anything(const Term *pattern) {
  bool is_total = pattern->kind == TERM_BIND || pattern->kind == TERM_WILDCARD ||
                  pattern->kind == TERM_ALIAS || pattern->kind == TERM_TUPLE ||
                  (pattern->kind == TERM_CONSTRUCT && pattern->type->category->productions.count == 1);
  FOR_EACH(inner, pattern->operands) {
    is_total &= matches_anything(inner);
  }
  return is_total;
}

bool may_differ(Trial *trial, Frame *frame, const Term *pattern, Symbol *value) {
  if (match(trial, frame, pattern, value, DECIDE)) {
    return false;
  }
  bool takes_any_value = pattern->kind == TERM_SOME && matches_anything(operand(pattern, 0));
  return !takes_any_value ||
         (!is_present(resolve(trial, value)) && equate(trial, value, literal("none"), ASSUME));
}

bool may_match(Trial *trial, Frame *frame, const Term *pattern, Symbol *value) {
  if (match(trial, frame, pattern, value, DECIDE)) {
    return true;
  }
  if (!matches_anything(pattern) && choose_second(trial)) {
    trial->may_know_more = true;
    return false;
  }
  if (!match(trial, frame, pattern, value, ASSUME)) {
    end_trial(trial, TRIAL_STOPS, NULL);
  }
  return true;
}

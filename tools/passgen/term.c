// Building and walking terms, and the algebra of their types.
#include "check.h"

Term *new_term(TermKind kind, PgPosition position, Term *first, Term *second, Term *third) {
  Term *term = NEW(Term, .kind = kind, .position = position);
  Term *operands[] = {first, second, third};
  for (int i = 0; i < 3 && operands[i]; i++) {
    PUSH(term->operands, operands[i]);
    if (pg_position_end(operands[i]->position) > pg_position_end(term->position)) {
      term->position = pg_position_join(term->position, operands[i]->position);
    }
  }
  return term;
}

void walk_clause(const Clause *clause, void (*visit)(Term *term, void *data), void *data) {
  walk_term(clause->pattern, visit, data);
  walk_term(clause->guard, visit, data);
  walk_term(clause->body, visit, data);
}

void walk_term(Term *term, void (*visit)(Term *term, void *data), void *data) {
  if (!term) {
    return;
  }
  visit(term, data);
  FOR_EACH(child, term->operands) {
    walk_term(child, visit, data);
  }
  FOR_EACH(clause, term->clauses) {
    walk_clause(clause, visit, data);
  }
}

bool is_call_of(const Term *term, const char *builtin) {
  return term->kind == TERM_CALL && !term->function && same(term->name, builtin);
}

bool is_operator(const Term *term, const char *symbol) {
  return (term->kind == TERM_BINARY || term->kind == TERM_UNARY) && same(term->name, symbol);
}

const MetaType *plain_type(MetaKind kind) { return NEW(MetaType, .kind = kind); }

const MetaType *node_type(const Category *category) {
  return NEW(MetaType, .kind = META_NODE, .category = category->canonical);
}

const MetaType *var_type(const Category *types) {
  return NEW(MetaType, .kind = META_VAR, .category = types ? types->canonical : NULL);
}

const MetaType *compound_type(MetaKind kind, const MetaType *first, const MetaType *second) {
  MetaType *type = NEW(MetaType, .kind = kind);
  PUSH(type->parts, first);
  if (second) {
    PUSH(type->parts, second);
  }
  return type;
}

bool same_type(const MetaType *left, const MetaType *right) {
  bool is_same = left->kind == right->kind && left->category == right->category &&
                 left->parts.count == right->parts.count;
  for (int i = 0; is_same && i < left->parts.count; i++) {
    is_same = same_type(part(left, i), part(right, i));
  }
  return is_same;
}

bool is_vague(const MetaType *type) {
  bool has_gap = type->kind == META_NEVER;
  FOR_EACH(inner, type->parts) {
    has_gap |= is_vague(inner);
  }
  return has_gap;
}

static bool reaches_variables(const MetaType *type, Categories *seen) {
  bool reaches = type->kind == META_VAR;
  FOR_EACH(inner, type->parts) {
    reaches |= reaches_variables(inner, seen);
  }
  if (type->kind == META_NODE && !type->category->language && !CONTAINS(*seen, type->category)) {
    PUSH(*seen, type->category);
    FOR_EACH(production, type->category->productions) {
      FOR_EACH(field, production->fields) {
        reaches |= reaches_variables(field->data_type, seen);
      }
    }
  }
  return reaches;
}

bool holds_variables(const MetaType *type) { return reaches_variables(type, &(Categories){0}); }

bool holds_terms(const MetaType *type) {
  bool has_terms = false;
  FOR_EACH(inner, type->parts) {
    has_terms |= holds_terms(inner);
  }
  if (type->kind == META_NODE) {
    Productions productions = type->category->productions;
    return productions.count == 0 || !productions.items[0]->is_type;
  }
  return has_terms;
}

bool is_pointer(const MetaType *type) {
  return type->kind >= META_STRING && type->kind != META_POSITION && type->kind != META_OPTIONAL;
}

const char *type_text(const MetaType *type) {
  static const char *const plain[] = {"no value", "nothing", "int",      "bool",
                                      "real",     "string",  "position", "dim"};
  const Category *category = type->category;
  Strings parts = {0};
  FOR_EACH(inner, type->parts) {
    PUSH(parts, type_text(inner));
  }
  switch (type->kind) {
  case META_VAR:
    return category ? format("%s.var", category->language->name.text) : "var";
  case META_NODE:
    return category->language ? format("%s.%s", category->language->name.text, category->name.text)
                              : category->name.text;
  case META_LIST:
    return format("%s*", parts.items[0]);
  case META_OPTIONAL:
    return format("%s?", parts.items[0]);
  case META_TUPLE:
    return format("(%s)", join(parts, ", "));
  case META_TABLE:
  case META_MAP:
    return format("%s<%s>", type->kind == META_MAP ? "map" : "table", join(parts, ", "));
  default:
    return plain[type->kind];
  }
}

const char *shape_of(const MetaType *type, bool compares_structure) {
  Strings parts = {0};
  FOR_EACH(inner, type->parts) {
    PUSH(parts, shape_of(inner, compares_structure));
  }
  switch (type->kind) {
  case META_NODE:
    return compares_structure && type->category->language ? "n" : "w";
  case META_LIST:
    return format("*%s", parts.items[0]);
  case META_OPTIONAL:
    return format("?%s%s", is_pointer(part(type, 0)) ? "" : "&", parts.items[0]);
  case META_TUPLE:
    return format("(%s)", join(parts, ""));
  default:
    return "w";
  }
}

// Checks operators, indexing and `.field`.
#include "check.h"

static bool is_one_of(const char *symbol, const char *choices) {
  return strstr(choices, format(" %s ", symbol));
}

// Checks both operands at one type. The right one is guided by the left where that is clear.
static const MetaType *check_pair(Scope *scope, Term *term, const MetaType *expected) {
  Term *left = operand(term, 0);
  Term *right = operand(term, 1);
  const MetaType *type = check_term(scope, left, expected);
  bool is_literal =
      right->kind == TERM_CONSTRUCT || right->kind == TERM_INTEGER || right->kind >= TERM_C_EXPRESSION;
  check_term(scope, right, expected || (is_literal && !is_vague(type)) ? type : NULL);
  type = common_type(scope, type, right->type);
  convert(scope, left, type);
  convert(scope, right, type);
  return type;
}

static const MetaType *check_otherwise(Scope *scope, Term *term, const MetaType *expected) {
  const MetaType *optional = check_term(scope, operand(term, 0), NULL);
  if (optional->kind != META_OPTIONAL) {
    fail(operand(term, 0)->position, "`??` needs an optional on its left, but this gives %s",
         type_text(optional));
  }
  const MetaType *type = expected && expected->kind != META_VOID ? expected : NULL;
  const Term *right = operand(term, 1);
  bool needs_guidance =
      right->kind == TERM_CONSTRUCT || right->kind == TERM_LIST || right->kind == TERM_TUPLE;
  const MetaType *fallback = check_term(scope, operand(term, 1),
                                        type             ? type
                                        : needs_guidance ? part(optional, 0)
                                                         : NULL);
  type = type ? type : common_type(scope, part(optional, 0), fallback);
  convert(scope, operand(term, 0),
          type->kind == META_OPTIONAL ? type : compound_type(META_OPTIONAL, type, NULL));
  convert(scope, operand(term, 1), type);
  return type;
}

static bool accepts(const char *symbol, MetaKind kind) {
  switch (kind) {
  case META_INT:
    return !same(symbol, "++");
  case META_REAL:
    return is_one_of(symbol, " + - * / < <= > >= ");
  case META_DIMENSION:
    return is_one_of(symbol, " * / ");
  case META_STRING:
    return is_one_of(symbol, " ++ < <= > >= ");
  case META_LIST:
    return same(symbol, "++");
  default:
    return false;
  }
}

const MetaType *check_operator(Scope *scope, Term *term, const MetaType *expected) {
  const MetaType *truth = plain_type(META_BOOL);
  const char *symbol = term->name;
  if (term->kind == TERM_IS || same(symbol, "&&")) {
    check_condition(scope, term);
    return truth;
  }
  if (is_one_of(symbol, " || ! ")) {
    FOR_EACH(side, term->operands) {
      check_term(scope, side, truth);
    }
    return truth;
  }
  if (same(symbol, "??")) {
    return check_otherwise(scope, term, expected);
  }
  bool is_comparison = is_one_of(symbol, " == != < <= > >= ");
  bool is_guided =
      !is_comparison && expected && (expected->kind == META_LIST || expected->kind == META_DIMENSION);
  const MetaType *type = term->kind == TERM_UNARY ? check_term(scope, operand(term, 0), NULL)
                                                  : check_pair(scope, term, is_guided ? expected : NULL);
  if (is_one_of(symbol, " == != ") ? type->kind == META_VOID : !accepts(symbol, type->kind)) {
    fail(term->position, "`%s` does not work on %s", symbol, type_text(type));
  }
  return is_comparison ? truth : type;
}

const MetaType *check_index(Scope *scope, Term *term) {
  const MetaType *type = check_term(scope, operand(term, 0), NULL);
  if (type->kind == META_TABLE || type->kind == META_MAP) {
    check_term(scope, operand(term, 1), part(type, 0));
    return compound_type(META_OPTIONAL, part(type, 1), NULL);
  }
  if (type->kind != META_LIST && type->kind != META_STRING) {
    fail(term->position, "only a list, a string, a table or a map can be indexed, not %s", type_text(type));
  }
  check_term(scope, operand(term, 1), plain_type(META_INT));
  return type->kind == META_LIST ? part(type, 0) : plain_type(META_INT);
}

// A field can be read by name when every production of the category has it in the same place.
static const MetaType *shared_field(Term *term, const Category *category) {
  const MetaType *type = NULL;
  FOR_EACH(production, category->productions) {
    int index = find_field(production, term->name);
    const MetaType *own = index < 0 ? NULL : field_type(category->language, production->fields.items[index]);
    if (!own || (type && (index != term->integer || !same_type(type, own)))) {
      term->production = NULL;
      return NULL;
    }
    type = own;
    term->integer = index;
    term->production = production;
  }
  return type;
}

static const MetaType *type_of(Scope *scope, const Term *term, const Category *types) {
  if (!types) {
    fail(term->position, "this has no type, since its language has no category named Type");
  }
  if (scope->pass && carries(scope->from, "type") && scope->pass->reads_derived.count == 0) {
    PUSH(scope->pass->reads_derived, "type");
  }
  return node_type(types);
}

static const MetaType *check_node_field(Scope *scope, Term *term, const Category *category) {
  const MetaType *type = shared_field(term, category);
  if (type || !category->language) {
    return type;
  }
  if (same(term->name, "position")) {
    return plain_type(META_POSITION);
  }
  if (same(term->name, "type")) {
    const Category *own = find_category(scope->from, category->name.text);
    if (scope->pass && own && own->canonical == category && !carries(scope->from, "type")) {
      fail(term->position, "type is read before it is established: %s does not carry it",
           scope->from->name.text);
    }
    return type_of(scope, term, type_category(category->language));
  }
  term->annotation = scope->pass ? find_annotation(scope->model, term->name) : NULL;
  if (term->annotation) {
    PUSH_NEW(scope->pass->reads, term->annotation);
  }
  return term->annotation ? term->annotation->type : NULL;
}

const MetaType *check_field(Scope *scope, Term *term) {
  const MetaType *owner = check_term(scope, operand(term, 0), NULL);
  const MetaType *type = NULL;
  if (owner->kind == META_NODE) {
    type = check_node_field(scope, term, owner->category);
  } else if (owner->kind == META_VAR && same(term->name, "name")) {
    type = plain_type(META_STRING);
  } else if (owner->kind == META_VAR && same(term->name, "type")) {
    type = type_of(scope, term, owner->category);
  }
  if (!type) {
    fail(term->position, "not every %s has a field %s; match on it instead", type_text(owner), term->name);
  }
  return type;
}

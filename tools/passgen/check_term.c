// Checks expressions. An expected type flows inward, so a template picks the right language.
#include "check.h"

static const MetaType *without_optional(const MetaType *type) {
  return type && type->kind == META_OPTIONAL ? part(type, 0) : type;
}

static const MetaType *check_name(Scope *scope, Term *term) {
  term->local = find_local(scope, term->name);
  if (!term->local) {
    Strings known = {0};
    FOR_EACH(local, scope->locals) {
      PUSH(known, local->name);
    }
    fail(term->position, "%s is not defined here%s", term->name, suggestion(term->name, known));
  }
  return term->local->type;
}

static const MetaType *check_construct(Scope *scope, Term *term, const MetaType *expected) {
  const Category *category = resolve_constructor(scope, term, without_optional(expected));
  for (int i = 0; i < term->operands.count; i++) {
    check_term(scope, operand(term, i), field_type(category->language, term->production->fields.items[i]));
  }
  return node_type(category);
}

const MetaType *reconcile(Scope *scope, Terms terms) {
  const MetaType *type = plain_type(META_NEVER);
  FOR_EACH(term, terms) {
    type = common_type(scope, type, term->type);
  }
  FOR_EACH(term, terms) {
    convert(scope, term, type);
  }
  return type;
}

// Checks the items of a list or the head of a comprehension, where `...xs` stands for many.
static const MetaType *check_items(Scope *scope, Terms items, const MetaType *expected) {
  const MetaType *list = without_optional(expected);
  const MetaType *wanted = list && list->kind == META_LIST ? part(list, 0) : NULL;
  const MetaType *item_type = wanted ? wanted : plain_type(META_NEVER);
  FOR_EACH(item, items) {
    if (item->kind != TERM_SPREAD) {
      item_type = common_type(scope, item_type, check_term(scope, item, wanted));
    } else if (check_term(scope, operand(item, 0), wanted ? list : NULL)->kind == META_LIST) {
      item_type = common_type(scope, item_type, part(operand(item, 0)->type, 0));
    }
  }
  list = compound_type(META_LIST, item_type, NULL);
  FOR_EACH(item, items) {
    if (item_type->kind == META_VOID) {
      fail(item->position, "this gives no value to put in a list");
    }
    convert(scope, item->kind == TERM_SPREAD ? operand(item, 0) : item,
            item->kind == TERM_SPREAD ? list : item_type);
  }
  return list;
}

const MetaType *check_value(Scope *scope, Term *term, const MetaType *expected) {
  const MetaType *type = check_term(scope, term, expected);
  if (type->kind == META_VOID) {
    fail(term->position, "this gives no value");
  }
  return type;
}

static const MetaType *check_tuple(Scope *scope, Term *term, const MetaType *expected) {
  expected = without_optional(expected);
  bool is_guided = expected && expected->kind == META_TUPLE && expected->parts.count == term->operands.count;
  MetaType *type = NEW(MetaType, .kind = META_TUPLE);
  for (int i = 0; i < term->operands.count; i++) {
    PUSH(type->parts, check_value(scope, operand(term, i), is_guided ? part(expected, i) : NULL));
  }
  return type;
}

void check_generator(Scope *scope, Term *generator) {
  const MetaType *list = check_term(scope, operand(generator, 1), NULL);
  if (list->kind != META_LIST) {
    fail(operand(generator, 1)->position, "`for` needs a list, but this gives %s", type_text(list));
  }
  check_pattern(scope, operand(generator, 0), part(list, 0));
}

static const MetaType *check_comprehension(Scope *scope, Term *term, const MetaType *expected) {
  for (int i = 1; i < term->operands.count; i++) {
    (operand(term, i)->kind == TERM_GENERATOR ? check_generator : check_condition)(scope, operand(term, i));
  }
  return check_items(scope, (Terms){term->operands.items, 1}, expected);
}

static const MetaType *check_interpolation(Scope *scope, Term *term) {
  FOR_EACH(piece, term->operands) {
    const MetaType *type = check_term(scope, piece, NULL);
    bool is_node = type->kind == META_NODE && type->category->language;
    if (type->kind != META_STRING && type->kind != META_INT && type->kind != META_VAR && !is_node) {
      fail(piece->position, "a string can show a string, an int, a variable or a node, but not %s",
           type_text(type));
    }
  }
  return plain_type(META_STRING);
}

static const MetaType *check_by_kind(Scope *scope, Term *term, const MetaType *expected) {
  switch (term->kind) {
  case TERM_INTEGER:
    return plain_type(expected && expected->kind == META_DIMENSION && term->integer == 1 ? META_DIMENSION
                                                                                         : META_INT);
  case TERM_REAL:
    return plain_type(META_REAL);
  case TERM_STRING:
    return plain_type(META_STRING);
  case TERM_BOOL:
    return plain_type(META_BOOL);
  case TERM_NONE:
    return compound_type(META_OPTIONAL, plain_type(META_NEVER), NULL);
  case TERM_NAME:
    return check_name(scope, term);
  case TERM_CONSTRUCT:
    return check_construct(scope, term, expected);
  case TERM_CALL:
    return check_call(scope, term, expected);
  case TERM_LIST:
    return check_items(scope, term->operands, expected);
  case TERM_TUPLE:
    return check_tuple(scope, term, expected);
  case TERM_COMPREHENSION:
    return check_comprehension(scope, term, expected);
  case TERM_INTERPOLATION:
    return check_interpolation(scope, term);
  case TERM_UNARY:
  case TERM_BINARY:
  case TERM_IS:
    return check_operator(scope, term, expected);
  case TERM_INDEX:
    return check_index(scope, term);
  case TERM_FIELD:
    return check_field(scope, term);
  default:
    return check_control(scope, term, expected);
  }
}

const MetaType *check_term(Scope *scope, Term *term, const MetaType *expected) {
  int outer = scope->locals.count;
  recognise_metavariable(scope, term);
  term->type = check_by_kind(scope, term, expected);
  scope->locals.count = outer;
  bool is_discarded = expected && expected->kind == META_VOID;
  if (is_discarded && term->type->kind > META_NEVER && term->kind != TERM_CALL) {
    fail(term->position, "this gives %s, which is thrown away", type_text(term->type));
  }
  if (expected) {
    convert(scope, term, expected);
  }
  return is_discarded ? expected : term->type;
}

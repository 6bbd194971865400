// Checks expressions. An expected type flows inward, so a template picks the right language.
#include <ctype.h>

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

// Gives terms that were checked without an expected type the one that they have in common.
static const MetaType *reconcile(Scope *scope, Terms terms) {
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

static const MetaType *check_value(Scope *scope, Term *term, const MetaType *expected) {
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

static void check_generator(Scope *scope, Term *generator) {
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

void check_condition(Scope *scope, Term *term) {
  if (term->kind == TERM_IS) {
    check_pattern(scope, operand(term, 1), check_value(scope, operand(term, 0), NULL));
  } else if (term->kind == TERM_BINARY && same(term->name, "&&")) {
    FOR_EACH(side, term->operands) {
      check_condition(scope, side);
    }
  } else {
    check_term(scope, term, plain_type(META_BOOL));
  }
  term->type = plain_type(META_BOOL);
}

static const MetaType *check_if(Scope *scope, Term *term, const MetaType *expected) {
  int outer = scope->locals.count;
  bool has_else = term->operands.count == 3;
  check_condition(scope, operand(term, 0));
  check_term(scope, operand(term, 1), has_else ? expected : plain_type(META_VOID));
  scope->locals.count = outer;
  if (!has_else) {
    return plain_type(META_VOID);
  }
  check_term(scope, operand(term, 2), expected);
  return expected ? expected : reconcile(scope, (Terms){term->operands.items + 1, 2});
}

void check_clause(Scope *scope, Clause *clause, const MetaType *subject, const MetaType *result) {
  int outer = scope->locals.count;
  check_pattern(scope, clause->pattern, subject);
  if (clause->guard) {
    check_condition(scope, clause->guard);
  }
  check_term(scope, clause->body, result);
  scope->locals.count = outer;
}

static const MetaType *check_match(Scope *scope, Term *term, const MetaType *expected) {
  const MetaType *subject = check_value(scope, operand(term, 0), NULL);
  Terms bodies = {0};
  FOR_EACH(clause, term->clauses) {
    check_clause(scope, clause, subject, expected);
    PUSH(bodies, clause->body);
  }
  check_match_coverage(term);
  return expected ? expected : reconcile(scope, bodies);
}

static const Production *first_production(const Language *language, const Term *pattern) {
  if (pattern->kind == TERM_ALIAS || (pattern->kind == TERM_BINARY && same(pattern->name, "|"))) {
    return first_production(language, operand(pattern, 1));
  }
  return pattern->kind == TERM_CONSTRUCT ? find_production(language, pattern->name) : NULL;
}

static const MetaType *check_elimination(Scope *scope, Term *term) {
  const MetaType *tree = check_value(scope, operand(term, 1), NULL);
  if (!scope->pass || tree->kind != META_NODE || !tree->category->language || term->clauses.count == 0) {
    fail(term->position, "`eliminate` needs a node and at least one clause, in a pass");
  }
  const Language *language = tree->category->language;
  check_term(scope, operand(term, 0), var_type(type_category(language)));
  const Production *first = first_production(language, term->clauses.items[0]->pattern);
  if (!first || first->is_type) {
    fail(term->clauses.items[0]->position,
         "this clause must start with a production of %s that is not a type", language->name.text);
  }
  const MetaType *site = node_type(find_category(language, first->category));
  FOR_EACH(clause, term->clauses) {
    check_clause(scope, clause, site, site);
  }
  return tree;
}

static void check_let(Scope *scope, Term *let) {
  const MetaType *declared = let->declared_type ? resolve_type(scope, let->declared_type) : NULL;
  const MetaType *type = check_value(scope, operand(let, 1), declared);
  if (is_vague(type)) {
    fail(operand(let, 0)->position, "the type of this is not clear; state it, as in `name: Expr* = []`");
  }
  check_pattern(scope, operand(let, 0), type);
  if (let->kind == TERM_MUTABLE) {
    operand(let, 0)->local->is_mutable = true;
  }
  let->type = plain_type(META_VOID);
}

static const MetaType *check_block(Scope *scope, Term *block, const MetaType *expected) {
  const MetaType *type = plain_type(META_VOID);
  for (int i = 0; i < block->operands.count; i++) {
    Term *statement = operand(block, i);
    if (statement->kind == TERM_LET || statement->kind == TERM_MUTABLE) {
      check_let(scope, statement);
      type = statement->type;
    } else {
      type = check_term(scope, statement, i == block->operands.count - 1 ? expected : plain_type(META_VOID));
    }
  }
  return type;
}

static const MetaType *check_assignment(Scope *scope, Term *term) {
  Term *place = operand(term, 0);
  const MetaType *type = check_term(scope, place, NULL);
  if (place->kind == TERM_INDEX && operand(place, 0)->type->kind == META_TABLE) {
    type = part(type, 0);
  } else if (place->kind != TERM_NAME || !place->local->is_mutable) {
    fail(place->position,
         "only a `mutable`, `state` or `context` variable, or an entry of a table, can be assigned");
  }
  if (place->kind == TERM_NAME && place->local->is_scoped) {
    fail(place->position, "%s is a `scoped` context, so only `with` can set it", place->name);
  }
  check_term(scope, operand(term, 1), type);
  return plain_type(META_VOID);
}

static const MetaType *check_with(Scope *scope, Term *term, const MetaType *expected) {
  Term *variable = operand(term, 0);
  check_term(scope, operand(term, 1), check_term(scope, variable, NULL));
  if (!variable->local->is_context) {
    fail(variable->position, "`with` sets a `context` variable, and %s is not one here", variable->name);
  }
  return check_term(scope, operand(term, 2), expected);
}

static bool is_word_character(char character) {
  return isalnum((unsigned char)character) || character == '_';
}

// After `.` or `->` a word is the name of a member, not of a variable.
static bool mentions(const char *code, const char *word) {
  for (const char *found = strstr(code, word); found; found = strstr(found + 1, word)) {
    bool is_member = (found[-1] == '.' && found[-2] != '.') || (found[-1] == '>' && found[-2] == '-');
    if (!is_word_character(found[-1]) && !is_word_character(found[strlen(word)]) && !is_member) {
      return true;
    }
  }
  return false;
}

static const MetaType *check_c(Scope *scope, Term *term, const MetaType *expected) {
  if (!expected) {
    fail(term->position, "the type of this C is not clear; put it in a `fn`, or in a `let` with a type");
  }
  FOR_EACH(local, scope->locals) {
    if (find_local(scope, local->name) == local && mentions(term->name, local->name)) {
      if (same(local->name, "builder") || same(local->name, "context")) {
        fail(term->position, "embedded C has its own `%s`; give the variable another name", local->name);
      }
      PUSH(term->captured, local);
    }
  }
  scope->in_template = true;
  FOR_EACH(piece, term->operands) {
    if (piece->kind != TERM_C_TEXT) {
      check_value(scope, piece, NULL);
    }
  }
  scope->in_template = false;
  return expected;
}

static const MetaType *check_control(Scope *scope, Term *term, const MetaType *expected) {
  switch (term->kind) {
  case TERM_IF:
    return check_if(scope, term, expected);
  case TERM_MATCH:
    return check_match(scope, term, expected);
  case TERM_ELIMINATE:
    return check_elimination(scope, term);
  case TERM_BLOCK:
    return check_block(scope, term, expected);
  case TERM_FOR:
  case TERM_WHILE:
    (term->kind == TERM_FOR ? check_generator : check_condition)(scope, operand(term, 0));
    check_term(scope, operand(term, 1), plain_type(META_VOID));
    return plain_type(META_VOID);
  case TERM_ASSIGN:
    return check_assignment(scope, term);
  case TERM_WITH:
    return check_with(scope, term, expected);
  case TERM_C_EXPRESSION:
  case TERM_C_STATEMENTS:
    return check_c(scope, term, expected);
  case TERM_ANTIQUOTE:
    if (!scope->in_template || !expected) {
      fail(term->position, "$(…) stands for a field of a template inside C");
    }
    return expected;
  default:
    fail(term->position, "this can only be part of a pattern");
  }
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

// Checks the terms that choose, repeat, sequence or run C.
#include <ctype.h>

#include "check.h"

void check_condition(Scope *scope, Term *term) {
  if (term->kind == TERM_IS) {
    check_pattern(scope, operand(term, 1), check_value(scope, operand(term, 0), NULL));
  } else if (is_operator(term, "&&")) {
    FOR_EACH(side, term->operands) {
      check_condition(scope, side);
    }
  } else if (term->kind == TERM_ASSIGN) {
    fail(term->position, "`=` assigns; to compare, write `==`");
  } else {
    check_term(scope, term, plain_type(META_BOOL));
  }
  term->type = plain_type(META_BOOL);
}

static const MetaType *check_if(Scope *scope, Term *term, const MetaType *expected) {
  int outer = scope->locals.count;
  bool has_else = term->operands.count == 3;
  if (!has_else && expected && expected->kind != META_VOID) {
    fail(term->position, "expected %s, but an `if` without `else` gives no value", type_text(expected));
  }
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
  if (pattern->kind == TERM_ALIAS || is_operator(pattern, "|")) {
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

const MetaType *check_control(Scope *scope, Term *term, const MetaType *expected) {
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

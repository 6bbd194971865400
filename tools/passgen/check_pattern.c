// Checks a term in the place of a pattern, against the type of what it matches.
#include "check.h"

static void check_part(Scope *scope, Term *pattern, const MetaType *type);

static void wrap(Term *pattern, TermKind kind) {
  Term *inner = NEW(Term, .kind = pattern->kind);
  *inner = *pattern;
  *pattern = *new_term(kind, inner->position, inner, NULL, NULL);
}

static void require_kind(const Term *pattern, const MetaType *type, MetaKind kind, const char *description) {
  if (type->kind != kind) {
    fail(pattern->position, "this pattern matches %s, but the value is %s", description, type_text(type));
  }
}

static void check_name(Scope *scope, Term *pattern, const MetaType *type) {
  for (int i = scope->pattern_start; i < scope->locals.count; i++) {
    if (same(scope->locals.items[i]->name, pattern->name)) {
      wrap(pattern, TERM_SAME);
      check_term(scope, operand(pattern, 0), type);
      return;
    }
  }
  pattern->kind = TERM_BIND;
  FOR_EACH(twin, scope->rebindable) {
    if (same(twin->name, pattern->name)) {
      if (!same_type(twin->type, type)) {
        fail(pattern->position, "%s is %s here, but %s in the other alternative", twin->name, type_text(type),
             type_text(twin->type));
      }
      pattern->local = twin;
      PUSH(scope->locals, twin);
      return;
    }
  }
  pattern->local = declare_local(scope, pattern->name, type);
}

static Locals locals_since(const Scope *scope, int start) {
  Locals locals = {0};
  for (int i = start; i < scope->locals.count; i++) {
    PUSH(locals, scope->locals.items[i]);
  }
  return locals;
}

static void require_bound_in(const Term *pattern, Locals wanted, Locals present) {
  FOR_EACH(local, wanted) {
    if (!CONTAINS(present, local)) {
      fail(pattern->position, "only one of these alternatives binds %s", local->name);
    }
  }
}

static void check_either(Scope *scope, Term *pattern, const MetaType *type) {
  int start = scope->locals.count;
  Locals outer = scope->rebindable;
  pattern->kind = TERM_EITHER;
  check_part(scope, operand(pattern, 0), type);
  Locals left = locals_since(scope, start);
  scope->locals.count = start;
  scope->rebindable = left;
  check_part(scope, operand(pattern, 1), type);
  scope->rebindable = outer;
  Locals right = locals_since(scope, start);
  require_bound_in(pattern, left, right);
  require_bound_in(pattern, right, left);
}

static void check_list(Scope *scope, Term *pattern, const MetaType *type) {
  require_kind(pattern, type, META_LIST, "a list");
  int spreads = 0;
  FOR_EACH(item, pattern->operands) {
    if (item->kind != TERM_SPREAD) {
      check_part(scope, item, part(type, 0));
    } else if (++spreads > 1) {
      fail(item->position, "a list pattern can have only one `...`");
    } else {
      check_part(scope, operand(item, 0), type);
    }
  }
}

static void check_tuple(Scope *scope, Term *pattern, const MetaType *type) {
  if (type->kind != META_TUPLE || type->parts.count != pattern->operands.count) {
    fail(pattern->position, "this pattern matches %d values, but the value is %s", pattern->operands.count,
         type_text(type));
  }
  for (int i = 0; i < type->parts.count; i++) {
    check_part(scope, operand(pattern, i), part(type, i));
  }
}

static void check_constructor(Scope *scope, Term *pattern, const MetaType *type) {
  require_kind(pattern, type, META_NODE, "a node");
  const Category *category = resolve_constructor(scope, pattern, type);
  for (int i = 0; i < pattern->operands.count; i++) {
    check_part(scope, operand(pattern, i),
               field_type(category->language, pattern->production->fields.items[i]));
  }
}

static bool needs_a_value(const Term *pattern) {
  TermKind kind = pattern->kind;
  return kind == TERM_CONSTRUCT || kind == TERM_LIST || kind == TERM_TUPLE || kind == TERM_INTEGER ||
         kind == TERM_STRING || kind == TERM_BOOL || kind == TERM_THROUGH;
}

static void normalise(const Scope *scope, Term *pattern, const MetaType *type) {
  recognise_metavariable(scope, pattern);
  if (pattern->kind == TERM_UNARY && same(pattern->name, "-") && operand(pattern, 0)->kind <= TERM_REAL) {
    const Term *number = operand(pattern, 0);
    *pattern = (Term){.kind = number->kind,
                      .position = pattern->position,
                      .integer = -number->integer,
                      .real = -number->real};
  }
  if (pattern->kind == TERM_CALL && same(pattern->name, "some") && pattern->operands.count == 1) {
    pattern->kind = TERM_SOME;
  } else if (type->kind == META_OPTIONAL && needs_a_value(pattern)) {
    wrap(pattern, TERM_SOME);
  }
}

static void check_by_kind(Scope *scope, Term *pattern, const MetaType *type) {
  switch (pattern->kind) {
  case TERM_WILDCARD:
    return;
  case TERM_NAME:
    check_name(scope, pattern, type);
    return;
  case TERM_INTEGER:
  case TERM_REAL:
  case TERM_STRING:
  case TERM_BOOL:
    if (type->kind == META_DIMENSION) {
      wrap(pattern, TERM_SAME);
      check_term(scope, operand(pattern, 0), type);
    } else {
      const MetaType *literal = check_term(scope, pattern, NULL);
      require_kind(pattern, type, literal->kind, type_text(literal));
    }
    return;
  case TERM_NONE:
  case TERM_SOME:
    require_kind(pattern, type, META_OPTIONAL, "an optional");
    FOR_EACH(inner, pattern->operands) {
      check_part(scope, inner, part(type, 0));
    }
    return;
  case TERM_SAME:
    check_term(scope, operand(pattern, 0), type);
    return;
  case TERM_THROUGH:
    require_kind(pattern, type, META_NODE, "a node");
    check_part(scope, operand(pattern, 0), type);
    return;
  case TERM_ALIAS:
    FOR_EACH(side, pattern->operands) {
      check_part(scope, side, type);
    }
    return;
  case TERM_LIST:
    check_list(scope, pattern, type);
    return;
  case TERM_TUPLE:
    check_tuple(scope, pattern, type);
    return;
  case TERM_CONSTRUCT:
    check_constructor(scope, pattern, type);
    return;
  default:
    break;
  }
  if (is_operator(pattern, "|")) {
    check_either(scope, pattern, type);
  } else if (scope->pass) {
    fail(pattern->position, "this is not a pattern; to compare with its value, write ==(…)");
  } else {
    wrap(pattern, TERM_SAME);
    check_term(scope, operand(pattern, 0), type);
  }
}

static void check_part(Scope *scope, Term *pattern, const MetaType *type) {
  normalise(scope, pattern, type);
  check_by_kind(scope, pattern, type);
  pattern->type = type;
}

// All the patterns of a typing rule count as one, so a name that they repeat is compared.
void check_pattern(Scope *scope, Term *pattern, const MetaType *type) {
  int outer = scope->pattern_start;
  scope->pattern_start = scope->pass ? scope->locals.count : 0;
  check_part(scope, pattern, type);
  scope->pattern_start = outer;
}

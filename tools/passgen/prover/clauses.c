// Checks the form of `means` and `stops` clauses, and supplies those that go without saying.
#include "case.h"

enum { WIDEST = 4096 };

static const struct {
  const char *name;
  int arity;
} functions[] = {
    {"integer", 1},   {"bits", 2},  {"float", 1}, {"is_integer", 1}, {"is_bits", 1}, {"is_float", 1},
    {"is_signed", 1}, {"width", 1}, {"least", 1}, {"cast", 2},       {"fits", 2},    {"trailing_zeros", 1},
};

bool is_valid_width(const char *sort, int64_t width) {
  return same(sort, "float") ? width == 32 || width == 64 : width >= 1 && width <= WIDEST;
}

bool has_meaning(const Production *production) {
  return production->origin && (production->means || is_variable_production(production));
}

static bool have_same_typing(const Term *left, const Term *right) {
  return left && right && same(text_at(left->position), text_at(right->position));
}

// Without `defines`, only the operand of a plain `let` gives its binder a value.
static bool is_plain_let(const Production *production) {
  Field **fields = production->fields.items;
  if (production->fields.count != 3 || production->has_effect || fields[0]->shape.kind != PG_FIELD_BIND) {
    return false;
  }
  bool is_plain = fields[1]->shape.scope == 0 && fields[2]->shape.scope == 1;
  for (int i = 0; i < 3; i++) {
    is_plain &=
        fields[i]->shape.arity == PG_ONE && fields[i]->shape.evaluation == PG_STRICT &&
        (i == 0 || (fields[i]->shape.category && same(fields[i]->shape.category, production->category)));
  }
  bool is_defined = fields[1]->shape.defines || have_same_typing(fields[0]->typing, fields[1]->typing);
  return is_plain && is_defined &&
         (!production->result || have_same_typing(production->result, fields[2]->typing));
}

int defining_field(const Production *production, int binder) {
  for (int i = 0; i < production->fields.count; i++) {
    if (production->fields.items[i]->shape.defines >> binder & 1) {
      return i;
    }
  }
  return binder == 0 && is_plain_let(production) ? 1 : -1;
}

static const Field *require_field(const Production *production, const Term *name) {
  int index = name->kind == TERM_NAME ? find_field(production, name->name) : -1;
  if (index < 0) {
    fail(name->position, "%s has no field %s", production->name.text, text_at(name->position));
  }
  return production->fields.items[index];
}

static void check_function(const Term *call) {
  Strings known = {0};
  for (size_t i = 0; i < sizeof functions / sizeof *functions; i++) {
    if (same(functions[i].name, call->name)) {
      if (call->operands.count != functions[i].arity) {
        fail(call->position, "%s takes %d argument%s", call->name, functions[i].arity,
             functions[i].arity == 1 ? "" : "s");
      }
      return;
    }
    PUSH(known, functions[i].name);
  }
  fail(call->position, "a meaning has no function %s%s", call->name, suggestion(call->name, known));
}

static void check_part(Term *term, void *production) {
  bool is_literal = term->kind == TERM_INTEGER || term->kind == TERM_REAL || term->kind == TERM_BOOL;
  bool is_operator = term->kind == TERM_UNARY || term->kind == TERM_INDEX ||
                     (term->kind == TERM_BINARY && !same(term->name, "++") && !same(term->name, "??"));
  if (term->kind == TERM_NAME) {
    const PgField *field = &require_field(production, term)->shape;
    if (field->kind != PG_FIELD_NODE && (field->kind > PG_FIELD_REAL || field->arity != PG_ONE)) {
      fail(term->position,
           "a meaning can use operands, types, ints, bools and reals, and %s is none of those", term->name);
    }
  } else if (term->kind == TERM_CALL) {
    check_function(term);
  } else if (!is_literal && !is_operator && !(term->kind == TERM_IF && term->operands.count == 3)) {
    fail(term->position, "a meaning is made of fields, numbers, operators, functions and `if … then … else`");
  }
}

static void check_fields_run_once(const Production *production) {
  for (int i = 0; i < production->fields.count; i++) {
    const Field *field = production->fields.items[i];
    if (field->shape.evaluation == PG_LATER || field->shape.arity == PG_OPTIONAL) {
      fail(field->name.position, "%s cannot have a meaning, since %s is optional or `later`",
           production->name.text, field->name.text);
    }
    for (int binder = 0; binder < production->fields.count; binder++) {
      int definition = field->shape.scope >> binder & 1 ? defining_field(production, binder) : i;
      if (field->shape.scope >> binder & 1 &&
          (definition < 0 || definition >= i ||
           production->fields.items[definition]->shape.evaluation != PG_STRICT)) {
        fail(field->name.position,
             "%s has a meaning, so an earlier operand that always runs must have `defines %s`",
             production->name.text, production->fields.items[binder]->name.text);
      }
    }
  }
}

static void collect_sizes(Term *pattern, Terms *sizes) {
  if (is_operator(pattern, "|")) {
    collect_sizes(operand(pattern, 0), sizes);
    collect_sizes(operand(pattern, 1), sizes);
  } else if (pattern->kind == TERM_INTEGER) {
    PUSH(*sizes, pattern);
  } else {
    fail(pattern->position, "list the sizes as numbers, as in `where width is 8 | 16`");
  }
}

// The `where` clauses of a type are not premises: they list the sizes at which rules are proved.
static void take_sizes(Production *type) {
  FOR_EACH(premise, type->premises) {
    Field *field = premise->kind == TERM_IS ? (Field *)require_field(type, operand(premise, 0)) : NULL;
    if (!field || field->shape.kind != PG_FIELD_INT || field->shape.arity != PG_ONE) {
      fail(premise->position,
           "a type's `where` lists the sizes of an int field, as in `where width is 8 | 16`");
    }
    collect_sizes(operand(premise, 1), &field->sizes);
  }
  type->premises.count = 0;
}

static void check_width(const Production *type, Term *width) {
  Terms sizes = width->kind == TERM_INTEGER ? (Terms){&width, 1} : require_field(type, width)->sizes;
  if (sizes.count == 0) {
    fail(width->position, "list the widths at which rules are proved, as in `where %s is 8 | 16`",
         width->name);
  }
  FOR_EACH(size, sizes) {
    if (!is_valid_width(type->means->name, size->integer)) {
      fail(size->position, "a float has 32 or 64 bits, and an integer from 1 to %d", WIDEST);
    }
  }
}

static bool holds_types(const Production *type, const Term *name, PgArity arity) {
  const PgField *field = &require_field(type, name)->shape;
  return field->kind == PG_FIELD_NODE && field->arity == arity;
}

static void check_sort(Production *type) {
  const Term *means = type->means;
  take_sizes(type);
  bool is_sort = false;
  if (means->kind == TERM_NAME) {
    is_sort = (same(means->name, "bool") && find_field(type, "bool") < 0) || holds_types(type, means, PG_ONE);
  } else if (is_call_of(means, "tuple")) {
    is_sort = means->operands.count == 1 && holds_types(type, operand(means, 0), PG_LIST);
  } else if (is_call_of(means, "integer") || is_call_of(means, "float") || is_call_of(means, "bits")) {
    check_function(means);
    check_width(type, operand(means, 0));
    const Term *sign = is_call_of(means, "bits") ? operand(means, 1) : NULL;
    is_sort = !sign || sign->kind == TERM_BOOL || require_field(type, sign)->shape.kind == PG_FIELD_BOOL;
  }
  if (!is_sort || type->stops) {
    fail(means->position,
         "a type means integer(limit), bits(width, is_signed), float(width), bool, tuple(parts), "
         "or what one of its fields means");
  }
}

static Term *default_meaning(const Production *production) {
  PgPosition position = production->name.position;
  const char *name = production->name.text;
  if (!production->is_type) {
    const Name *body = is_plain_let(production) ? &production->fields.items[2]->name : NULL;
    return body ? NEW(Term, .kind = TERM_NAME, .position = body->position, .name = body->text) : NULL;
  }
  bool has_only_dims = true;
  FOR_EACH(field, production->fields) {
    has_only_dims &= field->shape.kind == PG_FIELD_DIMENSION;
  }
  if (!has_only_dims || !(same(name, "Int") || same(name, "Real") || same(name, "Bool"))) {
    return NULL;
  }
  if (same(name, "Bool")) {
    return NEW(Term, .kind = TERM_NAME, .position = position, .name = "bool");
  }
  Term *sort = new_term(TERM_CALL, position,
                        NEW(Term, .kind = TERM_INTEGER, .position = position, .integer = 64), NULL, NULL);
  sort->name = same(name, "Int") ? "integer" : "float";
  return sort;
}

void check_meaning_clauses(Production *production) {
  production->means = production->means ? production->means : default_meaning(production);
  if (production->is_type && production->means) {
    check_sort(production);
    return;
  }
  walk_term(production->means, check_part, production);
  walk_term(production->stops, check_part, production);
  if (production->means && production->has_effect) {
    fail(production->means->position,
         "%s has an effect, which `means` cannot describe; `stops` says where it stops",
         production->name.text);
  }
  if (production->means) {
    check_fields_run_once(production);
  }
}

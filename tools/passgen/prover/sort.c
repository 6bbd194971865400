// The sorts that types name, and the data of each sort.
#include "case.h"

// Room for as many different abstract values as a rule can mention.
enum { ABSTRACT_WIDTH = 12 };
// Over bit-vectors, an operand that has overflowed gets this many bits beyond its limit.
enum { SPARE_BITS = 2 };

const Sort *plain_sort(SortKind kind, int width, bool is_signed) {
  return NEW(Sort, .kind = kind, .width = width, .is_signed = is_signed);
}

bool same_sort(const Sort *left, const Sort *right) {
  bool is_same = left->kind == right->kind && left->width == right->width &&
                 left->is_signed == right->is_signed && left->parts.count == right->parts.count;
  for (int i = 0; is_same && i < left->parts.count; i++) {
    is_same = same_sort(left->parts.items[i], right->parts.items[i]);
  }
  return is_same;
}

static Value *field_named(const Value *type, const Term *name) {
  return value_resolve(type->parts.items[find_field(type->production, name->name)]);
}

static int size_in(Case *proof, const Value *type, const Term *term) {
  const Formula *size =
      term->kind == TERM_NAME ? field_named(type, term)->formula : smt_integer(term->integer);
  if (!size || !size->is_known) {
    case_end(proof, ENDING_UNREADABLE, format("computes the %s of a %s", term->name, type->name));
  }
  return (int)size->known;
}

static const Sort *tuple_sort(Case *proof, const Value *types) {
  Sort *sort = NEW(Sort, .kind = types->kind == VALUE_LIST ? SORT_TUPLE : SORT_ABSTRACT);
  FOR_EACH(type, types->parts) {
    PUSH(sort->parts, sort_of(proof, type, false));
  }
  return sort;
}

static const Sort *sized_sort(Case *proof, const Value *type, const Term *means) {
  int width = size_in(proof, type, operand(means, 0));
  bool is_float = same(means->name, "float");
  if (!is_valid_width(means->name, width)) {
    case_end(proof, ENDING_WRONG, format("there is no %s(%d)", means->name, width));
  }
  return same(means->name, "bits") ? plain_sort(SORT_BITS, width, size_in(proof, type, operand(means, 1)))
                                   : plain_sort(is_float ? SORT_FLOAT : SORT_INTEGER, width, true);
}

const Sort *sort_of(Case *proof, Value *type, bool settles) {
  if (!type_category(proof->pass->from)) {
    return plain_sort(SORT_INTEGER, 64, true);
  }
  type = settles ? value_expand(proof, type) : value_resolve(type);
  if (type->kind == VALUE_OPAQUE) {
    case_end(proof, ENDING_UNREADABLE, type->name);
  }
  const Term *means = type->kind == VALUE_NODE ? type->production->means : NULL;
  if (!means) {
    return plain_sort(SORT_ABSTRACT, 0, false);
  }
  if (means->kind == TERM_NAME) {
    return find_field(type->production, means->name) < 0 ? plain_sort(SORT_BOOL, 0, false)
                                                         : sort_of(proof, field_named(type, means), settles);
  }
  return same(means->name, "tuple") ? tuple_sort(proof, field_named(type, operand(means, 0)))
                                    : sized_sort(proof, type, means);
}

Datum *new_datum(const Sort *sort, const Formula *formula) {
  return NEW(Datum, .sort = sort, .formula = formula);
}

static const Formula *fresh_of_sort(Case *proof, const Sort *sort, bool is_unbounded) {
  switch (sort->kind) {
  case SORT_BOOL:
    return case_variable(proof, FORMULA_BOOL, 0, false);
  case SORT_FLOAT:
    return case_variable(proof, FORMULA_FLOAT, sort->width, false);
  case SORT_INTEGER:
    return case_variable(proof, FORMULA_INTEGER, sort->width + (is_unbounded ? SPARE_BITS : 0), is_unbounded);
  case SORT_BITS:
    return smt_wrap(case_variable(proof, FORMULA_INTEGER, sort->width, false), sort->width, sort->is_signed);
  default:
    return case_variable(proof, FORMULA_INTEGER, ABSTRACT_WIDTH, false);
  }
}

const Datum *datum_unknown(Case *proof, const Sort *sort, const void *owner, const char *role,
                           Formulas arguments, bool is_unbounded) {
  Datum *datum = new_datum(sort, NULL);
  if (sort->kind != SORT_TUPLE) {
    datum->formula = case_apply(proof, owner, role, arguments, fresh_of_sort(proof, sort, is_unbounded));
  }
  for (int i = 0; i < sort->parts.count; i++) {
    PUSH(datum->parts, datum_unknown(proof, sort->parts.items[i], owner, format("%s.%d", role, i), arguments,
                                     is_unbounded));
  }
  return datum;
}

const Datum *datum_if(const Formula *condition, const Datum *yes, const Datum *no) {
  Datum *datum = new_datum(yes->sort, yes->formula ? smt_if(condition, yes->formula, no->formula) : NULL);
  datum->adapts = yes->adapts && no->adapts;
  datum->is_written = yes->is_written && no->is_written;
  for (int i = 0; i < yes->parts.count; i++) {
    PUSH(datum->parts, datum_if(condition, yes->parts.items[i], no->parts.items[i]));
  }
  return datum;
}

const Formula *datum_identical(const Datum *left, const Datum *right) {
  const Formula *all = left->formula ? smt_identical(left->formula, right->formula) : smt_truth(true);
  for (int i = 0; i < left->parts.count; i++) {
    all = smt_and(all, datum_identical(left->parts.items[i], right->parts.items[i]));
  }
  return all;
}

void datum_flatten(const Datum *datum, Formulas *formulas) {
  if (datum->formula) {
    PUSH(*formulas, datum->formula);
  }
  FOR_EACH(inner, datum->parts) {
    datum_flatten(inner, formulas);
  }
}

bool is_operand_field(const Field *field) {
  return field->shape.category && !same(field->shape.category, "Type");
}

static void find_computation(Term *term, void *computes) {
  *(bool *)computes |= term->kind != TERM_NAME && term->kind != TERM_IF && term->kind != TERM_INDEX;
}

// Whether what a node does depends on the sorts, as `+` does and `if` does not.
static bool depends_on_sorts(const Production *production) {
  bool computes = is_constant_production(production) || production->overflows;
  walk_term(production->means, find_computation, &computes);
  walk_term(production->stops, find_computation, &computes);
  return computes;
}

void settle_sorts(Case *proof, Value *tree) {
  tree = value_resolve(tree);
  const Production *production = tree->production;
  if (tree->kind == VALUE_OPAQUE || (production && !has_meaning(production))) {
    case_end(proof, ENDING_UNREADABLE,
             production ? format("uses %s, which has no meaning", tree->name) : tree->name);
  }
  if (tree->definition) {
    settle_sorts(proof, tree->definition);
  }
  bool settles = production && depends_on_sorts(production);
  for (int i = 0; i < tree->parts.count; i++) {
    const Field *field = production ? production->fields.items[i] : NULL;
    Value *child = tree->parts.items[i];
    if (!field || is_operand_field(field)) {
      settle_sorts(proof, child);
    }
    if (settles && field->shape.category && field->shape.arity == PG_ONE) {
      sort_of(proof, is_operand_field(field) ? value_type(child) : child, true);
    }
  }
  if (settles) {
    sort_of(proof, value_type(tree), true);
  }
}

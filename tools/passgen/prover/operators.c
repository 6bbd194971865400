// The operators and the functions of `means` and `stops` clauses, at each sort.
#include "case.h"

// No program holds a node whose meaning is ill sorted, so on the left this case does not arise.
void reject_sorts(Case *proof, const Term *term) {
  const char *reason = format("`%s` at %s has no meaning at these types", text_at(term->position),
                              file_and_line(term->position));
  case_end(proof, proof->stage == STAGE_LEFT ? ENDING_IMPOSSIBLE : ENDING_WRONG, reason);
}

static bool is_whole(const Sort *sort) { return sort->kind == SORT_INTEGER || sort->kind == SORT_BITS; }

static bool is_number(const Datum *datum) {
  return datum->formula && (is_whole(datum->sort) || datum->sort->kind == SORT_FLOAT);
}

static void require_sort(Case *proof, const Term *term, const Sort *sort) {
  if (sort->kind == SORT_ABSTRACT) {
    case_end(proof, ENDING_UNREADABLE,
             format("needs `%s` at a type with no meaning", text_at(term->position)));
  }
}

static const Datum *truth(const Formula *formula) {
  return new_datum(plain_sort(SORT_BOOL, 0, false), formula);
}

static Datum *whole(const Sort *sort, const Formula *exact) {
  return new_datum(sort, sort->kind == SORT_BITS ? smt_wrap(exact, sort->width, sort->is_signed) : exact);
}

static const Datum *cast(const Datum *datum, const Sort *sort) {
  if (sort->kind == SORT_FLOAT) {
    return new_datum(sort, smt_round(datum->formula, sort->width));
  }
  bool is_float = datum->sort->kind == SORT_FLOAT;
  return whole(sort, is_float ? smt_saturate(datum->formula, sort->width, sort->is_signed) : datum->formula);
}

const Datum *datum_adapt(Case *proof, const Term *term, const Datum *datum, const Sort *sort) {
  if (!datum->formula && datum->sort->kind != SORT_TUPLE) {
    reject_sorts(proof, term);
  }
  if (same_sort(datum->sort, sort) && !datum->adapts) {
    return datum;
  }
  require_sort(proof, term, sort);
  bool is_float = datum->sort->kind == SORT_FLOAT;
  if (!datum->adapts ||
      (sort->kind == SORT_FLOAT ? !is_float && !datum->is_written : is_float || !is_whole(sort))) {
    reject_sorts(proof, term);
  }
  return cast(datum, sort);
}

void datum_reconcile(Case *proof, const Term *term, const Datum **left, const Datum **right) {
  if ((*left)->adapts && (*right)->adapts && same_sort((*left)->sort, (*right)->sort)) {
    return;
  }
  bool follows_right = (*left)->adapts && (!(*right)->adapts || (*right)->sort->kind == SORT_FLOAT);
  const Sort *sort = (follows_right ? *right : *left)->sort;
  *left = datum_adapt(proof, term, *left, sort);
  *right = datum_adapt(proof, term, *right, sort);
}

static const Datum *uninterpreted(Case *proof, const char *role, const Sort *sort, const Datum *left,
                                  const Datum *right) {
  Formulas arguments = {0};
  datum_flatten(left, &arguments);
  datum_flatten(right, &arguments);
  return datum_unknown(proof, sort, NULL, format("%s %d %d", role, sort->kind, sort->width), arguments,
                       false);
}

static const Formula *as_number(const Datum *datum) {
  return datum->sort->kind == SORT_BOOL ? smt_if(datum->formula, smt_integer(1), smt_integer(0))
                                        : datum->formula;
}

static const Datum *compare(Case *proof, const Term *term, const Datum *left, const Datum *right) {
  const char *symbol = term->name;
  if (is_number(left) || left->sort->kind == SORT_BOOL) {
    return truth(smt_compare(symbol, as_number(left), as_number(right)));
  }
  if (strchr("=!", *symbol)) {
    const Formula *is_equal = datum_identical(left, right);
    return truth(*symbol == '=' ? is_equal : smt_not(is_equal));
  }
  const Sort *result = plain_sort(SORT_BOOL, 0, false);
  const char *role = symbol[1] ? "<=" : "<";
  return *symbol == '<' ? uninterpreted(proof, role, result, left, right)
                        : uninterpreted(proof, role, result, right, left);
}

static const Datum *shift(Case *proof, const Term *term, const Datum *value, const Datum *count) {
  if (!is_number(value) || !is_number(count) || !is_whole(value->sort) || !is_whole(count->sort)) {
    reject_sorts(proof, term);
  }
  if (same(term->name, ">>")) {
    return whole(value->sort, smt_shift_right(value->formula, count->formula));
  }
  int limit = value->sort->width;
  if (value->sort->kind == SORT_INTEGER) {
    const Formula *is_too_large = smt_and(smt_less(smt_integer(limit), count->formula),
                                          smt_not(smt_identical(value->formula, smt_integer(0))));
    proof->progress.is_too_large =
        smt_or(proof->progress.is_too_large, smt_and(smt_not(proof->progress.has_stopped), is_too_large));
  }
  return whole(value->sort, smt_shift_left(value->formula, count->formula, limit));
}

static Datum *arithmetic(Case *proof, const Term *term, const Datum *left, const Datum *right) {
  char symbol = *term->name;
  require_sort(proof, term, left->sort);
  if (is_whole(left->sort)) {
    return whole(left->sort, smt_arithmetic(symbol, left->formula, right->formula));
  }
  if (left->sort->kind != SORT_FLOAT || !strchr("+-*/%", symbol)) {
    reject_sorts(proof, term);
  }
  return new_datum(left->sort, symbol == '%' ? uninterpreted(proof, "%", left->sort, left, right)->formula
                                             : smt_float_arithmetic(symbol, left->formula, right->formula));
}

static const Datum *unary(Case *proof, const Term *term, const Datum *value) {
  require_sort(proof, term, value->sort);
  if (same(term->name, "!")) {
    return truth(smt_not(datum_adapt(proof, term, value, plain_sort(SORT_BOOL, 0, false))->formula));
  }
  if (!is_number(value)) {
    reject_sorts(proof, term);
  }
  Datum *result = is_whole(value->sort)
                      ? whole(value->sort, smt_arithmetic('-', smt_integer(0), value->formula))
                      : new_datum(value->sort, smt_float_negate(value->formula));
  result->adapts = value->adapts;
  result->is_written = value->is_written;
  return result;
}

static const Datum *project(Case *proof, const Datum *tuple, const Datum *index) {
  if (!index->formula || !index->formula->is_known || index->formula->known < 0 ||
      index->formula->known >= tuple->parts.count) {
    case_end(proof, ENDING_UNREADABLE, "takes a part of a tuple of any length");
  }
  return tuple->parts.items[index->formula->known];
}

const Datum *meaning_of_operator(Case *proof, const Term *term, const Datum *left, const Datum *right) {
  if (term->kind != TERM_BINARY) {
    return term->kind == TERM_UNARY ? unary(proof, term, left) : project(proof, left, right);
  }
  if (same(term->name, "<<") || same(term->name, ">>")) {
    require_sort(proof, term, left->sort);
    return shift(proof, term, left, right);
  }
  datum_reconcile(proof, term, &left, &right);
  if (strchr("=!<>", *term->name)) {
    return compare(proof, term, left, right);
  }
  Datum *result = arithmetic(proof, term, left, right);
  result->adapts = left->adapts;
  return result;
}

static const Datum *written(int value) {
  return NEW(Datum, plain_sort(SORT_INTEGER, 64, true), smt_integer(value), .adapts = true,
             .is_written = true);
}

static const Datum *ask_of_sort(const char *name, const Sort *sort) {
  if (same(name, "width")) {
    return written(sort->width);
  }
  if (same(name, "least")) {
    return whole(sort, smt_arithmetic('-', smt_integer(0),
                                      sort->is_signed ? smt_power_of_two(sort->width - 1) : smt_integer(0)));
  }
  SortKind kind = same(name, "is_integer") ? SORT_INTEGER : same(name, "is_bits") ? SORT_BITS : SORT_FLOAT;
  return truth(smt_truth(same(name, "is_signed") ? sort->is_signed : sort->kind == kind));
}

static const Datum *name_sort(Case *proof, const Term *call, const Datum *const *arguments) {
  const Formula *width = arguments[0]->formula;
  const Formula *is_signed = call->operands.count == 2 ? arguments[1]->formula : smt_truth(true);
  if (!width || !width->is_known || !is_valid_width(call->name, width->known) || !is_signed ||
      !is_signed->is_known) {
    reject_sorts(proof, call);
  }
  SortKind kind = same(call->name, "integer") ? SORT_INTEGER
                  : same(call->name, "bits")  ? SORT_BITS
                                              : SORT_FLOAT;
  return new_datum(plain_sort(kind, (int)width->known, is_signed->known), NULL);
}

const Datum *meaning_of_call(Case *proof, const Term *call, const Datum *const *arguments) {
  const char *name = call->name;
  const Datum *value = arguments[0];
  const Sort *sort = arguments[call->operands.count - 1]->sort;
  if (same(name, "integer") || same(name, "bits") || same(name, "float")) {
    return name_sort(proof, call, arguments);
  }
  if (strncmp(name, "is_", strlen("is_")) == 0 || same(name, "width")) {
    return ask_of_sort(name, sort);
  }
  require_sort(proof, call, value->sort);
  require_sort(proof, call, sort);
  bool has_sorts = is_whole(sort) || (sort->kind == SORT_FLOAT && same(name, "cast"));
  if (!has_sorts || (!is_number(value) && !same(name, "least"))) {
    reject_sorts(proof, call);
  }
  if (same(name, "fits")) {
    return truth(
        (is_whole(value->sort) ? smt_fits : smt_float_fits)(value->formula, sort->width, sort->is_signed));
  }
  return same(name, "cast")    ? cast(value, sort)
         : same(name, "least") ? ask_of_sort(name, sort)
                               : whole(sort, smt_trailing_zeros(value->formula, sort->width));
}

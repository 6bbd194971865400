// Structural equality up to the names of bound variables.
#include "internal.h"

typedef struct {
  PgArena *scratch;
  PgTable *partners; // binders on the left, to those on the right; made on first need
} Comparison;

static bool same_variable(const Comparison *comparison, const PgVar *left, const PgVar *right) {
  const PgVar *partner = comparison->partners ? pg_table_get(comparison->partners, left) : NULL;
  return (partner ? partner : left) == right;
}

static bool same_dimension(const Comparison *comparison, const PgDimension *left, const PgDimension *right) {
  int64_t matched = 0;
  for (int64_t i = 0; i < left->count; i++) {
    for (int64_t j = 0; j < right->count; j++) {
      matched += left->factors[i].exponent == right->factors[j].exponent &&
                 same_variable(comparison, left->factors[i].atom, right->factors[j].atom);
    }
  }
  return matched == left->count && matched == right->count;
}

typedef bool ItemTest(Comparison *comparison, PgFieldKind kind, PgValue left, PgValue right);

static bool all_items(Comparison *comparison, const PgNode *left, const PgNode *right, ItemTest *test) {
  if (left->production != right->production) {
    return false;
  }
  for (int i = 0; i < left->production->field_count; i++) {
    PgList lefts = pg_field_items(left, i);
    PgList rights = pg_field_items(right, i);
    if (lefts.count != rights.count) {
      return false;
    }
    for (int64_t j = 0; j < lefts.count; j++) {
      if (!test(comparison, left->production->fields[i].kind, lefts.items[j], rights.items[j])) {
        return false;
      }
    }
  }
  return true;
}

// Binders are paired first, because a use may come before its binder.
static bool pair_binders(Comparison *comparison, PgFieldKind kind, PgValue left, PgValue right) {
  if (left.integer == right.integer) {
    return true;
  }
  if (kind == PG_FIELD_BIND) {
    if (!comparison->partners) {
      comparison->partners = pg_table(comparison->scratch, NULL);
    }
    pg_table_set(comparison->partners, left, right);
  }
  return kind != PG_FIELD_NODE || all_items(comparison, left.pointer, right.pointer, pair_binders);
}

static bool same_item(Comparison *comparison, PgFieldKind kind, PgValue left, PgValue right) {
  switch (kind) {
  case PG_FIELD_NODE:
    return (left.pointer == right.pointer && !comparison->partners) ||
           all_items(comparison, left.pointer, right.pointer, same_item);
  case PG_FIELD_BIND: {
    const PgNode *left_type = ((const PgVar *)left.pointer)->type;
    const PgNode *right_type = ((const PgVar *)right.pointer)->type;
    return left_type && right_type ? all_items(comparison, left_type, right_type, pair_binders) &&
                                         all_items(comparison, left_type, right_type, same_item)
                                   : left_type == right_type;
  }
  case PG_FIELD_USE:
  case PG_FIELD_VAR:
    return same_variable(comparison, left.pointer, right.pointer);
  case PG_FIELD_DIMENSION:
    return same_dimension(comparison, left.pointer, right.pointer);
  case PG_FIELD_POSITION:
    return true;
  default:
    return left.integer == right.integer;
  }
}

__attribute__((noinline)) static bool has_same_structure(const PgNode *left, const PgNode *right) {
  PgScratch scratch;
  Comparison comparison = {.scratch = pg_open_scratch(&scratch)};
  bool is_equal =
      all_items(&comparison, left, right, pair_binders) && all_items(&comparison, left, right, same_item);
  pg_arena_release(comparison.scratch);
  return is_equal;
}

bool pg_equal(const PgNode *left, const PgNode *right) {
  if (left == right || left->production != right->production) {
    return left == right;
  }
  return (!left->production->is_type || pg_has_twins(left)) && has_same_structure(left, right);
}

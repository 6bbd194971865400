// The free abelian group over variables, in a normal form that makes equality a pointer test.
#include "passgen/context.h"

static size_t size_of(int64_t count) { return sizeof(PgDimension) + (size_t)count * sizeof(PgFactor); }

static bool has_same_factors(const void *key, const void *wanted) {
  const PgDimension *left = key;
  const PgDimension *right = wanted;
  return left->count == right->count && memcmp(left, right, size_of(left->count)) == 0;
}

static const void *keep(PgArena *arena, const void *wanted) {
  (void)arena;
  return wanted;
}

static const PgDimension *intern(PgContext *context, const PgDimension *dimension) {
  static const PgInterner interner = {has_same_factors, keep};
  uint64_t hash = 0;
  for (int64_t i = 0; i < dimension->count; i++) {
    hash = pg_hash_mix(pg_hash_mix(hash, dimension->factors[i].atom->id),
                       (uint64_t)dimension->factors[i].exponent);
  }
  return pg_table_intern(&context->dimensions, &interner, hash, dimension);
}

static const PgDimension one = {0};

const PgDimension *pg_dimension_one(PgContext *context) {
  (void)context;
  return &one;
}

const PgDimension *pg_dimension_atom(PgContext *context, const PgVar *atom) {
  PgDimension *dimension = pg_allocate(&context->arena, size_of(1));
  dimension->factors[dimension->count++] = (PgFactor){atom, 1};
  return intern(context, dimension);
}

static uint32_t id_at(const PgDimension *dimension, int64_t index) {
  return index < dimension->count ? dimension->factors[index].atom->id : UINT32_MAX;
}

const PgDimension *pg_dimension_multiply(PgContext *context, const PgDimension *left,
                                         const PgDimension *right, int64_t exponent) {
  if (right->count == 0) {
    return left;
  }
  PgDimension *product = pg_allocate(&context->arena, size_of(left->count + right->count));
  for (int64_t i = 0, j = 0; i < left->count || j < right->count;) {
    uint32_t left_id = id_at(left, i);
    uint32_t right_id = id_at(right, j);
    PgFactor factor = {0};
    if (left_id <= right_id) {
      factor = left->factors[i++];
    }
    if (right_id <= left_id) {
      factor.atom = right->factors[j].atom;
      factor.exponent += exponent * right->factors[j++].exponent;
    }
    if (factor.exponent != 0) {
      product->factors[product->count++] = factor;
    }
  }
  return product->count > 0 ? intern(context, product) : &one;
}

const PgList *pg_dimension_factors(PgContext *context, const PgDimension *dimension) {
  const PgList *factors = &pg_empty_list;
  for (int64_t i = 0; i < dimension->count; i++) {
    PgValue pair[] = {pg_pointer(dimension->factors[i].atom), pg_integer(dimension->factors[i].exponent)};
    factors = pg_list_push(context, factors, pg_pointer(pg_list(context, 2, pair)));
  }
  return factors;
}

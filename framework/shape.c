// Equality and hashing of values, directed by their shapes.
#include "passgen/tree.h"

static const char *skip_shape(const char *shape) {
  switch (*shape) {
  case '*':
  case '?':
  case '&':
    return skip_shape(shape + 1);
  case '(':
    for (shape++; *shape != ')';) {
      shape = skip_shape(shape);
    }
    return shape + 1;
  default:
    return shape + 1;
  }
}

static bool items_equal(const char *shape, const PgList *left, const PgList *right) {
  if (left->count != right->count) {
    return false;
  }
  const char *item = shape + 1;
  for (int64_t i = 0; i < left->count; i++) {
    if (!pg_values_equal(item, left->items[i], right->items[i])) {
      return false;
    }
    item = *shape == '(' ? skip_shape(item) : item;
  }
  return true;
}

bool pg_values_equal(const char *shape, PgValue left, PgValue right) {
  if (left.integer == right.integer) {
    return true;
  }
  switch (*shape) {
  case 'n':
    return pg_equal(left.pointer, right.pointer);
  case '?':
    return left.pointer && right.pointer && pg_values_equal(shape + 1, left, right);
  case '&':
    return pg_values_equal(shape + 1, *(const PgValue *)left.pointer, *(const PgValue *)right.pointer);
  case '*':
  case '(':
    return items_equal(shape, left.pointer, right.pointer);
  default:
    return false;
  }
}

static uint64_t hash_items(const char *shape, const PgList *list) {
  uint64_t hash = (uint64_t)list->count;
  const char *item = shape + 1;
  for (int64_t i = 0; i < list->count; i++) {
    hash = pg_hash_mix(hash, pg_value_hash(item, list->items[i]));
    item = *shape == '(' ? skip_shape(item) : item;
  }
  return hash;
}

uint64_t pg_value_hash(const char *shape, PgValue value) {
  switch (*shape) {
  case '?':
    return value.pointer ? pg_value_hash(shape + 1, value) : 0;
  case '&':
    return pg_value_hash(shape + 1, *(const PgValue *)value.pointer);
  case '*':
  case '(':
    return hash_items(shape, value.pointer);
  default:
    return pg_hash_mix(0, (uint64_t)value.integer);
  }
}

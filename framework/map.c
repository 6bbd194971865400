// Persistent maps: digital search trees on the bits of a hash, copied along the path.
#include "passgen/context.h"

enum { BITS_PER_LEVEL = 2, BRANCHES = 1 << BITS_PER_LEVEL };

typedef struct Branch {
  PgValue key;
  PgValue value;
  int64_t rank; // in order of insertion
  const struct Branch *children[BRANCHES];
} Branch;

struct PgMap {
  const char *shape;
  const Branch *root;
  int64_t count;
};

const PgMap *pg_map(PgContext *context, const char *shape) {
  PgMap *map = pg_allocate(&context->arena, sizeof *map);
  map->shape = shape;
  return map;
}

static bool has_key(const PgMap *map, const Branch *branch, PgValue key) {
  return branch->key.integer == key.integer ||
         (*map->shape != 'w' && pg_values_equal(map->shape, branch->key, key));
}

const PgValue *pg_map_find(const PgMap *map, PgValue key) {
  uint64_t path = pg_value_hash(map->shape, key);
  for (const Branch *branch = map->root; branch; path >>= BITS_PER_LEVEL) {
    if (has_key(map, branch, key)) {
      return &branch->value;
    }
    branch = branch->children[path % BRANCHES];
  }
  return NULL;
}

const PgMap *pg_map_put(PgContext *context, const PgMap *map, PgValue key, PgValue value) {
  PgMap *result = pg_allocate(&context->arena, sizeof *result);
  *result = *map;
  const Branch **link = &result->root;
  for (uint64_t path = pg_value_hash(map->shape, key);; path >>= BITS_PER_LEVEL) {
    Branch *copy = pg_allocate(&context->arena, sizeof *copy);
    *copy = *link ? **link : (Branch){.key = key, .rank = result->count++};
    *link = copy;
    if (has_key(map, copy, key)) {
      copy->value = value;
      return result;
    }
    link = &copy->children[path % BRANCHES];
  }
}

static void collect(PgContext *context, const Branch *branch, PgValue *entries) {
  if (!branch) {
    return;
  }
  entries[branch->rank] = pg_pointer(pg_list(context, 2, (PgValue[]){branch->key, branch->value}));
  for (int i = 0; i < BRANCHES; i++) {
    collect(context, branch->children[i], entries);
  }
}

const PgList *pg_map_entries(PgContext *context, const PgMap *map) {
  PgValue *entries = pg_allocate(&context->arena, (size_t)map->count * sizeof *entries);
  collect(context, map->root, entries);
  return pg_list(context, map->count, entries);
}

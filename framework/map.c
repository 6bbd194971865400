// Persistent maps: digital search trees on the bits of a hash, copied along the path. The newest few
// entries wait in a chain, since most of them, such as a function's locals, are soon dropped.
#include "passgen/context.h"

enum { BITS_PER_LEVEL = 2, BRANCHES = 1 << BITS_PER_LEVEL, MOST_WAITING = 6 };

typedef struct Branch {
  PgValue key;
  PgValue value;
  int64_t rank; // in order of insertion
  const struct Branch *children[BRANCHES];
} Branch;

// It is `earlier` with one more entry, until `settle` puts that in the tree.
struct PgMap {
  const char *shape;
  PgMap *earlier; // NULL once `root` and `count` hold
  union {
    struct {
      PgValue key;
      PgValue value;
    };
    struct {
      const Branch *root;
      int64_t count;
    };
  };
};

const PgMap *pg_map(PgContext *context, const char *shape) {
  PgMap *map = pg_allocate(&context->arena, sizeof *map);
  map->shape = shape;
  return map;
}

static bool is_same_key(const PgMap *map, PgValue left, PgValue right) {
  return left.integer == right.integer || (*map->shape != 'w' && pg_values_equal(map->shape, left, right));
}

const PgValue *pg_map_find(const PgMap *map, PgValue key) {
  for (; map->earlier; map = map->earlier) {
    if (is_same_key(map, map->key, key)) {
      return &map->value;
    }
  }
  uint64_t path = pg_value_hash(map->shape, key);
  for (const Branch *branch = map->root; branch; path >>= BITS_PER_LEVEL) {
    if (is_same_key(map, branch->key, key)) {
      return &branch->value;
    }
    branch = branch->children[path % BRANCHES];
  }
  return NULL;
}

// This changes how the map is held, and not what it holds.
static void settle(PgContext *context, PgMap *map) {
  if (!map->earlier) {
    return;
  }
  settle(context, map->earlier);
  PgMap waiting = *map;
  *map = *map->earlier;
  const Branch **link = &map->root;
  for (uint64_t path = pg_value_hash(map->shape, waiting.key);; path >>= BITS_PER_LEVEL) {
    Branch *copy = pg_allocate(&context->arena, sizeof *copy);
    *copy = *link ? **link : (Branch){.key = waiting.key, .rank = map->count++};
    *link = copy;
    if (is_same_key(map, copy->key, waiting.key)) {
      copy->value = waiting.value;
      return;
    }
    link = &copy->children[path % BRANCHES];
  }
}

const PgMap *pg_map_put(PgContext *context, const PgMap *map, PgValue key, PgValue value) {
  PgMap *result = pg_allocate(&context->arena, sizeof *result);
  *result = (PgMap){.shape = map->shape, .earlier = (PgMap *)map, .key = key, .value = value};
  PgMap *oldest = result;
  for (int i = 0; i < MOST_WAITING && oldest->earlier; i++) {
    oldest = oldest->earlier;
  }
  settle(context, oldest);
  return result;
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
  settle(context, (PgMap *)map);
  PgValue *entries = pg_allocate(&context->arena, (size_t)map->count * sizeof *entries);
  collect(context, map->root, entries);
  return pg_list(context, map->count, entries);
}

// Mutable hash tables and persistent maps. Both list their entries in order of insertion.
// Keys are described by a shape (see value.h), in which nodes count as words. A table with the shape "v"
// has variables for keys, and finds them without hashing once it is large.
#ifndef PASSGEN_TABLE_H
#define PASSGEN_TABLE_H

#include "passgen/arena.h"
#include "passgen/value.h"

typedef struct PgEntry {
  PgValue key;
  PgValue value;
  uint64_t hash;
} PgEntry;

typedef struct PgTable {
  PgArena *arena;
  const char *shape; // NULL when keys are plain words
  PgEntry *entries;
  uint32_t *slots; // an index into entries plus one, under the top bits of its hash; NULL in a small table
  size_t count;
  size_t slot_count;
  bool has_variable_keys;
  uint32_t page_count;
  uint32_t **pages; // in place of the slots: for each variable by its serial, an index into entries plus one
} PgTable;

typedef struct PgMap PgMap;

PgTable *pg_table(PgArena *arena, const char *shape);
// The result stays valid until the next insertion.
PgValue *pg_table_find(const PgTable *table, PgValue key);
void pg_table_set(PgTable *table, PgValue key, PgValue value);
// Empties the table, and lets its memory be used again.
void pg_table_clear(PgTable *table);
const PgList *pg_table_entries(PgContext *context, const PgTable *table);

// For tables from pointers to pointers, where NULL means absent.
const void *pg_table_get(const PgTable *table, const void *key);
void pg_table_put(PgTable *table, const void *key, const void *value);

// For interning: finds the key with this hash that `matches` accepts, or adds what `create` makes.
typedef struct PgInterner {
  bool (*matches)(const void *key, const void *wanted);
  const void *(*create)(PgArena *arena, const void *wanted);
} PgInterner;
const void *pg_table_intern(PgTable *table, const PgInterner *interner, uint64_t hash, const void *wanted);

const PgMap *pg_map(PgContext *context, const char *shape);
const PgValue *pg_map_find(const PgMap *map, PgValue key);
const PgMap *pg_map_put(PgContext *context, const PgMap *map, PgValue key, PgValue value);
const PgList *pg_map_entries(PgContext *context, const PgMap *map);

uint64_t pg_value_hash(const char *shape, PgValue value);

static inline uint64_t pg_hash_mix(uint64_t hash, uint64_t word) {
  hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
  return hash ^ (hash >> 32);
}

#endif

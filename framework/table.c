// Open-addressed hash tables over a dense array of entries.
#include "passgen/context.h"

PgTable *pg_table(PgArena *arena, const char *shape) {
  PgTable *table = pg_allocate(arena, sizeof *table);
  table->arena = arena;
  table->shape = shape && *shape != 'w' ? shape : NULL;
  return table;
}

// A slot holds the top of the hash as well, so that a search seldom reads an entry that it does not want.
static uint32_t mark_of(const PgTable *table, uint64_t hash) {
  return (uint32_t)(hash >> 32) & ~(uint32_t)(table->slot_count - 1);
}

static void place(PgTable *table, size_t index) {
  size_t mask = table->slot_count - 1;
  uint64_t hash = table->entries[index].hash;
  size_t slot = hash & mask;
  while (table->slots[slot]) {
    slot = (slot + 1) & mask;
  }
  table->slots[slot] = mark_of(table, hash) | ((uint32_t)index + 1);
}

void pg_table_clear(PgTable *table) {
  pg_discard(table->arena, table->slots, table->slot_count * sizeof *table->slots);
  pg_discard(table->arena, table->entries, table->slot_count / 2 * sizeof *table->entries);
  *table = (PgTable){.arena = table->arena, .shape = table->shape};
}

static void grow(PgTable *table) {
  PgTable old = *table;
  table->slot_count = old.slot_count ? 2 * old.slot_count : 8;
  table->slots = pg_allocate(table->arena, table->slot_count * sizeof *table->slots);
  table->entries = pg_allocate(table->arena, table->slot_count / 2 * sizeof *table->entries);
  for (size_t i = 0; i < table->count; i++) {
    table->entries[i] = old.entries[i];
    place(table, i);
  }
  pg_table_clear(&old);
}

static void insert(PgTable *table, PgEntry entry) {
  if (table->count == table->slot_count / 2) {
    grow(table);
  }
  table->entries[table->count] = entry;
  place(table, table->count++);
}

// The next entry that may have this hash, starting from *probe, which it advances.
static inline PgEntry *next_candidate(const PgTable *table, uint64_t hash, uint64_t *probe) {
  uint32_t mask = (uint32_t)(table->slot_count - 1);
  while (table->count > 0) {
    uint32_t slot = table->slots[(*probe)++ & mask];
    if (slot == 0) {
      break;
    }
    if ((slot & ~mask) == mark_of(table, hash)) {
      return &table->entries[(slot & mask) - 1];
    }
  }
  return NULL;
}

static inline uint64_t hash_key(const PgTable *table, PgValue key) {
  return table->shape ? pg_value_hash(table->shape, key) : pg_hash_mix(0, (uint64_t)key.integer);
}

static inline PgValue *find(const PgTable *table, PgValue key, uint64_t hash) {
  uint64_t probe = hash;
  for (PgEntry *entry; (entry = next_candidate(table, hash, &probe));) {
    if (entry->key.integer == key.integer ||
        (table->shape && pg_values_equal(table->shape, entry->key, key))) {
      return &entry->value;
    }
  }
  return NULL;
}

PgValue *pg_table_find(const PgTable *table, PgValue key) { return find(table, key, hash_key(table, key)); }

void pg_table_set(PgTable *table, PgValue key, PgValue value) {
  uint64_t hash = hash_key(table, key);
  PgValue *found = find(table, key, hash);
  if (found) {
    *found = value;
  } else {
    insert(table, (PgEntry){key, value, hash});
  }
}

const void *pg_table_get(const PgTable *table, const void *key) {
  const PgValue *found = pg_table_find(table, pg_pointer(key));
  return found ? found->pointer : NULL;
}

void pg_table_put(PgTable *table, const void *key, const void *value) {
  pg_table_set(table, pg_pointer(key), pg_pointer(value));
}

const void *pg_table_intern(PgTable *table, const PgInterner *interner, uint64_t hash, const void *wanted) {
  uint64_t probe = hash;
  for (PgEntry *entry; (entry = next_candidate(table, hash, &probe));) {
    if (interner->matches(entry->key.pointer, wanted)) {
      return entry->key.pointer;
    }
  }
  const void *created = interner->create(table->arena, wanted);
  insert(table, (PgEntry){.key = pg_pointer(created), .hash = hash});
  return created;
}

const PgList *pg_table_entries(PgContext *context, const PgTable *table) {
  const PgList *entries = &pg_empty_list;
  for (size_t i = 0; i < table->count; i++) {
    PgValue pair[] = {table->entries[i].key, table->entries[i].value};
    entries = pg_list_push(context, entries, pg_pointer(pg_list(context, 2, pair)));
  }
  return entries;
}

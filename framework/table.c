// Open-addressed hash tables over a dense array of entries.
#include "passgen/context.h"

PgTable *pg_table(PgArena *arena, const char *shape) {
  PgTable *table = pg_allocate(arena, sizeof *table);
  table->arena = arena;
  table->has_variable_keys = shape && *shape == 'v';
  table->shape = shape && *shape != 'w' && *shape != 'v' ? shape : NULL;
  return table;
}

// A table of this many entries or fewer has no slots, and is searched in order.
enum { SMALL_TABLE = 8 };

// Keys that were allocated together are used together, so the addresses in one page start in one row of
// slots.
enum { ROW = 32, WITHIN_PAGE = 0xFF8, STRIDE = ROW + 1 };

static inline uint64_t hash_word(uint64_t word) {
  uint64_t hash = pg_hash_mix(0, word);
  uint64_t row = word >> 32 ? pg_hash_mix(0, word & ~(uint64_t)WITHIN_PAGE) : hash;
  return (hash >> 32 << 32) | (uint32_t)(row * ROW) | hash >> 59;
}

static inline uint64_t hash_key(const PgTable *table, PgValue key) {
  return table->shape ? pg_value_hash(table->shape, key) : hash_word((uint64_t)key.integer);
}

// A slot holds the top of the hash as well, so that a search seldom reads an entry that it does not want.
static uint32_t mark_of(const PgTable *table, uint64_t hash) {
  return (uint32_t)(hash >> 32) & ~(uint32_t)(table->slot_count - 1);
}

// A table of variables has pages from this many entries on.
enum { PAGED_TABLE = 512, PAGE = 128 };

static void add_pages(PgTable *table, uint32_t count) {
  uint32_t **pages = (uint32_t **)pg_allocate(table->arena, count * sizeof *pages);
  for (uint32_t i = 0; i < table->page_count; i++) {
    pages[i] = table->pages[i];
  }
  pg_discard(table->arena, (const void *)table->pages, table->page_count * sizeof *pages);
  table->pages = pages;
  table->page_count = count;
}

static void place_in_page(PgTable *table, size_t index) {
  uint32_t serial = ((const PgVar *)table->entries[index].key.pointer)->serial;
  if (serial / PAGE >= table->page_count) {
    add_pages(table, 2 * (serial / PAGE + 1));
  }
  uint32_t **page = &table->pages[serial / PAGE];
  if (!*page) {
    *page = pg_allocate(table->arena, PAGE * sizeof **page);
  }
  (*page)[serial % PAGE] = (uint32_t)index + 1;
}

static inline PgValue *find_in_page(const PgTable *table, const PgVar *variable) {
  uint32_t serial = variable->serial;
  const uint32_t *page = serial / PAGE < table->page_count ? table->pages[serial / PAGE] : NULL;
  return page && page[serial % PAGE] ? &table->entries[page[serial % PAGE] - 1].value : NULL;
}

static void place(PgTable *table, size_t index) {
  size_t mask = table->slot_count - 1;
  uint64_t hash = table->entries[index].hash;
  size_t slot = hash & mask;
  while (table->slots[slot]) {
    slot = (slot + STRIDE) & mask;
  }
  table->slots[slot] = mark_of(table, hash) | ((uint32_t)index + 1);
}

static void discard_slots(PgTable *table) {
  if (table->slots) {
    pg_discard(table->arena, table->slots, table->slot_count * sizeof *table->slots);
    table->slots = NULL;
  }
}

void pg_table_clear(PgTable *table) {
  discard_slots(table);
  pg_discard(table->arena, table->entries, table->slot_count / 2 * sizeof *table->entries);
  pg_discard(table->arena, (const void *)table->pages, table->page_count * sizeof *table->pages);
  *table =
      (PgTable){.arena = table->arena, .shape = table->shape, .has_variable_keys = table->has_variable_keys};
}

static void grow(PgTable *table) {
  const PgEntry *old = table->entries;
  discard_slots(table);
  table->slot_count = table->slot_count ? 2 * table->slot_count : SMALL_TABLE;
  table->entries = pg_allocate(table->arena, table->slot_count / 2 * sizeof *table->entries);
  for (size_t i = 0; i < table->count; i++) {
    table->entries[i] = old[i];
  }
  pg_discard(table->arena, old, table->count * sizeof *old);
  if (table->pages || table->count < SMALL_TABLE) {
    return;
  }
  bool needs_pages = table->has_variable_keys && table->count >= PAGED_TABLE;
  table->slots = needs_pages ? NULL : pg_allocate(table->arena, table->slot_count * sizeof *table->slots);
  for (size_t i = 0; i < table->count; i++) {
    (needs_pages ? place_in_page : place)(table, i);
  }
}

static inline void insert(PgTable *table, PgEntry entry) {
  if (table->count == table->slot_count / 2) {
    grow(table);
  }
  table->entries[table->count++] = entry;
  if (table->pages) {
    place_in_page(table, table->count - 1);
  } else if (table->slots) {
    place(table, table->count - 1);
  }
}

// The next entry that may have this hash. `probes` starts at 0, and counts those that have been tried.
static inline PgEntry *next_candidate(const PgTable *table, uint64_t hash, size_t *probes) {
  while (!table->slots && *probes < table->count) {
    PgEntry *entry = &table->entries[(*probes)++];
    if (entry->hash == hash) {
      return entry;
    }
  }
  uint32_t mask = (uint32_t)(table->slot_count - 1);
  for (uint32_t slot; table->slots && (slot = table->slots[(hash + STRIDE * (*probes)++) & mask]);) {
    if ((slot & ~mask) == mark_of(table, hash)) {
      return &table->entries[(slot & mask) - 1];
    }
  }
  return NULL;
}

static PgValue *find_shaped(const PgTable *table, PgValue key, uint64_t hash) {
  size_t probes = 0;
  for (PgEntry *entry; (entry = next_candidate(table, hash, &probes));) {
    if (pg_values_equal(table->shape, entry->key, key)) {
      return &entry->value;
    }
  }
  return NULL;
}

static inline PgValue *find_word(const PgTable *table, PgValue key) {
  if (!table->slots) {
    for (size_t i = 0; i < table->count; i++) {
      if (table->entries[i].key.integer == key.integer) {
        return &table->entries[i].value;
      }
    }
    return NULL;
  }
  size_t probes = 0;
  for (PgEntry *entry; (entry = next_candidate(table, hash_word((uint64_t)key.integer), &probes));) {
    if (entry->key.integer == key.integer) {
      return &entry->value;
    }
  }
  return NULL;
}

__attribute__((noinline)) static PgValue *find_without_pages(const PgTable *table, PgValue key) {
  return table->shape ? find_shaped(table, key, hash_key(table, key)) : find_word(table, key);
}

PgValue *pg_table_find(const PgTable *table, PgValue key) {
  if (table->pages) {
    return find_in_page(table, key.pointer);
  }
  return table->count > 0 ? find_without_pages(table, key) : NULL;
}

void pg_table_set(PgTable *table, PgValue key, PgValue value) {
  uint64_t hash = hash_key(table, key);
  PgValue *found = table->shape ? find_shaped(table, key, hash) : pg_table_find(table, key);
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
  size_t probes = 0;
  for (PgEntry *entry; (entry = next_candidate(table, hash, &probes));) {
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

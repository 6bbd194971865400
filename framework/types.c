// The table of the types that are in no chain. See passgen/production.h.
#include "internal.h"

typedef struct {
  PgContext *context;
  const PgProduction *production;
  const PgValue *fields;
} TypeKey;

static bool has_key(const void *type, const void *wanted) {
  const TypeKey *key = wanted;
  return pg_has_parts(type, key->production, key->fields);
}

static const void *create_type(PgArena *arena, const void *wanted) {
  (void)arena;
  const TypeKey *key = wanted;
  return pg_create_type(key->context, key->production, key->fields);
}

const PgNode *pg_intern_in_table(PgContext *context, const PgProduction *production, const PgValue *fields) {
  static const PgInterner interner = {has_key, create_type};
  uint64_t hash = pg_hash_mix(0, (uintptr_t)production);
  for (int i = 0; i < production->field_count; i++) {
    PgList items = pg_items(&production->fields[i], &fields[i]);
    for (int64_t j = 0; j < items.count; j++) {
      hash = pg_hash_mix(hash, (uint64_t)items.items[j].integer);
    }
  }
  return pg_table_intern(&context->types, &interner, hash, &(TypeKey){context, production, fields});
}

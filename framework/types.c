// Interns types. A type is found through the newest of its parts, which is likely to be in the cache,
// and through a table only if that part is in many types.
#include "internal.h"

enum { LONGEST_CHAIN = 4 };

typedef struct {
  const PgProduction *production;
  const PgValue *fields;
} TypeKey;

static inline PgList items_of(const TypeKey *key, int index) {
  const PgValue *value = &key->fields[index];
  return key->production->fields[index].arity == PG_LIST ? *(const PgList *)value->pointer
                                                         : (PgList){1, value, NULL};
}

// The parts of a type are interned already, so they compare as words.
static bool has_key(const void *type, const void *wanted) {
  const PgNode *node = type;
  const TypeKey *key = wanted;
  bool is_same = node->production == key->production;
  for (int i = 0; is_same && i < key->production->field_count; i++) {
    is_same = node->fields[i].integer == key->fields[i].integer ||
              (key->production->fields[i].arity == PG_LIST &&
               pg_values_equal("*w", node->fields[i], key->fields[i]));
  }
  return is_same;
}

static uint64_t hash_of(const TypeKey *key) {
  uint64_t hash = pg_hash_mix(0, (uintptr_t)key->production);
  for (int i = 0; i < key->production->field_count; i++) {
    PgList items = items_of(key, i);
    for (int64_t j = 0; j < items.count; j++) {
      hash = pg_hash_mix(hash, (uint64_t)items.items[j].integer);
    }
  }
  return hash;
}

static bool field_has_twins(const PgNode *type, int index) {
  PgFieldKind kind = type->production->fields[index].kind;
  PgList parts = kind == PG_FIELD_NODE ? pg_field_items(type, index) : pg_empty_list;
  bool has_twins = kind == PG_FIELD_BIND || kind == PG_FIELD_POSITION;
  for (int64_t i = 0; i < parts.count; i++) {
    has_twins |= pg_has_twins(parts.items[i].pointer);
  }
  return has_twins;
}

static const void *create_type(PgArena *arena, const void *wanted) {
  const TypeKey *key = wanted;
  const PgNode *type = pg_create_node(arena, sizeof(PgTypeLinks), key->production, key->fields);
  for (int i = 0; i < key->production->field_count; i++) {
    pg_links(type)->has_twins |= field_has_twins(type, i);
  }
  return type;
}

// The start of the chain that this type belongs in, or NULL if no part of it is a type or a variable.
static const PgNode **chain_of(const TypeKey *key) {
  const PgNode **chain = NULL;
  uint32_t newest = 0;
  for (uint32_t set = key->production->node_fields | key->production->variable_fields; set; set &= set - 1) {
    PgFieldKind kind = key->production->fields[pg_first_field(set)].kind;
    PgList parts = kind == PG_FIELD_DIMENSION ? pg_empty_list : items_of(key, pg_first_field(set));
    for (int64_t i = 0; i < parts.count; i++) {
      const void *part = parts.items[i].pointer;
      uint32_t id = !part ? 0 : kind == PG_FIELD_NODE ? pg_node(part)->id : ((const PgVar *)part)->id;
      if (id > newest) {
        newest = id;
        chain = kind == PG_FIELD_NODE ? &pg_links(part)->wholes : &((PgVar *)part)->wholes;
      }
    }
  }
  return chain;
}

static const PgNode *find_or_create(PgContext *context, const TypeKey *key) {
  static const PgInterner interner = {has_key, create_type};
  const PgNode **link = chain_of(key);
  for (int i = 0; link && i < LONGEST_CHAIN; i++) {
    if (!*link) {
      return *link = create_type(&context->trees, key);
    }
    if (has_key(*link, key)) {
      return *link;
    }
    link = &pg_links(*link)->next;
  }
  return pg_table_intern(&context->types, &interner, hash_of(key), key);
}

const PgNode *pg_intern_type(PgContext *context, const PgProduction *production, const PgValue *fields) {
  PgNode *type = (PgNode *)find_or_create(context, &(TypeKey){production, fields});
  if (!type->id) {
    type->id = context->last_id; // only its age matters
  }
  return type;
}

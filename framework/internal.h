// What the framework's own files share.
#ifndef PASSGEN_INTERNAL_H
#define PASSGEN_INTERNAL_H

#define PG_BUILDS_NODES
#include "passgen/production.h"
#include "passgen/tree.h"

// Above this size, a node remembers how often it uses each variable.
enum { PG_LARGE_NODE = 200 };

// An arena for the tables of one short operation. Most need no memory from the heap.
typedef struct {
  PgArena arena;
  _Alignas(PgEntry) char room[768];
} PgScratch;

static inline PgArena *pg_open_scratch(PgScratch *scratch) {
  *scratch = (PgScratch){.arena = {.next = scratch->room, .end = scratch->room + sizeof scratch->room}};
  return &scratch->arena;
}

// The lowest field of a set of them. `set &= set - 1` goes on to the next.
static inline int pg_first_field(uint32_t set) { return __builtin_ctz(set); }

// Brings into the cache those parts of some subtrees that hold one of the wanted productions.
void pg_prefetch_subtrees(PgList nodes, PgTagSet wanted);

// A traversal calls this before each item of a list of nodes.
static inline void pg_prefetch_ahead(const PgList *nodes, int64_t index, PgTagSet wanted) {
  enum { LONG_LIST = 1024, BATCH = 16 };
  if (nodes->count > LONG_LIST && index % BATCH == 0 && index + BATCH <= nodes->count) {
    pg_prefetch_subtrees((PgList){.count = BATCH, .items = &nodes->items[index]}, wanted);
  }
}

// Whether each path through the fields that see the binders of field `index` uses this one of them once.
bool pg_is_used_once(const PgNode *node, int index, const PgVar *variable);

bool pg_is_carrier(const PgAnnotation *annotation, const PgProduction *production);

// Records the declarations in the fields of a node that the traversal has reached.
void pg_note_declarations(PgBuilder *builder, const PgNode *node);

typedef PgValue PgItemMap(void *data, PgFieldKind kind, PgValue item);

// The result is the old list if no item changes. `wanted` is for pg_prefetch_ahead.
PG_TEMPLATE PgValue pg_map_list(PgContext *context, PgFieldKind kind, PgValue old, PgTagSet wanted,
                                PgItemMap *map, void *data) {
  const PgList *list = old.pointer;
  const PgList *changed = NULL;
  for (int64_t i = 0; i < list->count; i++) {
    if (kind == PG_FIELD_NODE) {
      pg_prefetch_ahead(list, i, wanted);
    }
    PgValue item = map(data, kind, list->items[i]);
    if (!changed && item.integer != list->items[i].integer) {
      changed = pg_list(context, list->count, list->items);
    }
    if (changed) {
      ((PgValue *)changed->items)[i] = item;
    }
  }
  return changed ? pg_pointer(changed) : old;
}

// Applies `map` to each item of a field.
PG_TEMPLATE PgValue pg_map_field(PgContext *context, const PgNode *node, int index, PgItemMap *map,
                                 void *data) {
  const PgField *field = &node->production->fields[index];
  PgValue old = node->fields[index];
  if (field->arity == PG_LIST) {
    return pg_map_list(context, field->kind, old, 0, map, data);
  }
  return field->arity == PG_OPTIONAL && !old.pointer ? old : map(data, field->kind, old);
}

#endif

// What the framework's own files share.
#ifndef PASSGEN_INTERNAL_H
#define PASSGEN_INTERNAL_H

#define PG_BUILDS_NODES
#include "passgen/build.h"
#include "passgen/tree.h"

// A scope is a bit mask over fields.
enum { PG_MOST_FIELDS = 32 };

// Above this size, a node remembers how often it uses each variable.
enum { PG_LARGE_NODE = 200 };

static inline bool pg_holds_variable(PgFieldKind kind) {
  return kind == PG_FIELD_BIND || kind == PG_FIELD_USE || kind == PG_FIELD_VAR;
}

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

// Starts to fetch a node that will soon be read. Large trees are mostly outside the cache.
static inline void pg_prefetch(const PgNode *node) {
  __builtin_prefetch(node);
  __builtin_prefetch(
      (const void *)((uintptr_t)node + sizeof *node)); // NOLINT(performance-no-int-to-ptr): may be NULL
}

static inline void pg_prefetch_children(const PgNode *node) {
  for (uint32_t set = node->production->node_fields; set; set &= set - 1) {
    pg_prefetch(node->fields[pg_first_field(set)].pointer);
  }
}

// How many items of a list ahead to fetch.
enum { PG_LOOKAHEAD = 4 };

// Each type but pg_ill_typed follows one of these in memory.
typedef struct {
  const PgNode *wholes; // the first of the types whose newest part it is
  const PgNode *next;   // with the same newest part
  const PgNode *image;  // what the pass whose number is the type's `run` has translated it to
  bool has_twins;       // it holds a binder or a position, so another type may be equal to it
} PgTypeLinks;

static inline PgTypeLinks *pg_links(const PgNode *type) { return (PgTypeLinks *)type - 1; }

static inline bool pg_has_twins(const PgNode *type) {
  return type != &pg_ill_typed && pg_links(type)->has_twins;
}

// A node with its summary, after `prefix` spare bytes.
PgNode *pg_create_node(PgArena *arena, size_t prefix, const PgProduction *production, const PgValue *fields);
const PgNode *pg_intern_type(PgContext *context, const PgProduction *production, const PgValue *fields);

// Whether each path through the fields that see the binders of field `index` uses this one of them once.
bool pg_is_used_once(const PgNode *node, int index, const PgVar *variable);

bool pg_is_carrier(const PgAnnotation *annotation, const PgProduction *production);

// Records the declarations in the fields of a node that the traversal has reached.
void pg_note_declarations(PgBuilder *builder, const PgNode *node);

// Applies `map` to each item of a field. The result is the old field if no item changes.
typedef PgValue PgItemMap(void *data, PgFieldKind kind, PgValue item);
PgValue pg_map_field(PgContext *context, const PgNode *node, int index, PgItemMap *map, void *data);

#endif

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

bool pg_is_carrier(const PgAnnotation *annotation, const PgProduction *production);

// Records the declarations in the fields of a node that the traversal has reached.
void pg_note_declarations(PgBuilder *builder, const PgNode *node);

// Applies `map` to each item of a field. The result is the old field if no item changes.
typedef PgValue PgItemMap(void *data, PgFieldKind kind, PgValue item);
PgValue pg_map_field(PgContext *context, const PgNode *node, int index, PgItemMap *map, void *data);

#endif

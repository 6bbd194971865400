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

bool pg_is_carrier(const PgAnnotation *annotation, const PgProduction *production);

// Applies `map` to each item of a field. The result is the old field if no item changes.
typedef PgValue PgItemMap(void *data, PgFieldKind kind, PgValue item);
PgValue pg_map_field(PgContext *context, const PgNode *node, int index, PgItemMap *map, void *data);

#endif

// What every generated C file starts with.
#ifndef PASSGEN_GENERATED_H
#define PASSGEN_GENERATED_H

// A rule need not use all that it binds, and a pattern that cannot fail leaves its label unused.
#pragma GCC diagnostic ignored "-Wunused-but-set-variable"
#pragma GCC diagnostic ignored "-Wunused-label"
#pragma GCC diagnostic ignored "-Wunused-parameter"
#pragma GCC diagnostic ignored "-Wunused-value"
#pragma GCC diagnostic ignored "-Wunused-variable"
// A node of the wrong language in embedded C must not compile.
#pragma GCC diagnostic error "-Wincompatible-pointer-types"
#pragma GCC diagnostic error "-Wimplicit-function-declaration"
#pragma GCC diagnostic error "-Wreturn-type"

#include <math.h>

#define PG_BUILDS_NODES
#include "passgen/driver.h"
#include "passgen/integer.h"
#include "passgen/text.h"
#include "passgen/tree.h"

// Two operands may change places if neither has an effect, or if one cannot even overflow.
static inline bool pg_may_swap(const PgNode *node) {
  const PgNode *first = node->fields[0].pointer;
  const PgNode *second = node->fields[1].pointer;
  return (first->is_pure && second->is_pure) || first->production->is_constant ||
         first->production->is_variable || second->production->is_constant || second->production->is_variable;
}

static inline const PgNode *pg_fired(PgBuilder *builder, int rule, const PgNode *left, const PgNode *right) {
  builder->firings[rule]++;
  return left->notes ? pg_inherit_notes(builder, left, right) : right;
}

#endif

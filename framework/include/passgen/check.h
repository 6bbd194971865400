// The checker of every language: grammar, scope, linearity, types and annotations.
#ifndef PASSGEN_CHECK_H
#define PASSGEN_CHECK_H

#include "passgen/node.h"

typedef struct PgVerdict {
  const char *problem; // NULL when all is well
  PgPosition position;
} PgVerdict;

PgVerdict pg_check(PgContext *context, const PgLanguage *language, const PgNode *tree);
// The same, for trees that share children of their roots. `seen` remembers those that passed. Only their
// uses of outer variables are checked again, unless the language has changed one of their productions.
PgVerdict pg_check_again(PgContext *context, const PgLanguage *language, const PgNode *tree, PgTable *seen);

// Checks that each node of `after` that should carry the annotation does, and that a node which
// came from `before` still has the same value. `from` and `before` are NULL for the pass that establishes it.
PgVerdict pg_check_annotation(PgContext *context, const PgAnnotation *annotation, const PgLanguage *from,
                              const PgNode *before, const PgLanguage *to, const PgNode *after);

#endif

// Reading trees of any language: visitor, zipper, equality and variables.
#ifndef PASSGEN_TREE_H
#define PASSGEN_TREE_H

#include "passgen/node.h"

// Calls `visit` on each node, parents first. It returns whether to go on to the node's children.
void pg_visit(const PgNode *node, bool (*visit)(const PgNode *node, void *data), void *data);
// The nodes of one category, parents first.
const PgList *pg_descendants(PgContext *context, const PgNode *node, const char *category);
// The same for one of its productions. It skips the subtrees that hold none.
const PgList *pg_descendants_tagged(PgContext *context, const PgNode *node, const char *category,
                                    uint32_t tag);
// The number of nodes, not counting types.
static inline int64_t pg_size(const PgNode *node) { return node->size; }

// Equality up to the names of bound variables. Positions and annotations do not count.
bool pg_equal(const PgNode *left, const PgNode *right);

// Free variables in order of first use. Those in types are included only if `node` is a type.
const PgList *pg_free_variables(PgContext *context, const PgNode *node);
// Asking at every binder of a long chain takes about linear time in all.
int64_t pg_uses(PgContext *context, const PgVar *variable, const PgNode *node);
// The same for a whole tree. It is counted once, and later questions about it take constant time.
int64_t pg_uses_in_tree(PgContext *context, const PgVar *variable, const PgNode *tree);
// The binders that a node exports, and those that one of its fields brings into scope.
const PgList *pg_exports(PgContext *context, const PgNode *node);
void pg_each_binder(const PgNode *node, int field, void (*action)(const PgVar *, void *), void *data);
void pg_each_export(const PgNode *node, void (*action)(const PgVar *, void *), void *data);

// A place in a tree, with the way back to the root. Each move returns NULL where it cannot be made.
typedef struct PgZipper {
  const PgNode *focus;
  const struct PgZipper *parent;
  int field;    // of the parent
  int64_t item; // within that field
} PgZipper;

const PgZipper *pg_zipper(PgContext *context, const PgNode *root);
const PgZipper *pg_zipper_down(PgContext *context, const PgZipper *zipper);
const PgZipper *pg_zipper_right(PgContext *context, const PgZipper *zipper);
const PgZipper *pg_zipper_left(PgContext *context, const PgZipper *zipper);
static inline const PgZipper *pg_zipper_up(const PgZipper *zipper) { return zipper->parent; }

#endif

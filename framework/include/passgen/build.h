// Building nodes. Only generated passes and the headers of declared sources include this, and
// only the driver hands out a builder.
#ifndef PASSGEN_BUILD_H
#define PASSGEN_BUILD_H

#ifndef PG_BUILDS_NODES
#error "only passes and declared sources can build nodes: write a pass, or declare a `source`"
#endif

#include "passgen/node.h"

struct PgBuilder {
  PgContext *context;
  void *state; // the running pass's `state` and `context` variables
  const PgNode *(*rewrite)(PgBuilder *builder, const PgNode *node);
  PgTagSet matched; // pg_tag_bit of each production that the pass changes
  bool translates_types;
  bool reads_definitions;
  bool reads_declarations;
  bool is_bottom_up;    // patterns see rewritten children
  PgTable translated;   // variables, to their translations
  PgTable definitions;  // immutable variables, to their values
  PgTable declarations; // variables, to the nodes that export them in a list that is in its own scope
  PgTable expansions;   // such nodes, to what they have been rewritten to, or to NULL
  uint32_t run;         // a number for this run of the pass
  int revisits;         // how many calls of `rewrite` from rules are open
  const PgNode *root;
  PgTable *globals;     // of the root; NULL until one is asked for
  const PgNode *parent; // of the node being rewritten
  PgTable *settled;     // children of the root that this pass is known to leave alone; may be NULL
  uint64_t *firings;    // by rule
  int range_tests;      // how many `in_range` tests are open
  bool is_out_of_range;
};

PgBuilder pg_builder(PgContext *context);

// Builds a node at the context's position and derives its type.
static inline const PgNode *pg_build(PgBuilder *builder, const PgProduction *production,
                                     const PgValue *fields) {
  return production->build(builder, NULL, fields);
}
// Builds a node that takes the place of `old`, with its position, id and annotations.
static inline const PgNode *pg_rebuild(PgBuilder *builder, const PgNode *old, const PgProduction *production,
                                       const PgValue *fields) {
  return production->build(builder, old, fields);
}
// Builds a value of one of a pass's own `data` types.
const PgDatum *pg_build_data(PgBuilder *builder, uint16_t tag, int field_count, const PgValue *fields);
const PgNode *pg_annotate(PgBuilder *builder, const PgNode *node, const PgAnnotation *annotation,
                          PgValue value);
// Gives the root of a rule's right side the annotations of the left side's value.
const PgNode *pg_inherit_notes(PgBuilder *builder, const PgNode *left, const PgNode *right);

// The default clause: rewrites the children, and reuses the node if nothing changes.
static inline const PgNode *pg_descend(PgBuilder *builder, const PgNode *node, const PgProduction *target) {
  return target->descend(builder, node);
}
const PgNode *pg_rewrite(PgBuilder *builder, const PgNode *node);
const PgVar *pg_rewrite_variable(PgBuilder *builder, const PgVar *variable);
// The value that a variable in scope was defined as, or NULL.
static inline const PgNode *pg_definition(const PgBuilder *builder, const PgVar *variable) {
  return pg_table_get(&builder->definitions, variable);
}
// The value of an immutable variable in scope, or else the node itself.
const PgNode *pg_look_through(PgBuilder *builder, const PgNode *node);

// Replaces free variables by nodes, and gives every binder in a term a fresh variable.
const PgNode *pg_substitute(PgBuilder *builder, const PgNode *node, const PgList *variables,
                            const PgList *replacements);
// The same for uses that are not nodes: replaces free variables by other variables.
const PgNode *pg_rename(PgBuilder *builder, const PgNode *node, const PgList *variables,
                        const PgList *replacements);
// Moves `value` to the uses of `variable`, and leaves all binders as they are.
const PgNode *pg_replace(PgBuilder *builder, const PgNode *node, const PgVar *variable, const PgNode *value);

// The sites of a variable are the nodes of a category that use it in a field, or hold its variable node.
// They come bottom-up, and each may be replaced before the next. It is a fault if a use is left at the end.
typedef struct PgSites PgSites;
PgSites *pg_sites(PgBuilder *builder, const PgNode *tree, const PgVar *variable, const char *category);
const PgNode *pg_next_site(PgSites *sites);
void pg_replace_site(PgSites *sites, const PgNode *image);
const PgNode *pg_without_sites(PgSites *sites);

static inline const PgNode *pg_declaration(const PgBuilder *builder, const PgVar *variable) {
  return pg_table_get(&builder->declarations, variable);
}
// Whether the variable is in scope in every child of the root.
bool pg_is_global(PgBuilder *builder, const PgVar *variable);
// The declarations that `user` needs, directly or through each other. One that exports no typed variable,
// or any variable without a type, is always needed.
const PgList *pg_needed(PgContext *context, const PgList *declarations, const PgNode *user);

// Gives every node of a term the context's position.
const PgNode *pg_relocate(PgBuilder *builder, const PgNode *node);

// The types of a list of nodes or of variables.
const PgList *pg_node_types(PgContext *context, const PgList *nodes);
const PgList *pg_variable_types(PgContext *context, const PgList *variables);

#endif

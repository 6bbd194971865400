// The traversal that every pass shares: default clauses, and the translation of types.
#include "internal.h"

static const PgNode *rewrite_term(PgBuilder *builder, const PgNode *node) {
  const PgNode *parent = builder->parent;
  bool can_settle = builder->settled && parent == builder->root;
  bool is_finished = builder->revisits > 0 && node->run == builder->run;
  if (is_finished || (can_settle && pg_table_get(builder->settled, node))) {
    return node;
  }
  uint64_t questions = builder->context->census_questions;
  PgPosition outer = builder->context->position;
  builder->context->position = node->position;
  builder->parent = node;
  const PgNode *result = builder->rewrite(builder, node);
  builder->parent = parent;
  builder->context->position = outer;
  if (builder->is_bottom_up) {
    ((PgNode *)result)->run = builder->run;
  }
  // An answer about the whole tree may change while this node stays the same.
  if (can_settle && result == node && builder->context->census_questions == questions) {
    pg_table_put(builder->settled, node, node);
  }
  return result;
}

// A declaration is rewritten once, whether a rule asks for it first or the traversal reaches it.
static const PgNode *rewrite_among_declarations(PgBuilder *builder, const PgNode *node) {
  const PgValue *expansion = pg_table_find(&builder->expansions, pg_pointer(node));
  if (expansion && expansion->pointer) {
    return expansion->pointer;
  }
  pg_note_declarations(builder, node);
  const PgNode *result = rewrite_term(builder, node);
  if (expansion) {
    pg_table_put(&builder->expansions, node, result);
  }
  return result;
}

static const PgNode *rewrite_type(PgBuilder *builder, const PgNode *node) {
  if (!builder->translates_types || node == &pg_ill_typed) {
    return node;
  }
  if (node->run != builder->run) {
    const PgNode *image = builder->rewrite(builder, node);
    pg_links(node)->image = image;
    ((PgNode *)node)->run = builder->run;
  }
  return pg_links(node)->image;
}

const PgNode *pg_rewrite_child(PgBuilder *builder, const PgNode *node) {
  if (node->production->is_type) {
    return rewrite_type(builder, node);
  }
  return builder->reads_declarations ? rewrite_among_declarations(builder, node)
                                     : rewrite_term(builder, node);
}

// A bottom-up rule that rewrites its own result need not visit the parts that are finished.
const PgNode *pg_rewrite(PgBuilder *builder, const PgNode *node) {
  bool is_revisit = builder->is_bottom_up && builder->parent;
  builder->revisits += is_revisit;
  const PgNode *result = pg_may_change(builder, node) ? pg_rewrite_child(builder, node) : node;
  builder->revisits -= is_revisit;
  return result;
}

const PgVar *pg_rewrite_variable(PgBuilder *builder, const PgVar *variable) {
  if (!builder->translates_types || !variable->type) {
    return variable;
  }
  const PgNode *type = rewrite_type(builder, variable->type);
  if (type == variable->type) {
    return variable;
  }
  const PgVar *result = pg_table_get(&builder->translated, variable);
  if (!result) {
    result = pg_fresh(builder->context, variable->name, type);
    pg_table_put(&builder->translated, variable, result);
  }
  return result;
}

static inline PgValue rewrite_item(void *builder, PgFieldKind kind, PgValue item) {
  return pg_rewrite_item(builder, kind, item);
}

PgValue pg_rewrite_list(PgBuilder *builder, PgFieldKind kind, PgValue list) {
  bool skips_most = builder->settled && builder->settled->count > 0;
  PgTagSet visited = builder->translates_types ? ~(PgTagSet)0 : builder->matched;
  return pg_map_list(builder->context, kind, list, skips_most ? 0 : visited, rewrite_item, builder);
}

const PgNode *pg_look_through(PgBuilder *builder, const PgNode *node) {
  while (node->production->is_variable) {
    const PgNode *value = pg_table_get(&builder->definitions, node->fields[0].pointer);
    if (!value) {
      break;
    }
    node = value;
  }
  return node;
}

static PgValue relocate_item(void *builder, PgFieldKind kind, PgValue item) {
  return kind == PG_FIELD_NODE ? pg_pointer(pg_relocate(builder, item.pointer)) : item;
}

const PgNode *pg_relocate(PgBuilder *builder, const PgNode *node) {
  if (node->production->is_type) {
    return node;
  }
  PgValue fields[PG_MOST_FIELDS];
  for (int i = 0; i < node->production->field_count; i++) {
    fields[i] = pg_map_field(builder->context, node, i, relocate_item, builder);
  }
  PgNode moved = {.notes = node->notes, .position = builder->context->position, .id = node->id};
  return pg_rebuild(builder, &moved, node->production, fields);
}

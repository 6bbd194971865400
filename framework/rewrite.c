// The traversal that every pass shares: default clauses, and the translation of types.
#include "internal.h"

static inline __attribute__((always_inline)) PgValue map_field(PgContext *context, const PgNode *node,
                                                               int index, PgItemMap *map, void *data) {
  const PgField *field = &node->production->fields[index];
  PgValue old = node->fields[index];
  if (field->arity != PG_LIST) {
    return field->arity == PG_OPTIONAL && !old.pointer ? old : map(data, field->kind, old);
  }
  const PgList *list = old.pointer;
  const PgList *changed = NULL;
  for (int64_t i = 0; i < list->count; i++) {
    if (i + PG_LOOKAHEAD < list->count) {
      pg_prefetch(list->items[i + PG_LOOKAHEAD].pointer);
    }
    PgValue item = map(data, field->kind, list->items[i]);
    if (!changed && item.integer != list->items[i].integer) {
      changed = pg_list(context, list->count, list->items);
    }
    if (changed) {
      ((PgValue *)changed->items)[i] = item;
    }
  }
  return changed ? pg_pointer(changed) : old;
}

PgValue pg_map_field(PgContext *context, const PgNode *node, int index, PgItemMap *map, void *data) {
  return map_field(context, node, index, map, data);
}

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

static inline const PgNode *rewrite_node(PgBuilder *builder, const PgNode *node) {
  if (!builder->translates_types && !(node->contains & builder->matched)) {
    return node;
  }
  return (node->production->is_type     ? rewrite_type
          : builder->reads_declarations ? rewrite_among_declarations
                                        : rewrite_term)(builder, node);
}

// A bottom-up rule that rewrites its own result need not visit the parts that are finished.
const PgNode *pg_rewrite(PgBuilder *builder, const PgNode *node) {
  bool is_revisit = builder->is_bottom_up && builder->parent;
  builder->revisits += is_revisit;
  const PgNode *result = rewrite_node(builder, node);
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
  if (kind == PG_FIELD_NODE) {
    return pg_pointer(rewrite_node(builder, item.pointer));
  }
  return pg_holds_variable(kind) ? pg_pointer(pg_rewrite_variable(builder, item.pointer)) : item;
}

const PgNode *pg_descend(PgBuilder *builder, const PgNode *node, const PgProduction *target) {
  PgValue fields[PG_MOST_FIELDS];
  bool is_same = target == node->production;
  pg_prefetch_children(node);
  uint32_t rewritten = target->node_fields | (builder->translates_types ? target->variable_fields : 0);
  for (int i = 0; i < target->field_count; i++) {
    fields[i] =
        rewritten >> i & 1 ? map_field(builder->context, node, i, rewrite_item, builder) : node->fields[i];
    is_same &= fields[i].integer == node->fields[i].integer;
    if (builder->reads_definitions && target->fields[i].defines) {
      const PgVar *binder = node->fields[pg_first_field(target->fields[i].defines)].pointer;
      pg_table_put(&builder->definitions, binder, (builder->is_bottom_up ? fields : node->fields)[i].pointer);
    }
  }
  return is_same ? node : pg_rebuild(builder, node, target, fields);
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

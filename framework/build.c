// Constructs nodes: summarises their children, and derives their types.
#include "internal.h"

static const PgProduction ill_typed = {
    .name = "<ill typed>", .category = "", .tag = UINT16_MAX, .is_type = true};
const PgNode pg_ill_typed = {.production = &ill_typed, .tag = UINT16_MAX};

PgBuilder pg_builder(PgContext *context) {
  return (PgBuilder){.context = context,
                     .run = ++context->last_id,
                     .translated.arena = &context->arena,
                     .definitions.arena = &context->arena};
}

static size_t size_of_node(const PgProduction *production) {
  return sizeof(PgNode) + (size_t)production->field_count * sizeof(PgValue);
}

static inline bool holds_a_variable(const PgNode *node, int index) {
  PgList items = pg_field_items(node, index);
  if (node->production->fields[index].kind != PG_FIELD_DIMENSION) {
    return items.count > 0;
  }
  bool has_factor = false;
  for (int64_t i = 0; i < items.count; i++) {
    has_factor |= ((const PgDimension *)items.items[i].pointer)->count > 0;
  }
  return has_factor;
}

PgNode *pg_create_node(PgArena *arena, size_t prefix, const PgProduction *production, const PgValue *fields) {
  PgNode *node = (PgNode *)((char *)pg_allocate(arena, prefix + size_of_node(production)) + prefix);
  node->production = production;
#pragma clang loop unroll(disable) vectorize(disable)
  for (int i = 0; i < production->field_count; i++) {
    node->fields[i] = fields[i];
  }
  PgTagSet contains = pg_tag_bit(production->tag);
  uint32_t size = !production->is_type;
  bool is_pure = !production->has_effect;
  bool mentions_variables = false;
  for (uint32_t set = production->node_fields; set; set &= set - 1) {
    PgList children = pg_field_items(node, pg_first_field(set));
    for (int64_t i = 0; i < children.count; i++) {
      const PgNode *child = children.items[i].pointer;
      contains |= child->contains;
      size += child->size;
      mentions_variables |= child->mentions_variables;
      is_pure = is_pure && (child->is_pure || production->fields[pg_first_field(set)].evaluation == PG_LATER);
    }
  }
  for (uint32_t set = production->variable_fields; set && !mentions_variables; set &= set - 1) {
    mentions_variables = holds_a_variable(node, pg_first_field(set));
  }
  node->tag = (uint16_t)production->tag;
  node->contains = contains;
  node->size = size;
  node->is_pure = is_pure;
  node->mentions_variables = mentions_variables;
  return node;
}

const PgNode *pg_rebuild(PgBuilder *builder, const PgNode *old, const PgProduction *production,
                         const PgValue *fields) {
  PgContext *context = builder->context;
  if (production->is_type) {
    return pg_intern_type(context, production, fields);
  }
  PgNode *node = pg_create_node(&context->trees, 0, production, fields);
  node->id = old ? old->id : ++context->last_id;
  node->position = old ? old->position : context->position;
  node->notes = old ? old->notes : NULL;
  node->type = production->derive ? production->derive(builder, node) : NULL;
  return node;
}

const PgNode *pg_build(PgBuilder *builder, const PgProduction *production, const PgValue *fields) {
  return pg_rebuild(builder, NULL, production, fields);
}

const PgDatum *pg_build_data(PgBuilder *builder, uint16_t tag, int field_count, const PgValue *fields) {
  PgDatum *datum =
      pg_allocate(&builder->context->arena, sizeof *datum + (size_t)field_count * sizeof *fields);
  datum->tag = tag;
  for (int i = 0; i < field_count; i++) {
    datum->fields[i] = fields[i];
  }
  return datum;
}

const PgValue *pg_find_note(const PgNode *node, const PgAnnotation *annotation) {
  for (const PgNote *note = node->notes; note; note = note->next) {
    if (note->annotation == annotation) {
      return &note->value;
    }
  }
  return NULL;
}

const PgNode *pg_annotate(PgBuilder *builder, const PgNode *node, const PgAnnotation *annotation,
                          PgValue value) {
  if (node->production->is_type) {
    pg_fault(builder->context, "%s is a type, so it cannot be annotated", node->production->name);
  }
  PgArena *arena = &builder->context->arena;
  PgNote *note = pg_allocate(arena, sizeof *note);
  *note = (PgNote){annotation, value, node->notes};
  size_t size = size_of_node(node->production);
  PgNode *copy = memcpy(pg_allocate(arena, size), node, size);
  copy->notes = note;
  return copy;
}

const PgNode *pg_inherit_notes(PgBuilder *builder, const PgNode *left, const PgNode *right) {
  for (const PgNote *note = left->notes; note; note = note->next) {
    if (note->annotation->is_of_value && pg_is_carrier(note->annotation, right->production) &&
        !pg_find_note(right, note->annotation)) {
      right = pg_annotate(builder, right, note->annotation, note->value);
    }
  }
  return right;
}

const PgList *pg_node_types(PgContext *context, const PgList *nodes) {
  const PgList *types = &pg_empty_list;
  for (int64_t i = 0; i < nodes->count; i++) {
    types = pg_list_push(context, types, pg_pointer(pg_type_or_ill(pg_node(nodes->items[i].pointer)->type)));
  }
  return types;
}

const PgList *pg_variable_types(PgContext *context, const PgList *variables) {
  const PgList *types = &pg_empty_list;
  for (int64_t i = 0; i < variables->count; i++) {
    const PgVar *variable = variables->items[i].pointer;
    types = pg_list_push(context, types, pg_pointer(pg_type_or_ill(variable->type)));
  }
  return types;
}

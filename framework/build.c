// Builders, a pass's own data, and annotations. Nodes themselves are built in passgen/production.h.
#include "internal.h"

static const PgProduction ill_typed = {
    .name = "<ill typed>", .category = "", .tag = UINT16_MAX, .is_type = true};
const PgNode pg_ill_typed = {.production = &ill_typed, .tag = UINT16_MAX};

PgBuilder pg_builder(PgContext *context) {
  return (PgBuilder){.context = context,
                     .run = ++context->last_id,
                     .translated = {.arena = &context->arena, .has_variable_keys = true},
                     .definitions = {.arena = &context->arena, .has_variable_keys = true}};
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
  size_t size = pg_node_bytes(node->production);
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

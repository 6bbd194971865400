// Constructs nodes: summarises their children, interns types and derives the type of the rest.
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

static PgNode *allocate_node(PgArena *arena, int field_count, const PgValue *fields) {
  PgNode *node = pg_allocate(arena, sizeof *node + (size_t)field_count * sizeof *fields);
  for (int i = 0; i < field_count; i++) {
    node->fields[i] = fields[i];
  }
  return node;
}

static inline void summarise_child(PgNode *node, const PgNode *child, PgEvaluation evaluation) {
  node->contains |= child->contains;
  node->size += child->size;
  node->mentions_variables |= child->mentions_variables;
  node->is_pure &= child->is_pure || evaluation == PG_LATER;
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

static PgNode *create_node(PgArena *arena, const PgProduction *production, const PgValue *fields) {
  PgNode *node = allocate_node(arena, production->field_count, fields);
  node->production = production;
  node->tag = (uint16_t)production->tag;
  node->contains = pg_tag_bit(production->tag);
  node->size = !production->is_type;
  node->is_pure = !production->has_effect;
  for (uint32_t set = production->variable_fields; set; set &= set - 1) {
    node->mentions_variables |= holds_a_variable(node, pg_first_field(set));
  }
  for (uint32_t set = production->node_fields; set; set &= set - 1) {
    PgList children = pg_field_items(node, pg_first_field(set));
    for (int64_t i = 0; i < children.count; i++) {
      summarise_child(node, children.items[i].pointer, production->fields[pg_first_field(set)].evaluation);
    }
  }
  return node;
}

typedef struct {
  const PgProduction *production;
  const PgValue *fields;
} TypeKey;

// The parts of a type are interned already, so they compare as words.
static bool is_same_field(const PgField *field, PgValue left, PgValue right) {
  return left.integer == right.integer || (field->arity == PG_LIST && pg_values_equal("*w", left, right));
}

static uint64_t hash_field(uint64_t hash, const PgField *field, PgValue value) {
  PgList items = field->arity == PG_LIST ? *(const PgList *)value.pointer : (PgList){1, &value, NULL};
  for (int64_t i = 0; i < items.count; i++) {
    hash = pg_hash_mix(hash, (uint64_t)items.items[i].integer);
  }
  return hash;
}

static bool is_type(const void *key, const void *wanted) {
  const PgNode *node = key;
  const TypeKey *type = wanted;
  if (node->production != type->production) {
    return false;
  }
  for (int i = 0; i < type->production->field_count; i++) {
    if (!is_same_field(&type->production->fields[i], node->fields[i], type->fields[i])) {
      return false;
    }
  }
  return true;
}

static const void *create_type(PgArena *arena, const void *wanted) {
  const TypeKey *type = wanted;
  return create_node(arena, type->production, type->fields);
}

static const PgNode *intern_type(PgContext *context, const PgProduction *production, const PgValue *fields) {
  static const PgInterner interner = {is_type, create_type};
  uint64_t hash = pg_hash_mix(0, (uintptr_t)production);
  for (int i = 0; i < production->field_count; i++) {
    hash = hash_field(hash, &production->fields[i], fields[i]);
  }
  return pg_table_intern(&context->types, &interner, hash, &(TypeKey){production, fields});
}

const PgNode *pg_rebuild(PgBuilder *builder, const PgNode *old, const PgProduction *production,
                         const PgValue *fields) {
  PgContext *context = builder->context;
  if (production->is_type) {
    return intern_type(context, production, fields);
  }
  PgNode *node = create_node(&context->trees, production, fields);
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
  PgArena *arena = &builder->context->arena;
  PgNote *note = pg_allocate(arena, sizeof *note);
  *note = (PgNote){annotation, value, node->notes};
  PgNode *copy = allocate_node(arena, node->production->field_count, node->fields);
  *copy = *node;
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

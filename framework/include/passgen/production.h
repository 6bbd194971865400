// For generated code only. Each production has its own copy of the operations that most of a compilation
// is spent in. Its descriptor is a constant there, so the C compiler unrolls the loops over its fields.
#ifndef PASSGEN_PRODUCTION_H
#define PASSGEN_PRODUCTION_H

#include "passgen/build.h"

#define PG_TEMPLATE static inline __attribute__((always_inline))

// A scope is a bit mask over fields.
enum { PG_MOST_FIELDS = 32 };

static inline bool pg_holds_variable(PgFieldKind kind) {
  return kind == PG_FIELD_BIND || kind == PG_FIELD_USE || kind == PG_FIELD_VAR;
}

// ---- Building

PG_TEMPLATE bool pg_item_mentions_variables(PgFieldKind kind, PgValue item) {
  if (kind == PG_FIELD_NODE) {
    return pg_node(item.pointer)->mentions_variables;
  }
  return kind == PG_FIELD_DIMENSION ? ((const PgDimension *)item.pointer)->count > 0
                                    : pg_holds_variable(kind);
}

// A node with its summary, after `prefix` spare bytes.
PG_TEMPLATE PgNode *pg_create_node(PgArena *arena, size_t prefix, const PgProduction *production,
                                   const PgValue *fields) {
  PgNode *node = (PgNode *)((char *)pg_allocate(arena, prefix + pg_node_bytes(production)) + prefix);
  PgTagSet contains = pg_tag_bit(production->tag);
  uint32_t size = !production->is_type;
  bool is_pure = !production->has_effect;
  bool mentions_variables = false;
  for (int i = 0; i < production->field_count; i++) {
    const PgField *field = &production->fields[i];
    PgList items = pg_items(field, &fields[i]);
    for (int64_t j = 0; j < items.count; j++) {
      mentions_variables |= pg_item_mentions_variables(field->kind, items.items[j]);
      if (field->kind == PG_FIELD_NODE) {
        const PgNode *child = items.items[j].pointer;
        contains |= child->contains;
        size += child->size;
        is_pure &= child->is_pure || field->evaluation == PG_LATER;
      }
    }
    node->fields[i] = fields[i];
  }
  *node = (PgNode){.production = production,
                   .contains = contains,
                   .size = size,
                   .tag = (uint16_t)production->tag,
                   .is_pure = is_pure,
                   .mentions_variables = mentions_variables};
  return node;
}

// A type is interned through the newest of its parts, which is likely to be in the cache, and through a
// table only if that part is in many types. Each type but pg_ill_typed follows one of these in memory.
typedef struct {
  const PgNode *wholes; // the first of the types whose newest part it is
  const PgNode *next;   // with the same newest part
  const PgNode *image;  // what the pass whose number is the type's `run` has translated it to
  bool has_twins;       // it holds a binder or a position, so another type may be equal to it
} PgTypeLinks;

enum { PG_LONGEST_CHAIN = 4 };

static inline PgTypeLinks *pg_links(const PgNode *type) { return (PgTypeLinks *)type - 1; }

static inline bool pg_has_twins(const PgNode *type) {
  return type != &pg_ill_typed && pg_links(type)->has_twins;
}

// The start of the chain that a type belongs in, or NULL if no part of it is a type or a variable.
PG_TEMPLATE const PgNode **pg_chain_of(const PgProduction *production, const PgValue *fields) {
  const PgNode **chain = NULL;
  uint32_t newest = 0;
  for (int i = 0; i < production->field_count; i++) {
    PgFieldKind kind = production->fields[i].kind;
    PgList parts = pg_items(&production->fields[i], &fields[i]);
    for (int64_t j = 0; j < parts.count && (kind == PG_FIELD_NODE || pg_holds_variable(kind)); j++) {
      const void *part = parts.items[j].pointer;
      uint32_t id = !part ? 0 : kind == PG_FIELD_NODE ? pg_node(part)->id : ((const PgVar *)part)->id;
      if (id > newest) {
        newest = id;
        chain = kind == PG_FIELD_NODE ? &pg_links(part)->wholes : &((PgVar *)part)->wholes;
      }
    }
  }
  return chain;
}

// The parts of a type are interned already, so they compare as words.
PG_TEMPLATE bool pg_has_parts(const PgNode *type, const PgProduction *production, const PgValue *fields) {
  if (type->production != production) {
    return false;
  }
  bool is_same = true;
  for (int i = 0; i < production->field_count; i++) {
    is_same = is_same &&
              (type->fields[i].integer == fields[i].integer ||
               (production->fields[i].arity == PG_LIST && pg_values_equal("*w", type->fields[i], fields[i])));
  }
  return is_same;
}

PG_TEMPLATE const PgNode *pg_create_type(PgContext *context, const PgProduction *production,
                                         const PgValue *fields) {
  PgNode *type = pg_create_node(&context->trees, sizeof(PgTypeLinks), production, fields);
  bool has_twins = false;
  for (int i = 0; i < production->field_count; i++) {
    PgFieldKind kind = production->fields[i].kind;
    PgList parts = pg_items(&production->fields[i], &fields[i]);
    has_twins |= kind == PG_FIELD_BIND || kind == PG_FIELD_POSITION;
    for (int64_t j = 0; j < parts.count && kind == PG_FIELD_NODE; j++) {
      has_twins |= pg_has_twins(parts.items[j].pointer);
    }
  }
  pg_links(type)->has_twins = has_twins;
  type->id = context->last_id; // only its age matters
  return type;
}

const PgNode *pg_intern_in_table(PgContext *context, const PgProduction *production, const PgValue *fields);

PG_TEMPLATE const PgNode *pg_intern_type(PgContext *context, const PgProduction *production,
                                         const PgValue *fields) {
  const PgNode **link = pg_chain_of(production, fields);
  for (int i = 0; link && i < PG_LONGEST_CHAIN; i++) {
    if (!*link) {
      return *link = pg_create_type(context, production, fields);
    }
    if (pg_has_parts(*link, production, fields)) {
      return *link;
    }
    link = &pg_links(*link)->next;
  }
  return pg_intern_in_table(context, production, fields);
}

PG_TEMPLATE const PgNode *pg_build_as(const PgProduction *production, PgBuilder *builder, const PgNode *old,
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

// ---- The default clause

static inline bool pg_may_change(const PgBuilder *builder, const PgNode *node) {
  return builder->translates_types || (node->contains & builder->matched);
}

const PgNode *pg_rewrite_child(PgBuilder *builder, const PgNode *node);
PgValue pg_rewrite_list(PgBuilder *builder, PgFieldKind kind, PgValue list);

PG_TEMPLATE PgValue pg_rewrite_item(PgBuilder *builder, PgFieldKind kind, PgValue item) {
  if (kind != PG_FIELD_NODE) {
    return pg_pointer(pg_rewrite_variable(builder, item.pointer));
  }
  return pg_may_change(builder, item.pointer) ? pg_pointer(pg_rewrite_child(builder, item.pointer)) : item;
}

PG_TEMPLATE PgValue pg_rewrite_field(PgBuilder *builder, const PgField *field, PgValue value) {
  bool is_rewritten =
      field->kind == PG_FIELD_NODE || (pg_holds_variable(field->kind) && builder->translates_types);
  if (!is_rewritten || (field->arity == PG_OPTIONAL && !value.pointer)) {
    return value;
  }
  return field->arity == PG_LIST ? pg_rewrite_list(builder, field->kind, value)
                                 : pg_rewrite_item(builder, field->kind, value);
}

PG_TEMPLATE const PgNode *pg_descend_as(const PgProduction *target, PgBuilder *builder, const PgNode *node) {
  PgValue fields[PG_MOST_FIELDS];
  bool is_same = target == node->production;
  for (int i = 0; i < target->field_count; i++) {
    const PgField *field = &target->fields[i];
    fields[i] = pg_rewrite_field(builder, field, node->fields[i]);
    is_same &= fields[i].integer == node->fields[i].integer;
    if (field->defines && builder->reads_definitions) {
      const PgVar *binder = node->fields[__builtin_ctz(field->defines)].pointer;
      pg_table_put(&builder->definitions, binder, (builder->is_bottom_up ? fields : node->fields)[i].pointer);
    }
  }
  return is_same ? node : target->build(builder, node, target->field_count ? fields : NULL);
}

// ---- Checking

void pg_check_child(PgChecker *checker, const PgNode *node, const char *category);
void pg_check_use(PgChecker *checker, const PgNode *node, const PgVar *variable);
void pg_check_field(PgChecker *checker, const PgNode *node, int index);
// Goes from the binders of one set of fields to those of another.
void pg_change_scope(PgChecker *checker, const PgNode *node, uint32_t from, uint32_t to);

PG_TEMPLATE void pg_check_fields_as(const PgProduction *production, PgChecker *checker, const PgNode *node) {
  uint32_t scope = 0;
  for (int i = 0; i < production->field_count; i++) {
    const PgField *field = &production->fields[i];
    if (!((production->node_fields | production->variable_fields) >> i & 1)) {
      continue;
    }
    if (field->scope != scope) {
      pg_change_scope(checker, node, scope, field->scope);
      scope = field->scope;
    }
    if (field->arity == PG_ONE && field->kind == PG_FIELD_NODE) {
      pg_check_child(checker, node->fields[i].pointer, field->category);
    } else if (field->arity == PG_ONE && field->kind == PG_FIELD_USE) {
      pg_check_use(checker, node, node->fields[i].pointer);
    } else {
      pg_check_field(checker, node, i);
    }
  }
  if (scope) {
    pg_change_scope(checker, node, scope, 0);
  }
}

// Defines the three operations of the production whose descriptor is `name`_PRODUCTION.
#define PG_DEFINE_OPERATIONS(name) \
  static const PgNode *name##_BUILD(PgBuilder *builder, const PgNode *old, const PgValue *fields) { \
    return pg_build_as(&name##_PRODUCTION, builder, old, fields); \
  } \
  static const PgNode *name##_DESCEND(PgBuilder *builder, const PgNode *node) { \
    return pg_descend_as(&name##_PRODUCTION, builder, node); \
  } \
  static void name##_CHECK_FIELDS(PgChecker *checker, const PgNode *node) { \
    pg_check_fields_as(&name##_PRODUCTION, checker, node); \
  }

#define PG_OPERATIONS(name) \
  .build = name##_BUILD, .descend = name##_DESCEND, .check_fields = name##_CHECK_FIELDS

#endif

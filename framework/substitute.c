// Hygienic copying and substitution.
#include "internal.h"

typedef struct {
  PgBuilder *builder;
  PgTable nodes;     // variables, to what replaces their `variable` nodes
  PgTable variables; // variables, to their new names
  PgTable types;     // types already substituted
  bool is_copying;
  const PgVar *replaced; // if it is the only one, and nothing is renamed
  int64_t types_seen;
} Substitution;

enum { FEW_TYPES = 32 };

static const PgNode *substitute(Substitution *substitution, const PgNode *node);

static Substitution begin(PgBuilder *builder, PgArena *scratch, bool is_copying) {
  PgTable empty = {.arena = scratch};
  return (Substitution){builder, empty, empty, empty, is_copying, NULL, 0};
}

static const PgNode *end(Substitution *substitution, const PgNode *result) {
  pg_arena_release(substitution->nodes.arena);
  return result;
}

static const PgVar *renamed(const Substitution *substitution, const PgVar *variable) {
  const PgVar *new_name = pg_table_get(&substitution->variables, variable);
  return new_name ? new_name : variable;
}

// An atom is replaced by a node whose first field is a dimension, or by a variable.
static const PgDimension *substitute_atom(Substitution *substitution, const PgVar *atom) {
  PgContext *context = substitution->builder->context;
  const PgNode *node = pg_table_get(&substitution->nodes, atom);
  if (!node) {
    return pg_dimension_atom(context, renamed(substitution, atom));
  }
  if (node->production->is_variable) {
    return pg_dimension_atom(context, node->fields[0].pointer);
  }
  if (node->production->field_count == 0 || node->production->fields[0].kind != PG_FIELD_DIMENSION) {
    pg_fault(context, "%s is not a dimension, so it cannot replace %s", node->production->name,
             atom->name->text);
  }
  return node->fields[0].pointer;
}

static const PgDimension *substitute_dimension(Substitution *substitution, const PgDimension *dimension) {
  PgContext *context = substitution->builder->context;
  const PgDimension *result = pg_dimension_one(context);
  for (int64_t i = 0; i < dimension->count; i++) {
    PgFactor factor = dimension->factors[i];
    result =
        pg_dimension_multiply(context, result, substitute_atom(substitution, factor.atom), factor.exponent);
  }
  return result;
}

// A use that is a field, not a node of its own, can only become another variable.
static const PgVar *substitute_use(const Substitution *substitution, const PgVar *variable) {
  const PgNode *node = pg_table_get(&substitution->nodes, variable);
  if (node && !node->production->is_variable) {
    pg_fault(substitution->builder->context, "%s cannot replace %s where only a variable can stand",
             node->production->name, variable->name->text);
  }
  return node ? node->fields[0].pointer : renamed(substitution, variable);
}

static inline PgValue substitute_item(void *substitution, PgFieldKind kind, PgValue item) {
  if (kind == PG_FIELD_USE) {
    return pg_pointer(substitute_use(substitution, item.pointer));
  }
  if (kind == PG_FIELD_NODE) {
    return pg_pointer(substitute(substitution, item.pointer));
  }
  if (kind == PG_FIELD_DIMENSION) {
    return pg_pointer(substitute_dimension(substitution, item.pointer));
  }
  return pg_holds_variable(kind) ? pg_pointer(renamed(substitution, item.pointer)) : item;
}

static const PgNode *substitute_fields(Substitution *substitution, const PgNode *node) {
  PgValue fields[PG_MOST_FIELDS];
  bool is_same = true;
  for (int i = 0; i < node->production->field_count; i++) {
    fields[i] = pg_map_field(substitution->builder->context, node, i, substitute_item, substitution);
    is_same &= fields[i].integer == node->fields[i].integer;
  }
  return is_same ? node : pg_rebuild(substitution->builder, node, node->production, fields);
}

static bool has_binder(const PgProduction *production) {
  for (uint32_t set = production->variable_fields; set; set &= set - 1) {
    if (production->fields[pg_first_field(set)].kind == PG_FIELD_BIND) {
      return true;
    }
  }
  return false;
}

static void copy_entries(PgTable *to, const PgTable *from) {
  for (size_t i = 0; i < from->count; i++) {
    pg_table_set(to, from->entries[i].key, from->entries[i].value);
  }
}

// Binders in types need not be unique, so one hides any replacement for its own variable, and is
// renamed if a replacement mentions it.
static void enter_type_binder(const PgVar *binder, void *data) {
  Substitution *inner = data;
  pg_table_put(&inner->nodes, binder, NULL);
  pg_table_put(&inner->variables, binder, NULL);
  for (size_t i = 0; i < inner->nodes.count; i++) {
    const PgNode *replacement = inner->nodes.entries[i].value.pointer;
    if (replacement && pg_uses(inner->builder->context, binder, replacement) > 0) {
      pg_table_put(&inner->variables, binder, pg_fresh(inner->builder->context, binder->name, NULL));
    }
  }
}

static const PgNode *substitute_type(Substitution *substitution, const PgNode *type) {
  if (!has_binder(type->production)) {
    return substitute_fields(substitution, type);
  }
  Substitution inner = begin(substitution->builder, substitution->nodes.arena, false);
  copy_entries(&inner.nodes, &substitution->nodes);
  copy_entries(&inner.variables, &substitution->variables);
  for (int i = 0; i < type->production->field_count; i++) {
    pg_each_binder(type, i, enter_type_binder, &inner);
  }
  return substitute_fields(&inner, type);
}

static const PgNode *substitute(Substitution *substitution, const PgNode *node) {
  if (!node->mentions_variables) {
    return node;
  }
  if (node->production->is_variable) {
    const PgNode *replacement = pg_table_get(&substitution->nodes, node->fields[0].pointer);
    if (replacement) {
      bool needs_copy = substitution->is_copying && !replacement->production->is_type;
      return needs_copy ? pg_substitute(substitution->builder, replacement, &pg_empty_list, &pg_empty_list)
                        : replacement;
    }
  }
  if (!node->production->is_type && substitution->replaced && node->size > PG_LARGE_NODE &&
      pg_uses(substitution->builder->context, substitution->replaced, node) == 0) {
    return node;
  }
  if (!node->production->is_type) {
    return substitute_fields(substitution, node);
  }
  // A large type may share its parts many times over, but most are too small to be worth a table.
  if (++substitution->types_seen <= FEW_TYPES) {
    return substitute_type(substitution, node);
  }
  const PgNode *type = pg_table_get(&substitution->types, node);
  if (!type) {
    type = substitute_type(substitution, node);
    pg_table_put(&substitution->types, node, type);
  }
  return type;
}

static bool freshen_binders(const PgNode *node, void *data) {
  Substitution *substitution = data;
  if (node->production->is_type) {
    return false;
  }
  for (int i = 0; i < node->production->field_count; i++) {
    PgList binders =
        node->production->fields[i].kind == PG_FIELD_BIND ? pg_field_items(node, i) : pg_empty_list;
    for (int64_t j = 0; j < binders.count; j++) {
      const PgVar *old = binders.items[j].pointer;
      pg_table_put(&substitution->variables, old,
                   pg_fresh(substitution->builder->context, old->name, old->type));
    }
  }
  return node->mentions_variables;
}

// Binders are renamed first, because a use or a type may come before the binder it refers to.
static const PgNode *copy(Substitution *substitution, const PgNode *node) {
  size_t given = substitution->variables.count;
  if (!node->production->is_type) {
    pg_visit(node, freshen_binders, substitution);
  }
  for (size_t i = given; i < substitution->variables.count; i++) {
    PgVar *fresh = (PgVar *)substitution->variables.entries[i].value.pointer;
    fresh->type = fresh->type ? substitute(substitution, fresh->type) : NULL;
  }
  return substitute(substitution, node);
}

static void fill(PgContext *context, PgTable *table, const PgList *variables, const PgList *replacements) {
  if (variables->count != replacements->count) {
    pg_fault(context, "%d variables are given %d replacements", (int)variables->count,
             (int)replacements->count);
  }
  for (int64_t i = 0; i < variables->count; i++) {
    pg_table_set(table, variables->items[i], replacements->items[i]);
  }
}

const PgNode *pg_substitute(PgBuilder *builder, const PgNode *node, const PgList *variables,
                            const PgList *replacements) {
  if (!node->mentions_variables ||
      (node->production->is_type && variables->count + replacements->count == 0)) {
    return node;
  }
  PgScratch scratch;
  Substitution substitution = begin(builder, pg_open_scratch(&scratch), true);
  fill(builder->context, &substitution.nodes, variables, replacements);
  return end(&substitution, copy(&substitution, node));
}

const PgNode *pg_rename(PgBuilder *builder, const PgNode *node, const PgList *variables,
                        const PgList *replacements) {
  PgScratch scratch;
  Substitution substitution = begin(builder, pg_open_scratch(&scratch), true);
  fill(builder->context, &substitution.variables, variables, replacements);
  return end(&substitution, copy(&substitution, node));
}

const PgNode *pg_replace(PgBuilder *builder, const PgNode *node, const PgVar *variable, const PgNode *value) {
  PgScratch scratch;
  Substitution substitution = begin(builder, pg_open_scratch(&scratch), false);
  substitution.replaced = variable->type ? variable : NULL;
  pg_table_put(&substitution.nodes, variable, value);
  return end(&substitution, substitute(&substitution, node));
}

// Questions about lists of declarations: what is global, what declares a variable, and what is needed.
#include "internal.h"

static void add_global(const PgVar *variable, void *globals) { pg_table_put(globals, variable, variable); }

bool pg_is_global(PgBuilder *builder, const PgVar *variable) {
  if (!builder->globals) {
    const PgProduction *root = builder->root->production;
    uint32_t scope = root->node_fields ? UINT32_MAX : 0;
    for (uint32_t set = root->node_fields; set; set &= set - 1) {
      scope &= root->fields[pg_first_field(set)].scope;
    }
    builder->globals = pg_table(&builder->context->arena, "v");
    for (; scope; scope &= scope - 1) {
      pg_each_binder(builder->root, pg_first_field(scope), add_global, builder->globals);
    }
  }
  return pg_table_get(builder->globals, variable);
}

typedef struct {
  PgBuilder *builder;
  const PgNode *node;
} Declaration;

static void note_declared(const PgVar *variable, void *data) {
  const Declaration *declaration = data;
  pg_table_put(&declaration->builder->declarations, variable, declaration->node);
}

void pg_note_declarations(PgBuilder *builder, const PgNode *node) {
  builder->declarations.arena = builder->expansions.arena = &builder->context->arena;
  for (uint32_t set = node->production->node_fields; set; set &= set - 1) {
    int field = pg_first_field(set);
    PgList items =
        node->production->fields[field].scope >> field & 1 ? pg_field_items(node, field) : pg_empty_list;
    for (int64_t i = 0; i < items.count; i++) {
      pg_each_export(items.items[i].pointer, note_declared, &(Declaration){builder, items.items[i].pointer});
      if (!pg_table_find(&builder->expansions, items.items[i])) {
        pg_table_put(&builder->expansions, items.items[i].pointer, NULL);
      }
    }
  }
}

typedef struct {
  PgTable declarations; // variables, to the declarations that export them
  PgTable needed;       // declarations, in the order that they were found
  const PgNode *current;
  bool declares_a_type;
} Reach;

static void note_export(const PgVar *variable, void *data) {
  Reach *reach = data;
  reach->declares_a_type |= !variable->type;
  pg_table_put(&reach->declarations, variable, reach->current);
}

static bool need_what_is_used(const PgNode *node, void *data) {
  Reach *reach = data;
  if (!node->mentions_variables || node->production->is_type) {
    return false;
  }
  for (uint32_t set = node->production->variable_fields; set; set &= set - 1) {
    int field = pg_first_field(set);
    PgFieldKind kind = node->production->fields[field].kind;
    PgList variables =
        kind == PG_FIELD_USE || kind == PG_FIELD_VAR ? pg_field_items(node, field) : pg_empty_list;
    for (int64_t i = 0; i < variables.count; i++) {
      const PgNode *declaration = pg_table_get(&reach->declarations, variables.items[i].pointer);
      if (declaration) {
        pg_table_put(&reach->needed, declaration, declaration);
      }
    }
  }
  return true;
}

const PgList *pg_needed(PgContext *context, const PgList *declarations, const PgNode *user) {
  PgScratch scratch;
  PgArena *arena = pg_open_scratch(&scratch);
  Reach reach = {.declarations = {.arena = arena, .has_variable_keys = true}, .needed.arena = arena};
  for (int64_t i = 0; i < declarations->count; i++) {
    size_t known = reach.declarations.count;
    reach.current = declarations->items[i].pointer;
    reach.declares_a_type = false;
    pg_each_export(reach.current, note_export, &reach);
    if (reach.declares_a_type || reach.declarations.count == known) {
      pg_table_put(&reach.needed, reach.current, reach.current);
    }
  }
  pg_visit(user, need_what_is_used, &reach);
  for (size_t i = 0; i < reach.needed.count; i++) {
    pg_visit(reach.needed.entries[i].value.pointer, need_what_is_used, &reach);
  }
  const PgList *kept = &pg_empty_list;
  for (int64_t i = 0; i < declarations->count; i++) {
    if (pg_table_get(&reach.needed, declarations->items[i].pointer)) {
      kept = pg_list_append(context, kept, declarations->items[i]);
    }
  }
  pg_arena_release(arena);
  return kept;
}

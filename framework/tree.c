// The visitor, and the queries about variables that are built on it.
#include "internal.h"

void pg_visit(const PgNode *node, bool (*visit)(const PgNode *node, void *data), void *data) {
  if (!visit(node, data)) {
    return;
  }
  for (int i = 0; i < node->production->field_count; i++) {
    if (node->production->fields[i].kind != PG_FIELD_NODE) {
      continue;
    }
    PgList children = pg_field_items(node, i);
    for (int64_t j = 0; j < children.count; j++) {
      pg_visit(children.items[j].pointer, visit, data);
    }
  }
}

typedef struct {
  PgContext *context;
  const char *category;
  const PgList *found;
} Collection;

static bool collect_node(const PgNode *node, void *data) {
  Collection *collection = data;
  if (strcmp(node->production->category, collection->category) == 0) {
    collection->found = pg_list_append(collection->context, collection->found, pg_pointer(node));
  }
  return true;
}

const PgList *pg_descendants(PgContext *context, const PgNode *node, const char *category) {
  Collection collection = {context, category, &pg_empty_list};
  pg_visit(node, collect_node, &collection);
  return collection.found;
}

static bool count_node(const PgNode *node, void *count) {
  *(int64_t *)count += !node->production->is_type;
  return !node->production->is_type;
}

int64_t pg_size(const PgNode *node) {
  int64_t count = 0;
  pg_visit(node, count_node, &count);
  return count;
}

void pg_each_binder(const PgNode *node, int field, void (*action)(const PgVar *, void *), void *data) {
  PgFieldKind kind = node->production->fields[field].kind;
  PgList items = pg_field_items(node, field);
  for (int64_t i = 0; i < items.count; i++) {
    if (kind == PG_FIELD_BIND) {
      action(items.items[i].pointer, data);
    } else if (kind == PG_FIELD_NODE) {
      pg_each_export(items.items[i].pointer, action, data);
    }
  }
}

void pg_each_export(const PgNode *node, void (*action)(const PgVar *, void *), void *data) {
  for (int i = 0; i < node->production->field_count; i++) {
    if (node->production->fields[i].is_exported) {
      pg_each_binder(node, i, action, data);
    }
  }
}

static void collect_variable(const PgVar *variable, void *data) {
  Collection *collection = data;
  collection->found = pg_list_append(collection->context, collection->found, pg_pointer(variable));
}

const PgList *pg_exports(PgContext *context, const PgNode *node) {
  Collection collection = {context, NULL, &pg_empty_list};
  pg_each_export(node, collect_variable, &collection);
  return collection.found;
}

typedef struct {
  bool enters_types;
  void (*mention)(const PgVar *variable, bool is_binder, void *data);
  void *data;
} Mentions;

static bool report_mentions(const PgNode *node, void *data) {
  const Mentions *mentions = data;
  if (!node->mentions_variables || (node->production->is_type && !mentions->enters_types)) {
    return false;
  }
  for (int i = 0; i < node->production->field_count; i++) {
    PgFieldKind kind = node->production->fields[i].kind;
    PgList items = pg_field_items(node, i);
    for (int64_t j = 0; j < items.count && pg_holds_variable(kind); j++) {
      mentions->mention(items.items[j].pointer, kind == PG_FIELD_BIND, mentions->data);
    }
    for (int64_t j = 0; j < items.count && kind == PG_FIELD_DIMENSION; j++) {
      const PgDimension *dimension = items.items[j].pointer;
      for (int64_t k = 0; k < dimension->count; k++) {
        mentions->mention(dimension->factors[k].atom, false, mentions->data);
      }
    }
  }
  return true;
}

static void record_mention(const PgVar *variable, bool is_binder, void *table) {
  if (is_binder || !pg_table_find(table, pg_pointer(variable))) {
    pg_table_set(table, pg_pointer(variable), pg_integer(is_binder));
  }
}

// Binders are unique, so a variable is free exactly when it is used and not bound inside.
const PgList *pg_free_variables(PgContext *context, const PgNode *node) {
  PgTable is_bound = {.arena = &context->arena};
  pg_visit(node, report_mentions, &(Mentions){node->production->is_type, record_mention, &is_bound});
  const PgList *variables = &pg_empty_list;
  for (size_t i = 0; i < is_bound.count; i++) {
    if (!is_bound.entries[i].value.integer) {
      variables = pg_list_append(context, variables, is_bound.entries[i].key);
    }
  }
  return variables;
}

typedef struct {
  const PgVar *variable;
  int64_t count;
} Tally;

static void tally_use(const PgVar *variable, bool is_binder, void *data) {
  Tally *tally = data;
  tally->count += variable == tally->variable && !is_binder;
}

int64_t pg_count_uses(const PgVar *variable, const PgNode *node) {
  Tally tally = {variable, 0};
  pg_visit(node, report_mentions, &(Mentions){!variable->type, tally_use, &tally});
  return tally.count;
}

// The visitor, and the binders that nodes export.
#include "internal.h"

void pg_visit(const PgNode *node, bool (*visit)(const PgNode *node, void *data), void *data) {
  if (!visit(node, data)) {
    return;
  }
  for (uint32_t set = node->production->node_fields; set; set &= set - 1) {
    PgList children = pg_field_items(node, pg_first_field(set));
    for (int64_t j = 0; j < children.count; j++) {
      pg_prefetch_ahead(&children, j, 0);
      pg_visit(children.items[j].pointer, visit, data);
    }
  }
}

typedef struct {
  PgContext *context;
  const char *category;
  const PgList *found;
  PgTagSet tags; // pg_tag_bit of each production that is wanted
  uint32_t only; // the tag of the one production that is wanted, or ANY_TAG
} Collection;

enum { ANY_TAG = UINT16_MAX };

static bool collect_node(const PgNode *node, void *data) {
  Collection *collection = data;
  if (!(node->contains & collection->tags)) {
    return false;
  }
  const char *category = node->production->category;
  if ((collection->only == ANY_TAG || collection->only == node->tag) && *category == *collection->category &&
      strcmp(category, collection->category) == 0) {
    collection->found = pg_list_push(collection->context, collection->found, pg_pointer(node));
  }
  return true;
}

const PgList *pg_descendants(PgContext *context, const PgNode *node, const char *category) {
  Collection collection = {context, category, &pg_empty_list, ~(PgTagSet)0, ANY_TAG};
  pg_visit(node, collect_node, &collection);
  return collection.found;
}

const PgList *pg_descendants_tagged(PgContext *context, const PgNode *node, const char *category,
                                    uint32_t tag) {
  Collection collection = {context, category, &pg_empty_list, pg_tag_bit(tag), tag};
  pg_visit(node, collect_node, &collection);
  return collection.found;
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
  collection->found = pg_list_push(collection->context, collection->found, pg_pointer(variable));
}

const PgList *pg_exports(PgContext *context, const PgNode *node) {
  Collection collection = {.context = context, .found = &pg_empty_list};
  pg_each_export(node, collect_variable, &collection);
  return collection.found;
}

#include "passgen/tree.h"

static const PgZipper *place(PgContext *context, PgZipper zipper) {
  PgZipper *copy = pg_allocate(&context->arena, sizeof *copy);
  *copy = zipper;
  return copy;
}

static PgList children(const PgNode *node, int field) {
  return node->production->fields[field].kind == PG_FIELD_NODE ? pg_field_items(node, field) : pg_empty_list;
}

static const PgZipper *first_child_from(PgContext *context, const PgZipper *parent, int field, int64_t item) {
  for (; field < parent->focus->production->field_count; field++, item = 0) {
    PgList items = children(parent->focus, field);
    if (item < items.count) {
      return place(context, (PgZipper){items.items[item].pointer, parent, field, item});
    }
  }
  return NULL;
}

const PgZipper *pg_zipper(PgContext *context, const PgNode *root) {
  return place(context, (PgZipper){.focus = root});
}

const PgZipper *pg_zipper_down(PgContext *context, const PgZipper *zipper) {
  return first_child_from(context, zipper, 0, 0);
}

const PgZipper *pg_zipper_right(PgContext *context, const PgZipper *zipper) {
  return zipper->parent ? first_child_from(context, zipper->parent, zipper->field, zipper->item + 1) : NULL;
}

const PgZipper *pg_zipper_left(PgContext *context, const PgZipper *zipper) {
  for (int field = zipper->field; zipper->parent && field >= 0; field--) {
    int64_t end = field == zipper->field ? zipper->item : children(zipper->parent->focus, field).count;
    if (end > 0) {
      return first_child_from(context, zipper->parent, field, end - 1);
    }
  }
  return NULL;
}

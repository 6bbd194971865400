// Free variables and use counts.
#include "internal.h"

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
  for (uint32_t set = node->production->variable_fields; set; set &= set - 1) {
    PgFieldKind kind = node->production->fields[pg_first_field(set)].kind;
    PgList items = pg_field_items(node, pg_first_field(set));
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
  PgScratch scratch;
  PgTable is_bound = {.arena = pg_open_scratch(&scratch)};
  pg_visit(node, report_mentions, &(Mentions){node->production->is_type, record_mention, &is_bound});
  const PgList *variables = &pg_empty_list;
  for (size_t i = 0; i < is_bound.count; i++) {
    if (!is_bound.entries[i].value.integer) {
      variables = pg_list_push(context, variables, is_bound.entries[i].key);
    }
  }
  pg_arena_release(is_bound.arena);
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

typedef struct {
  PgContext *context;
  const PgNode *skipped;
  const PgMap *counts;
} Census;

static void count_use(const PgVar *variable, bool is_binder, void *data) {
  Census *census = data;
  if (!is_binder) {
    const PgValue *count = pg_map_find(census->counts, pg_pointer(variable));
    census->counts = pg_map_put(census->context, census->counts, pg_pointer(variable),
                                pg_integer(count ? count->integer + 1 : 1));
  }
}

static bool count_outside_skipped(const PgNode *node, void *data) {
  Census *census = data;
  if (node == census->skipped) {
    census->skipped = NULL; // the same node may stand elsewhere too
    return false;
  }
  return report_mentions(node, &(Mentions){false, count_use, census});
}

static const PgNode *largest_child(const PgNode *node) {
  const PgNode *largest = NULL;
  for (int i = 0; i < node->production->field_count; i++) {
    PgList children =
        node->production->fields[i].kind == PG_FIELD_NODE ? pg_field_items(node, i) : pg_empty_list;
    for (int64_t j = 0; j < children.count; j++) {
      const PgNode *child = children.items[j].pointer;
      largest = !largest || child->size > largest->size ? child : largest;
    }
  }
  return largest;
}

// A large node keeps its counts, in a map that it shares with its largest child.
static const PgMap *use_counts(PgContext *context, const PgNode *node) {
  const PgMap *counts = pg_table_get(&context->use_counts, node);
  if (!counts) {
    const PgNode *largest = largest_child(node);
    bool is_shared = largest->size > PG_LARGE_NODE;
    Census census = {context, is_shared ? largest : NULL,
                     is_shared ? use_counts(context, largest) : pg_map(context, "w")};
    pg_visit(node, count_outside_skipped, &census);
    counts = census.counts;
    pg_table_put(&context->use_counts, node, counts);
  }
  return counts;
}

int64_t pg_uses(PgContext *context, const PgVar *variable, const PgNode *node) {
  if (node->size > PG_LARGE_NODE && variable->type) {
    const PgValue *count = pg_map_find(use_counts(context, node), pg_pointer(variable));
    return count ? count->integer : 0;
  }
  Tally tally = {variable, 0};
  pg_visit(node, report_mentions, &(Mentions){!variable->type, tally_use, &tally});
  return tally.count;
}

static void count_in_variable(const PgVar *variable, bool is_binder, void *census) {
  PgVar *counted = (PgVar *)variable;
  counted->uses = (counted->census == *(uint32_t *)census ? counted->uses : 0) + !is_binder;
  counted->census = *(uint32_t *)census;
}

int64_t pg_uses_in_tree(PgContext *context, const PgVar *variable, const PgNode *tree) {
  context->census_questions++;
  if (context->counted != tree) {
    context->counted = tree;
    context->census++;
    pg_visit(tree, report_mentions, &(Mentions){false, count_in_variable, &context->census});
  }
  return variable->census == context->census ? variable->uses : 0;
}

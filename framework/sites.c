// Rewrites a tree only on the paths to the uses of one variable.
#include "internal.h"

// A node on such a path. Its children that are on one too come before it.
typedef struct {
  const PgNode *node;
  int field; // where it stands in its parent
  int64_t item;
  int child_count;
  bool is_site;
} Step;

struct PgSites {
  PgBuilder *builder;
  const PgVar *variable;
  const char *category;
  PgPosition position; // of the rule
  PgArena arena;
  Step *steps;
  int64_t count;
  int64_t capacity;
  int64_t next;     // the first step not yet taken
  int64_t finished; // how many of the first steps hold a result that waits for its parent
};

static bool uses_directly(const PgNode *node, const PgVar *variable) {
  bool uses = false;
  for (uint32_t set = node->production->variable_fields; set; set &= set - 1) {
    int field = pg_first_field(set);
    PgList items =
        node->production->fields[field].kind == PG_FIELD_USE ? pg_field_items(node, field) : pg_empty_list;
    for (int64_t i = 0; i < items.count; i++) {
      uses |= items.items[i].pointer == variable;
    }
  }
  return uses;
}

static void add_step(PgSites *sites, Step step) {
  if (sites->count == sites->capacity) {
    sites->capacity = 2 * sites->capacity + 16;
    Step *room = pg_allocate(&sites->arena, (size_t)sites->capacity * sizeof step);
    sites->steps = sites->count ? memcpy(room, sites->steps, (size_t)sites->count * sizeof step) : room;
  }
  sites->steps[sites->count++] = step;
}

static bool find_paths(PgSites *sites, Step step) {
  const PgNode *node = step.node;
  if (!node->mentions_variables || node->production->is_type ||
      (node->size > PG_LARGE_NODE && pg_uses(sites->builder->context, sites->variable, node) == 0)) {
    return false;
  }
  step.is_site = uses_directly(node, sites->variable);
  for (uint32_t set = node->production->node_fields; set; set &= set - 1) {
    PgList children = pg_field_items(node, pg_first_field(set));
    for (int64_t i = 0; i < children.count; i++) {
      const PgNode *child = children.items[i].pointer;
      if (find_paths(sites, (Step){.node = child, .field = pg_first_field(set), .item = i})) {
        step.child_count++;
        step.is_site |= child->production->is_variable;
      }
    }
  }
  if (step.is_site || step.child_count > 0) {
    add_step(sites, step);
  }
  return step.is_site || step.child_count > 0;
}

PgSites *pg_sites(PgBuilder *builder, const PgNode *tree, const PgVar *variable, const char *category) {
  PgSites *sites = pg_allocate(&builder->context->arena, sizeof *sites);
  *sites = (PgSites){
      .builder = builder, .variable = variable, .category = category, .position = builder->context->position};
  if (!find_paths(sites, (Step){.node = tree})) {
    add_step(sites, (Step){.node = tree});
  }
  return sites;
}

static const PgNode *with_children(PgBuilder *builder, const PgNode *node, const Step *children, int count) {
  PgValue fields[PG_MOST_FIELDS];
  memcpy(fields, node->fields, (size_t)node->production->field_count * sizeof *fields);
  for (const Step *child = children; child < children + count; child++) {
    PgValue *field = &fields[child->field];
    if (node->production->fields[child->field].arity == PG_LIST) {
      const PgList *list = field->pointer;
      if (list == node->fields[child->field].pointer) {
        list = field->pointer = pg_list(builder->context, list->count, list->items);
      }
      field = (PgValue *)&list->items[child->item];
    }
    field->pointer = child->node;
  }
  return count > 0 ? pg_rebuild(builder, node, node->production, fields) : node;
}

const PgNode *pg_next_site(PgSites *sites) {
  while (sites->next < sites->count) {
    Step step = sites->steps[sites->next++];
    sites->finished -= step.child_count;
    step.node = with_children(sites->builder, step.node, sites->steps + sites->finished, step.child_count);
    sites->steps[sites->finished++] = step;
    if (step.is_site && strcmp(step.node->production->category, sites->category) == 0) {
      sites->builder->context->position = step.node->position;
      return step.node;
    }
  }
  return NULL;
}

void pg_replace_site(PgSites *sites, const PgNode *image) {
  Step *site = &sites->steps[sites->finished - 1];
  site->node = site->node->notes ? pg_inherit_notes(sites->builder, site->node, image) : image;
}

const PgNode *pg_without_sites(PgSites *sites) {
  PgContext *context = sites->builder->context;
  const PgNode *tree = sites->steps[0].node;
  context->position = sites->position;
  pg_arena_release(&sites->arena);
  if (pg_uses(context, sites->variable, tree) > 0) {
    pg_fault(context, "`eliminate` leaves a use of %s", sites->variable->name->text);
  }
  return tree;
}

// Compares an annotation on the two sides of an edge.
#include "driver_state.h"
#include "internal.h"
#include "passgen/check.h"

typedef struct {
  PgContext *context;
  const PgAnnotation *annotation;
  PgTagSet carriers; // in either language
  PgTable before;    // (node id, value) pairs
  PgTable ids;       // the ids of nodes that had a value
  PgVerdict verdict;
} Comparison;

static PgValue pair(const Comparison *comparison, const PgNode *node, PgValue value) {
  return pg_pointer(pg_list(comparison->context, 2, (PgValue[]){pg_integer(node->id), value}));
}

static bool remember(const PgNode *node, void *data) {
  Comparison *comparison = data;
  if (!(node->contains & comparison->carriers)) {
    return false;
  }
  const PgValue *value = pg_find_note(node, comparison->annotation);
  if (value) {
    pg_table_set(&comparison->ids, pg_integer(node->id), pg_integer(1));
    pg_table_set(&comparison->before, pair(comparison, node, *value), pg_integer(1));
  }
  return !node->production->is_type;
}

bool pg_is_carrier(const PgAnnotation *annotation, const PgProduction *production) {
  for (const char *const *name = annotation->carriers; *name; name++) {
    if (strcmp(*name, production->name) == 0 || strcmp(*name, production->category) == 0) {
      return true;
    }
  }
  return false;
}

static PgTagSet carriers_in(const PgLanguage *language, const PgAnnotation *annotation) {
  PgTagSet carriers = 0;
  for (uint32_t tag = 0; language && tag < language->tag_count; tag++) {
    if (language->productions[tag] && pg_is_carrier(annotation, language->productions[tag])) {
      carriers |= pg_tag_bit(tag);
    }
  }
  return carriers;
}

typedef struct {
  const PgAnnotation *annotation;
  PgTagSet carriers;
  bool is_found;
} Search;

static bool look_for_note(const PgNode *node, void *data) {
  Search *search = data;
  search->is_found |= node->notes && pg_find_note(node, search->annotation);
  return !search->is_found && (node->contains & search->carriers);
}

bool pg_is_annotated(const PgLanguage *language, const PgAnnotation *annotation, const PgNode *tree) {
  Search search = {.annotation = annotation, .carriers = carriers_in(language, annotation)};
  pg_visit(tree, look_for_note, &search);
  return search.is_found;
}

static bool compare(const PgNode *node, void *data) {
  Comparison *comparison = data;
  if (node->production->is_type || comparison->verdict.problem || !(node->contains & comparison->carriers)) {
    return false;
  }
  if (!(pg_tag_bit(node->tag) & comparison->carriers)) {
    return true;
  }
  const PgAnnotation *annotation = comparison->annotation;
  const PgValue *value = pg_find_note(node, annotation);
  const char *problem = NULL;
  if (pg_table_find(&comparison->ids, pg_integer(node->id))) {
    if (!value || !pg_table_find(&comparison->before, pair(comparison, node, *value))) {
      problem = value ? "has a changed" : "has lost its";
    }
  } else if (!value && !annotation->has_default && pg_is_carrier(annotation, node->production)) {
    problem = "has no";
  }
  if (problem) {
    PgBuffer message = {.arena = &comparison->context->arena};
    pg_printf(&message, "%s %s %s annotation", node->production->name, problem, annotation->field.name);
    comparison->verdict = (PgVerdict){message.text, node->position};
  }
  return true;
}

PgVerdict pg_check_annotation(PgContext *context, const PgAnnotation *annotation, const PgLanguage *from,
                              const PgNode *before, const PgLanguage *to, const PgNode *after) {
  Comparison comparison = {
      .context = context,
      .annotation = annotation,
      .carriers = carriers_in(from, annotation) | carriers_in(to, annotation),
      .before = {.arena = &context->arena, .shape = annotation->field.arity == PG_LIST ? "(w*w)" : "(ww)"},
      .ids = {.arena = &context->arena},
  };
  if (before) {
    pg_visit(before, remember, &comparison);
  }
  pg_visit(after, compare, &comparison);
  return comparison.verdict;
}

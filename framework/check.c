// Checks a tree against its language's grammar, binding structure and typing rules.
#include "passgen/check.h"

#include "internal.h"
#include "passgen/text.h"

// What is remembered of a child of the root that has passed. Each variable that it binds has this as its
// home.
typedef struct PgSummary {
  const PgLanguage *language;
  const PgList *outer_uses;
  uint32_t id;
  uint32_t check; // the latest run of the checker that met it
  bool is_stale;  // one of its variables has since been bound elsewhere
} Summary;

typedef struct {
  PgBuilder builder;
  const PgNode *root;
  PgTable *seen;    // children of the root, to their summaries; may be NULL
  Summary *rest;    // stands for the root and its small children
  Summary *summary; // of the child being checked, or `rest`
  const PgLanguage *language;
  PgTagSet removed;          // pg_tag_bit of each production that the language has lost
  const PgLanguage *earlier; // in which some child has passed
  PgTagSet changed;          // and the productions of it that this language lacks
  int64_t local_uses;        // so far, of variables that the root does not bind
  PgVerdict verdict;
} Checker;

// A smaller child is as quick to check as to look up.
enum { SMALLEST_SUMMARISED = 6 };

static void check_node(Checker *checker, const PgNode *node, const char *category);

PG_PRINTF(2, 3) static void fail(Checker *checker, const char *format, ...) {
  if (checker->verdict.problem) {
    return;
  }
  PgBuffer message = {.arena = &checker->builder.context->arena};
  va_list arguments;
  va_start(arguments, format);
  pg_vprintf(&message, format, arguments);
  va_end(arguments);
  checker->verdict = (PgVerdict){message.text, checker->builder.context->position};
}

// What the checker knows of a variable is kept in the variable, since a table would cost most of the time.
static inline PgVar *tracked(const Checker *checker, const PgVar *variable) {
  PgVar *own = (PgVar *)variable;
  if (own->check != checker->builder.run) {
    own->check = checker->builder.run;
    own->depth = 0;
    own->is_of_root = false;
  }
  return own;
}

static void open_scope(const PgVar *variable, void *checker) { tracked(checker, variable)->depth++; }

static void open_scope_of_root(const PgVar *variable, void *checker) {
  open_scope(variable, checker);
  ((PgVar *)variable)->is_of_root = true;
}

static void close_scope(const PgVar *variable, void *checker) { tracked(checker, variable)->depth--; }

// Goes from the binders of one set of fields to those of another.
static void change_scope(Checker *checker, const PgNode *node, uint32_t from, uint32_t to) {
  for (uint32_t set = from ^ to; set; set &= set - 1) {
    int field = pg_first_field(set);
    bool is_opened = to >> field & 1;
    pg_each_binder(node, field,
                   !is_opened              ? close_scope
                   : node == checker->root ? open_scope_of_root
                                           : open_scope,
                   checker);
  }
}

static inline void check_use(Checker *checker, const PgNode *node, const PgVar *variable) {
  // Types in a language that does not carry them may still be under inference.
  if (!checker->language->carries_type && node->production->is_type) {
    return;
  }
  const PgVar *own = tracked(checker, variable);
  checker->local_uses += !own->is_of_root;
  if (own->is_of_root && checker->summary != checker->rest) {
    checker->summary->outer_uses =
        pg_list_push(checker->builder.context, checker->summary->outer_uses, pg_pointer(variable));
  }
  if (own->depth == 0) {
    fail(checker, "%s uses %s outside its scope", node->production->name, variable->name->text);
  }
}

static inline void check_binder(Checker *checker, const PgNode *node, const PgVar *variable) {
  if (node->production->is_type) {
    return;
  }
  if (variable->home && variable->home->check == checker->builder.run) {
    fail(checker, "%s binds %s, which is bound elsewhere too", node->production->name, variable->name->text);
  }
  if (variable->home) {
    variable->home->is_stale = true;
  }
  ((PgVar *)variable)->home = checker->summary;
}

static Summary *new_summary(Checker *checker) {
  PgContext *context = checker->builder.context;
  Summary *summary = pg_allocate(&context->arena, sizeof *summary);
  *summary = (Summary){checker->language, &pg_empty_list, ++context->last_id, checker->builder.run, false};
  return summary;
}

static PgTagSet lost_productions(const PgLanguage *from, const PgLanguage *to) {
  PgTagSet lost = 0;
  for (uint32_t tag = 0; tag < from->tag_count; tag++) {
    bool is_kept = tag < to->tag_count && to->productions[tag] == from->productions[tag];
    lost |= is_kept || !from->productions[tag] ? 0 : pg_tag_bit(tag);
  }
  return lost;
}

static bool still_holds(Checker *checker, const Summary *summary, const PgNode *child) {
  if (summary->language != checker->earlier) {
    checker->earlier = summary->language;
    checker->changed = lost_productions(summary->language, checker->language);
  }
  return !summary->is_stale && summary->check != checker->builder.run &&
         !(child->contains & checker->changed) &&
         summary->language->carries_type == checker->language->carries_type;
}

static inline bool is_in_category(const PgNode *node, const char *category) {
  return node->production->category == category || strcmp(node->production->category, category) == 0;
}

static void check_child_of_root(Checker *checker, const PgNode *child, const char *category) {
  if (child->size < SMALLEST_SUMMARISED) {
    check_node(checker, child, category);
    return;
  }
  Summary *summary = (Summary *)pg_table_get(checker->seen, child);
  if (summary && still_holds(checker, summary, child) && is_in_category(child, category)) {
    summary->check = checker->builder.run;
    summary->language = checker->language;
    for (int64_t i = 0; i < summary->outer_uses->count; i++) {
      check_use(checker, child, summary->outer_uses->items[i].pointer);
    }
    return;
  }
  checker->summary = new_summary(checker);
  check_node(checker, child, category);
  pg_table_put(checker->seen, child, checker->verdict.problem ? NULL : checker->summary);
  checker->summary = checker->rest;
}

static inline void check_item(Checker *checker, const PgNode *node, const PgField *field, PgValue item) {
  if (field->kind == PG_FIELD_NODE && node == checker->root && checker->seen) {
    check_child_of_root(checker, item.pointer, field->category);
  } else if (field->kind == PG_FIELD_NODE) {
    check_node(checker, item.pointer, field->category);
  } else if (field->kind == PG_FIELD_USE) {
    check_use(checker, node, item.pointer);
  } else if (field->kind == PG_FIELD_BIND) {
    check_binder(checker, node, item.pointer);
  } else if (field->kind == PG_FIELD_DIMENSION) {
    const PgDimension *dimension = item.pointer;
    for (int64_t i = 0; i < dimension->count; i++) {
      check_use(checker, node, dimension->factors[i].atom);
    }
  }
}

static void check_items(Checker *checker, const PgNode *node, int index) {
  const PgField *field = &node->production->fields[index];
  PgList items = pg_field_items(node, index);
  for (int64_t i = 0; i < items.count; i++) {
    if (i + PG_LOOKAHEAD < items.count) {
      pg_prefetch(items.items[i + PG_LOOKAHEAD].pointer);
    }
    check_item(checker, node, field, items.items[i]);
    if (field->is_sequential) {
      pg_each_export(items.items[i].pointer, node == checker->root ? open_scope_of_root : open_scope,
                     checker);
    }
  }
  if (field->is_sequential) {
    pg_each_binder(node, index, close_scope, checker);
  }
}

static void check_linear(Checker *checker, const PgNode *node, int index) {
  PgList binders = pg_field_items(node, index);
  for (int64_t i = 0; i < binders.count; i++) {
    const PgVar *variable = binders.items[i].pointer;
    if (!pg_is_used_once(node, index, variable)) {
      fail(checker, "%s is linear, but is not used exactly once on every path", variable->name->text);
    }
  }
}

static void describe_operand_types(PgContext *context, PgBuffer *out, const PgNode *node) {
  for (int i = 0; i < node->production->field_count; i++) {
    const PgField *field = &node->production->fields[i];
    PgList items = pg_field_items(node, i);
    for (int64_t j = 0; j < items.count; j++) {
      const void *item = items.items[j].pointer;
      const PgNode *type = pg_holds_variable(field->kind) ? ((const PgVar *)item)->type
                           : field->kind == PG_FIELD_NODE ? pg_node(item)->type
                                                          : NULL;
      if (type) {
        pg_printf(out, "\n%s has type %s", field->name, pg_show(context, type)->text);
      }
    }
  }
}

static void check_type(Checker *checker, const PgNode *node) {
  PgContext *context = checker->builder.context;
  const char *premise = node->production->check(&checker->builder, node);
  if (premise) {
    PgBuffer types = {.arena = &context->arena};
    describe_operand_types(context, &types, node);
    fail(checker, "%s breaks its typing rule at `%s`%s", node->production->name, premise,
         pg_buffer_text(&types));
  } else if (node->production->derive &&
             !pg_equal(pg_type_or_ill(node->type), node->production->derive(&checker->builder, node))) {
    fail(checker, "%s carries a type that its typing rule does not give", node->production->name);
  }
}

static inline void check_fields(Checker *checker, const PgNode *node) {
  const PgProduction *production = node->production;
  uint32_t scope = 0;
  pg_prefetch_children(node);
  for (uint32_t set = production->node_fields | production->variable_fields; set && !checker->verdict.problem;
       set &= set - 1) {
    int index = pg_first_field(set);
    const PgField *field = &production->fields[index];
    if (field->scope != scope) {
      change_scope(checker, node, scope, field->scope);
      scope = field->scope;
    }
    if (field->arity == PG_ONE) {
      check_item(checker, node, field, node->fields[index]);
    } else {
      check_items(checker, node, index);
    }
    if (field->is_linear) {
      check_linear(checker, node, index);
    }
  }
  if (scope && node != checker->root) {
    change_scope(checker, node, scope, 0);
  }
}

// Whether an earlier check has left nothing to find below this node.
static inline bool is_known(const Checker *checker, const PgNode *node) {
  bool is_type = node->production->is_type;
  if (is_type && node->run == checker->summary->id) {
    return true;
  }
  bool has_scopes = node->mentions_variables && (checker->language->carries_type || !is_type);
  return !has_scopes && node->has_checked_grammar &&
         (node->has_checked_types || !checker->language->carries_type) &&
         !(node->contains & checker->removed);
}

static void check_below(Checker *checker, const PgNode *node) {
  PgContext *context = checker->builder.context;
  PgPosition outer = context->position;
  int64_t local_uses = checker->local_uses;
  context->position = node->position ? node->position : outer;
  check_fields(checker, node);
  bool needs_types = checker->language->carries_type && !node->has_checked_types;
  if (!checker->verdict.problem && needs_types && node->production->check) {
    check_type(checker, node);
  }
  if (!checker->verdict.problem && (needs_types || !node->has_checked_grammar)) {
    ((PgNode *)node)->has_checked_grammar = true;
    ((PgNode *)node)->has_checked_types |= needs_types;
  }
  // A type that uses only the root's variables is good anywhere in this child of the root.
  if (node->production->is_type && checker->local_uses == local_uses && checker->summary != checker->rest) {
    ((PgNode *)node)->run = checker->summary->id;
  }
  context->position = outer;
}

static void check_node(Checker *checker, const PgNode *node, const char *category) {
  const PgLanguage *language = checker->language;
  if (node->tag >= language->tag_count || language->productions[node->tag] != node->production ||
      !is_in_category(node, category)) {
    PgContext *context = checker->builder.context;
    context->position = node->position ? node->position : context->position;
    fail(checker, "%s is not one of %s's %s productions", node->production->name, language->name, category);
  } else if (!is_known(checker, node)) {
    check_below(checker, node);
  }
}

PgVerdict pg_check(PgContext *context, const PgLanguage *language, const PgNode *tree) {
  return pg_check_again(context, language, tree, NULL);
}

PgVerdict pg_check_again(PgContext *context, const PgLanguage *language, const PgNode *tree, PgTable *seen) {
  Checker checker = {.builder = pg_builder(context), .root = tree, .seen = seen, .language = language};
  for (uint32_t tag = 0; tag < language->tag_count; tag++) {
    checker.removed |= language->productions[tag] ? 0 : pg_tag_bit(tag);
  }
  checker.summary = checker.rest = new_summary(&checker);
  check_node(&checker, tree, language->root);
  return (PgVerdict){checker.verdict.problem, checker.verdict.position};
}

// Checks a tree against its language's grammar, binding structure and typing rules.
#include "passgen/check.h"

#include "internal.h"
#include "passgen/text.h"

// How a child of the root depends on the rest of the tree.
typedef struct {
  const PgList *binders;
  const PgList *outer_uses;
} Summary;

typedef struct {
  PgBuilder builder;
  const PgNode *root;
  PgTable *seen;    // children of the root, to their summaries; may be NULL
  Summary *summary; // of the child being checked, or NULL
  const PgLanguage *language;
  PgTagSet removed; // pg_tag_bit of each production that the language has lost
  PgVerdict verdict;
} Checker;

enum { UNEVEN = -1 };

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
    own->is_bound = own->is_of_root = false;
  }
  return own;
}

static void open_scope(const PgVar *variable, void *data) {
  Checker *checker = data;
  PgVar *own = tracked(checker, variable);
  own->is_of_root |= checker->seen && !checker->summary;
  own->depth++;
}

static void close_scope(const PgVar *variable, void *checker) { tracked(checker, variable)->depth--; }

static inline void each_visible_binder(Checker *checker, const PgNode *node, uint32_t scope,
                                       void (*action)(const PgVar *, void *)) {
  for (; scope; scope &= scope - 1) {
    pg_each_binder(node, pg_first_field(scope), action, checker);
  }
}

static inline void check_use(Checker *checker, const PgNode *node, const PgVar *variable) {
  // Types in a language that does not carry them may still be under inference.
  if (!checker->language->carries_type && node->production->is_type) {
    return;
  }
  const PgVar *own = tracked(checker, variable);
  if (checker->summary && own->is_of_root) {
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
  PgVar *own = tracked(checker, variable);
  if (own->is_bound) {
    fail(checker, "%s binds %s, which is bound elsewhere too", node->production->name, variable->name->text);
  }
  own->is_bound = true;
  if (checker->summary) {
    checker->summary->binders =
        pg_list_push(checker->builder.context, checker->summary->binders, pg_pointer(variable));
  }
}

static void check_child_of_root(Checker *checker, const PgNode *child, const char *category) {
  const Summary *known = pg_table_get(checker->seen, child);
  if (!known) {
    Summary *summary = pg_allocate(checker->seen->arena, sizeof *summary);
    *summary = (Summary){&pg_empty_list, &pg_empty_list};
    checker->summary = summary;
    check_node(checker, child, category);
    checker->summary = NULL;
    pg_table_put(checker->seen, child, checker->verdict.problem ? NULL : summary);
    return;
  }
  for (int64_t i = 0; i < known->binders->count; i++) {
    check_binder(checker, child, known->binders->items[i].pointer);
  }
  for (int64_t i = 0; i < known->outer_uses->count; i++) {
    check_use(checker, child, known->outer_uses->items[i].pointer);
  }
}

static void check_item(Checker *checker, const PgNode *node, const PgField *field, PgValue item) {
  if (field->kind == PG_FIELD_NODE) {
    (checker->seen && node == checker->root ? check_child_of_root : check_node)(checker, item.pointer,
                                                                                field->category);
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

static void check_field(Checker *checker, const PgNode *node, int index) {
  const PgField *field = &node->production->fields[index];
  PgList items = pg_field_items(node, index);
  each_visible_binder(checker, node, field->scope, open_scope);
  for (int64_t i = 0; i < items.count; i++) {
    check_item(checker, node, field, items.items[i]);
    if (field->is_sequential) {
      pg_each_export(items.items[i].pointer, open_scope, checker);
    }
  }
  if (field->is_sequential) {
    pg_each_binder(node, index, close_scope, checker);
  }
  each_visible_binder(checker, node, field->scope, close_scope);
}

// How often every path through the node uses the variable, or UNEVEN if paths differ.
static int64_t uses_on_each_path(const PgNode *node, const PgVar *variable) {
  int64_t always = 0;
  int64_t per_alternative = 0;
  int64_t alternatives = 0;
  for (int i = 0; i < node->production->field_count && node->mentions_variables; i++) {
    const PgField *field = &node->production->fields[i];
    PgList items = pg_field_items(node, i);
    for (int64_t j = 0; j < items.count; j++) {
      const void *item = items.items[j].pointer;
      int64_t uses = field->kind == PG_FIELD_NODE ? uses_on_each_path(item, variable)
                                                  : field->kind == PG_FIELD_USE && item == variable;
      bool disagrees = field->evaluation == PG_MAYBE && alternatives++ > 0 && uses != per_alternative;
      if (uses == UNEVEN || disagrees || (field->evaluation == PG_LATER && uses > 0)) {
        return UNEVEN;
      }
      if (field->evaluation == PG_MAYBE) {
        per_alternative = uses;
      } else {
        always += uses;
      }
    }
  }
  // A lone `maybe` field can be skipped, unless it is the only item of a list of alternatives.
  for (int i = 0; i < node->production->field_count && alternatives == 1 && per_alternative > 0; i++) {
    if (node->production->fields[i].evaluation == PG_MAYBE && node->production->fields[i].arity != PG_LIST) {
      return UNEVEN;
    }
  }
  return always + per_alternative;
}

static void check_linear(Checker *checker, const PgNode *node, int index) {
  PgList binders = pg_field_items(node, index);
  for (int64_t i = 0; i < binders.count; i++) {
    const PgVar *variable = binders.items[i].pointer;
    bool is_once = true;
    int64_t total = 0;
    for (int j = 0; j < node->production->field_count; j++) {
      const PgField *field = &node->production->fields[j];
      PgList bodies =
          field->scope >> index & 1 && field->kind == PG_FIELD_NODE ? pg_field_items(node, j) : pg_empty_list;
      for (int64_t k = 0; k < bodies.count; k++) {
        int64_t uses = uses_on_each_path(bodies.items[k].pointer, variable);
        is_once &= uses != UNEVEN;
        total += uses;
      }
    }
    if (!is_once || total != 1) {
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

static void check_node(Checker *checker, const PgNode *node, const char *category) {
  PgContext *context = checker->builder.context;
  const PgProduction *production = node->production;
  const PgLanguage *language = checker->language;
  PgPosition outer = context->position;
  context->position = node->position ? node->position : outer;
  if (node->tag >= language->tag_count || language->productions[node->tag] != production ||
      (production->category != category && strcmp(production->category, category) != 0)) {
    fail(checker, "%s is not one of %s's %s productions", production->name, language->name, category);
  }
  bool needs_types = language->carries_type && !node->has_checked_types;
  bool is_known = node->has_checked_grammar && !needs_types && !node->mentions_variables &&
                  !(node->contains & checker->removed);
  uint32_t unchecked = is_known ? 0 : production->node_fields | production->variable_fields;
  for (; unchecked && !checker->verdict.problem; unchecked &= unchecked - 1) {
    int i = pg_first_field(unchecked);
    check_field(checker, node, i);
    if (production->fields[i].is_linear) {
      check_linear(checker, node, i);
    }
  }
  if (!checker->verdict.problem && needs_types && production->check) {
    check_type(checker, node);
  }
  if (!checker->verdict.problem && (needs_types || !node->has_checked_grammar)) {
    ((PgNode *)node)->has_checked_grammar = true;
    ((PgNode *)node)->has_checked_types |= needs_types;
  }
  context->position = outer;
}

PgVerdict pg_check(PgContext *context, const PgLanguage *language, const PgNode *tree) {
  return pg_check_again(context, language, tree, NULL);
}

PgVerdict pg_check_again(PgContext *context, const PgLanguage *language, const PgNode *tree, PgTable *seen) {
  Checker checker = {.builder = pg_builder(context), .root = tree, .seen = seen, .language = language};
  for (uint32_t tag = 0; tag < language->tag_count; tag++) {
    checker.removed |= language->productions[tag] ? 0 : pg_tag_bit(tag);
  }
  check_node(&checker, tree, language->root);
  return (PgVerdict){checker.verdict.problem, checker.verdict.position};
}

// Checks a tree against its language's grammar, binding structure and typing rules.
#include "checker.h"
#include "passgen/text.h"

PG_PRINTF(2, 3) static void fail(PgChecker *checker, const char *format, ...) {
  if (checker->verdict.problem) {
    return;
  }
  va_list arguments;
  va_start(arguments, format);
  const char *message = pg_vformat(&checker->builder.context->arena, format, arguments);
  va_end(arguments);
  checker->verdict = (PgVerdict){message, checker->builder.context->position};
}

// What the checker knows of a variable is kept in the variable, since a table would cost most of the time.
static inline PgVar *tracked(const PgChecker *checker, const PgVar *variable) {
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

void pg_change_scope(PgChecker *checker, const PgNode *node, uint32_t from, uint32_t to) {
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

void pg_check_use(PgChecker *checker, const PgNode *node, const PgVar *variable) {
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

static inline void check_binder(PgChecker *checker, const PgNode *node, const PgVar *variable) {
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

static inline void check_item(PgChecker *checker, const PgNode *node, const PgField *field, PgValue item) {
  if (field->kind == PG_FIELD_NODE && node == checker->root && checker->seen) {
    pg_check_child_of_root(checker, item.pointer, field->category);
  } else if (field->kind == PG_FIELD_NODE) {
    pg_check_child(checker, item.pointer, field->category);
  } else if (field->kind == PG_FIELD_USE) {
    pg_check_use(checker, node, item.pointer);
  } else if (field->kind == PG_FIELD_BIND) {
    check_binder(checker, node, item.pointer);
  } else if (field->kind == PG_FIELD_DIMENSION) {
    const PgDimension *dimension = item.pointer;
    for (int64_t i = 0; i < dimension->count; i++) {
      pg_check_use(checker, node, dimension->factors[i].atom);
    }
  }
}

static void check_linear(PgChecker *checker, const PgNode *node, int index) {
  PgList binders = pg_field_items(node, index);
  for (int64_t i = 0; i < binders.count; i++) {
    const PgVar *variable = binders.items[i].pointer;
    if (!pg_is_used_once(node, index, variable)) {
      fail(checker, "%s is linear, but is not used exactly once on every path", variable->name->text);
    }
  }
}

void pg_check_field(PgChecker *checker, const PgNode *node, int index) {
  const PgField *field = &node->production->fields[index];
  PgList items = pg_field_items(node, index);
  for (int64_t i = 0; i < items.count; i++) {
    if (field->kind == PG_FIELD_NODE) {
      pg_prefetch_ahead(&items, i, pg_node(items.items[i].pointer)->has_checked_grammar ? 0 : ~(PgTagSet)0);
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
  if (field->is_linear && !checker->verdict.problem) {
    check_linear(checker, node, index);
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

__attribute__((noinline)) static void check_type(PgChecker *checker, const PgNode *node) {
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

// Its children are remembered, and its variables stay in scope.
static void check_fields_of_root(PgChecker *checker, const PgNode *root) {
  uint32_t scope = 0;
  for (int i = 0; i < root->production->field_count; i++) {
    pg_change_scope(checker, root, scope, root->production->fields[i].scope);
    scope = root->production->fields[i].scope;
    pg_check_field(checker, root, i);
  }
}

// Whether an earlier check has left nothing to find below this node.
static inline bool is_known(const PgChecker *checker, const PgNode *node) {
  bool is_type = node->production->is_type;
  if (is_type && node->run == checker->summary->id) {
    return true;
  }
  bool has_scopes = node->mentions_variables && (checker->language->carries_type || !is_type);
  return !has_scopes && node->has_checked_grammar &&
         (node->has_checked_types || !checker->language->carries_type) &&
         !(node->contains & checker->removed);
}

static void check_below(PgChecker *checker, const PgNode *node) {
  PgContext *context = checker->builder.context;
  PgPosition outer = context->position;
  int64_t local_uses = checker->local_uses;
  context->position = node->position ? node->position : outer;
  (node == checker->root ? check_fields_of_root : node->production->check_fields)(checker, node);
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

void pg_check_child(PgChecker *checker, const PgNode *node, const char *category) {
  const PgLanguage *language = checker->language;
  if (node->tag >= language->tag_count || language->productions[node->tag] != node->production ||
      !pg_is_in_category(node, category)) {
    PgContext *context = checker->builder.context;
    context->position = node->position ? node->position : context->position;
    fail(checker, "%s is not one of %s's %s productions", node->production->name, language->name, category);
  } else if (!is_known(checker, node) && !checker->verdict.problem) {
    check_below(checker, node);
  }
}

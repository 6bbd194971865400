// Checks calls: of a pass's own functions, and of the built-in ones whose types no signature can give.
#include "check.h"

static void require_arguments(const Term *call, int count) {
  if (call->operands.count != count) {
    fail(call->position, "%s takes %d argument%s, but is given %d", call->name, count, count == 1 ? "" : "s",
         call->operands.count);
  }
}

static const Category *check_node_argument(Scope *scope, Term *call, const MetaType *expected) {
  const MetaType *type = check_term(scope, operand(call, 0), expected);
  if (type->kind != META_NODE || !type->category->language) {
    fail(operand(call, 0)->position, "%s needs a node, but this gives %s", call->name, type_text(type));
  }
  return type->category;
}

// A template given to `rewrite` or `descend` is built in the source language.
static const MetaType *check_traversal(Scope *scope, Term *call) {
  require_arguments(call, 1);
  Term *argument = operand(call, 0);
  const Production *root =
      argument->kind == TERM_CONSTRUCT ? find_production(scope->from, argument->name) : NULL;
  const Category *category =
      check_node_argument(scope, call, root ? node_type(find_category(scope->from, root->category)) : NULL);
  const Category *target = target_category(scope->pass, category);
  if (!target) {
    fail(argument->position, "%s does not turn %s into anything", scope->pass->name.text,
         type_text(argument->type));
  }
  note_rewritten(scope, category);
  if (same(call->name, "descend")) {
    PUSH_NEW(scope->pass->descended, category);
  }
  return node_type(target);
}

static const MetaType *check_annotate(Scope *scope, Term *call, const MetaType *expected) {
  require_arguments(call, 3);
  const Term *name = operand(call, 1);
  call->annotation = name->kind == TERM_NAME ? find_annotation(scope->model, name->name) : NULL;
  if (!call->annotation) {
    fail(name->position, "expected the name of an annotation");
  }
  const Category *category =
      check_node_argument(scope, call, expected && expected->kind == META_NODE ? expected : NULL);
  check_term(scope, operand(call, 2), call->annotation->type);
  call->operands.items[1] = operand(call, 2);
  call->operands.count = 2;
  PUSH_NEW(scope->pass->writes, call->annotation);
  return node_type(category);
}

// `descendants(e, Expr)` names a category of e's language.
static const MetaType *check_descendants(Scope *scope, Term *call) {
  require_arguments(call, 2);
  const Language *language = check_node_argument(scope, call, NULL)->language;
  const Term *name = operand(call, 1);
  const Category *category = name->kind == TERM_CONSTRUCT ? find_category(language, name->name) : NULL;
  if (!category) {
    fail(name->position, "expected the name of a category of %s", language->name.text);
  }
  call->operands.count = 1;
  return compound_type(META_LIST, node_type(category), NULL);
}

// `definition(x)` gives a node of the category whose fields can define variables.
static const MetaType *check_definition(Scope *scope, Term *call) {
  static const Builtin definition = {"definition", NULL, "(void *)pg_definition(builder, $0)"};
  require_arguments(call, 1);
  check_term(scope, operand(call, 0), var_type(type_category(scope->from)));
  call->builtin = &definition;
  FOR_EACH(category, scope->from->categories) {
    FOR_EACH(production, category->productions) {
      FOR_EACH(field, production->fields) {
        if (field->shape.defines) {
          return compound_type(META_OPTIONAL, node_type(find_category(scope->from, field->shape.category)),
                               NULL);
        }
      }
    }
  }
  fail(call->position, "no production of %s has a field that `defines` a variable", scope->from->name.text);
}

static const Category *category_of_declarations(const Language *language) {
  FOR_EACH(category, language->categories) {
    FOR_EACH(production, category->productions) {
      FOR_EACH(field, production->fields) {
        if (field->shape.category && field->shape.scope >> field_index & 1) {
          return find_category(language, field->shape.category);
        }
      }
    }
  }
  return NULL;
}

static const MetaType *check_declaration(Scope *scope, Term *call) {
  static const Builtin declaration = {"declaration", NULL, "(void *)pg_declaration(builder, $0)"};
  require_arguments(call, 1);
  check_term(scope, operand(call, 0), var_type(type_category(scope->from)));
  call->builtin = &declaration;
  const Category *category = category_of_declarations(scope->from);
  if (!category) {
    fail(call->position, "%s has no declarations: no list of nodes is `in` itself", scope->from->name.text);
  }
  FOR_EACH(variable, scope->pass->variables) {
    if (variable->local.is_scoped) {
      fail(call->position, "a declaration may stand outside the scope of what %s holds", variable->name.text);
    }
  }
  scope->pass->uses_declarations = true;
  return compound_type(META_OPTIONAL, node_type(category), NULL);
}

static const MetaType *check_function_call(Scope *scope, Term *call, const MetaType *expected) {
  Function *function = call->function;
  if (function->is_lemma) {
    fail(call->position, "%s is a lemma, which is proved and never called", call->name);
  }
  if (!function->result_syntax && expected && expected->kind != META_VOID) {
    fail(call->position, "expected %s, but %s gives no value, since it is declared without `->`",
         type_text(expected), call->name);
  }
  require_arguments(call, function->locals.count);
  for (int i = 0; i < call->operands.count; i++) {
    check_term(scope, operand(call, i), function->locals.items[i]->type);
  }
  function->is_used = true;
  return function->result;
}

static Strings function_names(const Scope *scope) {
  static const char *const special[] = {"rewrite",    "descend",     "annotate",
                                        "definition", "declaration", "descendants"};
  Strings names = builtin_names();
  for (size_t i = 0; i < sizeof special / sizeof *special; i++) {
    PUSH(names, special[i]);
  }
  for (int i = 0; scope->pass && i < scope->pass->functions.count; i++) {
    PUSH(names, scope->pass->functions.items[i]->name.text);
  }
  return names;
}

const MetaType *check_call(Scope *scope, Term *call, const MetaType *expected) {
  for (int i = 0; scope->pass && i < scope->pass->functions.count; i++) {
    if (same(scope->pass->functions.items[i]->name.text, call->name)) {
      call->function = scope->pass->functions.items[i];
      return check_function_call(scope, call, expected);
    }
  }
  if (scope->pass && (same(call->name, "rewrite") || same(call->name, "descend"))) {
    return check_traversal(scope, call);
  }
  if (scope->pass && same(call->name, "annotate")) {
    return check_annotate(scope, call, expected);
  }
  if (scope->pass && same(call->name, "definition")) {
    return check_definition(scope, call);
  }
  if (scope->pass && same(call->name, "declaration")) {
    return check_declaration(scope, call);
  }
  if (same(call->name, "descendants")) {
    return check_descendants(scope, call);
  }
  if (is_builtin(call->name)) {
    return check_builtin(scope, call, expected);
  }
  if (same(call->name, "some")) {
    fail(call->position, "`some` is only a pattern; a plain value stands wherever an optional is wanted");
  }
  fail(call->position, "there is no function %s%s", call->name,
       suggestion(call->name, function_names(scope)));
}

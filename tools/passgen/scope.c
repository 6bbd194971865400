// What names mean inside a pass or a typing rule.
#include <ctype.h>

#include "check.h"

Local *declare_local(Scope *scope, const char *name, const MetaType *type) {
  Local *local =
      NEW(Local, .name = name, .c_name = format("%s_%d", name, ++scope->local_count), .type = type);
  PUSH(scope->locals, local);
  return local;
}

Local *find_local(const Scope *scope, const char *name) {
  for (int i = scope->locals.count - 1; i >= 0; i--) {
    if (same(scope->locals.items[i]->name, name)) {
      return scope->locals.items[i];
    }
  }
  for (int i = 0; scope->pass && i < scope->pass->variables.count; i++) {
    if (same(scope->pass->variables.items[i]->name.text, name)) {
      return &scope->pass->variables.items[i]->local;
    }
  }
  if (same(name, "here")) {
    return NEW(Local, .name = name, .c_name = "builder->context->position", .type = plain_type(META_POSITION),
               .is_context = true, .is_state = true);
  }
  return NULL;
}

const Annotation *find_annotation(const Model *model, const char *name) {
  FOR_EACH(annotation, model->annotations) {
    if (same(annotation->name.text, name)) {
      return annotation;
    }
  }
  return NULL;
}

// The pass's own data first, then the categories of `first`, then those of `second`.
static Categories visible_categories(const Scope *scope, const Language *first, const Language *second) {
  Categories categories = {0};
  for (int i = 0; scope->pass && i < scope->pass->data.count; i++) {
    PUSH(categories, scope->pass->data.items[i]);
  }
  FOR_EACH(category, first->categories) {
    PUSH(categories, category);
  }
  FOR_EACH(category, second->categories) {
    PUSH(categories, category);
  }
  return categories;
}

static const MetaType *resolve_type_name(const Scope *scope, const TypeSyntax *syntax) {
  const char *name = syntax->name.text;
  Strings known = {0};
  for (MetaKind kind = META_INT; kind <= META_DIMENSION; kind++) {
    PUSH(known, type_text(plain_type(kind)));
    if (same(name, type_text(plain_type(kind)))) {
      return plain_type(kind);
    }
  }
  if (same(name, "never")) {
    return plain_type(META_NEVER);
  }
  const Language *first = syntax->is_primed ? scope->to : scope->from;
  if (syntax->language) {
    first = find_language(scope->model, (Name){syntax->language, syntax->name.position});
    if (first != scope->from && first != scope->to) {
      fail(syntax->name.position, "%s is not one of this pass's two languages", syntax->language);
    }
  }
  const Language *second = syntax->language ? first : syntax->is_primed ? scope->from : scope->to;
  if (same(name, "var")) {
    return var_type(type_category(type_category(first) ? first : second));
  }
  Categories categories = visible_categories(scope, first, second);
  FOR_EACH(category, categories) {
    if (same(category->name.text, name)) {
      return node_type(category);
    }
    PUSH(known, category->name.text);
  }
  fail(syntax->name.position, "%s has no category %s%s", first->name.text, name, suggestion(name, known));
}

const MetaType *resolve_type(const Scope *scope, const TypeSyntax *syntax) {
  if (syntax->kind == META_NODE) {
    return resolve_type_name(scope, syntax);
  }
  MetaType *type = NEW(MetaType, .kind = syntax->kind);
  FOR_EACH(inner, syntax->parts) {
    PUSH(type->parts, resolve_type(scope, inner));
  }
  return type;
}

static const Category *category_declaring(const Scope *scope, const char *name) {
  Categories categories = visible_categories(scope, scope->to, scope->from);
  FOR_EACH(category, categories) {
    if (find_in_category(category, name)) {
      return category;
    }
  }
  return NULL;
}

void recognise_metavariable(const Scope *scope, Term *term) {
  if (term->kind != TERM_CONSTRUCT || term->operands.count > 0) {
    return;
  }
  const char *rest = term->name + 1 + strspn(term->name + 1, "0123456789");
  if ((same(rest, "") || same(rest, "s")) && !category_declaring(scope, term->name)) {
    term->kind = TERM_NAME;
  }
}

static const char *language_holding(const Scope *scope, const Category *category) {
  const Category *in_target = find_category(scope->to, category->name.text);
  return (in_target && in_target->canonical == category->canonical ? scope->to : scope->from)->name.text;
}

static _Noreturn void reject_constructor(const Scope *scope, const Term *term, const Category *wanted) {
  const Category *elsewhere = category_declaring(scope, term->name);
  Categories categories = visible_categories(scope, scope->to, scope->from);
  Strings known = {0};
  FOR_EACH(category, categories) {
    FOR_EACH(production, category->productions) {
      PUSH(known, production->name.text);
    }
  }
  if (!elsewhere) {
    const char *language =
        wanted && wanted->language ? language_holding(scope, wanted) : scope->to->name.text;
    fail(term->position, "%s has no production %s%s", language, term->name, suggestion(term->name, known));
  }
  if (wanted->language && same(elsewhere->name.text, wanted->name.text)) {
    fail(term->position, "%s is not in %s; it is in %s", term->name, language_holding(scope, wanted),
         elsewhere->language->name.text);
  }
  fail(term->position, "expected one of the %s productions, but %s is one of %s", wanted->name.text,
       term->name, elsewhere->name.text);
}

// `Let(...)` and `Let(x, ...)` leave out fields that a pattern does not look at.
static void fill_omitted_fields(Term *term) {
  int count = term->operands.count;
  Term *last = count > 0 ? operand(term, count - 1) : NULL;
  if (last && last->kind == TERM_SPREAD && operand(last, 0)->kind == TERM_WILDCARD) {
    term->operands.count--;
    while (term->operands.count < term->production->fields.count) {
      PUSH(term->operands, new_term(TERM_WILDCARD, last->position, NULL, NULL, NULL));
    }
  }
}

const Category *resolve_constructor(const Scope *scope, Term *term, const MetaType *expected) {
  const Category *category =
      expected && expected->kind == META_NODE ? expected->category : category_declaring(scope, term->name);
  term->production = category ? find_in_category(category, term->name) : NULL;
  if (!term->production) {
    reject_constructor(scope, term, category);
  }
  fill_omitted_fields(term);
  Fields fields = term->production->fields;
  if (term->operands.count != fields.count) {
    Strings names = {0};
    FOR_EACH(field, fields) {
      PUSH(names, field->name.text);
    }
    fail(term->position, "%s has %d field%s (%s), but is given %d", term->name, fields.count,
         fields.count == 1 ? "" : "s", join(names, ", "), term->operands.count);
  }
  return category->canonical;
}

// Checks the typing rule of each production, and the declarations of annotations.
#include "check.h"

typedef struct {
  const Model *model;
  const Language *language;
  const Production *production;
} Job;

static void check_field_typing(Scope *scope, Field *field) {
  if (field->shape.kind != PG_FIELD_NODE && !holds_variable(field)) {
    fail(field->typing->position, "only nodes and variables have types");
  }
  if (field->types_each && field->shape.arity != PG_LIST) {
    fail(field->typing->position, "`each` is for a list, and %s is not one", field->name.text);
  }
  const MetaType *type = node_type(type_category(scope->to));
  if (field->types_each) {
    check_term(scope, field->typing, type);
    return;
  }
  int known = scope->locals.count;
  check_pattern(scope, field->typing,
                field->shape.arity == PG_LIST ? compound_type(META_LIST, type, NULL) : type);
  if (field->shape.arity == PG_OPTIONAL) {
    scope->locals.count = known; // an absent field binds nothing
  }
}

bool has_typing_rule(const Production *production) {
  bool is_typed = production->result || production->premises.count > 0;
  FOR_EACH(field, production->fields) {
    is_typed |= field->typing != NULL;
  }
  return is_typed;
}

static void check_own_rule(void *data) {
  const Job *job = data;
  const Production *production = job->production;
  Scope scope = {.model = job->model, .from = job->language, .to = job->language};
  check_meaning_clauses((Production *)production);
  if (has_typing_rule(production) && (!type_category(job->language) || production->is_type)) {
    fail(production->name.position,
         production->is_type ? "%s is a type, so it has no typing rule"
                             : "%s has a typing rule, which needs a category named Type",
         production->name.text);
  }
  FOR_EACH(field, production->fields) {
    field->local = declare_local(&scope, field->name.text, field_type(job->language, field));
  }
  FOR_EACH(field, production->fields) {
    if (field->typing) {
      check_field_typing(&scope, field);
    }
  }
  FOR_EACH(premise, production->premises) {
    check_condition(&scope, premise);
  }
  if (production->result) {
    check_term(&scope, production->result, node_type(type_category(job->language)));
  }
  if (production->commutes &&
      (production->fields.count != 2 || production->fields.items[0]->shape.arity != PG_ONE ||
       !same_type(production->fields.items[0]->local->type, production->fields.items[1]->local->type))) {
    fail(production->name.position, "only a production with two fields of one kind can commute");
  }
}

static void require_still_present(Term *term, void *data) {
  const Job *job = data;
  if (term->kind == TERM_CONSTRUCT && term->production &&
      find_production(job->language, term->name) != term->production) {
    fail(job->language->name.position,
         "%s changes %s, so it must also remove or restate %s, whose typing rule at %s uses it",
         job->language->name.text, term->name, job->production->name.text, file_and_line(term->position));
  }
}

static void check_inherited_rule(void *data) {
  const Job *job = data;
  FOR_EACH(field, job->production->fields) {
    walk_term(field->typing, require_still_present, data);
  }
  FOR_EACH(premise, job->production->premises) {
    walk_term(premise, require_still_present, data);
  }
  walk_term(job->production->result, require_still_present, data);
}

static bool names_carrier(const Model *model, const char *name) {
  bool is_known = false;
  FOR_EACH(language, model->languages) {
    is_known |= find_category(language, name) || find_production(language, name);
  }
  return is_known;
}

static void check_annotation(const Model *model, Annotation *annotation) {
  annotation->shape = describe_field(annotation->name.text, annotation->syntax);
  if (annotation->shape.kind > PG_FIELD_STRING || annotation->shape.arity == PG_OPTIONAL) {
    fail(annotation->syntax->name.position,
         "an annotation holds an int, a bool, a real or a string, or a list of those");
  }
  annotation->type = field_type(NULL, &(Field){.shape = annotation->shape});
  if (!same(annotation->travel.text, "value") && !same(annotation->travel.text, "context")) {
    fail(annotation->travel.position, "an annotation is `of value` or `of context`");
  }
  FOR_EACH(carrier, annotation->carriers) {
    if (!names_carrier(model, carrier->text)) {
      fail(carrier->position, "no language has a category or a production %s", carrier->text);
    }
  }
  if (annotation->default_value) {
    const Language *empty = NEW(Language, .name = annotation->name);
    check_term(&(Scope){.model = model, .from = empty, .to = empty}, annotation->default_value,
               annotation->type);
  }
}

void check_typing_rules(Model *model) {
  Names seen = {0};
  FOR_EACH(annotation, model->annotations) {
    require_distinct(&seen, &annotation->name, "annotation");
    check_annotation(model, annotation);
  }
  FOR_EACH(language, model->languages) {
    FOR_EACH(category, language->categories) {
      FOR_EACH(production, category->productions) {
        attempt(production->origin == language ? check_own_rule : check_inherited_rule,
                &(Job){model, language, production});
      }
    }
  }
}

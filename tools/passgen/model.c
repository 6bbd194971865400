// Answers questions about a resolved model: its passes, languages, productions and fields.
#include "model.h"

const Language *find_language(const Model *model, Name name) {
  Strings known = {0};
  FOR_EACH(language, model->languages) {
    if (same(language->name.text, name.text)) {
      return language;
    }
    PUSH(known, language->name.text);
  }
  fail(name.position, "there is no language %s%s", name.text, suggestion(name.text, known));
}

const Name *find_name(Names names, const char *text) {
  FOR_EACH(name, names) {
    if (same(name->text, text)) {
      return name;
    }
  }
  return NULL;
}

Pass *find_pass(const Model *model, const char *name) {
  FOR_EACH(pass, model->passes) {
    if (same(pass->name.text, name)) {
      return pass;
    }
  }
  return NULL;
}

const Category *find_category(const Language *language, const char *name) {
  FOR_EACH(category, language->categories) {
    if (same(category->name.text, name)) {
      return category;
    }
  }
  return NULL;
}

const Category *type_category(const Language *language) { return find_category(language, "Type"); }

const Production *find_in_category(const Category *category, const char *name) {
  FOR_EACH(production, category->productions) {
    if (same(production->name.text, name)) {
      return production;
    }
  }
  return NULL;
}

const Production *find_production(const Language *language, const char *name) {
  const Production *found = NULL;
  FOR_EACH(category, language->categories) {
    found = found ? found : find_in_category(category, name);
  }
  return found;
}

int find_field(const Production *production, const char *name) {
  for (int i = 0; i < production->fields.count; i++) {
    if (same(production->fields.items[i]->name.text, name)) {
      return i;
    }
  }
  return -1;
}

bool holds_variable(const Field *field) {
  PgFieldKind kind = field->shape.kind;
  return kind == PG_FIELD_BIND || kind == PG_FIELD_USE || kind == PG_FIELD_VAR;
}

bool has_field(const Production *production, PgFieldKind kind) {
  bool is_found = false;
  FOR_EACH(field, production->fields) {
    is_found |= field->shape.kind == kind;
  }
  return is_found;
}

bool carries(const Language *language, const char *annotation) {
  bool is_carried = false;
  FOR_EACH(name, language->carries) {
    is_carried |= same(name, annotation);
  }
  return is_carried;
}

bool is_variable_production(const Production *production) {
  const Field *field = production->fields.count == 1 ? production->fields.items[0] : NULL;
  if (!field || !holds_variable(field) || field->shape.kind == PG_FIELD_BIND ||
      field->shape.arity != PG_ONE) {
    return false;
  }
  bool has_its_type = !production->result || (field->typing && same(text_at(field->typing->position),
                                                                    text_at(production->result->position)));
  return has_its_type && !production->has_effect;
}

bool is_constant_production(const Production *production) {
  bool is_constant = !production->has_effect && !production->stops && !production->is_type;
  FOR_EACH(field, production->fields) {
    is_constant &=
        !holds_variable(field) && (field->shape.kind != PG_FIELD_NODE || same(field->shape.category, "Type"));
  }
  return is_constant;
}

static const struct {
  const char *name;
  MetaKind type;
} field_kinds[] = {
    [PG_FIELD_INT] = {"int", META_INT},
    [PG_FIELD_BOOL] = {"bool", META_BOOL},
    [PG_FIELD_REAL] = {"real", META_REAL},
    [PG_FIELD_STRING] = {"string", META_STRING},
    [PG_FIELD_POSITION] = {"position", META_POSITION},
    [PG_FIELD_DIMENSION] = {"dim", META_DIMENSION},
    [PG_FIELD_BIND] = {"bind", META_VAR},
    [PG_FIELD_USE] = {"use", META_VAR},
    [PG_FIELD_VAR] = {"var", META_VAR},
};

const MetaType *field_type(const Language *language, const Field *field) {
  if (field->data_type) {
    return field->data_type;
  }
  const PgField *shape = &field->shape;
  const MetaType *item = shape->kind == PG_FIELD_NODE ? node_type(find_category(language, shape->category))
                         : holds_variable(field)      ? var_type(type_category(language))
                                                      : plain_type(field_kinds[shape->kind].type);
  return shape->arity == PG_ONE
             ? item
             : compound_type(shape->arity == PG_LIST ? META_LIST : META_OPTIONAL, item, NULL);
}

PgField describe_field(const char *name, const TypeSyntax *syntax) {
  PgField shape = {.name = name, .kind = PG_FIELD_NODE};
  if (syntax->kind == META_LIST || syntax->kind == META_OPTIONAL) {
    shape.arity = syntax->kind == META_LIST ? PG_LIST : PG_OPTIONAL;
    syntax = syntax->parts.items[0];
  }
  if (syntax->kind != META_NODE || syntax->is_primed || syntax->language) {
    fail(syntax->name.position,
         "%s must hold a category or a plain value, a list of those, or an optional one", name);
  }
  for (PgFieldKind kind = PG_FIELD_INT; kind < PG_FIELD_NODE; kind++) {
    shape.kind = same(syntax->name.text, field_kinds[kind].name) ? kind : shape.kind;
  }
  if (shape.kind == PG_FIELD_NODE) {
    shape.category = syntax->name.text;
  } else if (shape.arity == PG_OPTIONAL && !is_pointer(plain_type(field_kinds[shape.kind].type))) {
    fail(syntax->name.position, "a field cannot be an optional %s; use a list, or two productions",
         syntax->name.text);
  }
  return shape;
}

void require_distinct(Names *seen, Name *name, const char *kind) {
  FOR_EACH(earlier, *seen) {
    if (same(earlier->text, name->text)) {
      fail(name->position, "the %s %s is already declared at %s", kind, name->text,
           file_and_line(earlier->position));
    }
  }
  PUSH(*seen, name);
}

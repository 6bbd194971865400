// Resolves each language against its parent.
#include "model.h"

enum { MOST_FIELDS = 32 };

typedef struct {
  Model *model;
  Language *language;
} Job;

static uint32_t binder_bit(const Production *production, const Name *name) {
  int index = find_field(production, name->text);
  if (index < 0) {
    fail(name->position, "%s has no field %s", production->name.text, name->text);
  }
  PgFieldKind kind = production->fields.items[index]->shape.kind;
  if (kind != PG_FIELD_BIND && kind != PG_FIELD_NODE) {
    fail(name->position, "%s binds nothing: it is neither a `bind` field nor a node", name->text);
  }
  return (uint32_t)1 << index;
}

static bool is_one_binder(const Production *production, const Name *name) {
  const PgField *field = &production->fields.items[__builtin_ctz(binder_bit(production, name))]->shape;
  return field->kind == PG_FIELD_BIND && field->arity == PG_ONE;
}

static void describe_binding(const Production *production, Field *field) {
  PgField *shape = &field->shape;
  FOR_EACH(name, field->scope) {
    shape->scope |= binder_bit(production, name);
  }
  if (field->defines.text) {
    shape->defines = binder_bit(production, &field->defines);
    if (!is_one_binder(production, &field->defines) || shape->kind != PG_FIELD_NODE ||
        shape->arity != PG_ONE) {
      fail(field->defines.position, "`defines` joins one node to one `bind` field");
    }
  }
  if (field->handles.text) {
    if (!is_one_binder(production, &field->handles) || shape->kind != PG_FIELD_NODE ||
        shape->evaluation == PG_STRICT) {
      fail(field->handles.position, "`%s` joins a node that is `maybe` or `later` to one `bind` field",
           field->restarts ? "restarts" : "handles");
    }
  }
  if (shape->is_linear && shape->kind != PG_FIELD_BIND) {
    fail(field->name.position, "only a `bind` field can be linear");
  }
  if (shape->is_sequential && (shape->kind != PG_FIELD_NODE || shape->arity != PG_LIST)) {
    fail(field->name.position, "only a list of nodes can be sequential");
  }
}

static void describe_production(Production *production) {
  if (production->fields.count > MOST_FIELDS) {
    fail(production->name.position, "a production has at most %d fields", MOST_FIELDS);
  }
  Names seen = {0};
  FOR_EACH(field, production->fields) {
    require_distinct(&seen, &field->name, "field");
    PgField described = describe_field(field->name.text, field->syntax);
    field->shape.name = described.name;
    field->shape.kind = described.kind;
    field->shape.arity = described.arity;
    field->shape.category = described.category;
  }
  FOR_EACH(field, production->fields) {
    describe_binding(production, field);
  }
}

static void reject_misplaced_removal(const Language *language, Name name) {
  const Production *production = find_production(language, name.text);
  if (production) {
    fail(name.position, "%s is a production of %s; remove it with `%s { - %s; }`", name.text,
         production->category, production->category, name.text);
  }
}

static void remove_production(const Language *language, Category *category, Name name) {
  Productions kept = {0};
  Strings names = {0};
  FOR_EACH(production, category->productions) {
    PUSH(names, production->name.text);
    if (!same(production->name.text, name.text)) {
      PUSH(kept, production);
    }
  }
  if (kept.count == category->productions.count) {
    reject_misplaced_removal(language, name);
    fail(name.position, "%s inherits no %s production %s to remove%s", language->name.text,
         category->name.text, name.text, suggestion(name.text, names));
  }
  category->productions = kept;
}

static void add_production(Language *language, Category *category, Production *production) {
  const Production *old = find_production(language, production->name.text);
  if (old && (old->origin == language || !same(old->category, category->name.text))) {
    fail(production->name.position, "%s already has a production %s, declared at %s", language->name.text,
         old->name.text, file_and_line(old->name.position));
  }
  if (old) {
    remove_production(language, category, production->name);
  }
  describe_production(production);
  production->origin = language;
  production->category = category->name.text;
  production->tag = language->tag_count++;
  PUSH(category->productions, production);
}

static void apply_difference(Language *language, const Category *difference) {
  Category *category = (Category *)find_category(language, difference->name.text);
  if (!category) {
    category = NEW(Category, .name = difference->name, .language = language);
    PUSH(language->categories, category);
  }
  FOR_EACH(production, difference->declared) {
    if (production->is_removal) {
      remove_production(language, category, production->name);
    } else {
      add_production(language, category, production);
    }
  }
}

static void inherit(Language *language, const Language *parent) {
  Names removed = {0};
  FOR_EACH(difference, language->declared) {
    if (difference->is_removal && !find_category(parent, difference->name.text)) {
      reject_misplaced_removal(parent, difference->name);
      fail(difference->name.position, "%s inherits no category %s to remove", language->name.text,
           difference->name.text);
    }
    if (difference->is_removal) {
      PUSH(removed, &difference->name);
    }
  }
  FOR_EACH(category, parent->categories) {
    if (!find_name(removed, category->name.text)) {
      PUSH(language->categories,
           NEW(Category, .name = category->name, .language = language, .productions = category->productions));
    }
  }
  FOR_EACH(name, language->dropped) {
    if (!carries(parent, name->text)) {
      fail(name->position, "%s inherits no annotation %s to drop", language->name.text, name->text);
    }
  }
  FOR_EACH(name, parent->carries) {
    if (!find_name(language->dropped, name)) {
      PUSH(language->carries, name);
    }
  }
  language->tag_count = parent->tag_count;
}

static void check_mentions(const Language *language, const Production *production) {
  Strings known = {0};
  FOR_EACH(category, language->categories) {
    PUSH(known, category->name.text);
  }
  FOR_EACH(field, production->fields) {
    const char *wanted = field->shape.category;
    if (!wanted || find_category(language, wanted)) {
      continue;
    }
    if (production->origin != language) {
      fail(language->name.position, "%s removes %s, but keeps %s, which holds one", language->name.text,
           wanted, production->name.text);
    }
    const char *hint = suggestion(wanted, known);
    fail(field->syntax->name.position, "%s has no category %s%s", language->name.text, wanted,
         *hint ? hint : "; other fields are int, bool, real, string, position, dim, bind, use and var");
  }
}

static void mark_types(const Language *language) {
  Categories types = {0};
  if (type_category(language)) {
    PUSH(types, type_category(language));
  }
  FOR_EACH(category, types) {
    FOR_EACH(production, category->productions) {
      if (production->origin == language) {
        ((Production *)production)->is_type = true;
      } else if (!production->is_type) {
        fail(language->name.position, "in %s, a type holds %s, which %s declared as a term",
             language->name.text, production->name.text, production->origin->name.text);
      }
      FOR_EACH(field, production->fields) {
        if (field->shape.category) {
          PUSH_NEW(types, find_category(language, field->shape.category));
        }
      }
    }
  }
}

static bool is_inherited(const Language *language, const char *name) {
  const Category *category = find_category(language, name);
  return category ? category->canonical != category : !find_category(language->parent, name);
}

static bool is_unchanged(const Language *language, const Category *category) {
  const Category *old = find_category(language->parent, category->name.text);
  bool is_same = old->productions.count == category->productions.count;
  FOR_EACH(production, category->productions) {
    bool depends_on_types = production->result;
    is_same &= production->origin != language;
    FOR_EACH(field, production->fields) {
      is_same &= !field->shape.category || is_inherited(language, field->shape.category);
      depends_on_types |= holds_variable(field);
    }
    is_same &= !depends_on_types || is_inherited(language, "Type");
  }
  return is_same;
}

// Starts by assuming that every inherited category is unchanged, and corrects that until it holds.
static void find_canonical_categories(Language *language) {
  FOR_EACH(category, language->categories) {
    const Category *old = language->parent ? find_category(language->parent, category->name.text) : NULL;
    category->canonical = old ? old->canonical : category;
  }
  for (bool has_changed = true; has_changed;) {
    has_changed = false;
    FOR_EACH(category, language->categories) {
      if (category->canonical != category && !is_unchanged(language, category)) {
        category->canonical = category;
        has_changed = true;
      }
    }
  }
}

static void choose_root(Language *language) {
  if (language->categories.count == 0) {
    fail(language->name.position, "%s has no categories", language->name.text);
  }
  const Category *usual =
      language->parent ? language->parent->root : language->categories.items[language->categories.count - 1];
  Name name =
      language->root_name.text ? language->root_name : (Name){usual->name.text, language->name.position};
  language->root = find_category(language, name.text);
  if (!language->root) {
    fail(name.position, "%s has no category %s to be its root", language->name.text, name.text);
  }
}

static void resolve_language(void *data) {
  const Job *job = data;
  Language *language = job->language;
  if (language->parent_name.text) {
    language->parent = find_language(job->model, language->parent_name);
    if (!language->parent->root) {
      fail(language->parent_name.position, "%s must be declared before %s extends it",
           language->parent_name.text, language->name.text);
    }
  }
  inherit(language, language->parent ? language->parent : &(Language){0});
  FOR_EACH(difference, language->declared) {
    if (!difference->is_removal) {
      apply_difference(language, difference);
    }
  }
  FOR_EACH(name, language->carried) {
    if (!type_category(language)) {
      fail(name->position, "%s needs a category named Type to carry %s", language->name.text, name->text);
    }
    if (!carries(language, name->text)) {
      PUSH(language->carries, name->text);
    }
  }
  if (language->carried.count > 0 && !carries(language, "type")) {
    const Name *name = language->carried.items[0];
    fail(name->position, "%s cannot carry %s without `type`, since no typing rule would run",
         language->name.text, name->text);
  }
  FOR_EACH(category, language->categories) {
    FOR_EACH(production, category->productions) {
      check_mentions(language, production);
    }
  }
  mark_types(language);
  find_canonical_categories(language);
  choose_root(language);
}

void resolve_languages(Model *model) {
  Names seen = {0};
  FOR_EACH(language, model->languages) {
    require_distinct(&seen, &language->name, "language");
    if (!attempt(resolve_language, &(Job){model, language})) {
      return;
    }
  }
}

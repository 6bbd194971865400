// Unknown trees, what they turn out to be, and their types.
#include "case.h"

Value *value_opaque(const char *reason) { return NEW(Value, .kind = VALUE_OPAQUE, .name = reason); }

Value *value_scalar(const Formula *formula) { return NEW(Value, .kind = VALUE_SCALAR, .formula = formula); }

static Value *unknown_data(Case *proof, const char *name, const Category *data) {
  if (data->productions.count == 0) {
    case_end(proof, ENDING_IMPOSSIBLE, NULL);
  }
  const Production *production = data->productions.items[case_fork(proof, data->productions.count)];
  Value *node = NEW(Value, .kind = VALUE_NODE, .name = production->name.text, .production = production);
  FOR_EACH(field, production->fields) {
    PUSH(node->parts, value_unknown(proof, format("%s.%s", name, field->name.text), field->data_type));
  }
  return node;
}

Value *value_unknown(Case *proof, const char *name, const MetaType *type) {
  const MetaType *item = type->kind == META_LIST ? part(type, 0) : type;
  if (type->kind == META_NODE && !type->category->language) {
    return unknown_data(proof, name, type->category);
  }
  switch (type->kind) {
  case META_INT:
    return value_scalar(case_variable(proof, FORMULA_INTEGER, 64, false));
  case META_BOOL:
    return value_scalar(case_variable(proof, FORMULA_BOOL, 0, false));
  case META_REAL:
    return value_scalar(case_variable(proof, FORMULA_FLOAT, 64, false));
  case META_VAR:
    return NEW(Value, .kind = VALUE_UNKNOWN, .name = name, .is_variable = true);
  default:
    return item->kind == META_NODE ? NEW(Value, .kind = VALUE_UNKNOWN, .name = name,
                                         .category = item->category->name.text, .is_list = item != type)
                                   : value_opaque(format("depends on a %s", type_text(type)));
  }
}

Value *value_resolve(Value *value) {
  while (value->link) {
    value = value->link;
  }
  return value;
}

Value *value_type(Value *value) {
  value = value_resolve(value);
  if (value->kind == VALUE_OPAQUE || value->kind == VALUE_REPLACED) {
    return value->kind == VALUE_OPAQUE ? value : value_type(value->parts.items[0]);
  }
  if (!value->type && value->kind == VALUE_LIST) {
    value->type = NEW(Value, .kind = VALUE_LIST);
    FOR_EACH(item, value->parts) {
      PUSH(value->type->parts, value_type(item));
    }
  } else if (!value->type) {
    value->type =
        NEW(Value, .kind = VALUE_UNKNOWN, .name = "_", .category = "Type", .is_list = value->is_list);
  }
  return value_resolve(value->type);
}

static Bindings *bind_fields(const Value *node) {
  Bindings *bindings = new_bindings();
  for (int i = 0; i < node->parts.count; i++) {
    pg_table_put(bindings, node->production->fields.items[i]->local, node->parts.items[i]);
  }
  return bindings;
}

bool value_apply_typing(Case *proof, Value *node, bool is_matched) {
  const Production *production = node->production;
  if (production->is_type || !has_meaning(production) || !has_typing_rule(production)) {
    return true;
  }
  Bindings *bindings = bind_fields(node);
  bool holds = true;
  for (int i = 0; holds && i < node->parts.count; i++) {
    const Field *field = production->fields.items[i];
    if (field->typing && !field->types_each) {
      holds = rule_match(proof, bindings, field->typing, value_type(node->parts.items[i]), true);
    }
  }
  FOR_EACH(premise, production->premises) {
    holds = holds && rule_holds(proof, bindings, premise, is_matched);
  }
  if (holds && production->result) {
    node->type = rule_evaluate(proof, bindings, production->result);
  }
  return holds;
}

// The sort of a type must be known in each case, so its sizes and its flags are tried in turn.
static void choose_sizes(Case *proof, const Value *type) {
  for (int i = 0; i < type->parts.count; i++) {
    const Field *field = type->production->fields.items[i];
    Value *size = type->parts.items[i];
    if (field->sizes.count > 0) {
      size->formula = smt_integer(field->sizes.items[case_fork(proof, field->sizes.count)]->integer);
    } else if (size->formula && size->formula->kind == FORMULA_BOOL) {
      size->formula = smt_truth(case_fork(proof, 2) == 0);
    }
  }
}

// What was known of a whole tree holds of its parts.
static bool hand_down_facts(const Value *unknown, const Value *node) {
  const Production *production = node->production;
  for (int i = 0; i < node->parts.count; i++) {
    node->parts.items[i]->absent = unknown->absent;
    node->parts.items[i]->is_pure =
        unknown->is_pure && production->fields.items[i]->shape.evaluation != PG_LATER;
  }
  return !(unknown->is_pure && (production->has_effect || production->stops)) &&
         !(unknown->is_constant && !is_constant_production(production));
}

bool value_refine(Case *proof, Value *unknown, const Production *production) {
  if (unknown->definition) {
    case_end(proof, ENDING_UNREADABLE, "looks both at a variable and through it");
  }
  Value *node = NEW(Value, .kind = VALUE_NODE, .name = production->name.text, .production = production);
  FOR_EACH(field, production->fields) {
    PUSH(node->parts, value_unknown(proof, "_", field_type(production->origin, field)));
  }
  if (production->is_type && production->means) {
    choose_sizes(proof, node);
  }
  Value *type = unknown->type;
  unknown->link = node;
  return hand_down_facts(unknown, node) && value_apply_typing(proof, node, true) &&
         (!type || rule_equal(proof, type, value_type(node), true));
}

Value *value_expand(Case *proof, Value *type) {
  type = value_resolve(type);
  const Category *category =
      type->kind == VALUE_UNKNOWN ? find_category(proof->pass->from, type->category) : NULL;
  if (category && category->productions.count > 0) {
    value_refine(proof, type, category->productions.items[case_fork(proof, category->productions.count)]);
  }
  return value_resolve(type);
}

const char *value_text(Value *value) {
  value = value_resolve(value);
  Strings parts = {0};
  FOR_EACH(inner, value->parts) {
    PUSH(parts, value_text(inner));
  }
  switch (value->kind) {
  case VALUE_SCALAR:
    if (value->formula->is_known) {
      return value->formula->kind == FORMULA_BOOL ? value->formula->text[THEORY_BITS]
                                                  : format("%lld", (long long)value->formula->known);
    }
    return value->name ? value->name : "_";
  case VALUE_LIST:
    return format("[%s]", join(parts, ", "));
  case VALUE_OPAQUE:
  case VALUE_NONE:
    return "_";
  default:
    return parts.count ? format("%s(%s)", value->name, join(parts, ", ")) : value->name;
  }
}

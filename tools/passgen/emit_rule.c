// Writes the tests that decide whether a rule fires: its pattern, in each order of operands that
// `commutes` allows, the sizes at which it is proved, and its guard.
#include "emit.h"

enum { MOST_SWAPS = 6 };

static void find_swappable(Term *pattern, const Clause *clause, Terms *found) {
  if (pattern->kind == TERM_SAME) {
    return;
  }
  if (pattern->kind == TERM_CONSTRUCT && pattern->production->commutes && found->count < MOST_SWAPS) {
    bool are_names = true;
    FOR_EACH(inner, pattern->operands) {
      are_names &= inner->kind == TERM_BIND || inner->kind == TERM_WILDCARD;
    }
    // Two plain names match in the first order, unless something else compares or tests them.
    if (!are_names || clause->guard || pattern != clause->pattern) {
      PUSH(*found, pattern);
    }
  }
  FOR_EACH(inner, pattern->operands) {
    find_swappable(inner, clause, found);
  }
}

void emit_rule_match(Emitter *emitter, const Rule *rule, const char *node) {
  const Clause *clause = rule->clause;
  find_swappable(clause->pattern, clause, &emitter->swappable);
  const char *on_failure = "return NULL;";
  if (emitter->swappable.count > 0) {
    line(emitter, "int order = -1;");
    line(emitter, "next_order: if (++order == %d) return NULL;", 1 << emitter->swappable.count);
    on_failure = go_to("next_order");
  }
  emitter->checks_sizes = rule->is_proved;
  emit_pattern(emitter, clause->pattern, node, on_failure);
  if (clause->guard) {
    emit_condition(emitter, clause->guard, on_failure);
  }
  emitter->checks_sizes = false;
}

static void emit_size_case(PgBuffer *out, const Pass *pass, const Production *type) {
  Strings tests = {0};
  for (int i = 0; i < type->fields.count; i++) {
    const Field *field = type->fields.items[i];
    Strings sizes = {0};
    FOR_EACH(size, field->sizes) {
      PUSH(sizes, format("type->fields[%d].integer == %s", i, c_literal(size)));
    }
    if (sizes.count > 0) {
      PUSH(tests, format("(%s)", join(sizes, " || ")));
    } else if (type->means->kind == TERM_NAME && same(type->means->name, field->name.text)) {
      PUSH(tests, format("is_proved_size(type->fields[%d].pointer)", i));
    }
  }
  if (tests.count > 0) {
    pg_printf(out, "  if (type && type->tag == %s_%s_TAG) return %s;\n", pass->from->name.text,
              type->name.text, join(tests, " && "));
  }
}

void emit_size_test(PgBuffer *out, const Pass *pass) {
  bool has_proved_rule = false;
  FOR_EACH(rule, pass->rules) {
    has_proved_rule |= rule->is_proved;
  }
  if (!has_proved_rule) {
    return;
  }
  pg_puts(out, "\nstatic inline bool is_proved_size(const PgNode *type) {\n");
  FOR_EACH(category, pass->from->categories) {
    FOR_EACH(production, category->productions) {
      if (production->is_type && production->means) {
        emit_size_case(out, pass, production);
      }
    }
  }
  pg_puts(out, "  return true;\n}\n\n"
               "static inline bool has_proved_sizes(const PgNode *node) {\n"
               "  for (int i = 0; i < node->production->field_count; i++) {\n"
               "    const PgField *field = &node->production->fields[i];\n"
               "    const PgNode *child = field->kind == PG_FIELD_NODE && field->arity == PG_ONE ? "
               "node->fields[i].pointer : NULL;\n"
               "    if (child && !is_proved_size(child->type)) return false;\n"
               "  }\n"
               "  return is_proved_size(node->type);\n}\n");
}

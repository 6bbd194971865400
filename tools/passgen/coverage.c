// Finds the categories that a pass reaches, and checks that it has a clause for each of their productions.
#include "model.h"

static Clauses clauses_for(const Pass *pass, const Category *category) {
  Clauses clauses = {0};
  FOR_EACH(rule, pass->rules) {
    if (rule->category == category) {
      PUSH(clauses, rule->clause);
    }
  }
  return clauses;
}

static const char *unhandled_case(const Pass *pass, const Category *category, const Production *production) {
  return unmatched_node(clauses_for(pass, category), category, production);
}

bool always_handles(const Pass *pass, const Category *category, const Production *production) {
  return !unhandled_case(pass, category, production);
}

static void reach_fields(Pass *pass, const Production *production) {
  FOR_EACH(field, production->fields) {
    const Category *inner = field->shape.category ? find_category(pass->from, field->shape.category)
                            : holds_variable(field) && pass->translates_types ? type_category(pass->from)
                                                                              : NULL;
    if (inner) {
      PUSH_NEW(pass->rewritten, inner->canonical);
    }
  }
}

void check_coverage(Pass *pass) {
  PUSH_NEW(pass->rewritten, pass->from->root->canonical);
  FOR_EACH(category, pass->rewritten) {
    report_shadowed_clauses(clauses_for(pass, category));
    FOR_EACH(production, category->productions) {
      const char *missing = unhandled_case(pass, category, production);
      if (default_target(pass, production)) {
        if (missing || is_bottom_up(pass) || CONTAINS(pass->descended, category)) {
          reach_fields(pass, production);
        }
      } else if (missing) {
        bool has_namesake = find_production(pass->to, production->name.text);
        report_error(pass->name.position, "%s has no clause for %s, which %s %s", pass->name.text, missing,
                     pass->to->name.text, has_namesake ? "declares with other fields" : "does not have");
      }
    }
  }
  FOR_EACH(rule, pass->rules) {
    if (!CONTAINS(pass->rewritten, rule->category)) {
      report_error(
          rule->clause->position, "this clause is impossible: %s never reaches %s from %s, the `root` of %s",
          pass->name.text, rule->category->name.text, pass->from->root->name.text, pass->from->name.text);
    }
  }
}

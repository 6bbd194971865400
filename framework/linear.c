// Counts the uses of a linear binder along the paths through its scope.
#include "internal.h"

enum { UNEVEN = -1 };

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

bool pg_is_used_once(const PgNode *node, int index, const PgVar *variable) {
  int64_t total = 0;
  for (uint32_t set = node->production->node_fields; set; set &= set - 1) {
    int field = pg_first_field(set);
    PgList bodies =
        node->production->fields[field].scope >> index & 1 ? pg_field_items(node, field) : pg_empty_list;
    for (int64_t i = 0; i < bodies.count; i++) {
      int64_t uses = uses_on_each_path(bodies.items[i].pointer, variable);
      if (uses == UNEVEN) {
        return false;
      }
      total += uses;
    }
  }
  return total == 1;
}

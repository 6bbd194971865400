// Writes the matcher. `on_failure` is the C statement to run when a test fails.
#include "emit.h"

const char *go_to(const char *label) { return format("goto %s;", label); }

static void require(Emitter *emitter, const char *test, const char *on_failure) {
  line(emitter, "if (!(%s)) %s", test, on_failure);
}

static void emit_part(Emitter *emitter, const Term *pattern, const char *value, const char *on_failure) {
  if (pattern->kind != TERM_WILDCARD) {
    bool is_read_once = pattern->kind == TERM_BIND;
    emit_pattern(emitter, pattern, is_read_once ? value : temporary(emitter, pattern->type, value),
                 on_failure);
  }
}

static void emit_items(Emitter *emitter, const Term *pattern, const char *list, const char *on_failure) {
  int count = pattern->operands.count;
  int spread = -1;
  for (int i = 0; i < count; i++) {
    spread = operand(pattern, i)->kind == TERM_SPREAD ? i : spread;
  }
  if (pattern->kind == TERM_LIST) {
    require(emitter,
            spread < 0 ? format("%s->count == %d", list, count) : format("%s->count >= %d", list, count - 1),
            on_failure);
  }
  for (int i = 0; i < count; i++) {
    const Term *item = operand(pattern, i);
    if (i == spread) {
      const char *slice =
          format("pg_list_slice(context, %s, %d, %s->count - %d)", list, i, list, count - 1 - i);
      emit_part(emitter, operand(item, 0), slice, on_failure);
    } else {
      const char *index =
          spread >= 0 && i > spread ? format("%s->count - %d", list, count - i) : format("%d", i);
      emit_part(emitter, item, unboxed(emitter, item->type, format("%s->items[%s]", list, index)),
                on_failure);
    }
  }
}

// Returns the C that tells whether this attempt takes the operands in reverse, or NULL if none does.
static const char *emit_swap_test(Emitter *emitter, const Term *pattern, const char *node,
                                  const char *on_failure) {
  for (int i = 0; i < emitter->swappable.count; i++) {
    if (emitter->swappable.items[i] == pattern) {
      const char *is_swapped = format("(order & %d)", 1 << i);
      if (pattern->production->fields.items[0]->shape.category) {
        require(emitter, format("!%s || pg_may_swap(pg_node(%s))", is_swapped, node), on_failure);
      }
      return is_swapped;
    }
  }
  return NULL;
}

static void emit_constructor(Emitter *emitter, const Term *pattern, const char *node,
                             const char *on_failure) {
  const Category *category = pattern->type->category;
  require(
      emitter,
      format("%s->tag == %s_%s_TAG", c_header(category, node), prefix_of(emitter, category), pattern->name),
      on_failure);
  if (emitter->checks_sizes && category->language && !pattern->production->is_type) {
    require(emitter, format("has_proved_sizes(pg_node(%s))", node), on_failure);
  }
  const char *is_swapped = emit_swap_test(emitter, pattern, node, on_failure);
  for (int i = 0; i < pattern->operands.count; i++) {
    const char *field = c_field(emitter, category, pattern->production, i, node);
    if (is_swapped) {
      field = format("%s ? %s : %s", is_swapped, c_field(emitter, category, pattern->production, 1 - i, node),
                     field);
    }
    emit_part(emitter, operand(pattern, i), field, on_failure);
  }
}

static void emit_either(Emitter *emitter, const Term *pattern, const char *value, const char *on_failure) {
  const char *second = unique(emitter, "otherwise");
  const char *matched = unique(emitter, "matched");
  emit_pattern(emitter, operand(pattern, 0), value, go_to(second));
  line(emitter, "goto %s;", matched);
  line(emitter, "%s:;", second);
  emit_pattern(emitter, operand(pattern, 1), value, on_failure);
  line(emitter, "%s:;", matched);
}

void emit_pattern(Emitter *emitter, const Term *pattern, const char *value, const char *on_failure) {
  const MetaType *type = pattern->type;
  switch (pattern->kind) {
  case TERM_BIND:
    PUSH_NEW(emitter->locals, pattern->local);
    line(emitter, "%s = %s;", pattern->local->c_name, value);
    break;
  case TERM_INTEGER:
  case TERM_BOOL:
    require(emitter, format("%s == %s", value, c_literal(pattern)), on_failure);
    break;
  case TERM_REAL: // by identity, so that 0.0 does not match -0.0
    require(emitter, format("pg_real(%s).integer == pg_real(%s).integer", value, c_literal(pattern)),
            on_failure);
    break;
  case TERM_STRING:
    require(emitter, format("pg_string_is(%s, %s, %zu)", value, c_literal(pattern), strlen(pattern->name)),
            on_failure);
    break;
  case TERM_NONE:
    line(emitter, "if (%s) %s", value, on_failure);
    break;
  case TERM_SOME:
    require(emitter, value, on_failure);
    emit_part(emitter, operand(pattern, 0), unwrapped(emitter, part(type, 0), value), on_failure);
    break;
  case TERM_SAME:
    if (!emitter->skips_comparisons) {
      require(emitter, c_equal(type, value, emit_value(emitter, operand(pattern, 0))), on_failure);
    }
    break;
  case TERM_THROUGH:
    emit_part(emitter, operand(pattern, 0),
              format("(%s)pg_look_through(builder, pg_node(%s))", c_type(emitter, type), value), on_failure);
    break;
  case TERM_ALIAS:
    FOR_EACH(side, pattern->operands) {
      emit_pattern(emitter, side, value, on_failure);
    }
    break;
  case TERM_EITHER:
    emit_either(emitter, pattern, value, on_failure);
    break;
  case TERM_LIST:
  case TERM_TUPLE:
    emit_items(emitter, pattern, value, on_failure);
    break;
  case TERM_CONSTRUCT:
    emit_constructor(emitter, pattern, value, on_failure);
    break;
  default:
    break;
  }
}

void emit_test(Emitter *emitter, const Term *pattern, const Term *subject, const char *on_failure) {
  if (pattern->kind != TERM_TUPLE || subject->kind != TERM_TUPLE) {
    emit_pattern(emitter, pattern, emit_value(emitter, subject), on_failure);
    return;
  }
  Strings values = {0};
  FOR_EACH(item, subject->operands) {
    PUSH(values, emit_value(emitter, item));
  }
  for (int i = 0; i < values.count; i++) {
    emit_pattern(emitter, operand(pattern, i), values.items[i], on_failure);
  }
}

void emit_condition(Emitter *emitter, const Term *condition, const char *on_failure) {
  if (condition->kind == TERM_IS) {
    emit_test(emitter, operand(condition, 1), operand(condition, 0), on_failure);
  } else if (is_operator(condition, "&&")) {
    FOR_EACH(side, condition->operands) {
      emit_condition(emitter, side, on_failure);
    }
  } else {
    require(emitter, emit_value(emitter, condition), on_failure);
  }
}

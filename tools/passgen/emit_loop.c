// Writes the head of a loop. A list that is made only to be looped over is not built.
#include "emit.h"

// What a loop runs over: C for the number of items, and for the item at the loop's index.
typedef struct {
  const char *count;
  const char *item;
} Items;

static Items items_of(Emitter *emitter, const Term *source, const char *index, const MetaType *type) {
  if (is_call_of(source, "range")) {
    const char *start = emit_value(emitter, operand(source, 0));
    const char *end = emit_value(emitter, operand(source, 1));
    return (Items){format("%s - %s", end, start), format("%s + %s", start, index)};
  }
  bool is_reversed = is_call_of(source, "reverse");
  const char *list =
      temporary(emitter, source->type, emit_value(emitter, is_reversed ? operand(source, 0) : source));
  const char *place = is_reversed ? format("%s->count - 1 - %s", list, index) : index;
  return (Items){format("%s->count", list), unboxed(emitter, type, format("(%s->items[%s])", list, place))};
}

// Only the nodes of one production can match such a pattern.
static const Term *constructor_in(const Term *pattern) {
  if (pattern->kind == TERM_ALIAS) {
    const Term *first = constructor_in(operand(pattern, 0));
    return first ? first : constructor_in(operand(pattern, 1));
  }
  return pattern->kind == TERM_CONSTRUCT ? pattern : NULL;
}

static Items descendants_like(Emitter *emitter, const Term *source, const char *index,
                              const Term *constructor) {
  const Category *category = constructor->type->category;
  const char *list = temporary(emitter, source->type,
                               format("pg_descendants_tagged(context, pg_node(%s), \"%s\", %s_%s_TAG)",
                                      emit_value(emitter, operand(source, 0)), category->name.text,
                                      prefix_of(emitter, category), constructor->name));
  return (Items){format("%s->count", list),
                 unboxed(emitter, constructor->type, format("%s->items[%s]", list, index))};
}

static void take_item(Emitter *emitter, const Term *pattern, Items items) {
  emit_pattern(emitter, pattern, temporary(emitter, pattern->type, items.item), "continue;");
}

static void open_loop_over_pairs(Emitter *emitter, const Term *pattern, const Term *source,
                                 const char *index) {
  bool is_zip = is_call_of(source, "zip");
  Items left =
      is_zip ? items_of(emitter, operand(source, 0), index, operand(pattern, 0)->type) : (Items){NULL, index};
  Items right = items_of(emitter, operand(source, is_zip), index, operand(pattern, 1)->type);
  line(emitter, "for (int64_t %s = 0; %s < %s && %s < %s; %s++) {", index, index,
       is_zip ? left.count : right.count, index, right.count, index);
  take_item(emitter, operand(pattern, 0), left);
  take_item(emitter, operand(pattern, 1), right);
}

void open_loop(Emitter *emitter, const Term *generator) {
  const Term *pattern = operand(generator, 0);
  const Term *source = operand(generator, 1);
  const char *index = unique(emitter, "i");
  if (pattern->kind == TERM_TUPLE && (is_call_of(source, "zip") || is_call_of(source, "indexed"))) {
    open_loop_over_pairs(emitter, pattern, source, index);
    return;
  }
  const Term *constructor = is_call_of(source, "descendants") ? constructor_in(pattern) : NULL;
  Items items = constructor ? descendants_like(emitter, source, index, constructor)
                            : items_of(emitter, source, index, pattern->type);
  line(emitter, "for (int64_t %s = 0; %s < %s; %s++) {", index, index, items.count, index);
  take_item(emitter, pattern, items);
}

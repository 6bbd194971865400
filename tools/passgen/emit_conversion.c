// Writes the implicit conversions: rewriting into the target language, and wrapping in an optional.
#include "emit.h"

static const char *convert_list(Emitter *emitter, const char *list, const MetaType *from,
                                const MetaType *to) {
  const char *result = temporary(emitter, to, "&pg_empty_list");
  const char *index = unique(emitter, "i");
  line(emitter, "for (int64_t %s = 0; %s < %s->count; %s++) {", index, index, list, index);
  const char *item = temporary(emitter, part(from, 0),
                               unboxed(emitter, part(from, 0), format("%s->items[%s]", list, index)));
  item = emit_conversion(emitter, item, part(from, 0), part(to, 0));
  line(emitter, "%s = pg_list_push(context, %s, %s);", result, result, boxed(part(to, 0), item));
  line(emitter, "}");
  return result;
}

static const char *convert_tuple(Emitter *emitter, const char *tuple, const MetaType *from,
                                 const MetaType *to) {
  Strings words = {0};
  for (int i = 0; i < from->parts.count; i++) {
    const char *item =
        temporary(emitter, part(from, i), unboxed(emitter, part(from, i), format("%s->items[%d]", tuple, i)));
    PUSH(words, boxed(part(to, i), emit_conversion(emitter, item, part(from, i), part(to, i))));
  }
  return temporary(emitter, to, c_list(words));
}

static const char *convert_to_optional(Emitter *emitter, const char *value, const MetaType *from,
                                       const MetaType *to) {
  const MetaType *inner = part(to, 0);
  if (from->kind != META_OPTIONAL) {
    return temporary(emitter, to, wrapped(inner, emit_conversion(emitter, value, from, inner)));
  }
  const char *result = temporary(emitter, to, "NULL");
  if (part(from, 0)->kind != META_NEVER) {
    line(emitter, "if (%s) {", value);
    const char *content = temporary(emitter, part(from, 0), unwrapped(emitter, part(from, 0), value));
    line(emitter, "%s = %s;", result,
         wrapped(inner, emit_conversion(emitter, content, part(from, 0), inner)));
    line(emitter, "}");
  }
  return result;
}

const char *emit_conversion(Emitter *emitter, const char *value, const MetaType *from, const MetaType *to) {
  if (same_type(from, to) ||
      (from->kind == META_LIST && to->kind == META_LIST && part(from, 0)->kind == META_NEVER)) {
    return value;
  }
  switch (from->kind == META_NEVER ? META_NEVER : to->kind) {
  case META_NODE:
    return temporary(emitter, to, format("(%s)pg_rewrite(builder, pg_node(%s))", c_type(emitter, to), value));
  case META_VAR:
    return temporary(emitter, to, format("pg_rewrite_variable(builder, %s)", value));
  case META_LIST:
    return convert_list(emitter, value, from, to);
  case META_TUPLE:
    return convert_tuple(emitter, value, from, to);
  case META_OPTIONAL:
    return convert_to_optional(emitter, value, from, to);
  default:
    return temporary(emitter, to, "0");
  }
}

// Writes the terms that compute a value. Each gives a C expression that later code cannot change.
#include "emit.h"

// A list for a function that does not keep it.
static const char *c_passing_list(Strings words) {
  return words.count ? format("&(PgList){%d, (PgValue[]){%s}, NULL}", words.count, join(words, ", "))
                     : "&pg_empty_list";
}

static const char *emit_key(Emitter *emitter, const Term *key) {
  if (key->kind != TERM_TUPLE) {
    return emit_value(emitter, key);
  }
  Strings words = {0};
  FOR_EACH(item, key->operands) {
    PUSH(words, boxed(item->type, emit_value(emitter, item)));
  }
  return c_passing_list(words);
}

static const char *emit_list(Emitter *emitter, const Term *term) {
  Strings words = {0};
  int next = 0;
  for (; next < term->operands.count && operand(term, next)->kind != TERM_SPREAD; next++) {
    PUSH(words, boxed(operand(term, next)->type, emit_value(emitter, operand(term, next))));
  }
  const char *list = c_list(words);
  for (; next < term->operands.count; next++) {
    list = emit_append(emitter, list, operand(term, next));
  }
  return list;
}

static const char *emit_construct(Emitter *emitter, const Term *term) {
  Strings arguments = {0};
  PUSH(arguments, "builder");
  FOR_EACH(field, term->operands) {
    PUSH(arguments, emit_value(emitter, field));
  }
  return format("%s_make_%s(%s)", prefix_of(emitter, term->type->category), term->name,
                join(arguments, ", "));
}

static const char *joined_strings(Strings strings) {
  Strings words = {0};
  FOR_EACH(string, strings) {
    PUSH(words, format("pg_pointer(%s)", string));
  }
  return format("pg_string_join(context, %s, NULL)", c_passing_list(words));
}

static const char *emit_interpolation(Emitter *emitter, const Term *term) {
  Strings pieces = {0};
  FOR_EACH(piece, term->operands) {
    const char *value = emit_value(emitter, piece);
    MetaKind kind = piece->type->kind;
    PUSH(pieces, kind == META_INT    ? format("pg_string_of_integer(context, %s)", value)
                 : kind == META_VAR  ? format("%s->name", value)
                 : kind == META_NODE ? format("pg_show(context, pg_node(%s))", value)
                                     : value);
  }
  return joined_strings(pieces);
}

static const char *emit_truth(Emitter *emitter, const Term *condition) {
  const char *result = temporary(emitter, condition->type, "false");
  const char *done = unique(emitter, "done");
  emit_condition(emitter, condition, go_to(done));
  line(emitter, "%s = true;", result);
  line(emitter, "%s:;", done);
  return result;
}

// `||` and `??` evaluate their right side only if the left is false or absent.
static const char *emit_fallback(Emitter *emitter, const Term *term) {
  const Term *left = operand(term, 0);
  const char *value = emit_value(emitter, left);
  const char *result = temporary(emitter, term->type, "0");
  line(emitter, "if (%s) {", value);
  line(emitter, "%s = %s;", result,
       same_type(left->type, term->type) ? value : unwrapped(emitter, term->type, value));
  line(emitter, "} else {");
  emit_into(emitter, operand(term, 1), result);
  line(emitter, "}");
  return result;
}

static const char *exact_function(const char *symbol) {
  static const char *const functions[][2] = {
      {"+", "pg_add"},       {"-", "pg_subtract"},    {"*", "pg_multiply"},    {"/", "pg_divide"},
      {"%", "pg_remainder"}, {"<<", "pg_shift_left"}, {">>", "pg_shift_right"}};
  for (size_t i = 0; i < sizeof functions / sizeof *functions; i++) {
    if (same(functions[i][0], symbol)) {
      return functions[i][1];
    }
  }
  return NULL;
}

static const char *emit_binary(Emitter *emitter, const Term *term) {
  const char *symbol = term->name;
  const MetaType *type = operand(term, 0)->type;
  const char *left = emit_value(emitter, operand(term, 0));
  const char *right = emit_value(emitter, operand(term, 1));
  if (same(symbol, "==") || same(symbol, "!=")) {
    return format("%s(%s)", same(symbol, "!=") ? "!" : "", c_equal(type, left, right));
  }
  switch (type->kind) {
  case META_LIST:
    return format("pg_list_concat(context, %s, %s)", left, right);
  case META_STRING:
    return same(symbol, "++") ? joined_strings((Strings){(const char *[]){left, right}, 2})
                              : format("pg_string_compare(%s, %s) %s 0", left, right, symbol);
  case META_DIMENSION:
    return format("pg_dimension_multiply(context, %s, %s, %d)", left, right, same(symbol, "*") ? 1 : -1);
  default:
    return type->kind == META_INT && exact_function(symbol)
               ? format("%s(builder, %s, %s)", exact_function(symbol), left, right)
               : format("%s %s %s", left, symbol, right);
  }
}

static const char *emit_operator(Emitter *emitter, const Term *term) {
  if (term->kind == TERM_IS || same(term->name, "&&")) {
    return emit_truth(emitter, term);
  }
  if (term->kind == TERM_BINARY) {
    return same(term->name, "||") || same(term->name, "??") ? emit_fallback(emitter, term)
                                                            : emit_binary(emitter, term);
  }
  const char *value = emit_value(emitter, operand(term, 0));
  return term->type->kind == META_INT ? format("pg_subtract(builder, 0, %s)", value)
                                      : format("%s%s", term->name, value);
}

static const char *emit_index(Emitter *emitter, const Term *term) {
  MetaKind kind = operand(term, 0)->type->kind;
  const char *owner = emit_value(emitter, operand(term, 0));
  const char *index = emit_key(emitter, operand(term, 1));
  if (kind == META_STRING) {
    return format("pg_string_byte(context, %s, %s)", owner, index);
  }
  if (kind == META_LIST) {
    return unboxed(emitter, term->type, format("pg_list_at(context, %s, %s)", owner, index));
  }
  const char *found = unique(emitter, "found");
  line(emitter, "const PgValue *%s = pg_%s_find(%s, %s);", found, kind == META_MAP ? "map" : "table", owner,
       boxed(operand(term, 1)->type, index));
  const MetaType *content = part(term->type, 0);
  return format("%s ? %s : NULL", found, wrapped(content, unboxed(emitter, content, format("%s[0]", found))));
}

static const char *emit_annotation(Emitter *emitter, const Term *term, const char *node) {
  const Annotation *annotation = term->annotation;
  const char *note = unique(emitter, "note");
  const char *result = temporary(emitter, term->type, "0");
  line(emitter, "const PgValue *%s = pg_find_note(pg_node(%s), &annotation_%s);", note, node, term->name);
  line(emitter, "if (%s) {", note);
  line(emitter, "%s = %s;", result, unboxed(emitter, term->type, format("%s[0]", note)));
  line(emitter, "} else {");
  if (annotation->default_value) {
    emit_into(emitter, annotation->default_value, result);
  } else {
    line(emitter, "pg_fault(context, \"%%s has no %s annotation\", pg_node(%s)->production->name);",
         term->name, node);
  }
  line(emitter, "}");
  return result;
}

static const char *emit_field(Emitter *emitter, const Term *term) {
  const MetaType *owner = operand(term, 0)->type;
  const char *value = emit_value(emitter, operand(term, 0));
  if (term->production) {
    return c_field(emitter, owner->category, term->production, (int)term->integer, value);
  }
  if (term->annotation) {
    return emit_annotation(emitter, term, value);
  }
  const char *member = format(owner->kind == META_NODE ? "pg_node(%s)->%s" : "%s->%s", value, term->name);
  return same(term->name, "type") ? format("(%s)pg_type_or_ill(%s)", c_type(emitter, term->type), member)
                                  : member;
}

static const char *emit_expression(Emitter *emitter, const Term *term) {
  switch (term->kind) {
  case TERM_INTEGER:
    return term->type->kind == META_DIMENSION ? "pg_dimension_one(context)" : c_literal(term);
  case TERM_REAL:
  case TERM_BOOL:
    return c_literal(term);
  case TERM_STRING:
    return format("pg_literal(context, %s)", c_literal(term));
  case TERM_NONE:
    return "NULL";
  case TERM_NAME:
    return term->local->c_name;
  case TERM_CONSTRUCT:
    return emit_construct(emitter, term);
  case TERM_CALL:
    return emit_call(emitter, term);
  case TERM_LIST:
  case TERM_TUPLE:
    return emit_list(emitter, term);
  case TERM_COMPREHENSION:
    return emit_comprehension(emitter, term);
  case TERM_INTERPOLATION:
    return emit_interpolation(emitter, term);
  case TERM_INDEX:
    return emit_index(emitter, term);
  case TERM_FIELD:
    return emit_field(emitter, term);
  case TERM_CONVERT:
    return emit_conversion(emitter, emit_value(emitter, operand(term, 0)), operand(term, 0)->type,
                           term->type);
  case TERM_C_EXPRESSION:
  case TERM_C_STATEMENTS:
    return emit_embedded_c(emitter, term);
  case TERM_ANTIQUOTE:
    PUSH(emitter->antiquotes, (Term *)term);
    return format("antiquote%d", emitter->antiquotes.count);
  default:
    return emit_operator(emitter, term);
  }
}

static bool is_settled(const char *expression, const Term *term) {
  bool is_plain =
      expression[strspn(expression, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_")] ==
      '\0';
  bool is_integer = term->kind == TERM_INTEGER && term->type->kind == META_INT;
  return is_integer || (is_plain && !(term->kind == TERM_NAME && term->local->is_mutable));
}

const char *emit_value(Emitter *emitter, const Term *term) {
  PgPosition outer = emitter->position;
  emitter->position = term->position;
  bool has_value = term->type->kind > META_NEVER;
  const char *value = "0";
  if (term->kind >= TERM_IF && term->kind <= TERM_WITH) {
    value = has_value ? temporary(emitter, term->type, "0") : value;
    emit_into(emitter, term, has_value ? value : NULL);
  } else if (has_value) {
    value = emit_expression(emitter, term);
    value = is_settled(value, term) ? value : temporary(emitter, term->type, value);
  } else {
    line(emitter, "%s;", emit_expression(emitter, term));
  }
  emitter->position = outer;
  return value;
}

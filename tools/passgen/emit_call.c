// Writes calls, and embedded C, which becomes a function of the variables that it mentions.
#include "emit.h"

static const char *expand_builtin(const Term *call, Strings values) {
  PgBuffer *c = new_buffer();
  for (const char *next = call->builtin->c; *next; next++) {
    if (strncmp(next, "^r", 2) == 0) {
      const MetaType *key = part(call->type, 0);
      pg_puts(c,
              quoted(call->type->kind == META_TABLE && key->kind == META_VAR ? "v" : shape_of(key, false)));
      next++;
      continue;
    }
    int index = next[1] - '0';
    if (!strchr("$#@%^", *next) || index < 0 || index >= values.count) {
      pg_write(c, next, 1);
      continue;
    }
    const MetaType *type = operand(call, index)->type;
    const char *value = values.items[index];
    char sigil = *next++;
    pg_puts(c, sigil == '$'   ? value
               : sigil == '#' ? boxed(type, value)
               : sigil == '@' ? format("pg_node(%s)", value)
                              : quoted(shape_of(part(type, 0), sigil == '%')));
  }
  return c->text;
}

static const char *emit_range_test(Emitter *emitter, const Term *call) {
  const char *outer = temporary(emitter, call->type, "builder->is_out_of_range");
  line(emitter, "builder->range_tests++, builder->is_out_of_range = false;");
  emit_into(emitter, operand(call, 0), NULL);
  const char *result = temporary(emitter, call->type, "!builder->is_out_of_range");
  line(emitter, "builder->range_tests--, builder->is_out_of_range = %s;", outer);
  return result;
}

static const char *special_call(const Emitter *emitter, const Term *call, Strings values) {
  const char *node = format("pg_node(%s)", values.items[0]);
  if (call->annotation) {
    return format("pg_annotate(builder, %s, &annotation_%s, %s)", node, call->annotation->name.text,
                  boxed(call->annotation->type, values.items[1]));
  }
  if (same(call->name, "descendants")) {
    return format("pg_descendants(context, %s, \"%s\")", node, part(call->type, 0)->category->name.text);
  }
  return same(call->name, "rewrite") ? format("pg_rewrite(builder, %s)", node)
                                     : format("descend_%s(builder, %s)", emitter->pass->name.text, node);
}

const char *emit_call(Emitter *emitter, const Term *call) {
  if (is_call_of(call, "in_range")) {
    return emit_range_test(emitter, call);
  }
  if ((is_call_of(call, "any") || is_call_of(call, "all")) && operand(call, 0)->kind == TERM_COMPREHENSION &&
      operand(operand(call, 0), 0)->kind != TERM_SPREAD) {
    return emit_quantifier(emitter, call);
  }
  Strings values = {0};
  FOR_EACH(argument, call->operands) {
    PUSH(values, emit_value(emitter, argument));
  }
  if (call->function) {
    return format("%s__%s(builder%s%s)", emitter->pass->name.text, call->name, values.count ? ", " : "",
                  join(values, ", "));
  }
  const char *c = call->builtin ? expand_builtin(call, values) : special_call(emitter, call, values);
  return call->type->kind == META_NODE ? format("(%s)%s", c_type(emitter, call->type), c) : c;
}

static int count_lines(const char *text) {
  int count = 0;
  for (; *text; text++) {
    count += *text == '\n';
  }
  return count;
}

// Returns the call that takes the template's place, padded to as many lines.
static const char *emit_template(Emitter *outer, const Term *code, const Term *template) {
  Emitter emitter = begin_function(outer, template->position);
  line(&emitter, "return %s;", emit_value(&emitter, template));
  const char *name = unique(outer, "template");
  PgBuffer *signature = new_buffer();
  PgBuffer *call = new_buffer();
  pg_printf(signature, "static %s(%s", c_declaration(outer, template->type, name),
            c_parameters(outer, code->captured, false));
  pg_printf(call, "%s(builder", name);
  FOR_EACH(local, code->captured) {
    pg_printf(call, ", %s", local->name);
  }
  for (int i = 0; i < emitter.antiquotes.count; i++) {
    const Term *antiquote = emitter.antiquotes.items[i];
    pg_printf(signature, ", %s", c_declaration(outer, antiquote->type, format("antiquote%d", i + 1)));
    pg_printf(call, ", %s", antiquote->name + 1);
  }
  end_function(&emitter, format("%s)", signature->text), template->position);
  for (int missing = count_lines(text_at(template->position)) - count_lines(call->text); missing > 0;
       missing--) {
    pg_puts(call, "\n");
  }
  return format("%s)", call->text);
}

const char *emit_embedded_c(Emitter *outer, const Term *term) {
  Emitter emitter = begin_function(outer, term->position);
  bool is_expression = term->kind == TERM_C_EXPRESSION;
  bool has_value = term->type->kind > META_NEVER;
  int column = (int)pg_locate(&run_context()->diagnostics, term->position).column;
  pg_printf(emitter.body, "%s\n%s%*s", is_expression && has_value ? "  return" : "",
            line_directive(term->position), column + 1, "");
  FOR_EACH(piece, term->operands) {
    pg_puts(emitter.body, piece->kind == TERM_C_TEXT ? piece->name : emit_template(outer, term, piece));
  }
  pg_puts(emitter.body, is_expression ? ";\n" : "\n");
  const char *name = unique(outer, "action");
  const char *head = has_value ? c_declaration(outer, term->type, name) : format("void %s", name);
  end_function(&emitter, format("static %s(%s)", head, c_parameters(outer, term->captured, true)),
               term->position);
  Strings arguments = {0};
  PUSH(arguments, "builder");
  FOR_EACH(local, term->captured) {
    PUSH(arguments, local->c_name);
  }
  return format("%s(%s)", name, join(arguments, ", "));
}

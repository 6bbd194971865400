// How types, values and functions are spelled in C.
#include <inttypes.h>
#include <math.h>

#include "emit.h"

Emitter new_emitter(const Pass *pass, const Language *from, const Language *to) {
  return (Emitter){.file = new_buffer(), .pass = pass, .from = from, .to = to, .counter = NEW(int, 0)};
}

Emitter begin_function(const Emitter *outer, PgPosition position) {
  return (Emitter){.file = outer->file,
                   .body = new_buffer(),
                   .pass = outer->pass,
                   .from = outer->from,
                   .to = outer->to,
                   .counter = outer->counter,
                   .indent = 1,
                   .position = position};
}

const char *line_directive(PgPosition position) {
  PgLocation location = pg_locate(&run_context()->diagnostics, position);
  return format("#line %u %s\n", location.line, quoted(location.file->path));
}

void end_function(Emitter *emitter, const char *signature, PgPosition position) {
  pg_printf(emitter->file, "\n%s%s {\n  PgContext *context = builder->context;\n", line_directive(position),
            signature);
  FOR_EACH(local, emitter->locals) {
    pg_printf(emitter->file, "  %s = 0;\n", c_declaration(emitter, local->type, local->c_name));
  }
  pg_printf(emitter->file, "%s}\n", pg_buffer_text(emitter->body));
}

void line(Emitter *emitter, const char *pattern, ...) {
  uint32_t source_line = pg_locate(&run_context()->diagnostics, emitter->position).line;
  if (source_line != emitter->next_line && pattern[0] != '}') {
    pg_printf(emitter->body, "#line %u\n", source_line);
    emitter->next_line = source_line;
  }
  emitter->next_line++;
  emitter->indent -= pattern[0] == '}';
  pg_printf(emitter->body, "%*s", 2 * emitter->indent, "");
  va_list arguments;
  va_start(arguments, pattern);
  pg_vprintf(emitter->body, pattern, arguments);
  va_end(arguments);
  pg_puts(emitter->body, "\n");
  emitter->indent += pattern[strlen(pattern) - 1] == '{';
}

const char *unique(Emitter *emitter, const char *stem) { return format("%s%d", stem, ++*emitter->counter); }

const char *temporary(Emitter *emitter, const MetaType *type, const char *value) {
  const char *name = unique(emitter, "t");
  line(emitter, "%s = %s;", c_declaration(emitter, type, name), value);
  return name;
}

const char *prefix_of(const Emitter *emitter, const Category *category) {
  if (!category->language) {
    return category->pass->name.text;
  }
  const Category *in_source = find_category(emitter->from, category->name.text);
  return (in_source && in_source->canonical == category->canonical ? emitter->from : emitter->to)->name.text;
}

const char *c_type(const Emitter *emitter, const MetaType *type) {
  static const char *const names[] = {
      [META_VOID] = "void",
      [META_NEVER] = "int",
      [META_INT] = "int64_t",
      [META_BOOL] = "bool",
      [META_REAL] = "double",
      [META_STRING] = "const PgString *",
      [META_POSITION] = "PgPosition",
      [META_DIMENSION] = "const PgDimension *",
      [META_VAR] = "const PgVar *",
      [META_LIST] = "const PgList *",
      [META_TUPLE] = "const PgList *",
      [META_TABLE] = "PgTable *",
      [META_MAP] = "const PgMap *",
  };
  if (type->kind == META_NODE) {
    return format("%s_%s", prefix_of(emitter, type->category), type->category->name.text);
  }
  if (type->kind == META_OPTIONAL) {
    return is_pointer(part(type, 0)) ? c_type(emitter, part(type, 0)) : "const PgValue *";
  }
  return names[type->kind];
}

const char *c_declaration(const Emitter *emitter, const MetaType *type, const char *name) {
  const char *spelling = c_type(emitter, type);
  return format("%s%s%s", spelling, spelling[strlen(spelling) - 1] == '*' ? "" : " ", name);
}

const char *c_parameters(const Emitter *emitter, Locals locals, bool uses_plain_names) {
  Strings parameters = {0};
  PUSH(parameters, "PgBuilder *builder");
  FOR_EACH(local, locals) {
    PUSH(parameters, c_declaration(emitter, local->type, uses_plain_names ? local->name : local->c_name));
  }
  return join(parameters, ", ");
}

static const char *member_for(const MetaType *type) {
  return type->kind == META_REAL                           ? "real"
         : is_pointer(type) || type->kind == META_OPTIONAL ? "pointer"
                                                           : "integer";
}

const char *boxed(const MetaType *type, const char *value) {
  return format("pg_%s(%s)", member_for(type), value);
}

const char *unboxed(const Emitter *emitter, const MetaType *type, const char *word) {
  return format("(%s)%s.%s", c_type(emitter, type), word, member_for(type));
}

const char *wrapped(const MetaType *type, const char *value) {
  return is_pointer(type) ? value : format("pg_box(context, %s)", boxed(type, value));
}

const char *unwrapped(const Emitter *emitter, const MetaType *type, const char *optional) {
  return is_pointer(type) ? optional : unboxed(emitter, type, format("%s[0]", optional));
}

const char *c_equal(const MetaType *type, const char *left, const char *right) {
  const char *shape = shape_of(type, true);
  if (same(shape, "w") || same(shape, "?w")) {
    return format("%s == %s", left, right);
  }
  return format("pg_values_equal(\"%s\", %s, %s)", shape, boxed(type, left), boxed(type, right));
}

const char *c_literal(const Term *term) {
  switch (term->kind) {
  case TERM_INTEGER:
    return format("INT64_C(%" PRId64 ")", term->integer);
  case TERM_REAL:
    return isfinite(term->real) ? format("%a", term->real) : term->real > 0 ? "HUGE_VAL" : "-HUGE_VAL";
  case TERM_BOOL:
    return term->integer ? "true" : "false";
  default:
    return quoted(term->name);
  }
}

const char *c_list(Strings words) {
  return words.count ? format("pg_list(context, %d, (PgValue[]){%s})", words.count, join(words, ", "))
                     : "&pg_empty_list";
}

const char *c_header(const Category *category, const char *value) {
  return format("pg_%s(%s)", category->language ? "node" : "datum", value);
}

const char *c_field(const Emitter *emitter, const Category *category, const Production *production, int index,
                    const char *node) {
  return format("%s_%s_%s(%s)", prefix_of(emitter, category), production->name.text,
                production->fields.items[index]->name.text, node);
}

// Writes a language's header for readers, its header for builders, and its tables.
#include "emit.h"

static const char *truth(bool value) { return value ? "true" : "false"; }

const char *field_initialiser(const PgField *field) {
  static const char *const kinds[] = {"INT",       "BOOL", "REAL", "STRING", "POSITION",
                                      "DIMENSION", "BIND", "USE",  "VAR",    "NODE"};
  static const char *const arities[] = {"ONE", "LIST", "OPTIONAL"};
  static const char *const evaluations[] = {"STRICT", "MAYBE", "LATER"};
  return format("{\"%s\", PG_FIELD_%s, PG_%s, PG_%s, %s, %#x, %#x, %s, %s, %s}", field->name,
                kinds[field->kind], arities[field->arity], evaluations[field->evaluation],
                field->category ? quoted(field->category) : "NULL", field->scope, field->defines,
                truth(field->is_sequential), truth(field->is_exported), truth(field->is_linear));
}

static const char *c_name_of(const Production *production) {
  return format("%s_%s", production->origin->name.text, production->name.text);
}

static const char *descriptor_of(const Production *production) {
  return format("%s_PRODUCTION", c_name_of(production));
}

void emit_accessors(const Emitter *emitter, const char *prefix, const Category *category) {
  FOR_EACH(production, category->productions) {
    const char *name = format("%s_%s", prefix, production->name.text);
    pg_printf(emitter->file, "\nenum { %s_TAG = %d };\n", name, production->tag);
    for (int i = 0; i < production->fields.count; i++) {
      const Field *field = production->fields.items[i];
      const MetaType *type = field_type(category->language, field);
      pg_printf(emitter->file, "static inline %s(%s node) { return %s; }\n",
                c_declaration(emitter, type, format("%s_%s", name, field->name.text)),
                c_type(emitter, node_type(category)),
                unboxed(emitter, type, format("%s->fields[%d]", c_header(category, "node"), i)));
    }
  }
}

void emit_constructors(const Emitter *emitter, const char *prefix, const Category *category) {
  const char *handle = c_type(emitter, node_type(category));
  FOR_EACH(production, category->productions) {
    Locals parameters = {0};
    Strings words = {0};
    FOR_EACH(field, production->fields) {
      Local *parameter = NEW(Local, .c_name = format("%s_", field->name.text),
                             .type = field_type(category->language, field));
      PUSH(parameters, parameter);
      PUSH(words, boxed(parameter->type, parameter->c_name));
    }
    const char *fields = words.count ? format("(PgValue[]){%s}", join(words, ", ")) : "NULL";
    const char *call =
        production->origin
            ? format("pg_build(builder, &%s, %s)", descriptor_of(production), fields)
            : format("pg_build_data(builder, %d, %d, %s)", production->tag, words.count, fields);
    if (production->origin) {
      pg_printf(emitter->file, "\nextern const PgProduction %s;", descriptor_of(production));
    }
    pg_printf(emitter->file, "\nstatic inline %s %s_make_%s(%s) {\n  return (%s)%s;\n}\n", handle, prefix,
              production->name.text, c_parameters(emitter, parameters, false), handle, call);
  }
}

static const PgBuffer *reader_header(const Language *language) {
  const char *name = language->name.text;
  Emitter emitter = new_emitter(NULL, language, language);
  PgBuffer *out = emitter.file;
  pg_printf(out, "#ifndef GENERATED_%s_H\n#define GENERATED_%s_H\n\n#include \"passgen/handles.h\"\n\n", name,
            name);
  pg_printf(out, "extern const PgLanguage %s_language;\n\n", name);
  FOR_EACH(category, language->categories) {
    const char *own = category->name.text;
    pg_printf(out, "typedef const struct %s_%s_node *%s_%s;\n", category->canonical->language->name.text, own,
              name, own);
  }
  pg_printf(out, "\nPG_LANGUAGE_OPERATIONS(%s, %s)\n", name, language->root->name.text);
  FOR_EACH(category, language->categories) {
    pg_printf(out, "\nPG_CATEGORY_OPERATIONS(%s, %s)\n", name, category->name.text);
    emit_accessors(&emitter, name, category);
  }
  pg_puts(out, "\n#endif\n");
  return out;
}

static const PgBuffer *builder_header(const Language *language) {
  const char *name = language->name.text;
  Emitter emitter = new_emitter(NULL, language, language);
  pg_printf(emitter.file, "#ifndef GENERATED_%s_BUILD_H\n#define GENERATED_%s_BUILD_H\n\n", name, name);
  pg_printf(emitter.file, "#include \"%s.h\"\n#include \"passgen/build.h\"\n", name);
  FOR_EACH(category, language->categories) {
    pg_printf(emitter.file, "\nPG_CATEGORY_COPY(%s, %s)\n", name, category->name.text);
    emit_constructors(&emitter, name, category);
  }
  pg_puts(emitter.file, "\n#endif\n");
  return emitter.file;
}

static void emit_descriptor(const Emitter *emitter, const Production *production) {
  const char *typing = emit_typing_rule(emitter, production);
  Strings fields = {0};
  uint32_t node_fields = 0;
  uint32_t variable_fields = 0;
  FOR_EACH(field, production->fields) {
    node_fields |= (uint32_t)(field->shape.kind == PG_FIELD_NODE) << fields.count;
    variable_fields |= (uint32_t)(holds_variable(field) || field->shape.kind == PG_FIELD_DIMENSION)
                       << fields.count;
    PUSH(fields, format("\n    %s", field_initialiser(&field->shape)));
  }
  const char *name = c_name_of(production);
  pg_printf(emitter->file, "\nPG_DEFINE_OPERATIONS(%s)\n", name);
  pg_printf(emitter->file, "\nconst PgProduction %s = {\n  \"%s\", \"%s\", %d, %d, %s,\n",
            descriptor_of(production), production->name.text, production->category, production->tag,
            fields.count, fields.count ? format("(const PgField[]){%s}", join(fields, ",")) : "NULL");
  pg_printf(emitter->file, "  .node_fields = %#x, .variable_fields = %#x, PG_OPERATIONS(%s),\n", node_fields,
            variable_fields, name);
  pg_printf(emitter->file, "  .is_type = %s, .is_variable = %s, .is_constant = %s, .has_effect = %s%s};\n",
            truth(production->is_type), truth(is_variable_production(production)),
            truth(is_constant_production(production)), truth(production->has_effect || production->stops),
            typing);
}

static const PgBuffer *tables(const Model *model, const Language *language) {
  const char *name = language->name.text;
  Emitter emitter = new_emitter(NULL, language, language);
  PgBuffer *out = emitter.file;
  PgBuffer *by_tag = new_buffer();
  pg_printf(
      out, "#include \"passgen/generated.h\"\n#include \"passgen/production.h\"\n\n#include \"%s_build.h\"\n",
      name);
  FOR_EACH(category, language->categories) {
    FOR_EACH(production, category->productions) {
      pg_printf(by_tag, "  [%d] = &%s,\n", production->tag, descriptor_of(production));
      if (production->origin == language) {
        emit_descriptor(&emitter, production);
      }
    }
  }
  pg_printf(out, "\nstatic const PgProduction *const productions[%d] = {\n%s};\n\n", language->tag_count + 1,
            by_tag->text ? by_tag->text : "  NULL\n");
  PgBuffer *annotations = new_buffer();
  FOR_EACH(annotation, model->annotations) {
    pg_printf(out, "extern const PgAnnotation annotation_%s;\n", annotation->name.text);
    pg_printf(annotations, "&annotation_%s, ", annotation->name.text);
  }
  pg_printf(out,
            "const PgLanguage %s_language = {\"%s\", \"%s\", %s, %d, productions, (const PgAnnotation "
            "*const[]){%sNULL}};\n",
            name, name, language->root->name.text, truth(carries(language, "type")), language->tag_count,
            pg_buffer_text(annotations));
  return out;
}

void emit_language(const Model *model, const Language *language, const char *directory, Strings *sources) {
  const char *name = language->name.text;
  const char *origin = file_of(language->name.position)->path;
  save_output(directory, format("%s.h", name), origin, reader_header(language), NULL);
  save_output(directory, format("%s_build.h", name), origin, builder_header(language), NULL);
  save_output(directory, format("%s.c", name), origin, tables(model, language), sources);
}

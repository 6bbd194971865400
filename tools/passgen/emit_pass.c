// Writes a pass: a header, its dispatch, and one C file for each .def file that it is made of.
#include "emit.h"

// Rules are numbered within their file, so that editing one file renames nothing in another.
static const char *rule_name(const Rule *rule) {
  const Pass *pass = rule->pass;
  const PgFile *file = file_of(rule->clause->position);
  int number = 0;
  for (int i = 0; pass->rules.items[i] != rule; i++) {
    number += file_of(pass->rules.items[i]->clause->position) == file;
  }
  int part = 0;
  while (pass->parts.items[part]->file != file) {
    part++;
  }
  return format("rule_%s_%d_%d", pass->name.text, part, number + 1);
}

static const char *rule_signature(const Rule *rule) {
  return format("const PgNode *%s(PgBuilder *builder, const PgNode *node)", rule_name(rule));
}

static const char *function_signature(const Emitter *emitter, const Function *function) {
  const char *name = format("%s__%s", emitter->pass->name.text, function->name.text);
  const char *head = function->result->kind > META_NEVER ? c_declaration(emitter, function->result, name)
                                                         : format("void %s", name);
  return format("%s(%s)", head, c_parameters(emitter, function->locals, false));
}

static const PgBuffer *pass_header(const Pass *pass) {
  const char *name = pass->name.text;
  Emitter emitter = new_emitter(pass, pass->from, pass->to);
  PgBuffer *out = emitter.file;
  pg_printf(out, "#include \"passgen/generated.h\"\n\n#include \"%s_build.h\"\n#include \"%s_build.h\"\n\n",
            pass->from->name.text, pass->to->name.text);
  FOR_EACH(data, pass->data) {
    pg_printf(out, "typedef const struct %s_%s_node *%s_%s;\n", name, data->name.text, name, data->name.text);
  }
  FOR_EACH(data, pass->data) {
    emit_accessors(&emitter, name, data);
    emit_constructors(&emitter, name, data);
  }
  FOR_EACH(annotation, pass->reads) {
    pg_printf(out, "extern const PgAnnotation annotation_%s;\n", annotation->name.text);
  }
  FOR_EACH(annotation, pass->writes) {
    pg_printf(out, "extern const PgAnnotation annotation_%s;\n", annotation->name.text);
  }
  emit_size_test(out, pass);
  pg_puts(out, "\nstruct State {\n  char is_never_empty;\n");
  FOR_EACH(variable, pass->variables) {
    pg_printf(out, "  %s_;\n", c_declaration(&emitter, variable->local.type, variable->name.text));
  }
  pg_puts(out, "};\n#define STATE ((struct State *)builder->state)\n\n");
  pg_printf(out, "const PgNode *descend_%s(PgBuilder *builder, const PgNode *node);\n", name);
  FOR_EACH(function, pass->functions) {
    if (function->is_used && !function->is_lemma) {
      pg_printf(out, "%s;\n", function_signature(&emitter, function));
    }
  }
  return out;
}

static void emit_rule(const Emitter *outer, const Rule *rule) {
  const Clause *clause = rule->clause;
  Emitter emitter = begin_function(outer, clause->position);
  const MetaType *type = node_type(rule->category);
  emit_rule_match(&emitter, rule, temporary(&emitter, type, format("(%s)node", c_type(outer, type))));
  line(&emitter, "return pg_node(%s);", emit_value(&emitter, clause->body));
  end_function(&emitter, rule_signature(rule), clause->position);
}

// A function of clauses works at the position of its first argument, as a rule does.
static bool moves_position(const Function *function) {
  const MetaType *first = function->locals.count > 0 ? function->locals.items[0]->type : NULL;
  return function->body->position == function->name.position && first && first->kind == META_NODE &&
         first->category->language;
}

static void emit_function(const Emitter *outer, const Function *function) {
  Emitter emitter = begin_function(outer, function->name.position);
  if (moves_position(function)) {
    const char *own = format("pg_node(%s)->position", function->locals.items[0]->c_name);
    line(&emitter, "PgPosition outer = context->position;");
    line(&emitter, "context->position = %s ? %s : outer;", own, own);
  }
  const char *result =
      function->result->kind > META_NEVER ? temporary(&emitter, function->result, "0") : NULL;
  emit_into(&emitter, function->body, result);
  if (moves_position(function)) {
    line(&emitter, "context->position = outer;");
  }
  line(&emitter, "return %s;", result ? result : "");
  end_function(&emitter, function_signature(outer, function), function->name.position);
}

static void emit_initialiser(const Emitter *outer, const Variable *variable) {
  Emitter emitter = begin_function(outer, variable->name.position);
  emit_into(&emitter, variable->initial, variable->local.c_name);
  end_function(&emitter,
               format("void start_%s__%s(PgBuilder *builder)", outer->pass->name.text, variable->name.text),
               variable->name.position);
}

static const PgBuffer *part_source(const Pass *pass, const Part *part) {
  Emitter emitter = new_emitter(pass, pass->from, pass->to);
  pg_printf(emitter.file, "#include \"pass_%s.h\"\n", pass->name.text);
  FOR_EACH(block, part->c_blocks) {
    pg_printf(emitter.file, "%s%s\n", line_directive(block->position), operand(block, 0)->name);
  }
  FOR_EACH(variable, pass->variables) {
    if (file_of(variable->name.position) == part->file) {
      emit_initialiser(&emitter, variable);
    }
  }
  FOR_EACH(function, pass->functions) {
    if (function->is_used && !function->is_lemma && file_of(function->name.position) == part->file) {
      emit_function(&emitter, function);
    }
  }
  FOR_EACH(rule, pass->rules) {
    if (file_of(rule->clause->position) == part->file) {
      emit_rule(&emitter, rule);
    }
  }
  return emitter.file;
}

static Productions source_productions(const Pass *pass) {
  Productions productions = {0};
  FOR_EACH(category, pass->from->categories) {
    FOR_EACH(production, category->productions) {
      PUSH(productions, production);
    }
  }
  return productions;
}

static void emit_default_clauses(PgBuffer *out, const Pass *pass) {
  Productions productions = source_productions(pass);
  pg_printf(out,
            "\nconst PgNode *descend_%s(PgBuilder *builder, const PgNode *node) {\n  switch (node->tag) {\n",
            pass->name.text);
  FOR_EACH(production, productions) {
    const Production *target = default_target(pass, production);
    if (target != production) {
      pg_printf(
          out, "  case %s_%s_TAG:\n    %s;\n", pass->from->name.text, production->name.text,
          target ? format("return pg_descend(builder, node, &%s_%s_PRODUCTION)", target->origin->name.text,
                          target->name.text)
                 : format("pg_fault(builder->context, \"%s has no default clause\")", production->name.text));
    }
  }
  pg_puts(out, "  default:\n    return pg_descend(builder, node, node->production);\n  }\n}\n");
}

static void note_look_up(Term *term, void *found) {
  *(bool *)found |= term->kind == TERM_THROUGH || is_call_of(term, "definition");
}

// Embedded C may read them unseen.
static bool reads_definitions(const Pass *pass) {
  bool found = pass->c_lines > 0;
  FOR_EACH(rule, pass->rules) {
    walk_clause(rule->clause, note_look_up, &found);
  }
  FOR_EACH(function, pass->functions) {
    if (function->is_used) {
      walk_term(function->body, note_look_up, &found);
    }
  }
  return found;
}

// A pattern elsewhere in the tree may look through such a variable, so its binder cannot be skipped.
static bool exports_definition(const Production *production) {
  bool defines = false;
  bool exports = false;
  FOR_EACH(field, production->fields) {
    defines |= field->shape.defines != 0;
    exports |= field->shape.is_exported;
  }
  return defines && exports;
}

// The productions that the pass must visit, whatever its rules.
static PgTagSet always_seen(const Pass *pass) {
  PgTagSet seen = 0;
  Productions productions = source_productions(pass);
  FOR_EACH(production, productions) {
    bool is_read = exports_definition(production) && reads_definitions(pass);
    seen |= is_read || default_target(pass, production) != production ? tag_bit(production) : 0;
  }
  return seen;
}

// Returns the productions that have rules.
static PgTagSet emit_cases(PgBuffer *out, const Pass *pass) {
  PgTagSet changed = 0;
  Productions productions = source_productions(pass);
  FOR_EACH(production, productions) {
    PgBuffer *attempts = new_buffer();
    for (int i = 0; i < pass->rules.count; i++) {
      if (CONTAINS(pass->rules.items[i]->roots, production)) {
        pg_printf(attempts,
                  "    if ((result = %s(builder, node))) return pg_fired(builder, %d, node, result);\n",
                  rule_name(pass->rules.items[i]), i);
      }
    }
    if (attempts->text) {
      pg_printf(out, "  case %s_%s_TAG:\n%s    break;\n", pass->from->name.text, production->name.text,
                attempts->text);
      changed |= tag_bit(production);
    }
  }
  return changed;
}

// Returns the productions that the pass changes, or must see.
static PgTagSet emit_dispatch(PgBuffer *out, const Pass *pass) {
  PgBuffer *cases = new_buffer();
  PgTagSet seen = always_seen(pass);
  PgTagSet changed = seen | emit_cases(cases, pass);
  const char *descend = format("descend_%s(builder, node)", pass->name.text);
  pg_puts(out, "\nstatic const PgNode *rewrite(PgBuilder *builder, const PgNode *node) {\n");
  emit_shortcut(out, pass, seen);
  if (is_bottom_up(pass)) {
    pg_printf(out, "  node = %s;\n", descend);
  }
  pg_printf(out, "  const PgNode *result;\n  switch (node->tag) {\n%s  }\n  return %s;\n}\n",
            pg_buffer_text(cases), is_bottom_up(pass) ? "node" : descend);
  return changed;
}

static const PgBuffer *dispatch_source(const Pass *pass) {
  const char *name = pass->name.text;
  PgBuffer *out = new_buffer();
  pg_printf(out, "#include \"pass_%s.h\"\n\n", name);
  FOR_EACH(rule, pass->rules) {
    pg_printf(out, "%s;\n", rule_signature(rule));
  }
  FOR_EACH(variable, pass->variables) {
    pg_printf(out, "void start_%s__%s(PgBuilder *builder);\n", name, variable->name.text);
  }
  emit_default_clauses(out, pass);
  PgTagSet changed = emit_dispatch(out, pass);
  pg_printf(out,
            "\nconst PgNode *run_%s(PgBuilder *builder, const PgNode *tree) {\n  struct State state = {0};\n",
            name);
  pg_printf(out,
            "  builder->state = &state;\n  builder->rewrite = rewrite;\n  builder->translates_types = %d;\n  "
            "builder->is_bottom_up = %d;\n",
            pass->translates_types, is_bottom_up(pass));
  pg_printf(out, "  builder->matched = %s;\n  builder->reads_definitions = %d;\n", c_tag_set(changed),
            reads_definitions(pass));
  pg_puts(out, pass->uses_declarations ? "  builder->reads_declarations = true;\n" : "");
  FOR_EACH(variable, pass->variables) {
    pg_printf(out, "  start_%s__%s(builder);\n", name, variable->name.text);
  }
  pg_puts(out, "  tree = pg_rewrite(builder, tree);\n  builder->state = NULL;\n  return tree;\n}\n");
  return out;
}

static const PgBuffer *source_header(const Pass *pass) {
  const char *language = pass->to->name.text;
  PgBuffer *out = new_buffer();
  pg_printf(out, "#pragma once\n\n#define PG_BUILDS_NODES\n#include \"%s_build.h\"\n\n", language);
  pg_printf(
      out,
      "// Written by hand. It returns NULL after reporting an error.\n%s_%s source_%s(PgBuilder *builder);\n",
      language, pass->to->root->name.text, pass->name.text);
  return out;
}

void emit_pass(const Pass *pass, const char *directory, Strings *sources) {
  const char *name = pass->name.text;
  const char *origin = file_of(pass->name.position)->path;
  if (!pass->from) {
    save_output(directory, format("source_%s.h", name), origin, source_header(pass), NULL);
    return;
  }
  save_output(directory, format("pass_%s.h", name), origin, pass_header(pass), NULL);
  save_output(directory, format("pass_%s.c", name), origin, dispatch_source(pass), sources);
  for (int i = 0; i < pass->parts.count; i++) {
    const Part *part = pass->parts.items[i];
    save_output(directory, format("pass_%s.%d.%s.c", name, i, stem_of(part->file->path)), part->file->path,
                part_source(pass, part), sources);
  }
}

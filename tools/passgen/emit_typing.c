// Writes each typing rule twice: to derive a new node's type, and to check all its premises.
#include "emit.h"

static void collect_uses(Term *term, void *locals) {
  if (term->kind == TERM_NAME) {
    PUSH_NEW(*(Locals *)locals, term->local);
  }
}

static void collect_bindings(Term *term, void *locals) {
  if (term->kind == TERM_BIND) {
    PUSH(*(Locals *)locals, term->local);
  }
}

static void keep_if_needed(Term *premise, Locals *needed, Terms *kept) {
  Locals bound = {0};
  walk_term(premise, collect_bindings, &bound);
  FOR_EACH(local, bound) {
    if (CONTAINS(*needed, local)) {
      PUSH_NEW(*kept, premise);
      walk_term(premise, collect_uses, needed);
    }
  }
}

// The premises that bind something which the conclusion needs.
static Terms premises_for_conclusion(const Production *production) {
  Locals needed = {0};
  Terms kept = {0};
  walk_term(production->result, collect_uses, &needed);
  for (int i = production->premises.count - 1; i >= 0; i--) {
    keep_if_needed(production->premises.items[i], &needed, &kept);
  }
  for (int i = production->fields.count - 1; i >= 0; i--) {
    keep_if_needed(production->fields.items[i]->typing, &needed, &kept);
  }
  return kept;
}

static void emit_field_premise(Emitter *emitter, const Field *field, const char *on_failure) {
  const MetaType *type = node_type(type_category(emitter->to));
  const char *value = field->local->c_name;
  if (field->shape.arity != PG_LIST) {
    const char *own = format(holds_variable(field) ? "%s->type" : "pg_node(%s)->type", value);
    line(emitter, "if (%s) {", value);
    emit_pattern(emitter, field->typing,
                 temporary(emitter, type, format("(%s)pg_type_or_ill(%s)", c_type(emitter, type), own)),
                 on_failure);
    line(emitter, "}");
    return;
  }
  const char *types =
      temporary(emitter, plain_type(META_LIST),
                format("pg_%s_types(context, %s)", holds_variable(field) ? "variable" : "node", value));
  if (!field->types_each) {
    emit_pattern(emitter, field->typing, types, on_failure);
    return;
  }
  const char *wanted = emit_value(emitter, field->typing);
  line(emitter, "for (int64_t i = 0; i < %s->count; i++) {", types);
  line(emitter, "if (!pg_equal(%s->items[i].pointer, pg_node(%s))) %s", types, wanted, on_failure);
  line(emitter, "}");
}

static const char *on_failure(bool is_deriving, const char *premise) {
  return is_deriving ? "return &pg_ill_typed;" : format("return %s;", quoted(premise));
}

static void emit_rule_function(const Emitter *outer, const Production *production, const char *name,
                               bool is_deriving) {
  Emitter emitter = begin_function(outer, production->name.position);
  emitter.skips_comparisons = is_deriving;
  Terms needed = premises_for_conclusion(production);
  for (int i = 0; i < production->fields.count; i++) {
    const Local *local = production->fields.items[i]->local;
    line(&emitter, "%s = %s;", c_declaration(outer, local->type, local->c_name),
         unboxed(outer, local->type, format("node->fields[%d]", i)));
  }
  FOR_EACH(field, production->fields) {
    if (field->typing && (!is_deriving || CONTAINS(needed, field->typing))) {
      const char *text = text_at(pg_position_join(field->name.position, field->typing->position));
      emit_field_premise(&emitter, field, on_failure(is_deriving, text));
    }
  }
  FOR_EACH(premise, production->premises) {
    if (!is_deriving || CONTAINS(needed, premise)) {
      emit_condition(&emitter, premise, on_failure(is_deriving, text_at(premise->position)));
    }
  }
  line(&emitter, "return %s;",
       is_deriving ? format("pg_node(%s)", emit_value(&emitter, production->result)) : "NULL");
  const char *signature = format("static const %s *%s(PgBuilder *builder, const PgNode *node)",
                                 is_deriving ? "PgNode" : "char", name);
  end_function(&emitter, signature, production->name.position);
}

const char *emit_typing_rule(const Emitter *emitter, const Production *production) {
  if (!has_typing_rule(production)) {
    return "";
  }
  const char *check = format("check_%s", production->name.text);
  const char *derive = production->result ? format("derive_%s", production->name.text) : "NULL";
  emit_rule_function(emitter, production, check, false);
  if (production->result) {
    emit_rule_function(emitter, production, derive, true);
  }
  return format(", .derive = %s, .check = %s", derive, check);
}

// Writes the terms that choose, repeat or sequence.
#include "emit.h"

static const char *fault_at(PgPosition position, const char *problem) {
  return format("pg_fault(context, \"%%s\", %s);",
                quoted(format("%s at %s", problem, file_and_line(position))));
}

static void emit_if(Emitter *emitter, const Term *term, const char *target) {
  const char *otherwise = unique(emitter, "otherwise");
  const char *done = unique(emitter, "done");
  emit_condition(emitter, operand(term, 0), go_to(otherwise));
  emit_into(emitter, operand(term, 1), target);
  line(emitter, "goto %s;", done);
  line(emitter, "%s:;", otherwise);
  if (term->operands.count == 3) {
    emit_into(emitter, operand(term, 2), target);
  }
  line(emitter, "%s:;", done);
}

static bool takes_apart(const Term *pattern) {
  return pattern->kind == TERM_EITHER ? takes_apart(operand(pattern, 0)) && takes_apart(operand(pattern, 1))
                                      : pattern->kind == TERM_TUPLE || pattern->kind == TERM_WILDCARD;
}

// Matching a tuple that is written out needs no tuple, if every clause takes it apart.
static bool matches_in_parts(const Term *match) {
  bool all_do = operand(match, 0)->kind == TERM_TUPLE;
  FOR_EACH(clause, match->clauses) {
    all_do &= takes_apart(clause->pattern);
  }
  return all_do;
}

static void emit_parts(Emitter *emitter, const Term *pattern, Strings values, const char *on_failure) {
  if (pattern->kind != TERM_EITHER) {
    for (int i = 0; i < pattern->operands.count; i++) {
      emit_pattern(emitter, operand(pattern, i), values.items[i], on_failure);
    }
    return;
  }
  const char *second = unique(emitter, "otherwise");
  const char *matched = unique(emitter, "matched");
  emit_parts(emitter, operand(pattern, 0), values, go_to(second));
  line(emitter, "goto %s;", matched);
  line(emitter, "%s:;", second);
  emit_parts(emitter, operand(pattern, 1), values, on_failure);
  line(emitter, "%s:;", matched);
}

static void emit_match(Emitter *emitter, const Term *match, const char *target) {
  bool is_in_parts = matches_in_parts(match);
  Terms subjects = is_in_parts ? operand(match, 0)->operands : match->operands;
  Strings values = {0};
  FOR_EACH(subject, subjects) {
    PUSH(values, emit_value(emitter, subject));
  }
  const char *done = unique(emitter, "done");
  FOR_EACH(clause, match->clauses) {
    const char *next = unique(emitter, "next_clause");
    emitter->position = clause->position;
    line(emitter, "{");
    if (is_in_parts) {
      emit_parts(emitter, clause->pattern, values, go_to(next));
    } else {
      emit_pattern(emitter, clause->pattern, values.items[0], go_to(next));
    }
    if (clause->guard) {
      emit_condition(emitter, clause->guard, go_to(next));
    }
    emit_into(emitter, clause->body, target);
    line(emitter, "goto %s;", done);
    line(emitter, "} %s:;", next);
  }
  line(emitter, "%s", fault_at(match->position, "no clause matches"));
  line(emitter, "%s:;", done);
}

static void emit_elimination(Emitter *emitter, const Term *term, const char *target) {
  const MetaType *type = term->clauses.items[0]->pattern->type;
  const char *variable = emit_value(emitter, operand(term, 0));
  const char *tree = emit_value(emitter, operand(term, 1));
  const char *sites = unique(emitter, "sites");
  line(emitter, "PgSites *%s = pg_sites(builder, pg_node(%s), %s, \"%s\");", sites, tree, variable,
       type->category->name.text);
  line(emitter, "for (;;) {");
  const char *site = temporary(emitter, type, format("(%s)pg_next_site(%s)", c_type(emitter, type), sites));
  line(emitter, "if (!%s) break;", site);
  FOR_EACH(clause, term->clauses) {
    const char *next = unique(emitter, "next_clause");
    emitter->position = clause->position;
    line(emitter, "{");
    emit_pattern(emitter, clause->pattern, site, go_to(next));
    if (clause->guard) {
      emit_condition(emitter, clause->guard, go_to(next));
    }
    line(emitter, "pg_replace_site(%s, pg_node(%s));", sites, emit_value(emitter, clause->body));
    line(emitter, "continue;");
    line(emitter, "} %s:;", next);
  }
  line(emitter, "}");
  const char *result =
      temporary(emitter, term->type, format("(%s)pg_without_sites(%s)", c_type(emitter, term->type), sites));
  if (target) {
    line(emitter, "%s = %s;", target, result);
  }
}

const char *emit_append(Emitter *emitter, const char *list, const Term *item) {
  if (item->kind == TERM_SPREAD) {
    return format("pg_list_concat(context, %s, %s)", list, emit_value(emitter, operand(item, 0)));
  }
  return format("pg_list_append(context, %s, %s)", list, boxed(item->type, emit_value(emitter, item)));
}

// Gives how many blocks it has opened.
static int open_comprehension(Emitter *emitter, const Term *term) {
  int loops = 0;
  for (int i = 1; i < term->operands.count; i++) {
    if (operand(term, i)->kind == TERM_GENERATOR) {
      open_loop(emitter, operand(term, i));
      loops++;
    } else {
      emit_condition(emitter, operand(term, i), "continue;");
    }
  }
  return loops;
}

static void close_blocks(Emitter *emitter, int count) {
  while (count-- > 0) {
    line(emitter, "}");
  }
}

const char *emit_comprehension(Emitter *emitter, const Term *term) {
  const char *list = temporary(emitter, term->type, "&pg_empty_list");
  const Term *item = operand(term, 0);
  int loops = open_comprehension(emitter, term);
  line(emitter, "%s = %s;", list,
       item->kind == TERM_SPREAD
           ? emit_append(emitter, list, item)
           : format("pg_list_push(context, %s, %s)", list, boxed(item->type, emit_value(emitter, item))));
  close_blocks(emitter, loops);
  return list;
}

// Every item is still computed, since one may have an effect.
const char *emit_quantifier(Emitter *emitter, const Term *call) {
  bool is_any = is_call_of(call, "any");
  const char *result = temporary(emitter, call->type, is_any ? "false" : "true");
  int loops = open_comprehension(emitter, operand(call, 0));
  line(emitter, "%s %s %s;", result, is_any ? "|=" : "&=", emit_value(emitter, operand(operand(call, 0), 0)));
  close_blocks(emitter, loops);
  return result;
}

static void emit_assignment(Emitter *emitter, const Term *term) {
  const Term *place = operand(term, 0);
  const Term *value = operand(term, 1);
  if (place->kind == TERM_NAME) {
    line(emitter, "%s = %s;", place->local->c_name, emit_value(emitter, value));
    return;
  }
  const char *table = emit_value(emitter, operand(place, 0));
  const char *key = boxed(operand(place, 1)->type, emit_value(emitter, operand(place, 1)));
  line(emitter, "pg_table_set(%s, %s, %s);", table, key, boxed(value->type, emit_value(emitter, value)));
}

static void emit_with(Emitter *emitter, const Term *term, const char *target) {
  const Local *variable = operand(term, 0)->local;
  const char *value = emit_value(emitter, operand(term, 1));
  const char *saved = temporary(emitter, variable->type, variable->c_name);
  line(emitter, "%s = %s;", variable->c_name, value);
  emit_into(emitter, operand(term, 2), target);
  line(emitter, "%s = %s;", variable->c_name, saved);
}

static void emit_statement(Emitter *emitter, const Term *term, const char *target) {
  switch (term->kind) {
  case TERM_IF:
    emit_if(emitter, term, target);
    break;
  case TERM_MATCH:
    emit_match(emitter, term, target);
    break;
  case TERM_ELIMINATE:
    emit_elimination(emitter, term, target);
    break;
  case TERM_BLOCK:
    for (int i = 0; i < term->operands.count; i++) {
      emit_into(emitter, operand(term, i), i == term->operands.count - 1 ? target : NULL);
    }
    break;
  case TERM_LET:
  case TERM_MUTABLE:
    emit_test(emitter, operand(term, 0), operand(term, 1),
              fault_at(term->position, "the value does not fit the pattern"));
    break;
  case TERM_FOR:
    open_loop(emitter, operand(term, 0));
    emit_into(emitter, operand(term, 1), NULL);
    line(emitter, "}");
    break;
  case TERM_WHILE:
    line(emitter, "for (;;) {");
    emit_condition(emitter, operand(term, 0), "break;");
    emit_into(emitter, operand(term, 1), NULL);
    line(emitter, "}");
    break;
  case TERM_ASSIGN:
    emit_assignment(emitter, term);
    break;
  default:
    emit_with(emitter, term, target);
  }
}

void emit_into(Emitter *emitter, const Term *term, const char *target) {
  if (term->kind < TERM_IF || term->kind > TERM_WITH) {
    const char *value = emit_value(emitter, term);
    if (target) {
      line(emitter, "%s = %s;", target, value);
    }
    return;
  }
  PgPosition outer = emitter->position;
  emitter->position = term->position;
  emit_statement(emitter, term, target);
  emitter->position = outer;
}

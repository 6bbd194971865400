// Implicit conversions: a source node where a target node is wanted is rewritten, and a value
// where an optional is wanted is wrapped.
#include "check.h"

void note_rewritten(Scope *scope, const Category *category) { PUSH_NEW(scope->pass->rewritten, category); }

static bool is_translated(Scope *scope, const Category *from, const Category *to, bool is_commitment) {
  const Category *target = scope->pass && from && from->language ? target_category(scope->pass, from) : NULL;
  if (!target || target != to) {
    return false;
  }
  if (is_commitment) {
    note_rewritten(scope, from);
  }
  return true;
}

static bool converts(Scope *scope, const MetaType *from, const MetaType *to, bool is_commitment) {
  if (from->kind == META_NEVER || same_type(from, to)) {
    return true;
  }
  if (to->kind == META_OPTIONAL && from->kind != META_OPTIONAL) {
    return converts(scope, from, part(to, 0), is_commitment);
  }
  if (from->kind != to->kind || from->parts.count != to->parts.count || from->kind >= META_TABLE) {
    return false;
  }
  if (from->kind == META_VAR && (!from->category || !to->category)) {
    return true;
  }
  if (from->kind == META_NODE || from->kind == META_VAR) {
    return is_translated(scope, from->category, to->category, is_commitment);
  }
  bool all_convert = true;
  for (int i = 0; i < from->parts.count; i++) {
    all_convert &= converts(scope, part(from, i), part(to, i), is_commitment);
  }
  return all_convert;
}

void convert(Scope *scope, Term *term, const MetaType *expected) {
  if (same_type(term->type, expected) || expected->kind == META_VOID) {
    return;
  }
  if (!converts(scope, term->type, expected, true)) {
    fail(term->position, "expected %s, but this gives %s", type_text(expected), type_text(term->type));
  }
  Term *inner = NEW(Term, .kind = term->kind);
  *inner = *term;
  *term = *new_term(TERM_CONVERT, inner->position, inner, NULL, NULL);
  term->type = expected;
}

const MetaType *common_type(Scope *scope, const MetaType *left, const MetaType *right) {
  if (left->kind == META_OPTIONAL && is_vague(left) && right->kind != META_OPTIONAL &&
      right->kind != META_NEVER) {
    return compound_type(META_OPTIONAL, right, NULL);
  }
  if (right->kind == META_OPTIONAL && left->kind != META_OPTIONAL) {
    return common_type(scope, right, compound_type(META_OPTIONAL, left, NULL));
  }
  if (left->kind == META_TUPLE && right->kind == META_TUPLE && left->parts.count == right->parts.count) {
    MetaType *tuple = NEW(MetaType, .kind = META_TUPLE);
    for (int i = 0; i < left->parts.count; i++) {
      PUSH(tuple->parts, common_type(scope, part(left, i), part(right, i)));
    }
    return tuple;
  }
  return converts(scope, left, right, false) ? right : left;
}

// Checks a whole tree, and remembers the children of its root, most of which the next tree will share.
#include "checker.h"

// A smaller child is as quick to check as to look up.
enum { SMALLEST_SUMMARISED = 6 };

static PgSummary *new_summary(PgChecker *checker) {
  PgContext *context = checker->builder.context;
  PgSummary *summary = pg_allocate(&context->arena, sizeof *summary);
  *summary = (PgSummary){checker->language, &pg_empty_list, ++context->last_id, checker->builder.run, false};
  return summary;
}

static PgTagSet lost_productions(const PgLanguage *from, const PgLanguage *to) {
  PgTagSet lost = 0;
  for (uint32_t tag = 0; tag < from->tag_count; tag++) {
    bool is_kept = tag < to->tag_count && to->productions[tag] == from->productions[tag];
    lost |= is_kept || !from->productions[tag] ? 0 : pg_tag_bit(tag);
  }
  return lost;
}

static bool still_holds(PgChecker *checker, const PgSummary *summary, const PgNode *child) {
  if (summary->language != checker->earlier) {
    checker->earlier = summary->language;
    checker->changed = lost_productions(summary->language, checker->language);
  }
  return !summary->is_stale && summary->check != checker->builder.run &&
         !(child->contains & checker->changed) &&
         summary->language->carries_type == checker->language->carries_type;
}

void pg_check_child_of_root(PgChecker *checker, const PgNode *child, const char *category) {
  if (child->size < SMALLEST_SUMMARISED) {
    pg_check_child(checker, child, category);
    return;
  }
  PgSummary *summary = (PgSummary *)pg_table_get(checker->seen, child);
  if (summary && still_holds(checker, summary, child) && pg_is_in_category(child, category)) {
    summary->check = checker->builder.run;
    summary->language = checker->language;
    for (int64_t i = 0; i < summary->outer_uses->count; i++) {
      pg_check_use(checker, child, summary->outer_uses->items[i].pointer);
    }
    return;
  }
  checker->summary = new_summary(checker);
  pg_check_child(checker, child, category);
  pg_table_put(checker->seen, child, checker->verdict.problem ? NULL : checker->summary);
  checker->summary = checker->rest;
}

PgVerdict pg_check(PgContext *context, const PgLanguage *language, const PgNode *tree) {
  return pg_check_again(context, language, tree, NULL);
}

PgVerdict pg_check_again(PgContext *context, const PgLanguage *language, const PgNode *tree, PgTable *seen) {
  PgChecker checker = {.builder = pg_builder(context), .root = tree, .seen = seen, .language = language};
  for (uint32_t tag = 0; tag < language->tag_count; tag++) {
    checker.removed |= language->productions[tag] ? 0 : pg_tag_bit(tag);
  }
  checker.summary = checker.rest = new_summary(&checker);
  pg_check_child(&checker, tree, language->root);
  return (PgVerdict){checker.verdict.problem, checker.verdict.position};
}

// What the checker's two files share.
#ifndef PASSGEN_CHECKER_H
#define PASSGEN_CHECKER_H

#include "internal.h"
#include "passgen/check.h"

// What is remembered of a child of the root that has passed. Each variable that it binds has this as its
// home.
typedef struct PgSummary {
  const PgLanguage *language;
  const PgList *outer_uses;
  uint32_t id;
  uint32_t check; // the latest run of the checker that met it
  bool is_stale;  // one of its variables has since been bound elsewhere
} PgSummary;

struct PgChecker {
  PgBuilder builder;
  const PgNode *root;
  PgTable *seen;      // children of the root, to their summaries; may be NULL
  PgSummary *rest;    // stands for the root and its small children
  PgSummary *summary; // of the child being checked, or `rest`
  const PgLanguage *language;
  PgTagSet removed;          // pg_tag_bit of each production that the language has lost
  const PgLanguage *earlier; // in which some child has passed
  PgTagSet changed;          // and the productions of it that this language lacks
  int64_t local_uses;        // so far, of variables that the root does not bind
  PgVerdict verdict;
};

static inline bool pg_is_in_category(const PgNode *node, const char *category) {
  return node->production->category == category || strcmp(node->production->category, category) == 0;
}

// check_again.c
void pg_check_child_of_root(PgChecker *checker, const PgNode *child, const char *category);

#endif

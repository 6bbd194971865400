// The rows of `clefc explain`, and the two ways to print them.
#ifndef PASSES_EXPLAIN_ROWS_H
#define PASSES_EXPLAIN_ROWS_H

#include "Explained.h"

typedef struct {
  Explained_Finding binding;
  PgPosition name; // where it is written
  int proof_tier;  // the highest that a function's claims needed, or 0
  bool is_checked; // it calls a function whose requirement is checked at run time
  bool has_range;
  bool is_allocated;
  int64_t low;
  int64_t high;
} ExplainRow;

void print_rows_as_table(PgContext *context, const ExplainRow *rows, size_t count, PgBuffer *out);
void print_rows_as_json(PgContext *context, const ExplainRow *rows, size_t count, PgBuffer *out);

#endif

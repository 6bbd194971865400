// What became of the claims that each function makes.
#ifndef PASSES_EXPLAIN_PROOFS_H
#define PASSES_EXPLAIN_PROOFS_H

#include "rows.h"

// The rows are in the order of the text.
void note_proofs(const PgContext *context, ExplainRow *rows, size_t count);
// "tier 3", "checked at run time", or NULL.
const char *proof_status(const ExplainRow *row);

#endif

// Runs the proofs of a program's contracts, and keeps what became of each claim.
#ifndef PASSES_CONTRACTS_VERDICTS_H
#define PASSES_CONTRACTS_VERDICTS_H

#include "passgen/context.h"
#include "passgen/driver.h"

typedef struct {
  int64_t site; // the id of the node that it is about
  PgPosition position;
  int tier;       // 0 for a check that the compiler tried to remove
  bool is_clause; // an Ensures or a Hides, which stands before its function's name
  bool is_proved; // otherwise it is checked at run time, or is an error
} ClaimVerdict;

// Call this before a pipeline runs.
void watch_contracts(PgContext *context, PgDriver *driver);

void add_verdict(PgContext *context, ClaimVerdict verdict);
bool claims_were_decided(PgContext *context);
bool site_has(const PgContext *context, int64_t site, bool is_proved);
// Of ClaimVerdict pointers.
const PgList *all_verdicts(const PgContext *context);

#endif

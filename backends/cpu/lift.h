// Checks the witness on one program, by lifting the MLIR that it wrote.
#ifndef CPU_LIFT_H
#define CPU_LIFT_H

#include "passgen/context.h"
#include "passgen/driver.h"

// Call this before a pipeline runs. The lift then follows the witness, under --verify-each or --record.
void lift_watch_witness(PgContext *context, PgDriver *driver);

// The witness offers its input. Returns whether a lift wants it, and so needs marks.
bool offer_regions(PgContext *context, const PgNode *program);
// Its items, or none if no witness has run.
const PgList *offered_items(const PgContext *context);
// Whether an access among them has the region Peripheral. The witness consumed that annotation, so no later
// pass can read it.
bool is_at_peripheral(const PgNode *access);

#endif

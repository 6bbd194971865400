// What proofs/ holds, as it is built into the compiler.
#ifndef PASSES_CONTRACTS_LIBRARY_H
#define PASSES_CONTRACTS_LIBRARY_H

#include "passgen/context.h"

extern const char clef_lemmas[];     // proofs/lemmas/
extern const char clef_rocq_rules[]; // proofs/rocq/Relational.v

// A tuple for each definition among the lemmas: its name, how many parameters it has, and its text.
const PgList *lemma_definitions(PgContext *context);

typedef enum { KERNEL_ACCEPTS, KERNEL_REFUSES, KERNEL_IS_MISSING } KernelVerdict;

// Runs coqc on a whole file.
KernelVerdict ask_kernel(PgContext *context, const PgString *file);

#endif

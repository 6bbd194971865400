// Builds operations of MLIR's smt dialect in one block, and has MLIR write that in SMT-LIB.
#ifndef BACKENDS_SMT_DIALECT_H
#define BACKENDS_SMT_DIALECT_H

#include <mlir-c/IR.h>

#include "backends/mlir/text.h"

typedef struct SmtBuilder {
  MlirContext mlir;
  MlirBlock block;
  int unknown_count;
} SmtBuilder;

MlirContext new_smt_context(void);

MlirOperationState smt_begin(SmtBuilder *builder, const char *name);
void smt_add_attribute(SmtBuilder *builder, MlirOperationState *state, const char *name, MlirAttribute value);
// These two end an operation: one without a result, and one with.
void smt_append(SmtBuilder *builder, MlirOperationState *state);
MlirValue smt_finish(SmtBuilder *builder, MlirOperationState *state, MlirType type);

MlirValue smt_apply(SmtBuilder *builder, const char *name, MlirType type, int64_t count,
                    const MlirValue *operands);
// A conjunction or a disjunction of any number of operands.
MlirValue smt_connect(SmtBuilder *builder, bool is_conjunction, int64_t count, const MlirValue *operands);
MlirValue smt_declare(SmtBuilder *builder, PgContext *context, const PgVar *variable, MlirType type);
void smt_assert(SmtBuilder *builder, MlirValue fact);
void smt_check(SmtBuilder *builder);

// Uses up the block. Gives its commands, or NULL if MLIR refuses the operations.
const char *smt_export(SmtBuilder *builder, PgContext *context);

#endif

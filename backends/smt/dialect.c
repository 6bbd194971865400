#include "dialect.h"

#include <ctype.h>
#include <mlir-c/BuiltinAttributes.h>
#include <mlir-c/Dialect/SMT.h>
#include <mlir-c/Target/ExportSMTLIB.h>

MlirContext new_smt_context(void) {
  MlirContext mlir = mlirContextCreateWithThreading(false);
  mlirDialectHandleLoadDialect(mlirGetDialectHandle__smt__(), mlir);
  return mlir;
}

MlirOperationState smt_begin(SmtBuilder *builder, const char *name) {
  return mlirOperationStateGet(mlir_text(name), mlirLocationUnknownGet(builder->mlir));
}

void smt_add_attribute(SmtBuilder *builder, MlirOperationState *state, const char *name,
                       MlirAttribute value) {
  MlirNamedAttribute named = mlirNamedAttributeGet(mlirIdentifierGet(builder->mlir, mlir_text(name)), value);
  mlirOperationStateAddAttributes(state, 1, &named);
}

static MlirOperation append(MlirBlock block, MlirOperationState *state) {
  MlirOperation operation = mlirOperationCreate(state);
  mlirBlockAppendOwnedOperation(block, operation);
  return operation;
}

void smt_append(SmtBuilder *builder, MlirOperationState *state) { append(builder->block, state); }

MlirValue smt_finish(SmtBuilder *builder, MlirOperationState *state, MlirType type) {
  mlirOperationStateAddResults(state, 1, &type);
  return mlirOperationGetResult(append(builder->block, state), 0);
}

MlirValue smt_apply(SmtBuilder *builder, const char *name, MlirType type, int64_t count,
                    const MlirValue *operands) {
  MlirOperationState state = smt_begin(builder, name);
  mlirOperationStateAddOperands(&state, count, operands);
  return smt_finish(builder, &state, type);
}

// The dialect's connectives take at least two operands.
MlirValue smt_connect(SmtBuilder *builder, bool is_conjunction, int64_t count, const MlirValue *operands) {
  MlirType truth = mlirSMTTypeGetBool(builder->mlir);
  if (count == 0) {
    MlirOperationState state = smt_begin(builder, "smt.constant");
    smt_add_attribute(builder, &state, "value", mlirBoolAttrGet(builder->mlir, is_conjunction));
    return smt_finish(builder, &state, truth);
  }
  return count == 1 ? operands[0]
                    : smt_apply(builder, is_conjunction ? "smt.and" : "smt.or", truth, count, operands);
}

// A name keeps its letters, and a number sets it apart from the others and from SMT-LIB's own.
MlirValue smt_declare(SmtBuilder *builder, PgContext *context, const PgVar *variable, MlirType type) {
  PgBuffer name = {.arena = &context->arena};
  for (const char *letter = variable->name->text; *letter; letter++) {
    if (isalpha((unsigned char)*letter)) {
      pg_write(&name, letter, 1);
    }
  }
  pg_printf(&name, "_%d", builder->unknown_count++);
  MlirOperationState state = smt_begin(builder, "smt.declare_fun");
  smt_add_attribute(builder, &state, "namePrefix", mlirStringAttrGet(builder->mlir, mlir_text(name.text)));
  return smt_finish(builder, &state, type);
}

void smt_assert(SmtBuilder *builder, MlirValue fact) {
  MlirOperationState state = smt_begin(builder, "smt.assert");
  mlirOperationStateAddOperands(&state, 1, &fact);
  smt_append(builder, &state);
}

static void add_region(SmtBuilder *builder, MlirOperationState *state, MlirBlock block) {
  MlirOperationState yield = smt_begin(builder, "smt.yield");
  MlirRegion region = mlirRegionCreate();
  append(block, &yield);
  mlirRegionAppendOwnedBlock(region, block);
  mlirOperationStateAddOwnedRegions(state, 1, &region);
}

void smt_check(SmtBuilder *builder) {
  enum { OUTCOMES = 3 };
  MlirOperationState state = smt_begin(builder, "smt.check");
  for (int i = 0; i < OUTCOMES; i++) {
    add_region(builder, &state, mlirBlockCreate(0, NULL, NULL));
  }
  smt_append(builder, &state);
}

// MLIR ends the text in a reset, which would throw away a solver that is slow to start.
const char *smt_export(SmtBuilder *builder, PgContext *context) {
  PgBuffer text = {.arena = &context->arena};
  MlirModule module = mlirModuleCreateEmpty(mlirLocationUnknownGet(builder->mlir));
  MlirOperationState solver = smt_begin(builder, "smt.solver");
  add_region(builder, &solver, builder->block);
  append(mlirModuleGetBody(module), &solver);
  bool is_written =
      mlirOperationVerify(mlirModuleGetOperation(module)) &&
      mlirLogicalResultIsSuccess(mlirTranslateModuleToSMTLIB(module, append_mlir_text, &text, true, false));
  mlirModuleDestroy(module);
  return is_written ? pg_copy_text(&context->arena, text.text, text.length - strlen("(reset)\n")) : NULL;
}

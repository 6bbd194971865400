// MLIR's own lowering to LLVM IR. There is no `canonicalize`: it would drop `musttail`.
#include <mlir-c/Conversion.h>
#include <mlir-c/Pass.h>
#include <mlir-c/RegisterEverything.h>
#include <mlir-c/Target/LLVMIR.h>

#include "backends/mlir/pairs.h"
#include "backends/mlir/text.h"
#include "steps.h"

static void add_line_tables(PgContext *context, MlirPassManager manager) {
  mlirRegisterAllPasses();
  MlirStringRef pass = mlir_text("ensure-debug-info-scope-on-llvm-func{emission-kind=LineTablesOnly}");
  PgBuffer complaint = {.arena = &context->arena};
  if (mlirLogicalResultIsFailure(mlirOpPassManagerAddPipeline(mlirPassManagerGetAsOpPassManager(manager),
                                                              pass, append_mlir_text, &complaint))) {
    pg_fault(context, "MLIR cannot add line tables: %s", pg_buffer_text(&complaint));
  }
}

// Runs the manager's passes and destroys it. `ends` are those of the module's dual pairs, if it has any.
static void run_step(PgContext *context, MlirModule module, MlirPassManager manager, const PgString *ends,
                     const char *name) {
  mlirPassManagerEnableVerifier(manager, false);
  if (mlirLogicalResultIsFailure(mlirPassManagerRunOnOp(manager, mlirModuleGetOperation(module)))) {
    pg_fault(context, "MLIR's step %s fails", name);
  }
  mlirPassManagerDestroy(manager);
  if (ends) {
    check_pair_ends(context, module, ends, name);
  }
}

static const struct {
  const char *name;
  MlirPass (*create)(void);
} conversions[] = {{"convert-arith-to-llvm", mlirCreateConversionArithToLLVMConversionPass},
                   {"convert-func-to-llvm", mlirCreateConversionConvertFuncToLLVMPass},
                   {"convert-cf-to-llvm", mlirCreateConversionConvertControlFlowToLLVMPass}};

LLVMModuleRef lower_to_llvm(PgContext *context, MlirModule module, LLVMContextRef llvm,
                            const CpuOptions *options) {
  MlirContext mlir = mlirModuleGetContext(module);
  const PgString *ends = list_pair_ends(context, module);
  for (size_t i = 0; i < sizeof conversions / sizeof *conversions; i++) {
    MlirPassManager manager = mlirPassManagerCreate(mlir);
    mlirPassManagerAddOwnedPass(manager, conversions[i].create());
    run_step(context, module, manager, ends, conversions[i].name);
  }
  if (options->has_debug_lines) {
    MlirPassManager manager = mlirPassManagerCreate(mlir);
    add_line_tables(context, manager);
    run_step(context, module, manager, ends, "ensure-debug-info-scope-on-llvm-func");
  }
  if (ends) {
    consume_pair_ends(context, module);
  }
  mlirRegisterAllLLVMTranslations(mlir);
  LLVMModuleRef result = mlirTranslateModuleToLLVMIR(mlirModuleGetOperation(module), llvm);
  if (!result) {
    pg_fault(context, "MLIR could not lower the module to LLVM");
  }
  return result;
}

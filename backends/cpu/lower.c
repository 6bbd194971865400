// MLIR's own lowering to LLVM IR. There is no `canonicalize`: it would drop `musttail`.
#include <mlir-c/Conversion.h>
#include <mlir-c/Pass.h>
#include <mlir-c/RegisterEverything.h>
#include <mlir-c/Target/LLVMIR.h>

#include "steps.h"

static void ignore_text(MlirStringRef text, void *data) {
  (void)text;
  (void)data;
}

static void add_line_tables(PgContext *context, MlirPassManager manager) {
  mlirRegisterAllPasses();
  MlirStringRef pass =
      mlirStringRefCreateFromCString("ensure-debug-info-scope-on-llvm-func{emission-kind=LineTablesOnly}");
  if (mlirLogicalResultIsFailure(mlirOpPassManagerAddPipeline(mlirPassManagerGetAsOpPassManager(manager),
                                                              pass, ignore_text, NULL))) {
    pg_fault(context, "MLIR cannot add line tables");
  }
}

LLVMModuleRef lower_to_llvm(PgContext *context, MlirModule module, LLVMContextRef llvm,
                            const CpuOptions *options) {
  MlirContext mlir = mlirModuleGetContext(module);
  MlirPassManager manager = mlirPassManagerCreate(mlir);
  mlirPassManagerEnableVerifier(manager, false);
  mlirPassManagerAddOwnedPass(manager, mlirCreateConversionArithToLLVMConversionPass());
  mlirPassManagerAddOwnedPass(manager, mlirCreateConversionConvertFuncToLLVMPass());
  mlirPassManagerAddOwnedPass(manager, mlirCreateConversionConvertControlFlowToLLVMPass());
  if (options->has_debug_lines) {
    add_line_tables(context, manager);
  }
  bool is_lowered =
      mlirLogicalResultIsSuccess(mlirPassManagerRunOnOp(manager, mlirModuleGetOperation(module)));
  mlirPassManagerDestroy(manager);
  mlirRegisterAllLLVMTranslations(mlir);
  LLVMModuleRef result =
      is_lowered ? mlirTranslateModuleToLLVMIR(mlirModuleGetOperation(module), llvm) : NULL;
  if (!result) {
    pg_fault(context, "MLIR could not lower the module to LLVM");
  }
  return result;
}

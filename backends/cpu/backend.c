// Runs the trusted steps as far as the product that was asked for.
#include "passes/export/boundary.h"
#include "steps.h"

static bool compile_module(PgContext *context, PgDriver *driver, MlirModule module, const CpuOptions *options,
                           PgBuffer *product) {
  if (options->product == CPU_MLIR) {
    print_mlir(module, options->has_debug_lines, product);
    pg_puts(product, boundary_of(context)->section_mlir ? boundary_of(context)->section_mlir : "");
    return true;
  }
  LLVMContextRef llvm = LLVMContextCreate();
  LLVMModuleRef lowered = lower_to_llvm(context, module, llvm, options);
  pg_end_step(driver);
  pg_begin_step(driver, "llvm");
  bool is_generated = generate_code(context, lowered, options, product);
  LLVMContextDispose(llvm);
  return is_generated;
}

int cpu_compile(PgContext *context, PgDriver *driver, Mlir_Module module, const CpuOptions *options) {
  PgBuffer product = {.arena = &context->arena};
  pg_begin_step(driver, "mlir");
  MlirContext mlir = new_mlir_context();
  MlirModule built = build_mlir(context, mlir, module);
  bool is_compiled = compile_module(context, driver, built, options, &product);
  mlirModuleDestroy(built);
  mlirContextDestroy(mlir);
  pg_end_step(driver);
  if (!is_compiled) {
    return PG_EXIT_INPUT;
  }
  if (options->product != CPU_EXECUTABLE) {
    return pg_deliver(context, &product, options->output);
  }
  pg_begin_step(driver, "link");
  bool is_linked = link_executable(context, &product, options->output);
  pg_end_step(driver);
  return is_linked ? 0 : PG_EXIT_INPUT;
}

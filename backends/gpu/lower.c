#include "lower.h"

#include <mlir-c/BuiltinAttributes.h>
#include <mlir-c/Dialect/GPU.h>
#include <mlir-c/Pass.h>
#include <mlir-c/RegisterEverything.h>

#include "backends/mlir/builder.h"
#include "backends/mlir/text.h"
#include "passes/export/boundary.h"

static bool is_named(MlirOperation operation, const char *name) {
  return mlirStringRefEqual(mlirIdentifierStr(mlirOperationGetName(operation)), mlir_text(name));
}

static MlirOperation first_inside(MlirOperation operation) {
  return mlirBlockGetFirstOperation(mlirRegionGetFirstBlock(mlirOperationGetRegion(operation, 0)));
}

static MlirContext new_gpu_context(void) {
  static const char *const dialects[] = {"arith", "gpu", "llvm", "math", "scf", "spirv"};
  MlirDialectRegistry registry = mlirDialectRegistryCreate();
  mlirRegisterAllDialects(registry);
  MlirContext mlir = mlirContextCreateWithRegistry(registry, false);
  mlirDialectRegistryDestroy(registry);
  for (size_t i = 0; i < sizeof dialects / sizeof *dialects; i++) {
    mlirContextGetOrLoadDialect(mlir, mlir_text(dialects[i]));
  }
  mlirRegisterAllPasses();
  return mlir;
}

static void run_passes(PgContext *context, MlirModule module, const char *passes) {
  MlirPassManager manager = mlirPassManagerCreate(mlirModuleGetContext(module));
  PgBuffer complaint = {.arena = &context->arena};
  if (mlirLogicalResultIsFailure(mlirOpPassManagerAddPipeline(
          mlirPassManagerGetAsOpPassManager(manager), mlir_text(passes), append_mlir_text, &complaint)) ||
      mlirLogicalResultIsFailure(mlirPassManagerRunOnOp(manager, mlirModuleGetOperation(module)))) {
    pg_fault(context, "MLIR could not run %s %s", passes, pg_buffer_text(&complaint));
  }
  mlirPassManagerDestroy(manager);
}

// Without this a driver may fuse or regroup arithmetic, and results would differ between devices.
static MlirWalkResult forbid_contraction(MlirOperation operation, void *data) {
  (void)data;
  if (is_named(operation, "spirv.FAdd") || is_named(operation, "spirv.FSub") ||
      is_named(operation, "spirv.FMul") || is_named(operation, "spirv.FDiv") ||
      is_named(operation, "spirv.FNegate")) {
    mlirOperationSetAttributeByName(operation, mlir_text("no_contraction"),
                                    mlirUnitAttrGet(mlirOperationGetContext(operation)));
  }
  return MlirWalkResultAdvance;
}

// The conversion puts each spirv.module just before its gpu.module, and the serialiser looks for it inside.
static void move_into_gpu_modules(MlirModule module) {
  for (MlirOperation spirv = first_inside(mlirModuleGetOperation(module)); !mlirOperationIsNull(spirv);) {
    MlirOperation gpu = mlirOperationGetNextInBlock(spirv);
    mlirOperationSetAttributeByName(spirv, mlir_text("vce_triple"),
                                    mlirOperationGetAttributeByName(gpu, mlir_text("clef.requires")));
    mlirOperationWalk(spirv, forbid_contraction, NULL, MlirWalkPreOrder);
    mlirOperationMoveBefore(spirv, first_inside(gpu));
    spirv = mlirOperationGetNextInBlock(gpu);
  }
}

static void lower_to_spirv(PgContext *context, MlirModule module) {
  run_passes(
      context, module,
      "gpu.module(cse,convert-math-to-spirv),convert-gpu-to-spirv,spirv.module(spirv-lower-abi-attrs)");
  move_into_gpu_modules(module);
  run_passes(context, module, "spirv-attach-target,gpu-module-to-binary");
}

static void lower_to_ptx(PgContext *context, MlirModule module) {
  PgBuffer passes = {.arena = &context->arena};
  pg_printf(&passes,
            "nvvm-attach-target{chip=%s features=+ptx%s O=3},"
            "gpu.module(convert-scf-to-cf,convert-gpu-to-nvvm,reconcile-unrealized-casts),"
            "gpu-module-to-binary{format=isa}",
            platform_text(platform_of(context), "gpu.chip", "sm_80"),
            platform_text(platform_of(context), "gpu.ptx", "80"));
  mlirRegisterAllLLVMTranslations(mlirModuleGetContext(module));
  run_passes(context, module, passes.text);
}

static const PgList *binaries_of(PgContext *context, MlirModule module) {
  const PgList *binaries = &pg_empty_list;
  for (MlirOperation binary = first_inside(mlirModuleGetOperation(module)); !mlirOperationIsNull(binary);
       binary = mlirOperationGetNextInBlock(binary)) {
    MlirAttribute objects = mlirOperationGetAttributeByName(binary, mlir_text("objects"));
    MlirStringRef bytes = mlirGPUObjectAttrGetObject(mlirArrayAttrGetElement(objects, 0));
    binaries =
        pg_list_append(context, binaries, pg_pointer(pg_string_of_length(context, bytes.data, bytes.length)));
  }
  return binaries;
}

const PgList *lower_gpu_modules(PgContext *context, Mlir_Module module, GpuProduct product) {
  MlirContext mlir = new_gpu_context();
  MlirModule built = build_mlir(context, mlir, module);
  if (product == GPU_MLIR) {
    PgBuffer text = {.arena = &context->arena};
    print_mlir(built, false, &text);
    boundary_of(context)->section_mlir = text.text;
  }
  (product == GPU_PTX ? lower_to_ptx : lower_to_spirv)(context, built);
  const PgList *products = binaries_of(context, built);
  mlirModuleDestroy(built);
  mlirContextDestroy(mlir);
  return products;
}

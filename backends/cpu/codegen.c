// Links in the run time's fast paths, optimises, and generates code.
#include <llvm-c/BitReader.h>
#include <llvm-c/Linker.h>
#include <llvm-c/Target.h>
#include <llvm-c/TargetMachine.h>
#include <llvm-c/Transforms/PassBuilder.h>

#include "passes/platform/platform.h"
#include "steps.h"

static LLVMTargetMachineRef create_machine(PgContext *context, const char *triple,
                                           const CpuOptions *options) {
  LLVMInitializeNativeTarget();
  LLVMInitializeNativeAsmPrinter();
  LLVMTargetRef target;
  char *problem = NULL;
  if (LLVMGetTargetFromTriple(triple, &target, &problem)) {
    pg_fault(context, "%s", problem);
  }
  const Platform *platform = platform_of(context);
  const char *processor = platform_text(platform, "cpu.processor", "");
  bool is_host = strcmp(processor, "native") == 0;
  char *cpu = is_host ? LLVMGetHostCPUName() : LLVMCreateMessage(processor);
  char *features =
      is_host ? LLVMGetHostCPUFeatures() : LLVMCreateMessage(platform_text(platform, "cpu.features", ""));
  LLVMCodeGenOptLevel level = options->optimises ? LLVMCodeGenLevelDefault : LLVMCodeGenLevelNone;
  LLVMTargetMachineRef machine =
      LLVMCreateTargetMachine(target, triple, cpu, features, level, LLVMRelocPIC, LLVMCodeModelDefault);
  LLVMDisposeMessage(cpu);
  LLVMDisposeMessage(features);
  return machine;
}

static LLVMModuleRef read_fast_paths(PgContext *context, LLVMContextRef llvm) {
  size_t size = (uintptr_t)cpu_runtime_bitcode_end - (uintptr_t)cpu_runtime_bitcode;
  LLVMMemoryBufferRef bitcode =
      LLVMCreateMemoryBufferWithMemoryRange(cpu_runtime_bitcode, size, "inline.bc", false);
  LLVMModuleRef module;
  if (LLVMParseBitcodeInContext2(llvm, bitcode, &module)) {
    pg_fault(context, "the run-time library's bitcode is damaged");
  }
  LLVMDisposeMemoryBuffer(bitcode);
  return module;
}

static void optimise(PgContext *context, LLVMModuleRef module, LLVMTargetMachineRef machine) {
  LLVMPassBuilderOptionsRef tuning = LLVMCreatePassBuilderOptions();
  LLVMPassBuilderOptionsSetLoopVectorization(tuning, true);
  LLVMPassBuilderOptionsSetSLPVectorization(tuning, true);
  LLVMErrorRef error = LLVMRunPasses(module, "default<O2>", machine, tuning);
  if (error) {
    pg_fault(context, "%s", LLVMGetErrorMessage(error));
  }
  LLVMDisposePassBuilderOptions(tuning);
}

static void write_product(PgContext *context, LLVMModuleRef module, LLVMTargetMachineRef machine,
                          CpuProduct product, PgBuffer *out) {
  char *text = NULL;
  if (product == CPU_LLVM) {
    text = LLVMPrintModuleToString(module);
    pg_puts(out, text);
    LLVMDisposeMessage(text);
    return;
  }
  LLVMMemoryBufferRef code;
  if (LLVMTargetMachineEmitToMemoryBuffer(
          machine, module, product == CPU_ASSEMBLY ? LLVMAssemblyFile : LLVMObjectFile, &text, &code)) {
    pg_fault(context, "%s", text);
  }
  pg_write(out, LLVMGetBufferStart(code), LLVMGetBufferSize(code));
  LLVMDisposeMemoryBuffer(code);
}

void generate_code(PgContext *context, LLVMModuleRef module, const CpuOptions *options, PgBuffer *out) {
  LLVMModuleRef fast_paths = read_fast_paths(context, LLVMGetModuleContext(module));
  LLVMTargetMachineRef machine = create_machine(context, LLVMGetTarget(fast_paths), options);
  LLVMSetTarget(module, LLVMGetTarget(fast_paths));
  LLVMSetDataLayout(module, LLVMGetDataLayoutStr(fast_paths));
  if (LLVMLinkModules2(module, fast_paths)) {
    pg_fault(context, "LLVM could not link in the run-time library");
  }
  describe_functions(context, module);
  if (options->optimises) {
    optimise(context, module, machine);
  }
  write_product(context, module, machine, options->product, out);
  LLVMDisposeTargetMachine(machine);
}

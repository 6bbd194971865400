// Links in the run time's fast paths, optimises, and generates code.
#include <limits.h>
#include <llvm-c/BitReader.h>
#include <llvm-c/Linker.h>
#include <llvm-c/Target.h>
#include <llvm-c/TargetMachine.h>
#include <llvm-c/Transforms/PassBuilder.h>

#include "cross.h"
#include "steps.h"

// What clang made of the platform's processor is written on each function that it compiled.
static char *copy_attribute(const Platform *platform, LLVMModuleRef fast_paths, const char *name) {
  LLVMAttributeRef attribute = LLVMGetStringAttributeAtIndex(LLVMGetNamedFunction(fast_paths, "clef_length"),
                                                             (LLVMAttributeIndex)LLVMAttributeFunctionIndex,
                                                             name, (unsigned)strlen(name));
  unsigned length = 0;
  return LLVMCreateMessage(attribute && is_cross(platform) ? LLVMGetStringAttributeValue(attribute, &length)
                                                           : "");
}

static LLVMTargetMachineRef create_machine(PgContext *context, LLVMModuleRef fast_paths,
                                           const CpuOptions *options) {
  const Platform *platform = platform_of(context);
  if (runs_here(platform)) {
    LLVMInitializeNativeTarget();
    LLVMInitializeNativeAsmPrinter();
  } else {
    LLVMInitializeAllTargetInfos();
    LLVMInitializeAllTargets();
    LLVMInitializeAllTargetMCs();
    LLVMInitializeAllAsmPrinters();
  }
  const char *triple = LLVMGetTarget(fast_paths);
  LLVMTargetRef target;
  char *problem = NULL;
  if (LLVMGetTargetFromTriple(triple, &target, &problem)) {
    pg_fault(context, "%s", problem);
  }
  bool is_host = is_this_processor(platform);
  char *cpu = is_host ? LLVMGetHostCPUName() : copy_attribute(platform, fast_paths, "target-cpu");
  char *features =
      is_host ? LLVMGetHostCPUFeatures() : copy_attribute(platform, fast_paths, "target-features");
  LLVMCodeGenOptLevel level = options->optimises ? LLVMCodeGenLevelDefault : LLVMCodeGenLevelNone;
  LLVMRelocMode relocation = platform->target == PLATFORM_MCU ? LLVMRelocStatic : LLVMRelocPIC;
  LLVMTargetMachineRef machine =
      LLVMCreateTargetMachine(target, triple, cpu, features, level, relocation, LLVMCodeModelDefault);
  LLVMDisposeMessage(cpu);
  LLVMDisposeMessage(features);
  return machine;
}

// The passes have laid out data by what the description says, which the processor must bear out.
static bool fits_description(PgContext *context, LLVMModuleRef fast_paths) {
  const Platform *platform = platform_of(context);
  LLVMTargetDataRef layout = LLVMGetModuleDataLayout(fast_paths);
  int bits = CHAR_BIT * (int)LLVMPointerSize(layout);
  PgPosition position = platform_setting(platform, "cpu.triple")->position;
  if (LLVMByteOrder(layout) != LLVMLittleEndian) {
    pg_report(&context->diagnostics, PG_ERROR, position, "CCS0006",
              "clefc builds only for little-endian processors");
  } else if (bits != platform_width(platform, "Pointer")) {
    pg_report(&context->diagnostics, PG_ERROR, position, "CCS0006",
              "this processor's pointers have %d bits, but `Pointer` under [widths] is %d", bits,
              platform_width(platform, "Pointer"));
  }
  return context->diagnostics.error_count == 0;
}

// Gives NULL after an error.
static LLVMModuleRef read_fast_paths(PgContext *context, LLVMContextRef llvm) {
  PgBuffer bytes = {.arena = &context->arena};
  if (!is_cross(platform_of(context))) {
    pg_write(&bytes, cpu_runtime_bitcode,
             (uintptr_t)cpu_runtime_bitcode_end - (uintptr_t)cpu_runtime_bitcode);
  } else if (!cross_fast_paths(context, &bytes)) {
    return NULL;
  }
  LLVMMemoryBufferRef bitcode =
      LLVMCreateMemoryBufferWithMemoryRange(bytes.text, bytes.length, "inline.bc", false);
  LLVMModuleRef module;
  if (LLVMParseBitcodeInContext2(llvm, bitcode, &module)) {
    pg_fault(context, "the run-time library's bitcode is damaged");
  }
  LLVMDisposeMemoryBuffer(bitcode);
  return fits_description(context, module) ? module : NULL;
}

// Unrolling a nest of short loops comes too late in one round for what it reads to be kept in registers.
// A small program can afford a second.
static const char *pipeline_for(LLVMModuleRef module) {
  enum { MOST_INSTRUCTIONS_FOR_TWO_ROUNDS = 6000 };
  return module_size(module) <= MOST_INSTRUCTIONS_FOR_TWO_ROUNDS ? "thinlto-pre-link<O3>,default<O2>"
                                                                 : "default<O2>";
}

static void optimise(PgContext *context, LLVMModuleRef module, LLVMTargetMachineRef machine) {
  LLVMPassBuilderOptionsRef tuning = LLVMCreatePassBuilderOptions();
  LLVMPassBuilderOptionsSetLoopVectorization(tuning, true);
  LLVMPassBuilderOptionsSetSLPVectorization(tuning, true);
  LLVMErrorRef error = LLVMRunPasses(module, pipeline_for(module), machine, tuning);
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

bool generate_code(PgContext *context, LLVMModuleRef module, const CpuOptions *options, PgBuffer *out) {
  LLVMModuleRef fast_paths = read_fast_paths(context, LLVMGetModuleContext(module));
  if (!fast_paths) {
    return false;
  }
  LLVMTargetMachineRef machine = create_machine(context, fast_paths, options);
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
  return true;
}

// The parts of cpu_compile.
#ifndef CPU_STEPS_H
#define CPU_STEPS_H

#include <llvm-c/Core.h>

#include "backend.h"
#include "backends/mlir/builder.h"

// lower.c
LLVMModuleRef lower_to_llvm(PgContext *context, MlirModule module, LLVMContextRef llvm,
                            const CpuOptions *options);
// describe.c. Tells LLVM what it cannot see about the functions of a linked module.
void describe_functions(PgContext *context, LLVMModuleRef module);
size_t module_size(LLVMModuleRef module); // in instructions
void keep_as_a_call(LLVMValueRef call);
// The instructions of a function, in order; NULL after the last.
LLVMValueRef first_step(LLVMValueRef function);
LLVMValueRef next_step(LLVMValueRef step);
// pressure.c. For a function with too many live values for LLVM's register allocator.
bool keeps_too_many_values(LLVMValueRef function);
void keep_values_in_memory(PgContext *context, LLVMValueRef function);
// loops.c. Adds the function's blocks that lie on a cycle to a set, and gives whether there are any.
bool find_looping_blocks(LLVMValueRef function, PgTable *looping);
// rare_calls.c. Forbids inlining at the calls that can run only a few times.
void keep_rare_calls(PgContext *context, LLVMModuleRef module, const PgTable *looping);
// codegen.c. Optimises the module, and writes it as text, assembly or an object.
// Returns false after reporting that it cannot for this platform.
bool generate_code(PgContext *context, LLVMModuleRef module, const CpuOptions *options, PgBuffer *out);
// link.c. Returns false after reporting why not.
bool link_executable(PgContext *context, const PgBuffer *object, const char *output);

// embedded.S: the run-time library as an object, and its fast paths as bitcode.
extern const char cpu_runtime_object[], cpu_runtime_object_end[];
extern const char cpu_runtime_bitcode[], cpu_runtime_bitcode_end[];

#endif

// Building for a processor that the run-time library inside clefc was not compiled for. clang compiles the
// library's source for it, and links. The functions that return false or NULL have reported why.
#ifndef CPU_CROSS_H
#define CPU_CROSS_H

#include <llvm/Config/llvm-config.h>

#include "link.h"
#include "passes/platform/platform.h"

#if defined(__aarch64__)
#define OWN_ARCHITECTURE "aarch64"
#elif defined(__riscv)
#define OWN_ARCHITECTURE "riscv64"
#else
#define OWN_ARCHITECTURE "x86_64"
#endif

#define LLVM_TOOL(name) name "-" LLVM_STRING(LLVM_VERSION_MAJOR)
#define LLVM_STRING(number) LLVM_SPELLED(number)
#define LLVM_SPELLED(number) #number
#define CROSS_COMPILER LLVM_TOOL("clang")

// Whether it asks for all of this machine's instructions.
bool is_this_processor(const Platform *platform);
// Whether its programs can run on this machine.
bool runs_here(const Platform *platform);
// Whether they need a run time other than the one that was compiled with clefc.
bool is_cross(const Platform *platform);

// The run time's fast paths, as bitcode for the platform.
bool cross_fast_paths(PgContext *context, PgBuffer *bitcode);
// Runs clang on the run time's source and on `arguments`, which name the program and the output.
bool cross_link(Workshop *workshop, const PgList *arguments);

// cross_freestanding.c. What clang is told of a microcontroller: its devices, and then its memory.
const PgList *with_device_macros(PgContext *context, const PgList *arguments);
const PgList *with_memory_map(Workshop *workshop, const PgList *arguments);
// Returns whether the linker's complaint is that a memory space is full, having reported it.
bool report_full_memory(PgContext *context, const char *complaint);

#endif

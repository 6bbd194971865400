// The trusted steps of the CPU target: from the witness's operations to an executable.
#ifndef CPU_BACKEND_H
#define CPU_BACKEND_H

#include "Mlir.h"
#include "passgen/driver.h"

typedef enum { CPU_MLIR, CPU_LLVM, CPU_ASSEMBLY, CPU_OBJECT, CPU_EXECUTABLE } CpuProduct;

typedef struct CpuOptions {
  CpuProduct product;
  bool optimises;
  bool has_debug_lines;
  const char *output; // NULL for standard output
} CpuOptions;

// Returns an exit status, having reported any failure.
int cpu_compile(PgContext *context, PgDriver *driver, Mlir_Module module, const CpuOptions *options);

#endif

// A program's GPU section. It parts from the host's after check_host, is compiled for its own platform, and
// comes back as bytes, which embed_kernels puts into the host's section.
#ifndef GPU_SECTION_H
#define GPU_SECTION_H

#include "passes/platform/platform.h"
#include "passgen/driver.h"

typedef enum {
  GPU_EMBEDDED, // a SPIR-V module for each kernel
  GPU_MLIR,     // the same, and their MLIR for the host's back end to print
  GPU_CHECKED,  // the diagnostics alone
  GPU_SPIRV,    // from here on, one module with every kernel, and nothing for the host
  GPU_PTX,
} GpuProduct;

typedef struct GpuKernel {
  const PgString *code;
  const PgString *stops; // a place and a message for each, all ending in NUL
  int64_t group_size;
  int64_t shared_bytes;
} GpuKernel;

// Of an --emit form.
GpuProduct gpu_product_named(const char *form);
// From now on, a pipeline that meets a GPU section compiles it.
void gpu_watch(PgContext *context, PgDriver *driver, const Platform *platform, GpuProduct product);
// Writes the module that was asked for. Returns an exit status.
int gpu_deliver(PgContext *context, const char *output);

// For the passes.
const GpuKernel *gpu_kernel(PgContext *context, int64_t number);
bool gpu_wants_one_module(const PgContext *context);
bool gpu_has_binary64(const PgContext *context);

#endif

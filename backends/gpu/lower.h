// The trusted steps of the GPU's back end: MLIR's own lowering of the gpu dialect.
#ifndef GPU_LOWER_H
#define GPU_LOWER_H

#include "Mlir.h"
#include "section.h"

// Gives the SPIR-V or the PTX of each gpu.module, as PgStrings.
const PgList *lower_gpu_modules(PgContext *context, Mlir_Module module, GpuProduct product);

#endif

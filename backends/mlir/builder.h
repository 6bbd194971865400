// Builds an MLIR module from the Mlir language, through MLIR's C API. Every back end shares this.
#ifndef BACKENDS_MLIR_BUILDER_H
#define BACKENDS_MLIR_BUILDER_H

#include <mlir-c/IR.h>

#include "Mlir.h"

MlirContext new_mlir_context(void);
// A module that MLIR's verifier refuses is a fault in the compiler.
MlirModule build_mlir(PgContext *context, MlirContext mlir, Mlir_Module module);
void print_mlir(MlirModule module, bool shows_locations, PgBuffer *out);

#endif

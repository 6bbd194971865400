// Passes text to MLIR's C API, and takes it back.
#ifndef BACKENDS_MLIR_TEXT_H
#define BACKENDS_MLIR_TEXT_H

#include <mlir-c/Support.h>

#include "passgen/context.h"

static inline MlirStringRef mlir_text(const char *text) { return mlirStringRefCreateFromCString(text); }

// An MlirStringCallback, whose data is a PgBuffer.
static inline void append_mlir_text(MlirStringRef text, void *out) { pg_write(out, text.data, text.length); }

#endif

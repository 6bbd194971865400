// Gathers the text to compile: the embedded library, then the input.
#ifndef CLEFC_SOURCES_H
#define CLEFC_SOURCES_H

#include "passes/parse/inputs.h"

// Returns NULL after reporting why the input cannot be read.
Inputs *load_sources(PgContext *context, const char *path);

#endif

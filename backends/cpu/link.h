// The parts of linking.
#ifndef CPU_LINK_H
#define CPU_LINK_H

#include "passes/export/boundary.h"
#include "passes/workshop/workshop.h"

// link_tools.c. Reports any result but success.
bool workshop_check(Workshop *workshop, ToolResult result);

// link_imports.c. The linker's arguments for the C libraries that `object` uses, or NULL after an error.
const PgList *library_arguments(PgContext *context, const PgBuffer *object);
// Returns whether the linker's complaint is about an imported function, having reported it.
bool report_undefined_imports(PgContext *context, const char *complaint);

// link_entry_points.c. An object with a C function for each export; for clang, LLVM's text.
void write_entry_points(PgContext *context, const PgList *exports, PgBuffer *object);
// link_header.c
void write_header(PgContext *context, const Boundary *boundary, PgBuffer *out);

#endif

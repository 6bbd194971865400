// Where a program meets C: the libraries and functions that it calls, and the functions that it offers.
#ifndef CLEF_BOUNDARY_H
#define CLEF_BOUNDARY_H

#include "passes/parse/inputs.h"

typedef struct Import {
  const PgString *library;
  const PgString *symbol; // NULL for a library that a project file names
  PgPosition position;
} Import;

// Types are spelled as in C.
typedef struct Export {
  const PgString *symbol;
  const PgString *result;
  const PgList *parameter_types;
  const PgList *parameter_names; // as in the source; there may be fewer names than types
} Export;

typedef struct Boundary {
  Inputs inputs; // first, since the context's `user` points at both
  const PgList *imports;
  const PgList *exports; // a call names its function by its index here
  PgBuffer declarations; // of the types that the exports use, in C
  const char *header;    // the path of a library's header; NULL for a program
  PgPosition output_kind_position;
  struct GpuSection *gpu;
  const char *section_runtime; // an object that a section on another processor needs linked in, or NULL
  size_t section_runtime_size;
  const char *section_mlir; // for --emit mlir to print after the host's, or NULL
} Boundary;

static inline Boundary *boundary_of(const PgContext *context) { return context->user; }

// These return whether they added it.
bool boundary_add_import(PgContext *context, const PgString *library, const PgString *symbol,
                         PgPosition position);
bool boundary_add_export(PgContext *context, const PgString *name, const PgString *result,
                         const PgList *parameter_types, const PgList *parameter_names, PgPosition position);
bool boundary_add_declaration(PgContext *context, const PgString *text);

bool is_c_identifier(const char *text);
// One that neither C nor C++ reserves.
bool is_c_member_name(PgContext *context, const PgString *name);
// Each character that a name in C cannot have becomes `_`.
const PgString *c_name_for(PgContext *context, const PgString *name);

#endif

// Hands a project to the passes: the embedded library, then the project's own text.
#ifndef CLEFC_SOURCES_H
#define CLEFC_SOURCES_H

#include "passes/export/boundary.h"
#include "project.h"

// Also makes the result the context's `user`.
Boundary *install_sources(PgContext *context, const Project *project);

#endif

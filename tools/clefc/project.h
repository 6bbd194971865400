// What to compile and what to make of it: a `.fidproj` file with its dependencies, or one source file.
#ifndef CLEFC_PROJECT_H
#define CLEFC_PROJECT_H

#include "manifest.h"
#include "passes/platform/platform.h"

typedef struct Project {
  const PgList *sources;    // PgFiles, in order; those of dependencies come first
  int64_t first_own_source; // an index into them
  const PgList *libraries;  // Toml strings, from every `[link]`
  const char *output;       // without a library's `lib` and `.a`
  const Platform *platform; // NULL if the project leaves it to the default
  double clock_mhz;         // that a circuit must keep up with, or 0
  bool has_manifest;
  bool is_library;
  bool is_embedded;
  bool is_circuit;
  PgPosition output_kind_position;
} Project;

// These return false after reporting why not.
bool load_project(PgContext *context, const char *input, Project *project);
// dependencies.c. Sets the sources and the libraries.
bool gather_sources(const Manifest *manifest, Project *project);
// The path of a `platform` dependency that is not on this machine, or NULL.
const Toml *absent_platform(const Manifest *manifest);

#endif

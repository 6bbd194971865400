#include "outputs.h"

#include <errno.h>

#include "passes/export/boundary.h"
#include "paths.h"

static bool has_lib_prefix(const char *name) { return strncmp(name, "lib", strlen("lib")) == 0; }

static const char *default_output(PgContext *context, const Project *project, CpuProduct product) {
  const char *name = path_name(project->output);
  if (product == CPU_OBJECT) {
    return pg_format(&context->arena, "%s.o", project->output);
  }
  if (!project->is_library || path_has_extension(name, ".a")) {
    return project->output;
  }
  return path_beside(context, project->output,
                     pg_format(&context->arena, "%s%s.a", has_lib_prefix(name) ? "" : "lib", name));
}

// `shapes` and `libshapes.a` both give `shapes.h`.
static const char *header_for(PgContext *context, const char *output) {
  const char *name = path_name(output);
  if (path_has_extension(name, ".a")) {
    name = path_stem(context, name + (has_lib_prefix(name) ? strlen("lib") : 0));
  }
  return path_beside(context, output, pg_format(&context->arena, "%s.h", name));
}

bool would_destroy_input(PgContext *context, const char *output) {
  for (const PgFile *file = context->diagnostics.files; file; file = file->previous) {
    if (path_is_same_file(file->path, output)) {
      pg_report(&context->diagnostics, PG_ERROR, 0, NULL, "the output %s would overwrite an input", output);
      return true;
    }
  }
  return false;
}

bool make_output_folder(PgContext *context, const char *output) {
  if (!path_make_folders(context, output)) {
    pg_report(&context->diagnostics, PG_ERROR, 0, NULL, "cannot make the folder for %s: %s", output,
              strerror(errno));
    return false;
  }
  return true;
}

int choose_outputs(PgContext *context, const Project *project, Options *options) {
  CpuOptions *cpu = &options->cpu;
  if (project->is_library && cpu->product == CPU_EXECUTABLE) {
    boundary_of(context)->header = header_for(context, cpu->output ? cpu->output : project->output);
  }
  if (!cpu->output && cpu->product >= CPU_OBJECT) {
    cpu->output = default_output(context, project, cpu->product);
    if (project->has_manifest && !make_output_folder(context, cpu->output)) {
      return PG_EXIT_INPUT;
    }
  }
  return cpu->output && would_destroy_input(context, cpu->output) ? PG_EXIT_USAGE : KEEP_GOING;
}

// Reads a project's target and output.
#include "project.h"

#include "paths.h"
#include "platforms.h"
#include "text_file.h"

typedef enum { TARGET_CPU, TARGET_NATIVE, TARGET_LIBRARY, TARGET_GPU, TARGET_FPGA, TARGET_MCU } Target;
typedef enum { KIND_CONSOLE, KIND_FREESTANDING, KIND_LIBRARY, KIND_EMBEDDED, KIND_FPGA } OutputKind;

static const char *const target_names[] = {"cpu", "native", "library", "gpu", "fpga", "mcu", NULL};
static const char *const kind_names[] = {"console", "freestanding", "library", "embedded", "fpga", NULL};

static void read_target(const Manifest *manifest, Project *project) {
  const Toml *name = manifest_string(manifest, manifest_table(manifest, "compilation"), "target");
  if (!name) {
    return;
  }
  int target = manifest_choice(manifest, name, "target", target_names);
  project->is_library = target == TARGET_LIBRARY;
  project->output_kind_position = name->position;
}

// A file of the project's own, or else the built-in platform that it mentions, if that suits its target.
static const Platform *choose_platform(const Manifest *manifest, const Project *project) {
  static const PlatformTarget kinds[] = {PLATFORM_CPU, PLATFORM_CPU,  PLATFORM_CPU,
                                         PLATFORM_GPU, PLATFORM_FPGA, PLATFORM_MCU};
  PgContext *context = manifest->context;
  const Toml *table = manifest_table(manifest, "platform");
  const Toml *file = manifest_string(manifest, table, "file");
  if (file) {
    return load_platform_file(context, manifest_path(manifest, file), file->position);
  }
  const Toml *path = absent_platform(manifest);
  const Toml *template = manifest_string(manifest, table, "template");
  const Platform *named = path ? platform_mentioned_in(context, path->text->text) : NULL;
  named = !named && template ? platform_mentioned_in(context, template->text->text) : named;
  const Toml *target = manifest_string(manifest, manifest_table(manifest, "compilation"), "target");
  if (!target && !named && (template || path)) {
    const Toml *unknown = template ? template : path;
    manifest_error(manifest, unknown,
                   "`%s` is not on this machine, and names no built-in platform\n"
                   "those are %s; or set `target` under [compilation]",
                   unknown->text->text, built_in_platform_names(context));
  }
  if (!target) {
    return named || !project->is_embedded ? named : default_platform(context, PLATFORM_MCU);
  }
  PlatformTarget kind = kinds[manifest_choice(manifest, target, "target", target_names)];
  return named && named->target == kind ? named : default_platform(context, kind);
}

static void read_output(const Manifest *manifest, Project *project) {
  PgContext *context = manifest->context;
  const Toml *build = toml_find(context, manifest->root, "build");
  const Toml *kind_name = manifest_string(manifest, build, "output_kind");
  if (kind_name) {
    int kind = manifest_choice(manifest, kind_name, "output kind", kind_names);
    project->is_library = kind == KIND_LIBRARY;
    project->output_kind_position = kind_name->position;
    project->is_embedded = kind == KIND_EMBEDDED;
  }
  const Toml *output = manifest_string(manifest, build, "output");
  const Toml *name = output ? output : manifest_string(manifest, manifest_table(manifest, "package"), "name");
  const char *file = name ? name->text->text : path_stem(context, manifest->path);
  project->output = path_beside(context, manifest->path, path_format(context, "targets/%s", file));
}

// `folder/hello.clef` gives `hello` in the current folder.
static bool load_single_file(PgContext *context, const char *path, Project *project) {
  const PgFile *file = read_text_file(context, path, 0);
  const char *stem = path_stem(context, path);
  project->sources = pg_list_append(context, &pg_empty_list, pg_pointer(file));
  project->output = strcmp(stem, path_name(path)) == 0 ? path_format(context, "%s.out", stem) : stem;
  return file != NULL;
}

bool load_project(PgContext *context, const char *input, Project *project) {
  *project = (Project){.sources = &pg_empty_list,
                       .libraries = &pg_empty_list,
                       .has_manifest = path_has_extension(input, ".fidproj")};
  if (!project->has_manifest) {
    return load_single_file(context, input, project);
  }
  const Manifest *manifest = manifest_read(context, input, 0);
  if (!manifest) {
    return false;
  }
  read_target(manifest, project);
  read_output(manifest, project);
  project->platform = context->diagnostics.error_count == 0 ? choose_platform(manifest, project) : NULL;
  const Toml *clock = toml_find(context, manifest_table(manifest, "compilation"), "clock_mhz");
  project->clock_mhz = manifest_positive(manifest, clock, "clock_mhz");
  return gather_sources(manifest, project);
}

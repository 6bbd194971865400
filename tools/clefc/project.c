// Reads a project's target and output.
#include "project.h"

#include "paths.h"
#include "platforms.h"
#include "text_file.h"

typedef enum {
  NO_TARGET = -1,
  TARGET_CPU,
  TARGET_NATIVE,
  TARGET_LIBRARY,
  TARGET_GPU,
  TARGET_FPGA,
  TARGET_MCU
} Target;
typedef enum { KIND_CONSOLE, KIND_FREESTANDING, KIND_LIBRARY, KIND_EMBEDDED, KIND_FPGA } OutputKind;

static const char *const target_names[] = {"cpu", "native", "library", "gpu", "fpga", "mcu", NULL};
static const char *const kind_names[] = {"console", "freestanding", "library", "embedded", "fpga", NULL};
static const PlatformTarget platform_kinds[] = {PLATFORM_CPU, PLATFORM_CPU,  PLATFORM_CPU,
                                                PLATFORM_GPU, PLATFORM_FPGA, PLATFORM_MCU};

static Target read_compilation(const Manifest *manifest, Project *project) {
  const Toml *table = manifest_table(manifest, "compilation");
  project->clock_mhz =
      manifest_positive(manifest, toml_find(manifest->context, table, "clock_mhz"), "`clock_mhz`");
  const Toml *name = manifest_string(manifest, table, "target");
  if (!name) {
    return NO_TARGET;
  }
  Target target = (Target)manifest_choice(manifest, name, "target", target_names);
  project->is_library = target == TARGET_LIBRARY;
  project->output_kind_position = name->position;
  return target;
}

static void read_output(const Manifest *manifest, Project *project) {
  PgContext *context = manifest->context;
  const Toml *build = toml_find(context, manifest->root, "build");
  const Toml *kind_name = manifest_string(manifest, build, "output_kind");
  if (kind_name) {
    int kind = manifest_choice(manifest, kind_name, "output kind", kind_names);
    project->is_library = kind == KIND_LIBRARY;
    project->is_embedded = kind == KIND_EMBEDDED;
    project->is_circuit = kind == KIND_FPGA;
    project->output_kind_position = kind_name->position;
  }
  const Toml *output = manifest_string(manifest, build, "output");
  const Toml *name = output ? output : manifest_string(manifest, manifest_table(manifest, "package"), "name");
  const char *file = name ? name->text->text : path_stem(context, manifest->path);
  project->output = path_beside(context, manifest->path, pg_format(&context->arena, "targets/%s", file));
}

// For a project that names neither a platform nor a target.
static const Platform *platform_for_output(PgContext *context, const Project *project) {
  if (project->is_embedded) {
    return default_platform(context, PLATFORM_MCU);
  }
  return project->is_circuit ? default_platform(context, PLATFORM_FPGA) : NULL;
}

// A file of the project's own, or else the built-in platform that it mentions, if that suits its target.
static const Platform *choose_platform(const Manifest *manifest, const Project *project, Target target) {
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
  if (named && (target == NO_TARGET || named->target == platform_kinds[target])) {
    return named;
  }
  if (target != NO_TARGET) {
    const Platform *fallback = default_platform(context, platform_kinds[target]);
    if (template && !named) {
      pg_report(&context->diagnostics, PG_WARNING, template->position, "CCS0007",
                "`%s` names no built-in platform, so `%s` is used\nthe built-in ones are %s",
                template->text->text, fallback->name, built_in_platform_names(context));
    }
    return fallback;
  }
  if (template || path) {
    const Toml *unknown = template ? template : path;
    manifest_error(manifest, unknown,
                   "`%s` %snames no built-in platform\nthose are %s; or set `target` under [compilation]",
                   unknown->text->text, template ? "" : "is not on this machine, and ",
                   built_in_platform_names(context));
  }
  return platform_for_output(context, project);
}

// `folder/hello.clef` gives `hello` in the current folder.
static bool load_single_file(PgContext *context, const char *path, Project *project) {
  const PgFile *file = read_text_file(context, path, 0);
  const char *stem = path_stem(context, path);
  project->sources = pg_list_append(context, &pg_empty_list, pg_pointer(file));
  project->output = strcmp(stem, path_name(path)) == 0 ? pg_format(&context->arena, "%s.out", stem) : stem;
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
  Target target = read_compilation(manifest, project);
  read_output(manifest, project);
  project->platform =
      context->diagnostics.error_count == 0 ? choose_platform(manifest, project, target) : NULL;
  return gather_sources(manifest, project);
}

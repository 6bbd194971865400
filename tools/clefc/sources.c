#include "sources.h"

// Each library file as its path and its text, both ending in NUL, and then an empty path.
extern const char clef_library[];
// The first file's tree. The others follow it.
extern const PgImage clef_library_image;

static const char *after(const char *text) { return text + strlen(text) + 1; }

static Inputs list_files(PgContext *context, const Project *project) {
  size_t count = (size_t)project->sources->count;
  for (const char *name = clef_library; *name; name = after(after(name))) {
    count++;
  }
  SourceFile *files = pg_allocate(&context->arena, count * sizeof *files);
  SourceFile *next = files;
  const PgImage *image = &clef_library_image;
  for (const char *name = clef_library; *name; name = after(after(name))) {
    const PgFile *file = pg_add_file(&context->diagnostics, name, after(name), strlen(after(name)));
    *next++ = (SourceFile){.file = file, .image = image, .is_library = true};
    image = pg_next_image(image);
  }
  for (int64_t i = 0; i < project->sources->count; i++) {
    bool is_exported = project->is_library && i >= project->first_own_source;
    *next++ = (SourceFile){.file = project->sources->items[i].pointer, .is_exported = is_exported};
  }
  return (Inputs){.files = files, .count = count};
}

Boundary *install_sources(PgContext *context, const Project *project) {
  Boundary *boundary = pg_allocate(&context->arena, sizeof *boundary);
  *boundary = (Boundary){.inputs = list_files(context, project),
                         .imports = &pg_empty_list,
                         .exports = &pg_empty_list,
                         .output_kind_position = project->output_kind_position};
  context->user = boundary;
  for (int64_t i = 0; i < project->libraries->count; i++) {
    const Toml *name = project->libraries->items[i].pointer;
    boundary_add_import(context, name->text, NULL, name->position);
  }
  return boundary;
}

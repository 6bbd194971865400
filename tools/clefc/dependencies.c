// Walks a project's dependencies depth first, taking each project's sources once.
#include <dirent.h>
#include <strings.h>

#include "paths.h"
#include "project.h"
#include "text_file.h"

typedef struct Walk {
  Project *project;
  const PgList *finished; // Manifests
} Walk;

// The chain of projects that led to one.
typedef struct Trail {
  const Manifest *manifest;
  const struct Trail *dependent;
} Trail;

static void visit(Walk *walk, const Trail *trail);

const Toml *absent_platform(const Manifest *manifest) {
  PgContext *context = manifest->context;
  const Toml *entry = toml_find(context, toml_find(context, manifest->root, "dependencies"), "platform");
  const Toml *path = entry && entry->kind == TOML_TABLE ? toml_find(context, entry, "path") : entry;
  return path && path->kind == TOML_STRING && !path_exists(manifest_path(manifest, path)) ? path : NULL;
}

// A folder stands for its only project file, or for the one that is named like the dependency.
static const char *project_file_in(const Manifest *manifest, const char *folder, const char *name,
                                   const Toml *culprit) {
  PgContext *context = manifest->context;
  const char *found = NULL;
  const char *namesake = NULL;
  int count = 0;
  DIR *listing = opendir(folder);
  for (const struct dirent *entry; listing && (entry = readdir(listing));) {
    if (entry->d_name[0] != '.' && path_has_extension(entry->d_name, ".fidproj")) {
      found = pg_format(&context->arena, "%s%s%s", folder, *path_name(folder) ? "/" : "", entry->d_name);
      namesake = strcasecmp(path_stem(context, found), name) == 0 ? found : namesake;
      count++;
    }
  }
  if (listing) {
    closedir(listing);
  }
  if (count != 1 && !namesake) {
    manifest_error(manifest, culprit,
                   count == 0 ? "%s holds no .fidproj file" : "%s holds several .fidproj files; name one",
                   folder);
    return NULL;
  }
  return namesake ? namesake : found;
}

static void write_trail(PgBuffer *out, const Trail *trail, const Trail *first) {
  if (trail != first) {
    write_trail(out, trail->dependent, first);
  }
  pg_printf(out, "%s -> ", path_name(trail->manifest->path));
}

static bool closes_cycle(const Trail *trail, const char *path, const Toml *culprit) {
  for (const Trail *step = trail; step; step = step->dependent) {
    if (path_is_same_file(step->manifest->path, path)) {
      PgBuffer cycle = {.arena = &trail->manifest->context->arena};
      write_trail(&cycle, trail, step);
      manifest_error(trail->manifest, culprit, "the dependencies form a cycle: %s%s", cycle.text,
                     path_name(path));
      return true;
    }
  }
  return false;
}

static bool is_finished(const Walk *walk, const char *path) {
  for (int64_t i = 0; i < walk->finished->count; i++) {
    if (path_is_same_file(((const Manifest *)walk->finished->items[i].pointer)->path, path)) {
      return true;
    }
  }
  return false;
}

static void follow(Walk *walk, const Trail *trail, const char *name, const Toml *entry) {
  const Manifest *manifest = trail->manifest;
  if (!toml_find(manifest->context, entry, "path")) {
    manifest_error(manifest, entry, "the dependency `%s` has no path\nwrite %s = { path = \"...\" }", name,
                   name);
    return;
  }
  const Toml *written = manifest_string(manifest, entry, "path");
  const char *path = written ? manifest_path(manifest, written) : NULL;
  if (path && !path_exists(path)) {
    manifest_error(manifest, written, "cannot find the dependency `%s`: there is no %s", name, path);
    return;
  }
  path = path && path_is_folder(path) ? project_file_in(manifest, path, name, written) : path;
  if (!path || closes_cycle(trail, path, written) || is_finished(walk, path)) {
    return;
  }
  const Manifest *dependency = manifest_read(manifest->context, path, written->position);
  if (dependency) {
    visit(walk, &(Trail){dependency, trail});
  }
}

static bool is_listed(const Project *project, int64_t start, int64_t end, const char *path) {
  for (int64_t i = start; i < end; i++) {
    if (path_is_same_file(((const PgFile *)project->sources->items[i].pointer)->path, path)) {
      return true;
    }
  }
  return false;
}

static void add_sources(Project *project, const Manifest *manifest, const PgList *names) {
  project->first_own_source = project->sources->count;
  for (int64_t i = 0; i < names->count; i++) {
    const Toml *name = names->items[i].pointer;
    const char *path = manifest_path(manifest, name);
    if (is_listed(project, project->first_own_source, project->sources->count, path)) {
      manifest_error(manifest, name, "%s is listed twice", path);
    } else if (!is_listed(project, 0, project->first_own_source, path)) {
      const PgFile *file = read_text_file(manifest->context, path, name->position);
      project->sources =
          file ? pg_list_append(manifest->context, project->sources, pg_pointer(file)) : project->sources;
    }
  }
}

static void visit(Walk *walk, const Trail *trail) {
  const Manifest *manifest = trail->manifest;
  PgContext *context = manifest->context;
  const Toml *dependencies = manifest_table(manifest, "dependencies");
  for (size_t i = 0; dependencies && i < dependencies->entries->count; i++) {
    PgEntry entry = dependencies->entries->entries[i];
    const char *name = ((const PgString *)entry.key.pointer)->text;
    if (strcmp(name, "platform") != 0 || !absent_platform(manifest)) {
      follow(walk, trail, name, entry.value.pointer);
    }
  }
  Project *project = walk->project;
  add_sources(project, manifest, manifest_strings(manifest, manifest_table(manifest, "build"), "sources"));
  const PgList *libraries = manifest_strings(manifest, manifest_table(manifest, "link"), "libraries");
  project->libraries = pg_list_concat(context, project->libraries, libraries);
  walk->finished = pg_list_append(context, walk->finished, pg_pointer(manifest));
}

bool gather_sources(const Manifest *manifest, Project *project) {
  PgContext *context = manifest->context;
  visit(&(Walk){project, &pg_empty_list}, &(Trail){manifest, NULL});
  if (context->diagnostics.error_count == 0 && project->first_own_source == project->sources->count) {
    const Toml *build = toml_find(context, manifest->root, "build");
    manifest_error(manifest, build ? build : manifest->root,
                   "this project has no sources\nlist them under [build], as in sources = [\"Main.clef\"]");
  }
  return context->diagnostics.error_count == 0;
}

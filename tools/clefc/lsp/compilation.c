#define _GNU_SOURCE
#include "compilation.h"

#include <dirent.h>
#include <stdlib.h>

#include "../paths.h"
#include "../text_file.h"
#include "passes.h"
#include "passes/diagnose/origin.h"
#include "places.h"

static bool is_same_file(const char *left, const char *right) {
  return strcmp(left, right) == 0 || path_is_same_file(left, right);
}

static const char *open_uri(const Compilation *compilation, const char *path) {
  json_t *documents = compilation->task->documents;
  for (void *next = json_object_iter(documents); next; next = json_object_iter_next(documents, next)) {
    const char *uri = json_object_iter_key(next);
    if (is_same_file(path_of_uri(&compilation->context->arena, uri), path)) {
      return uri;
    }
  }
  return NULL;
}

static const char *find_uri(const Compilation *compilation, const PgFile *file) {
  PgContext *context = compilation->context;
  bool is_library = is_library_position(context, pg_position(file, 0, 0));
  const char *path = is_library ? copy_of_library_file(context, file) : file->path;
  const char *uri = open_uri(compilation, path);
  char *whole = uri ? NULL : realpath(path, NULL);
  uri = uri ? uri : uri_of_path(&context->arena, whole ? whole : path);
  free(whole);
  return uri;
}

const char *uri_of_file(const Compilation *compilation, const PgFile *file) {
  if (!pg_table_get(compilation->uris, file)) {
    pg_table_put(compilation->uris, file, find_uri(compilation, file));
  }
  return pg_table_get(compilation->uris, file);
}

// After a syntax error, what may only follow from the code that was left out is not worth showing.
static bool is_echo(const Compilation *compilation, PgSeverity severity, const char *code,
                    const char *message) {
  const PgList *lost = compilation->editor.lost_names;
  if (!lost || strcmp(compilation->context->pass, "infer") != 0) {
    return false;
  }
  bool mentions_lost_name = false;
  for (int64_t i = 0; i < lost->count; i++) {
    const PgString *name = lost->items[i].pointer;
    mentions_lost_name |=
        strstr(message, pg_format(&compilation->context->arena, "`%s`", name->text)) != NULL;
  }
  return mentions_lost_name || severity != PG_ERROR || strcmp(code, "CCS8001") == 0;
}

// A command may run the front end twice.
static void note_once(json_t *lists, const char *uri, json_t *diagnostic) {
  json_t *earlier = json_object_get(lists, uri);
  for (size_t i = 0; i < json_array_size(earlier); i++) {
    if (json_equal(json_array_get(earlier, i), diagnostic)) {
      json_decref(diagnostic);
      return;
    }
  }
  append_under(lists, uri, diagnostic);
}

// Returns whether an error should end the pipeline. Those that come before inference wait for its end.
static bool collect(void *data, PgSeverity severity, PgPosition position, const char *code,
                    const char *message) {
  Compilation *compilation = data;
  PgContext *context = compilation->context;
  if (is_echo(compilation, severity, code, message)) {
    return true;
  }
  const PgFile *file = pg_locate(&context->diagnostics, position).file;
  bool is_placed = file && !is_library_position(context, position);
  const char *uri = is_placed ? uri_of_file(compilation, file) : compilation->task->uri;
  note_once(compilation->diagnostics, uri,
            json_pack("{so si ss* ss ss}", "range", range_of(context, is_placed ? position : 0), "severity",
                      (int)severity + 1, "code", code, "source", "clefc", "message", message));
  const char *pass = context->pass ? context->pass : "";
  bool is_early = strcmp(pass, "parse") == 0 || strncmp(pass, "expand_", strlen("expand_")) == 0;
  if (is_early && severity == PG_ERROR && !compilation->editor.lost_names) {
    compilation->editor.lost_names = &pg_empty_list;
  }
  return !is_early;
}

static bool lists(const Project *project, const char *path) {
  for (int64_t i = project->first_own_source; i < project->sources->count; i++) {
    if (is_same_file(((const PgFile *)project->sources->items[i].pointer)->path, path)) {
      return true;
    }
  }
  return false;
}

// A project file that is at fault is taken to be meant if it names the document, so that its errors are
// shown.
static bool claims(Compilation *compilation, const char *manifest, const char *path) {
  PgContext *context = compilation->context;
  json_object_clear(compilation->diagnostics);
  context->diagnostics.error_count = 0;
  if (load_project(context, manifest, &compilation->project) && context->diagnostics.error_count == 0) {
    return lists(&compilation->project, path);
  }
  PgBuffer text = {.arena = &context->arena};
  return pg_load_file(&text, manifest) && strstr(pg_buffer_text(&text), path_name(path));
}

static int is_manifest(const struct dirent *entry) { return path_has_extension(entry->d_name, ".fidproj"); }

// The nearest project file, in the document's folder or above it, that lists the document.
static bool find_project(Compilation *compilation, const char *path) {
  PgContext *context = compilation->context;
  char *folder = pg_copy_text(&context->arena, path, strlen(path));
  bool is_found = false;
  for (char *slash = strrchr(folder, '/'); slash && !is_found; slash = strrchr(folder, '/')) {
    *slash = '\0';
    struct dirent **entries = NULL;
    int count = scandir(*folder ? folder : "/", &entries, is_manifest, alphasort);
    for (int i = 0; i < count; i++) {
      is_found = is_found ||
                 claims(compilation, pg_format(&context->arena, "%s/%s", folder, entries[i]->d_name), path);
      free(entries[i]);
    }
    free((void *)entries);
  }
  return is_found;
}

static const PgFile *edited(Compilation *compilation, const char *uri, const char *path) {
  json_t *text = json_object_get(json_object_get(compilation->task->documents, uri), "text");
  return decode_text(compilation->context, path, json_string_value(text), json_string_length(text));
}

static void take_edits(Compilation *compilation) {
  const PgList *saved = compilation->project.sources;
  compilation->project.sources = &pg_empty_list;
  for (int64_t i = 0; i < saved->count; i++) {
    const PgFile *file = saved->items[i].pointer;
    const char *uri = open_uri(compilation, file->path);
    file = uri ? edited(compilation, uri, file->path) : file;
    compilation->file = uri && strcmp(uri, compilation->task->uri) == 0 ? file : compilation->file;
    if (file) {
      compilation->project.sources =
          pg_list_append(compilation->context, compilation->project.sources, pg_pointer(file));
    }
  }
}

static bool is_large(const Compilation *compilation) {
  enum { SMALL_PROGRAM_LINES = 300 };
  size_t lines = 0;
  for (int64_t i = 0; i < compilation->project.sources->count; i++) {
    const PgFile *file = compilation->project.sources->items[i].pointer;
    lines +=
        pg_locate(&compilation->context->diagnostics, pg_position(file, file->length, file->length)).line;
  }
  return lines > SMALL_PROGRAM_LINES;
}

void compilation_load(Compilation *compilation, const Task *task) {
  PgContext *context = pg_context_create();
  *compilation = (Compilation){task, context, .editor.completions = &pg_empty_list,
                               .diagnostics = json_object(), .uris = pg_table(&context->arena, NULL)};
  context->diagnostics.listener = collect;
  context->diagnostics.listener_data = compilation;
  const char *path = path_of_uri(&context->arena, task->uri);
  if (!find_project(compilation, path)) {
    json_object_clear(compilation->diagnostics);
    context->diagnostics.error_count = 0;
    compilation->project = (Project){.sources = &pg_empty_list, .libraries = &pg_empty_list};
  }
  if (!lists(&compilation->project, path)) {
    const PgFile *unsaved = pg_add_file(&context->diagnostics, path, "", 0);
    compilation->project.sources = pg_list_append(context, compilation->project.sources, pg_pointer(unsaved));
  }
  take_edits(compilation);
  compilation->is_large = is_large(compilation);
}

int compilation_run(Compilation *compilation, Options options, struct ObligationLog *log) {
  PgContext *context = compilation->context;
  if (context->diagnostics.error_count > 0) {
    return PG_EXIT_INPUT;
  }
  options.input = compilation->task->uri;
  options.cpu = (CpuOptions){.product = options.emits_smt ? CPU_MLIR : CPU_EXECUTABLE, .optimises = true};
  PgDriver *driver = pg_driver(context, &passes_compiler);
  compilation->task->commands->install(context, driver, &compilation->project, &options, NULL);
  Inputs *inputs = context->user;
  inputs->editor = &compilation->editor;
  inputs->log = log;
  return compilation->task->commands->perform(context, driver, &compilation->project, &options);
}

// The files after the focus are left out, and so are passed over.
bool compilation_infer(Compilation *compilation, PgPosition focus) {
  Project *project = &compilation->project;
  Editor *editor = &compilation->editor;
  while (focus && project->sources->items[project->sources->count - 1].pointer != compilation->file) {
    project->sources = pg_list_slice(compilation->context, project->sources, 0, project->sources->count - 1);
    editor->has_passed_over = true;
  }
  editor->focus = focus;
  compilation_run(compilation, (Options){.command = COMMAND_CHECK}, NULL);
  return !(editor->has_passed_over && editor->has_open_types);
}

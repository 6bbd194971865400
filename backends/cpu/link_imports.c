// Finds the C libraries that a program names, so that a missing one is reported where it is named.
#define _GNU_SOURCE
#include <glob.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "cross.h"

static const char *const system_folders[] = {"/usr/local/lib", LIBC_DIRECTORY, "/usr/lib", NULL};

static bool is_file(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

// A system that lacks a library's development package has only libNAME.so.VERSION.
static const char *find_versioned(PgContext *context, const char *folder, const char *name) {
  PgBuffer pattern = {.arena = &context->arena};
  pg_printf(&pattern, "%s/lib%s.so.[0-9]*", folder, name);
  glob_t matches;
  if (glob(pattern.text, 0, NULL, &matches) != 0) {
    return NULL;
  }
  const char *path = pg_string(context, matches.gl_pathv[0])->text;
  globfree(&matches);
  return path;
}

static const char *find_in(PgContext *context, const char *folder, const char *name) {
  static const char *const affixes[][2] = {{"lib", ".so"}, {"lib", ".a"}, {"", ".so"}, {"", ".a"}, {"", ""}};
  for (size_t i = 0; i < sizeof affixes / sizeof *affixes; i++) {
    PgBuffer path = {.arena = &context->arena};
    pg_printf(&path, "%s/%s%s%s", folder, affixes[i][0], name, affixes[i][1]);
    if (strchr(strrchr(path.text, '/'), '.') && is_file(path.text)) {
      return path.text;
    }
  }
  return find_versioned(context, folder, strncmp(name, "lib", 3) == 0 ? name + 3 : name);
}

static const char *folder_of(PgContext *context, const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? pg_copy_text(&context->arena, path, (size_t)(slash - path)) : ".";
}

// Beside the file that names the library, then LIBRARY_PATH, then the system's folders.
static const PgList *folders_for(PgContext *context, const Import *import) {
  const PgFile *file = pg_locate(&context->diagnostics, import->position).file;
  const PgList *folders =
      pg_list_append(context, &pg_empty_list, pg_pointer(folder_of(context, file ? file->path : "")));
  const char *listed = getenv("LIBRARY_PATH");
  while (listed && *listed) {
    size_t length = strcspn(listed, ":");
    folders = pg_list_append(context, folders, pg_pointer(pg_copy_text(&context->arena, listed, length)));
    listed += length + (listed[length] == ':');
  }
  return runs_here(platform_of(context)) ? with_words(context, folders, system_folders) : folders;
}

static const char *find_library(PgContext *context, const Import *import) {
  const char *name = import->library->text;
  if (name[0] == '/') {
    return is_file(name) ? name : NULL;
  }
  const PgList *folders = folders_for(context, import);
  const char *path = NULL;
  for (int64_t i = 0; !path && i < folders->count; i++) {
    path = find_in(context, folders->items[i].pointer, name);
  }
  return path;
}

// A shared library outside the system's folders must also be found when the program starts.
static const PgList *with_library(PgContext *context, const PgList *arguments, const char *path) {
  char *real = realpath(path, NULL);
  const char *whole = pg_string(context, real ? real : path)->text;
  free(real);
  const char *folder = folder_of(context, whole);
  if (strstr(whole + strlen(folder), ".so") && strcmp(folder, LIBC_DIRECTORY) != 0) {
    arguments = with_words(context, arguments, WORDS("-rpath", folder));
  }
  return pg_list_append(context, arguments, pg_pointer(whole));
}

static bool is_always_linked(const char *name) {
  name += strncmp(name, "lib", 3) == 0 ? 3 : 0;
  return (name[0] == 'c' || name[0] == 'm') && (!name[1] || strncmp(name + 1, ".so", 3) == 0);
}

// An object spells out the name of every function that it calls.
static bool is_needed(const Import *import, const PgBuffer *object) {
  return !is_always_linked(import->library->text) &&
         (!import->symbol ||
          memmem(object->text, object->length, import->symbol->text, import->symbol->length + 1));
}

static bool project_names_libraries(const PgList *imports) {
  return imports->count > 0 && !((const Import *)imports->items[0].pointer)->symbol;
}

const PgList *library_arguments(PgContext *context, const PgBuffer *object) {
  const PgList *imports = boundary_of(context)->imports;
  const PgList *arguments = pg_list_append(context, &pg_empty_list, pg_pointer("--start-group"));
  PgTable *seen = pg_table(&context->arena, NULL);
  for (int64_t i = 0; i < imports->count; i++) {
    const Import *import = imports->items[i].pointer;
    if (!is_needed(import, object) || pg_table_get(seen, import->library)) {
      continue;
    }
    pg_table_put(seen, import->library, import);
    const char *path = find_library(context, import);
    if (path) {
      arguments = with_library(context, arguments, path);
    } else if (!runs_here(platform_of(context))) { // clang knows where another system's libraries are
      arguments =
          with_words(context, arguments, WORDS(pg_format(&context->arena, "-l%s", import->library->text)));
    } else if (!import->symbol || !project_names_libraries(imports)) { // one of those may have the function
      pg_report(
          &context->diagnostics, PG_ERROR, import->position, "CCS0005",
          "cannot find the C library `%s`\nit was looked for beside this file, in LIBRARY_PATH and in %s",
          import->library->text, LIBC_DIRECTORY);
      return NULL;
    }
  }
  return pg_list_append(context, arguments, pg_pointer("--end-group"));
}

static bool is_undefined(PgContext *context, const char *complaint, const PgString *symbol) {
  static const char *const wordings[][2] = {
      {"reference to '", "'"}, {"reference to `", "'"}, {"symbol: ", "\n"}};
  for (size_t i = 0; i < sizeof wordings / sizeof *wordings; i++) {
    PgBuffer phrase = {.arena = &context->arena};
    pg_printf(&phrase, "undefined %s%s%s", wordings[i][0], symbol->text, wordings[i][1]);
    if (strstr(complaint, phrase.text)) {
      return true;
    }
  }
  return false;
}

bool report_undefined_imports(PgContext *context, const char *complaint) {
  const PgList *imports = boundary_of(context)->imports;
  bool has_reported = false;
  for (int64_t i = 0; i < imports->count; i++) {
    const Import *import = imports->items[i].pointer;
    if (strstr(complaint,
               pg_format(&context->arena, "unable to find library -l%s\n", import->library->text))) {
      pg_report(&context->diagnostics, PG_ERROR, import->position, "CCS0005",
                "cannot find the C library `%s` for the platform `%s`", import->library->text,
                platform_of(context)->name);
      return true;
    }
    if (import->symbol && is_undefined(context, complaint, import->symbol)) {
      pg_report(&context->diagnostics, PG_ERROR, import->position, "CCS0005",
                "cannot find the C function `%s`, in `%s` or any other library that is linked",
                import->symbol->text, import->library->text);
      has_reported = true;
    }
  }
  return has_reported;
}

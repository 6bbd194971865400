// The library is inside clefc. An editor that goes to a definition in it is given a copy in the user's cache.
#include <stdlib.h>

#include "../paths.h"
#include "compilation.h"
#include "passgen/version.h"

static const char *cache_folder(PgArena *arena) {
  const char *cache = getenv("XDG_CACHE_HOME");
  const char *home = getenv("HOME");
  PgBuffer folder = {.arena = arena};
  if (cache && *cache) {
    pg_puts(&folder, cache);
  } else {
    pg_printf(&folder, "%s/.cache", home ? home : "");
  }
  pg_puts(&folder, "/clefc-" PASSGEN_VERSION "/");
  return folder.text;
}

const char *copy_of_library_file(PgContext *context, const PgFile *file) {
  const char *path = pg_format(&context->arena, "%s%s", cache_folder(&context->arena), file->path);
  PgBuffer text = {.arena = &context->arena};
  if (!pg_load_file(&text, path) || strcmp(pg_buffer_text(&text), file->text) != 0) {
    text = (PgBuffer){.arena = &context->arena};
    pg_puts(&text, file->text);
    if (path_make_folders(context, path)) {
      pg_save_file(&text, path);
    }
  }
  return path;
}

bool is_library_copy(PgArena *arena, const char *path) {
  const char *folder = cache_folder(arena);
  return strncmp(path, folder, strlen(folder)) == 0;
}

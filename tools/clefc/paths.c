#include "paths.h"

#include <errno.h>
#include <strings.h>
#include <sys/stat.h>

const char *path_name(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? slash + 1 : path;
}

const char *path_stem(PgContext *context, const char *path) {
  const char *name = path_name(path);
  const char *dot = strrchr(name, '.');
  return dot && dot > name ? pg_copy_text(&context->arena, name, (size_t)(dot - name)) : name;
}

bool path_has_extension(const char *path, const char *extension) {
  const char *dot = strrchr(path_name(path), '.');
  return dot && strcasecmp(dot, extension) == 0;
}

const char *path_beside(PgContext *context, const char *file, const char *relative) {
  int folder_length = relative[0] == '/' ? 0 : (int)(path_name(file) - file);
  return pg_format(&context->arena, "%.*s%s", folder_length, file, relative);
}

bool path_exists(const char *path) {
  struct stat status;
  return stat(path, &status) == 0;
}

bool path_is_folder(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool path_is_same_file(const char *left, const char *right) {
  struct stat first;
  struct stat second;
  return stat(left, &first) == 0 && stat(right, &second) == 0 && first.st_dev == second.st_dev &&
         first.st_ino == second.st_ino;
}

bool path_make_folders(PgContext *context, const char *file) {
  for (const char *slash = strchr(file + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
    const char *folder = pg_copy_text(&context->arena, file, (size_t)(slash - file));
    if (mkdir(folder, S_IRWXU | S_IRWXG | S_IRWXO) != 0 && errno != EEXIST && !path_is_folder(folder)) {
      return false;
    }
  }
  return true;
}

// File names, as text and on disk.
#ifndef CLEFC_PATHS_H
#define CLEFC_PATHS_H

#include "passgen/context.h"

// What follows the last slash.
const char *path_name(const char *path);
// That name, less its extension.
const char *path_stem(PgContext *context, const char *path);
// Ignores case.
bool path_has_extension(const char *path, const char *extension);
// Resolves `relative` against the folder that holds `file`.
const char *path_beside(PgContext *context, const char *file, const char *relative);

bool path_exists(const char *path);
bool path_is_folder(const char *path);
bool path_is_same_file(const char *left, const char *right);
// Makes the folders that lead to a file. Returns false and leaves the cause in errno.
bool path_make_folders(PgContext *context, const char *file);

#endif

// Runs other programs in a temporary folder.
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "passgen/interrupts.h"
#include "workshop.h"

static bool report(PgContext *context, const char *action, const char *subject) {
  pg_report(&context->diagnostics, PG_ERROR, 0, NULL, "cannot %s %s: %s", action, subject, strerror(errno));
  return false;
}

bool workshop_open(Workshop *workshop, PgContext *context) {
  const char *chosen = getenv("TMPDIR");
  const char *parent = chosen && *chosen ? chosen : "/tmp";
  // The whole path stays right if the program changes its directory.
  char whole_parent[PATH_MAX];
  PgBuffer folder = {.arena = &context->arena};
  pg_printf(&folder, "%s/clefc.XXXXXX", realpath(parent, whole_parent) ? whole_parent : parent);
  *workshop = (Workshop){.context = context, .folder = folder.text, .files = &pg_empty_list};
  if (!mkdtemp(folder.text)) {
    return report(context, "make a temporary folder in", parent);
  }
  pg_note_temporary(folder.text);
  return true;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
  (void)status;
  (void)kind;
  (void)place;
  return remove(path);
}

// A tool may have left files of its own.
void workshop_close(Workshop *workshop) {
  enum { OPEN_FOLDERS = 8 };
  nftw(workshop->folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
  for (int64_t i = 0; i < workshop->files->count; i++) {
    pg_forget_temporary(workshop->files->items[i].pointer);
  }
  pg_forget_temporary(workshop->folder);
}

const char *workshop_path(Workshop *workshop, const char *name) {
  PgBuffer path = {.arena = &workshop->context->arena};
  pg_printf(&path, "%s/%s", workshop->folder, name);
  workshop->files = pg_list_append(workshop->context, workshop->files, pg_pointer(path.text));
  pg_note_temporary(path.text);
  return path.text;
}

bool workshop_write(Workshop *workshop, const char *path, const char *bytes, size_t length) {
  PgBuffer content = {.arena = &workshop->context->arena, .text = (char *)bytes, .length = length};
  return pg_save_file(&content, path) || report(workshop->context, "write the temporary file", path);
}

bool workshop_deliver(Workshop *workshop, const char *path, const char *output) {
  PgBuffer content = {.arena = &workshop->context->arena};
  struct stat made;
  struct stat delivered;
  bool is_done = stat(path, &made) == 0 && pg_load_file(&content, path) && pg_save_file(&content, output) &&
                 stat(output, &delivered) == 0 &&
                 (!S_ISREG(delivered.st_mode) || chmod(output, made.st_mode) == 0);
  return is_done || report(workshop->context, "write", output);
}

const PgList *with_words(PgContext *context, const PgList *arguments, const char *const *words) {
  for (; *words; words++) {
    arguments = pg_list_append(context, arguments, pg_pointer(*words));
  }
  return arguments;
}

static ToolResult spawn(const char **command, const char *folder, const char *log) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, log, O_WRONLY | O_CREAT | O_TRUNC,
                                   S_IRUSR | S_IWUSR);
  posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
  if (folder) {
    posix_spawn_file_actions_addchdir_np(&actions, folder);
  }
  pid_t child;
  int cause = posix_spawnp(&child, command[0], &actions, NULL, (char *const *)command, environ);
  posix_spawn_file_actions_destroy(&actions);
  if (cause != 0) {
    errno = cause;
    return TOOL_MISSING;
  }
  int status;
  pg_note_child(child);
  bool has_succeeded = waitpid(child, &status, 0) == child && WIFEXITED(status) && WEXITSTATUS(status) == 0;
  pg_note_child(0);
  return has_succeeded ? TOOL_SUCCEEDED : TOOL_FAILED;
}

static ToolResult run_in(Workshop *workshop, const char *folder, const char *const *names,
                         const PgList *arguments) {
  PgArena *arena = &workshop->context->arena;
  const char **command = (const char **)pg_allocate(arena, ((size_t)arguments->count + 2) * sizeof *command);
  for (int64_t i = 0; i < arguments->count; i++) {
    command[i + 1] = arguments->items[i].pointer;
  }
  const char *log = workshop_path(workshop, "log");
  ToolResult result = TOOL_MISSING;
  for (; *names && result == TOOL_MISSING; names++) {
    workshop->tool = command[0] = *names;
    result = spawn(command, folder, log);
  }
  PgBuffer printed = {.arena = arena};
  if (result != TOOL_MISSING) {
    pg_load_file(&printed, log);
  }
  workshop->printed = pg_buffer_text(&printed);
  return result;
}

ToolResult workshop_run(Workshop *workshop, const char *const *names, const PgList *arguments) {
  return run_in(workshop, NULL, names, arguments);
}

ToolResult workshop_run_inside(Workshop *workshop, const char *const *names, const PgList *arguments) {
  return run_in(workshop, workshop->folder, names, arguments);
}

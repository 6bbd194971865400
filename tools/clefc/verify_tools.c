// What the parts of `clefc verify` share.
#define _XOPEN_SOURCE 700 // NOLINT: for nftw
#include <fcntl.h>
#include <ftw.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "paths.h"
#include "record.h"

extern char **environ;

ToolRun run_tool(PgContext *context, const char *folder, const char *const *command) {
  const char *log = path_format(context, "%s/printed", folder);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log, O_WRONLY | O_CREAT | O_TRUNC,
                                   S_IRUSR | S_IWUSR);
  posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  pid_t child;
  ToolRun run = {.was_found =
                     posix_spawnp(&child, command[0], &actions, NULL, (char *const *)command, environ) == 0};
  posix_spawn_file_actions_destroy(&actions);
  int status;
  run.has_succeeded =
      run.was_found && waitpid(child, &status, 0) == child && WIFEXITED(status) && WEXITSTATUS(status) == 0;
  PgBuffer printed = {.arena = &context->arena};
  pg_load_file(&printed, log);
  run.output = pg_buffer_text(&printed);
  return run;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
  (void)status;
  (void)kind;
  (void)place;
  return remove(path);
}

void remove_folder(const char *folder) {
  enum { OPEN_FOLDERS = 8 };
  nftw(folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

bool refuse_record(PgContext *context, const char *format, ...) {
  PgBuffer message = {.arena = &context->arena};
  va_list arguments;
  va_start(arguments, format);
  pg_vprintf(&message, format, arguments);
  va_end(arguments);
  pg_report(&context->diagnostics, PG_ERROR, 0, "CCS8330", "%s", message.text);
  return false;
}

const char *text_in(const json_t *object, const char *key) {
  const char *text = json_string_value(json_object_get(object, key));
  return text ? text : "";
}

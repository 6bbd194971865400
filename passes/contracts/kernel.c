// Has Rocq's kernel check a derivation.
#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "library.h"

extern char **environ;

static char *path_in(PgContext *context, const char *folder, const char *name) {
  PgBuffer path = {.arena = &context->arena};
  pg_printf(&path, "%s/%s", folder, name);
  return path.text;
}

static KernelVerdict run_coqc(char *path) {
  char *arguments[] = {"coqc", "-q", "-noglob", path, NULL};
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  pid_t child = 0;
  int failure = posix_spawnp(&child, arguments[0], &actions, NULL, arguments, environ);
  posix_spawn_file_actions_destroy(&actions);
  if (failure) {
    return KERNEL_IS_MISSING;
  }
  int status = -1;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  return status == 0 ? KERNEL_ACCEPTS : KERNEL_REFUSES;
}

KernelVerdict ask_kernel(PgContext *context, const PgString *file) {
  static const char *const products[] = {"Claim.v", "Claim.vo", "Claim.vos", "Claim.vok", ".Claim.aux"};
  const char *parent = getenv("TMPDIR");
  char *folder = path_in(context, parent && *parent ? parent : "/tmp", "clefc-XXXXXX");
  if (!mkdtemp(folder)) {
    pg_report(&context->diagnostics, PG_ERROR, 0, NULL, "cannot make %s: %s", folder, strerror(errno));
    return KERNEL_REFUSES;
  }
  char *path = path_in(context, folder, products[0]);
  PgBuffer text = {.arena = &context->arena};
  pg_write(&text, file->text, file->length);
  KernelVerdict verdict = pg_deliver(context, &text, path) == 0 ? run_coqc(path) : KERNEL_REFUSES;
  for (size_t i = 0; i < sizeof products / sizeof *products; i++) {
    unlink(path_in(context, folder, products[i]));
  }
  rmdir(folder);
  return verdict;
}

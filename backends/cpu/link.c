// Runs the system's linker directly, since a C compiler's driver takes longer than the link.
#include <errno.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "steps.h"

extern char **environ;

static const char *path_in(PgContext *context, const char *folder, const char *name) {
  PgBuffer path = {.arena = &context->arena};
  pg_printf(&path, "%s/%s", folder, name);
  return path.text;
}

static bool report(PgContext *context, const char *action, const char *subject) {
  pg_report(&context->diagnostics, PG_ERROR, 0, NULL, "cannot %s %s: %s", action, subject, strerror(errno));
  return false;
}

static bool run_linker(PgContext *context, const char *program, const char *runtime, const char *output) {
  static const char *const linkers[] = {"ld.gold", "ld.lld-22", "ld.lld", "ld"}; // quickest to start first
  const char *arguments[] = {NULL,
                             "-pie",
                             "--gc-sections",
                             "--as-needed",
                             "-dynamic-linker",
                             DYNAMIC_LINKER,
                             "-o",
                             output,
                             LIBC_DIRECTORY "/Scrt1.o",
                             LIBC_DIRECTORY "/crti.o",
                             program,
                             runtime,
                             "-L" LIBC_DIRECTORY,
                             "-lm",
                             "-lc",
                             LIBC_DIRECTORY "/crtn.o",
                             NULL};
  for (size_t i = 0; i < sizeof linkers / sizeof *linkers; i++) {
    pid_t child;
    int status;
    arguments[0] = linkers[i];
    errno = posix_spawnp(&child, linkers[i], NULL, NULL, (char *const *)arguments, environ);
    if (errno == 0) {
      bool has_succeeded =
          waitpid(child, &status, 0) == child && WIFEXITED(status) && WEXITSTATUS(status) == 0;
      if (!has_succeeded) {
        pg_report(&context->diagnostics, PG_ERROR, 0, NULL, "%s could not link the program", linkers[i]);
      }
      return has_succeeded;
    }
  }
  return report(context, "run", "a linker (ld.gold, ld.lld or ld; Debian's binutils has them)");
}

// The work is done in a folder beside the output, so that the last step is an atomic rename.
bool link_executable(PgContext *context, const PgBuffer *object, const char *output) {
  PgBuffer folder = {.arena = &context->arena};
  pg_printf(&folder, "%s.XXXXXX", output);
  if (!mkdtemp(folder.text)) {
    return report(context, "write", output);
  }
  const char *program = path_in(context, folder.text, "program.o");
  const char *runtime = path_in(context, folder.text, "runtime.o");
  const char *linked = path_in(context, folder.text, "linked");
  PgBuffer library = {&context->arena, (char *)cpu_runtime_object,
                      (size_t)(cpu_runtime_object_end - cpu_runtime_object), 0};
  bool is_done = ((pg_save_file(object, program) && pg_save_file(&library, runtime)) ||
                  report(context, "write", output)) &&
                 run_linker(context, program, runtime, linked) &&
                 (rename(linked, output) == 0 || report(context, "write", output));
  remove(program);
  remove(runtime);
  remove(linked);
  remove(folder.text);
  return is_done;
}

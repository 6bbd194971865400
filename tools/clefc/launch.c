#include "launch.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "backends/cpu/cross.h"
#include "passgen/interrupts.h"

extern char **environ;

// An emulator that a platform names is not needed on the real machine.
static const Setting *runner_of(const Platform *platform) {
  const Setting *runner = platform_setting(platform, "cpu.runner");
  return runner && runner->items->count > 0 && !runs_here(platform) ? runner : NULL;
}

bool can_launch(PgContext *context) {
  const Platform *platform = platform_of(context);
  if (!runs_here(platform) && !runner_of(platform)) {
    pg_report(&context->diagnostics, PG_ERROR, platform->position, "CCS0006",
              "this machine cannot run programs for the platform `%s`\n"
              "use `clefc build`, or name an emulator as `runner` under [cpu]",
              platform->name);
    return false;
  }
  return true;
}

// The program's file is gone already, so the runner is given the descriptor that still reaches it.
static void launch_through(PgContext *context, const Setting *runner, int descriptor, char **arguments) {
  const PgList *words = &pg_empty_list;
  for (int64_t i = 0; i < runner->items->count; i++) {
    words = with_words(context, words, WORDS(((const PgString *)runner->items->items[i].pointer)->text));
  }
  words = with_words(context, words, WORDS(pg_format(&context->arena, "/proc/self/fd/%d", descriptor)));
  if (platform_of(context)->target != PLATFORM_MCU) {
    words = with_words(context, words, (const char *const *)arguments + 1);
  }
  char **command = (char **)pg_allocate(&context->arena, ((size_t)words->count + 1) * sizeof *command);
  for (int64_t i = 0; i < words->count; i++) {
    command[i] = (char *)words->items[i].pointer;
  }
  fcntl(descriptor, F_SETFD, 0);
  execvp(command[0], command);
  pg_report(&context->diagnostics, PG_ERROR, runner->position, "CCS0006",
            "cannot run `%s`, which runs this platform's programs: %s", command[0], strerror(errno));
}

void launch(PgContext *context, int descriptor, char **arguments) {
  const Setting *runner = runner_of(platform_of(context));
  pg_stop_watching_interrupts();
  if (runner) {
    launch_through(context, runner, descriptor, arguments);
    return;
  }
  fexecve(descriptor, arguments, environ);
  pg_report(&context->diagnostics, PG_ERROR, 0, NULL, "cannot run the program: %s", strerror(errno));
}

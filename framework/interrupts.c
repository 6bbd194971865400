#include "passgen/interrupts.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_TEMPORARIES = 256 };

static const int interrupts[] = {SIGINT, SIGTERM, SIGHUP};

// A handler can reach only what is static.
static const char *program_name;
static const char *volatile temporaries[MOST_TEMPORARIES];
static volatile sig_atomic_t temporary_count;
static volatile sig_atomic_t running_child;
static struct sigaction inherited_limit_action;

static void remove_temporaries(void) {
  for (int i = temporary_count - 1; i >= 0; i--) {
    if (temporaries[i] && unlink(temporaries[i]) != 0) {
      rmdir(temporaries[i]);
    }
  }
}

static void say(const char *text) { (void)!write(STDERR_FILENO, text, strlen(text)); }

static void on_interrupt(int number) {
  if (running_child > 0) {
    kill(running_child, number);
    waitpid(running_child, NULL, 0);
  }
  remove_temporaries();
  say(program_name);
  say(": interrupted\n");
  sigaction(number, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
  raise(number);
}

static sigset_t all_interrupts(void) {
  sigset_t set;
  sigemptyset(&set);
  for (size_t i = 0; i < sizeof interrupts / sizeof *interrupts; i++) {
    sigaddset(&set, interrupts[i]);
  }
  return set;
}

// One that was being ignored, as under nohup, still is.
void pg_watch_interrupts(const char *name) {
  const char *slash = strrchr(name, '/');
  program_name = slash ? slash + 1 : name;
  for (size_t i = 0; i < sizeof interrupts / sizeof *interrupts; i++) {
    struct sigaction inherited;
    if (sigaction(interrupts[i], NULL, &inherited) == 0 && inherited.sa_handler == SIG_DFL) {
      sigaction(interrupts[i], &(struct sigaction){.sa_handler = on_interrupt, .sa_mask = all_interrupts()},
                NULL);
    }
  }
  sigaction(SIGXFSZ, &(struct sigaction){.sa_handler = SIG_IGN}, &inherited_limit_action);
  atexit(remove_temporaries);
}

// `exec` resets the handlers by itself, but keeps what is ignored.
void pg_stop_watching_interrupts(void) { sigaction(SIGXFSZ, &inherited_limit_action, NULL); }

void pg_leave_interrupts_to_others(void) {
  sigset_t set = all_interrupts();
  pthread_sigmask(SIG_BLOCK, &set, NULL);
}

void pg_note_temporary(const char *path) {
  if (temporary_count < MOST_TEMPORARIES) {
    temporaries[temporary_count] = path;
    temporary_count++;
  }
}

void pg_forget_temporary(const char *path) {
  for (int i = 0; i < temporary_count; i++) {
    temporaries[i] = temporaries[i] == path ? NULL : temporaries[i];
  }
  while (temporary_count > 0 && !temporaries[temporary_count - 1]) {
    temporary_count--;
  }
}

void pg_note_child(pid_t child) { running_child = child; }

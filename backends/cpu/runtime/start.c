// Starts a program on a large stack, and stops it.
#define _GNU_SOURCE
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>

#include "object.h"

enum { STOP_STATUS = 70, GUARD_BYTES = 1 << 20 };

int64_t clef_main(void);

const ClefArray *clef_line;

static int argument_count;
static char **arguments;
static char *guard;

_Noreturn void clef_exit(int64_t status) {
  clef_flush();
  exit((int)status);
}

void clef_fail(const char *place, const char *message) {
  clef_flush();
  fprintf(stderr, "%s%s%s\n", place ? place : "", place ? ": " : "", message);
  _exit(STOP_STATUS);
}

_Noreturn void clef_stop(const ClefArray *place, const ClefArray *message) {
  const ClefArray *line = place->length > 0 ? place : clef_line;
  clef_fail(line ? line->items : NULL, message->items);
}

int64_t clef_argument_count(void) { return argument_count - 1; }

ClefArray *clef_argument(int64_t index) {
  return clef_new_string(arguments[index + 1], strlen(arguments[index + 1]));
}

// Any other fault happens again on return, with the default action.
static void on_fault(int signal_number, siginfo_t *information, void *context) {
  (void)signal_number;
  (void)context;
  const char *address = information->si_addr;
  if (address >= guard && address < guard + GUARD_BYTES) {
    clef_fail(NULL, "stack exhausted: the recursion is too deep, or never ends");
  }
  if ((uintptr_t)address < 2 * (uintptr_t)CLEF_FIRST_ADDRESS) {
    clef_fail(NULL, "a null pointer, or a zeroed record, union or function, was used");
  }
}

static void watch_guard(void) {
  static char signal_stack[1 << 16];
  sigaltstack(&(stack_t){.ss_sp = signal_stack, .ss_size = sizeof signal_stack}, NULL);
  sigaction(SIGSEGV,
            &(struct sigaction){.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND},
            NULL);
}

static void run(void) {
  const char *heap = getenv("CLEF_HEAP");
  clef_uses_malloc = heap && strcmp(heap, "malloc") == 0;
  int64_t status = clef_main();
  clef_check_leaks();
  clef_exit(status);
}

int main(int argc, char **argv) {
  argument_count = argc;
  arguments = argv;
  for (size_t size = (size_t)1 << 30; size > GUARD_BYTES; size /= 2) {
    guard = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK,
                 -1, 0);
    ucontext_t context;
    if (guard != MAP_FAILED && mprotect(guard, GUARD_BYTES, PROT_NONE) == 0 && getcontext(&context) == 0) {
      watch_guard();
      context.uc_stack = (stack_t){.ss_sp = guard, .ss_size = size};
      makecontext(&context, run, 0);
      setcontext(&context);
    }
  }
  run();
}

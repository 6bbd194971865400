// Lets C call a library. The library's `main` is a coroutine that waits for calls, so that its
// functions run on the same large stack as a program's.
#define _GNU_SOURCE
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "object.h"

typedef union Slot {
  int64_t word;
  double real;
  char *text;
  void *address;
} Slot;

int main(int argc, char **argv);

static pthread_mutex_t turn = PTHREAD_ERRORCHECK_MUTEX_INITIALIZER_NP;
static jmp_buf caller;
static jmp_buf server;
static bool has_started;
static int64_t wanted_function;
static const Slot *next_argument;
static Slot result;

// A host that handles faults itself keeps its handler.
static void start_server(void) {
  static char *no_arguments[] = {"", NULL};
  static struct sigaction host_action;
  sigaction(SIGSEGV, NULL, &host_action);
  if (!_setjmp(caller)) {
    main(1, no_arguments);
  }
  if (host_action.sa_handler != SIG_DFL) {
    sigaction(SIGSEGV, &host_action, NULL);
  }
  has_started = true;
}

// Each entry point calls this with its arguments in the slots, and finds its result in the first.
void clef_serve(int64_t function, Slot *slots) {
  if (pthread_mutex_lock(&turn) != 0) {
    clef_fail(NULL, "C code that a Clef library calls cannot call back into it");
  }
  if (!has_started) {
    start_server();
  }
  wanted_function = function;
  next_argument = slots;
  if (!_setjmp(caller)) {
    _longjmp(server, 1);
  }
  slots[0] = result;
  pthread_mutex_unlock(&turn);
}

int64_t clef_await_call(void) {
  clef_flush();
  if (!_setjmp(server)) {
    _longjmp(caller, 1);
  }
  return wanted_function;
}

int64_t clef_take_word(void) { return next_argument++->word; }

double clef_take_real(void) { return next_argument++->real; }

ClefArray *clef_take_string(void) {
  const char *text = next_argument++->text;
  if (!text) {
    clef_fail(NULL, "NULL was passed to a Clef function that takes a string");
  }
  return clef_new_string(text, strlen(text));
}

int64_t clef_take_address(void) {
  if (!next_argument->address) {
    clef_fail(NULL, "NULL was passed to a Clef function in place of a record, a function or a count");
  }
  return clef_take_word();
}

// The count comes next.
int64_t clef_take_items(void) {
  int64_t count = next_argument[1].word;
  if (count < 0 || (count > 0 && !next_argument->address)) {
    clef_fail(NULL,
              "an array that was passed to a Clef function has a negative count, or its items are NULL");
  }
  return clef_take_word();
}

// Returns the room for them. The last argument says where their count goes.
int64_t clef_give_items(int64_t count, int64_t size) {
  int64_t *place = next_argument->address;
  clef_take_address();
  *place = count;
  result.address = calloc((size_t)count + 1, (size_t)size);
  if (!result.address) {
    clef_fail(NULL, "out of memory");
  }
  return result.word;
}

void clef_give_word(int64_t word) { result.word = word; }

void clef_give_real(double real) { result.real = real; }

void clef_give_string(const ClefArray *text) {
  result.text = strdup(text->items);
  if (!result.text) {
    clef_fail(NULL, "out of memory");
  }
}

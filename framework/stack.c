// Passes recurse as deep as trees nest. Stack pages cost nothing until they are touched.
#include <pthread.h>

#include "passgen/driver.h"
#include "passgen/interrupts.h"

typedef struct {
  int (*function)(int argc, char **argv);
  int argc;
  char **argv;
  int status;
} Call;

static void *make_call(void *data) {
  Call *call = data;
  call->status = call->function(call->argc, call->argv);
  return NULL;
}

static bool call_on_stack(Call *call, size_t size) {
  pthread_attr_t attributes;
  pthread_t thread;
  pthread_attr_init(&attributes);
  bool has_started = pthread_attr_setstacksize(&attributes, size) == 0 &&
                     pthread_create(&thread, &attributes, make_call, call) == 0;
  pthread_attr_destroy(&attributes);
  if (has_started) {
    pg_leave_interrupts_to_others();
  }
  return has_started && pthread_join(thread, NULL) == 0;
}

int pg_with_large_stack(int (*function)(int argc, char **argv), int argc, char **argv) {
  Call call = {function, argc, argv, 0};
  pg_watch_interrupts(argv[0]);
  for (size_t size = (size_t)1 << 31; size >= (size_t)1 << 24; size /= 2) {
    if (call_on_stack(&call, size)) {
      return call.status;
    }
  }
  return function(argc, argv);
}

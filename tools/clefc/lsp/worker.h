// Each compilation runs in a process of its own. The server can then end one that an edit has outdated, and
// keeps none of its memory.
#ifndef CLEFC_LSP_WORKER_H
#define CLEFC_LSP_WORKER_H

#include <sys/types.h>

#include "channel.h"
#include "lsp.h"

typedef struct Task {
  const Commands *commands;
  json_t *documents; // the open ones: {"text", "version"} by URI
  const char *uri;   // of one of them
  json_t *position;  // in it, for a question
  int output;        // where the worker sends its messages
} Task;

typedef struct Worker {
  pid_t process; // 0 if there is none
  Channel channel;
} Worker;

bool worker_start(Worker *worker, void (*work)(const Task *task), Task task);
void worker_stop(Worker *worker);
// Waits for the work's one message. NULL if it fails, or takes too long.
json_t *worker_ask(void (*work)(const Task *task), Task task);

// analyse.c sends {"files", "is_large"}, perhaps {"preview"}, {"diagnostics"} once or more, {"bindings"},
// and then {"obligations"}.
void work_analyse(const Task *task);
// questions.c
void work_identify(const Task *task);
void work_complete(const Task *task);

#endif

#define _GNU_SOURCE
#include "worker.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PATIENCE_MILLISECONDS = 10000, MOST_GIBIBYTES = 6 };

// What a command prints goes to a file in memory, and so stays out of the protocol.
static void leave_the_editor_alone(void) {
  int nothing = open("/dev/null", O_RDONLY);
  int printed = memfd_create("output", 0);
  if (nothing < 0 || printed < 0 || dup2(nothing, STDIN_FILENO) < 0 || dup2(printed, STDOUT_FILENO) < 0) {
    _exit(PG_EXIT_FAULT);
  }
}

// Work that nobody asked for must not take the machine's memory. The limit counts the stack's 2 GiB.
static void limit_memory(void) {
#ifndef __SANITIZE_ADDRESS__ // whose shadow is terabytes
  struct rlimit limit;
  if (getrlimit(RLIMIT_DATA, &limit) == 0 && limit.rlim_cur > (rlim_t)MOST_GIBIBYTES << 30) {
    limit.rlim_cur = (rlim_t)MOST_GIBIBYTES << 30;
    setrlimit(RLIMIT_DATA, &limit);
  }
#endif
}

bool worker_start(Worker *worker, void (*work)(const Task *task), Task task) {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0) {
    return false;
  }
  pid_t process = fork();
  if (process == 0) {
    // Its own group holds the provers that it starts.
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    close(ends[0]);
    leave_the_editor_alone();
    limit_memory();
    task.output = ends[1];
    work(&task);
    _exit(0);
  }
  close(ends[1]);
  if (process < 0) {
    close(ends[0]);
    return false;
  }
  setpgid(process, process);
  *worker = (Worker){process, {.descriptor = ends[0]}};
  return true;
}

void worker_stop(Worker *worker) {
  if (worker->process) {
    kill(-worker->process, SIGKILL);
    waitpid(worker->process, NULL, 0);
    channel_close(&worker->channel);
    worker->process = 0;
  }
}

json_t *worker_ask(void (*work)(const Task *task), Task task) {
  Worker worker;
  if (!worker_start(&worker, work, task)) {
    return NULL;
  }
  struct pollfd source = {.fd = worker.channel.descriptor, .events = POLLIN};
  json_t *answer = NULL;
  while (!answer && poll(&source, 1, PATIENCE_MILLISECONDS) > 0 && channel_fill(&worker.channel)) {
    answer = channel_take(&worker.channel);
  }
  worker_stop(&worker);
  return answer;
}

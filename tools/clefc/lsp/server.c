// The language server's loop. It starts an analysis only when it has read all that the editor has sent.
#include "server.h"

#include <poll.h>
#include <signal.h>
#include <unistd.h>

Task task_for(const Server *server, const char *uri, json_t *position) {
  return (Task){
      .commands = server->commands, .documents = server->documents, .uri = uri, .position = position};
}

const char *uri_in(const json_t *message) {
  return text_at(json_object_get(json_object_get(message, "params"), "textDocument"), "uri");
}

// Diagnostics come before all else, and then what a request waits for.
static const char *next_to_analyse(const Server *server) {
  if (analysis_awaits(&server->analysis, "diagnostics")) {
    return NULL;
  }
  json_t *documents = server->documents;
  for (void *next = json_object_iter(documents); next; next = json_object_iter_next(documents, next)) {
    if (!json_object_get(json_object_iter_value(next), "checked")) {
      return json_object_iter_key(next);
    }
  }
  const char *wanted = uri_in(json_array_get(server->waiting, 0));
  return json_object_get(documents, wanted) && !analysis_covers(&server->analysis, wanted) ? wanted : NULL;
}

// Returns false after `exit`.
static bool handle(Server *server, json_t *message) {
  bool has_method = json_is_string(json_object_get(message, "method"));
  if (!json_is_object(message)) {
    respond_with_error(NULL, RPC_PARSE_ERROR, "the message is not a JSON object");
  } else if (strcmp(text_at(message, "method"), "exit") == 0) {
    return false;
  } else if (has_method && json_object_get(message, "id")) {
    handle_request(server, message);
  } else if (has_method && server->phase == SERVING) {
    handle_notification(server, message);
  }
  return true;
}

static bool hear_editor(Server *server, Channel *editor) {
  bool goes_on = channel_fill(editor);
  for (json_t *message; goes_on && (message = channel_take(editor)); json_decref(message)) {
    goes_on = handle(server, message);
  }
  return goes_on;
}

static bool take_turn(Server *server, Channel *editor) {
  int patience = answer_waiting(server);
  const char *next = next_to_analyse(server);
  const Worker *worker = &server->analysis.worker;
  struct pollfd sources[] = {{.fd = editor->descriptor, .events = POLLIN},
                             {.fd = worker->process ? worker->channel.descriptor : -1, .events = POLLIN}};
  poll(sources, sizeof sources / sizeof *sources, next ? 0 : patience);
  if (sources[1].revents && analysis_listen(&server->analysis, server->documents, &server->bindings)) {
    refresh_hints(server);
  }
  if (sources[0].revents) {
    return hear_editor(server, editor);
  }
  if (next && !sources[1].revents) {
    analysis_start(&server->analysis, task_for(server, next, NULL));
  }
  return true;
}

int serve_editor(const Commands *commands) {
  Server server = {.commands = commands,
                   .documents = json_object(),
                   .bindings = {json_object(), json_object()},
                   .waiting = json_array()};
  Channel editor = {.descriptor = STDIN_FILENO};
  signal(SIGPIPE, SIG_IGN);
  while (take_turn(&server, &editor)) {
  }
  analysis_forget(&server.analysis);
  channel_close(&editor);
  json_decref(server.documents);
  json_decref(server.bindings.rows);
  json_decref(server.bindings.current);
  json_decref(server.waiting);
  return server.phase == SHUT_DOWN ? 0 : PG_EXIT_INPUT;
}

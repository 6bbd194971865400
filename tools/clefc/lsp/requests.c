// Answers the editor's requests: at once, or when the analysis has what they need.
#include <time.h>

#include "passgen/version.h"
#include "server.h"

// A small program is analysed in a moment, so a hover waits for the whole answer. In a large one it does not
// wait.
enum { HOVER_PATIENCE_MILLISECONDS = 2000 };

static json_int_t now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (json_int_t)time.tv_sec * 1000 + time.tv_nsec / 1000000;
}

static json_t *description(void) {
  enum { INCREMENTAL = 2 };
  return json_pack("{s{s{sb si sb} sb sb s{s[s]} sb} s{ss ss}}", "capabilities", "textDocumentSync",
                   "openClose", true, "change", INCREMENTAL, "save", true, "hoverProvider", true,
                   "definitionProvider", true, "completionProvider", "triggerCharacters", ".",
                   "inlayHintProvider", true, "serverInfo", "name", "clefc", "version", PASSGEN_VERSION);
}

static json_t *ask(const Server *server, void (*work)(const Task *), const json_t *request) {
  const char *uri = uri_in(request);
  json_t *position = json_object_get(json_object_get(request, "params"), "position");
  return json_object_get(server->documents, uri) ? worker_ask(work, task_for(server, uri, position)) : NULL;
}

static void begin_hover(Server *server, json_t *request) {
  json_t *sighting = ask(server, work_identify, request);
  if (!sighting) {
    respond(json_object_get(request, "id"), NULL);
    return;
  }
  bool waits = json_is_false(json_object_get(sighting, "is_large"));
  json_object_set_new(request, "sighting", sighting);
  json_object_set_new(request, "deadline", json_integer(now() + (waits ? HOVER_PATIENCE_MILLISECONDS : 0)));
  json_array_append(server->waiting, request);
}

static void serve(Server *server, const char *method, json_t *request) {
  json_t *id = json_object_get(request, "id");
  if (strcmp(method, "shutdown") == 0) {
    refuse_waiting(server, NULL, RPC_CANCELLED, "the server is shutting down");
    server->phase = SHUT_DOWN;
    respond(id, NULL);
  } else if (strcmp(method, "textDocument/hover") == 0) {
    begin_hover(server, request);
  } else if (strcmp(method, "textDocument/definition") == 0) {
    json_t *sighting = ask(server, work_identify, request);
    respond(id, json_incref(json_object_get(sighting, "definition")));
    json_decref(sighting);
  } else if (strcmp(method, "textDocument/completion") == 0) {
    respond(id, ask(server, work_complete, request));
  } else if (strcmp(method, "textDocument/inlayHint") == 0) {
    json_object_del(request, "sighting");
    json_array_append(server->waiting, request);
  } else {
    respond_with_error(id, RPC_METHOD_NOT_FOUND, "clefc does not have this method");
  }
}

static bool supports_refresh(const json_t *parameters) {
  const json_t *workspace = json_object_get(json_object_get(parameters, "capabilities"), "workspace");
  return json_is_true(json_object_get(json_object_get(workspace, "inlayHint"), "refreshSupport"));
}

void handle_request(Server *server, json_t *message) {
  const char *method = text_at(message, "method");
  json_t *id = json_object_get(message, "id");
  if (server->phase == SERVING) {
    serve(server, method, message);
  } else if (server->phase == SHUT_DOWN) {
    respond_with_error(id, RPC_INVALID_REQUEST, "the server has been shut down");
  } else if (strcmp(method, "initialize") == 0) {
    server->phase = SERVING;
    server->can_refresh_hints = supports_refresh(json_object_get(message, "params"));
    respond(id, description());
  } else {
    respond_with_error(id, RPC_NOT_INITIALISED, "`initialize` must come first");
  }
}

static bool is_settled(const Server *server, const char *uri, const char *key) {
  return !json_object_get(server->documents, uri) ||
         (analysis_covers(&server->analysis, uri) && !analysis_awaits(&server->analysis, key));
}

// In a large program the editor gets the old hints at once, if it can be told when there are new ones.
static bool are_hints_due(const Server *server, const char *uri) {
  bool is_large = analysis_covers(&server->analysis, uri) &&
                  json_is_true(json_object_get(server->analysis.known, "is_large"));
  return bindings_are_current(&server->bindings, uri) || is_settled(server, uri, "bindings") ||
         (is_large && server->can_refresh_hints);
}

void refresh_hints(Server *server) {
  if (server->can_refresh_hints && server->phase == SERVING) {
    send_request("workspace/inlayHint/refresh", ++server->requests_sent);
  }
}

static bool try_to_answer(Server *server, json_t *request) {
  json_t *id = json_object_get(request, "id");
  json_t *sighting = json_object_get(request, "sighting");
  const char *uri = uri_in(request);
  if (sighting && (is_settled(server, uri, "obligations") || integer_at(request, "deadline") <= now())) {
    respond(id, hover_for(&server->analysis, &server->bindings, sighting));
    return true;
  }
  if (!sighting && are_hints_due(server, uri)) {
    respond(id,
            hints_in(&server->bindings, uri, json_object_get(json_object_get(request, "params"), "range")));
    return true;
  }
  return false;
}

int answer_waiting(Server *server) {
  json_int_t earliest = -1;
  for (size_t i = 0; i < json_array_size(server->waiting);) {
    json_t *request = json_array_get(server->waiting, i);
    if (try_to_answer(server, request)) {
      json_array_remove(server->waiting, i);
      continue;
    }
    if (earliest < 0 && json_object_get(request, "sighting")) {
      json_int_t left = integer_at(request, "deadline") - now();
      earliest = left > 0 ? left : 0;
    }
    i++;
  }
  return (int)earliest;
}

void refuse_waiting(Server *server, const json_t *id, int code, const char *reason) {
  for (size_t i = json_array_size(server->waiting); i-- > 0;) {
    json_t *own = json_object_get(json_array_get(server->waiting, i), "id");
    if (!id || json_equal(own, id)) {
      respond_with_error(own, code, reason);
      json_array_remove(server->waiting, i);
    }
  }
}

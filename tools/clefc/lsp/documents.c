// Keeps the editor's text. Any change outdates the analysis.
#include "compilation.h"
#include "places.h"
#include "server.h"

static void apply_change(json_t *document, const json_t *change) {
  json_t *range = json_object_get(change, "range");
  const char *old = text_at(document, "text");
  if (!range) {
    json_t *text = json_object_get(change, "text");
    json_object_set_new(document, "text", json_is_string(text) ? json_incref(text) : json_string(""));
    return;
  }
  size_t start = offset_of(old, json_object_get(range, "start"));
  size_t end = offset_of(old, json_object_get(range, "end"));
  json_object_set_new(
      document, "text",
      json_sprintf("%.*s%s%s", (int)start, old, text_at(change, "text"), old + (end < start ? start : end)));
}

static void edit(Server *server, const char *uri, json_t *document, const json_t *change) {
  json_t *before = json_incref(json_object_get(document, "text"));
  apply_change(document, change);
  bindings_follow_edit(&server->bindings, uri, json_string_value(before), text_at(document, "text"));
  json_decref(before);
}

static bool is_read_only(const char *uri) {
  PgArena arena = {0};
  bool is_copy = is_library_copy(&arena, path_of_uri(&arena, uri));
  pg_arena_release(&arena);
  return is_copy;
}

// Which documents share a project is known only to the workers, so all are checked again after a save.
static void uncheck_all(json_t *documents) {
  for (void *next = json_object_iter(documents); next; next = json_object_iter_next(documents, next)) {
    json_object_del(json_object_iter_value(next), "checked");
  }
}

// Returns whether a text may have changed.
static bool follow(Server *server, const char *method, const char *uri, const json_t *parameters) {
  json_t *described = json_object_get(parameters, "textDocument");
  json_t *document = json_object_get(server->documents, uri);
  if (strcmp(method, "textDocument/didOpen") == 0 && *uri && !is_read_only(uri)) {
    document = json_object();
    json_object_set_new(server->documents, uri, document);
    apply_change(document, described);
  } else if (strcmp(method, "textDocument/didChange") == 0 && document) {
    json_t *changes = json_object_get(parameters, "contentChanges");
    for (size_t i = 0; i < json_array_size(changes); i++) {
      edit(server, uri, document, json_array_get(changes, i));
    }
  } else if (strcmp(method, "textDocument/didClose") == 0 && document) {
    notify("textDocument/publishDiagnostics", json_pack("{ss s[]}", "uri", uri, "diagnostics"));
    json_object_del(server->documents, uri);
    json_object_del(server->bindings.rows, uri);
    uncheck_all(server->documents);
    return true;
  } else if (strcmp(method, "textDocument/didSave") == 0 ||
             strcmp(method, "workspace/didChangeWatchedFiles") == 0) {
    uncheck_all(server->documents);
    return true;
  } else {
    return false;
  }
  json_object_set_new(document, "version", json_integer(integer_at(described, "version")));
  json_object_del(document, "checked");
  return true;
}

void handle_notification(Server *server, const json_t *message) {
  const char *method = text_at(message, "method");
  json_t *parameters = json_object_get(message, "params");
  if (strcmp(method, "$/cancelRequest") == 0 && json_object_get(parameters, "id")) {
    refuse_waiting(server, json_object_get(parameters, "id"), RPC_CANCELLED, "the request was cancelled");
  } else if (follow(server, method, uri_in(message), parameters)) {
    if (strcmp(method, "textDocument/didChange") == 0) {
      refuse_waiting(server, NULL, RPC_CONTENT_MODIFIED, "the text has changed");
    }
    analysis_forget(&server->analysis);
    json_object_clear(server->bindings.current);
  }
}

#include "analysis.h"

void analysis_forget(Analysis *analysis) {
  worker_stop(&analysis->worker);
  json_decref(analysis->uri);
  json_decref(analysis->known);
  *analysis = (Analysis){0};
}

static void publish(const char *uri, json_t *diagnostics, json_t *documents) {
  json_t *document = json_object_get(documents, uri);
  notify("textDocument/publishDiagnostics",
         json_pack("{ss sO* so}", "uri", uri, "version", json_object_get(document, "version"), "diagnostics",
                   diagnostics ? json_incref(diagnostics) : json_array()));
}

// A project file is no source. The document remembers one that has errors, to clear them later.
static void publish_all(const Analysis *analysis, json_t *documents) {
  json_t *files = json_object_get(analysis->known, "files");
  json_t *lists = json_object_get(analysis->known, "diagnostics");
  json_t *document = json_object_get(documents, json_string_value(analysis->uri));
  json_t *targets = json_object();
  json_object_update(targets, json_object_get(document, "blamed"));
  json_object_update(targets, lists);
  for (size_t i = 0; i < json_array_size(files); i++) {
    json_object_set(targets, json_string_value(json_array_get(files, i)), json_null());
  }
  for (void *next = json_object_iter(targets); next; next = json_object_iter_next(targets, next)) {
    const char *uri = json_object_iter_key(next);
    publish(uri, json_object_get(lists, uri), documents);
    json_object_set_new(json_object_get(documents, uri), "checked", json_true());
  }
  json_object_set(document, "blamed", lists);
  json_decref(targets);
}

static void report_failure(const Analysis *analysis, json_t *documents) {
  json_t *start = json_pack("{si si}", "line", 0, "character", 0);
  json_t *list =
      json_pack("[{s{sO sO} si ss ss}]", "range", "start", start, "end", start, "severity", 1, "source",
                "clefc", "message", "the compiler failed on this program\n`clefc check` says how");
  publish(json_string_value(analysis->uri), list, documents);
  json_object_set_new(json_object_get(documents, json_string_value(analysis->uri)), "checked", json_true());
  json_decref(start);
  json_decref(list);
}

void analysis_start(Analysis *analysis, Task task) {
  analysis_forget(analysis);
  analysis->uri = json_string(task.uri);
  analysis->known = json_object();
  if (!worker_start(&analysis->worker, work_analyse, task)) {
    report_failure(analysis, task.documents);
  }
}

bool analysis_listen(Analysis *analysis, json_t *documents, Bindings *bindings) {
  bool has_renewed = false;
  bool is_open = channel_fill(&analysis->worker.channel);
  for (json_t *message; (message = channel_take(&analysis->worker.channel)); json_decref(message)) {
    json_object_update(analysis->known, message);
    if (json_object_get(message, "diagnostics")) {
      publish_all(analysis, documents);
    } else if (json_object_get(message, "preview")) {
      publish(json_string_value(analysis->uri), json_object_get(message, "preview"), documents);
    } else if (json_object_get(message, "bindings")) {
      bindings_renew(bindings, json_object_get(analysis->known, "files"),
                     json_object_get(message, "bindings"));
      has_renewed = true;
    }
  }
  if (!is_open) {
    worker_stop(&analysis->worker);
    if (!json_object_get(analysis->known, "diagnostics")) {
      report_failure(analysis, documents);
    }
  }
  return has_renewed;
}

bool analysis_covers(const Analysis *analysis, const char *uri) {
  json_t *files = json_object_get(analysis->known, "files");
  bool is_listed = analysis->uri && strcmp(json_string_value(analysis->uri), uri) == 0;
  for (size_t i = 0; i < json_array_size(files); i++) {
    is_listed |= strcmp(json_string_value(json_array_get(files, i)), uri) == 0;
  }
  return is_listed;
}

bool analysis_awaits(const Analysis *analysis, const char *key) {
  return analysis->worker.process && !json_object_get(analysis->known, key);
}

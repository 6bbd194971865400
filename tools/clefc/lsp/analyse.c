// In a worker: what is known of a whole project, in stages that each take longer than the last.
#define _GNU_SOURCE
#include <sys/resource.h>

#include "compilation.h"
#include "passes/record/obligations.h"
#include "places.h"

enum { BACKGROUND_NICENESS = 10 };

static void send_files(const Compilation *compilation) {
  json_t *files = json_array();
  json_array_append_new(files, json_string(compilation->task->uri));
  for (int64_t i = 0; i < compilation->project.sources->count; i++) {
    const PgFile *file = compilation->project.sources->items[i].pointer;
    if (file != compilation->file) {
      json_array_append_new(files, json_string(uri_of_file(compilation, file)));
    }
  }
  send_message(compilation->task->output,
               json_pack("{so sb}", "files", files, "is_large", compilation->is_large));
}

static void send_diagnostics(const Compilation *compilation) {
  send_message(compilation->task->output, json_pack("{sO}", "diagnostics", compilation->diagnostics));
}

static const PgFile *file_named(const Compilation *compilation, const char *path) {
  for (int64_t i = 0; i < compilation->project.sources->count; i++) {
    const PgFile *file = compilation->project.sources->items[i].pointer;
    if (strcmp(file->path, path) == 0) {
      return file;
    }
  }
  return NULL;
}

// A row's line and column count from 1, and in characters.
static PgPosition name_in(PgContext *context, const PgFile *file, const json_t *row) {
  pg_locate(&context->diagnostics, pg_position(file, 0, 0));
  size_t start = file->line_starts[integer_at(row, "line") - 1];
  for (json_int_t left = integer_at(row, "column") - 1; left > 0; left--) {
    do {
      start++;
    } while ((file->text[start] & 0xC0) == 0x80);
  }
  return pg_position(file, start, start + strlen(text_at(row, "name")));
}

// A bound may be too large for the JSON library's integers, so each range is read as a string.
static json_t *printed_report(PgArena *arena) {
  static const char key[] = "\"range\": [";
  PgBuffer printed = {.arena = arena};
  PgBuffer quoted = {.arena = arena};
  pg_load_file(&printed, "/proc/self/fd/1");
  const char *rest = pg_buffer_text(&printed);
  for (const char *found; (found = strstr(rest, key));) {
    const char *range = found + strlen(key) - 1;
    int length = (int)strcspn(range, "]") + 1;
    pg_printf(&quoted, "%.*s\"%.*s\"", (int)(range - rest), rest, length, range);
    rest = range + length;
  }
  pg_puts(&quoted, rest);
  return json_loads(pg_buffer_text(&quoted), 0, NULL);
}

// The rows that `clefc explain --json` has printed, by URI, each with the "place" of its name.
static json_t *printed_rows(const Compilation *compilation) {
  json_t *report = printed_report(&compilation->context->arena);
  json_t *rows = json_object_get(report, "bindings");
  json_t *by_uri = json_object();
  for (size_t i = 0; i < json_array_size(rows); i++) {
    json_t *row = json_array_get(rows, i);
    const PgFile *file = file_named(compilation, text_at(row, "file"));
    if (file) {
      json_object_set_new(row, "place",
                          range_of(compilation->context, name_in(compilation->context, file, row)));
      append_under(by_uri, uri_of_file(compilation, file), json_incref(row));
    }
  }
  json_decref(report);
  return by_uri;
}

static json_t *logged_obligations(const Compilation *compilation, const ObligationLog *log) {
  json_t *by_uri = json_object();
  for (int64_t i = 0; i < log->obligations->count; i++) {
    const Obligation *obligation = log->obligations->items[i].pointer;
    const PgFile *file = pg_locate(&compilation->context->diagnostics, obligation->position).file;
    if (file && file_named(compilation, file->path) == file) {
      append_under(by_uri, uri_of_file(compilation, file),
                   json_pack("{so ss ss si}", "place", range_of(compilation->context, obligation->position),
                             "claim", obligation->claim, "verdict", verdict_names[obligation->verdict],
                             "tier", obligation->tier));
    }
  }
  return by_uri;
}

// The editor's questions then get the processor first.
static void step_back(void) { setpriority(PRIO_PROCESS, 0, BACKGROUND_NICENESS); }

// In a large program, what inference says of the edited document comes first.
static void preview(const Task *task) {
  Compilation compilation;
  compilation_load(&compilation, task);
  send_files(&compilation);
  const PgFile *file = compilation.file;
  if (file && compilation.is_large && compilation_infer(&compilation, pg_position(file, 0, file->length))) {
    json_t *found = json_object_get(compilation.diagnostics, task->uri);
    send_message(task->output, json_pack("{so}", "preview", found ? json_incref(found) : json_array()));
    step_back();
  }
  pg_context_destroy(compilation.context);
}

static bool check(const Task *task) {
  Compilation compilation;
  compilation_load(&compilation, task);
  bool is_right = compilation_run(&compilation, (Options){.command = COMMAND_CHECK}, NULL) == 0;
  send_diagnostics(&compilation);
  return is_right;
}

// A back end may have errors of its own.
static bool explain(const Task *task) {
  Compilation compilation;
  compilation_load(&compilation, task);
  if (compilation_run(&compilation, (Options){.command = COMMAND_EXPLAIN, .prints_json = true}, NULL) != 0) {
    send_diagnostics(&compilation);
    return false;
  }
  send_message(task->output, json_pack("{so}", "bindings", printed_rows(&compilation)));
  return true;
}

static void prove(const Task *task) {
  Compilation compilation;
  ObligationLog log = {.obligations = &pg_empty_list};
  compilation_load(&compilation, task);
  compilation_run(&compilation, (Options){.command = COMMAND_BUILD, .emits_smt = true}, &log);
  send_message(task->output, json_pack("{so}", "obligations", logged_obligations(&compilation, &log)));
}

void work_analyse(const Task *task) {
  preview(task);
  if (!check(task)) {
    return;
  }
  step_back();
  if (explain(task)) {
    prove(task);
  }
}

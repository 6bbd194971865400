// Writes the record of a build.
#define _XOPEN_SOURCE 700 // NOLINT: for realpath
#include "record.h"

#include <errno.h>
#include <stdlib.h>

#include "outputs.h"
#include "passes.h"
#include "passes/diagnose/origin.h"
#include "passes/parse/inputs.h"
#include "passes/record/obligations.h"
#include "passgen/steps.h"
#include "passgen/version.h"
#include "paths.h"
#include "platforms.h"

static bool would_overwrite(PgContext *context, const Options *options) {
  const char *output = options->cpu.output;
  bool is_output =
      output && (strcmp(output, options->record) == 0 || path_is_same_file(output, options->record));
  if (is_output) {
    pg_report(&context->diagnostics, PG_ERROR, 0, NULL, "the record would overwrite the output %s", output);
  }
  return is_output || would_destroy_input(context, options->record);
}

bool begin_record(PgContext *context, const Options *options) {
  if (would_overwrite(context, options)) {
    return false;
  }
  Inputs *inputs = context->user;
  inputs->log = pg_allocate(&context->arena, sizeof *inputs->log);
  inputs->log->obligations = &pg_empty_list;
  return true;
}

// JSON holds only UTF-8, which a path need not be.
static json_t *json_text(PgContext *context, const char *text) {
  json_t *value = json_string(text);
  if (!value) {
    pg_report(&context->diagnostics, PG_ERROR, 0, NULL, "a record cannot hold %s, which is not UTF-8", text);
  }
  return value ? value : json_string("");
}

static json_t *describe_file(PgContext *context, const char *path) {
  const char *hash = hash_of_file(context, path);
  if (!hash) {
    pg_report(&context->diagnostics, PG_ERROR, 0, NULL, "cannot read %s for the record: %s", path,
              strerror(errno));
  }
  return json_pack("{s:o, s:s}", "path", json_text(context, path), "sha256", hash ? hash : "");
}

// The library and the built-in platforms are part of the compiler.
static bool is_embedded(PgContext *context, const PgFile *file) {
  return is_library_position(context, pg_position(file, 0, 0)) || is_built_in_platform_file(file);
}

static json_t *describe_inputs(PgContext *context) {
  json_t *inputs = json_array();
  for (const PgFile *file = context->diagnostics.files; file; file = file->previous) {
    if (!is_embedded(context, file)) {
      json_array_insert_new(inputs, 0, describe_file(context, file->path));
    }
  }
  return inputs;
}

static json_t *describe_arguments(PgContext *context, char *const *words) {
  json_t *arguments = json_array();
  for (; *words; words++) {
    if (strcmp(*words, "-o") == 0 || strcmp(*words, "--record") == 0) {
      words++;
    } else {
      json_array_append_new(arguments, json_text(context, *words));
    }
  }
  return arguments;
}

// The way from the record's folder to the working directory, so that the two can be moved together.
static const char *way_back(PgContext *context, const char *record) {
  char *from = realpath(path_beside(context, record, "."), NULL);
  char *to = realpath(".", NULL);
  const char *start = pg_format(&context->arena, "%s/", from && from[1] ? from : "");
  const char *end = pg_format(&context->arena, "%s/", to && to[1] ? to : "");
  free(from);
  free(to);
  size_t shared = 0;
  for (size_t i = 0; start[i] && start[i] == end[i]; i++) {
    shared = start[i] == '/' ? i + 1 : shared;
  }
  PgBuffer way = {.arena = &context->arena};
  for (const char *slash = strchr(start + shared, '/'); slash; slash = strchr(slash + 1, '/')) {
    pg_puts(&way, "../");
  }
  pg_puts(&way, end + shared);
  return way.length > 0 ? way.text : ".";
}

// A step that is not a pass is one of MLIR's, LLVM's or another tool's.
static json_t *describe_edge(const char *name) {
  for (const PgPass *const *next = passes_compiler.passes; *next; next++) {
    const PgPass *pass = *next;
    if (strcmp(pass->name, name) == 0) {
      return json_pack("{s:s, s:s?, s:s, s:s, s:s}", "name", name, "from",
                       pass->from ? pass->from->name : NULL, "to", pass->to->name, "structure",
                       pass->is_certified ? "certified" : "rechecked", "meaning", pass->meaning);
    }
  }
  return json_pack("{s:s, s:s, s:s}", "name", name, "structure", "trusted", "meaning", "trusted");
}

static json_t *describe_edges(PgDriver *driver) {
  json_t *edges = json_array();
  const PgList *steps = pg_steps_taken(driver);
  for (int64_t i = 0; i < steps->count; i++) {
    json_array_append_new(edges, describe_edge(((const PgString *)steps->items[i].pointer)->text));
  }
  return edges;
}

static json_t *describe_trusted_base(const char *names) {
  json_t *base = json_array();
  while (*names) {
    size_t length = strcspn(names, ",");
    json_array_append_new(base, json_stringn(names, length));
    names += length + strspn(names + length, ", ");
  }
  return base;
}

// `numbers` has the index of each script that is in the record already. Their texts are interned.
static json_t *number_script(const Obligation *obligation, json_t *scripts, PgTable *numbers) {
  if (!pg_table_find(numbers, pg_pointer(obligation->script))) {
    pg_table_set(numbers, pg_pointer(obligation->script), pg_integer((int64_t)json_array_size(scripts)));
    json_array_append_new(scripts, json_pack("{s:s, s:s}", "language",
                                             obligation->replay == REPLAY_ROCQ ? "rocq" : "smtlib", "text",
                                             obligation->script));
  }
  return json_integer(pg_table_find(numbers, pg_pointer(obligation->script))->integer);
}

static void add_obligations(PgContext *context, json_t *record) {
  const PgList *logged = ((const Inputs *)context->user)->log->obligations;
  json_t *obligations = json_array();
  json_t *scripts = json_array();
  PgTable numbers = {.arena = &context->arena};
  for (int64_t i = 0; i < logged->count; i++) {
    const Obligation *obligation = logged->items[i].pointer;
    PgLocation place = pg_locate(&context->diagnostics, obligation->position);
    const char *where =
        place.file ? pg_format(&context->arena, "%s:%u:%u", place.file->path, place.line, place.column) : "";
    json_t *entry =
        json_pack("{s:o, s:o, s:s, s:i, s:s, s:o}", "claim", json_text(context, obligation->claim), "where",
                  json_text(context, where), "step", obligation->step, "tier", obligation->tier, "verdict",
                  verdict_names[obligation->verdict], "trusted", describe_trusted_base(obligation->trusted));
    if (obligation->replay != REPLAY_NONE) {
      json_object_set_new(entry, "script", number_script(obligation, scripts, &numbers));
      json_object_set_new(entry, "goal", json_integer(obligation->goal));
    }
    json_array_append_new(obligations, entry);
  }
  json_object_set_new(record, "obligations", obligations);
  json_object_set_new(record, "scripts", scripts);
}

static int append_text(const char *text, size_t length, void *out) {
  pg_write(out, text, length);
  return 0;
}

int write_record(PgContext *context, PgDriver *driver, const Options *options) {
  if (would_overwrite(context, options)) {
    return PG_EXIT_USAGE;
  }
  json_t *record = json_pack("{s:i, s:s}", "format", RECORD_FORMAT, "compiler", "clefc " PASSGEN_VERSION);
  json_object_set_new(record, "directory", json_text(context, way_back(context, options->record)));
  json_object_set_new(record, "arguments", describe_arguments(context, options->words));
  json_object_set_new(record, "inputs", describe_inputs(context));
  json_object_set_new(record, "output", describe_file(context, options->cpu.output));
  json_object_set_new(record, "edges", describe_edges(driver));
  add_obligations(context, record);
  json_object_set_new(record, "digest", json_string(digest_of_record(context, record)));
  PgBuffer text = {.arena = &context->arena};
  json_dump_callback(record, append_text, &text, JSON_INDENT(1));
  pg_puts(&text, "\n");
  json_decref(record);
  return context->diagnostics.error_count > 0 ? PG_EXIT_INPUT : pg_deliver(context, &text, options->record);
}

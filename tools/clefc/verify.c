// `clefc verify`. Hashes catch an accident. Anyone can compute a hash, so the build is also done again, and
// must give the same record. Then the proofs are replayed.
#include <errno.h>
#include <unistd.h>

#include "passes/workshop/workshop.h"
#include "paths.h"
#include "record.h"

bool refuse_record(PgContext *context, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *message = pg_vformat(&context->arena, format, arguments);
  va_end(arguments);
  pg_report(&context->diagnostics, PG_ERROR, 0, "CCS8330", "%s", message);
  return false;
}

const char *text_in(const json_t *object, const char *key) {
  const char *text = json_string_value(json_object_get(object, key));
  return text ? text : "";
}

static json_t *load_record(PgContext *context, const char *path) {
  PgBuffer text = {.arena = &context->arena};
  if (!pg_load_file(&text, path)) {
    refuse_record(context, "cannot read %s: %s", path, strerror(errno));
    return NULL;
  }
  json_error_t error;
  json_t *record = json_loadb(pg_buffer_text(&text), text.length, JSON_REJECT_DUPLICATES, &error);
  if (!record) {
    refuse_record(context, "%s is not a record: %s, on line %d", path, error.text, error.line);
  }
  return record;
}

static bool is_whole(PgContext *context, json_t *record, const char *path) {
  const json_t *format = json_object_get(record, "format");
  if (json_is_integer(format) && json_integer_value(format) != RECORD_FORMAT) {
    return refuse_record(context, "%s has the format %lld, and this clefc reads format %d", path,
                         json_integer_value(format), RECORD_FORMAT);
  }
  json_error_t error;
  if (json_unpack_ex(record, &error, JSON_VALIDATE_ONLY,
                     "{s:i, s:s, s:s, s:[], s:[], s:{s:s, s:s}, s:[], s:[], s:[], s:s}", "format", "compiler",
                     "directory", "arguments", "inputs", "output", "path", "sha256", "edges", "obligations",
                     "scripts", "digest") != 0) {
    return refuse_record(context, "%s is not a record: %s", path, error.text);
  }
  return strcmp(text_in(record, "digest"), digest_of_record(context, record)) == 0 ||
         refuse_record(context, "%s was altered: its contents do not match its digest", path);
}

static bool is_unchanged(PgContext *context, const json_t *file) {
  const char *path = text_in(file, "path");
  const char *hash = hash_of_file(context, path);
  if (!hash) {
    return refuse_record(context, "cannot read %s, which the record names: %s", path, strerror(errno));
  }
  return strcmp(hash, text_in(file, "sha256")) == 0 ||
         refuse_record(context, "%s has changed since it was recorded", path);
}

static bool has_same_files(PgContext *context, const json_t *record) {
  const json_t *inputs = json_object_get(record, "inputs");
  bool are_same = true;
  for (size_t i = 0; i < json_array_size(inputs); i++) {
    are_same &= is_unchanged(context, json_array_get(inputs, i));
  }
  return is_unchanged(context, json_object_get(record, "output")) && are_same;
}

static const char *title_of(const json_t *item) {
  const char *keys[] = {"claim", "name", "path", "language"};
  for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
    if (*text_in(item, keys[i])) {
      return text_in(item, keys[i]);
    }
  }
  return "nothing";
}

static bool has_same_list(PgContext *context, const json_t *record, const json_t *again, const char *key) {
  const json_t *recorded = json_object_get(record, key);
  const json_t *found = json_object_get(again, key);
  for (size_t i = 0; i < json_array_size(recorded) || i < json_array_size(found); i++) {
    const json_t *item = json_array_get(recorded, i);
    if (!json_equal(item, json_array_get(found, i))) {
      return refuse_record(context,
                           "the record's %s are not those of its build: number %zu differs (%s)\n"
                           "it was altered, or another clefc made it; --no-rebuild checks the rest",
                           key, i, title_of(item ? item : json_array_get(found, i)));
    }
  }
  return true;
}

static bool is_same_build(PgContext *context, const json_t *record, const json_t *again) {
  const json_t *output = json_object_get(record, "output");
  if (strcmp(text_in(record, "compiler"), text_in(again, "compiler")) != 0) {
    return refuse_record(context, "the record was made by %s, and this is %s\n--no-rebuild checks the rest",
                         text_in(record, "compiler"), text_in(again, "compiler"));
  }
  return has_same_list(context, record, again, "inputs") && has_same_list(context, record, again, "edges") &&
         has_same_list(context, record, again, "obligations") &&
         has_same_list(context, record, again, "scripts") &&
         (strcmp(text_in(output, "sha256"), text_in(json_object_get(again, "output"), "sha256")) == 0 ||
          refuse_record(context, "%s is not what its sources build to here", text_in(output, "path")));
}

// The output keeps its name, which a library's header and a circuit's constraints repeat.
static bool can_be_rebuilt(PgContext *context, const json_t *record, Workshop *workshop) {
  const json_t *arguments = json_object_get(record, "arguments");
  const char *made = workshop_path(workshop, "record");
  const char *name = path_name(text_in(json_object_get(record, "output"), "path"));
  const char *output = pg_format(&context->arena, "%s/output/%s", workshop->folder, name);
  const PgList *command = with_words(context, &pg_empty_list, WORDS("build"));
  for (size_t i = 0; i < json_array_size(arguments); i++) {
    const char *word = json_string_value(json_array_get(arguments, i));
    command = with_words(context, command, WORDS(word ? word : ""));
  }
  command = with_words(context, command, WORDS("-o", output, "--record", made));
  path_make_folders(context, output);
  if (workshop_run(workshop, WORDS("/proc/self/exe"), command) != TOOL_SUCCEEDED) {
    return refuse_record(context, "the recorded build fails here\n%s", workshop->printed);
  }
  json_t *again = load_record(context, made);
  bool is_same = again && is_same_build(context, record, again);
  json_decref(again);
  return is_same;
}

static bool holds(PgContext *context, json_t *record, const Options *options, Workshop *workshop) {
  const char *directory = path_beside(context, options->input, text_in(record, "directory"));
  if (chdir(directory) != 0) {
    return refuse_record(context, "cannot enter %s, where the build ran: %s", directory, strerror(errno));
  }
  if (!has_same_files(context, record)) {
    return false;
  }
  printf("hashes: the record, %s and its inputs are unchanged\n",
         text_in(json_object_get(record, "output"), "path"));
  if (!options->skips_rebuild) {
    if (!can_be_rebuilt(context, record, workshop)) {
      return false;
    }
    printf("rebuild: the same %zu edges, %zu obligations and output\n",
           json_array_size(json_object_get(record, "edges")),
           json_array_size(json_object_get(record, "obligations")));
  }
  return replay_obligations(context, record, workshop, options->solver);
}

int verify_record(PgContext *context, const Options *options) {
  json_t *record = load_record(context, options->input);
  Workshop workshop;
  bool is_verified = false;
  setvbuf(stdout, NULL, _IOLBF, 0); // so that it keeps in step with the errors
  if (record && is_whole(context, record, options->input) && workshop_open(&workshop, context)) {
    is_verified = holds(context, record, options, &workshop);
    workshop_close(&workshop);
  }
  json_decref(record);
  if (is_verified) {
    printf("%s is verified\n", options->input);
  }
  return is_verified ? 0 : PG_EXIT_INPUT;
}

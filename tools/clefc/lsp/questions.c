// In a worker: what the word at the cursor means, and what could be written there.
#include "../paths.h"
#include "compilation.h"
#include "places.h"

typedef struct {
  size_t start;
  size_t end;
} Span;

static bool is_operator_symbol(char letter) { return letter && strchr("!$%&*+-/<=>?@^|~", letter); }

static Span run_around(const char *text, size_t offset, bool (*belongs)(char)) {
  Span span = {offset, offset};
  while (span.start > 0 && belongs(text[span.start - 1])) {
    span.start--;
  }
  while (belongs(text[span.end])) {
    span.end++;
  }
  return span;
}

static Span word_at(const char *text, size_t offset) {
  return run_around(text, offset, is_operator_symbol(text[offset]) ? is_operator_symbol : is_name_letter);
}

static bool starts_with(const char *text, const char *prefix) {
  return strncmp(text + strspn(text, " "), prefix, strlen(prefix)) == 0;
}

// Whether only keywords, and the instance of a member, come before the name on its line.
static bool leads_its_line(PgContext *context, const char *line, const char *name) {
  static const char keywords[] =
      " let rec and mutable inline private internal type module static member override ";
  for (const char *next = line; next < name; next++) {
    Span word = run_around(next, 0, is_name_letter);
    if (word.end > 0 && next[word.end] != '.' &&
        !strstr(keywords, pg_format(&context->arena, " %.*s ", (int)word.end, next))) {
      return false;
    }
    next += word.end > 0 ? word.end - 1 : 0;
  }
  return true;
}

// The index of the first of the `///` lines and attributes above a definition, or else of its own line.
static uint32_t heading_line(PgContext *context, PgPosition name) {
  PgLocation location = pg_locate(&context->diagnostics, name);
  const PgFile *file = location.file;
  uint32_t line = location.line - 1;
  bool leads = leads_its_line(context, file->text + file->line_starts[line],
                              file->text + (pg_position_start(name) - file->base));
  for (; leads && line > 0; line--) {
    const char *above = file->text + file->line_starts[line - 1];
    int length = (int)strcspn(above, "\n");
    bool is_attribute = starts_with(above, "[<") && above[length - 1] == ']';
    if (!is_attribute && !starts_with(above, "///")) {
      break;
    }
  }
  return line;
}

// A contract's claims stand at its attribute.
static PgPosition with_heading(PgContext *context, Sighting sighting) {
  PgLocation location = pg_locate(&context->diagnostics, sighting.definition);
  uint32_t line = heading_line(context, sighting.definition);
  size_t start = location.file->line_starts[line];
  return line + 1 == location.line
             ? sighting.extent
             : pg_position_join(pg_position(location.file, start, start), sighting.extent);
}

static json_t *comment_on(PgContext *context, PgPosition name) {
  PgLocation location = pg_locate(&context->diagnostics, name);
  const PgFile *file = location.file;
  PgBuffer comment = {.arena = &context->arena};
  for (uint32_t line = heading_line(context, name); line < location.line - 1; line++) {
    const char *text = file->text + file->line_starts[line];
    if (starts_with(text, "///")) {
      text += strspn(text, " /");
      pg_printf(&comment, "%s%.*s", comment.length ? "\n" : "", (int)strcspn(text, "\n"), text);
    }
  }
  return json_string(pg_buffer_text(&comment));
}

// Returns false if the question must be asked again, of the whole program.
static bool put_question(Compilation *compilation, const Task *task, bool is_completing, bool is_quick) {
  compilation_load(compilation, task);
  const PgFile *file = compilation->file;
  if (!file) {
    return true;
  }
  size_t offset = offset_of(file->text, task->position);
  Span word = is_completing ? run_around(file->text, offset, is_name_letter) : word_at(file->text, offset);
  PgPosition place = pg_position(file, word.start, word.end);
  compilation->editor.word = is_completing ? 0 : place;
  compilation->editor.is_completing = is_completing;
  return word.start == word.end || compilation_infer(compilation, is_quick ? place : 0);
}

static void ask_inference(Compilation *compilation, const Task *task, bool is_completing) {
  if (!put_question(compilation, task, is_completing, true)) {
    put_question(compilation, task, is_completing, false);
  }
}

void work_identify(const Task *task) {
  Compilation compilation;
  ask_inference(&compilation, task, false);
  PgContext *context = compilation.context;
  Sighting sighting = compilation.editor.sighting;
  if (!sighting.name) {
    return;
  }
  json_t *answer = json_pack("{ss sb so}", "signature", sighting.signature->text, "is_large",
                             compilation.is_large, "range", range_of(context, compilation.editor.word));
  if (sighting.definition) {
    const char *uri = uri_of_file(&compilation, pg_locate(&context->diagnostics, sighting.definition).file);
    json_object_set_new(answer, "definition",
                        json_pack("{ss so}", "uri", uri, "range", range_of(context, sighting.definition)));
    json_object_set_new(answer, "extent", range_of(context, with_heading(context, sighting)));
    json_object_set_new(answer, "comment", comment_on(context, sighting.definition));
  }
  send_message(task->output, answer);
}

// The protocol's CompletionItemKind.
static int item_kind(const char *kind) {
  static const struct {
    const char *name;
    int number;
  } kinds[] = {{"member", 2}, {"function", 3}, {"field", 5}, {"module", 9}, {"case", 20}, {"type", 22}};
  enum { VARIABLE = 6 };
  for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
    if (strcmp(kinds[i].name, kind) == 0) {
      return kinds[i].number;
    }
  }
  return VARIABLE;
}

// The worker's copy of the document gets the marker in place of the word at the cursor, and the cursor goes
// to its start.
static void mark_cursor(const Task *task) {
  json_t *text = json_object_get(json_object_get(task->documents, task->uri), "text");
  const char *old = json_string_value(text);
  size_t offset = offset_of(old, task->position);
  Span word = run_around(old, offset, is_name_letter);
  PgArena arena = {0};
  PgBuffer marked = {.arena = &arena};
  pg_printf(&marked, "%.*s" EDITOR_MARKER "%s", (int)word.start, old, old + word.end);
  json_int_t back = (json_int_t)units_between(old + word.start, old + offset);
  json_object_set_new(task->position, "character",
                      json_integer(integer_at(task->position, "character") - back));
  json_string_set(text, marked.text);
  pg_arena_release(&arena);
}

void work_complete(const Task *task) {
  mark_cursor(task);
  Compilation compilation;
  ask_inference(&compilation, task, true);
  PgTable *seen = pg_table(&compilation.context->arena, NULL);
  json_t *items = json_array();
  for (int64_t i = 0; i < compilation.editor.completions->count; i++) {
    const Completion *completion = compilation.editor.completions->items[i].pointer;
    if (!pg_table_get(seen, completion->name)) {
      pg_table_put(seen, completion->name, completion);
      json_array_append_new(items,
                            json_pack("{ss si ss}", "label", completion->name->text, "kind",
                                      item_kind(completion->kind->text), "detail", completion->detail->text));
    }
  }
  send_message(task->output, json_pack("{sb so}", "isIncomplete", false, "items", items));
}

// Writes hovers and hints from what `clefc explain` and the provers have found.
#include <stdlib.h>

#include "analysis.h"

enum { MOST_CLAIMS_SHOWN = 8 };

static bool is_before(const json_t *left, const json_t *right) {
  json_int_t lines = integer_at(left, "line") - integer_at(right, "line");
  return lines != 0 ? lines < 0 : integer_at(left, "character") < integer_at(right, "character");
}

static bool holds(const json_t *range, const json_t *position) {
  return !is_before(position, json_object_get(range, "start")) &&
         !is_before(json_object_get(range, "end"), position);
}

static json_t *start_of(const json_t *entry) {
  return json_object_get(json_object_get(entry, "place"), "start");
}

static void write_value(PgBuffer *out, const json_t *value) {
  char *text = json_is_string(value) ? NULL : json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(6));
  pg_puts(out, text ? text : json_string_value(value));
  free(text);
}

// Every key of the row that says more than the signature does. An edit voids a proof.
static void write_row(PgBuffer *out, json_t *row, bool is_current) {
  static const char said[] = " file line column place name type choices ";
  pg_puts(out, is_current ? "" : "\nBefore the latest edits:\n");
  for (void *next = json_object_iter(row); next; next = json_object_iter_next(row, next)) {
    const char *key = json_object_iter_key(next);
    PgBuffer word = {.arena = out->arena};
    pg_printf(&word, " %s ", key);
    bool is_void = !is_current && strcmp(key, "proof") == 0;
    if (!strstr(said, word.text) && !is_void && !json_is_null(json_object_iter_value(next))) {
      pg_printf(out, "\n- %s: `", strcmp(key, "dimension") == 0 ? "unit" : key);
      write_value(out, json_object_iter_value(next));
      pg_puts(out, strcmp(key, "width") == 0 ? "` bits" : "`");
    }
  }
}

// Copies of one function have the same claims, so each is counted once.
static json_t *claims_within(const json_t *obligations, const json_t *extent) {
  json_t *by_verdict = json_object();
  for (size_t i = 0; i < json_array_size(obligations); i++) {
    json_t *obligation = json_array_get(obligations, i);
    const char *verdict = text_at(obligation, "verdict");
    if (holds(extent, start_of(obligation))) {
      json_t *line = json_sprintf("line %d: %s (%s)", (int)integer_at(start_of(obligation), "line") + 1,
                                  text_at(obligation, "claim"), verdict);
      if (!json_object_get(by_verdict, verdict)) {
        json_object_set_new(by_verdict, verdict, json_object());
      }
      json_object_set(json_object_get(by_verdict, verdict), json_string_value(line), json_null());
      json_decref(line);
    }
  }
  return by_verdict;
}

static void write_proofs(PgBuffer *out, const json_t *obligations, const json_t *extent) {
  static const char *const verdicts[] = {"undecided", "checked at run time", "proved"};
  json_t *by_verdict = claims_within(obligations, extent);
  PgBuffer counts = {.arena = out->arena};
  PgBuffer claims = {.arena = out->arena};
  int shown = 0;
  for (size_t i = 0; i < sizeof verdicts / sizeof *verdicts; i++) {
    json_t *own = json_object_get(by_verdict, verdicts[i]);
    if (own) {
      pg_printf(&counts, "%s%zu %s", counts.length ? ", " : "", json_object_size(own), verdicts[i]);
    }
    for (void *next = json_object_iter(own); next && shown < MOST_CLAIMS_SHOWN;
         next = json_object_iter_next(own, next), shown++) {
      pg_printf(&claims, "\n  - %s", json_object_iter_key(next));
    }
  }
  pg_printf(out, "\n- proofs: %s%s", counts.length ? counts.text : "nothing is claimed here",
            pg_buffer_text(&claims));
  json_decref(by_verdict);
}

static void write_findings(PgBuffer *out, const Analysis *analysis, const Bindings *bindings,
                           const json_t *sighting) {
  json_t *definition = json_object_get(sighting, "definition");
  const char *uri = text_at(definition, "uri");
  json_t *rows = json_object_get(bindings->rows, uri);
  for (size_t i = 0; i < json_array_size(rows); i++) {
    json_t *row = json_array_get(rows, i);
    if (json_equal(start_of(row), json_object_get(json_object_get(definition, "range"), "start"))) {
      write_row(out, row, bindings_are_current(bindings, uri));
    }
  }
  if (!analysis_covers(analysis, uri)) {
    return;
  }
  json_t *obligations = json_object_get(analysis->known, "obligations");
  if (obligations) {
    write_proofs(out, json_object_get(obligations, uri), json_object_get(sighting, "extent"));
  }
  if (analysis_awaits(analysis, "obligations")) {
    pg_printf(out, "\n\n*%s are still being worked out.*",
              analysis_awaits(analysis, "bindings") ? "Ranges and proofs" : "Proofs");
  }
}

json_t *hover_for(const Analysis *analysis, const Bindings *bindings, const json_t *sighting) {
  PgArena arena = {0};
  PgBuffer text = {.arena = &arena};
  pg_printf(&text, "```clef\n%s\n```\n", text_at(sighting, "signature"));
  if (*text_at(sighting, "comment")) {
    pg_printf(&text, "%s\n", text_at(sighting, "comment"));
  }
  write_findings(&text, analysis, bindings, sighting);
  json_t *hover = json_pack("{s{ss ss} sO}", "contents", "kind", "markdown", "value", text.text, "range",
                            json_object_get(sighting, "range"));
  pg_arena_release(&arena);
  return hover;
}

// A sized integer has its width in its type, so only an `int` gets a hint.
static bool has_inferred_width(const json_t *row) {
  const char *type = text_at(row, "type");
  return json_is_integer(json_object_get(row, "width")) &&
         (strcmp(type, "int") == 0 || strncmp(type, "int<", 4) == 0);
}

static json_t *hint_at(json_t *position, int width, bool is_current) {
  enum { TYPE_HINT = 1 };
  json_t *label = json_sprintf("%d bit%s%s", width, width == 1 ? "" : "s", is_current ? "" : "?");
  return json_pack("{sO so si sb ss*}", "position", position, "label", label, "kind", TYPE_HINT,
                   "paddingLeft", true, "tooltip", is_current ? NULL : "The width before the latest edits");
}

json_t *hints_in(const Bindings *bindings, const char *uri, const json_t *range) {
  json_t *rows = json_object_get(bindings->rows, uri);
  json_t *hints = json_array();
  for (size_t i = 0; i < json_array_size(rows); i++) {
    json_t *row = json_array_get(rows, i);
    json_t *end = json_object_get(json_object_get(row, "place"), "end");
    if (has_inferred_width(row) && holds(range, end)) {
      json_array_append_new(hints,
                            hint_at(end, (int)integer_at(row, "width"), bindings_are_current(bindings, uri)));
    }
  }
  return hints;
}

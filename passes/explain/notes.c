#include "notes.h"

#include <inttypes.h>
#include <math.h>

#include "passes/parse/inputs.h"

static const Note *note_at(const PgList *notes, int64_t index) { return notes->items[index].pointer; }

static const char *name_at(const Note *note, int64_t index) {
  return ((const PgString *)note->names->items[index].pointer)->text;
}

static bool is_same(const Note *a, const Note *b) {
  bool is_equal =
      a->choice == b->choice && a->low == b->low && a->high == b->high && a->names->count == b->names->count;
  for (int64_t i = 0; is_equal && i < a->names->count; i++) {
    is_equal = name_at(a, i) == name_at(b, i);
  }
  return is_equal;
}

const PgList *notes_of(PgContext *context, int64_t number) {
  const Inputs *inputs = context->user;
  const PgValue *found = inputs && inputs->notes ? pg_table_find(inputs->notes, pg_integer(number)) : NULL;
  return found ? found->pointer : &pg_empty_list;
}

void add_note(PgContext *context, int64_t number, Note note) {
  const Inputs *inputs = context->user;
  const PgList *notes = notes_of(context, number);
  bool is_new = inputs && inputs->notes;
  for (int64_t i = 0; i < notes->count; i++) {
    is_new &= !is_same(note_at(notes, i), &note);
  }
  if (is_new) {
    Note *kept = pg_allocate(&context->arena, sizeof *kept);
    *kept = note;
    pg_table_set(inputs->notes, pg_integer(number),
                 pg_pointer(pg_list_append(context, notes, pg_pointer(kept))));
  }
}

// JSON has no infinity.
static void print_range(double low, double high, const char *unbounded, PgBuffer *out) {
  const double ends[] = {low, high};
  for (int i = 0; i < 2; i++) {
    pg_printf(out, i == 0 ? "[" : ", ");
    if (isfinite(ends[i])) {
      pg_printf(out, "%.13g", ends[i] + 0.0);
    } else {
      pg_printf(out, "%s", unbounded);
    }
  }
  pg_printf(out, "]");
}

const char *noted_range(PgContext *context, const PgList *notes) {
  double low = INFINITY;
  double high = -INFINITY;
  for (int64_t i = 0; i < notes->count && note_at(notes, i)->errors; i++) {
    low = fmin(low, note_at(notes, i)->low);
    high = fmax(high, note_at(notes, i)->high);
  }
  PgBuffer text = {.arena = &context->arena};
  if (isfinite(low) && isfinite(high)) {
    print_range(low, high, "", &text);
  }
  return pg_buffer_text(&text);
}

const char *noted_width(PgContext *context, const PgList *notes) {
  int64_t widest = 0;
  for (int64_t i = 0; i < notes->count; i++) {
    widest = note_at(notes, i)->bits > widest ? note_at(notes, i)->bits : widest;
  }
  PgBuffer text = {.arena = &context->arena};
  if (note_at(notes, 0)->errors) {
    pg_printf(&text, "%" PRId64, widest);
  }
  return pg_buffer_text(&text);
}

// IEEE formats are spelled as they are for `float32`.
const char *noted_representation(PgContext *context, const PgList *notes) {
  PgBuffer text = {.arena = &context->arena};
  for (int64_t i = 0; i < notes->count; i++) {
    const Note *note = note_at(notes, i);
    bool is_first = true;
    for (int64_t j = 0; j < i; j++) {
      is_first &= note_at(notes, j)->choice != note->choice;
    }
    if (is_first && strncmp(note->choice->text, "binary", strlen("binary")) == 0) {
      pg_printf(&text, "%sf%" PRId64, i == 0 ? "" : "/", note->bits);
    } else if (is_first) {
      pg_printf(&text, "%s%s", i == 0 ? "" : "/", note->choice->text);
    }
  }
  return pg_buffer_text(&text);
}

static void print_candidates(const Note *note, PgBuffer *out) {
  pg_printf(out, " for ");
  print_range(note->low, note->high, "unbounded", out);
  pg_printf(out, "; worst errors:");
  for (int64_t i = 0; i < note->names->count; i++) {
    double error = note->errors->items[i].real;
    pg_printf(out, "%s %s ", i == 0 ? "" : ",", name_at(note, i));
    if (error < 0) {
      pg_printf(out, "does not cover it");
    } else {
      pg_printf(out, "%.4g", error);
    }
  }
}

void print_notes_as_text(const PgList *notes, const char *heading, PgBuffer *out) {
  for (int64_t i = 0; i < notes->count; i++) {
    const Note *note = note_at(notes, i);
    pg_printf(out, "%s: %s", heading, note->choice->text);
    if (note->errors) {
      print_candidates(note, out);
    }
    for (int64_t j = 0; !note->errors && j < note->names->count; j++) {
      pg_printf(out, "%s %s", j == 0 ? ", with the blades" : "", name_at(note, j));
    }
    pg_printf(out, "\n");
  }
}

static void print_format_as_json(const Note *note, PgBuffer *out) {
  pg_printf(out, "{\"format\": \"%s\", \"range\": ", note->choice->text);
  print_range(note->low, note->high, "null", out);
  pg_printf(out, ", \"errors\": {");
  for (int64_t i = 0; i < note->names->count; i++) {
    double error = note->errors->items[i].real;
    pg_printf(out, "%s\"%s\": ", i == 0 ? "" : ", ", name_at(note, i));
    if (error < 0) {
      pg_printf(out, "null");
    } else {
      pg_printf(out, "%.17g", error);
    }
  }
  pg_printf(out, "}}");
}

static void print_blades_as_json(const Note *note, PgBuffer *out) {
  pg_printf(out, "{\"parity\": \"%s\", \"blades\": [", note->choice->text);
  for (int64_t i = 0; i < note->names->count; i++) {
    pg_printf(out, "%s\"%s\"", i == 0 ? "" : ", ", name_at(note, i));
  }
  pg_printf(out, "]}");
}

void print_notes_as_json(const PgList *notes, PgBuffer *out) {
  pg_printf(out, "[");
  for (int64_t i = 0; i < notes->count; i++) {
    pg_printf(out, i == 0 ? "" : ", ");
    (note_at(notes, i)->errors ? print_format_as_json : print_blades_as_json)(note_at(notes, i), out);
  }
  pg_printf(out, "]");
}

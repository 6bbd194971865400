#include "rows.h"

#include <inttypes.h>

#include "notes.h"
#include "passes/platform/platform.h"
#include "passgen/context.h"
#include "proofs.h"

enum { PLACE, NAME, TYPE, DIMENSION, RANGE, WIDTH, REPRESENTATION, ESCAPE, HEAP, COLUMNS };

static const char *const headings[COLUMNS] = {"place", "name",           "type",   "dimension", "range",
                                              "width", "representation", "escape", "heap"};

// An empty cell does not apply to its binding.
typedef struct {
  const char *cells[COLUMNS];
} Line;

static int bit_length(uint64_t value) { return value == 0 ? 0 : 64 - __builtin_clzll(value); }

// The analysis reads a uint64 as signed, so a negative end says that the top bit may be set.
static bool has_top_bit(const ExplainRow *row) {
  return row->low < 0 && strcmp(Explained_Binding_representation(row->binding)->text, "u64") == 0;
}

static int width_of(const ExplainRow *row) {
  if (has_top_bit(row)) {
    return 64;
  }
  if (row->low >= 0) {
    return bit_length((uint64_t)row->high);
  }
  return 1 + bit_length((uint64_t)(row->high > ~row->low ? row->high : ~row->low));
}

static const char *why_on_the_heap(const ExplainRow *row) {
  const char *reason = Explained_Binding_reason(row->binding)->text;
  if (!row->is_allocated) {
    return "";
  }
  if (*reason) {
    return reason;
  }
  return strcmp(Explained_Binding_representation(row->binding)->text, "array") == 0
             ? "it does not escape, but every array is on the heap"
             : "it does not escape, but the optimiser has not taken it apart";
}

static const PgList *notes_on(PgContext *context, const ExplainRow *row) {
  return notes_of(context, Explained_Binding_number(row->binding));
}

static Line line_of(PgContext *context, const ExplainRow *row) {
  PgLocation location = pg_locate(&context->diagnostics, row->name);
  PgBuffer place = {.arena = &context->arena};
  PgBuffer range = {.arena = &context->arena};
  PgBuffer width = {.arena = &context->arena};
  pg_printf(&place, "%s:%u:%u", location.file->path, location.line, location.column);
  if (row->has_range) {
    if (has_top_bit(row)) {
      pg_printf(&range, "[0, %" PRIu64 "]", UINT64_MAX);
    } else {
      pg_printf(&range, "[%" PRId64 ", %" PRId64 "]", row->low, row->high);
    }
    pg_printf(&width, "%d", width_of(row));
  }
  Line line = {{place.text, Explained_Binding_name(row->binding)->text,
                Explained_Binding_type(row->binding)->text, Explained_Binding_dimension(row->binding)->text,
                pg_buffer_text(&range), pg_buffer_text(&width),
                Explained_Binding_representation(row->binding)->text,
                Explained_Binding_escape(row->binding)->text, why_on_the_heap(row)}};
  if (row->has_range && platform_of(context)->target == PLATFORM_FPGA) {
    line.cells[REPRESENTATION] = pg_format(&context->arena, "%c%d", row->low < 0 ? 'i' : 'u', width_of(row));
  }
  const PgList *notes = notes_on(context, row);
  if (notes->count > 0) {
    line.cells[RANGE] = noted_range(context, notes);
    line.cells[WIDTH] = noted_width(context, notes);
    line.cells[REPRESENTATION] = noted_representation(context, notes);
  }
  return line;
}

static void print_cells(const char *const *cells, const int *widths, PgBuffer *out) {
  for (int column = 0; column < HEAP; column++) {
    pg_printf(out, "%-*s  ", widths[column], *cells[column] ? cells[column] : "-");
  }
  pg_printf(out, "%s\n", *cells[HEAP] ? cells[HEAP] : "-");
}

void print_rows_as_table(PgContext *context, const ExplainRow *rows, size_t count, PgBuffer *out) {
  Line *lines = pg_allocate(&context->arena, (count + 1) * sizeof *lines);
  int widths[COLUMNS] = {0};
  memcpy((void *)lines[0].cells, (const void *)headings, sizeof headings);
  for (size_t i = 0; i < count; i++) {
    lines[i + 1] = line_of(context, &rows[i]);
  }
  for (size_t i = 0; i <= count; i++) {
    for (int column = 0; column < COLUMNS; column++) {
      int length = (int)strlen(lines[i].cells[column]);
      widths[column] = length > widths[column] ? length : widths[column];
    }
  }
  for (size_t i = 0; i <= count; i++) {
    print_cells(lines[i].cells, widths, out);
  }
  PgBuffer choices = {.arena = &context->arena};
  for (size_t i = 0; i < count; i++) {
    PgBuffer heading = {.arena = &context->arena};
    pg_printf(&heading, "%s %s", lines[i + 1].cells[PLACE], lines[i + 1].cells[NAME]);
    print_notes_as_text(notes_on(context, &rows[i]), heading.text, &choices);
    if (proof_status(&rows[i])) {
      pg_printf(&choices, "%s: %s%s\n", heading.text, rows[i].is_checked ? "a call is " : "proved at ",
                proof_status(&rows[i]));
    }
  }
  pg_printf(out, "%s%s", choices.length > 0 ? "\n" : "", pg_buffer_text(&choices));
}

static void print_json_string(const char *text, PgBuffer *out) {
  pg_printf(out, "\"");
  for (; *text; text++) {
    if (*text == '"' || *text == '\\') {
      pg_printf(out, "\\%c", *text);
    } else if ((unsigned char)*text < ' ') {
      pg_printf(out, "\\u%04x", (unsigned)*text);
    } else {
      pg_write(out, text, 1);
    }
  }
  pg_printf(out, "\"");
}

static void print_json_row(PgContext *context, const ExplainRow *row, PgBuffer *out) {
  PgLocation location = pg_locate(&context->diagnostics, row->name);
  Line line = line_of(context, row);
  pg_printf(out, "{\"file\": ");
  print_json_string(location.file->path, out);
  pg_printf(out, ", \"line\": %u, \"column\": %u", location.line, location.column);
  for (int column = NAME; column < COLUMNS; column++) {
    const char *cell = line.cells[column];
    pg_printf(out, ", \"%s\": ", headings[column]);
    if (!*cell || column == RANGE || column == WIDTH) {
      pg_printf(out, "%s", *cell ? cell : "null");
    } else {
      print_json_string(cell, out);
    }
  }
  pg_printf(out, proof_status(row) ? ", \"proof\": \"%s\"" : ", \"proof\": %s",
            proof_status(row) ? proof_status(row) : "null");
  pg_printf(out, ", \"choices\": ");
  print_notes_as_json(notes_on(context, row), out);
  pg_printf(out, "}");
}

void print_rows_as_json(PgContext *context, const ExplainRow *rows, size_t count, PgBuffer *out) {
  pg_printf(out, "{\"format\": 1, \"bindings\": [");
  for (size_t i = 0; i < count; i++) {
    pg_printf(out, "%s\n  ", i == 0 ? "" : ",");
    print_json_row(context, &rows[i], out);
  }
  pg_printf(out, "\n]}\n");
}

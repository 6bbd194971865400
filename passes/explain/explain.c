// Joins what three stages know about each binding into one row.
#include "explain.h"

#include <stdlib.h>

#include "passes.h"
#include "passes/editor/editor.h"
#include "passes/parse/inputs.h"
#include "passes/platform/platform.h"
#include "proofs.h"
#include "rows.h"

typedef struct {
  PgContext *context;
  const PgNode *graph;
  ExplainRow *rows;
  size_t count;
  PgTable by_number;   // to rows
  PgTable allocations; // positions
} Explanation;

static bool is_word_at(const PgFile *file, size_t start, const char *word) {
  size_t end = start + strlen(word);
  return end <= file->length && strncmp(&file->text[start], word, end - start) == 0 &&
         (start == 0 || !is_name_letter(file->text[start - 1])) && !is_name_letter(file->text[end]);
}

static bool begins_binding(const PgFile *file, size_t start) {
  static const char *const keywords[] = {"let", "use", "and", "for", "fun", "member", "override", "type"};
  bool is_found = false;
  for (size_t i = 0; i < sizeof keywords / sizeof *keywords; i++) {
    is_found |= is_word_at(file, start, keywords[i]);
  }
  return is_found;
}

// Variables have no positions. One whose name is not in the head of its binding was made by the compiler.
static PgPosition find_name(PgContext *context, Explained_Finding binding) {
  const PgString *name = Explained_Binding_name(binding);
  PgPosition anchor = Explained_Binding_anchor(binding);
  const PgFile *file = pg_locate(&context->diagnostics, anchor).file;
  if (!file || name->length == 0) {
    return 0;
  }
  size_t at = pg_position_start(anchor) - file->base;
  if (Explained_Binding_is_inside(binding)) {
    while (at < file->length && file->text[at] != '\n' && !is_word_at(file, at, name->text)) {
      at++;
    }
    return is_word_at(file, at, name->text) ? pg_position(file, at, at + name->length) : 0;
  }
  PgPosition first = 0;
  while (at > 0 && !begins_binding(file, at - 1)) {
    at--;
    first = is_word_at(file, at, name->text) ? pg_position(file, at, at + name->length) : first;
  }
  return first;
}

static int compare_rows(const void *left, const void *right) {
  PgPosition first = ((const ExplainRow *)left)->name;
  PgPosition second = ((const ExplainRow *)right)->name;
  return (first > second) - (first < second);
}

static ExplainRow *row_of(Explanation *explanation, int64_t number) {
  const PgValue *row = pg_table_find(&explanation->by_number, pg_integer(number));
  return row ? (ExplainRow *)row->pointer : NULL;
}

// A module-level variable is described at each assignment, and the first in the text is its binding.
static void make_rows(Explanation *explanation, const PgList *bindings) {
  ExplainRow *rows = pg_allocate(&explanation->context->arena, (size_t)(bindings->count + 1) * sizeof *rows);
  for (int64_t i = 0; i < bindings->count; i++) {
    Explained_Finding binding = bindings->items[i].pointer;
    rows[i] = (ExplainRow){.binding = binding, .name = find_name(explanation->context, binding)};
  }
  qsort(rows, (size_t)bindings->count, sizeof *rows, compare_rows);
  explanation->rows = rows;
  for (int64_t i = 0; i < bindings->count; i++) {
    int64_t number = Explained_Binding_number(rows[i].binding);
    if (rows[i].name && !row_of(explanation, number)) {
      ExplainRow *row = &rows[explanation->count++];
      *row = rows[i];
      pg_table_set(&explanation->by_number, pg_integer(number), pg_pointer(row));
    }
  }
}

static const PgList *findings_of(PgDriver *driver, const PgPipeline *pipeline, const PgNode *tree) {
  return Explained_Report_findings((Explained_Report)pg_run_pipeline(driver, pipeline, tree));
}

static void keep_tree(PgDriver *driver, const PgNode *tree, void *place) {
  (void)driver;
  *(const PgNode **)place = tree;
}

// The range analysis runs once for each section, and the host's comes last.
typedef struct Sections {
  const PgNode *earlier;
  const PgNode *host;
} Sections;

static void keep_section(PgDriver *driver, const PgNode *tree, void *data) {
  (void)driver;
  Sections *sections = data;
  *sections = (Sections){sections->host, tree};
}

static void note_allocations(Explanation *explanation, const PgList *findings) {
  for (int64_t i = 0; i < findings->count; i++) {
    Explained_Finding finding = findings->items[i].pointer;
    if (pg_node(finding)->tag == Explained_Allocation_TAG) {
      pg_table_set(&explanation->allocations, pg_integer((int64_t)Explained_Allocation_maker(finding)),
                   pg_integer(1));
    }
  }
  for (size_t i = 0; i < explanation->count; i++) {
    PgPosition maker = Explained_Binding_maker(explanation->rows[i].binding);
    explanation->rows[i].is_allocated =
        maker && pg_table_find(&explanation->allocations, pg_integer((int64_t)maker));
  }
}

// A binding has a probe in each copy that inlining and specialisation make of it.
static void note_bounds(Explanation *explanation, const PgList *findings) {
  for (int64_t i = 0; i < findings->count; i++) {
    Explained_Finding finding = findings->items[i].pointer;
    ExplainRow *row = pg_node(finding)->tag == Explained_Bounds_TAG
                          ? row_of(explanation, Explained_Bounds_number(finding))
                          : NULL;
    if (row) {
      int64_t low = Explained_Bounds_low(finding);
      int64_t high = Explained_Bounds_high(finding);
      row->low = row->has_range && row->low < low ? row->low : low;
      row->high = row->has_range && row->high > high ? row->high : high;
      row->has_range = true;
    }
  }
}

// Compiles the program as a build would, makes the rows, and keeps the graph for the probed pipelines.
static bool describe(Explanation *explanation, PgDriver *driver, const PgPipeline *build) {
  PgContext *context = explanation->context;
  Inputs *inputs = context->user;
  inputs->keeps_constants = true;
  pg_driver_observe(driver, "check_matches", keep_tree, (void *)&explanation->graph);
  if (!pg_run_pipeline(driver, build, NULL)) {
    return false;
  }
  make_rows(explanation, findings_of(driver, &pipeline_descriptions, explanation->graph));
  note_proofs(context, explanation->rows, explanation->count);
  inputs->notes = pg_table(&context->arena, NULL);
  return true;
}

// Each of these returns false after an error in the program.
static bool explain_code(Explanation *explanation, PgDriver *driver) {
  const PgNode *planned = NULL;
  Sections ranged = {0};
  pg_driver_observe(driver, "infer_ranges", keep_section, &ranged);
  pg_driver_observe(driver, "infer_borrowing", keep_tree, (void *)&planned);
  if (!describe(explanation, driver, &pipeline_cpu)) {
    return false;
  }
  note_allocations(explanation, findings_of(driver, &pipeline_allocations, planned));
  ranged = (Sections){0};
  if (!pg_run_pipeline(driver, &pipeline_probed, explanation->graph)) {
    return false;
  }
  note_bounds(explanation, findings_of(driver, &pipeline_findings, ranged.host));
  if (ranged.earlier) {
    note_bounds(explanation, findings_of(driver, &pipeline_findings, ranged.earlier));
  }
  return true;
}

static bool explain_circuit(Explanation *explanation, PgDriver *driver) {
  if (!describe(explanation, driver, &pipeline_fpga)) {
    return false;
  }
  const PgNode *report = pg_run_pipeline(driver, &pipeline_probed_circuit, explanation->graph);
  if (report) {
    note_bounds(explanation, Explained_Report_findings((Explained_Report)report));
  }
  return report != NULL;
}

int explain_program(PgContext *context, PgDriver *driver, bool as_json) {
  Explanation explanation = {context, .by_number = {.arena = &context->arena},
                             .allocations = {.arena = &context->arena}};
  if (!(platform_of(context)->target == PLATFORM_FPGA ? explain_circuit : explain_code)(&explanation,
                                                                                        driver)) {
    return PG_EXIT_INPUT;
  }
  PgBuffer report = {.arena = &context->arena};
  (as_json ? print_rows_as_json : print_rows_as_table)(context, explanation.rows, explanation.count, &report);
  return pg_deliver(context, &report, NULL);
}

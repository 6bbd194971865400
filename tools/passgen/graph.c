// Draws the pipelines in Graphviz's dot language. A box is a pass, and an arrow is the language between two.
#include "model.h"

typedef struct {
  int box_count;
  int last_box; // 0 at the start of a pipeline
  const char *language;
  int group_count;
  PgBuffer *arrows; // printed last, since an arrow inside a group would draw both its boxes into it
} Drawing;

static const char *dot_string(const char *text) {
  PgBuffer *escaped = new_buffer();
  for (; *text; text++) {
    pg_printf(escaped, *text == '\n' ? "\\n" : *text == '"' || *text == '\\' ? "\\%c" : "%c", *text);
  }
  return format("\"%s\"", pg_buffer_text(escaped));
}

// An arrow names its language only where that changes.
static void draw_box(Drawing *drawing, const char *label, const char *colour, const char *gives) {
  int box = ++drawing->box_count;
  printf("  step%d [label=%s, fillcolor=%s];\n", box, dot_string(label), colour);
  if (drawing->last_box) {
    pg_printf(drawing->arrows, "  step%d -> step%d [label=%s];\n", drawing->last_box, box,
              dot_string(drawing->language));
  }
  drawing->last_box = box;
  drawing->language = gives;
}

static void draw_pass(Drawing *drawing, const Pass *pass) {
  draw_box(drawing, format("%s\n%s, %s", pass->name.text, structure_of(pass), meaning_of(pass)),
           pass->why_rechecked ? "lightyellow" : "palegreen",
           pass->from == pass->to ? "" : pass->to->name.text);
}

static void draw_steps(Drawing *drawing, Steps steps);

static void draw_group(Drawing *drawing, const Step *step) {
  const char *label = step->kind != STEP_FIX ? format("when %s changes the tree", step->name.text)
                      : step->fuel           ? format("fix, fuel %d", step->fuel)
                                             : "fix, by a measure";
  printf("  subgraph cluster_%d {\n  label=%s;\n", ++drawing->group_count, dot_string(label));
  draw_steps(drawing, (Steps){step->group.items, step->group.count});
  puts("  }");
}

static void draw_steps(Drawing *drawing, Steps steps) {
  FOR_EACH(step, steps) {
    if (step->kind == STEP_TRUSTED) {
      draw_box(drawing, format("%s\ntrusted", step->name.text), "lightgrey", "");
    } else if (step->pass) {
      draw_pass(drawing, step->pass);
    }
    if (step->group.count) {
      draw_group(drawing, step);
    }
  }
}

void print_graph(const Model *model) {
  Drawing drawing = {.arrows = new_buffer()};
  puts("digraph pipelines {\n  node [shape=box, style=\"filled,rounded\"];");
  FOR_EACH(pipeline, model->pipelines) {
    if (!pipeline->is_included) {
      drawing.last_box = 0;
      draw_box(&drawing, format("pipeline %s", pipeline->name.text), "white", "");
      draw_steps(&drawing, pipeline->steps);
    }
  }
  printf("%s}\n", pg_buffer_text(drawing.arrows));
}

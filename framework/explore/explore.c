// Writes each step of a compilation as JSON. Passes share what they leave alone, so each node is written
// once, after its children.
#include "passgen/explore.h"

#include <inttypes.h>

#include "../internal.h"
#include "passgen/text.h"

extern const char pg_page_html[], pg_page_css[], pg_page_js[];

struct PgExplorer {
  PgContext *context;
  const PgList *files;
  PgTable nodes;       // to their indices
  PgTable variables;   // likewise
  PgTable productions; // likewise
  PgTable firings;     // passes, to their counts after their last run
  PgBuffer node_rows;
  PgBuffer variable_rows;
  PgBuffer production_rows;
  PgBuffer step_rows;
  const PgProduction *first_root;
};

// Nothing in the result can end a script element or start a comment in one.
static void write_string(PgBuffer *out, const char *text, size_t length) {
  pg_puts(out, "\"");
  for (size_t i = 0; i < length; i++) {
    bool needs_escape = (unsigned char)text[i] < ' ' || strchr("\"\\<>&", text[i]);
    if (needs_escape) {
      pg_printf(out, "\\u%04x", text[i]);
    } else {
      pg_write(out, &text[i], 1);
    }
  }
  pg_puts(out, "\"");
}

static void write_text(PgBuffer *out, const char *text) { write_string(out, text, strlen(text)); }

static void begin_row(PgBuffer *rows) { pg_puts(rows, rows->length ? ",\n" : ""); }

static int64_t add_index(PgTable *table, const void *key) {
  int64_t index = (int64_t)table->count;
  pg_table_set(table, pg_pointer(key), pg_integer(index));
  return index;
}

static int64_t node_index(PgExplorer *explorer, const PgNode *node);

static int64_t production_index(PgExplorer *explorer, const PgProduction *production) {
  const PgValue *known = pg_table_find(&explorer->productions, pg_pointer(production));
  if (known) {
    return known->integer;
  }
  PgBuffer *rows = &explorer->production_rows;
  begin_row(rows);
  pg_printf(rows, "{\"name\":\"%s\",\"isType\":%d,\"kinds\":\"", production->name, production->is_type);
  for (int i = 0; i < production->field_count; i++) {
    PgFieldKind kind = production->fields[i].kind;
    pg_puts(rows, kind == PG_FIELD_NODE     ? "n"
                  : kind == PG_FIELD_USE    ? "u"
                  : pg_holds_variable(kind) ? "b"
                                            : "t");
  }
  pg_puts(rows, "\"}");
  return add_index(&explorer->productions, production);
}

static int64_t variable_index(PgExplorer *explorer, const PgVar *variable) {
  const PgValue *known = pg_table_find(&explorer->variables, pg_pointer(variable));
  if (known) {
    return known->integer;
  }
  int64_t type = variable->type ? node_index(explorer, variable->type) : -1;
  begin_row(&explorer->variable_rows);
  pg_puts(&explorer->variable_rows, "[");
  write_string(&explorer->variable_rows, variable->name->text, variable->name->length);
  pg_printf(&explorer->variable_rows, ",%" PRId64 "]", type);
  return add_index(&explorer->variables, variable);
}

static void write_plain(PgExplorer *explorer, PgBuffer *row, const PgField *field, PgValue value) {
  const PgString *text = pg_show_value(explorer->context, field, value);
  write_string(row, text->text, text->length);
}

static void write_field(PgExplorer *explorer, PgBuffer *row, const PgNode *node, int index) {
  const PgField *field = &node->production->fields[index];
  PgList items = pg_field_items(node, index);
  if (field->kind != PG_FIELD_NODE && !pg_holds_variable(field->kind)) {
    write_plain(explorer, row, field, node->fields[index]);
    return;
  }
  pg_puts(row, field->arity == PG_LIST ? "[" : items.count == 0 ? "null" : "");
  for (int64_t i = 0; i < items.count; i++) {
    const void *item = items.items[i].pointer;
    pg_printf(row, "%s%" PRId64, i ? "," : "",
              field->kind == PG_FIELD_NODE ? node_index(explorer, item) : variable_index(explorer, item));
  }
  pg_puts(row, field->arity == PG_LIST ? "]" : "");
}

// A row is the production, the span, the fields, and then a name and a value for each annotation.
static int64_t node_index(PgExplorer *explorer, const PgNode *node) {
  const PgValue *known = pg_table_find(&explorer->nodes, pg_pointer(node));
  if (known) {
    return known->integer;
  }
  PgBuffer row = {.arena = &explorer->context->arena};
  pg_printf(&row, "[%" PRId64 ",%u,%u", production_index(explorer, node->production),
            pg_position_start(node->position), pg_position_end(node->position));
  for (int i = 0; i < node->production->field_count; i++) {
    pg_puts(&row, ",");
    write_field(explorer, &row, node, i);
  }
  for (const PgNote *note = node->notes; note; note = note->next) {
    if (pg_find_note(node, note->annotation) == &note->value) {
      pg_printf(&row, ",\"%s\",", note->annotation->field.name);
      write_plain(explorer, &row, &note->annotation->field, note->value);
    }
  }
  begin_row(&explorer->node_rows);
  pg_printf(&explorer->node_rows, "%s]", row.text);
  return add_index(&explorer->nodes, node);
}

static bool is_shown(const PgExplorer *explorer, PgPosition position) {
  bool is_found = false;
  for (int64_t i = 0; i < explorer->files->count; i++) {
    const PgFile *file = explorer->files->items[i].pointer;
    is_found |= pg_position_start(position) - file->base <= file->length;
  }
  return is_found;
}

// The first trees hold all the source that the compiler was given, its own library too. The children of
// such a root that lie in no file of the page are written without their fields.
static void leave_out_other_files(PgExplorer *explorer, const PgNode *root) {
  for (uint32_t set = root->production->node_fields; set; set &= set - 1) {
    PgList children = pg_field_items(root, pg_first_field(set));
    for (int64_t i = 0; i < children.count; i++) {
      const PgNode *child = children.items[i].pointer;
      if (child->position && !is_shown(explorer, child->position) &&
          !pg_table_find(&explorer->nodes, pg_pointer(child))) {
        begin_row(&explorer->node_rows);
        pg_printf(&explorer->node_rows, "[%" PRId64 ",0,0]", production_index(explorer, child->production));
        add_index(&explorer->nodes, child);
      }
    }
  }
}

static void write_firings(PgExplorer *explorer, const PgEvent *event) {
  const PgPass *pass = event->pass;
  uint64_t *before = (uint64_t *)pg_table_get(&explorer->firings, pass);
  if (!before) {
    before = pg_allocate(&explorer->context->arena, ((size_t)pass->rule_count + 1) * sizeof *before);
    pg_table_put(&explorer->firings, pass, before);
  }
  const char *separator = "";
  for (int rule = 0; rule < pass->rule_count; rule++) {
    if (event->firings[rule] > before[rule]) {
      pg_printf(&explorer->step_rows, "%s[", separator);
      write_text(&explorer->step_rows, pass->rules[rule]);
      pg_printf(&explorer->step_rows, ",%" PRIu64 "]", event->firings[rule] - before[rule]);
      separator = ",";
    }
    before[rule] = event->firings[rule];
  }
}

static void record(const PgEvent *event, void *data) {
  PgExplorer *explorer = data;
  const PgPass *pass = event->pass;
  PgBuffer *rows = &explorer->step_rows;
  begin_row(rows);
  pg_puts(rows, "{\"name\":");
  write_text(rows, event->name);
  pg_printf(rows, ",\"ms\":%.3f", event->seconds * 1e3);
  if (pass) {
    explorer->first_root = explorer->first_root ? explorer->first_root : event->tree->production;
    if (event->tree->production == explorer->first_root) {
      leave_out_other_files(explorer, event->tree);
    }
    pg_printf(rows, ",\"from\":\"%s\",\"to\":\"%s\",\"structure\":\"%s\",\"meaning\":\"%s\"",
              pass->from ? pass->from->name : "", pass->to->name,
              pass->is_certified ? "certified" : "rechecked", pass->meaning);
    pg_printf(rows, ",\"root\":%" PRId64 ",\"rules\":[", node_index(explorer, event->tree));
    write_firings(explorer, event);
    pg_puts(rows, "]");
  }
  pg_puts(rows, "}");
}

PgExplorer *pg_explore(PgContext *context, PgDriver *driver, const PgList *files) {
  PgExplorer *explorer = pg_allocate(&context->arena, sizeof *explorer);
  const PgTable table = {.arena = &context->arena};
  const PgBuffer rows = {.arena = &context->arena};
  *explorer = (PgExplorer){context, files, table, table, table, table, rows, rows, rows, rows, NULL};
  pg_driver_trace(driver, record, explorer);
  return explorer;
}

static void write_data(const PgExplorer *explorer, const char *title, PgBuffer *page) {
  pg_puts(page, "{\"title\":");
  write_text(page, title);
  pg_puts(page, ",\n\"files\":[");
  for (int64_t i = 0; i < explorer->files->count; i++) {
    const PgFile *file = explorer->files->items[i].pointer;
    pg_printf(page, "%s{\"base\":%u,\"path\":", i ? "," : "", file->base);
    write_text(page, file->path);
    pg_puts(page, ",\"text\":");
    write_string(page, file->text, file->length);
    pg_puts(page, "}");
  }
  pg_printf(page, "],\n\"steps\":[%s],\n\"productions\":[%s],\n\"variables\":[%s],\n\"nodes\":[%s]}",
            pg_buffer_text(&explorer->step_rows), pg_buffer_text(&explorer->production_rows),
            pg_buffer_text(&explorer->variable_rows), pg_buffer_text(&explorer->node_rows));
}

void pg_write_page(const PgExplorer *explorer, const char *title, PgBuffer *page) {
  pg_printf(page, "%s<style>\n%s</style>\n<script id=\"data\" type=\"application/json\">\n", pg_page_html,
            pg_page_css);
  write_data(explorer, title, page);
  pg_printf(page, "\n</script>\n<script>\n%s</script>\n", pg_page_js);
}

#include "simulate.h"

enum { DECIMAL = 10 };

typedef struct Table {
  PgContext *context;
  const PgFile *file;
  size_t offset;
  const PgList *columns; // Cells
} Table;

typedef struct Entry {
  const char *text;
  PgPosition position;
  bool ends_row;
} Entry;

static bool has_row(Table *table) {
  if (table->file) {
    table->offset += strspn(table->file->text + table->offset, " \t\r\n");
  }
  return table->file && table->offset < table->file->length;
}

static Entry next_entry(Table *table) {
  static const char padding[] = " \t\r\"";
  const char *text = table->file->text;
  size_t start = table->offset + strspn(text + table->offset, padding);
  size_t separator = start + strcspn(text + start, ",\n");
  size_t end = separator;
  while (end > start && strchr(padding, text[end - 1])) {
    end--;
  }
  table->offset = separator + (separator < table->file->length);
  return (Entry){pg_string_of_length(table->context, text + start, end - start)->text,
                 pg_position(table->file, start, end), text[separator] != ','};
}

PG_PRINTF(3, 4) static bool refuse(const Table *table, PgPosition position, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *message = pg_vformat(&table->context->arena, format, arguments);
  va_end(arguments);
  pg_report(&table->context->diagnostics, PG_ERROR, position, "FPGA0007", "%s", message);
  return false;
}

static const char *names_of(PgContext *context, const PgList *cells) {
  PgBuffer names = {.arena = &context->arena};
  for (int64_t i = 0; i < cells->count; i++) {
    pg_printf(&names, "%s%s", i > 0 ? "," : "", cell_at(cells, i)->name);
  }
  return pg_buffer_text(&names);
}

static const Cell *cell_named(const PgList *cells, const char *name) {
  for (int64_t i = 0; i < cells->count; i++) {
    if (strcmp(cell_at(cells, i)->name, name) == 0) {
      return cell_at(cells, i);
    }
  }
  return NULL;
}

static bool read_heading(Table *table, const Machine *machine, const Cell *reset) {
  const char *wanted = names_of(table->context, machine->inputs);
  Entry entry = {.ends_row = !has_row(table)};
  while (!entry.ends_row) {
    entry = next_entry(table);
    const Cell *port = strcmp(entry.text, reset->name) == 0 ? reset : cell_named(machine->inputs, entry.text);
    if (!port || cell_named(table->columns, entry.text)) {
      return refuse(table, entry.position, "%s `%s`\nthe first line names the inputs: %s",
                    port ? "there is already a column" : "the design has no input", entry.text, wanted);
    }
    table->columns = pg_list_append(table->context, table->columns, pg_pointer(port));
  }
  for (int64_t i = 0; i < machine->inputs->count; i++) {
    const char *name = cell_at(machine->inputs, i)->name;
    if (!cell_named(table->columns, name)) {
      return refuse(table, entry.position,
                    "there is no column for `%s`\ngive --inputs a CSV file whose first line is %s", name,
                    wanted);
    }
  }
  return true;
}

// The widths were proved for inputs within their ranges, so no other is let in.
static bool read_value(const Table *table, Entry entry, Cell *port) {
  const char *low = port->signal ? Netlist_Input_low(port->signal)->text : "0";
  const char *high = port->signal ? Netlist_Input_high(port->signal)->text : "1";
  const char *numeral = strcmp(entry.text, "true") == 0    ? "1"
                        : strcmp(entry.text, "false") == 0 ? "0"
                                                           : entry.text;
  Big least;
  Big greatest;
  big_parse(table->context, low, &least);
  big_parse(table->context, high, &greatest);
  return (big_parse(table->context, numeral, &port->value) && !big_is_less(port->value, least) &&
          !big_is_less(greatest, port->value)) ||
         refuse(table, entry.position, "`%s` takes a whole number from %s to %s", port->name, low, high);
}

static bool read_row(Table *table) {
  for (int64_t i = 0; i < table->columns->count; i++) {
    Entry entry = next_entry(table);
    if (entry.ends_row != (i == table->columns->count - 1)) {
      return refuse(table, entry.position, "each row needs %d values, one for each column",
                    (int)table->columns->count);
    }
    if (!read_value(table, entry, cell_at(table->columns, i))) {
      return false;
    }
  }
  return true;
}

static void write_row(const Machine *machine, PgBuffer *trace) {
  for (int64_t i = 0; i < machine->outputs->count; i++) {
    pg_puts(trace, i > 0 ? "," : "");
    pg_puts(trace, big_text(machine->context, cell_at(machine->outputs, i)->value, DECIMAL)->text);
  }
  pg_puts(trace, "\n");
}

bool simulate(PgContext *context, Netlist_Module netlist, const Simulation *simulation) {
  Machine machine = machine_of(context, netlist);
  Cell reset = {.name = "rst", .width = 1};
  Table table = {.context = context, .file = simulation->inputs, .columns = &pg_empty_list};
  if (!read_heading(&table, &machine, &reset)) {
    return false;
  }
  if (machine.inputs->count > 0 && simulation->cycles > 0 && !has_row(&table)) {
    return refuse(&table, pg_position(table.file, 0, 0), "the table has no row of values");
  }
  Waveform waveform =
      simulation->waveform ? waveform_begin(&machine, &reset, simulation->waveform) : (Waveform){0};
  pg_printf(simulation->trace, "%s\n", names_of(context, machine.outputs));
  int64_t cycle = 0;
  for (; simulation->cycles < 0 ? has_row(&table) : cycle < simulation->cycles; cycle++) {
    if (has_row(&table) && !read_row(&table)) {
      return false;
    }
    machine_settle(&machine);
    write_row(&machine, simulation->trace);
    if (waveform.text) {
      waveform_add_cycle(&waveform, context, cycle);
    }
    machine_clock(&machine, reset.value != 0);
  }
  if (waveform.text) {
    waveform_end(&waveform, cycle);
  }
  return true;
}

// Writes a value change dump (IEEE 1364), which GTKWave and Surfer show.
#include <inttypes.h>

#include "identifiers.h"
#include "passes/platform/platform.h"
#include "simulate.h"

static const double default_mhz = 100;
static const double picoseconds_in_half_a_microsecond = 500000;

Waveform waveform_begin(const Machine *machine, const Cell *reset, PgBuffer *text) {
  PgContext *context = machine->context;
  const PgList *ports = pg_list_concat(context, machine->inputs, machine->outputs);
  const PgList *cells =
      pg_list_concat(context, pg_list_append(context, ports, pg_pointer(reset)), machine->registers);
  pg_puts(text, "$version clefc $end\n$timescale 1ps $end\n$scope module ");
  pg_puts(text, verilog_identifier(context, machine->name)->text);
  pg_puts(text, " $end\n$var wire 1 c clk $end\n");
  for (int64_t i = 0; i < cells->count; i++) {
    const Cell *cell = cell_at(cells, i);
    pg_printf(text, "$var %s %" PRId64 " s%" PRId64 " ", i > ports->count ? "reg" : "wire", cell->width, i);
    pg_puts(text, verilog_identifier(context, cell->name)->text);
    pg_puts(text, " $end\n");
  }
  pg_puts(text, "$upscope $end\n$enddefinitions $end\n");
  double mhz = platform_of(context)->clock_mhz > 0 ? platform_of(context)->clock_mhz : default_mhz;
  return (Waveform){.text = text,
                    .cells = cells,
                    .shown = pg_allocate(&context->arena, (size_t)cells->count * sizeof(Big)),
                    .half_period = (int64_t)(picoseconds_in_half_a_microsecond / mhz)};
}

void waveform_add_cycle(Waveform *waveform, PgContext *context, int64_t cycle) {
  pg_printf(waveform->text, "#%" PRId64 "\n%dc\n", 2 * cycle * waveform->half_period, cycle > 0);
  for (int64_t i = 0; i < waveform->cells->count; i++) {
    const Cell *cell = cell_at(waveform->cells, i);
    if (cycle == 0 || cell->value != waveform->shown[i]) {
      const char *bits = big_text(context, big_wrap(context, cell->value, cell->width, false), 2)->text;
      pg_printf(waveform->text, cell->width == 1 ? "%ss%" PRId64 "\n" : "b%s s%" PRId64 "\n", bits, i);
      waveform->shown[i] = cell->value;
    }
  }
  pg_printf(waveform->text, "#%" PRId64 "\n0c\n", ((2 * cycle) + 1) * waveform->half_period);
}

void waveform_end(const Waveform *waveform, int64_t cycles) {
  pg_printf(waveform->text, "#%" PRId64 "\n", 2 * cycles * waveform->half_period);
}

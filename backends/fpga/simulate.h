// Runs a design on a table of inputs.
#ifndef FPGA_SIMULATE_H
#define FPGA_SIMULATE_H

#include "machine.h"

typedef struct Simulation {
  const PgFile *inputs; // CSV with a heading; may be NULL for a design without inputs
  int64_t cycles;       // or -1 for one a row. After the last row the inputs stay as they are.
  PgBuffer *trace;
  PgBuffer *waveform; // may be NULL
} Simulation;

// Returns false after reporting a fault in the table.
bool simulate(PgContext *context, Netlist_Module netlist, const Simulation *simulation);

// waveform.c. A value change dump of the ports and the registers.
typedef struct Waveform {
  PgBuffer *text;
  const PgList *cells;
  Big *shown;
  int64_t half_period; // in picoseconds
} Waveform;

Waveform waveform_begin(const Machine *machine, const Cell *reset, PgBuffer *text);
// A cycle starts with the rising edge that ended the one before.
void waveform_add_cycle(Waveform *waveform, PgContext *context, int64_t cycle);
void waveform_end(const Waveform *waveform, int64_t cycles);

#endif

// A netlist that runs, a cycle at a time.
#ifndef FPGA_MACHINE_H
#define FPGA_MACHINE_H

#include "Netlist.h"
#include "big.h"

// A wire or a constant.
typedef struct Cell {
  const char *name;
  Netlist_Signal signal;
  int64_t width;
  bool is_signed;
  Big value;
  Big *words; // of a memory
  int64_t operand_count;
  struct Cell **operands;
} Cell;

// What a clock edge does to a register, or to one word of a memory.
typedef struct Update {
  Cell *target;
  const Cell *enable; // these two are NULL for a register
  const Cell *address;
  const Cell *value;
} Update;

typedef struct Machine {
  PgContext *context;
  const char *name;
  // Lists of Cells, but for the last.
  const PgList *wires;
  const PgList *inputs;
  const PgList *registers;
  const PgList *outputs;
  const PgList *updates;
  Big *next_values; // one for each update
  PgTable *cells;   // by variable
} Machine;

Machine machine_of(PgContext *context, Netlist_Module netlist);
// Gives every wire and output its value, from those of the inputs and the registers.
void machine_settle(Machine *machine);
void machine_clock(Machine *machine, bool is_reset);

static inline Cell *cell_at(const PgList *cells, int64_t index) {
  return (Cell *)cells->items[index].pointer;
}

#endif

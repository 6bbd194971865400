// What a board needs besides the Verilog: constraints, and where open tools exist, a bitstream.
#ifndef FPGA_BOARD_H
#define FPGA_BOARD_H

#include "Netlist.h"

// constraints.c. "xdc" or "pcf", or NULL for a platform without pins.
const char *constraints_format(const PgContext *context);
void write_constraints(PgContext *context, Netlist_Module netlist, PgBuffer *out);

// bitstream.c
bool can_make_bitstream(const PgContext *context);
// Runs yosys, nextpnr and icepack, and prints the area and the fastest clock. Returns false after an error.
bool make_bitstream(PgContext *context, const PgBuffer *verilog, const PgBuffer *constraints,
                    const char *output);

#endif

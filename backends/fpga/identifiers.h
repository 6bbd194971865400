// Spells names for Verilog. The module, its constraints and its waveforms must agree on them.
#ifndef FPGA_IDENTIFIERS_H
#define FPGA_IDENTIFIERS_H

#include "passgen/context.h"

// Letters, digits and underscores, with no digit first. It may be a keyword.
const PgString *verilog_identifier(PgContext *context, const char *name);
// Those of SystemVerilog count too, since many tools read everything as that.
bool is_verilog_keyword(const PgString *word);

// `sw[0]` gives `sw_0`, and the keyword `output` gives `output_1`.
const PgString *port_for_pin(PgContext *context, const char *pin);
const PgString *clock_port(PgContext *context);

#endif

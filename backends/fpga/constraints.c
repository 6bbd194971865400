// Writes the file that tells a vendor's tools which pin each port is on.
#include "board.h"
#include "identifiers.h"
#include "passes/platform/platform.h"

static const double nanoseconds_in_a_microsecond = 1000;

const char *constraints_format(const PgContext *context) {
  const Platform *platform = platform_of(context);
  bool is_lattice = strcmp(platform_text(platform, "fpga.family", ""), "ice40") == 0;
  return platform->pins->count == 0 ? NULL : is_lattice ? "pcf" : "xdc";
}

static void place(PgContext *context, const char *port, const Pin *pin, PgBuffer *out) {
  if (strcmp(constraints_format(context), "pcf") == 0) {
    pg_printf(out, "set_io %s %s\n", port, pin->location);
  } else {
    pg_printf(out, "set_property -dict { PACKAGE_PIN %s%s%s } [get_ports { %s }]\n", pin->location,
              *pin->standard ? " IOSTANDARD " : "", pin->standard, port);
  }
}

static void place_clock(PgContext *context, const Platform *platform, PgBuffer *out) {
  const char *port = clock_port(context)->text;
  place(context, port, platform->clock_pin, out);
  if (platform->clock_mhz > 0 && strcmp(constraints_format(context), "xdc") == 0) {
    pg_printf(out, "create_clock -name %s -period %.3f [get_ports { %s }]\n", port,
              nanoseconds_in_a_microsecond / platform->clock_mhz, port);
  }
}

void write_constraints(PgContext *context, Netlist_Module netlist, PgBuffer *out) {
  const Platform *platform = platform_of(context);
  pg_printf(out, "# Written by clefc for %s (%s).\n", platform->name,
            platform_text(platform, "fpga.part", "any part"));
  if (platform->clock_pin) {
    place_clock(context, platform, out);
  }
  const PgList *wires = Netlist_Module_wires(netlist);
  for (int64_t i = 0; i < wires->count; i++) {
    Netlist_Signal value = Netlist_Wire_value(wires->items[i].pointer);
    if (pg_node(value)->tag == Netlist_Input_TAG) {
      place(context, Netlist_Input_port(value)->text, platform_pin(platform, Netlist_Input_pin(value)->text),
            out);
    }
  }
  const PgList *sinks = Netlist_Module_sinks(netlist);
  for (int64_t i = 0; i < sinks->count; i++) {
    Netlist_Sink sink = sinks->items[i].pointer;
    if (pg_node(sink)->tag == Netlist_Output_TAG) {
      place(context, Netlist_Output_port(sink)->text, platform_pin(platform, Netlist_Output_pin(sink)->text),
            out);
    }
  }
}

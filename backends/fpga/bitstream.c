// Drives the open tools for the iCE40.
#include <errno.h>
#include <stdlib.h>

#include "board.h"
#include "passes/platform/platform.h"
#include "passes/workshop/workshop.h"

enum { DECIMAL = 10 };

bool can_make_bitstream(const PgContext *context) {
  const char *format = constraints_format(context);
  return format && strcmp(format, "pcf") == 0;
}

static bool run(Workshop *workshop, const char *tool, const char *package, const char *const *words) {
  PgContext *context = workshop->context;
  ToolResult result = workshop_run(workshop, WORDS(tool), with_words(context, &pg_empty_list, words));
  if (result == TOOL_MISSING) {
    pg_report(&context->diagnostics, PG_ERROR, 0, NULL,
              "cannot run `%s`, which a bitstream needs: %s\ninstall %s, or stop at the Verilog with --emit "
              "verilog",
              tool, strerror(errno), package);
  } else if (result == TOOL_FAILED) {
    const char *complaint = strstr(workshop->printed, "ERROR");
    complaint = complaint ? complaint : workshop->printed;
    pg_report(&context->diagnostics, PG_ERROR, 0, NULL, "`%s` failed\n%.*s", tool,
              (int)strcspn(complaint, "\n"), complaint);
  }
  return result == TOOL_SUCCEEDED;
}

// What follows the last of these words in the log, or NULL.
static const char *after_last(const char *log, const char *words) {
  const char *last = NULL;
  for (const char *found = log; (found = strstr(found, words)); found = last) {
    last = found + strlen(words);
  }
  return last;
}

static void print_usage(const char *log, const char *cell, const char *what) {
  const char *figures = strstr(log, cell);
  if (figures) {
    char *slash;
    long used = strtol(figures + strlen(cell), &slash, DECIMAL);
    printf("%s: %ld of %ld\n", what, used, strtol(slash + (*slash == '/'), NULL, DECIMAL));
  }
}

static void report(PgContext *context, const char *path) {
  PgBuffer text = {.arena = &context->arena};
  pg_load_file(&text, path);
  const char *log = pg_buffer_text(&text);
  print_usage(log, "ICESTORM_LC: ", "logic cells");
  print_usage(log, "ICESTORM_RAM: ", "block RAMs");
  const char *clock = after_last(log, "Max frequency for clock");
  const char *figure = clock ? strstr(clock, "': ") : NULL;
  if (!figure) {
    puts("maximum clock: no limit, as no path runs from a register to a register");
    return;
  }
  double mhz = strtod(figure + strlen("': "), NULL);
  printf("maximum clock: %.2f MHz\n", mhz);
  if (mhz < platform_of(context)->clock_mhz) {
    pg_report(&context->diagnostics, PG_WARNING, 0, "CCS0100",
              "once routed, the design is too slow for the board's %g MHz", platform_of(context)->clock_mhz);
  }
}

static bool run_tools(Workshop *workshop, const PgBuffer *verilog, const PgBuffer *constraints,
                      const char *output) {
  PgContext *context = workshop->context;
  const Platform *platform = platform_of(context);
  const char *source = workshop_path(workshop, "design.v");
  const char *pins = workshop_path(workshop, "design.pcf");
  const char *cells = workshop_path(workshop, "design.json");
  const char *layout = workshop_path(workshop, "design.asc");
  const char *log = workshop_path(workshop, "layout.log");
  const char *bitstream = workshop_path(workshop, "design.bin");
  const char *device = pg_format(&context->arena, "--%s", platform_text(platform, "fpga.device", "up5k"));
  const char *package = platform_text(platform, "fpga.package", "sg48");
  bool is_made = workshop_write(workshop, source, verilog->text, verilog->length) &&
                 workshop_write(workshop, pins, constraints->text, constraints->length) &&
                 run(workshop, "yosys", "yosys", WORDS("-q", "-p", "synth_ice40", "-o", cells, source)) &&
                 run(workshop, "nextpnr-ice40", "nextpnr-ice40",
                     WORDS(device, "--package", package, "--json", cells, "--pcf", pins, "--asc", layout,
                           "--log", log, "--freq", pg_format(&context->arena, "%g", platform->clock_mhz),
                           "--timing-allow-fail", "--seed", "1", "-q")) &&
                 run(workshop, "icepack", "fpga-icestorm", WORDS(layout, bitstream)) &&
                 workshop_deliver(workshop, bitstream, output);
  if (is_made) {
    report(context, log);
  }
  return is_made;
}

bool make_bitstream(PgContext *context, const PgBuffer *verilog, const PgBuffer *constraints,
                    const char *output) {
  Workshop workshop;
  if (!workshop_open(&workshop, context)) {
    return false;
  }
  bool is_made = run_tools(&workshop, verilog, constraints, output);
  workshop_close(&workshop);
  return is_made;
}

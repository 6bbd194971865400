#include "hardware.h"

#include "Listing.h"
#include "backends/fpga/board.h"
#include "backends/fpga/simulate.h"
#include "outputs.h"
#include "passes.h"
#include "passes/explain/explain.h"
#include "passes/parse/inputs.h"
#include "passes/record/obligations.h"
#include "passgen/explore.h"
#include "paths.h"
#include "platforms.h"
#include "text_file.h"

enum { KILOHERTZ_IN_A_MEGAHERTZ = 1000 };

static bool mentions_a_design(const Project *project) {
  bool is_mentioned = false;
  for (int64_t i = 0; i < project->sources->count; i++) {
    is_mentioned |=
        strstr(((const PgFile *)project->sources->items[i].pointer)->text, "HardwareModule") != NULL;
  }
  return is_mentioned;
}

// The project's clock_mhz is only a budget: the board's own clock still times its serial line.
static void install_board(PgContext *context, const Project *project) {
  const Platform *current = platform_of(context);
  Platform *platform = pg_allocate(&context->arena, sizeof *platform);
  *platform = *(current->target == PLATFORM_FPGA ? current : default_platform(context, PLATFORM_FPGA));
  Setting *budget = pg_allocate(&context->arena, sizeof *budget);
  *budget = (Setting){.key = "fpga.budget_khz", .text = "", .items = &pg_empty_list};
  budget->number =
      (project->clock_mhz > 0 ? project->clock_mhz : platform->clock_mhz) * KILOHERTZ_IN_A_MEGAHERTZ;
  platform->settings = pg_list_append(context, platform->settings, pg_pointer(budget));
  platform_set(context, platform);
}

static int deliver(PgContext *context, const PgBuffer *product, const char *path) {
  return path && would_destroy_input(context, path) ? PG_EXIT_USAGE : pg_deliver(context, product, path);
}

static int run_simulation(PgContext *context, Netlist_Module netlist, const Options *options) {
  const SimulationOptions *sim = &options->sim;
  PgBuffer trace = {.arena = &context->arena};
  PgBuffer waveform = {.arena = &context->arena};
  Simulation simulation = {.inputs = sim->inputs ? read_text_file(context, sim->inputs, 0) : NULL,
                           .cycles = sim->cycles,
                           .trace = &trace,
                           .waveform = sim->waveform ? &waveform : NULL};
  if ((sim->inputs && !simulation.inputs) || !simulate(context, netlist, &simulation)) {
    return PG_EXIT_INPUT;
  }
  int status = sim->waveform ? deliver(context, &waveform, sim->waveform) : 0;
  return status == 0 ? deliver(context, &trace, options->cpu.output) : status;
}

static int emit_obligations(PgContext *context, const char *output) {
  const PgList *obligations = ((const Inputs *)context->user)->log->obligations;
  PgBuffer script = {.arena = &context->arena};
  pg_puts(&script,
          "; One query for each bound and each stop. `unsat` means that the claim holds.\n(set-logic ALL)\n");
  for (int64_t i = 0; i < obligations->count; i++) {
    const Obligation *obligation = obligations->items[i].pointer;
    if (obligation->replay == REPLAY_SMTLIB) {
      pg_printf(&script, "\n; %s\n(push 1)\n%s(pop 1)\n", obligation->claim, obligation->script);
    }
  }
  return deliver(context, &script, output);
}

static PgBuffer verilog_of(PgContext *context, PgDriver *driver, Netlist_Module netlist) {
  const PgList *lines =
      Listing_Listing_lines((Listing_Listing)pg_run_pipeline(driver, &pipeline_verilog, pg_node(netlist)));
  PgBuffer text = {.arena = &context->arena};
  for (int64_t i = 0; i < lines->count; i++) {
    pg_printf(&text, "%s\n", ((const PgString *)lines->items[i].pointer)->text);
  }
  return text;
}

// `blink.v` gives `blink.xdc`.
static const char *sibling(PgContext *context, const char *path, const char *extension) {
  return path_beside(context, path, pg_format(&context->arena, "%s.%s", path_stem(context, path), extension));
}

static bool is_device(const char *path) { return strncmp(path, "/dev/", strlen("/dev/")) == 0; }

static int write_products(PgContext *context, const PgBuffer *verilog, Netlist_Module netlist,
                          const char *output, bool wants_bitstream) {
  const char *format = constraints_format(context);
  if (!format || !output || is_device(output)) {
    return deliver(context, verilog, output);
  }
  PgBuffer constraints = {.arena = &context->arena};
  write_constraints(context, netlist, &constraints);
  bool is_verilog = !wants_bitstream || path_has_extension(output, ".v");
  const char *bitstream = is_verilog ? sibling(context, output, "bin") : output;
  if (would_destroy_input(context, output)) {
    return PG_EXIT_USAGE;
  }
  if (wants_bitstream && !make_bitstream(context, verilog, &constraints, bitstream)) {
    return PG_EXIT_INPUT;
  }
  int status = deliver(context, &constraints, sibling(context, output, format));
  return status == 0 ? deliver(context, verilog, is_verilog ? output : sibling(context, output, "v"))
                     : status;
}

static int build(PgContext *context, PgDriver *driver, Netlist_Module netlist, const Project *project,
                 Options *options) {
  bool wants_bitstream = !options->emits_verilog && can_make_bitstream(context);
  const char *output = options->cpu.output;
  if (!output && !options->emits_verilog) {
    const char *extension = wants_bitstream ? ".bin" : ".v";
    output = pg_format(&context->arena, "%s%s", project->output,
                       path_has_extension(project->output, extension) ? "" : extension);
    if (!make_output_folder(context, output)) {
      return PG_EXIT_INPUT;
    }
  }
  options->cpu.output = output;
  PgBuffer verilog = verilog_of(context, driver, netlist);
  return write_products(context, &verilog, netlist, output, wants_bitstream);
}

static int explore(PgContext *context, PgDriver *driver, const Project *project, const Options *options) {
  const PgExplorer *explorer = pg_explore(context, driver, project->sources);
  Netlist_Module netlist = (Netlist_Module)pg_run_pipeline(driver, &pipeline_fpga, NULL);
  if (!netlist) {
    return PG_EXIT_INPUT;
  }
  verilog_of(context, driver, netlist);
  PgBuffer page = {.arena = &context->arena};
  pg_write_page(explorer, options->input, &page);
  return deliver(context, &page, options->cpu.output);
}

static int obey(PgContext *context, PgDriver *driver, const Project *project, Options *options) {
  if (options->command == COMMAND_RUN ||
      (options->cpu.product != CPU_EXECUTABLE && !options->emits_smt && !options->emits_verilog)) {
    fputs("clefc: a circuit has no machine code; use `clefc sim`, or `clefc build` with --emit verilog or "
          "smt\n",
          stderr);
    return PG_EXIT_USAGE;
  }
  install_board(context, project);
  Inputs *inputs = context->user;
  if (options->emits_smt && !inputs->log) {
    inputs->log = pg_allocate(&context->arena, sizeof *inputs->log);
    inputs->log->obligations = &pg_empty_list;
  }
  if (options->command == COMMAND_EXPLAIN) {
    return explain_program(context, driver, options->prints_json);
  }
  if (options->command == COMMAND_EXPLORE) {
    return explore(context, driver, project, options);
  }
  Netlist_Module netlist = (Netlist_Module)pg_run_pipeline(driver, &pipeline_fpga, NULL);
  if (!netlist || options->command == COMMAND_CHECK) {
    return netlist ? 0 : PG_EXIT_INPUT;
  }
  if (options->command == COMMAND_SIM) {
    return run_simulation(context, netlist, options);
  }
  return options->emits_smt ? emit_obligations(context, options->cpu.output)
                            : build(context, driver, netlist, project, options);
}

int obey_for_hardware(PgContext *context, PgDriver *driver, const Project *project, Options *options) {
  if (options->emits_psg) {
    return KEEP_GOING;
  }
  if (platform_of(context)->target == PLATFORM_FPGA || options->emits_verilog ||
      options->command == COMMAND_SIM) {
    return obey(context, driver, project, options);
  }
  if (options->platform || project->platform || options->command == COMMAND_RUN ||
      !mentions_a_design(project)) {
    return KEEP_GOING;
  }
  Listing_Listing designs = (Listing_Listing)pg_run_pipeline(driver, &pipeline_designs, NULL);
  if (!designs) {
    return PG_EXIT_INPUT;
  }
  return Listing_Listing_lines(designs)->count > 0 ? obey(context, driver, project, options) : KEEP_GOING;
}

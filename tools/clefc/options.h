// clefc's command line.
#ifndef CLEFC_OPTIONS_H
#define CLEFC_OPTIONS_H

#include "backends/cpu/backend.h"
#include "backends/gpu/section.h"

typedef enum {
  COMMAND_BUILD,
  COMMAND_RUN,
  COMMAND_CHECK,
  COMMAND_PASS,
  COMMAND_EXPLAIN,
  COMMAND_LSP,
  COMMAND_PLATFORMS,
  COMMAND_VERIFY,
  COMMAND_EXPLORE,
  COMMAND_SIM
} Command;

typedef struct SimulationOptions {
  const char *inputs;
  const char *waveform;
  int64_t cycles; // or -1
} SimulationOptions;

typedef struct Options {
  Command command;
  const char *input;
  const char *pass;     // of `clefc pass`
  const char *platform; // a name or a file; NULL leaves it to the project
  const char *record;   // the file for `--record`
  const char *solver;   // of `clefc verify`; NULL for both
  char **words;         // all that follows the command; ends in NULL
  bool skips_rebuild;
  bool emits_psg;
  bool emits_smt;
  bool emits_verilog;
  bool prints_json;
  bool checks_library;
  CpuOptions cpu;
  GpuProduct gpu;
  SimulationOptions sim;
  char **program_arguments; // of `clefc run`; ends in NULL
} Options;

enum { KEEP_GOING = -1 };

// Returns KEEP_GOING, or the status to exit with after --help, --version or wrong usage.
int parse_options(Options *options, PgDriver *driver, int argc, char **argv);

#endif

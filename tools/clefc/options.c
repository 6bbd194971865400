#include "options.h"

#include <stdlib.h>

#include "passgen/version.h"

static const char usage[] =
    "usage: clefc build INPUT [-o OUT] [FLAG]...   compile to an executable, or a design to Verilog\n"
    "       clefc run INPUT [FLAG]... [-- ARGS]    build and run\n"
    "       clefc sim INPUT [--inputs IN.csv] [--cycles N] [-o TRACE.csv] [--vcd WAVES.vcd]\n"
    "                                              run a hardware design, one row of inputs a cycle\n"
    "       clefc check INPUT [FLAG]...            report errors, and build nothing\n"
    "       clefc explain INPUT [--json]           each binding's type, range, width and escape\n"
    "       clefc explore INPUT [-o OUT.html]      a page with the program after each pass\n"
    "       clefc lsp                              serve an editor, on standard input and output\n"
    "       clefc verify RECORD [--solver z3|cvc5] [--no-rebuild]\n"
    "                                              check a record against its files, and replay its proofs\n"
    "       clefc pass PASS FILE [FLAG]...         run one pass on a printed tree\n"
    "       clefc platforms [NAME]                 list the built-in platforms, or print one's file\n"
    "       clefc --help | --version\n"
    "INPUT is a .clef, .fs or .fidproj file. The flags are:\n"
    "  -O0, -O2             how much to optimise (default: -O2)\n"
    "  -g                   add line tables for debuggers\n"
    "  --platform NAME      a built-in platform (default: x86_64-linux), or a .toml file\n"
    "  --emit FORM          write psg, mlir, smt, llvm, asm, obj, spirv, ptx or verilog;\n"
    "                       text goes to standard output without -o\n"
    "  --record FILE        write down the build's edges and obligations, for `clefc verify`\n"
    "  --whole-library      also check the parts of the library that the program does not use\n";

// In the order of Command.
static const char *const command_names[] = {"build",     "run",    "check",   "pass", "explain", "lsp",
                                            "platforms", "verify", "explore", "sim",  NULL};

PG_PRINTF(1, 2) static int wrong_usage(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  fputs("clefc: ", stderr);
  vfprintf(stderr, format, arguments);
  fputs("\n`clefc --help` lists the commands and flags.\n", stderr);
  va_end(arguments);
  return PG_EXIT_USAGE;
}

static bool is(const char *word, const char *text) { return strcmp(word, text) == 0; }

static int index_among(const char *word, const char *const *choices) {
  for (int i = 0; choices[i]; i++) {
    if (is(word, choices[i])) {
      return i;
    }
  }
  return -1;
}

static int take_form(Options *options, const char *form) {
  int product = index_among(form, (const char *const[]){"mlir", "llvm", "asm", "obj", NULL});
  options->emits_psg = is(form, "psg");
  options->emits_smt = is(form, "smt");
  options->gpu = gpu_product_named(form);
  options->emits_verilog = is(form, "verilog");
  options->cpu.product = product < 0 ? CPU_MLIR : (CpuProduct)product;
  bool is_known = product >= 0 || options->gpu >= GPU_SPIRV || options->emits_psg || options->emits_smt ||
                  options->emits_verilog;
  return is_known ? KEEP_GOING : wrong_usage("there is no form %s to emit", form);
}

static bool is_simulation_flag(const Options *options, const char *word) {
  return options->command == COMMAND_SIM &&
         (is(word, "--inputs") || is(word, "--vcd") || is(word, "--cycles"));
}

static int take_simulation_value(SimulationOptions *sim, const char *flag, const char *value) {
  enum { DECIMAL = 10, MOST_DIGITS = 9 };
  if (!is(flag, "--cycles")) {
    *(is(flag, "--vcd") ? &sim->waveform : &sim->inputs) = value;
  } else if (!value[strspn(value, "0123456789")] && strlen(value) <= MOST_DIGITS) {
    sim->cycles = strtoll(value, NULL, DECIMAL);
  } else {
    return wrong_usage("--cycles takes a whole number below a billion, not %s", value);
  }
  return KEEP_GOING;
}

static int take_value(Options *options, const char *flag, const char *value) {
  if (!value || !*value) {
    return wrong_usage("%s needs a value", flag);
  }
  if (is(flag, "-o")) {
    options->cpu.output = value;
  } else if (is(flag, "--record")) {
    options->record = value;
  } else if (is(flag, "--solver")) {
    options->solver = value;
    return is(value, "z3") || is(value, "cvc5") ? KEEP_GOING
                                                : wrong_usage("the solvers are z3 and cvc5, not %s", value);
  } else if (is(flag, "--platform")) {
    options->platform = value;
  } else if (is_simulation_flag(options, flag)) {
    return take_simulation_value(&options->sim, flag, value);
  } else {
    return take_form(options, value);
  }
  return KEEP_GOING;
}

static int take_word(Options *options, const char *word) {
  if (is(word, "-O0") || is(word, "-O2")) {
    options->cpu.optimises = is(word, "-O2");
  } else if (is(word, "-g")) {
    options->cpu.has_debug_lines = true;
  } else if (is(word, "--no-rebuild") && options->command == COMMAND_VERIFY) {
    options->skips_rebuild = true;
  } else if (is(word, "--whole-library")) {
    options->checks_library = true;
  } else if (is(word, "--json") && options->command == COMMAND_EXPLAIN) {
    options->prints_json = true;
  } else if (word[0] == '-') {
    return wrong_usage("unknown flag %s", word);
  } else if (options->command == COMMAND_PASS && !options->pass) {
    options->pass = word;
  } else if (!options->input) {
    options->input = word;
  } else if (options->command == COMMAND_SIM && !options->sim.inputs) {
    options->sim.inputs = word;
  } else {
    return wrong_usage("%s is one input too many%s", word,
                       options->command == COMMAND_RUN ? "; the program's arguments go after --" : "");
  }
  return KEEP_GOING;
}

static int take_flags(Options *options, PgDriver *driver, int argc, char **argv) {
  int status = KEEP_GOING;
  for (int i = 2; i < argc && status == KEEP_GOING; i++) {
    const char *word = argv[i];
    PgFlagResult shared = pg_driver_flag(driver, argc, argv, &i);
    if (shared != PG_FLAG_UNKNOWN) {
      status = shared == PG_FLAG_WRONG ? PG_EXIT_USAGE : KEEP_GOING;
    } else if (is(word, "--") && options->command == COMMAND_RUN) {
      options->program_arguments = &argv[i + 1];
      break;
    } else if (is(word, "-o") || is(word, "--emit") || is(word, "--record") ||
               (is(word, "--solver") && options->command == COMMAND_VERIFY) || is(word, "--platform") ||
               is_simulation_flag(options, word)) {
      status = take_value(options, word, argv[++i]);
    } else {
      status = take_word(options, word);
    }
  }
  return status;
}

static int check_combination(Options *options) {
  Command command = options->command;
  CpuOptions *cpu = &options->cpu;
  if (!options->input && command != COMMAND_PLATFORMS && command != COMMAND_LSP) {
    return wrong_usage("no input file was given");
  }
  if (cpu->output && command != COMMAND_BUILD && command != COMMAND_EXPLORE && command != COMMAND_SIM) {
    return wrong_usage("-o can only go with `clefc build`, `explore` or `sim`");
  }
  if (cpu->product != CPU_EXECUTABLE && command != COMMAND_BUILD) {
    return wrong_usage("--emit can only go with `clefc build`");
  }
  // Text goes to standard output unless it is given a file.
  if (cpu->output && is(cpu->output, "-")) {
    if (command == COMMAND_BUILD && cpu->product >= CPU_OBJECT) {
      return wrong_usage("an executable or an object cannot go to standard output; for a file, write -o ./-");
    }
    cpu->output = NULL;
  }
  if (options->record && (command != COMMAND_BUILD || (!cpu->output && cpu->product < CPU_OBJECT))) {
    return wrong_usage("--record goes with a `clefc build` that writes a file");
  }
  if (command == COMMAND_SIM && !options->sim.inputs && options->sim.cycles < 0) {
    return wrong_usage("`clefc sim` needs --inputs, or --cycles for a design without inputs");
  }
  return KEEP_GOING;
}

int parse_options(Options *options, PgDriver *driver, int argc, char **argv) {
  for (int i = 1; i < argc && !is(argv[i], "--"); i++) {
    if (is(argv[i], "--help") || is(argv[i], "-h")) {
      printf("%s%s", usage, pg_driver_help);
      return 0;
    }
    if (is(argv[i], "--version")) {
      puts("clefc " PASSGEN_VERSION);
      return 0;
    }
  }
  if (argc < 2) {
    return wrong_usage("no command was given");
  }
  int command = index_among(argv[1], command_names);
  if (command < 0) {
    return wrong_usage("there is no command %s", argv[1]);
  }
  *options = (Options){.command = (Command)command,
                       .cpu = {.product = CPU_EXECUTABLE, .optimises = true},
                       .sim.cycles = -1,
                       .words = &argv[2],
                       .program_arguments = &argv[argc]};
  int status = take_flags(options, driver, argc, argv);
  return status == KEEP_GOING ? check_combination(options) : status;
}

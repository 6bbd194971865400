// clefc's commands.
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "backends/cpu/lift.h"
#include "backends/cpu/link.h"
#include "backends/smt/smt.h"
#include "hardware.h"
#include "launch.h"
#include "lsp/lsp.h"
#include "outputs.h"
#include "passes.h"
#include "passes/contracts/verdicts.h"
#include "passes/explain/explain.h"
#include "passgen/explore.h"
#include "platforms.h"
#include "record.h"
#include "sources.h"

static int emit_psg(PgContext *context, PgDriver *driver, const char *output) {
  const PgNode *graph = pg_run_pipeline(driver, &pipeline_elaborate, NULL);
  if (!graph) {
    return PG_EXIT_INPUT;
  }
  PgBuffer text = {.arena = &context->arena};
  pg_print(&text, graph);
  return pg_deliver(context, &text, output);
}

static int emit_smt(PgContext *context, PgDriver *driver, const char *output) {
  PgBuffer script = {.arena = &context->arena};
  smt_watch_ranges(context, driver, &script);
  return pg_run_pipeline(driver, &pipeline_cpu, NULL) ? pg_deliver(context, &script, output) : PG_EXIT_INPUT;
}

static int compile(PgContext *context, PgDriver *driver, const CpuOptions *options) {
  Mlir_Module module = (Mlir_Module)pg_run_pipeline(driver, &pipeline_cpu, NULL);
  return module ? cpu_compile(context, driver, module, options) : PG_EXIT_INPUT;
}

static int build(PgContext *context, PgDriver *driver, const Project *project, Options *options) {
  int status = choose_outputs(context, project, options);
  if (status != KEEP_GOING) {
    return status;
  }
  if (options->gpu >= GPU_SPIRV) {
    return pg_run_pipeline(driver, &pipeline_check, NULL) ? gpu_deliver(context, options->cpu.output)
                                                          : PG_EXIT_INPUT;
  }
  if (options->emits_smt) {
    return emit_smt(context, driver, options->cpu.output);
  }
  return options->emits_psg ? emit_psg(context, driver, options->cpu.output)
                            : compile(context, driver, &options->cpu);
}

static int run(PgContext *context, PgDriver *driver, const Project *project, Options *options) {
  if (project->is_library) {
    pg_report(&context->diagnostics, PG_ERROR, project->output_kind_position, "CCS0003",
              "a library cannot be run; use `clefc build`");
    return PG_EXIT_INPUT;
  }
  Workshop workshop;
  if (!can_launch(context) || !workshop_open(&workshop, context)) {
    return PG_EXIT_INPUT;
  }
  options->cpu.output = workshop_path(&workshop, "program");
  int status = compile(context, driver, &options->cpu);
  int descriptor = status == 0 ? open(options->cpu.output, O_RDONLY | O_CLOEXEC) : -1;
  workshop_close(&workshop);
  if (status != 0) {
    return status;
  }
  pg_driver_report(driver);
  options->program_arguments[-1] = (char *)options->input;
  launch(context, descriptor, &options->program_arguments[-1]);
  return PG_EXIT_INPUT;
}

// Builds as far as an object, which is thrown away, and writes a page of the steps.
static int explore(PgContext *context, PgDriver *driver, const Project *project, Options *options) {
  const char *output = options->cpu.output;
  Workshop workshop;
  if (output && would_destroy_input(context, output)) {
    return PG_EXIT_USAGE;
  }
  if (!workshop_open(&workshop, context)) {
    return PG_EXIT_INPUT;
  }
  const PgExplorer *explorer = pg_explore(context, driver, project->sources);
  options->cpu.output = workshop_path(&workshop, "product");
  options->cpu.product = CPU_OBJECT;
  int status = build(context, driver, project, options);
  workshop_close(&workshop);
  if (status != 0) {
    return status;
  }
  PgBuffer page = {.arena = &context->arena};
  pg_write_page(explorer, options->input, &page);
  return pg_deliver(context, &page, output);
}

// Returns KEEP_GOING, or the status to exit with.
static int find_platform(PgContext *context, const char *word, const Platform **platform) {
  if (names_platform_file(word)) {
    *platform = load_platform_file(context, word, 0);
    return *platform ? KEEP_GOING : PG_EXIT_INPUT;
  }
  *platform = built_in_platform(context, word);
  if (!*platform) {
    fprintf(stderr, "clefc: there is no platform %s; give a .toml file, or one of %s\n", word,
            built_in_platform_names(context));
  }
  return *platform ? KEEP_GOING : PG_EXIT_USAGE;
}

// --platform wins over what the project asks for. A GPU's platform is that of the kernels alone.
static void install(PgContext *context, PgDriver *driver, const Project *project, const Options *options,
                    const Platform *flagged) {
  install_sources(context, project)->inputs.elaborates_whole_library = options->checks_library;
  const Platform *chosen = flagged ? flagged : project->platform;
  bool is_for_kernels = chosen && chosen->target == PLATFORM_GPU && options->command != COMMAND_PASS;
  platform_set(context, chosen && !is_for_kernels ? chosen : default_platform(context, PLATFORM_CPU));
  bool builds = options->command == COMMAND_BUILD || options->command == COMMAND_RUN;
  gpu_watch(context, driver, is_for_kernels ? chosen : default_platform(context, PLATFORM_GPU),
            builds ? options->gpu : GPU_CHECKED);
}

static bool suits_output_kind(PgContext *context, const Project *project) {
  const Platform *platform = platform_of(context);
  if (platform->target == PLATFORM_MCU ? project->is_library : project->is_embedded) {
    pg_report(&context->diagnostics, PG_ERROR, project->output_kind_position, "CCS0003",
              "clefc cannot build `%s` output for the %s platform `%s`",
              project->is_library ? "library" : "embedded", platform_target_names[platform->target],
              platform->name);
    return false;
  }
  return true;
}

// With no heap, whether a program is accepted depends on where its values can live. That is settled after
// inlining, so the optional passes run at every level, and `clefc check` runs them too.
static bool places_values(const Platform *platform) {
  return platform->target <= PLATFORM_MCU && !platform->has_heap;
}

static int perform(PgContext *context, PgDriver *driver, const Project *project, Options *options) {
  if (options->command == COMMAND_VERIFY) {
    return verify_record(context, options);
  }
  smt_watch_ranges(context, driver, NULL);
  watch_contracts(context, driver);
  lift_watch_witness(context, driver);
  if (options->record && !begin_record(context, options)) {
    return PG_EXIT_USAGE;
  }
  bool is_placed = places_values(platform_of(context));
  if (!options->cpu.optimises && !is_placed) {
    pg_driver_skip_optional(driver);
  }
  int status = obey_for_hardware(context, driver, project, options);
  if (status != KEEP_GOING) {
    return status;
  }
  if (options->command == COMMAND_CHECK) {
    return pg_run_pipeline(driver, is_placed ? &pipeline_cpu : &pipeline_check, NULL) ? 0 : PG_EXIT_INPUT;
  }
  if (options->command == COMMAND_EXPLAIN) {
    return explain_program(context, driver, options->prints_json);
  }
  if (!suits_output_kind(context, project)) {
    return PG_EXIT_INPUT;
  }
  if (options->command == COMMAND_EXPLORE) {
    return explore(context, driver, project, options);
  }
  return (options->command == COMMAND_RUN ? run : build)(context, driver, project, options);
}

static int obey(PgContext *context, PgDriver *driver, Options *options) {
  const char *named = options->command == COMMAND_PLATFORMS ? options->input : options->platform;
  const Platform *flagged = NULL;
  int status = named ? find_platform(context, named, &flagged) : KEEP_GOING;
  if (status != KEEP_GOING) {
    return status;
  }
  if (options->command == COMMAND_PLATFORMS) {
    return show_platforms(context, flagged);
  }
  if (options->command == COMMAND_LSP) {
    return serve_editor(&(Commands){install, perform});
  }
  if (options->command == COMMAND_PASS) {
    smt_watch_ranges(context, driver, NULL);
    install(context, driver, &(Project){.sources = &pg_empty_list, .libraries = &pg_empty_list}, options,
            flagged);
    return pg_run_pass_on_file(driver, options->pass, options->input);
  }
  Project project;
  if (!load_project(context, options->input, &project)) {
    return PG_EXIT_INPUT;
  }
  install(context, driver, &project, options, flagged);
  return perform(context, driver, &project, options);
}

static int clefc(int argc, char **argv) {
  PgContext *context = pg_context_create();
  PgDriver *driver = pg_driver(context, &passes_compiler);
  Options options;
  int status = parse_options(&options, driver, argc, argv);
  if (status == KEEP_GOING) {
    status = obey(context, driver, &options);
    status = status == 0 && options.record ? write_record(context, driver, &options) : status;
    pg_driver_report(driver);
  }
  pg_context_destroy(context);
  return status;
}

int main(int argc, char **argv) { return pg_with_large_stack(clefc, argc, argv); }

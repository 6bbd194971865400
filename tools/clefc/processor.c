#include "processor.h"

#include <fcntl.h>

#include "backends/cpu/link.h"
#include "backends/smt/smt.h"
#include "launch.h"
#include "outputs.h"
#include "passes.h"
#include "passes/explain/explain.h"
#include "passgen/explore.h"

bool places_values(const Platform *platform) {
  return platform->target <= PLATFORM_MCU && !platform->has_heap;
}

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

int obey_for_processor(PgContext *context, PgDriver *driver, const Project *project, Options *options) {
  if (options->command == COMMAND_EXPLAIN) {
    return explain_program(context, driver, options->prints_json);
  }
  if (!suits_output_kind(context, project)) {
    return PG_EXIT_INPUT;
  }
  if (options->command == COMMAND_CHECK) {
    const PgPipeline *pipeline = places_values(platform_of(context)) ? &pipeline_cpu : &pipeline_check;
    return pg_run_pipeline(driver, pipeline, NULL) ? 0 : PG_EXIT_INPUT;
  }
  if (options->command == COMMAND_EXPLORE) {
    return explore(context, driver, project, options);
  }
  return options->command == COMMAND_RUN ? run(context, driver, project, options)
                                         : build(context, driver, project, options);
}

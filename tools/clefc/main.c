// clefc: loads the input that the command line names, and hands it to the command.
#include "backends/cpu/lift.h"
#include "backends/smt/smt.h"
#include "hardware.h"
#include "lsp/lsp.h"
#include "passes.h"
#include "passes/contracts/verdicts.h"
#include "platform_choice.h"
#include "platforms.h"
#include "processor.h"
#include "record.h"
#include "sources.h"

static void install(PgContext *context, PgDriver *driver, const Project *project, const Options *options,
                    const Platform *flagged) {
  install_sources(context, project)->inputs.elaborates_whole_library = options->checks_library;
  install_platforms(context, driver, project, options, flagged);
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
  if (!options->cpu.optimises && !places_values(platform_of(context))) {
    pg_driver_skip_optional(driver);
  }
  int status = obey_for_hardware(context, driver, project, options);
  return status == KEEP_GOING ? obey_for_processor(context, driver, project, options) : status;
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

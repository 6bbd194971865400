// clefc's commands.
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "options.h"
#include "passes.h"
#include "sources.h"

extern char **environ;

static int emit_psg(PgContext *context, PgDriver *driver, const char *output) {
  const PgNode *graph = pg_run_pipeline(driver, &pipeline_elaborate, NULL);
  if (!graph) {
    return PG_EXIT_INPUT;
  }
  PgBuffer text = {.arena = &context->arena};
  pg_print(&text, graph);
  return pg_deliver(context, &text, output);
}

static int compile(PgContext *context, PgDriver *driver, const CpuOptions *options) {
  Mlir_Module module = (Mlir_Module)pg_run_pipeline(driver, &pipeline_cpu, NULL);
  return module ? cpu_compile(context, driver, module, options) : PG_EXIT_INPUT;
}

// `folder/hello.clef` gives `hello` in the current folder.
static const char *default_output(PgContext *context, const Options *options) {
  const char *name = strrchr(options->input, '/') ? strrchr(options->input, '/') + 1 : options->input;
  const char *dot = strrchr(name, '.');
  PgBuffer path = {.arena = &context->arena};
  bool has_extension = dot && dot > name;
  pg_printf(&path, "%.*s%s", (int)(has_extension ? (size_t)(dot - name) : strlen(name)), name,
            options->cpu.product == CPU_OBJECT ? ".o"
            : has_extension                    ? ""
                                               : ".out");
  return path.text;
}

static int build(PgContext *context, PgDriver *driver, Options *options) {
  if (options->emits_psg) {
    return emit_psg(context, driver, options->cpu.output);
  }
  if (!options->cpu.output && options->cpu.product >= CPU_OBJECT) {
    options->cpu.output = default_output(context, options);
  }
  return compile(context, driver, &options->cpu);
}

// The program replaces clefc, so that it gets the signals and gives the exit status itself.
static int run(PgContext *context, PgDriver *driver, Options *options) {
  PgBuffer folder = {.arena = &context->arena};
  PgBuffer program = {.arena = &context->arena};
  pg_printf(&folder, "%s/clefc.XXXXXX", getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp");
  if (!mkdtemp(folder.text)) {
    pg_report(&context->diagnostics, PG_ERROR, 0, NULL, "cannot make %s: %s", folder.text, strerror(errno));
    return PG_EXIT_INPUT;
  }
  pg_printf(&program, "%s/program", folder.text);
  options->cpu.output = program.text;
  int status = compile(context, driver, &options->cpu);
  int descriptor = status == 0 ? open(program.text, O_RDONLY | O_CLOEXEC) : -1;
  remove(program.text);
  remove(folder.text);
  if (status != 0) {
    return status;
  }
  pg_driver_report(driver);
  options->program_arguments[-1] = (char *)options->input;
  fexecve(descriptor, &options->program_arguments[-1], environ);
  pg_report(&context->diagnostics, PG_ERROR, 0, NULL, "cannot run the program: %s", strerror(errno));
  return PG_EXIT_INPUT;
}

static int obey(PgContext *context, PgDriver *driver, Options *options) {
  if (options->command == COMMAND_PASS) {
    return pg_run_pass_on_file(driver, options->pass, options->input);
  }
  Inputs *inputs = load_sources(context, options->input);
  if (!inputs) {
    return PG_EXIT_INPUT;
  }
  inputs->elaborates_whole_library = options->checks_library;
  context->user = inputs;
  if (!options->cpu.optimises) {
    pg_driver_skip_optional(driver);
  }
  if (options->command == COMMAND_CHECK) {
    return pg_run_pipeline(driver, &pipeline_check, NULL) ? 0 : PG_EXIT_INPUT;
  }
  return (options->command == COMMAND_RUN ? run : build)(context, driver, options);
}

static int clefc(int argc, char **argv) {
  PgContext *context = pg_context_create();
  PgDriver *driver = pg_driver(context, &passes_compiler);
  Options options;
  int status = parse_options(&options, driver, argc, argv);
  if (status == KEEP_GOING) {
    status = obey(context, driver, &options);
    pg_driver_report(driver);
  }
  pg_context_destroy(context);
  return status;
}

int main(int argc, char **argv) { return pg_with_large_stack(clefc, argc, argv); }

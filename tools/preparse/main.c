// preparse OUTPUT FILE...: parses and checks the library while clefc is built, so that no compilation has to.
#include <errno.h>

#include "passes/parse/inputs.h"
#include "passgen/driver.h"
#include "source_parse.h"

static const PgNode *run_parse(PgBuilder *builder, const PgNode *nothing) {
  (void)nothing;
  return pg_node(source_parse(builder));
}

static const PgNode *parse_and_check(PgContext *context) {
  static const PgPass parse = {.name = "parse", .to = &Syntax_language, .run = run_parse};
  static const PgPass *const passes[] = {&parse, NULL};
  static const PgCompiler compiler = {.passes = passes};
  static const PgStep step = {.pass = &parse};
  return pg_run_pipeline(pg_driver(context, &compiler), &(PgPipeline){.steps = &step, .step_count = 1}, NULL);
}

static int preparse(PgContext *context, const char *output, char **paths, size_t count) {
  SourceFile *files = pg_allocate(&context->arena, count * sizeof *files);
  for (size_t i = 0; i < count; i++) {
    PgBuffer text = {.arena = &context->arena};
    if (!pg_load_file(&text, paths[i])) {
      pg_report(&context->diagnostics, PG_ERROR, 0, NULL, "cannot read %s: %s", paths[i], strerror(errno));
      return PG_EXIT_INPUT;
    }
    files[i].file = pg_add_file(&context->diagnostics, paths[i], text.text, text.length);
    files[i].is_library = true;
  }
  context->user = &(Inputs){.files = files, .count = count};
  Syntax_Source source = (Syntax_Source)parse_and_check(context);
  PgBuffer images = {.arena = &context->arena};
  for (size_t i = 0; source && i < count; i++) {
    pg_save_image(context, &images, Syntax_Source_files(source)->items[i].pointer, files[i].file);
  }
  return source ? pg_deliver(context, &images, output) : PG_EXIT_INPUT;
}

int main(int argc, char **argv) {
  if (argc < 3) {
    fputs("usage: preparse OUTPUT FILE...\n", stderr);
    return PG_EXIT_USAGE;
  }
  PgContext *context = pg_context_create();
  int status = preparse(context, argv[1], argv + 2, (size_t)argc - 2);
  pg_context_destroy(context);
  return status;
}

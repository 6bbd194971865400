// Runs a pass or a pipeline of driver.def on a printed tree, or walks the tree with a zipper.
#include "Linear.h"
#include "driver.h"

static void walk(PgContext *context, const PgZipper *zipper) {
  printf("%s ", zipper->focus->production->name);
  const PgZipper *last = NULL;
  for (const PgZipper *child = pg_zipper_down(context, zipper); child;
       child = pg_zipper_right(context, child)) {
    walk(context, child);
    last = child;
  }
  for (; last; last = pg_zipper_left(context, last)) {
    printf("%s<%s ", last->focus->production->name, pg_zipper_up(last)->focus->production->name);
  }
}

static int run(PgContext *context, const char *name, const char *path) {
  PgDriver *driver = pg_driver(context, &driver_compiler);
  const PgPipeline *const *pipeline = driver_compiler.pipelines;
  while (*pipeline && strcmp((*pipeline)->name, name) != 0) {
    pipeline++;
  }
  if (!*pipeline && strcmp(name, "zipper") != 0) {
    return pg_run_pass_on_file(driver, name, path);
  }
  PgBuffer text = {.arena = &context->arena};
  PgBuffer result = {.arena = &context->arena};
  Linear_Expr tree =
      pg_load_file(&text, path)
          ? Linear_read(context, pg_add_file(&context->diagnostics, path, text.text, text.length))
          : NULL;
  if (!tree) {
    return PG_EXIT_INPUT;
  }
  if (!*pipeline) {
    walk(context, Linear_zipper_Expr(context, tree));
    return 0;
  }
  pg_print(&result, pg_run_pipeline(driver, *pipeline, pg_node(tree)));
  return pg_deliver(context, &result, NULL);
}

int main(int argc, char **argv) {
  PgContext *context = pg_context_create();
  int status = argc == 3 ? run(context, argv[1], argv[2]) : PG_EXIT_USAGE;
  pg_context_destroy(context);
  return status;
}

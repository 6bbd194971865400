// Runs steps in order, repeats fix groups, and rechecks edges.
#include <errno.h>

#include "driver_state.h"
#include "internal.h"
#include "passgen/check.h"
#include "passgen/text.h"

static const PgNode *run_steps(PgDriver *driver, const PgStep *steps, int count, const PgNode *tree);

static void demand(PgContext *context, const PgPass *pass, PgVerdict verdict) {
  if (verdict.problem) {
    context->pass = pass->name;
    context->position = verdict.position;
    pg_fault(context, "%s", verdict.problem);
  }
}

static void recheck(PgDriver *driver, const PgStep *step, const PgNode *before, const PgNode *after) {
  PgContext *context = driver->context;
  pg_begin_step(driver, "(rechecks)");
  context->pass = step->pass->name;
  demand(context, step->pass, pg_check_again(context, step->pass->to, after, driver->checked));
  for (const PgAnnotation *const *annotation = step->establishes; annotation && *annotation; annotation++) {
    demand(context, step->pass, pg_check_annotation(context, *annotation, NULL, NULL, step->pass->to, after));
  }
  for (const PgAnnotation *const *annotation = step->preserves; annotation && *annotation; annotation++) {
    if (!(*annotation)->has_default || pg_is_annotated(step->pass->from, *annotation, before)) {
      demand(context, step->pass,
             pg_check_annotation(context, *annotation, step->pass->from, before, step->pass->to, after));
    }
  }
  context->pass = "(rechecks)";
  pg_end_step(driver);
}

static void print_tree(PgContext *context, FILE *stream, const PgNode *tree) {
  PgBuffer text = {.arena = &context->arena};
  pg_print(&text, tree);
  fputs(text.text, stream);
}

// A pattern could look through such a variable, from one child of the node into another.
static bool defines_variables(const PgNode *node) {
  bool defines = false;
  for (int i = 0; i < node->production->field_count; i++) {
    defines |= node->production->fields[i].defines != 0;
  }
  return defines;
}

static const PgNode *run_pass(PgDriver *driver, const PgStep *step, const PgNode *tree) {
  PgContext *context = driver->context;
  const PgPass *pass = step->pass;
  PgPassState *state = pg_pass_state(driver, pass);
  if (state->is_skipped && driver->when_depth == 0) {
    return tree;
  }
  PgBuilder builder = pg_builder(context);
  builder.firings = state->firings;
  builder.root = tree;
  builder.settled = pass->is_stateless && tree && !defines_variables(tree) ? &state->settled : NULL;
  context->position = 0;
  pg_begin_step(driver, pass->name);
  const PgNode *result = pass->run(&builder, tree);
  pg_table_clear(&builder.translated);
  pg_table_clear(&builder.definitions);
  double seconds = pg_stop_clock(driver);
  if (context->diagnostics.error_count > 0) {
    return NULL;
  }
  if (!result) {
    pg_fault(context, "it gave no tree and reported no error");
  }
  if (driver->tracer) {
    driver->tracer(&(PgEvent){pass->name, seconds, pass, result, state->firings}, driver->tracer_data);
  }
  if (state->is_printed) {
    fprintf(stderr, "// after %s\n", pass->name);
    print_tree(context, stderr, result);
  }
  if (!driver->checked) {
    driver->checked = pg_table(&context->arena, NULL);
  }
  bool is_unchanged = result == tree && pass->from == pass->to && !(step->establishes && *step->establishes);
  if (!is_unchanged && (!pass->is_certified || driver->verifies_each)) {
    recheck(driver, step, tree, result);
  }
  if (state->observer) {
    state->observer(driver, result, state->observer_data);
  }
  return result;
}

static bool is_optional(const PgStep *step) {
  bool all_are = !step->pass || step->pass->is_optional;
  for (int i = 0; i < step->group_size; i++) {
    all_are &= is_optional(&step->group[i]);
  }
  return all_are;
}

// Runs one more round, and names the rules that fire in it. That is a fault unless every pass is
// optional. Then the tree is good as it stands, and only those who study the passes are told.
static void report_loop(PgDriver *driver, const PgStep *group, const PgNode *tree) {
  if (is_optional(group) && !driver->verifies_each && !driver->reports_rules) {
    return;
  }
  PgBuffer rules = {.arena = &driver->context->arena};

  for (int i = 0; i < group->group_size && tree; i++) {
    const PgPass *pass = group->group[i].pass;

    uint64_t *firings = pass ? pg_pass_state(driver, pass)->firings : NULL;
    for (int rule = 0; pass && rule < pass->rule_count; rule++) {
      firings[rule] = 0;
    }
    tree = run_steps(driver, &group->group[i], 1, tree);
    for (int rule = 0; pass && rule < pass->rule_count; rule++) {
      if (firings[rule] > 0) {
        pg_printf(&rules, "\n%s still fires at %s", pass->name, pass->rules[rule]);
      }
    }
  }
  driver->context->pass = "fix";
  if (!is_optional(group)) {
    pg_fault(driver->context, "its fuel of %d rounds ran out%s", group->fuel, pg_buffer_text(&rules));
  }
  if (rules.text) {
    pg_report(&driver->context->diagnostics, PG_WARNING, 0, "fuel", "optimisation stopped after %d rounds%s",
              group->fuel, rules.text);
  }
}

static const PgNode *run_to_fixed_point(PgDriver *driver, const PgStep *group, const PgNode *tree) {
  for (int round = 1;; round++) {
    const PgNode *result = run_steps(driver, group->group, group->group_size, tree);
    if (!result || result == tree) {
      return result;
    }
    if (round == group->fuel) {
      report_loop(driver, group, result);
      return result;
    }
    tree = result;
  }
}

// The group of a `when` runs only if its pass changed the tree, and then none of it is skipped.
static const PgNode *run_with_group(PgDriver *driver, const PgStep *step, const PgNode *tree) {
  const PgNode *result = run_pass(driver, step, tree);
  if (result && result != tree) {
    driver->when_depth++;
    result = run_steps(driver, step->group, step->group_size, result);
    driver->when_depth--;
  }
  return result;
}

static const PgNode *run_steps(PgDriver *driver, const PgStep *steps, int count, const PgNode *tree) {
  for (int i = 0; i < count; i++) {
    tree = (steps[i].pass ? run_with_group : run_to_fixed_point)(driver, &steps[i], tree);
    if (!tree) {
      break;
    }
  }
  return tree;
}

const PgNode *pg_run_pipeline(PgDriver *driver, const PgPipeline *pipeline, const PgNode *tree) {
  return run_steps(driver, pipeline->steps, pipeline->step_count, tree);
}

int pg_run_pass_on_file(PgDriver *driver, const char *pass, const char *path) {
  PgContext *context = driver->context;
  PgStep step = {.pass = pg_find_pass(driver, pass)};
  if (!step.pass) {
    return PG_EXIT_USAGE;
  }
  if (!step.pass->from) {
    pg_report(&context->diagnostics, PG_ERROR, 0, NULL, "%s is a source, so it does not read a printed tree",
              pass);
    return PG_EXIT_USAGE;
  }
  PgBuffer text = {.arena = &context->arena};
  if (!pg_load_file(&text, path)) {
    pg_report(&context->diagnostics, PG_ERROR, 0, NULL, "cannot read %s: %s", path, strerror(errno));
    return PG_EXIT_INPUT;
  }
  context->pass = "(reader)";
  const PgNode *tree =
      pg_read(context, step.pass->from, pg_add_file(&context->diagnostics, path, text.text, text.length));
  tree = tree ? run_pass(driver, &step, tree) : NULL;
  if (!tree) {
    return PG_EXIT_INPUT;
  }
  print_tree(context, stdout, tree);
  return 0;
}

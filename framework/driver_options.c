// The driver's flags, and the reports that they ask for.
#include <inttypes.h>
#include <time.h>

#include "driver_state.h"

const char pg_driver_help[] = "  --print-after PASS   print the tree after a pass, or after `all`\n"
                              "  --skip PASS          leave out an optional pass\n"
                              "  --verify-each        recheck certified edges too\n"
                              "  --time-passes        report the time of each step\n"
                              "  --rule-stats         report how often each rule fired\n";

PgDriver *pg_driver(PgContext *context, const PgCompiler *compiler) {
  PgArena *arena = &context->arena;
  PgDriver *driver = pg_allocate(arena, sizeof *driver);
  *driver =
      (PgDriver){.context = context, .compiler = compiler, .passes.arena = arena, .seconds.arena = arena};
  for (const PgPass *const *pass = compiler->passes; *pass; pass++) {
    PgPassState *state = pg_allocate(arena, sizeof *state);
    state->firings = pg_allocate(arena, (size_t)(*pass)->rule_count * sizeof *state->firings);
    state->settled.arena = arena;
    pg_table_put(&driver->passes, *pass, state);
  }
  return driver;
}

PgPassState *pg_pass_state(const PgDriver *driver, const PgPass *pass) {
  return (PgPassState *)pg_table_get(&driver->passes, pass);
}

const PgPass *pg_find_pass(const PgDriver *driver, const char *name) {
  for (const PgPass *const *pass = driver->compiler->passes; *pass; pass++) {
    if (strcmp((*pass)->name, name) == 0) {
      return *pass;
    }
  }
  const char *suggestion = NULL;
  for (const PgPass *const *pass = driver->compiler->passes; *pass; pass++) {
    suggestion = pg_is_better_spelling(name, (*pass)->name, suggestion) ? (*pass)->name : suggestion;
  }
  PgDiagnostics *diagnostics = &driver->context->diagnostics;
  if (suggestion) {
    pg_report(diagnostics, PG_ERROR, 0, NULL, "there is no pass %s; did you mean %s?", name, suggestion);
  } else {
    pg_report(diagnostics, PG_ERROR, 0, NULL, "there is no pass %s", name);
  }
  return NULL;
}

static PgFlagResult print_after(PgDriver *driver, const char *name) {
  bool is_all = strcmp(name, "all") == 0;
  const PgPass *chosen = is_all ? NULL : pg_find_pass(driver, name);
  for (const PgPass *const *pass = driver->compiler->passes; *pass; pass++) {
    pg_pass_state(driver, *pass)->is_printed |= is_all || *pass == chosen;
  }
  return is_all || chosen ? PG_FLAG_TAKEN : PG_FLAG_WRONG;
}

static PgFlagResult skip(PgDriver *driver, const char *name) {
  const PgPass *pass = pg_find_pass(driver, name);
  if (!pass) {
    return PG_FLAG_WRONG;
  }
  if (!pass->is_optional) {
    pg_report(&driver->context->diagnostics, PG_ERROR, 0, NULL, "%s is not optional, so it cannot be skipped",
              name);
    return PG_FLAG_WRONG;
  }
  pg_pass_state(driver, pass)->is_skipped = true;
  return PG_FLAG_TAKEN;
}

PgFlagResult pg_driver_flag(PgDriver *driver, int argc, char **argv, int *index) {
  const char *flag = argv[*index];
  bool is_skip = strcmp(flag, "--skip") == 0;
  if (is_skip || strcmp(flag, "--print-after") == 0) {
    if (++*index == argc) {
      pg_report(&driver->context->diagnostics, PG_ERROR, 0, NULL, "%s needs the name of a pass", flag);
      return PG_FLAG_WRONG;
    }
    return is_skip ? skip(driver, argv[*index]) : print_after(driver, argv[*index]);
  }
  if (strcmp(flag, "--verify-each") == 0) {
    driver->verifies_each = true;
  } else if (strcmp(flag, "--time-passes") == 0) {
    driver->reports_time = true;
  } else if (strcmp(flag, "--rule-stats") == 0) {
    driver->reports_rules = true;
  } else {
    return PG_FLAG_UNKNOWN;
  }
  return PG_FLAG_TAKEN;
}

void pg_driver_skip_optional(PgDriver *driver) {
  for (const PgPass *const *pass = driver->compiler->passes; *pass; pass++) {
    pg_pass_state(driver, *pass)->is_skipped |= (*pass)->is_optional;
  }
}

void pg_driver_observe(PgDriver *driver, const char *pass, PgObserver *observer, void *data) {
  const PgPass *observed = pg_find_pass(driver, pass);
  if (observed) {
    pg_pass_state(driver, observed)->observer = observer;
    pg_pass_state(driver, observed)->observer_data = data;
  }
}

void pg_driver_trace(PgDriver *driver, PgTracer *tracer, void *data) {
  driver->tracer = tracer;
  driver->tracer_data = data;
}

bool pg_driver_verifies_each(const PgDriver *driver) { return driver->verifies_each; }

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

void pg_begin_step(PgDriver *driver, const char *name) {
  driver->context->pass = name;
  driver->step_start = now();
}

double pg_stop_clock(PgDriver *driver) {
  double seconds = now() - driver->step_start;
  PgValue name = pg_pointer(pg_string(driver->context, driver->context->pass));
  const PgValue *before = pg_table_find(&driver->seconds, name);
  pg_table_set(&driver->seconds, name, pg_real((before ? before->real : 0) + seconds));
  return seconds;
}

void pg_end_step(PgDriver *driver) {
  PgEvent event = {.name = driver->context->pass, .seconds = pg_stop_clock(driver)};
  if (driver->tracer) {
    driver->tracer(&event, driver->tracer_data);
  }
}

static void report_time(const PgDriver *driver) {
  double total = 0;
  for (size_t i = 0; i < driver->seconds.count; i++) {
    const PgEntry *entry = &driver->seconds.entries[i];
    fprintf(stderr, "%9.3f ms  %s\n", entry->value.real * 1e3, ((const PgString *)entry->key.pointer)->text);
    total += entry->value.real;
  }
  fprintf(stderr, "%9.3f ms  total\n", total * 1e3);
}

void pg_driver_report(const PgDriver *driver) {
  if (driver->reports_time) {
    report_time(driver);
  }
  for (const PgPass *const *pass = driver->compiler->passes; *pass && driver->reports_rules; pass++) {
    for (int i = 0; i < (*pass)->rule_count; i++) {
      fprintf(stderr, "%9" PRIu64 "  %s  %s\n", pg_pass_state(driver, *pass)->firings[i], (*pass)->name,
              (*pass)->rules[i]);
    }
  }
}

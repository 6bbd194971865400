// The driver's options and counters, shared by its two halves.
#ifndef PASSGEN_DRIVER_STATE_H
#define PASSGEN_DRIVER_STATE_H

#include "passgen/driver.h"

typedef struct PgPassState {
  bool is_skipped;
  bool is_printed;
  PgObserver *observer;
  void *observer_data;
  PgTable settled;   // the functions that it need not visit again
  uint64_t *firings; // by rule
} PgPassState;

struct PgDriver {
  PgContext *context;
  const PgCompiler *compiler;
  PgTable passes;   // to their PgPassState
  PgTable seconds;  // names of steps, to the time spent in them
  PgTable *checked; // for pg_check_again
  int when_depth;   // how many `when` groups are running
  PgTracer *tracer;
  void *tracer_data;
  double step_start;
  bool verifies_each;
  bool reports_time;
  bool reports_rules;
};

PgPassState *pg_pass_state(const PgDriver *driver, const PgPass *pass);
// Adds the running step's time to its total, and returns it.
double pg_stop_clock(PgDriver *driver);
// annotation.c. Whether any node of a tree in this language has the annotation.
bool pg_is_annotated(const PgLanguage *language, const PgAnnotation *annotation, const PgNode *tree);
// Reports an unknown name and returns NULL.
const PgPass *pg_find_pass(const PgDriver *driver, const char *name);

#endif

// Runs pipelines of generated passes, and checks the edges that passgen could not certify.
#ifndef PASSGEN_DRIVER_H
#define PASSGEN_DRIVER_H

#include "passgen/node.h"

typedef struct PgPass {
  const char *name;
  const PgLanguage *from; // NULL for a source
  const PgLanguage *to;
  bool is_certified;
  const char *meaning; // "proved", "validated" or "tested"
  bool is_optional;
  bool is_stateless; // so what it does to a subtree does not depend on the rest
  int rule_count;
  const char *const *rules; // the file and line of each
  const PgNode *(*run)(PgBuilder *builder, const PgNode *tree);
} PgPass;

typedef struct PgStep {
  const PgPass *pass;                     // NULL for a fix group
  const PgAnnotation *const *establishes; // these two end in NULL
  const PgAnnotation *const *preserves;
  const struct PgStep *group;
  int group_size;
  int fuel; // the most rounds that a group may take, or 0 for no limit
} PgStep;

typedef struct PgPipeline {
  const char *name;
  const PgStep *steps;
  int step_count;
} PgPipeline;

// What passgen generates from a .def file. Both lists end in NULL.
typedef struct PgCompiler {
  const PgPipeline *const *pipelines;
  const PgPass *const *passes;
} PgCompiler;

typedef struct PgDriver PgDriver;

typedef enum { PG_FLAG_UNKNOWN, PG_FLAG_TAKEN, PG_FLAG_WRONG } PgFlagResult;

// The lines of a --help text that describe the flags below.
extern const char pg_driver_help[];

PgDriver *pg_driver(PgContext *context, const PgCompiler *compiler);
// Takes argv[*index] if it is --print-after, --skip, --time-passes, --rule-stats or --verify-each,
// and leaves *index on the last word it used. A wrong flag has been reported.
PgFlagResult pg_driver_flag(PgDriver *driver, int argc, char **argv, int *index);
void pg_driver_skip_optional(PgDriver *driver);
bool pg_driver_verifies_each(const PgDriver *driver);

// Calls `observer` with the tree that the named pass gives, each time that it runs.
typedef void PgObserver(PgDriver *driver, const PgNode *tree, void *data);
void pg_driver_observe(PgDriver *driver, const char *pass, PgObserver *observer, void *data);

// A step that has ended. A trusted step and a recheck have only a name and a time.
typedef struct PgEvent {
  const char *name;
  double seconds;
  const PgPass *pass;
  const PgNode *tree;      // that the pass gave
  const uint64_t *firings; // of each of its rules, in all its runs so far
} PgEvent;

typedef void PgTracer(const PgEvent *event, void *data);
void pg_driver_trace(PgDriver *driver, PgTracer *tracer, void *data);

// `tree` is NULL if the pipeline starts with a source. Returns NULL after an error in the input.
const PgNode *pg_run_pipeline(PgDriver *driver, const PgPipeline *pipeline, const PgNode *tree);
// Runs one pass on a printed tree and prints the result. Returns an exit status.
int pg_run_pass_on_file(PgDriver *driver, const char *pass, const char *path);

// Brackets a trusted step, so that faults and --time-passes name it.
void pg_begin_step(PgDriver *driver, const char *name);
void pg_end_step(PgDriver *driver);
// Prints what --time-passes and --rule-stats asked for.
void pg_driver_report(const PgDriver *driver);

// Calls `function` on a stack deep enough for any tree that fits in memory.
int pg_with_large_stack(int (*function)(int argc, char **argv), int argc, char **argv);

#endif

#include "obligations.h"

#include "passes/parse/inputs.h"

const char *const verdict_names[] = {[VERDICT_PROVED] = "proved",
                                     [VERDICT_CHECKED_AT_RUN_TIME] = "checked at run time",
                                     [VERDICT_UNDECIDED] = "undecided"};

static ObligationLog *log_of(const PgContext *context) {
  const Inputs *inputs = context->user;
  return inputs ? inputs->log : NULL;
}

bool is_recording(const PgContext *context) { return log_of(context) != NULL; }

static const char *kept(PgContext *context, const char *text) {
  return pg_string(context, text ? text : "")->text;
}

void log_obligation(PgContext *context, Obligation obligation) {
  ObligationLog *log = log_of(context);
  if (!log) {
    return;
  }
  Obligation *entry = pg_allocate(&context->arena, sizeof *entry);
  *entry = obligation;
  entry->claim = kept(context, obligation.claim);
  entry->trusted = kept(context, obligation.trusted);
  entry->script = kept(context, obligation.script);
  entry->step = kept(context, obligation.step ? obligation.step : context->pass);
  log->obligations = pg_list_append(context, log->obligations, pg_pointer(entry));
}

#include "verdicts.h"

#include "passes.h"
#include "passes/parse/inputs.h"

struct Verdicts {
  const PgList *all;
  PgTable sites[2]; // those with a doubt, and those with a proof
};

static struct Verdicts *verdicts_of(const PgContext *context) {
  const Inputs *inputs = context->user;
  return inputs ? inputs->verdicts : NULL;
}

// `clefc explain` lowers a program twice, and one proof is enough. A pass that is run alone has no program.
static bool awaits_proof(const Inputs *inputs) {
  return inputs && inputs->count > 0 && !inputs->files[inputs->count - 1].is_library && !inputs->verdicts;
}

static void prove(PgDriver *driver, const PgNode *program, void *data) {
  PgContext *context = data;
  Inputs *inputs = context->user;
  if (awaits_proof(inputs)) {
    inputs->verdicts = pg_allocate(&context->arena, sizeof *inputs->verdicts);
    *inputs->verdicts =
        (struct Verdicts){&pg_empty_list, {{.arena = &context->arena}, {.arena = &context->arena}}};
    pg_run_pipeline(driver, &pipeline_proofs, program);
  }
}

void watch_contracts(PgContext *context, PgDriver *driver) {
  pg_driver_observe(driver, "check_contracts", prove, context);
}

void add_verdict(PgContext *context, ClaimVerdict verdict) {
  struct Verdicts *verdicts = verdicts_of(context);
  if (verdicts) {
    ClaimVerdict *kept = pg_allocate(&context->arena, sizeof *kept);
    *kept = verdict;
    verdicts->all = pg_list_append(context, verdicts->all, pg_pointer(kept));
    pg_table_set(&verdicts->sites[verdict.is_proved], pg_integer(verdict.site), pg_integer(1));
  }
}

bool claims_were_decided(PgContext *context) {
  const Inputs *inputs = context->user;
  if (awaits_proof(inputs)) {
    pg_fault(context, "the contracts were not put to proof: watch_contracts was not called");
  }
  return verdicts_of(context) != NULL;
}

bool site_has(const PgContext *context, int64_t site, bool is_proved) {
  const struct Verdicts *verdicts = verdicts_of(context);
  return verdicts && pg_table_find(&verdicts->sites[is_proved], pg_integer(site));
}

const PgList *all_verdicts(const PgContext *context) {
  return verdicts_of(context) ? verdicts_of(context)->all : &pg_empty_list;
}

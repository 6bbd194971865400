#include "lift.h"

#include "Owned.h"
#include "passes.h"
#include "passes/parse/inputs.h"
#include "passes/record/obligations.h"

extern const PgAnnotation annotation_region;

typedef struct Lift {
  PgDriver *driver;
  const PgNode *regions; // NULL unless it is wanted
} Lift;

static Lift *lift_of(const PgContext *context) {
  const Inputs *inputs = context->user;
  return inputs ? inputs->lift : NULL;
}

bool offer_regions(PgContext *context, const PgNode *program) {
  Lift *lift = lift_of(context);
  bool is_wanted = lift && (pg_driver_verifies_each(lift->driver) || is_recording(context));
  if (is_wanted) {
    lift->regions = program;
  }
  return is_wanted;
}

const PgList *offered_items(const PgContext *context) {
  const Lift *lift = lift_of(context);
  return lift && lift->regions ? Owned_Program_items((Owned_Program)lift->regions) : &pg_empty_list;
}

bool is_at_peripheral(const PgNode *access) {
  const PgValue *region = pg_find_note(access, &annotation_region);
  return !region || strcmp(((const PgString *)region->pointer)->text, "Peripheral") == 0;
}

static void lift_module(PgDriver *driver, const PgNode *module, void *data) {
  const Lift *lift = data;
  if (lift->regions) {
    pg_run_pipeline(driver, &pipeline_lift, module);
  }
}

void lift_watch_witness(PgContext *context, PgDriver *driver) {
  Inputs *inputs = context->user;
  inputs->lift = pg_allocate(&context->arena, sizeof *inputs->lift);
  inputs->lift->driver = driver;
  pg_driver_observe(driver, "witness", lift_module, inputs->lift);
}

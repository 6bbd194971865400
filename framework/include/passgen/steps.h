// What a driver has run.
#ifndef PASSGEN_STEPS_H
#define PASSGEN_STEPS_H

#include "passgen/driver.h"

// The names of the passes and trusted steps, as PgStrings, in the order in which each first finished.
const PgList *pg_steps_taken(const PgDriver *driver);

#endif

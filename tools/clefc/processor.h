// The commands, for a program that runs on a processor.
#ifndef CLEFC_PROCESSOR_H
#define CLEFC_PROCESSOR_H

#include "options.h"
#include "project.h"

// With no heap, whether a program is accepted depends on where its values can live. That is settled after
// inlining, so the optional passes run at every level, and `clefc check` runs them too.
bool places_values(const Platform *platform);
// Returns the status to exit with.
int obey_for_processor(PgContext *context, PgDriver *driver, const Project *project, Options *options);

#endif

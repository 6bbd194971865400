// The commands, for a program that is a circuit.
#ifndef CLEFC_HARDWARE_H
#define CLEFC_HARDWARE_H

#include "options.h"
#include "project.h"

// Returns KEEP_GOING if the program is for a processor after all, and otherwise the status to exit with.
int obey_for_hardware(PgContext *context, PgDriver *driver, const Project *project, Options *options);

#endif

// Starts a program that `clefc run` has built. It replaces clefc, so that it gets the signals and gives the
// exit status itself.
#ifndef CLEFC_LAUNCH_H
#define CLEFC_LAUNCH_H

#include "passgen/context.h"

// Whether the platform's programs can run here, by themselves or through its runner. Reports why not.
bool can_launch(PgContext *context);
// `arguments` starts with the program's name and ends in NULL. Returns only after reporting a failure.
void launch(PgContext *context, int descriptor, char **arguments);

#endif

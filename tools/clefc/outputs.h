// Decides where `clefc build` writes.
#ifndef CLEFC_OUTPUTS_H
#define CLEFC_OUTPUTS_H

#include "options.h"
#include "project.h"

// Fills in the output if -o gave none, and a library's header. Returns KEEP_GOING, or an exit status.
int choose_outputs(PgContext *context, const Project *project, Options *options);
// Reports it if so.
bool would_destroy_input(PgContext *context, const char *output);
// Returns false after reporting why not.
bool make_output_folder(PgContext *context, const char *output);

#endif

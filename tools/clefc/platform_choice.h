// Decides, from --platform and the project, which platforms a command compiles for.
#ifndef CLEFC_PLATFORM_CHOICE_H
#define CLEFC_PLATFORM_CHOICE_H

#include "options.h"
#include "project.h"

// The platform that a word on the command line names. Returns KEEP_GOING, or the status to exit with.
int find_platform(PgContext *context, const char *word, const Platform **platform);
// `flagged`, which may be NULL, wins over what the project asks for. A GPU's platform is that of the kernels
// alone.
void install_platforms(PgContext *context, PgDriver *driver, const Project *project, const Options *options,
                       const Platform *flagged);

#endif

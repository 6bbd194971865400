// Where code came from.
#ifndef CLEF_ORIGIN_H
#define CLEF_ORIGIN_H

#include "passgen/context.h"

bool is_library_position(PgContext *context, PgPosition position);
// `file:line`, as a stop reports it.
const PgString *place_of(PgContext *context, PgPosition position);

#endif

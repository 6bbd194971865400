// Quotes the program in messages.
#ifndef PASSES_CONTRACTS_EXCERPTS_H
#define PASSES_CONTRACTS_EXCERPTS_H

#include "passgen/context.h"

// On one line, and with the parentheses that a span leaves out at its ends.
const PgString *excerpt_at(PgContext *context, PgPosition position);

#endif

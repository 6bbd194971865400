// Reads a file as an editor saved it, and gives its text in the one form that the rest of clefc knows.
#ifndef CLEFC_TEXT_FILE_H
#define CLEFC_TEXT_FILE_H

#include "passgen/context.h"

// The result is valid UTF-8 without a byte-order mark or a NUL, and its lines end in LF.
// Returns NULL after reporting why not; a file that cannot be read is blamed on `named_at`.
const PgFile *read_text_file(PgContext *context, const char *path, PgPosition named_at);
// The same for bytes that are at hand, and that end in NUL.
const PgFile *decode_text(PgContext *context, const char *path, const char *text, size_t length);

#endif

// The text form of every language: `Let(x: Int, Num(1), Ref(x))`.
#ifndef PASSGEN_TEXT_H
#define PASSGEN_TEXT_H

#include "passgen/node.h"

void pg_print(PgBuffer *out, const PgNode *node);
// The same text on one line, for messages.
const PgString *pg_show(PgContext *context, const PgNode *node);
const PgString *pg_show_value(PgContext *context, const PgField *field, PgValue value);

// Reads and checks a whole tree. Reports any error and then returns NULL.
const PgNode *pg_read(PgContext *context, const PgLanguage *language, const PgFile *file);

#endif

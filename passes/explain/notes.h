// What the passes that choose representations tell `clefc explain`. A binding has a note from each copy of
// its function, and no two of them are the same.
#ifndef PASSES_EXPLAIN_NOTES_H
#define PASSES_EXPLAIN_NOTES_H

#include "passgen/context.h"

typedef struct Note {
  const PgString *choice; // a format, or a parity
  const PgList *names;    // of the formats on offer, or of the blades
  const PgList *errors; // the worst of each format, negative if it does not cover the range; NULL for blades
  double low;
  double high;
  int64_t bits;
} Note;

// By the number of a binding. Does nothing unless the program is being explained.
void add_note(PgContext *context, int64_t number, Note note);
const PgList *notes_of(PgContext *context, int64_t number);

// The cells of a row that has notes. A range with no bound is empty.
const char *noted_range(PgContext *context, const PgList *notes);
const char *noted_width(PgContext *context, const PgList *notes);
const char *noted_representation(PgContext *context, const PgList *notes);

void print_notes_as_text(const PgList *notes, const char *heading, PgBuffer *out);
void print_notes_as_json(const PgList *notes, PgBuffer *out);

#endif

// What the language server asks of the front end, and what it hears back.
#ifndef CLEF_EDITOR_H
#define CLEF_EDITOR_H

#include "passes/parse/inputs.h"

// Stands in the text for the word that is being completed.
#define EDITOR_MARKER "__completing__"
// Stands for code that did not parse. Inference gives it the type that agrees with every other.
#define EDITOR_GAP " gap"

typedef struct Sighting {
  const PgString *name;
  const PgString *signature; // as it would be declared
  PgPosition definition;     // of its name, or 0
  PgPosition extent;         // the whole of what defines it
} Sighting;

typedef struct Completion {
  const PgString *name;
  const PgString *kind; // value, function, case, field, member, module or type
  const PgString *detail;
} Completion;

typedef struct Editor {
  // The question, if there is one: what a word means, or what could replace the marker.
  PgPosition word;
  bool is_completing;
  PgPosition focus; // if not 0, only the declarations that touch it are inferred, with what they need

  Sighting sighting; // its name is NULL if the word means nothing
  const PgList *completions;
  const PgList *lost_names; // in the code that did not parse; NULL if all did
  bool has_passed_over;     // these two together cast doubt on the answer
  bool has_open_types;
} Editor;

static inline Editor *editor_of(const PgContext *context) {
  const Inputs *inputs = context->user;
  return inputs ? inputs->editor : NULL;
}

bool is_name_letter(char letter);
// Where a name is first written from `start` on, before `end`; or 0.
PgPosition find_written_name(PgContext *context, const PgString *name, uint32_t start, uint32_t end);

// These serve infer/editing.def.
const PgString *editor_word(PgContext *context);
bool editor_passes_over(PgContext *context, PgPosition declaration);
bool editor_is_at(PgContext *context, const PgString *name, uint32_t start, uint32_t end);
bool editor_note_sighting(PgContext *context, const PgString *name, const PgString *signature,
                          PgPosition extent);
bool editor_offer(PgContext *context, const PgString *name, const PgString *kind, const PgString *detail);
// Ends the pipeline if inference is all that is wanted, or all that the program is fit for.
bool editor_finish(PgContext *context);

#endif

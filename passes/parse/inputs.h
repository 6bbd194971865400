// What the `parse` source reads. The compiler puts one of these in its context's `user`.
#ifndef CLEF_INPUTS_H
#define CLEF_INPUTS_H

#include "passgen/image.h"

typedef struct SourceFile {
  const PgFile *file;
  const PgImage *image; // its tree, if it was parsed when the compiler was built
  bool is_library;
  bool is_exported; // its public functions can be called from C
} SourceFile;

typedef struct Inputs {
  const SourceFile *files; // in order, the library first
  size_t count;
  bool elaborates_whole_library; // rather than only what the program uses
  bool keeps_constants;          // as items, though their uses become their values
  const struct Platform *platform;
  struct ObligationLog *log; // NULL unless a record is wanted
  struct Editor *editor;     // NULL outside the language server
  PgTable *notes;            // NULL outside `clefc explain`
  struct Lift *lift;         // NULL unless the witness may be checked
  struct Verdicts *verdicts; // NULL until contracts are put to proof
} Inputs;

#endif

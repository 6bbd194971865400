// The log of what a build had to show, which `--record` writes down and `clefc verify` replays.
#ifndef CLEF_OBLIGATIONS_H
#define CLEF_OBLIGATIONS_H

#include "passgen/context.h"

typedef enum { VERDICT_PROVED, VERDICT_CHECKED_AT_RUN_TIME, VERDICT_UNDECIDED } Verdict;
extern const char *const verdict_names[];

typedef enum {
  REPLAY_NONE,   // the compiler's own algorithm settled it, or nothing did
  REPLAY_SMTLIB, // a whole script in standard SMT-LIB, whose check-sat answers `unsat` if the claim holds
  REPLAY_ROCQ,   // a whole file that coqc accepts
} Replay;

typedef struct Obligation {
  const char *claim; // in ordinary words
  PgPosition position;
  int tier; // from 1 to 4
  Verdict verdict;
  const char *trusted; // what the verdict rests on, with commas between: "Z3, the lemma sqrt_bounds"
  Replay replay;
  const char *script; // obligations may share one, and the record holds it once
  int goal;           // which of the script's check-sats is this claim's, from 1; 0 for all of them
  const char *step;   // the running pass, if left NULL
} Obligation;

typedef struct ObligationLog {
  const PgList *obligations;
} ObligationLog;

// Whether a record is wanted. If not, there is no need to write scripts.
bool is_recording(const PgContext *context);
// Does nothing unless a record is wanted. The texts are copied.
void log_obligation(PgContext *context, Obligation obligation);

#endif

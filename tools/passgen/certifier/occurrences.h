// Where each operand, variable and effect stands in one side of a rule.
#ifndef PASSGEN_OCCURRENCES_H
#define PASSGEN_OCCURRENCES_H

#include "symbolic.h"

typedef enum { ROLE_OPERAND, ROLE_USE, ROLE_BINDER, ROLE_EFFECT } Role;

typedef struct {
  Symbol *symbol;
  Role role;
  PgEvaluation evaluation;
  Symbols scope; // binders, and unknown nodes that may export some
  Symbols absent;
  bool is_pure;
  bool is_copy;
  bool is_linear;
  bool is_on_left;
  bool is_seen_through; // part of what a variable stands for, and so not evaluated here
  const Symbol *owner;  // the unknown list that it was taken from
} Occurrence;

typedef VECTOR(Occurrence) Occurrences; // in order of evaluation

// `place` describes where the symbol itself stands.
void collect_occurrences(Trial *trial, Symbol *symbol, Occurrence place, Occurrences *found);
void collect_binders(Trial *trial, Symbol *symbol, Symbols *binders);

#endif

// Where each operand, variable and effect stands in one side of a rule.
#ifndef PASSGEN_OCCURRENCES_H
#define PASSGEN_OCCURRENCES_H

#include "symbolic.h"

// ROLE_SIBLINGS marks where a family or a fold has the instances that this trial does not run.
typedef enum { ROLE_OPERAND, ROLE_USE, ROLE_BINDER, ROLE_EFFECT, ROLE_SIBLINGS } Role;

// A family, a fold or a set of sites, as it stands in one side.
typedef struct {
  const Symbol *symbol;
  const void *origin; // the term that built it, or else the field that holds it
  int ordinal;        // among those of the same origin
  bool is_past_hole;
  PgEvaluation evaluation;
} Repetition;
typedef VECTOR(Repetition) Repetitions;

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
  bool is_declared;     // such a part of its declaration
  const Symbol *owner;  // the unknown list that it was taken from
  const Field *field;
  Repetitions within; // outermost first
  bool is_backward;   // its instances run last to first
  bool is_in_type;
  bool is_sequential;
  Symbol *handled; // it runs only in place of a node that uses this variable
} Occurrence;

typedef VECTOR(Occurrence) Occurrences; // in order of evaluation

// `place` describes where the symbol itself stands.
void collect_occurrences(Trial *trial, Symbol *symbol, Occurrence place, Occurrences *found);
Occurrences occurrences_like(Occurrences all, const Occurrence *wanted);
bool is_same_thing(const Occurrence *left, const Occurrence *right);
// Whether some node of the type can have a production that passes the test.
bool can_hold(const MetaType *type, bool (*test)(const Production *));
bool has_linear_binders(const Language *language);
// Ends the trial: with an error, unless the rule may know better.
_Noreturn void refute(Trial *trial, const char *message);

// binders.c
void collect_binders(Trial *trial, Symbol *symbol, Symbols *binders);
// What an item of a run sees in a sequential field.
void collect_earlier_binders(Trial *trial, Symbol *run, Symbols *binders);
void add_other_instances(Symbols *binders, int start, Axis *axis);
Symbol *as_seen_from(Trial *trial, Symbol *binders, Symbol *viewer);

// scopes.c
bool may_hold_binders(const Occurrence *occurrence);
void check_binders(Trial *trial, Occurrences left, Occurrences right);
void check_scopes(Trial *trial, Symbol *root, Occurrences left, Occurrences right);
void check_exports(Trial *trial, Symbol *left, Symbol *right);

// effects.c
bool may_have_effect(const Occurrence *occurrence);
void check_effects(Trial *trial, Occurrences left, Occurrences right);

#endif

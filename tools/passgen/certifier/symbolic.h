// Runs a rule on an unknown tree, to show that it is a derived typing rule.
//
// Matching refines unknowns and assumes the typing rules of what it finds. The right side is then
// evaluated, and its typing rules must follow. Each path through the rule is a trial of its own.
#ifndef PASSGEN_SYMBOLIC_H
#define PASSGEN_SYMBOLIC_H

#include <setjmp.h>

#include "check.h"

typedef struct Symbol Symbol;
typedef VECTOR(Symbol) Symbols;

typedef enum {
  SYMBOL_UNKNOWN,
  SYMBOL_LITERAL,
  SYMBOL_NODE,
  SYMBOL_LIST,    // also a tuple
  SYMBOL_SPREAD,  // an unknown run of items in a list
  SYMBOL_PRODUCT, // a dimension: each part to the power at the same index
  SYMBOL_APPLY,   // a function that cannot be computed yet
} SymbolKind;

struct Symbol {
  SymbolKind kind;
  const char *name; // the author's name for an unknown, a literal's text, or a function
  const MetaType *meta;
  const Production *production;
  Symbols parts;
  int *powers;
  PgPosition position; // of the template that built a node; 0 for a matched one
  Symbol *value;       // what this has turned out to be
  Symbol *type;
  Symbol *each;   // what every item of an unknown list is
  Symbols absent; // variables that a guard has shown not to occur in this
  bool is_opaque; // computed by code that passgen cannot see through
  bool is_fresh;
  bool is_pure;
  bool is_constant;
  Symbol *definition; // of a variable node that a `~` pattern has looked through
  Symbol *owner;      // the unknown list that this is an item of
  Symbol *sole_user;  // of a variable: a tree that a guard has shown to use it at most once
};

typedef enum { ASSUME, PROVE } Mode;

typedef enum { TRIAL_HOLDS, TRIAL_UNREACHABLE, TRIAL_STOPS, TRIAL_UNDECIDED, TRIAL_REFUTED } Outcome;

enum { MOST_CHOICES = 200, DEEPEST_CALL = 6 };

typedef struct Trial {
  Pass *pass;
  PgPosition position; // of the clause
  bool changes_types;
  jmp_buf exit;
  Outcome outcome;
  const char *reason;
  bool choices[MOST_CHOICES]; // the path: at each fork, whether to take the second way
  int choice_count;
  int next_choice;
  int call_depth;
  Symbols named_calls;    // whose results have been assumed
  const char *why_opaque; // of the latest opaque tree
  bool has_stored;        // the rule has run statements, which may keep an operand for later
  bool may_know_more;     // a guard or an earlier clause may rule out cases in ways not modelled
} Trial;

typedef PgTable Frame; // locals, to their symbols

// symbol.c
Symbol *unknown(const char *name, const MetaType *meta);
Symbol *literal(const char *text);
Symbol *compound(SymbolKind kind, const char *name, Symbols parts);
Symbol *apply(const char *name, Symbol *argument);
Symbol *spread_of(Symbol *list);
Symbol *pair_of(Symbol *first, Symbol *second);
Symbol *product(Symbol *left, Symbol *right, int power);
Symbol *resolve(Trial *trial, Symbol *symbol);
// Makes two symbols equal, or shows that they are. Returns false if that cannot be done.
bool equate(Trial *trial, Symbol *left, Symbol *right, Mode mode);
bool equate_each(Trial *trial, Symbol *list, Symbol *item, Mode mode);
bool is_transparent(Trial *trial, Symbol *symbol);
const char *symbol_text(Trial *trial, Symbol *symbol);
_Noreturn void end_trial(Trial *trial, Outcome outcome, const char *reason);
bool choose_second(Trial *trial);

// symbolic_typing.c
Symbol *type_of(Trial *trial, Symbol *symbol);
// Assumes or proves the premises of a node's typing rule, and records its type.
void apply_typing_rule(Trial *trial, Symbol *node, Mode mode);
void prove_well_typed(Trial *trial, Symbol *symbol);
_Noreturn void refute_typing(Trial *trial, Symbol *found, const char *message);
// The result of rewriting a symbol, or NULL while too little is known of it.
Symbol *translate(Trial *trial, Symbol *symbol);
Symbol *rewritten(const Trial *trial, Symbol *symbol);
bool changes_types(const Pass *pass);
// Whether the symbol is a term with others substituted in: parts are the term, variables and values.
bool is_substitution(const Symbol *symbol);

// symbolic_run.c
Frame *new_frame(void);
Symbol *evaluate(Trial *trial, Frame *frame, const Term *term);
bool holds_terms(const MetaType *type);

// symbolic_match.c
bool match(Trial *trial, Frame *frame, const Term *pattern, Symbol *value, Mode mode);
Symbol *refine(Trial *trial, Symbol *value, const Production *production, const Category *category);
Symbol *literal_of(const Term *term);
Symbol *definition_of(Trial *trial, Symbol *variable, const MetaType *meta);

// symbolic_guard.c
bool holds(Trial *trial, Frame *frame, const Term *condition, Mode mode);
bool is_operator(const Term *term, const char *symbol);
Frame *frame_for_call(Trial *trial, Frame *frame, const Term *call);

// symbolic_lists.c
Symbol *evaluate_comprehension(Trial *trial, Frame *frame, const Term *term);

// The arguments are a list and an index. NULL if nothing can be said of the item.
Symbol *item_of(Trial *trial, Symbols arguments, const MetaType *meta);

// certify.c. Ends the trial unless `right` can take the place of `left`.
void check_replacement(Trial *trial, Symbol *left, Symbol *right);

// pairing.c
void check_pairing(Trial *trial, Symbol *left, Symbol *right);

// hygiene.c
void check_hygiene(Trial *trial, Symbol *left, Symbol *right);

#endif

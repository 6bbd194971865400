// Runs a rule on an unknown tree, to show that it is a derived typing rule.
//
// Matching refines unknowns and assumes the typing rules of what it finds. The right side is then
// evaluated, and its typing rules must follow. Each path through the rule is a trial of its own.
//
// What happens many times is run once, on an arbitrary instance: one item of a list, one use of a
// variable, or one call of a recursive function. Other trials cover the case that there is none.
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
  SYMBOL_FAMILY,  // a list, of which the parts are what one arbitrary index gives
  SYMBOL_PRODUCT, // a dimension: each part to the power at the same index
  SYMBOL_APPLY,   // a function that cannot be computed yet
} SymbolKind;

// That of which a trial runs one instance.
typedef struct {
  Symbol *index;
  Symbols lists;    // the unknown lists that were found to lie along it, and their types
  int choice_count; // of the trial, when it was made
  bool is_guarded;  // a loop over it puts some instances where others decide whether they run
} Axis;
typedef VECTOR(Axis) Axes;

// How the instances of an axis make up a list.
typedef struct {
  Axis *axis;
  const void *selection; // NULL if each gives one item, and else the same for lists that line up
  bool is_reversed;
} Order;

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
  bool is_cancelled; // an end of a pair that the rule removes together with its partner
  bool is_declaration;
  bool is_pure;
  bool is_constant;
  Symbol *definition;  // of a variable node that a `~` pattern has looked through
  Symbol *declaration; // of a variable
  Symbol *unneeded;    // declarations, none of which this tree has been found to need
  Symbol *owner;       // the unknown list that this is an item of
  Symbol *sole_user;   // of a variable: a tree that a guard has shown to use it at most once
  Symbol *source;      // of a variable: a tree in which it is free, or which exports it
  bool is_exported;    // by its source
  bool is_in_scope;    // at the matched node, as are all the variables that it holds
  bool is_placeholder; // names a part of a known list
  Axes axes;           // it is a different thing in each instance of these
  Symbols stand_ins;   // of such a binder: see binders.c
  bool is_for_earlier;
  Order order;        // of a family, a fold, or sites
  const Term *origin; // that built one of those
  bool is_uniform;    // this family was built in the same way at every index
  Symbols brought_in; // variables that any part of the tree may have come to use
  Symbol *eliminated; // the variable whose uses the sites are
  bool is_once;       // there is at most one site
};

// To PROVE an equality of lists, it is enough that each trial shows it for its own item. To DECIDE which
// way a rule goes, that is not.
typedef enum { ASSUME, PROVE, DECIDE } Mode;

typedef enum { TRIAL_HOLDS, TRIAL_UNREACHABLE, TRIAL_STOPS, TRIAL_UNDECIDED, TRIAL_REFUTED } Outcome;

enum { MOST_CHOICES = 200, DEEPEST_CALL = 6 };

// A quick trial treats loops and recursion as opaque, and is the only kind that can refute a rule.
typedef enum { EFFORT_QUICK, EFFORT_SAME_TYPE, EFFORT_ANY_TYPE } Effort;

typedef struct Recursion Recursion;
typedef struct Setting Setting;
typedef struct Landings Landings;

typedef struct Trial {
  Pass *pass;
  PgPosition position; // of the clause
  Effort effort;       // the last two differ in the type of the tree that a recursive function is given
  bool needs_any_type;
  Axes axes;            // whose instance is being run
  Recursion *recursion; // the innermost whose instance is being run
  Setting *setting;     // the innermost `with` of a scoped context
  Landings *landings;   // shared by the trials of a clause
  jmp_buf exit;
  Outcome outcome;
  const char *reason;
  bool choices[MOST_CHOICES]; // the path: at each fork, whether to take the second way
  int choice_count;
  int next_choice;
  int call_depth;
  Symbols counted;        // the variables that have a sole user
  Symbols named_calls;    // whose results have been assumed
  const char *why_opaque; // of the latest opaque tree
  bool has_stored;        // the rule has run statements, which may keep an operand for later
  bool may_know_more;     // a guard or an earlier clause may rule out cases in ways not modelled
} Trial;

typedef PgTable Frame; // locals, to their symbols

// symbol.c
Symbol *unknown(const char *name, const MetaType *meta);
// An unknown part of something, which is as opaque as the whole, and varies along the same axes.
Symbol *unknown_part(const Symbol *whole, const char *name, const MetaType *meta);
Symbol *literal(const char *text);
Symbol *compound(SymbolKind kind, const char *name, Symbols parts);
Symbol *apply(const char *name, Symbol *argument);
bool is_applied(const Symbol *symbol, const char *name);
Symbol *spread_of(Symbol *list);
Symbol *pair_of(Symbol *first, Symbol *second);
Symbol *product(Symbol *left, Symbol *right, int power);
Symbol *family_of(Order order, Symbols parts);
Axis *new_axis(void);
bool is_transparent(Trial *trial, Symbol *symbol);
const char *symbol_text(Trial *trial, Symbol *symbol);
_Noreturn void end_trial(Trial *trial, Outcome outcome, const char *reason);
bool choose_second(Trial *trial);

// unify.c
Symbol *resolve(Trial *trial, Symbol *symbol);
// Makes two symbols equal, or shows that they are. Returns false if that cannot be done.
bool equate(Trial *trial, Symbol *left, Symbol *right, Mode mode);
bool equate_each(Trial *trial, Symbol *list, Symbol *item, Mode mode);
// An instance's own unknown varies, whatever this trial has found it to be.
bool varies_along(const Symbol *symbol, const Axis *axis);

// typing.c
Symbol *type_of(Trial *trial, Symbol *symbol);
// Assumes or proves the premises of a node's typing rule, and records its type.
void apply_typing_rule(Trial *trial, Symbol *node, Mode mode);
void prove_well_typed(Trial *trial, Symbol *symbol);
_Noreturn void refute_typing(Trial *trial, Symbol *found, const char *message);
// Whether the symbol is a term with others substituted in: parts are the term, variables and values.
bool is_substitution(const Symbol *symbol);
// Whether the symbol is its first part, changed in a way that keeps its type and what it exports.
bool is_variant(const Symbol *symbol);

// translate.c
// The result of rewriting a symbol, or NULL while too little is known of it.
Symbol *translate(Trial *trial, Symbol *symbol);
Symbol *rewritten(const Trial *trial, Symbol *symbol);
// What the default clause makes of a node.
Symbol *descended(const Trial *trial, const Symbol *node);

// evaluate.c
Frame *new_frame(void);
Symbol *evaluate(Trial *trial, Frame *frame, const Term *term);
Symbols evaluate_all(Trial *trial, Frame *frame, Terms terms);
Symbol *opaque(Trial *trial, const Term *term, const char *reason);

// calls.c
Symbol *evaluate_call(Trial *trial, Frame *frame, const Term *call);
Frame *frame_for_call(Trial *trial, Frame *frame, const Term *call);

// statements.c
Symbol *evaluate_block(Trial *trial, Frame *frame, const Term *block);
Symbol *execute(Trial *trial, Frame *frame, const Term *statement);

// match.c
bool match(Trial *trial, Frame *frame, const Term *pattern, Symbol *value, Mode mode);
// Whether the value matches on this path. Unless that is sure, another path has it fail.
bool may_match(Trial *trial, Frame *frame, const Term *pattern, Symbol *value);
// Assumes that the value does not match. Returns false if it must.
bool may_differ(Trial *trial, Frame *frame, const Term *pattern, Symbol *value);
bool matches_anything(const Term *pattern);
Symbol *refine(Trial *trial, Symbol *value, const Production *production, const Category *category);
Symbol *literal_of(const Term *term);
Symbol *definition_of(Trial *trial, Symbol *variable, const MetaType *meta);

// guard.c
bool holds(Trial *trial, Frame *frame, const Term *condition, Mode mode);
// Whether the condition is true on this path. Another path has it false.
bool branches(Trial *trial, Frame *frame, const Term *condition);

// lists.c. Those that give a symbol give NULL if nothing can be said of it.
// Splits a list into items, and spreads of families. Returns false if that cannot be done.
bool split_list(Trial *trial, Symbol *list, const MetaType *meta, Symbols *pieces);
Symbol *map_items(Trial *trial, const Symbol *list, Symbol *(*map)(Trial *, Symbol *));
Symbol *evaluate_list_call(Trial *trial, Frame *frame, const Term *call);
// The arguments are a list and an index.
Symbol *item_of(Trial *trial, Symbols arguments, const MetaType *meta);

// comprehension.c
Symbol *evaluate_comprehension(Trial *trial, Frame *frame, const Term *term);
// Assumes that every item of a comprehension is true.
void assume_all(Trial *trial, Frame *frame, const Term *term);

// contexts.c
Symbol *evaluate_with(Trial *trial, Frame *frame, const Term *term);
Symbol *read_context(Trial *trial, const Term *name);
// A tree that has been rewritten under the contexts that are now set.
Symbol *under_contexts(Trial *trial, Symbol *tree);

// sites.c
Symbol *evaluate_elimination(Trial *trial, Frame *frame, const Term *term);
Symbol *evaluate_recursion(Trial *trial, Frame *frame, const Term *call);

// certify.c. Ends the trial unless `right` can take the place of `left`, with the type wanted. If the place
// is a site, what comes from outside it is left to the check of the whole rule.
void check_replacement(Trial *trial, Symbol *left, Symbol *right, Symbol *wanted, const Axis *site);

// hygiene.c
void check_hygiene(Trial *trial, Symbol *left, Symbol *right, const Axis *site);

// effects.c
Landings *new_landings(void);

// pairing.c
void check_pairing(Trial *trial, Symbol *left, Symbol *right);

#endif

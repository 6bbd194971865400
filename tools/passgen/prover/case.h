// One case of a rule: a path through its pattern, guard and result, with every width and sign chosen.
//
// The rule is run on an unknown tree, which gives a left and a right tree. Both are then run as
// programs, by their `means` clauses, and the solver looks for a way in which they differ.
#ifndef PASSGEN_PROVER_CASE_H
#define PASSGEN_PROVER_CASE_H

#include <setjmp.h>

#include "check.h"
#include "formula.h"

typedef struct Value Value;
typedef VECTOR(Value) Values;

typedef enum {
  VALUE_OPAQUE,  // computed by code that the prover cannot read
  VALUE_SCALAR,  // an int, a bool or a real
  VALUE_UNKNOWN, // a node, a list or a variable of which the rule has not looked at the shape
  VALUE_NODE,
  VALUE_LIST, // also a tuple
  VALUE_NONE,
  VALUE_REPLACED, // a tree, a variable, and what stands for the variable in the tree
} ValueKind;

// What a rule computes with, in the compiler.
struct Value {
  ValueKind kind;
  const char *name;     // the author's name for it; for an opaque value, why it is opaque
  const char *category; // of an unknown node, or of the items of an unknown list
  const Formula *formula;
  const Production *production;
  Values parts;
  Value *link; // what this has turned out to be
  Value *type;
  Value *definition; // of a variable's use that `~` has looked through
  Values absent;     // variables that do not occur in this
  Values depends_on; // the variables in scope where the left side has it, once it has run
  bool has_run;
  bool is_list;
  bool is_variable;
  bool is_fresh;
  bool is_pure;
  bool is_constant;
};

typedef enum { SORT_ABSTRACT, SORT_BOOL, SORT_INTEGER, SORT_BITS, SORT_FLOAT, SORT_TUPLE } SortKind;

// What the values of a type are.
typedef struct Sort {
  SortKind kind;
  int width; // for an integer, where it overflows
  bool is_signed;
  VECTOR(const struct Sort) parts;
} Sort;

// What a program computes with, when it runs. One without a formula or parts only names its sort.
typedef struct Datum {
  const Sort *sort;
  const Formula *formula;
  VECTOR(const struct Datum) parts;
  bool adapts;     // a plain number, which takes the sort of what it meets
  bool is_written; // in the `means` clause itself, so that it may also become a float
} Datum;

typedef struct Binding {
  const Value *variable;
  const Datum *datum;
  const struct Binding *outer;
} Binding;

// How far a program has got. A world stands for all the effects so far.
typedef struct Progress {
  const Formula *world;
  const Formula *has_stopped;
  const Formula *stopped_in; // the world at the first stop
  const Formula *has_overflowed;
  const Formula *is_too_large; // a shift has left even the exact value unknown
  const Formula *given;        // what is known of the variables that `~` has looked through
} Progress;

// A function of which nothing is known but that equal arguments give equal results.
typedef struct Application {
  const void *owner;
  const char *role;
  Formulas arguments;
  const Formula *result;
} Application;

// A line of a counterexample.
typedef struct Observation {
  const char *label;
  const Formula *formula; // NULL if the label says it all
  bool is_flag;           // the label is shown if the formula holds
  int side;
} Observation;

typedef enum { STAGE_PATTERN, STAGE_GUARD, STAGE_RESULT, STAGE_LEFT, STAGE_RIGHT } Stage;

typedef enum {
  ENDING_COMPARED,   // both sides have run
  ENDING_IMPOSSIBLE, // the rule does not fire on this path
  ENDING_UNREADABLE,
  ENDING_WRONG, // with no need of the solver
} Ending;

enum { MOST_FORKS = 96, MOST_CASES = 20000 };

// The way taken at each fork.
typedef struct Path {
  int taken[MOST_FORKS];
  int ways[MOST_FORKS];
  int length;
} Path;

typedef PgTable Bindings; // locals, to their values

typedef struct Case {
  const Pass *pass;
  Path *path;
  int next_fork;
  jmp_buf exit;
  Stage stage;
  Ending ending;
  const char *reason;
  int variable_count;
  const Formula *assumed;
  const Formula *faults;       // where the rule's own arithmetic would crash the compiler
  const Formula *out_of_range; // collects the same under `in_range`; otherwise NULL
  bool has_silent_guard;
  VECTOR(const Function) calls; // that are in progress
  Bindings *bindings;           // of the rule's own variables

  Progress progress;
  VECTOR(Application) applications;
  Progress ends[2]; // of the left side and of the right
  const Datum *results[2];
  bool is_explaining;
  VECTOR(Observation) observations;
} Case;

// case.c
_Noreturn void case_end(Case *proof, Ending ending, const char *reason);
// Returns each number below `ways`, on one path or another.
int case_fork(Case *proof, int ways);
bool case_next_path(Path *path);
// With `must`, here and below, the caller gives up on a false answer, so only true ones are explored.
bool case_decide(Case *proof, const Formula *condition, bool must);
// Decides a test of an opaque value, which in a guard may go either way.
bool case_guess(Case *proof, const Value *opaque, bool must);
const Formula *case_variable(Case *proof, FormulaKind kind, int width, bool is_unbounded);
// Returns an earlier result for the same arguments, or else `fresh`.
const Formula *case_apply(Case *proof, const void *owner, const char *role, Formulas arguments,
                          const Formula *fresh);

// value.c
Value *value_opaque(const char *reason);
Value *value_scalar(const Formula *formula);
Value *value_unknown(Case *proof, const char *name, const MetaType *type);
Value *value_resolve(Value *value);
Value *value_type(Value *value);
// Makes an unknown a node of the production. Returns false if its type rules that out.
bool value_refine(Case *proof, Value *unknown, const Production *production);
// Makes an unknown type each production of its category in turn.
Value *value_expand(Case *proof, Value *type);
// The `where` premises of a matched node are assumed. Those of a new node may fail.
bool value_apply_typing(Case *proof, Value *node, bool is_matched);
const char *value_text(Value *value);

// match.c
bool rule_equal(Case *proof, Value *left, Value *right, bool must);
// The compiler's `==`, which on two reals is that of IEEE 754.
bool rule_compare(Case *proof, Value *left, Value *right, bool must);
bool rule_match(Case *proof, Bindings *bindings, const Term *pattern, Value *value, bool must);

// evaluate.c
Bindings *new_bindings(void);
Value *rule_evaluate(Case *proof, Bindings *bindings, const Term *term);
bool rule_holds(Case *proof, Bindings *bindings, const Term *condition, bool must);

// primitives.c
Value *rule_operate(Case *proof, const Term *term, Values operands);
Value *rule_call_builtin(Case *proof, const Term *call, Values arguments);
// Whether the call is of `pure`, `constant`, `occurs` or `is_power_of_two`, which `rule_test` decides.
bool is_test_of_shape(const Term *call);
bool rule_test(Case *proof, const Term *call, Values arguments, bool must);
bool value_is_pure(Value *tree);

// sort.c
const Sort *plain_sort(SortKind kind, int width, bool is_signed);
bool same_sort(const Sort *left, const Sort *right);
// With `settles`, an unknown type becomes each type in turn. Otherwise its sort is abstract.
const Sort *sort_of(Case *proof, Value *type, bool settles);
// Chooses every type that the tree computes with, so that its sorts are fixed before it runs.
void settle_sorts(Case *proof, Value *tree);
bool is_operand_field(const Field *field);
Datum *new_datum(const Sort *sort, const Formula *formula);
const Datum *datum_unknown(Case *proof, const Sort *sort, const void *owner, const char *role,
                           Formulas arguments, bool is_unbounded);
const Datum *datum_if(const Formula *condition, const Datum *yes, const Datum *no);
const Formula *datum_identical(const Datum *left, const Datum *right);
void datum_flatten(const Datum *datum, Formulas *formulas);

// operators.c
_Noreturn void reject_sorts(Case *proof, const Term *term);
const Datum *datum_adapt(Case *proof, const Term *term, const Datum *datum, const Sort *sort);
void datum_reconcile(Case *proof, const Term *term, const Datum **left, const Datum **right);
const Datum *meaning_of_operator(Case *proof, const Term *term, const Datum *left, const Datum *right);
const Datum *meaning_of_call(Case *proof, const Term *call, const Datum *const *arguments);

// behaviour.c
const Datum *run_tree(Case *proof, Value *tree, const Binding *scope);

// counterexample.c
void observe(Case *proof, Value *tree, const Datum *datum);
// The ways in which the right side may differ from the left.
const Formula *case_differs(const Case *proof);
const char *describe_counterexample(Case *proof, const Formula *goal);

// prove.c
Case *new_case(const Pass *pass, Path *path);
void prove_rule(Rule *rule, const char *claim);

// clauses.c
bool is_valid_width(const char *sort, int64_t width);
// The index of the operand whose value a binder has, or -1.
int defining_field(const Production *production, int binder);

// lemma.c
void check_commutation(const Model *model);
void prove_lemma(const Function *lemma);

// weight.c
// What the weights must satisfy for the rule to make a tree lighter. The table maps productions to their
// weights, and grows.
const Formula *shrinks(const Rule *rule, PgTable *weights);

// termination.c
void check_termination(const Model *model);

#endif
